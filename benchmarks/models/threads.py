#!/usr/bin/env python3
"""Races each model on several threads against itself on one.

Beside each gain stands the most that the target allows: its cores if most of the predicted time
is compute-bound, or else the scaling of memory that ridge-calibrate measured.
"""

import argparse
import json
from pathlib import Path

import compare
import models

MODELS = [name for name in compare.MODELS if ":" not in name and name not in compare.PRUNED]


def get_scaling(
    example: models.Example, folder: Path, args: argparse.Namespace
) -> tuple[str, float]:
    """The binding resource, and its rate on all cores over that on one."""
    target = json.loads(Path(args.target).read_text())
    ops = compare.report(example, folder, args)["ops"]
    waiting = sum(op["total_seconds"] or 0 for op in ops if op["bound"] == "memory")
    if waiting < sum(op["total_seconds"] or 0 for op in ops) / 2:
        return "compute", target["cores"]
    rates = target["bandwidth_gbs"]
    return "memory", rates["all_cores"] / rates["one_core"]


def main() -> None:
    parser = compare.make_parser(__doc__, MODELS)
    parser.set_defaults(threads=2)
    args = parser.parse_args()
    if not Path(args.target).is_file():
        parser.error("--target must be a file that ridge-calibrate wrote")
    alone = argparse.Namespace(**{**vars(args), "threads": 1})
    print(f"| Model | Gain | Bound | Its scaling |\n{'|---' * 4}|")
    for name in args.models:
        example, folder = compare.load(name, args)
        calls = {
            label: compare.compile_with_ridge(example, folder / f"{label}.so", settings)
            for label, settings in (("alone", alone), ("together", args))
        }
        times = compare.best_times(calls, args)
        bound, scaling = get_scaling(example, folder, args)
        gain = times["alone"] / times["together"]
        print(f"| {name} | {gain:.2f}x | {bound} | {scaling:.2f}x |", flush=True)


if __name__ == "__main__":
    main()
