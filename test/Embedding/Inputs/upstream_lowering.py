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
    r'^  (convert-elementwise-to-linalg.*?)\)"', Path(manual).read_text(), re.M | re.S
)
IDENTITY = re.sub(r"\\\n *", "", recipe[1])
DEFAULT = IDENTITY.replace(" function-boundary-type-conversion=identity-layout-map", "")
# With the manual's additions for threads and destinations.
THREADS = "scf-forall-to-parallel,convert-scf-to-openmp,finalize-memref-to-llvm,"
FULL = IDENTITY.replace("convert-scf-to-cf", THREADS + "convert-scf-to-cf")
FULL = FULL.replace("buffer-deallocation", "ridge-pass-destinations,buffer-deallocation")
assert len({IDENTITY, DEFAULT, FULL}) == 3


def constant(array):
    shape = "x".join(map(str, array.shape))
    return f'arith.constant dense<"0x{array.tobytes().hex()}"> : tensor<{shape}xf32>'


def layer(name, rows, weights):
    """A product, and the same with a ReLU that is materialized in an argument."""
    x, w, y = (f"tensor<{m}x{n}xf32>" for m, n in [(rows, 256), (256, 256), (rows, 256)])
    out = y.replace("tensor", "memref")
    product = f"""%w = {constant(weights)}
      %zeros = arith.constant dense<0.0> : {y}
      %y = linalg.matmul ins(%x, %w : {x}, {w}) outs(%zeros : {y}) -> {y}"""
    return f"""func.func @{name}(%x: {x}) -> {y} {{
      {product}
      return %y : {y}
    }}
    func.func @{name}_into(%x: {x}, %out: {out}) {{
      {product}
      %z = linalg.max ins(%y, %zeros : {y}, {y}) outs(%y : {y}) -> {y}
      bufferization.materialize_in_destination %z in restrict writable %out : ({y}, {out}) -> ()
      return
    }}"""


DENSE = """
!d = tensor<?x?xf32>
!m = tensor<512x512xf32>
!a = tensor<70x90xf32>
!b = tensor<90x80xf32>
!c = tensor<70x80xf32>
func.func @static(%a: !a, %b: !b, %c: !c) -> !c {
  %r = linalg.matmul ins(%a, %b : !a, !b) outs(%c : !c) -> !c
  return %r : !c
}
func.func @dynamic(%a: !d, %b: !d, %c: !d) -> !d {
  %r = linalg.matmul ins(%a, %b : !d, !d) outs(%c : !d) -> !d
  %again = linalg.matmul ins(%a, %b : !d, !d) outs(%r : !d) -> !d
  return %again : !d
}
func.func @stream(%x: !m) -> !m {
  %e = tensor.empty() : !m
  %r = linalg.tanh ins(%x : !m) outs(%e : !m) -> !m
  return %r : !m
}
func.func @into(%x: !m, %out: memref<512x512xf32>) {
  %e = tensor.empty() : !m
  %r = linalg.mul ins(%x, %x : !m, !m) outs(%e : !m) -> !m
  bufferization.materialize_in_destination %r in restrict writable %out
    : (!m, memref<512x512xf32>) -> ()
  return
}
"""
BAND = """
!m = tensor<2048x256xf32>
func.func @softmax(%x: !m) -> !m {
  %e = tensor.empty() : !m
  %r = linalg.softmax dimension(1) ins(%x : !m) outs(%e : !m) -> !m
  return %r : !m
}
"""
dense = np.random.default_rng(0).normal(size=(256, 256)).astype(np.float32)
pruned = numbers(256, 256) * (np.random.default_rng(1).random((256, 256)) < 0.03)


def stock(text, passes):
    pipeline = f"--pass-pipeline=builtin.module({passes})"
    return run("mlir-opt", f"--load-pass-plugin={plugin}", pipeline, input=text)


def optimize(text, passes, *wanted):
    text = stock(text, passes)
    assert all(word in text for word in wanted), [word for word in wanted if word not in text]
    return text


def check_dense(library, passes):
    # Only default layouts take an array whose rows are apart.
    a = numbers(72, 99)[2:, 1:91] if passes == DEFAULT else numbers(70, 90)
    b, c, x = numbers(90, 80), numbers(70, 80), numbers(512, 512)
    assert np.array_equal(library.call("static", a, b, c.copy(), rank=2), a @ b + c)
    assert np.array_equal(library.call("dynamic", a, b, c.copy(), rank=2), 2 * a @ b + c)
    assert np.allclose(library.call("stream", x, rank=2), np.tanh(x), atol=1e-6)
    assert library.allocations == 1
    out = numbers(512, 512, seed=1)
    library.call("into", x, out)
    assert np.array_equal(out, x * x) and library.allocations == (passes != FULL)


def check_layer(library, passes, name, rows, weights, limit):
    x, out = numbers(rows, 256), numbers(rows, 256, seed=1)
    want = x @ weights
    assert np.linalg.norm(library.call(name, x, rank=2) - want) <= limit * np.linalg.norm(want)
    with_result = library.allocations
    library.call(f"{name}_into", x, out)
    assert np.linalg.norm(out - want.clip(0)) <= limit * np.linalg.norm(want)
    # What is left is the kernel's scratch memory.
    assert library.allocations == with_result - (passes == FULL), name


kernels = f"ridge-optimize{{target={tiny_caches} threads=2}}"
kernels = optimize(DENSE, kernels, "scf.forall", "memref.dealloc", "llvm.fence")
band = optimize(BAND, "ridge-optimize{target=avx2-server threads=2}", "@ridge_band")
quantized = "ridge-optimize{target=onnx max-error=0.05}"
quantized = optimize(layer("quantized", 1, dense), quantized, "@ridge_quantized")
sparse = "ridge-optimize{threads=2},ridge-emit-sparse-kernels,ridge-sparsify"
sparse = optimize(layer("row", 1, pruned) + layer("rows", 40, pruned), sparse, "@ridge_sparse")
for name, passes in {"identity": IDENTITY, "default": DEFAULT, "full": FULL}.items():
    lowered = stock(kernels, passes)
    assert ("omp.parallel" in lowered) == (passes == FULL)
    check_dense(Library(lowered, f"{output}.{name}"), passes)
    x = numbers(2048, 256)
    got = Library(stock(band, passes), f"{output}.{name}.band").call("softmax", x, rank=2)
    assert np.allclose(got, np.exp(x) / np.exp(x).sum(1, keepdims=True), atol=1e-7)
    library = Library(stock(quantized, passes), f"{output}.{name}.quantized")
    check_layer(library, passes, "quantized", 1, dense, 0.05)
    library = Library(stock(sparse, passes), f"{output}.{name}.sparse")
    check_layer(library, passes, "row", 1, pruned, 0)
    check_layer(library, passes, "rows", 40, pruned, 0)

# The dot products of another machine become its instructions too.
arm = optimize(layer("quantized", 1, dense), "ridge-optimize{target=neoverse-n1 max-error=0.05}")
code = run("mlir-translate", "--mlir-to-llvmir", input=stock(arm, IDENTITY))
assert "sdot" in run("llc", "-mtriple=aarch64-linux-gnu", input=code)
