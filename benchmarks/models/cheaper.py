#!/usr/bin/env python3
"""Times models that do less than dense f32 arithmetic, each beside its like.

  narrow:NAME:B narrow-compute with an error-budget of B, beside Ridge's f32 and ONNX Runtime's int8
  limit:NAME:E  the same for an image model under max_model_error=E, calibrated on other images
  qdq:NAME      a model that ONNX Runtime quantized with fixed scales, in both engines
  dynamic:NAME  the same with scales that are found as it runs
  pruned:NAME   a pruned model, beside its dense self

Errors are relative to PyTorch's f32. "Direct" is f32 with winograd=false.
"""

import argparse
import logging
import sys
from pathlib import Path
from typing import Any

import compare
import contenders
import models
import onnx
import torch
from onnxruntime import quantization

sys.path.append(str(compare.ROOT / "python"))

import ridge  # noqa: E402

ROWS = [
    *("narrow:minilm:0.05", "narrow:vit:0.05", "narrow:resnet50:0.05"),
    *("narrow:vit:0.1", "narrow:vit:0.25", "narrow:resnet50:0.25", "limit:resnet50:0.025"),
    *("qdq:minilm", "qdq:resnet18", "qdq:resnet50", "qdq:mobilenet_v2"),
    *("dynamic:minilm", "dynamic:vit", "pruned:resnet50"),
]
Calls = dict[str, contenders.Call]


class Calibration:
    """Gives ONNX Runtime's quantizer the example, which flatters its error."""

    def __init__(self, path: Path, inputs: list[models.Array]) -> None:
        names = [each.name for each in onnx.load(path, load_external_data=False).graph.input]
        self.batches = iter([dict(zip(names, inputs, strict=True))])

    def get_next(self) -> Any:
        return next(self.batches, None)


def quantize(form: str, example: models.Example, folder: Path) -> Path:
    if (path := folder / f"{form}.onnx").exists():
        return path
    source = contenders.as_onnx(example, folder)
    # The exporter's shapes contradict those that the quantizer infers.
    model = onnx.load(source)
    del model.graph.value_info[:]
    if form == "dynamic":
        quantization.quantize_dynamic(model, path, op_types_to_quantize=["MatMul"])
        return path
    # Only products are quantized in a transformer, whose masks and norms do not fit 8 bits.
    convolves = any(node.op_type == "Conv" for node in model.graph.node)
    quantization.quantize_static(
        model,
        path,
        Calibration(source, contenders.get_inputs(example)),
        op_types_to_quantize=None if convolves else ["MatMul"],
        per_channel=convolves,
        activation_type=quantization.QuantType.QUInt8,
    )
    return path


def calibrate(example: models.Example, limit: float, args: argparse.Namespace) -> contenders.Call:
    """The images are drawn as the example is, which is not among them."""
    torch.manual_seed(1)
    fast = ridge.compile(
        example.module,
        example.inputs,
        calibration=[tuple(map(torch.randn_like, example.inputs)) for _ in range(16)],
        max_model_error=limit,
        narrow_compute=True,
        threads=args.threads,
        target=args.target,
    )
    inputs = contenders.get_inputs(example)
    return lambda: [fast(*inputs)]


def prepare(row: str, args: argparse.Namespace) -> tuple[models.Example, Calls]:
    """Ridge's contender is the first."""
    kind, name, *budget = row.split(":")
    example, folder = compare.load(name, args)
    inputs = contenders.get_inputs(example)
    if kind in ("qdq", "dynamic"):
        path = quantize(kind, example, folder)
        options: Any = {"threads": args.threads, "target": args.target}
        fast = ridge.compile(path, tuple(inputs), check=False, cache=False, **options)
        peer = contenders.onnx_session(path, inputs, args.threads)
        return example, {"Ridge": lambda: [fast(*inputs)], "ORT int8": peer}

    own = {
        label: compare.compile_with_ridge(example, folder / f"{row}-{label}.so", args, options)
        for label, options in (("direct", "winograd=false"), ("f32", ""))
    }
    if kind == "pruned":
        example, folder = compare.load(f"{name}_pruned", args)
        return example, {
            "Ridge": compare.compile_with_ridge(example, folder / "pruned.so", args),
            **own,
        }
    convolves = isinstance(next(example.module.children()), torch.nn.Conv2d)
    path = quantize("qdq" if convolves else "dynamic", example, folder)
    narrow = f"quantize=true narrow-compute=true error-budget={budget[0]}"
    return example, {
        "Ridge": calibrate(example, float(budget[0]), args)
        if kind == "limit"
        else compare.compile_with_ridge(example, folder / f"{budget[0]}.so", args, narrow),
        **own,
        "ORT int8": contenders.onnx_session(path, inputs, args.threads),
    }


def main() -> None:
    args = compare.make_parser(__doc__, ROWS).parse_args()
    torch.set_num_threads(args.threads)
    logging.disable(logging.WARNING)
    print("| Model | Ridge | Direct | Best f32 | ORT int8 | Ridge's error | ORT's error |")
    print(f"{'|---' * 7}|")
    for row in args.models:
        example, calls = prepare(row, args)
        times, expected = compare.best_times(calls, args), example.run()
        ratios = [
            f"{times[who] / times['Ridge']:.2f}x" if who in times else ""
            for who in ("direct", "f32", "ORT int8")
        ]
        errors = [
            f"{compare.get_error(calls[who], expected):.2g}" if who in calls else ""
            for who in ("Ridge", "ORT int8")
        ]
        cells = [row, f"{times['Ridge'] * 1e3:.1f} ms", *ratios, *errors]
        print(f"| {' | '.join(cells)} |", flush=True)


if __name__ == "__main__":
    main()
