"""Writes modules whose symbols have awkward names, each of which computes tanh(exp(x))."""

from pathlib import Path

NAMES = """tanh exp expf malloc free memcpy memset abort puts madvise memrefCopy main int
ridge_generic ridge_exp ridge_guarded_malloc __kmpc_fork_call llvm.exp.f64 _mlir_ciface_main
ciface_main local.tanh a.b a-b a_b 1st""".split()


def function(name, visibility=""):
    return f"""func.func {visibility} @"{name}"(%x: !t) -> !t {{
  %e = linalg.exp ins(%x : !t) outs(%x : !t) -> !t
  %r = linalg.tanh ins(%e : !t) outs(%x : !t) -> !t
  return %r : !t
}}
"""


HEAD = "!t = tensor<2xf64>\n"
Path("public.mlir").write_text(HEAD + "".join(map(function, NAMES)))
calls = "".join(f'  %r{i} = call @"{name}"(%x) : (!t) -> !t\n' for i, name in enumerate(NAMES))
results = ", ".join(f"%r{i}" for i in range(len(NAMES)))
types = ", ".join(["!t"] * len(NAMES))
Path("private.mlir").write_text(
    HEAD
    + "".join(function(name, "private") for name in NAMES)
    + f"func.func @f(%x: !t) -> ({types}) {{\n{calls}  return {results} : {types}\n}}\n"
)
