"""Gives Ridge a faulty version of a program, and prints what the comparison says of it."""

from dataclasses import replace
from pathlib import Path

import native
import oracle
from differential import Settings, judge, run_ridge
from values import Argument, Case, Result, store

RIGHT = """func.func @f(%x: tensor<4xf32>, %m: memref<4xf32>, %four: index) -> (tensor<4xf32>) {
%one = arith.constant 1 : index
%zero = arith.constant 0.0 : f32
%scratch = memref.alloc(%four) : memref<?xf32>
%e = tensor.extract %x[%one] : tensor<4xf32>
memref.store %e, %scratch[%one] : memref<?xf32>
%last = arith.subi %four, %one : index
%two = arith.subi %last, %one : index
%again = arith.subi %two, %one : index
%loaded = memref.load %scratch[%again] : memref<?xf32>
memref.store %loaded, %m[%one] : memref<4xf32>
memref.dealloc %scratch : memref<?xf32>
%r = tensor.insert %zero into %x[%one] : tensor<4xf32>
return %r : tensor<4xf32>
}"""
FAULTS = {
    "none": ("", ""),
    "value": ("constant 0.0", "constant 1.0e-30"),
    "sign": ("constant 0.0", "constant -0.0"),
    "buffer": ("%m[%one]", "%m[%last]"),
    "argument": ("extract %x[%one]", "extract %x[%four]"),
    "heap": ("%scratch[%again]", "%scratch[%four]"),
    "freed": ("%last =", "memref.dealloc %scratch : memref<?xf32>\n%last ="),
    "refusal": ("arith.subi", "arith.subf"),
}

arguments = [Argument(kind, "f32", store([1, 2, 3, 4], "f32")) for kind in ("tensor", "memref")]
arguments.append(Argument("scalar", "index", store(4, "index")))
case = Case("f", RIGHT, arguments, [Result("f32", 1, error=0)], buffer_error=0)
folder = Path.cwd()
heap = native.build_heap(folder)
(want,) = oracle.compute([case], folder, heap)
for name, (old, new) in FAULTS.items():
    settings = Settings([], None, 0, name == "sign", None, is_optimized=False)
    try:
        (got,) = run_ridge([replace(case, text=RIGHT.replace(old, new))], folder, heap, settings)
    except native.Failure as failure:
        got = failure
    print(f"{name}: {judge(case, got, want, settings) or 'agrees'}")
