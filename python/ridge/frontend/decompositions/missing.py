"""Ops that torch-mlir lacks."""

import math
from typing import Any

import torch
from torch import Tensor

from ..own_ops import is_known, own
from .registry import OWN, aten, has_elements, replaces


@replaces(aten.erfc.default)
def complementary_error(x: Tensor) -> Any:
    x = x.to(torch.result_type(x, 1.0))
    return own("apply", x, op="math.erfc") if has_elements(x) else x.clone()


@replaces(aten.abs.default)
def magnitude(x: Tensor) -> Any:
    return torch.hypot(*torch.view_as_real(x).unbind(-1)) if x.is_complex() else NotImplemented


@replaces(aten.sum.dim_IntList)
def sum_of_parts(x: Tensor, dim: Any, keepdim: bool = False, *, dtype: Any = None) -> Any:
    if not x.is_complex() or dtype:
        return NotImplemented
    axes = [axis % x.dim() for axis in dim or range(x.dim())]
    return torch.view_as_complex(torch.view_as_real(x).sum(axes, keepdim))


@replaces(aten.histc.default)
def histogram(x: Tensor, bins: int = 100, min: Any = 0, max: Any = 0) -> Tensor:
    values = x.reshape(-1) if x.is_floating_point() else x.reshape(-1).double()
    if min == max:
        min, max = values.amin(), values.amax()
        min, max = torch.where(min == max, min - 1, min), torch.where(min == max, max + 1, max)
    bin = ((values - min) * bins / (max - min)).long().clamp(0, bins - 1)
    counts = ((values >= min) & (values <= max)).to(x.dtype)
    return x.new_zeros(bins).index_put((bin,), counts, True)


def grouped_product(x: Tensor, weights: Tensor, offs: Tensor, *rest: Any, **named: Any) -> Any:
    """Rows up to offs[g] take weights[g]. Every group multiplies every row, for static shapes."""
    if x.dim() != 2 or weights.dim() != 3 or any(v is not None for v in (*rest, *named.values())):
        return NotImplemented
    group = (torch.arange(x.shape[0]) >= offs[:, None]).sum(0)
    is_own = group == torch.arange(weights.shape[0])[:, None]
    return torch.where(is_own[:, :, None], x @ weights, 0.0).sum(0)


OWN[aten._grouped_mm.default] = grouped_product


@replaces(aten.masked_scatter.default)
def masked_scatter(x: Tensor, mask: Tensor, source: Tensor) -> Tensor:
    x, mask = torch.broadcast_tensors(x, mask)
    if is_known(source.numel() == 0):
        return x.clone()
    taken = (mask.reshape(-1).cumsum(0) - 1).clamp(min=0)
    return torch.where(mask, source.reshape(-1).index_select(0, taken).reshape(x.shape), x)


@replaces(aten.hypot.default)
def hypot(a: Tensor, b: Tensor) -> Any:
    """The squares of f32 fit f64."""
    if (dtype := torch.result_type(a, b)) is torch.float64:
        return NotImplemented
    length = (a.double().square() + b.double().square()).sqrt().to(dtype)
    return torch.where(a.isinf() | b.isinf(), math.inf, length)


@replaces(aten._cdist_forward.default)
def distances(a: Tensor, b: Tensor, p: float, compute_mode: int | None) -> Any:
    return torch.linalg.vector_norm(a.unsqueeze(-2) - b.unsqueeze(-3), p, -1)


@replaces(aten.logaddexp.default)
def log_add_exp(a: Tensor, b: Tensor) -> Tensor:
    """torch-mlir's overflows. Two equal infinities have no difference."""
    return torch.maximum(a, b) + torch.where(a == b, 0.0, -(a - b).abs()).exp().log1p()


@replaces(aten.logaddexp2.default)
def log_add_exp2(a: Tensor, b: Tensor) -> Tensor:
    return log_add_exp(a * math.log(2), b * math.log(2)) / math.log(2)


@replaces(aten.gelu.default)
def gelu(x: Tensor, approximate: str = "none") -> Any:
    """torch-mlir has only three digits of the constant right."""
    if approximate != "tanh":
        return NotImplemented
    return 0.5 * x * (1 + torch.tanh(math.sqrt(2 / math.pi) * (x + 0.044715 * x * x * x)))


@replaces(aten.fmod.Scalar)
def fmod(x: Tensor, other: Any) -> Tensor:
    return torch.fmod(x, torch.full((), other, dtype=torch.result_type(x, other)))


@replaces(aten.div.Tensor_mode, aten.div.Scalar_mode)
def divide(x: Tensor, other: Any, *, rounding_mode: str | None) -> Any:
    """torch-mlir rounds the quotient of integers down as a float, which loses the large ones."""
    dtype = torch.result_type(x, other)
    if rounding_mode != "floor" or dtype.is_floating_point:
        return NotImplemented
    x = x.to(dtype)
    other = other.to(dtype) if isinstance(other, Tensor) else torch.full((), other, dtype=dtype)
    quotient = torch.div(x, other, rounding_mode="trunc")
    rest = x - quotient * other
    return quotient - ((rest != 0) & ((rest < 0) ^ (other < 0))).to(dtype)


@replaces(aten.native_layer_norm.default)
def narrow_layer_norm(x: Tensor, shape: Any, weight: Any, bias: Any, eps: float) -> Any:
    """PyTorch's definition takes a variance, which torch-mlir would sum in f64."""
    if x.dtype not in (torch.float16, torch.bfloat16) or not shape or not has_elements(x):
        return NotImplemented
    axes, wide = list(range(-len(shape), 0)), x.float()
    mean = wide.mean(axes, keepdim=True)
    centered = wide - mean
    scale = ((centered * centered).mean(axes, keepdim=True) + eps).rsqrt()
    y = centered * scale
    y = y if weight is None else y * weight.float()
    y = y if bias is None else y + bias.float()
    return y.to(x.dtype), mean.to(x.dtype), scale.to(x.dtype)
