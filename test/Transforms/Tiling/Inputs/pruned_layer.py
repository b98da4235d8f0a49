"""Prints a convolution whose zeros are `scattered`, or fill whole `channels`."""

import sys

import numpy as np

random = np.random.default_rng(0)
w = random.standard_normal((96, 64, 3, 3), np.float32)
if sys.argv[1] == "scattered":
    w *= random.random(w.shape) < 0.05
else:
    w[::3] = w[:, 1::4] = 0
print(f"""!x = tensor<2x64x18x18xf32>
!w = tensor<96x64x3x3xf32>
!y = tensor<2x96x16x16xf32>
func.func @layer(%x: !x, %start: !y) -> !y {{
  %w = arith.constant dense<"0x{w.tobytes().hex()}"> : !w
  %y = linalg.conv_2d_nchw_fchw ins(%x, %w : !x, !w) outs(%start : !y) -> !y
  %z = linalg.abs ins(%y : !y) outs(%y : !y) -> !y
  return %z : !y
}}""")
