#!/usr/bin/env python3
"""Times the IR that ridge-quantize leaves, compiled by IREE, beside the f32 IR that it came from.

Both run on one thread and take turns. Each gets its best time, with IREE's data tiling on or off.
"""

import argparse
import re
import subprocess
import sys
import tempfile
import time
from pathlib import Path

import iree.runtime as rt
import numpy as np

IREE_FLAGS = [
    "--iree-hal-target-device=local",
    "--iree-hal-local-target-device-backends=llvm-cpu",
    "--iree-llvmcpu-target-cpu=host",
    "--iree-opt-level=O3",
]


def render(rows: int, weights: np.ndarray, precision: str) -> str:
    depth, columns = weights.shape
    pin = "" if precision in ("f32", "default") else f'{{ridge.precision = "{precision}"}}'
    return f"""
!x = tensor<{rows}x{depth}xf32>
!w = tensor<{depth}x{columns}xf32>
!y = tensor<{rows}x{columns}xf32>
func.func @main(%x: !x) -> !y {{
  %w = arith.constant dense<"0x{weights.tobytes().hex()}"> : !w
  %zero = arith.constant 0.0 : f32
  %empty = tensor.empty() : !y
  %zeros = linalg.fill ins(%zero : f32) outs(%empty : !y) -> !y
  %y = linalg.matmul {pin} ins(%x, %w : !x, !w) outs(%zeros : !y) -> !y
  return %y : !y
}}"""


def compile_in_iree(rows: int, weights: np.ndarray, precision: str, stem: Path) -> list[Path]:
    """Returns a binary without data tiling, and one with it."""
    binaries = [stem.with_suffix(f".{tiles}.vmfb") for tiles in ("false", "true")]
    if all(binary.exists() for binary in binaries):
        return binaries
    text = render(rows, weights, precision)
    if precision != "f32":
        text = subprocess.check_output(["ridge-opt", "--ridge-quantize"], input=text, text=True)
        chosen = re.search(r'ridge.format = "(\S+)"', text)
        print(f"{stem.name}: Ridge stores {chosen[1] if chosen else 'f32'}")
    for binary, tiles in zip(binaries, ("false", "true"), strict=True):
        command = [str(Path(sys.executable).with_name("iree-compile")), *IREE_FLAGS]
        command += [f"--iree-opt-data-tiling={tiles}", "-", "-o", str(binary)]
        subprocess.run(command, input=text, text=True, check=True)
    return binaries


def compare(shape: str, precisions: list[str], folder: Path, seconds: float) -> None:
    rows, columns, depth = map(int, shape.split("x"))
    rng = np.random.default_rng(0)
    weights = rng.standard_normal((depth, columns), np.float32)
    x = rng.standard_normal((rows, depth), np.float32)
    want = x.astype(np.float64) @ weights
    config = rt.Config("local-sync")
    argument = rt.asdevicearray(config.device, x)
    calls = {
        precision: [
            rt.load_vm_module(rt.VmModule.mmap(config.vm_instance, str(binary)), config).main
            for binary in compile_in_iree(rows, weights, precision, folder / f"{shape}-{precision}")
        ]
        for precision in ["f32", *precisions]
    }
    best = {precision: [np.inf, np.inf] for precision in calls}
    end = time.perf_counter() + seconds
    while time.perf_counter() < end:
        for precision, pair in calls.items():
            for position, call in enumerate(pair):
                for _ in range(3):
                    start = time.perf_counter()
                    call(argument)
                    elapsed = time.perf_counter() - start
                    best[precision][position] = min(best[precision][position], elapsed)
    for precision, (plain, tiled) in best.items():
        errors = [np.linalg.norm(call(argument).to_host() - want) for call in calls[precision]]
        print(
            f"{shape:12} {precision:12} {plain * 1e6:6.0f} us, tiled {tiled * 1e6:6.0f} us, "
            f"{min(best['f32']) / min(plain, tiled):.2f}x f32, "
            f"error {max(errors) / np.linalg.norm(want):.1e}"
        )


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("shape", help="MxNxK")
    parser.add_argument("precisions", nargs="+", help="formats to pin, or 'default'")
    parser.add_argument("--seconds", type=float, default=2)
    parser.add_argument("--keep", type=Path, help="a folder for the code, which is then reused")
    flags = parser.parse_args()
    with tempfile.TemporaryDirectory() as scratch:
        folder = flags.keep or Path(scratch)
        folder.mkdir(exist_ok=True)
        compare(flags.shape, flags.precisions, folder, flags.seconds)


if __name__ == "__main__":
    main()
