"""Prices one matmul, and a few small loops, in the forms that other compilers give them.

usage: lowered.py BACK_END

Counts are compared with arithmetic, and times with each other and with the target's peak.
"""

import json
import subprocess
import sys

TARGET = "target=avx2-server"
PEAK = 78.4e9


def price(text, *passes, options=TARGET):
    command = ["ridge-opt", *passes, f"--ridge-roofline={options} format=json", "-o", "/dev/null"]
    done = subprocess.run(command, input=text, capture_output=True, text=True)
    assert done.returncode == 0, done.stderr
    (function,) = json.loads(done.stderr)["functions"]
    return function["total"]


M, K, N = 96, 160, 64
A, B, C = f"tensor<{M}x{K}xf32>", f"tensor<{K}x{N}xf32>", f"tensor<{M}x{N}xf32>"
MATMUL = f"""func.func @f(%a: {A}, %b: {B}, %c: {C}) -> {C} {{
  %r = linalg.matmul ins(%a, %b : {A}, {B}) outs(%c : {C}) -> {C}
  return %r : {C}
}}"""
bufferize = "--one-shot-bufferize=bufferize-function-boundaries"
vectorize = [
    f"--ridge-tile-loops={TARGET}",
    f"--transform-preload-library=transform-library-paths={sys.argv[1]}",
    "--transform-interpreter",
]
scalar = price(MATMUL, bufferize, "--convert-linalg-to-loops")
vector = price(MATMUL, *vectorize)
staged = price(MATMUL, *vectorize, bufferize, "--convert-vector-to-scf")
kernel = price(MATMUL, f"--ridge-optimize={TARGET}")
on_rates = price(MATMUL, f"--ridge-optimize={TARGET}", options="target=onnx")
for total in (scalar, vector, staged, kernel, on_rates):
    assert total["unknown_ops"] == 0 and total["flops"] == 2 * M * K * N, total
for total in (scalar, kernel, on_rates):
    assert total["bytes_read"] == 4 * (M * K + K * N + M * N), total
    assert total["bytes_written"] == 4 * M * N, total
at_peak = 2 * M * K * N / PEAK
for total, most in ((kernel, 1.5), (vector, 1.5), (staged, 3)):
    assert at_peak <= total["seconds"] < most * at_peak, (total, at_peak)
# One lane of eight, and each addition waits for the one before.
assert scalar["seconds"] > 16 * at_peak, scalar


def loop(element, body, bound="1000"):
    memory = f"memref<1000x1000x{element}>"
    return f"""!m = {memory}
    func.func @f(%a: !m, %b: !m, %n: index) {{
      affine.for %i = 0 to 1000 {{ affine.for %j = 0 to {bound} {{ {body} }} }}
      return
    }}"""


def add_into(element, source, target, **options):
    add = "addf" if element == "f32" else "addi"
    body = f"""%x = affine.load %a[{source}] : !m
               %y = affine.load %b[{target}] : !m
               %z = arith.{add} %x, %y : {element}
               affine.store %z, %b[{target}] : !m"""
    return price(loop(element, body, **options))


by_rows = add_into("f32", "%i, %j", "%i, %j")
assert add_into("f32", "%j, %i", "%j, %i")["seconds"] > 3 * by_rows["seconds"]
# LLVM may regroup a sum of integers, but not one of floats.
sums = {element: add_into(element, "%i, %j", "0, %i")["seconds"] for element in ("f32", "i32")}
assert sums["f32"] > 4 * sums["i32"], sums
triangle = add_into("f32", "%i, %j", "%i, %j", bound="affine_map<(i) -> (i)>(%i)")
assert triangle["flops"] == 1000 * 999 // 2, triangle
assert add_into("f32", "%i, %j", "%i, %j", bound="%n")["unknown_ops"] > 0
