#!/usr/bin/env python3
"""Exports a PyTorch model, compiles it with Ridge, runs it and checks it against PyTorch.

MODEL is a built-in name, or FILE.py:FUNCTION for a function of your own that
takes no arguments and returns (module, example inputs). Other options, such as
--threads=2, --quantize or --profile, go to ridge-run.
"""

import shutil
import subprocess
import sys
import tempfile
import time
from pathlib import Path

import export_model
import models
import numpy as np


def find_ridge_run() -> Path:
    built = Path(__file__).resolve().parents[1] / "build/bin/ridge-run"
    if found := built if built.exists() else shutil.which("ridge-run"):
        return Path(found)
    sys.exit("error: ridge-run is neither built nor on the path; run utils/setup.sh")


def main() -> None:
    parser = export_model.make_parser(__doc__)
    parser.allow_abbrev = False
    parser.add_argument("--keep", type=Path, metavar="DIR", help="keep the IR and tensors here")
    parser.add_argument(
        "--tolerance",
        type=float,
        help="relative RMS error allowed (default: 1e-4, or 0.05 when quantizing)",
    )
    args, options = parser.parse_known_args()
    if args.tolerance is None:
        lossy = any("quantize" in each or "max-error" in each for each in options)
        args.tolerance = 0.05 if lossy else 1e-4
    tool, started = find_ridge_run(), time.monotonic()

    def step(number: int, text: str) -> None:
        print(f"[{number}/4, {time.monotonic() - started:.0f} s] {text}", flush=True)

    step(1, f"Loading {args.model} and running it in PyTorch")
    example = export_model.load(args)
    expected = example.run()
    with tempfile.TemporaryDirectory() as scratch:
        folder = args.keep or Path(scratch)
        folder.mkdir(parents=True, exist_ok=True)
        step(2, "Exporting it to linalg")
        export_model.export(example, folder / "model.mlir")
        for position, tensor in enumerate(example.inputs):
            np.save(folder / f"input{position}.npy", models.to_numpy(tensor))
            options.append(f"--input={folder}/input{position}.npy")
        outputs = [folder / f"output{position}.npy" for position in range(len(expected))]
        options += [f"--output={path}" for path in outputs]
        if example.dynamic_axis is not None and not any("dynamic-size" in o for o in options):
            options.append(f"--dynamic-size={example.inputs[0].shape[example.dynamic_axis]}")

        step(3, "Compiling and running it")
        if subprocess.run([tool, folder / "model.mlir", "--check=false", *options]).returncode:
            sys.exit(1)
        step(4, "Comparing with PyTorch")
        error = models.relative_error([np.load(path) for path in outputs], expected)
    passed = error <= args.tolerance
    print(f"  {'passed' if passed else 'FAILED'}: relative error {error:.1e}", end="")
    print(f", limit {args.tolerance:.1e}")
    sys.exit(not passed)


if __name__ == "__main__":
    main()
