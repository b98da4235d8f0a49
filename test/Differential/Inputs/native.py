"""Turns modules into shared libraries, and calls their functions under guard pages."""

import ctypes
import os
import pickle
import shutil
import signal
import subprocess
import sys
import tempfile
import traceback
from pathlib import Path

import numpy as np
from values import STORAGE

SECONDS_TO_COMPILE, SECONDS_TO_RUN = 600, 120


class Failure(Exception):
    """A tool or a program ended without a result."""


def run_tool(*command, input=None):
    command = [str(word) for word in command]
    try:
        done = subprocess.run(command, input=input, capture_output=True, timeout=SECONDS_TO_COMPILE)
    except subprocess.TimeoutExpired:
        raise Failure(f"{command[0]} does not finish") from None
    if done.returncode:
        lines = done.stderr.decode(errors="replace").splitlines()
        cause = next((line for line in lines if "error" in line.lower()), "".join(lines[:1]))
        verb = "crashes" if done.returncode < 0 else "refuses it"
        raise Failure(f"{command[0]} {verb}: {cause[:300]}")
    return done.stdout


def compiler():
    return os.environ.get("CC", "cc")


def build_heap(folder):
    source, heap = Path(__file__).with_name("guarded_heap.c"), folder / "heap.o"
    run_tool(compiler(), "-O2", "-fPIC", "-c", source, "-o", heap)
    return heap


def compile_llvm_dialect(module, output, *flags):
    code = run_tool("mlir-translate", "--mlir-to-llvmir", input=module)
    run_tool(
        "llc", "-O0", "-relocation-model=pic", "-filetype=obj", *flags, "-o", output, input=code
    )


def link(code, heap):
    library = code.with_suffix(".so")
    llvm = Path(shutil.which("llc")).resolve().parents[1] / "lib"
    flags = [f"-Wl,--wrap={name}" for name in ("malloc", "calloc", "aligned_alloc", "free")]
    flags += ["-Wl,--as-needed,-z,defs"]
    flags += [f"-L{llvm}", f"-Wl,-rpath,{llvm}", "-lm", "-lomp", "-lmlir_c_runner_utils"]
    run_tool(compiler(), "-shared", code, heap, "-o", library, *flags, "-lmlir_float16_utils")
    return library


def pass_argument(library, argument):
    """Returns what the C interface takes, and the array that it points to."""
    data = argument.data
    if argument.kind == "scalar":
        return np.ctypeslib.as_ctypes_type(data.dtype)(data.item()), None
    address = library.allocateGuarded(data.itemsize, data.nbytes)
    copy = array_at(address, data.shape, data.dtype)
    copy[...] = data
    if argument.kind == "tensor":
        library.makeReadOnly(ctypes.c_void_p(address))
    strides = [int(np.prod(data.shape[d + 1 :])) for d in range(data.ndim)]
    words = [address, address, 0, *data.shape, *strides]
    return (ctypes.c_int64 * len(words))(*words), copy


def array_at(address, shape, dtype):
    size = int(np.prod(shape)) * np.dtype(dtype).itemsize
    return np.ndarray(shape, dtype, (ctypes.c_char * size).from_address(address) if size else None)


def call(library, case, frees_results):
    """Returns the results, and then the memref arguments."""
    fields = [
        (f"r{i}", STORAGE[r.element]) if r.rank is None else (f"r{i}", "i8", (3 + 2 * r.rank,))
        for i, r in enumerate(case.results)
    ]
    slots = np.zeros(1, np.dtype(fields, align=True))
    passed = [pass_argument(library, argument) for argument in case.arguments]
    leading = [ctypes.c_void_p(slots.ctypes.data)] if fields else []
    library[f"_mlir_ciface_{case.name}"](*leading, *(each for each, _ in passed))
    outputs = []
    for result, slot in zip(case.results, slots[0], strict=True):
        if result.rank is None:
            outputs.append(np.array(slot))
            continue
        allocation, data, offset, *rest = slot.tolist()
        dtype = np.dtype(STORAGE[result.element])
        outputs.append(array_at(data + offset * dtype.itemsize, rest[: result.rank], dtype).copy())
        if frees_results:
            library.freeGuarded(ctypes.c_void_p(allocation))
    pairs = zip(case.arguments, passed, strict=True)
    return outputs + [copy.copy() for argument, (_, copy) in pairs if argument.kind == "memref"]


def call_in_child(path, cases, frees_results, results, messages):
    try:
        for stream in 1, 2:
            os.dup2(messages.fileno(), stream)
        library = ctypes.CDLL(str(path))
        library.allocateGuarded.argtypes = [ctypes.c_size_t] * 2
        library.allocateGuarded.restype = ctypes.c_void_p
        for case in cases:
            signal.alarm(SECONDS_TO_RUN)
            pickle.dump(call(library, case, frees_results), results)
            results.flush()
    except BaseException:
        traceback.print_exc()
        sys.stderr.flush()
    finally:
        os._exit(0)


def call_all(path, cases, frees_results):
    """The outputs of each case, or its Failure. A crash ends only a child process."""
    outcomes = []
    while len(outcomes) < len(cases):
        with tempfile.TemporaryFile() as results, tempfile.TemporaryFile() as messages:
            if not (child := os.fork()):
                call_in_child(path, cases[len(outcomes) :], frees_results, results, messages)
            status = os.waitstatus_to_exitcode(os.waitpid(child, 0)[1])
            results.seek(0)
            while results.peek(1):
                outcomes.append(pickle.load(results))
            if len(outcomes) < len(cases):
                messages.seek(0)
                cause = signal.Signals(-status).name if status < 0 else "an error"
                said = messages.read().decode(errors="replace").strip()[-300:]
                outcomes.append(Failure(f"the code ends with {cause} {said}".strip()))
    return outcomes
