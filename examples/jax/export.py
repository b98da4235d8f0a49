#!/usr/bin/env python3
"""Prints a JAX function as linalg, by way of StableHLO. It needs only JAX.

classifier.mlir is this script's output, from JAX 0.10.2. With --check, the script instead runs
the linalg in ridge-run and compares the result with JAX's own.
"""

import argparse
import subprocess
import tempfile
from collections.abc import Callable
from pathlib import Path
from typing import Any

import jax
import numpy as np
from jaxlib.mlir.dialects import stablehlo
from jaxlib.mlir.passmanager import PassManager


def to_linalg(function: Callable[..., Any], *arguments: Any) -> str:
    module = jax.jit(function).lower(*arguments).compiler_ir("stablehlo")
    stablehlo.register_stablehlo_passes()
    passes = "func.func(chlo-legalize-to-stablehlo),stablehlo-legalize-to-linalg,canonicalize,cse"
    PassManager.parse(f"builtin.module({passes})", module.context).run(module.operation)
    return str(module)


def classify(images: Any, filters: Any, weights: Any, bias: Any) -> Any:
    layout = ("NHWC", "HWIO", "NHWC")
    maps = jax.lax.conv_general_dilated(images, filters, (1, 1), "SAME", dimension_numbers=layout)
    features = jax.nn.relu(maps).mean(axis=(1, 2))
    return jax.nn.softmax(features @ weights + bias)


def check(linalg: str, inputs: list[Any]) -> None:
    with tempfile.TemporaryDirectory() as scratch:
        paths = [Path(scratch) / f"{number}.npy" for number in range(len(inputs) + 1)]
        for path, array in zip(paths, inputs, strict=False):
            np.save(path, array)
        flags = [*(f"--input={path}" for path in paths[:-1]), f"--output={paths[-1]}"]
        # JAX leaves helpers such as relu as calls, and Ridge fuses only within a function.
        inlined = subprocess.check_output(["ridge-opt", "--inline"], input=linalg, text=True)
        subprocess.run(["ridge-run", "-", *flags], input=inlined, text=True, check=True)
        np.testing.assert_allclose(np.load(paths[-1]), classify(*inputs), rtol=1e-4, atol=1e-7)
    print("the result is JAX's")


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("--check", action="store_true", help="needs Ridge's tools on the path")
    flags = parser.parse_args()
    rng = np.random.default_rng(0)
    shapes = [(2, 12, 12, 3), (3, 3, 3, 16), (16, 10), (10,)]
    inputs = [rng.standard_normal(shape, np.float32) for shape in shapes]
    linalg = to_linalg(classify, *inputs)
    if flags.check:
        check(linalg, inputs)
    else:
        print(linalg, end="")


if __name__ == "__main__":
    main()
