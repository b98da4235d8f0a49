#!/usr/bin/env python3
"""Compares Ridge's flops for whole models with PyTorch's FlopCounterMode.

PyTorch counts only convolutions and matrix products, so those rows are summed.
"""

import argparse
import json
import subprocess
import sys
import tempfile
from pathlib import Path

import models
import torch
from export_model import export
from torch.utils.flop_counter import FlopCounterMode

# PyTorch does not count the fused attention of the pretrained transformers.
DEFAULT_MODELS = ["feed_forward", "encoder_layer", "resnet18", "resnet50", "mobilenet_v2"]


def is_contraction(op: dict[str, object]) -> bool:
    return op.get("body") == "contract" or any(word in str(op["op"]) for word in ("conv", "mat"))


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("models", nargs="*", default=DEFAULT_MODELS, metavar="MODEL")
    parser.add_argument("--batch", type=int, default=1)
    parser.add_argument("--ridge-opt", default=Path(__file__).parents[1] / "build/bin/ridge-opt")
    arguments = parser.parse_args()

    agree = True
    print(f"{'model':16} {'PyTorch':>16} {'Ridge':>16} unknown ops")
    for model in arguments.models:
        example = models.load(model, models.Size(arguments.batch))
        with torch.no_grad(), FlopCounterMode(display=False) as counter:
            example.module(*example.inputs)
        roofline = "--ridge-roofline=target=onnx format=json output=-"
        with tempfile.TemporaryDirectory() as folder:
            export(example, path := Path(folder, "model.mlir"), elide_weights=True)
            command = [arguments.ridge_opt, path, roofline, "-o", "/dev/null"]
            report = subprocess.check_output(command, text=True)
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
