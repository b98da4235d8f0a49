#!/usr/bin/env python3
"""Exports a PyTorch model to linalg on tensors that MLIR 22 parses.

MODEL is a built-in name, or FILE.py:FUNCTION for a function of your own that
takes no arguments and returns (module, example inputs).
"""

import argparse
import re
import sys
import warnings
from pathlib import Path
from typing import Any

try:
    import models
    import torch
    from torch_mlir import fx
    from torch_mlir.extras.fx_decomp_util import get_decomposition_table
except ImportError as error:
    requirements = Path(__file__).with_name("requirements-export.txt")
    sys.exit(f"error: {error}; run: pip install -r {requirements}")

# Constants with more elements than this are what --elide-weights leaves out.
SMALL_CONSTANT = 16


def cumulative_sum(x: torch.Tensor, dim: int, *, dtype: torch.dtype | None = None) -> torch.Tensor:
    """cumsum as a masked sum; torch-mlir would lower it to a dialect of its own."""
    steps = torch.arange(x.shape[dim])
    terms = x.to(dtype or x.sum().dtype).movedim(dim, -1).unsqueeze(-2)
    return torch.where(steps[:, None] >= steps, terms, 0).sum(-1).movedim(-1, dim)


def attention(
    query: torch.Tensor,
    key: torch.Tensor,
    value: torch.Tensor,
    attn_mask: torch.Tensor | None = None,
    dropout_p: float = 0.0,
    is_causal: bool = False,
    *,
    scale: float | None = None,
    enable_gqa: bool = False,
) -> torch.Tensor:
    """scaled_dot_product_attention written out, for the same reason.

    A query whose keys are all masked gives their mean, where PyTorch gives zeros.
    """
    if enable_gqa:
        repeats = query.shape[-3] // key.shape[-3]
        key, value = key.repeat_interleave(repeats, -3), value.repeat_interleave(repeats, -3)
    scores = query @ key.transpose(-1, -2) * (query.shape[-1] ** -0.5 if scale is None else scale)
    if is_causal:
        attn_mask = torch.arange(query.shape[-2])[:, None] >= torch.arange(key.shape[-2])
    if attn_mask is not None:
        if attn_mask.dtype == torch.bool:
            attn_mask = torch.where(attn_mask, 0.0, torch.finfo(scores.dtype).min).to(scores.dtype)
        scores = scores + attn_mask
    return scores.softmax(-1) @ value


def trace(example: models.Example) -> Any:
    """The example as torch.export's program."""
    shapes = torch.export.ShapesCollection()
    if example.dynamic_axis is not None:
        for tensor in example.inputs:
            shapes[tensor] = {example.dynamic_axis: torch.export.Dim.DYNAMIC}
    # torch-mlir finds only the buffers that are in the state dictionary.
    for part in example.module.modules():
        part._non_persistent_buffers_set.clear()
    with torch.no_grad():
        return torch.export.export(example.module, example.inputs, dynamic_shapes=shapes)


def to_linalg(example: models.Example) -> Any:
    """The MLIR operation that holds the module's forward function, as @main."""
    table = {
        **get_decomposition_table(),
        torch.ops.aten.cumsum.default: cumulative_sum,
        torch.ops.aten.scaled_dot_product_attention.default: attention,
    }
    with warnings.catch_warnings():
        warnings.simplefilter("ignore", FutureWarning)
        linalg = fx.export_and_import(
            trace(example), output_type="linalg-on-tensors", decomposition_table=table
        )
    outline = linalg.operation.get_asm(large_elements_limit=0, large_resource_limit=0)
    if foreign := set(re.findall(r"= (tm_tensor\.\w+)", outline)):
        sys.exit(f"error: the model needs {', '.join(sorted(foreign))}, which MLIR does not have")
    return linalg.operation


def export(example: models.Example, output: Path, elide_weights: bool = False) -> None:
    """Writes the example as MLIR text. A failure leaves an older file as it was."""
    operation = to_linalg(example)
    partial = output.with_name(output.name + ".partial")
    try:
        if elide_weights:
            text = operation.get_asm(
                large_elements_limit=SMALL_CONSTANT, large_resource_limit=16 * SMALL_CONSTANT
            )
            partial.write_text(text.replace("{-#\n\n#-}", "").rstrip() + "\n", encoding="utf-8")
        else:
            partial.write_bytes(operation.get_asm(binary=True))
        partial.replace(output)
    except OSError as error:
        partial.unlink(missing_ok=True)
        sys.exit(f"error: cannot write {output}: {error.strerror}")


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
        help="make this axis of every input dynamic (the example's must be 2 or more)",
    )
    return parser


def load(args: argparse.Namespace) -> models.Example:
    if args.batch < 1:
        sys.exit("error: --batch must be at least 1")
    example = models.load(args.model, models.Size(args.batch, args.small))
    if (axis := args.dynamic_axis) is not None:
        if not all(0 <= axis < each.dim() and each.shape[axis] > 1 for each in example.inputs):
            sys.exit(f"error: --dynamic-axis needs 2 or more elements on axis {axis} of each input")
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
