#!/usr/bin/env python3
"""Races one compile with a dynamic number of rows against static ones, at 1 row and at 300.

The dynamic one has an example of 300. Compile times start after the export. The ratios are of
medians: a shared core has bursts that make some calls of 50 us an eighth faster, and the best time
only shows which side met one.
"""

import argparse
import sys
import time
from collections.abc import Callable
from pathlib import Path
from typing import Any

ROOT = Path(__file__).resolve().parents[2]
sys.path += [str(ROOT / "python"), str(ROOT / "examples/chat")]

import chat  # noqa: E402
import numpy as np  # noqa: E402
import torch  # noqa: E402
from torch import nn  # noqa: E402

from ridge import compiler, frontend, progress  # noqa: E402

ROWS = (1, 300)
# A module, its inputs for some rows, and the axis of each that has the rows.
Model = tuple[nn.Module, Callable[[int], tuple[Any, ...]], tuple[int | None, ...]]


def make_model(name: str) -> Model:
    def make_rows(*shape: int) -> Callable[[int], tuple[Any, ...]]:
        generator = np.random.default_rng(0)
        return lambda rows: (generator.random([n or rows for n in shape], np.float32),)

    if name == "feed-forward":
        layers = nn.Linear(768, 3072), nn.GELU(), nn.Linear(3072, 768)
        return nn.Sequential(*layers), make_rows(0, 768), (0,)
    if name == "small":
        layers = nn.Linear(200, 300), nn.GELU(), nn.Linear(300, 100)
        return nn.Sequential(*layers), make_rows(0, 200), (0,)
    if name == "encoder":
        layer = nn.TransformerEncoderLayer(384, 12, 1536, batch_first=True)
        return (
            nn.TransformerEncoder(layer, 4, enable_nested_tensor=False),
            make_rows(1, 0, 384),
            (1,),
        )
    step = chat.Step(chat.load_model(name), 2048)
    return step, lambda rows: chat.make_inputs(range(rows)), (0, 0, None)


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__)
    names = ["small", "feed-forward", "encoder", "HuggingFaceTB/SmolLM2-135M-Instruct"]
    parser.add_argument("models", nargs="*", default=names)
    parser.add_argument("--threads", type=int, default=1)
    parser.add_argument("--target", default="host")
    args = parser.parse_args()
    print(f"| Model | Quantized | Compile time | 1 row | 300 rows |\n{'|---' * 5}|")
    for name in args.models:
        module, make_inputs, axes = make_model(name)
        rows = torch.export.Dim("rows", max=2048)
        shapes = tuple(None if axis is None else {axis: rows} for axis in axes)
        exports = [frontend.export(module.eval(), make_inputs(count)) for count in ROWS]
        exports.append(frontend.export(module, make_inputs(ROWS[-1]), None, shapes))
        for quantize in (False, True):
            options = {"target": args.target, "threads": args.threads, "quantize": quantize}
            compiled = []
            for export in exports:
                start = time.perf_counter()
                compiled.append(compiler.Builder(export, progress.Progress()).build(options))
            cells = [name, "yes" if quantize else "no", f"{time.perf_counter() - start:.1f} s"]
            for count, static in zip(ROWS, compiled, strict=False):
                inputs = make_inputs(count)
                times: tuple[list[float], ...] = [], []
                for turn in range(10):
                    end = time.perf_counter() + 0.2
                    while (start := time.perf_counter()) < end:
                        (static, compiled[-1])[turn % 2](*inputs)
                        times[turn % 2].append(time.perf_counter() - start)
                cells.append(f"{np.median(times[0]) / np.median(times[1]):.2f}x")
            print(f"| {' | '.join(cells)} |", flush=True)


if __name__ == "__main__":
    main()
