"""The models that the scripts know by name, and how a user's own is loaded."""

import runpy
import sys
from collections.abc import Callable, Sequence
from dataclasses import dataclass
from pathlib import Path
from typing import Any

import numpy as np
import torch
from numpy.typing import NDArray
from torch.utils._pytree import tree_leaves, tree_map_only

Array = NDArray[Any]

TOKENS = 128
MINILM = "sentence-transformers/all-MiniLM-L6-v2"
GPT2 = "openai-community/gpt2"
VIT = "google/vit-base-patch16-224"


@dataclass
class Example:
    """A module, inputs for it, and the axis of the inputs that is dynamic, if one is."""

    module: torch.nn.Module
    inputs: tuple[torch.Tensor, ...]
    dynamic_axis: int | None = None
    # As in torch.export, for a model whose inputs differ in that.
    dynamic_shapes: Any = None

    def shapes(self) -> Any:
        """The dynamic shapes for torch.export."""
        if (axis := self.dynamic_axis) is None:
            return self.dynamic_shapes
        shapes = torch.export.ShapesCollection()
        for tensor in tree_leaves(self.inputs):
            if isinstance(tensor, torch.Tensor) and axis < tensor.dim() and tensor.shape[axis] > 1:
                shapes[tensor] = {axis: torch.export.Dim.DYNAMIC}
        return shapes

    def run(self) -> list[Array]:
        """The results from PyTorch, in the order in which an export returns them."""
        with torch.inference_mode():
            # The module may update its inputs.
            inputs = tree_map_only(torch.Tensor, torch.clone, self.inputs)
            results = tree_leaves(self.module(*inputs))
        return [to_numpy(each) for each in results if isinstance(each, torch.Tensor)]


def to_numpy(tensor: torch.Tensor) -> Array:
    """NumPy has no bfloat16, so that is widened."""
    array: Array = (tensor.float() if tensor.dtype == torch.bfloat16 else tensor).numpy(force=True)
    return array


def relative_error(actual: Sequence[Array], expected: Sequence[Array]) -> float:
    """The largest relative RMS error of any result; NaN if a result has one."""
    errors = [0.0]
    for got, want in zip(actual, expected, strict=True):
        if got.shape != want.shape:
            return float("inf")
        exact = want.astype(np.float64)
        errors.append(
            float(np.linalg.norm(got - exact) / max(float(np.linalg.norm(exact)), 1e-300))
        )
    return float(np.max(errors))


@dataclass
class Size:
    """`small` keeps a pretrained architecture, but shrinks it and downloads nothing."""

    batch: int = 1
    small: bool = False

    @property
    def tokens(self) -> int:
        return 12 if self.small else TOKENS

    def images(self) -> torch.Tensor:
        side = 32 if self.small else 224
        return torch.randn(self.batch, 3, side, side)


class Call(torch.nn.Module):
    """A model behind a function from tensors to tensors."""

    def __init__(self, model: torch.nn.Module, call: Callable[..., Any]) -> None:
        super().__init__()
        self.model, self.call = model, call

    def forward(self, *inputs: torch.Tensor) -> Any:
        return self.call(self.model, *inputs)


def feed_forward(size: Size) -> Example:
    """The feed-forward block of BERT-base and GPT-2, on `batch` tokens."""
    layers = [torch.nn.Linear(768, 3072), torch.nn.GELU(), torch.nn.Linear(3072, 768)]
    return Example(torch.nn.Sequential(*layers), (torch.randn(size.batch, 768),))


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


def with_statistics(module: torch.nn.Module, size: Size) -> Example:
    """Without batch statistics of its own, a random network's output vanishes."""
    for layer in module.modules():
        if isinstance(layer, torch.nn.BatchNorm2d):
            layer.momentum = 1.0
    with torch.no_grad():
        module.train()(Size(8, size.small).images())
    return Example(module, (size.images(),))


def resnet(name: str, size: Size) -> Example:
    import timm

    if size.small:
        shrunk = {"layers": (1, 1, 1, 1), "channels": (8, 16, 32, 64), "num_classes": 10}
        return with_statistics(timm.create_model(name, **shrunk), size)
    return Example(timm.create_model(f"hf-hub:timm/{name}.a1_in1k", True), (size.images(),))


def pruned_resnet(size: Size) -> Example:
    """Each convolution but the first keeps the largest tenth of its weights."""
    example = resnet("resnet50", size)
    layers = [each for each in example.module.modules() if isinstance(each, torch.nn.Conv2d)]
    for layer in layers[1:]:
        magnitudes = layer.weight.data.abs()
        layer.weight.data[magnitudes <= magnitudes.quantile(0.9)] = 0
    return example


