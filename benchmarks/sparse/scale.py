"""Measures the time and memory of reading a matrix and choosing its encoding."""

import argparse
import os
import random
import subprocess
import tempfile
import time
from pathlib import Path

ENTRIES_PER_ROW = 20

PROGRAM = """
!A = tensor<{size}x{size}xf32>
!x = tensor<{size}xf32>
func.func @main(%a: !A {hint}, %x: !x) -> !x {{
  %y = linalg.matvec ins(%a, %x : !A, !x) outs(%x : !x) -> !x
  return %y : !x
}}
"""


def write_matrix(path: Path, size: int, nonzeros: int) -> None:
    """Entries come in no order, which is the slowest case."""
    draw = random.Random(1).random
    with path.open("w") as file:
        file.write(f"%%MatrixMarket matrix coordinate real general\n{size} {size} {nonzeros}\n")
        file.writelines(
            f"{int(draw() * size) + 1} {int(draw() * size) + 1} {draw():.7f}\n"
            for _ in range(nonzeros)
        )


def measure(label: str, command: list[str]) -> None:
    start = time.perf_counter()
    process = subprocess.Popen(command)
    _, status, usage = os.wait4(process.pid, 0)
    if status:
        raise SystemExit(f"{label} failed")
    print(f"{label:44} {time.perf_counter() - start:5.2f} s {usage.ru_maxrss / 1000:6.0f} MB")


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("ridge_opt", help="path of ridge-opt")
    parser.add_argument("--nonzeros", type=int, nargs="+", default=[1_000_000, 10_000_000])
    options = parser.parse_args()
    with tempfile.TemporaryDirectory() as folder:
        matrix, program = Path(folder, "A.mtx"), Path(folder, "main.mlir")
        command = [options.ridge_opt, str(program), "--emit-bytecode", "-o", os.devnull]
        for nonzeros in options.nonzeros:
            size = nonzeros // ENTRIES_PER_ROW
            write_matrix(matrix, size, nonzeros)
            hint = f'{{ridge.sparsity = {{file = "{matrix}"}}}}'
            program.write_text(PROGRAM.format(size=size, hint=hint))
            measure(
                f"{nonzeros} nonzeros, read and choose",
                [*command, "--ridge-select-encodings=signatures=true"],
            )
            program.write_text(PROGRAM.format(size=size, hint=""))
            measure(
                f"{nonzeros} nonzeros, bind, choose, assemble",
                [*command, f"--ridge-bind-argument=file={matrix}", "--ridge-select-encodings"],
            )


if __name__ == "__main__":
    main()
