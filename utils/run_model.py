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
import numpy as np

from ridge import calls, check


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

    step(1, f"Loading {args.model}")
    example = export_model.load(args)
    with tempfile.TemporaryDirectory() as scratch:
        folder = args.keep or Path(scratch)
        folder.mkdir(parents=True, exist_ok=True)
        step(2, "Exporting it to linalg")
        exported = export_model.export(example, folder / "model.mlir")
        signature, inputs = exported.signature, exported.examples
        assert signature and inputs is not None and exported.reference
        for position, (array, port) in enumerate(zip(inputs, signature.inputs, strict=True)):
            np.save(folder / f"input{position}.npy", calls.to_numpy(array, port.dtype))
            options.append(f"--input={folder}/input{position}.npy")
        outputs = [folder / f"output{position}.npy" for position in range(len(signature.results()))]
        options += [f"--output={path}" for path in outputs]
        if (sizes := exported.example_sizes()) and not any("dynamic-size" in o for o in options):
            options.append(f"--dynamic-size={sizes[-1]}")

        step(3, "Compiling and running it")
        if subprocess.run([tool, folder / "model.mlir", "--check=false", *options]).returncode:
            sys.exit(1)
        step(4, "Comparing with PyTorch")
        error = 0.0
        expected = exported.reference(inputs)
        for path, want, port in zip(outputs, expected, signature.results(), strict=True):
            got = np.load(path)
            # MLIR's integers have no sign.
            if want.dtype.kind == "u":
                np.save(path, got := got.view(want.dtype))
            want = calls.to_numpy(want, port.dtype)
            error = max(
                error, check.relative_error(got, want.astype(np.result_type(want, "f8")), 0)
            )
    passed = error <= args.tolerance
    print(f"  {'passed' if passed else 'FAILED'}: relative error {error:.1e}", end="")
    print(f", limit {args.tolerance:.1e}")
    sys.exit(not passed)


if __name__ == "__main__":
    main()
