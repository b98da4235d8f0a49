#!/usr/bin/env python3
"""Exports a PyTorch model to linalg on tensors that MLIR 22 parses.

MODEL is a built-in name, or FILE.py:FUNCTION for a function of your own that
takes no arguments and returns (module, example inputs).
"""

import argparse
import re
import runpy
import sys
from collections.abc import Callable
from pathlib import Path

try:
    import torch
    import torchvision
    from torch_mlir import fx
    from torch_mlir.extras.fx_decomp_util import get_decomposition_table
except ImportError as error:
    requirements = Path(__file__).with_name("requirements-export.txt")
    sys.exit(f"error: {error}; run: pip install -r {requirements}")

Example = tuple[torch.nn.Module, tuple[torch.Tensor, ...]]

# Constants with more elements than this are what --elide-weights leaves out.
SMALL_CONSTANT = 16


def feed_forward(batch: int) -> Example:
    """The feed-forward block of BERT-base and GPT-2, on `batch` tokens."""
    layers = [torch.nn.Linear(768, 3072), torch.nn.GELU(), torch.nn.Linear(3072, 768)]
    return torch.nn.Sequential(*layers), (torch.randn(batch, 768),)


class EncoderLayer(torch.nn.Module):
    """A transformer encoder layer with the sizes of MiniLM."""

    def __init__(self, width: int = 384, heads: int = 12) -> None:
        super().__init__()
        self.heads = heads
        self.query, self.key, self.value, self.out = (
            torch.nn.Linear(width, width) for _ in range(4)
        )
        self.up, self.down = torch.nn.Linear(width, 4 * width), torch.nn.Linear(4 * width, width)
        self.norm1, self.norm2 = torch.nn.LayerNorm(width), torch.nn.LayerNorm(width)

    def forward(self, x: torch.Tensor) -> torch.Tensor:
        query, key, value = (
            layer(x).unflatten(-1, (self.heads, -1)).transpose(1, 2)
            for layer in (self.query, self.key, self.value)
        )
        scores = query @ key.transpose(-1, -2) * query.shape[-1] ** -0.5
        x = self.norm1(x + self.out((scores.softmax(-1) @ value).transpose(1, 2).flatten(2)))
        result: torch.Tensor = self.norm2(x + self.down(torch.nn.functional.gelu(self.up(x))))
        return result


def vision_model(name: str) -> Callable[[int], Example]:
    return lambda batch: (torchvision.models.get_model(name), (torch.randn(batch, 3, 224, 224),))


BUILT_IN: dict[str, Callable[[int], Example]] = {
    "feed_forward": feed_forward,
    "encoder_layer": lambda batch: (EncoderLayer(), (torch.randn(batch, 128, 384),)),
    **{name: vision_model(name) for name in ("resnet18", "resnet50", "mobilenet_v2")},
}


def load(model: str, batch: int = 1) -> Example:
    """The module, in inference mode, and its example inputs."""
    torch.manual_seed(0)
    path, _, function = model.rpartition(":")
    if model in BUILT_IN:
        module, inputs = BUILT_IN[model](batch)
    elif Path(path).is_file():
        names = runpy.run_path(path)
        if function not in names:
            sys.exit(f"error: {path} defines no function '{function}'")
        module, inputs = names[function]()
    else:
        sys.exit(f"error: unknown model '{model}'; use {', '.join(BUILT_IN)} or FILE.py:FUNCTION")
    return module.eval(), (inputs,) if isinstance(inputs, torch.Tensor) else tuple(inputs)


def cumulative_sum(x: torch.Tensor, dim: int, *, dtype: torch.dtype | None = None) -> torch.Tensor:
    """cumsum as a masked sum; torch-mlir would lower it to a dialect of its own."""
    steps = torch.arange(x.shape[dim])
    terms = x.to(dtype or x.sum().dtype).movedim(dim, -1).unsqueeze(-2)
    return torch.where(steps[:, None] >= steps, terms, 0).sum(-1).movedim(-1, dim)


def export(example: Example, elide_weights: bool, dynamic_batch: bool = False) -> str:
    """The MLIR text of the module's forward function, as @main."""
    module, inputs = example
    dynamic = [{0: torch.export.Dim.DYNAMIC} for _ in inputs] if dynamic_batch else None
    # torch-mlir finds only the buffers that are in the state dictionary.
    for part in module.modules():
        part._non_persistent_buffers_set.clear()
    with torch.no_grad():
        program = torch.export.export(module, inputs, dynamic_shapes=dynamic)
    table = {**get_decomposition_table(), torch.ops.aten.cumsum.default: cumulative_sum}
    linalg = fx.export_and_import(
        program, output_type="linalg-on-tensors", decomposition_table=table
    )
    outline = linalg.operation.get_asm(large_elements_limit=0, large_resource_limit=0)
    if foreign := set(re.findall(r"= (tm_tensor\.\w+)", outline)):
        sys.exit(f"error: the model needs {', '.join(sorted(foreign))}, which MLIR does not have")
    if not elide_weights:
        return str(linalg.operation.get_asm())
    text: str = linalg.operation.get_asm(
        large_elements_limit=SMALL_CONSTANT, large_resource_limit=16 * SMALL_CONSTANT
    )
    return text.replace("{-#\n\n#-}", "").rstrip() + "\n"


def main() -> None:
    parser = argparse.ArgumentParser(
        description=__doc__, epilog=f"built-in models (random weights): {', '.join(BUILT_IN)}"
    )
    parser.add_argument("model", metavar="MODEL")
    parser.add_argument("-o", "--output", type=Path, required=True, help="MLIR file to write")
    parser.add_argument("--batch", type=int, default=1, help="batch size of a built-in model")
    parser.add_argument(
        "--dynamic-batch",
        action="store_true",
        help="make the inputs' first axis dynamic (the example's must be 2 or more)",
    )
    parser.add_argument("--elide-weights", action="store_true", help="leave the weights out")
    args = parser.parse_args()
    if args.batch < 1:
        parser.error("--batch must be at least 1")

    text = export(load(args.model, args.batch), args.elide_weights, args.dynamic_batch)
    partial = args.output.with_name(args.output.name + ".partial")
    try:
        partial.write_text(text, encoding="utf-8")
        partial.replace(args.output)
    except OSError as error:
        partial.unlink(missing_ok=True)
        sys.exit(f"error: cannot write {args.output}: {error.strerror}")


if __name__ == "__main__":
    main()
