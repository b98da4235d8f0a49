"""Compares the predictions of pairs of programs that differ in one thing."""

import json
import subprocess
import sys
from pathlib import Path

sys.dont_write_bytecode = True
sys.path.insert(0, sys.argv[1])
from programs import Program  # noqa: E402

PRODUCT = "%p = arith.mulf %a, %b : !t\n%r = arith.addf %out, %p : !t"
WRITABLE = " {bufferization.writable = true}"
INSERT = "tensor.insert %x into %a[%i, %i] : !t"
TRANSPOSE = "linalg.transpose ins(%a : !t) outs(%a : !t) permutation = [1, 0]"
target = Path(sys.argv[2] + ".json")


def report(text, fresh_gbs=10, in_place=False):
    machine = {
        "vector": {"bits": 256, "registers": 16},
        "peak_gflops": 80,
        "bandwidth_gbs": 20,
        "fresh_memory_gbs": fresh_gbs,
        "caches": [
            {"size_bytes": 32768, "bandwidth_gbs": 160},
            {"size_bytes": 1048576, "bandwidth_gbs": 80},
        ],
    }
    target.write_text(json.dumps(machine))
    option = f"--ridge-roofline=target={target} format=json output=-"
    signatures = ["--ridge-choose-signatures=in-place=true"] * in_place
    command = ["ridge-opt", *signatures, option, "-o", "/dev/null"]
    output = subprocess.run(command, input=text, text=True, stdout=subprocess.PIPE, check=True)
    return json.loads(output.stdout)["functions"][0]


def seconds(text, **machine):
    return report(text, **machine)["total"]["seconds"]


def product(rows):
    p = Program()
    inputs = [p.argument(256, 256), p.argument(256, 256)]
    return p.finish(p.generic(f"i,k; k,j; {rows},j", inputs, p.zeros((256, 256)), PRODUCT))


def gather(size, is_plain=True):
    p = Program()
    table, indices = p.argument(size), p.argument(100000, element="index")
    load = f"%r = tensor.extract %arg0[%a] : {table.type}"
    # No kernel takes a body with a region.
    if is_plain:
        load = f"%r = scf.execute_region -> f32 {{ {load}\nscf.yield %r : f32 }}"
    return p.finish(p.map([indices], load))


def select_columns(rows):
    p = Program()
    table, indices = p.argument(rows, 1024), p.argument(512, element="index")
    load = f"%i = linalg.index 0 : index\n%r = tensor.extract %arg0[%i, %a] : {table.type}"
    return p.finish(p.generic("j; i,j", [indices], p.empty((rows, 512)), load))


def returns(*names):
    types = ", ".join("!t" for _ in names)
    return f"""!t = tensor<1024x1024xf32>
    func.func @f(%a: !t {WRITABLE}) -> ({types}) {{
      %c = arith.constant dense<1.0> : !t
      {"%n = linalg.negf ins(%a : !t) outs(%c : !t) -> !t" * ("%n" in names)}
      return {", ".join(names)} : {types}
    }}"""


def materializes(source):
    return f"""!t = tensor<1024x1024xf32>
    !m = memref<1024x1024xf32>
    func.func @f(%a: !t, %out: !m) {{
      %old = bufferization.to_tensor %out restrict : !m to !t
      %e = tensor.empty() : !t
      %r = linalg.transpose ins({source} : !t) outs(%e : !t) permutation = [1, 0]
      bufferization.materialize_in_destination %r in writable %out : (!t, !m) -> ()
      return
    }}"""


def writes(op):
    return f"""!t = tensor<1024x1024xf32>
    func.func @f(%a: !t {WRITABLE}, %i: index, %x: f32) -> !t {{
      %r = {op}
      return %r : !t
    }}"""


