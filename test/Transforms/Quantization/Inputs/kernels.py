"""Prints seeded products and convolutions with pinned formats, awkward sizes and epilogues.

usage: kernels.py SEED COUNT
"""

import random
import sys

import numpy as np

FORMATS = ["int8-g32", "int8-channel", "int6-g32", "int4-g32", "int4-g32-zp", "int4-g128-zp", "f16"]


def choose_op(rng):
    """Returns an op, its attributes, and the shapes of its activations, weights and result."""
    m, n = rng.choice([1, 2, 7, 33, 70]), rng.choice([2, 5, 16, 40, 97])
    k, b = rng.choice([1, 9, 32, 100, 288]), rng.choice([2, 3])
    c, f = rng.choice([3, 8, 32]), rng.choice([3, 16, 20])
    h, w, window, stride = (rng.choice(x) for x in ([1, 5], [4, 19], [2, 3], [1, 2]))
    ih, iw = (h - 1) * stride + window, (w - 1) * stride + window
    strides = f"strides = dense<{stride}> : tensor<2xi64>, "
    return rng.choice(
        [
            ("matmul", "", (rng.choice([m, None]), k), (k, n), None),
            ("batch_matmul", "", (b, m, k), (b, k, n), (b, m, n)),
            ("conv_2d_nchw_fchw", strides, (1, c, ih, iw), (f, c, window, window), (1, f, h, w)),
            ("conv_2d_nhwc_hwcf", strides, (b, ih, iw, c), (window, window, c, f), (b, h, w, f)),
            (
                "depthwise_conv_2d_nhwc_hwc",
                strides,
                (1, ih, iw, f),
                (window, window, f),
                (1, h, w, f),
            ),
        ]
    )


def render(name, rng):
    op, attributes, x, w, y = choose_op(rng)
    element = rng.choice(["f32"] * 6 + ["f64"])
    weights = np.random.default_rng(rng.getrandbits(32)).standard_normal(w)
    data = weights.astype({"f32": "<f4", "f64": "<f8"}[element]).tobytes().hex()
    x, w, y = (
        f"tensor<{'x'.join(str(size or '?') for size in shape)}x{element}>"
        for shape in (x, w, y or (x[0], w[1]))
    )
    print(f"""func.func @{name}(%x: {x}, %y: {y}) -> {y} {{
  %w = arith.constant dense<"0x{data}"> : {w}
  %s = linalg.{op} {{{attributes}ridge.precision = "{rng.choice(FORMATS)}"}}
      ins(%x, %w : {x}, {w}) outs(%y : {y}) -> {y}
  %r = linalg.{rng.choice(["add", "max"])} ins(%s, %y : {y}, {y}) outs(%y : {y}) -> {y}
  return %r : {y}
}}""")


seed, count = map(int, sys.argv[1:])
for index in range(count):
    render(f"f{index}", random.Random(f"{seed} {index}"))
