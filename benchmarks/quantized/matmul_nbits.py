#!/usr/bin/env python3
"""Times Ridge's quantized products against ONNX Runtime's MatMulNBits, on one thread.

Both get the same normal weights and run in this process, with the caches evicted.
Needs the packages onnx and onnxruntime, and clang.
"""

import argparse
import ctypes
import subprocess
import tempfile
import time
from collections.abc import Callable
from pathlib import Path

import numpy as np
import onnxruntime
from numpy.typing import NDArray
from onnx import TensorProto, helper, numpy_helper
from onnxruntime.capi import _pybind_state as quantizers

Matrix = NDArray[np.float32]
Product = Callable[[Matrix], Matrix]

GROUP = 32
# MatMulNBits computes in f32 at accuracy level 1, and in int8 at level 4.
ACCURACY_LEVELS = {"keep": 1, "int8": 4}


class Descriptor(ctypes.Structure):
    """A memref of rank 2."""

    _fields_ = (
        ("allocation", ctypes.c_void_p),
        ("data", ctypes.c_void_p),
        ("layout", ctypes.c_int64 * 5),
    )


def compile_ridge(
    weights: Matrix, m: int, bits: int, activations: str, tools: argparse.Namespace
) -> Product:
    k, n = weights.shape
    x, w, y = (f"tensor<{rows}x{columns}xf32>" for rows, columns in ((m, k), (k, n), (m, n)))
    source = f"""func.func @product(%x: {x}, %w: {w}) -> {y} {{
      %zeros = arith.constant dense<0.0> : {y}
      %y = linalg.matmul {{ridge.precision = "int{bits}-g32"}}
          ins(%x, %w : {x}, {w}) outs(%zeros : {y}) -> {y}
      return %y : {y}
    }}"""
    with tempfile.TemporaryDirectory() as folder:
        np.save(f"{folder}/w.npy", weights)
        data = source.encode()
        for command in (
            [
                tools.ridge_opt,
                f"--ridge-bind-argument=index=1 file={folder}/w.npy",
                f"--ridge-optimize=quantize=true activations={activations}",
                "--ridge-lower-to-llvm",
                "--emit-bytecode",
            ],
            [tools.llvm / "mlir-translate", "--mlir-to-llvmir"],
            [tools.llvm / "clang", "-O3", "-march=native", "-shared", "-fPIC", "-w"]
            + ["-x", "ir", "-", "-o", f"{folder}/product.so"],
        ):
            data = subprocess.run(command, input=data, stdout=subprocess.PIPE, check=True).stdout
        entry = ctypes.CDLL(f"{folder}/product.so")._mlir_ciface_product
    free = ctypes.CDLL(None).free

    def run(rows: Matrix) -> Matrix:
        argument = Descriptor(rows.ctypes.data, rows.ctypes.data, (0, m, k, k, 1))
        result, copy = Descriptor(), np.empty((m, n), np.float32)
        entry(ctypes.byref(result), ctypes.byref(argument))
        ctypes.memmove(copy.ctypes.data, result.data, copy.nbytes)
        free(ctypes.c_void_p(result.allocation))
        return copy

    return run


def compile_peer(weights: Matrix, m: int, bits: int, activations: str) -> Product:
    k, n = weights.shape
    codes = np.zeros((n, k // GROUP, GROUP * bits // 8), np.uint8)
    scales = np.zeros((n, k // GROUP), np.float32)
    unused_zeros = np.zeros((n, k // GROUP), np.uint8)
    quantize = getattr(quantizers, f"quantize_matmul_{bits}bits")
    quantize(codes, weights, scales, unused_zeros, GROUP, n, k, True)
    node = helper.make_node(
        "MatMulNBits",
        ["x", "codes", "scales"],
        ["y"],
        domain="com.microsoft",
        K=k,
        N=n,
        bits=bits,
        block_size=GROUP,
        accuracy_level=ACCURACY_LEVELS[activations],
    )
    graph = helper.make_graph(
        [node],
        "product",
        [helper.make_tensor_value_info("x", TensorProto.FLOAT, (m, k))],
        [helper.make_tensor_value_info("y", TensorProto.FLOAT, (m, n))],
        [numpy_helper.from_array(codes, "codes"), numpy_helper.from_array(scales, "scales")],
    )
    opsets = [helper.make_opsetid("", 21), helper.make_opsetid("com.microsoft", 1)]
    model = helper.make_model(graph, opset_imports=opsets, ir_version=10)
    settings = onnxruntime.SessionOptions()
    settings.intra_op_num_threads = 1
    session = onnxruntime.InferenceSession(model.SerializeToString(), settings)
    return lambda rows: np.asarray(session.run(None, {"x": rows})[0])


def time_in_turns(products: list[Product], rows: Matrix, rounds: int = 9) -> list[float]:
    """The best time of each, after reading far more than the caches hold."""
    evictor = np.ones(1 << 24, np.int64)
    best = [float("inf")] * len(products)
    for _ in range(rounds):
        for index, product in enumerate(products):
            evictor.sum()
            start = time.perf_counter()
            product(rows)
            best[index] = min(best[index], time.perf_counter() - start)
    return best


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("--rows", type=int, nargs="+", default=[1, 4, 16])
    parser.add_argument("--size", type=int, default=4096, help="N and K, a multiple of 64")
    parser.add_argument("--ridge-opt", type=Path, default=Path("build/bin/ridge-opt"))
    parser.add_argument("--llvm", type=Path, default=Path("/usr/lib/llvm-22/bin"))
    args = parser.parse_args()
    if args.size < 1 or args.size % 64 or min(args.rows) < 1:
        parser.error("--size must be a positive multiple of 64, and --rows positive")
    rng = np.random.default_rng(0)
    weights = rng.standard_normal((args.size, args.size), np.float32)

    print(f"onnxruntime {onnxruntime.__version__}")
    print("M   bits  activations  Ridge us   error   peer us   error   speed-up")
    for m in args.rows:
        rows = rng.standard_normal((m, args.size), np.float32)
        exact = rows @ weights
        for bits, activations in ((4, "keep"), (4, "int8"), (8, "int8")):
            products = [
                compile_ridge(weights, m, bits, activations, args),
                compile_peer(weights, m, bits, activations),
            ]
            errors = [np.linalg.norm(run(rows) - exact) / np.linalg.norm(exact) for run in products]
            seconds = time_in_turns(products, rows)
            cells = "".join(
                f"{1e6 * s:10.0f}{e:8.4f}" for s, e in zip(seconds, errors, strict=True)
            )
            print(f"{m:<4}{bits:<6}{activations:<11}{cells}{seconds[1] / seconds[0]:10.2f}x")


if __name__ == "__main__":
    main()
