#!/usr/bin/env python3
"""Exports a PyTorch model to linalg on tensors that MLIR 22 parses.

MODEL is a built-in name, or FILE.py:FUNCTION for a function of your own that
takes no arguments and returns (module, example inputs). A third item, if there
is one, is the dynamic_shapes of torch.export.
"""

import argparse
import sys
from pathlib import Path
from typing import Any

sys.path.insert(0, str(Path(__file__).resolve().parents[1] / "python"))
try:
    # isort: split
    import models

    import ridge
    from ridge.frontend import Export, pytorch
except ImportError as error:
    requirements = Path(__file__).with_name("requirements-export.txt")
    sys.exit(f"error: {error}; run: pip install -r {requirements}")


def trace(example: models.Example) -> Any:
    """The example as torch.export's program."""
    return pytorch.trace(example.module, (example.inputs, {}), example.shapes())


def export(example: models.Example, output: Path, elide_weights: bool = False) -> Export:
    """Writes the example as MLIR text. A failure leaves an older file as it was."""
    try:
        exported = pytorch.export(example.module, (example.inputs, {}), example.shapes())
        signature = exported.signature
        assert signature
        if signature.state:
            sys.exit(
                f"error: the model updates its buffer '{signature.state[0].name}', and an exported "
                "function has no state; pass it as an input, or use ridge.compile"
            )
        exported.write(output, elide_weights)
    except ridge.Error as error:
        sys.exit(f"error: {error}")
    for number, position in enumerate(signature.updated, len(signature.outputs)):
        note = f"the model updates input {position}; its new value is result {number}"
        print(f"note: {note}", file=sys.stderr)
    return exported


def make_parser(description: str | None) -> argparse.ArgumentParser:
    """A command line that names a model; see `load`."""
    parser = argparse.ArgumentParser(
        description=description, epilog=f"built-in models: {', '.join(models.BUILT_IN)}"
    )
    parser.add_argument("model", metavar="MODEL")
    parser.add_argument("--batch", type=int, default=1, help="batch size of a built-in model")
    parser.add_argument(
        "--small", action="store_true", help="shrink a built-in model, and download nothing"
    )
    parser.add_argument(
        "--dynamic-axis",
        type=int,
        metavar="AXIS",
        help="make this axis dynamic, in each input whose example has 2 or more elements on it",
    )
    return parser


def load(args: argparse.Namespace) -> models.Example:
    if args.batch < 1:
        sys.exit("error: --batch must be at least 1")
    example = models.load(args.model, models.Size(args.batch, args.small))
    if (axis := args.dynamic_axis) is not None:
        if not any(0 <= axis < each.dim() and each.shape[axis] > 1 for each in example.inputs):
            sys.exit(f"error: --dynamic-axis needs 2 or more elements on axis {axis} of an input")
        example.dynamic_axis = axis
    return example


def main() -> None:
    parser = make_parser(__doc__)
    parser.add_argument("-o", "--output", type=Path, required=True, help="MLIR file to write")
    parser.add_argument("--elide-weights", action="store_true", help="leave the weights out")
    args = parser.parse_args()
    export(load(args), args.output, args.elide_weights)


if __name__ == "__main__":
    main()
