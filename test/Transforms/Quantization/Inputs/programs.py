"""Prints a module of ops with seeded constant weights.

usage: programs.py NAME [PIN]
"""

import sys

import numpy as np

rng = np.random.default_rng(0)
PIN = f'{{ridge.precision = "{sys.argv[2]}"}}' if len(sys.argv) > 2 else ""
TYPES = {"f16": np.float16, "f32": np.float32, "f64": np.float64}


def tensor(shape, element="f32"):
    return "tensor<" + "".join(f"{size}x" for size in shape) + element + ">"


def dense(values, element="f32"):
    data = values.astype(TYPES[element]).tobytes().hex()
    return f'dense<"0x{data}"> : {tensor(values.shape, element)}'


def function(name, op, x, weights, y, element="f32", left=False):
    """One op that adds to its second argument."""
    weights = rng.normal(size=weights)
    tx, tw, ty = (tensor(shape, element) for shape in (x, weights.shape, y))
    ins = f"%w, %x : {tw}, {tx}" if left else f"%x, %w : {tx}, {tw}"
    attributes = PIN and f"attributes {PIN}"
    print(f"""func.func @{name}(%x: {tx}, %init: {ty}) -> {ty} {attributes} {{
  %w = arith.constant {dense(weights, element)}
  %y = linalg.{op} ins({ins}) outs(%init : {ty}) -> {ty}
  return %y : {ty}
}}""")


def matvec(name, weights):
    """Starts from zeros, which hide no error."""
    w, x, y = tensor(weights.shape), tensor(weights.shape[1:]), tensor(weights.shape[:1])
    print(f"""func.func @{name}(%x: {x}) -> {y} {{
  %w = arith.constant {dense(weights)}
  %zeros = arith.constant dense<0.0> : {y}
  %y = linalg.matvec {PIN} ins(%w, %x : {w}, {x}) outs(%zeros : {y}) -> {y}
  return %y : {y}
}}""")


def shapes():
    """Remainders of rows, panels, strips, blocks and groups."""
    function("matvec", "matvec", (165,), (83, 165), (83,), left=True)
    function("rows", "matmul", (3, 37), (37, 19), (3, 19))


def forms():
    function("vecmat", "vecmat", (64,), (64, 48), (48,))
    function("many_rows", "matmul", (11, 32), (32, 16), (11, 16))
    function("left", "matmul", (40, 2), (9, 40), (9, 2), left=True)
    function("dot", "dot", (70,), (70,), ())
    function("batched", "batch_matmul", (3, 2, 33), (3, 33, 18), (3, 2, 18))
    function("batch_reduce", "batch_reduce_matmul", (3, 2, 20), (3, 20, 7), (2, 7))
    strides = "{strides = dense<2> : tensor<2xi64>}"
    function("conv", "conv_2d_nchw_fchw " + strides, (1, 5, 6, 6), (20, 5, 3, 3), (1, 20, 2, 2))
    function("conv_nhwc", "conv_2d_nhwc_hwcf", (1, 3, 4, 8), (3, 3, 8, 6), (1, 1, 2, 6))
    function("grouped", "conv_2d_ngchw_gfchw", (1, 2, 4, 3, 3), (2, 5, 4, 3, 3), (1, 2, 5, 1, 1))
    function("half", "matvec", (40,), (24, 40), (24,), "f16", left=True)
    function("double", "matvec", (40,), (24, 40), (24,), "f64", left=True)


def dynamic():
    function("dynamic", "matmul", ("?", 40), (40, 24), ("?", 24))


def large():
    matvec("large", rng.normal(size=(1000, 520)))


def awkward():
    zeros = rng.normal(size=(64, 256))
    zeros[::2] = 0
    matvec("zero_channels", zeros)
    matvec("tiny", rng.choice([-1e-6, 1e-6], size=(64, 256)))
    matvec("huge", rng.choice([-54800.0, 54800.0], size=(64, 256)))
    matvec("beyond_f16", 1e30 * rng.normal(size=(64, 256)))
    outliers = rng.normal(size=(64, 256))
    outliers[:, 7] *= 40
    matvec("outliers", outliers)


def not_finite():
    for name, value in (("nan", np.nan), ("inf", np.inf)):
        weights = rng.normal(size=(300, 256))
        weights[299, 255] = value
        matvec(name, weights)


def one_outlier():
    """The sample of channels that formats are first tried on misses channel 1."""
    weights = rng.normal(size=(1024, 256))
    weights[1, 0] = 1e6
    matvec("one_outlier", weights)


def steady():
    weights = rng.normal(size=(64, 256))
    weights[:, 9] = 2 + 0.005 * weights[:, 9]
    matvec("steady", weights)


def neighbours():
    matvec("neighbours", np.tile([7, 0, 0.35, 0.1], (64, 64)))


def bounds():
    function("one_row", "matmul", (1, 256), (256, 256), (1, 256))
    function("many_rows", "matmul", (256, 256), (256, 256), (256, 256))


def layers():
    """A large and a small layer in one function."""
    print(f"""func.func @layers(%x: tensor<256xf32>, %a: tensor<512xf32>, %b: tensor<32xf32>)
    -> tensor<32xf32> {{
  %large = arith.constant {dense(rng.normal(size=(512, 256)))}
  %small = arith.constant {dense(rng.normal(size=(32, 512)))}
  %h = linalg.matvec ins(%large, %x : tensor<512x256xf32>, tensor<256xf32>)
      outs(%a : tensor<512xf32>) -> tensor<512xf32>
  %y = linalg.matvec {PIN} ins(%small, %h : tensor<32x512xf32>, tensor<512xf32>)
      outs(%b : tensor<32xf32>) -> tensor<32xf32>
  return %y : tensor<32xf32>
}}""")


def pruned():
    """Few enough zeros that dense codes win, and so many that skipping them does."""
    for name, density in (("half", 0.5), ("few", 0.02)):
        matvec(name, rng.normal(size=(512, 512)) * (rng.random((512, 512)) < density))


def hypersparse():
    """As a dense matrix, this would take 40 GB."""
    size, count = 100000, 3000
    at = np.stack([rng.choice(size, count, replace=False), rng.integers(size, size=count)], 1)
    values = ", ".join(f"{value:.6f}" for value in rng.normal(size=count))
    w, v = tensor((size, size)), tensor((size,))
    print(f"""func.func @hypersparse(%x: {v}, %init: {v}) -> {v} {{
  %w = arith.constant sparse<{at.tolist()}, [{values}]> : {w}
  %y = linalg.matvec ins(%w, %x : {w}, {v}) outs(%init : {v}) -> {v}
  return %y : {v}
}}""")


def exported():
    """Copies standard input, and adds the resource `weights`, of 64 x 96."""
    data = rng.normal(size=64 * 96).astype(np.float32).tobytes().hex()
    print(sys.stdin.read())
    print(f'{{-# dialect_resources: {{builtin: {{weights: "0x04000000{data}"}}}} #-}}')


globals()[sys.argv[1]]()
