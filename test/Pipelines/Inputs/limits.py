"""Writes inputs that are past Ridge's limits."""

from pathlib import Path


def elementwise(rank, size, steps=1):
    t = f"tensor<{f'{size}x' * rank}f32>"
    loops = ", ".join(f"d{d}" for d in range(rank))
    same = f"affine_map<({loops}) -> ({loops})>"
    kinds = ", ".join(['"parallel"'] * rank)
    body = "\n".join(f"%v{i + 1} = arith.mulf %v{i}, %v0 : f32" for i in range(steps))
    return f"""func.func @f(%x: {t}) -> {t} {{
      %0 = linalg.generic {{indexing_maps = [{same}], iterator_types = [{kinds}]}} outs(%x : {t}) {{
      ^bb0(%v0: f32):
        {body}
        linalg.yield %v{steps} : f32
      }} -> {t}
      return %0 : {t}
    }}"""


Path("loops.mlir").write_text(elementwise(200, 1))
Path("huge.mlir").write_text(elementwise(3, 2**40))
Path("body.mlir").write_text(elementwise(1, 64, 100_000))
Path("matrix.mlir").write_text("func.func @f(%a: tensor<?x?xf32>) { return }")
Path("deep.json").write_text("[" * 500_000)
Path("long.json").write_text(" " * 2_000_000)
Path("lying.mtx").write_text(
    "%%MatrixMarket matrix coordinate real general\n9 9 4000000000\n1 1 1\n"
)
Path("vast.mtx").write_text(
    "%%MatrixMarket matrix coordinate real general\n9999999 9999999 1\n1 1 1\n"
)
Path("rank.tns").write_text("1 " * 1000 + "\n")
