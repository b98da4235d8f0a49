#!/usr/bin/env python3
"""Compares Ridge's flops for whole models with PyTorch's FlopCounterMode.

PyTorch counts only convolutions and matrix products, so those rows are summed.
"""

import argparse
import json
import subprocess
import sys
from pathlib import Path

import torch
from export_model import BUILT_IN, export, load
from torch.utils.flop_counter import FlopCounterMode


def is_contraction(op: dict[str, object]) -> bool:
    return op.get("body") == "contract" or any(word in str(op["op"]) for word in ("conv", "mat"))


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("models", nargs="*", default=list(BUILT_IN), metavar="MODEL")
    parser.add_argument("--batch", type=int, default=1)
    parser.add_argument("--ridge-opt", default=Path(__file__).parents[1] / "build/bin/ridge-opt")
    arguments = parser.parse_args()

    agree = True
    print(f"{'model':16} {'PyTorch':>16} {'Ridge':>16} unknown ops")
    for model in arguments.models:
        module, inputs = load(model, arguments.batch)
        with torch.no_grad(), FlopCounterMode(display=False) as counter:
            module(*inputs)
        roofline = "--ridge-roofline=target=onnx format=json output=-"
        report = subprocess.check_output(
            [arguments.ridge_opt, roofline, "-o", "/dev/null"],
            input=export((module, inputs), elide_weights=True),
            text=True,
        )
        function = json.loads(report)["functions"][0]
        flops = sum(
            op["flops"] * op["executions"] for op in filter(is_contraction, function["ops"])
        )
        expected, unknown = counter.get_total_flops(), function["total"]["unknown_ops"]
        print(f"{model:16} {expected:16,} {flops:16,} {unknown}")
        agree &= flops == expected and unknown == 0
    sys.exit(0 if agree else 1)


if __name__ == "__main__":
    main()