def reads_slice(rows, columns):
    return f"""!s = tensor<{rows}x{columns}xf32>
    func.func @f(%a: tensor<1024x1024xf32>, %i: index, %j: index) -> !s {{
      %s = tensor.extract_slice %a[%i, %j] [{rows}, {columns}] [1, 1] : tensor<1024x1024xf32> to !s
      %r = linalg.negf ins(%s : !s) outs(%s : !s) -> !s
      return %r : !s
    }}"""


def update(attributes="", in_loop=False):
    p = Program()
    whole, row = p.argument(1024, 1024), p.argument(1, 1024)
    types = f"[1, 1024] [1, 1] : {row.type} into !result"
    text = f"tensor.insert_slice %arg1 into %arg0[5, 0] {types}"
    if in_loop:
        text = (
            "affine.for %i = 0 to 100 iter_args(%t = %arg0) -> !result {\n"
            f"%u = tensor.insert_slice %arg1 into %t[%i, 0] {types}\naffine.yield %u : !result }}"
        )
    return p.finish(p.add(whole.shape, text)).replace(", %arg1:", attributes + ", %arg1:")


def fill(elements):
    p = Program()
    return p.finish(p.zeros([elements]))


copy_seconds = 2 * 4 * 1024 * 1024 / 20e9
comparisons = {
    "scalar loops are far from the peak": seconds(product("i floordiv 2"))
    > 20 * seconds(product("i")),
    "a large table misses": seconds(gather(10**7)) > 10 * seconds(gather(1000)),
    "in a kernel too": seconds(gather(10**7, False)) > 5 * seconds(gather(1000, False)),
    "lookups within a row stay in the cache": seconds(select_columns(1024))
    < 4 * 128 * seconds(select_columns(8)),
    "an argument is copied": copy_seconds < seconds(update()) < 2 * copy_seconds,
    "the copy is shown": report(update())["ops"][0]["details"]["copied_bytes"] == 4 << 20,
    "so is a writable one": seconds(update(WRITABLE)) == seconds(update()),
    "but not in place": seconds(update(WRITABLE), in_place=True) < copy_seconds / 100,
    "in place needs the mark": seconds(update(), in_place=True) == seconds(update()),
    "a returned argument is copied": copy_seconds < seconds(returns("%a")) < 2 * copy_seconds,
    "in a row": [row["op"] for row in report(returns("%a"))["ops"]] == ["func.return"],
    "unless it stays in place": seconds(returns("%a"), in_place=True) == 0,
    "a returned constant is copied": seconds(returns("%c")) > copy_seconds,
    "so is a second result": seconds(returns("%n", "%n"))
    > seconds(returns("%n")) + copy_seconds / 2,
    "a result goes straight to its destination": report(materializes("%a"))["ops"][-1]["seconds"]
    == 0,
    "unless it is computed from it": report(materializes("%old"))["ops"][-1]["seconds"] > 0,
    "one element costs a copy too": seconds(writes(INSERT)) > copy_seconds,
    "and nothing in place": seconds(writes(INSERT), in_place=True) == 0,
    "a transposition is copied back": len(report(writes(TRANSPOSE), in_place=True)["ops"]) == 2,
    "a kernel reads rows where they are": report(reads_slice(512, 1024))["ops"][0]["seconds"] == 0,
    "but a copy of columns": report(reads_slice(1024, 512))["ops"][0]["seconds"] > 0,
    "a loop copies once": copy_seconds < seconds(update(in_loop=True)) < 2 * copy_seconds,
    "a large result is faulted in": abs(
        seconds(fill(10**7), fresh_gbs=1) - seconds(fill(10**7), fresh_gbs=2) - 0.02
    )
    < 1e-6,
    "a small one is not": seconds(fill(10**6), fresh_gbs=1) == seconds(fill(10**6), fresh_gbs=2),
    "a fill takes its bytes' time": seconds(fill(10**6)) > 4e6 / 20e9,
}
for claim, holds in comparisons.items():
    assert holds, claim
print(len(comparisons), "comparisons hold")
