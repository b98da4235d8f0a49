"""A matrix product with remainders in every loop, and NumPy's verdict on its result.

usage: product.py write [FORMAT]     writes f.mlir, x.npy and x.bin
       product.py write-bytes        the same for a product of bytes, which check-bytes checks
       product.py check FILE ERROR   FILE is a .npy file or raw floats
"""

import sys
from pathlib import Path

import numpy as np

rng = np.random.default_rng(0)
x = rng.normal(size=(5, 165)).astype("<f4")
w = rng.normal(size=(165, 83)).astype("<f4")

if "bytes" in sys.argv[1]:
    x, w = (np.clip(each * 60, -128, 127).round() for each in (x, w))

if sys.argv[1] == "write-bytes":
    Path("f.mlir").write_text(f"""!w = tensor<165x83xi8>
!y = tensor<5x83xi32>
func.func @f(%x: tensor<5x165xf32>) -> tensor<5x83xf32> {{
  %w = arith.constant dense<"0x{w.astype("i1").tobytes().hex()}"> : !w
  %zeros = arith.constant dense<0> : !y
  %bytes = arith.fptosi %x : tensor<5x165xf32> to tensor<5x165xi8>
  %y = linalg.matmul ins(%bytes, %w : tensor<5x165xi8>, !w) outs(%zeros : !y) -> !y
  %floats = arith.sitofp %y : !y to tensor<5x83xf32>
  return %floats : tensor<5x83xf32>
}}""")
    x.tofile("x.bin")
elif sys.argv[1] == "write":
    pin = f'{{ridge.precision = "{sys.argv[2]}"}}' if len(sys.argv) > 2 else ""
    Path("f.mlir").write_text(f"""!x = tensor<5x165xf32>
!w = tensor<165x83xf32>
!y = tensor<5x83xf32>
func.func @f(%x: !x) -> !y {{
  %w = arith.constant dense<"0x{w.tobytes().hex()}"> : !w
  %zeros = arith.constant dense<0.0> : !y
  %y = linalg.matmul {pin} ins(%x, %w : !x, !w) outs(%zeros : !y) -> !y
  return %y : !y
}}""")
    np.save("x.npy", x)
    x.tofile("x.bin")
else:
    path, limit = sys.argv[2], float(sys.argv[3])
    got = np.load(path) if path.endswith(".npy") else np.fromfile(path, "<f4")
    want = x.astype("f8") @ w
    errors = (got.reshape(want.shape) - want) / np.sqrt(np.mean(want**2))
    assert np.sqrt(np.mean(errors**2)) < limit, errors
    assert np.abs(errors).max() < 5 * limit, errors
