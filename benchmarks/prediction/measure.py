"""Times the cases on this machine, and stores the times with its target.

With `--against`, it races the code of another build of Ridge instead, on the same cases.
"""

import argparse
import ctypes
import json
import math
import mmap
import statistics
import subprocess
import time
from collections.abc import Callable, Sequence
from pathlib import Path

import numpy as np
from cases import Case, get_cases
from scoring import write_program

LIBC = ctypes.CDLL(None)
LIBC.free.argtypes = [ctypes.c_void_p]
DTYPES = {"f16": "f2", "f32": "f4", "f64": "f8", "i8": "i1", "i32": "i4", "complex<f32>": "c8"}
SECONDS_PER_ROUND = 0.03
# A large shared cache takes in a working set only over several passes.
WARMING_CALLS = 12


def compile_case(case: Case, tools: Path, target: Path, folder: Path, tag: str) -> Path:
    program = write_program(case, tools, folder)
    if not (library := program.with_suffix(f".{tag}.so")).exists():
        options = [f"--target={target}", f"--options={case.options}", f"--emit={library}"]
        subprocess.run([tools / "ridge-run", program, *options], check=True, capture_output=True)
    return library


def make_arguments(case: Case) -> list[tuple[mmap.mmap, ctypes.Array[ctypes.c_int64]]]:
    """Each argument's memory and descriptor. NumPy's own arrays would be in huge pages."""
    random = np.random.default_rng(0)
    arguments = []
    for position, tensor in enumerate(case.program.arguments[: -1 if case.weights else None]):
        dtype, size = np.dtype(DTYPES[tensor.element]), math.prod(tensor.shape)
        memory = mmap.mmap(-1, size * dtype.itemsize, mmap.MAP_PRIVATE)
        array = np.frombuffer(memory, dtype)
        if position in case.ranges:
            array[:] = random.integers(case.ranges[position], size=size)
        else:
            block = random.standard_normal(1 << 16).astype(dtype)
            for start in range(0, size, block.size):
                array[start : start + block.size] = block[: size - start]
        strides = [math.prod(tensor.shape[axis + 1 :]) for axis in range(len(tensor.shape))]
        words = [array.ctypes.data, array.ctypes.data, 0, *tensor.shape, *strides]
        arguments.append((memory, (ctypes.c_int64 * len(words))(*words)))
    return arguments


def best_seconds(call: Callable[[], None]) -> float:
    """The best of repeated calls, as ridge-run measures."""
    best, calls, end = math.inf, 0, time.perf_counter() + SECONDS_PER_ROUND
    while time.perf_counter() < end or calls < (WARMING_CALLS if best < 0.02 else 2):
        start = time.perf_counter()
        call()
        best, calls = min(best, time.perf_counter() - start), calls + 1
    return best


def time_libraries(case: Case, libraries: Sequence[Path]) -> list[float]:
    arguments = make_arguments(case)
    result = (ctypes.c_int64 * (3 + 2 * len(case.result.shape)))()
    descriptors = [result, *(descriptor for _, descriptor in arguments)]

    def bind(entry: Callable[..., object]) -> Callable[[], None]:
        def call() -> None:
            entry(*descriptors)
            LIBC.free(result[0])

        return call

    # What Python itself takes, with a function that does nothing and a result that is null.
    overhead = best_seconds(bind(LIBC.labs))
    entries = [ctypes.CDLL(str(library))._mlir_ciface_main for library in libraries]
    return [best_seconds(bind(entry)) - overhead for entry in entries]


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__)
    path = lambda text: Path(text).resolve()  # noqa: E731
    parser.add_argument("--target", type=path, required=True, help="what ridge-calibrate wrote")
    parser.add_argument("--tools", type=path, default="build/bin")
    parser.add_argument("--against", type=path, help="the tools of the other build")
    parser.add_argument("--against-target", type=path, help="its target, if it needs another")
    parser.add_argument("--work", type=path, default="build/prediction", help="keeps the code")
    parser.add_argument("--rounds", type=int, default=3, help="0 only compiles")
    parser.add_argument("--only", default="", help="the cases with this in their family or name")
    parser.add_argument("--output", type=path, default="measured.json")
    args = parser.parse_args()

    args.work.mkdir(parents=True, exist_ok=True)
    cases = [case for case in get_cases() if args.only in f"{case.family} {case.name}"]
    builds = {"own": (args.tools, args.target)}
    if args.against:
        builds["other"] = (args.against, args.against_target or args.target)
    libraries = {}
    for case in cases.copy():
        libraries[case.name] = [compile_case(case, *builds["own"], args.work, "own")]
        try:
            if args.against:
                libraries[case.name].append(
                    compile_case(case, *builds["other"], args.work, "other")
                )
        except subprocess.CalledProcessError:
            print(f"the other build cannot compile {case.name}")
            cases.remove(case)
    if not args.rounds:
        return
    # A round goes through all cases, so that a busy spell of the machine spoils no case whole.
    best = {case.name: np.full(len(builds), math.inf) for case in cases}
    for _ in range(args.rounds):
        for case in cases:
            best[case.name] = np.minimum(
                best[case.name], time_libraries(case, libraries[case.name])
            )
    if args.against:
        speeds = {name: other / own for name, (own, other) in best.items()}
        for name in sorted(speeds, key=speeds.__getitem__):
            print(f"{name:62} {speeds[name]:5.2f}x")
        print(f"geometric mean {statistics.geometric_mean(speeds.values()):.3f}x")
        return
    seconds = {name: float(f"{times[0]:.3g}") for name, times in best.items()}
    stored = {"target": json.loads(args.target.read_text()), "seconds": seconds}
    args.output.write_text(json.dumps(stored, indent=1) + "\n")


if __name__ == "__main__":
    main()
