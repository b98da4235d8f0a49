"""Calls modules of the LLVM dialect on NumPy arrays, and counts their allocations."""

import ctypes
import os
import shutil
import subprocess
from pathlib import Path

import numpy as np


def run(*command, input=None):
    done = subprocess.run(command, input=input, stdout=subprocess.PIPE, check=True, text=True)
    return done.stdout


def describe(value):
    if isinstance(value, int):
        return ctypes.c_int64(value)
    strides = [stride // value.itemsize for stride in value.strides]
    # The first element is not at the pointer, unless the array is a whole one.
    start = value.ctypes.data if value.flags.c_contiguous else value.base.ctypes.data
    words = [start, start, (value.ctypes.data - start) // value.itemsize, *value.shape, *strides]
    return (ctypes.c_int64 * len(words))(*words)


class Library:
    def __init__(self, lowered, path):
        code = run("mlir-translate", "--mlir-to-llvmir", input=lowered)
        flags = ["-O1", "-mcpu=native", "-relocation-model=pic", "-filetype=obj"]
        run("llc", *flags, "-o", f"{path}.o", input=code)
        llvm = Path(shutil.which("llc")).resolve().parents[1] / "lib"
        flags = [f"-Wl,--wrap={name}" for name in ("malloc", "calloc", "free")]
        flags += [f"-L{llvm}", f"-Wl,-rpath,{llvm}", "-lm", "-lomp", "-lmlir_c_runner_utils"]
        heap = Path(__file__).with_name("counting_heap.c")
        run(os.environ["CC"], "-shared", "-fPIC", f"{path}.o", heap, "-o", f"{path}.so", *flags)
        self.library = ctypes.CDLL(f"{path}.so")
        self.allocations = 0

    def count(self, name):
        return ctypes.c_long.in_dll(self.library, name).value

    def call(self, name, *arguments, rank=None):
        """Returns the one f32 result, if a rank is given. Fails on a leak."""
        before = self.count("allocated")
        slots = [] if rank is None else [(ctypes.c_int64 * (3 + 2 * rank))()]
        self.library[f"_mlir_ciface_{name}"](*slots, *map(describe, arguments))
        result = None
        for allocation, data, offset, *rest in slots:
            pointer = ctypes.cast(data + 4 * offset, ctypes.POINTER(ctypes.c_float))
            result = np.ctypeslib.as_array(pointer, rest[:rank]).copy()
            self.library.release(ctypes.c_void_p(allocation))
        self.allocations = self.count("allocated") - before
        assert self.count("allocated") == self.count("freed"), f"{name} leaks"
        return result


def numbers(*shape, seed=0):
    """Small whole numbers, whose sums are exact, at an address that suits no vector."""
    values = np.empty(int(np.prod(shape)) + 1, np.float32)[1:].reshape(shape)
    values[...] = np.random.default_rng([seed, *shape]).integers(-4, 5, shape)
    return values
