#!/usr/bin/env python3
"""Measures pretrained GPT-2's perplexity with the weights that ridge-quantize chooses.

Export one token's step first:

    utils/export_model.py benchmarks/quantized/gpt2_quality.py:one_token -o gpt2.mlir

The narrow constants are read back from Ridge's output and put into the PyTorch
model. Where Ridge rounds an op's activations, so does the model.
"""

import argparse
import math
import re
import subprocess
from collections import Counter
from pathlib import Path
from typing import Any

import torch
import transformers

NAME = "openai-community/gpt2"
CONTEXT = 512
STORED_AS = {"f16": torch.float16, "bf16": torch.bfloat16, "f32": torch.float32}
CONSTANT = (
    r'(%\w+) = arith.constant dense(?:_resource<(\w+)>|<"0x(\w+)">) : tensor<(\d+)x\S*x(\w+)>'
)
PRODUCT = (
    r"ins\(([^:\n]*) :.*ridge.format = \"(\S+)\"(?s:.*?)"
    r'ridge.quantized = \{(activations)?.*\], error = (\S+) : f64, format = "\2"'
)


def load() -> Any:
    return transformers.AutoModelForCausalLM.from_pretrained(NAME, attn_implementation="eager")


class OneToken(torch.nn.Module):
    def __init__(self) -> None:
        super().__init__()
        self.model = load()

    def forward(self, token: torch.Tensor) -> Any:
        # A ready-made mask keeps a cumulative sum, which has no linalg form, out of the export.
        return self.model(token, attention_mask=torch.zeros(1, 1, 1, 1), use_cache=False).logits


def one_token() -> tuple[torch.nn.Module, tuple[torch.Tensor]]:
    return OneToken(), (torch.zeros(1, 1, dtype=torch.long),)


def restore(format_name: str, parts: list[torch.Tensor]) -> torch.Tensor:
    """The weights, as channels by depth, that a format's constants stand for."""
    integer = re.match(r"int(\d)", format_name)
    if not integer:
        return parts[0].float()
    bits, channels = int(integer[1]), len(parts[0])
    widths = [width for width in (8, 4, 2, 1) if bits & width]
    if bits == 8:
        codes = parts[0].view(torch.int8).short() + 128
    else:
        codes, position = torch.zeros(1, dtype=torch.int16), 0
        for width, plane in zip(widths, parts, strict=False):
            fields = [plane >> shift & (1 << width) - 1 for shift in range(0, 8, width)]
            codes = codes + (torch.stack(fields, -1).flatten(1) << position)
            position += width
    scales = parts[len(widths)].float().unsqueeze(-1)
    zeros = parts[-1].unsqueeze(-1) if format_name.endswith("-zp") else 1 << bits - 1
    return ((codes.view(channels, scales.shape[1], -1) - zeros) * scales).flatten(1)


def round_activations(_: torch.nn.Module, inputs: tuple[torch.Tensor]) -> torch.Tensor:
    blocks = inputs[0].unflatten(-1, (-1, 32))
    step = blocks.abs().amax(-1, keepdim=True).clamp(min=1e-30) / 127
    return ((blocks / step).round() * step).flatten(-2)


def install(model: Any, output: str) -> Counter[str]:
    """Puts the weights of Ridge's `output` into `model`, and counts their formats."""
    code, _, resources = output.partition("{-#")
    # A blob starts with four bytes of alignment.
    blobs = dict(re.findall(r'(ridge_\w+): "0x\w{8}(\w*)"', resources))
    constants = {}
    for value, resource, inline, channels, element in re.findall(CONSTANT, code):
        if data := inline or blobs.get(resource):
            dtype = STORED_AS.get(element, torch.uint8)
            flat = torch.frombuffer(bytearray.fromhex(data), dtype=dtype)
            constants[value] = flat.view(int(channels), -1)

    layers = {
        layer: layer.weight.data if layer is model.lm_head else layer.weight.data.T
        for name, layer in model.named_modules()
        if re.search(r"c_attn|c_proj|c_fc|lm_head", name)
    }
    counts: Counter[str] = Counter()
    for operands, format_name, rounds, stated in re.findall(PRODUCT, code):
        weights = restore(format_name, [constants[value] for value in operands.split(", ")])
        layer = min(
            (each for each in layers if layers[each].shape == weights.shape),
            key=lambda each: float((layers[each][:8] - weights[:8]).norm()),
        )
        original = layers.pop(layer)
        error = (original - weights).double().norm() / original.double().norm()
        if error > 1.01 * float(stated):
            raise SystemExit(f"error: Ridge states an error of {stated}, but it is {error}")
        original.copy_(weights)
        if rounds:
            layer.register_forward_pre_hook(round_activations)
        counts[format_name + ("+a8" if rounds else "")] += 1
    if counts.total() != code.count("ridge.format"):
        raise SystemExit("error: some quantized weights were not recognized")
    counts["original"] = len(layers)
    return +counts


def perplexity(model: Any, windows: torch.Tensor) -> float:
    with torch.no_grad():
        losses = [float(model(window[None], labels=window[None]).loss) for window in windows]
    return math.exp(sum(losses) / len(losses))


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("model", type=Path, help="the exported step")
    parser.add_argument("text", type=Path)
    parser.add_argument("options", nargs="+", help="each is one set of ridge-quantize's options")
    parser.add_argument("--windows", type=int, default=8, help=f"of {CONTEXT} tokens")
    parser.add_argument("--ridge-opt", type=Path, default=Path("build/bin/ridge-opt"))
    args = parser.parse_args()
    transformers.logging.set_verbosity_error()

    text = " ".join(args.text.read_text(encoding="utf-8").split())
    tokens = torch.tensor(transformers.AutoTokenizer.from_pretrained(NAME)(text).input_ids)
    windows = tokens.unfold(0, CONTEXT, CONTEXT)
    windows = windows[:: max(1, len(windows) // args.windows)][: args.windows]
    base = perplexity(load(), windows)
    print(f"f32: perplexity {base:.3f} over {windows.numel()} tokens", flush=True)
    for options in args.options:
        command = [args.ridge_opt, args.model, f"--ridge-quantize={options}"]
        output = subprocess.run(command, stdout=subprocess.PIPE, text=True, check=True).stdout
        model = load()
        counts = install(model, output)
        change = perplexity(model, windows) / base - 1
        print(f"{options or 'default'}: perplexity {change:+.2%}; {dict(counts)}", flush=True)


if __name__ == "__main__":
    main()
