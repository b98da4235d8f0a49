"""Compares the price of loops that other passes wrote with their time on this machine.

Each op is lowered three ways: to `scf` loops, to tiled `affine` loops, and by upstream's
vectorizer. The price is what `ridge-expect` would hold against a budget there.
"""

import argparse
import subprocess
import tempfile
from collections.abc import Iterator
from pathlib import Path

from cases import Case, get_cases
from measure import time_libraries
from scoring import price, score, write_program

BACK_END = Path(__file__).resolve().parents[2] / "examples/loops/back-end.mlir"
OPS = [
    *("matmul f32 128x128x128", "matmul f32 509x251x127", "matmul f32 1x1024x1024"),
    *("batch_matmul 12x128x128x64", "add 300x500", "add 1500x1500", "row sum 700x1000"),
    *("column sum 1000x1000", "transpose 1000x1000", "tanh 300x500"),
]
BUFFERIZE = (
    "one-shot-bufferize{bufferize-function-boundaries "
    "function-boundary-type-conversion=identity-layout-map}"
)


def get_pipelines(target: Path) -> dict[str, str]:
    return {
        "scf": f"{BUFFERIZE},convert-linalg-to-loops",
        "affine": f"{BUFFERIZE},convert-linalg-to-affine-loops,"
        "func.func(affine-loop-tile{tile-size=32})",
        "vector": f"ridge-tile-loops{{target={target}}},"
        f"transform-preload-library{{transform-library-paths={BACK_END}}},transform-interpreter",
    }


def predict(program: Path, pipeline: str, tools: Path, target: Path) -> float:
    report = f"ridge-roofline{{format=json output=- target={target}}}"
    return price(program, f"--pass-pipeline=builtin.module({pipeline},{report})", tools)


def compare(case: Case, args: argparse.Namespace, folder: Path) -> Iterator[float]:
    """Prints a line for each lowering, and yields its predicted over its measured time."""
    program = write_program(case, args.tools, folder)
    for name, pipeline in get_pipelines(args.target).items():
        library = program.with_suffix(f".{name}.so")
        options = [f"--target={args.target}", f"--pipeline={pipeline}", f"--emit={library}"]
        subprocess.check_output([args.tools / "ridge-run", program, *options])
        measured = min(time_libraries(case, [library])[0] for _ in range(args.rounds))
        predicted = predict(program, pipeline, args.tools, args.target)
        times = f"{predicted * 1e6:9.1f} us {measured * 1e6:9.1f} us"
        print(f"{case.name:30} {name:8} {times} {predicted / measured:5.2f}", flush=True)
        yield predicted / measured


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__)
    path = lambda text: Path(text).resolve()  # noqa: E731
    parser.add_argument("--target", type=path, required=True, help="what ridge-calibrate wrote")
    parser.add_argument("--tools", type=path, default="build/bin")
    parser.add_argument("--rounds", type=int, default=5)
    args = parser.parse_args()

    cases = {case.name: case for case in get_cases()}
    print(f"{'Op':30} {'Loops':8} {'Predicted':>12} {'Measured':>12} Ratio")
    with tempfile.TemporaryDirectory() as folder:
        ratios = [ratio for name in OPS for ratio in compare(cases[name], args, Path(folder))]
    median, within = score(ratios)
    print(f"{len(ratios)} programs, median error {median:.1%}, {within:.1%} within 1.5x")


if __name__ == "__main__":
    main()
