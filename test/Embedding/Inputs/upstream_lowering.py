"""Lowers each kind of kernel by the manual's recipe in stock mlir-opt, and checks it with NumPy.

usage: upstream_lowering.py MANUAL PLUGIN TINY_CACHES OUTPUT
"""

import re
import sys
from pathlib import Path

import numpy as np
from compiled import Library, numbers, run

manual, plugin, tiny_caches, output = sys.argv[1:]
recipe = re.search(
    r"^  (convert-elementwise-to-linalg.*?)\)'", Path(manual).read_text(), re.M | re.S
)
IDENTITY = re.sub(r"\\?\n *", "", recipe[1])
DEFAULT = IDENTITY.replace(" function-boundary-type-conversion=identity-layout-map", "")
SEQUENTIAL = IDENTITY.replace("scf-forall-to-parallel,convert-scf-to-openmp,", "")
assert len({IDENTITY, DEFAULT, SEQUENTIAL}) == 3


def constant(array):
    shape = "x".join(map(str, array.shape))
    return f'arith.constant dense<"0x{array.tobytes().hex()}"> : tensor<{shape}xf32>'


def layer(name, rows, weights):
    x, w, y = (f"tensor<{m}x{n}xf32>" for m, n in [(rows, 256), (256, 256), (rows, 256)])
    return f"""func.func @{name}(%x: {x}) -> {y} {{
      %w = {constant(weights)}
      %zeros = arith.constant dense<0.0> : {y}
      %y = linalg.matmul ins(%x, %w : {x}, {w}) outs(%zeros : {y}) -> {y}
      return %y : {y}
    }}"""


DENSE = """
!d = tensor<?x?xf32>
!m = tensor<512x512xf32>
func.func @static(%a: tensor<70x90xf32>, %b: tensor<90x80xf32>, %c: tensor<70x80xf32>) -> tensor<70x80xf32> {
  %r = linalg.matmul ins(%a, %b : tensor<70x90xf32>, tensor<90x80xf32>) outs(%c : tensor<70x80xf32>) -> tensor<70x80xf32>
  return %r : tensor<70x80xf32>
}
func.func @dynamic(%a: !d, %b: !d, %c: !d) -> !d {
  %r = linalg.matmul ins(%a, %b : !d, !d) outs(%c : !d) -> !d
  %again = linalg.matmul ins(%a, %b : !d, !d) outs(%r : !d) -> !d
  return %again : !d
}
func.func @band(%x: !m, %start: tensor<512xf32>) -> !m {
  %sum = linalg.reduce {arith.addf} ins(%x : !m) outs(%start : tensor<512xf32>) dimensions = [1]
  %e = tensor.empty() : !m
  %spread = linalg.broadcast ins(%sum : tensor<512xf32>) outs(%e : !m) dimensions = [1]
  %r = linalg.sub ins(%x, %spread : !m, !m) outs(%e : !m) -> !m
  return %r : !m
}
func.func @stream(%x: !m) -> !m {
  %e = tensor.empty() : !m
  %r = linalg.tanh ins(%x : !m) outs(%e : !m) -> !m
  return %r : !m
}
func.func @into(%x: !m, %out: memref<512x512xf32>) {
  %e = tensor.empty() : !m
  %r = linalg.mul ins(%x, %x : !m, !m) outs(%e : !m) -> !m
  bufferization.materialize_in_destination %r in restrict writable %out : (!m, memref<512x512xf32>) -> ()
  return
}
"""
dense = np.random.default_rng(0).normal(size=(256, 256)).astype(np.float32)
pruned = numbers(256, 256) * (np.random.default_rng(1).random((256, 256)) < 0.03)


def stock(text, passes):
    pipeline = f"--pass-pipeline=builtin.module({passes})"
    return run("mlir-opt", f"--load-pass-plugin={plugin}", pipeline, input=text)


def optimize(text, options, *wanted):
    text = stock(text, f"ridge-optimize{{{options}}},ridge-emit-sparse-kernels,ridge-sparsify")
    assert all(word in text for word in wanted), [word for word in wanted if word not in text]
    return text


def check_dense(library, slices):
    # Only default layouts take an array whose rows are apart.
    a = numbers(72, 99)[2:, 1:91] if slices else numbers(70, 90)
    b, c, x = numbers(90, 80), numbers(70, 80), numbers(512, 512)
    assert np.array_equal(library.call("static", a, b, c.copy(), rank=2), a @ b + c)
    assert np.array_equal(library.call("dynamic", a, b, c.copy(), rank=2), 2 * a @ b + c)
    got = library.call("band", x, np.zeros(512, np.float32), rank=2)
    assert np.array_equal(got, x - x.sum(1, keepdims=True))
    assert np.allclose(library.call("stream", x, rank=2), np.tanh(x), atol=1e-6)
    assert library.allocations == 1
    out = numbers(512, 512, seed=1)
    library.call("into", x, out)
    assert np.array_equal(out, x * x) and library.allocations == 0


def check_weights(library):
    x = numbers(1, 256)
    error = library.call("quantized", x, rank=2) - x @ dense
    assert 0 < np.linalg.norm(error) < 0.05 * np.linalg.norm(x @ dense)
    x = numbers(40, 256)
    assert np.array_equal(library.call("sparse", x, rank=2), x @ pruned)


kernels = optimize(
    DENSE, f"target={tiny_caches} threads=2", "@ridge_band", "scf.forall", "memref.dealloc"
)
weights = layer("quantized", 1, dense) + layer("sparse", 40, pruned)
weights = optimize(weights, "max-error=0.05", "@ridge_quantized", "@ridge_sparse")
for name, passes in {"identity": IDENTITY, "default": DEFAULT, "sequential": SEQUENTIAL}.items():
    lowered = stock(kernels, passes)
    assert ("omp.parallel" in lowered) == (passes != SEQUENTIAL)
    check_dense(Library(lowered, f"{output}.{name}"), slices=passes == DEFAULT)
    if passes != SEQUENTIAL:
        check_weights(Library(stock(weights, passes), f"{output}.{name}.weights"))
