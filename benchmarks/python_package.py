#!/usr/bin/env python3
"""Times what the Python package adds: to a call, and to compiling a model that is in the cache."""

import argparse
import os
import sys
import tempfile
import time
import timeit
from collections.abc import Callable
from pathlib import Path

import numpy as np

sys.path.insert(0, str(Path(__file__).resolve().parents[1] / "python"))
import ridge  # noqa: E402
from ridge import compiler, frontend, progress  # noqa: E402

DOUBLE = """func.func @main(%x: tensor<?xf32>) -> tensor<?xf32> {
  %y = arith.addf %x, %x : tensor<?xf32>
  return %y : tensor<?xf32>
}"""


def microseconds(call: Callable[[], object]) -> float:
    return min(timeit.repeat(call, number=2000, repeat=30)) / 2000 * 1e6


def time_cache(name: str) -> None:
    sys.path.insert(0, str(Path(__file__).resolve().parents[1] / "utils"))
    import models

    example = models.load(name)
    export = frontend.export(example.module, example.inputs)
    megabytes = sum(each.nbytes for each in export.weights.values()) / 1e6
    for attempt in ("first", "second"):
        started = time.process_time()
        compiler.compile_export(export, progress.Progress(), {})
        seconds = time.process_time() - started
        print(f"{name}, {megabytes:.0f} MB, {attempt} compile after export: {seconds:.2f} s of CPU")


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("--model", help="time the cache on this model of utils/export_model.py")
    args = parser.parse_args()
    with tempfile.TemporaryDirectory() as folder:
        os.environ["RIDGE_CACHE_DIR"] = folder
        if args.model:
            return time_cache(args.model)
        (path := Path(folder, "double.mlir")).write_text(DOUBLE)
        double, x = ridge.compile(path), np.ones(8, np.float32)
        print(f"a call on 8 floats: {microseconds(lambda: double(x)):.2f} us")
        print(f"NumPy's own x + x:  {microseconds(lambda: x + x):.2f} us")


if __name__ == "__main__":
    main()
