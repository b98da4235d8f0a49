"""Edits one field of a sparse kernel at a time, and checks how the predicted time moves."""

import json
import subprocess

PROGRAM = """
#csr = #sparse_tensor.encoding<{map = (i, j) -> (i : dense, j : compressed)}>
!a = tensor<2048x2048xf32, #csr>
!x = tensor<2048x256xf32>
func.func @f(%a: !a {ridge.sparsity = {density = 0.1}}, %x: !x, %y: !x) -> !x {
  %r = linalg.matmul {ridge.sparse = {FIELDS}} ins(%a, %x : !a, !x) outs(%y : !x) -> !x
  return %r : !x
}"""


def report(fields):
    source = PROGRAM.replace("FIELDS", fields)
    roofline = "--ridge-roofline=target=avx2-server format=json output=-"
    command = ["ridge-opt", roofline, "-o", "/dev/null"]
    return subprocess.run(command, input=source, capture_output=True, text=True)


def seconds(fields):
    done = report(fields)
    assert done.returncode == 0, done.stderr
    return json.loads(done.stdout)["functions"][0]["ops"][0]["seconds"]


def tiles(fields):
    return seconds(f'kernel = "tiles", {fields}')


wide = tiles("lanes = 8, columns = 64")
assert tiles("lanes = 2, columns = 2") > 3 * wide
assert tiles("lanes = 2, columns = 64") > 2 * wide
# So many sums no longer fit the registers.
assert tiles("lanes = 8, columns = 256") > 1.2 * wide
assert tiles("lanes = 8, columns = 64, threads = 4") < 0.5 * wide
# The target has 64 cores, on which further threads take turns.
assert tiles("lanes = 8, columns = 64, threads = 512") >= 0.8 * tiles(
    "lanes = 8, columns = 64, threads = 64"
)
assert seconds('kernel = "vector", lanes = 2') > 2 * seconds('kernel = "vector", lanes = 8')

for fields, cause in (
    ('kernel = "tiles", lanes = 8', "the tiles kernel needs 'columns'"),
    ('kernel = "tiles", lanes = 0, columns = 8', "'lanes' must be a whole number"),
    ('kernel = "slices", lanes = 8', "the slices kernel cannot run this op"),
):
    done = report(fields)
    assert done.returncode == 1 and f"bad ridge.sparse on linalg.matmul: {cause}" in done.stderr