def mobilenet(size: Size) -> Example:
    import torchvision

    stages = [[1, 16, 1, 1], [6, 24, 2, 2]] if size.small else None
    return with_statistics(torchvision.models.MobileNetV2(inverted_residual_setting=stages), size)


def transformer(kind: str, name: str, size: Size, **shrunk: int) -> Any:
    import transformers

    transformers.logging.set_verbosity_error()
    transformers.logging.disable_progress_bar()
    architecture = getattr(transformers, kind)
    if not size.small:
        return architecture.from_pretrained(name)
    shrunk.update(hidden_size=64, num_hidden_layers=1, num_attention_heads=2)
    return architecture(architecture.config_class(**shrunk))


def minilm(size: Size, pruned: float = 0, dynamic_axis: int | None = None) -> Example:
    model = transformer("BertModel", MINILM, size, vocab_size=100, intermediate_size=128)
    for layer in model.encoder.modules():
        if pruned and isinstance(layer, torch.nn.Linear):
            magnitudes = layer.weight.data.abs()
            layer.weight.data[magnitudes <= magnitudes.quantile(pruned)] = 0
    tokens = torch.randint(model.config.vocab_size, (size.batch, size.tokens))
    module = Call(model, lambda model, tokens, mask: model(tokens, mask).last_hidden_state)
    return Example(module, (tokens, torch.ones_like(tokens)), dynamic_axis)


def vit(size: Size) -> Example:
    shrunk = {"image_size": 32, "patch_size": 8, "intermediate_size": 128}
    model = transformer("ViTForImageClassification", VIT, size, **shrunk)
    return Example(Call(model, lambda model, images: model(images).logits), (size.images(),))


def gpt2_step(model: Any, tokens: torch.Tensor, *past: torch.Tensor) -> tuple[torch.Tensor, ...]:
    """The logits, and the keys and values of each layer with those of `tokens` appended."""
    import transformers

    cache = transformers.DynamicCache(list(zip(past[::2], past[1::2], strict=True)) or None)
    logits = model(tokens, cache=cache, use_cache=True).logits
    return logits, *(part for layer in cache.layers for part in (layer.keys, layer.values))


def gpt2(size: Size, decode: bool) -> Example:
    model = transformer("GPT2LMHeadModel", GPT2, size, vocab_size=100).eval()
    tokens = torch.randint(model.config.vocab_size, (size.batch, size.tokens))
    if not decode:
        return Example(Call(model, gpt2_step), (tokens,))
    with torch.no_grad():
        past = gpt2_step(model, tokens[:, :-1])[1:]
    inputs = tuple(each.contiguous().clone() for each in (tokens[:, -1:], *past))
    return Example(Call(model, gpt2_step), inputs)


BUILT_IN: dict[str, Callable[[Size], Example]] = {
    "feed_forward": feed_forward,
    "encoder_layer": lambda size: Example(EncoderLayer(), (torch.randn(size.batch, 128, 384),)),
    "resnet18": lambda size: resnet("resnet18", size),
    "resnet50": lambda size: resnet("resnet50", size),
    "resnet50_pruned": pruned_resnet,
    "mobilenet_v2": mobilenet,
    "minilm": minilm,
    "minilm_pruned": lambda size: minilm(size, pruned=0.9),
    "minilm_dynamic": lambda size: minilm(size, dynamic_axis=1),
    "vit": vit,
    "gpt2_prefill": lambda size: gpt2(size, decode=False),
    "gpt2_decode": lambda size: gpt2(size, decode=True),
}


def load_own(path: str, function: str) -> Example:
    names = runpy.run_path(path)
    if function not in names:
        sys.exit(f"error: {path} defines no function '{function}'")
    made = names[function]()
    if not (
        isinstance(made, tuple) and len(made) in (2, 3) and isinstance(made[0], torch.nn.Module)
    ):
        sys.exit(f"error: {function}() must return a torch.nn.Module and its example inputs")
    module, inputs, *shapes = made
    inputs = (inputs,) if isinstance(inputs, torch.Tensor) else tuple(inputs)
    return Example(module, inputs, None, *shapes)


def load(model: str, size: Size | None = None) -> Example:
    """A built-in name or FILE.py:FUNCTION, in inference mode."""
    torch.manual_seed(0)
    path, _, function = model.rpartition(":")
    if model in BUILT_IN:
        example = BUILT_IN[model](size or Size())
    elif Path(path).is_file():
        example = load_own(path, function)
    else:
        sys.exit(f"error: unknown model '{model}'; use {', '.join(BUILT_IN)} or FILE.py:FUNCTION")
    example.module.eval()
    return example
