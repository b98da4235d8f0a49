"""Comparisons with NaN, which torch-mlir drops."""

import functools
import math
from collections.abc import Callable
from typing import Any

import torch
from torch import Tensor

from .registry import OWN, aten, positions, replaces


def extreme(a: Tensor, b: Tensor, beats: Callable[[Tensor, Tensor], Tensor]) -> Any:
    dtype = torch.result_type(a, b)
    a, b = a.to(dtype), b.to(dtype)
    if dtype is torch.bool:
        return a | b if beats is torch.gt else a & b
    return torch.where(beats(a, b) | (a != a) if dtype.is_floating_point else beats(a, b), a, b)


OWN[aten.maximum.default] = functools.partial(extreme, beats=torch.gt)
OWN[aten.minimum.default] = functools.partial(extreme, beats=torch.lt)


@replaces(aten.fmax.default)
def fmax(a: Tensor, b: Tensor) -> Tensor:
    return torch.where((a >= b) | (b != b), a, b)


@replaces(aten.fmin.default)
def fmin(a: Tensor, b: Tensor) -> Tensor:
    return torch.where((a <= b) | (b != b), a, b)


@replaces(aten.clamp.default, aten.clamp.Tensor)
def clamp(x: Tensor, min: Any = None, max: Any = None) -> Tensor:
    for bound, passes, choose in ((min, torch.lt, torch.maximum), (max, torch.gt, torch.minimum)):
        if isinstance(bound, Tensor):
            x = choose(x, bound)
        elif isinstance(bound, float) and math.isnan(bound):
            x = x + bound
        elif bound is not None:
            x = x.to(torch.result_type(x, bound))
            x = torch.where(passes(x, bound), bound, x)
    return x


@replaces(aten.hardtanh.default)
def hardtanh(x: Tensor, min_val: float = -1, max_val: float = 1) -> Tensor:
    return clamp(x, min_val, max_val).to(x.dtype)


def first_extreme(reduce: Any, x: Tensor, dim: int, keepdim: bool = False) -> Any:
    """The extreme along `dim`, and where it first is. A NaN beats any number."""
    if x.dim() == 0:
        return x.clone(), torch.zeros((), dtype=torch.int64)
    best = reduce(x.int() if x.dtype is torch.bool else x, dim, True).to(x.dtype)
    is_best = (x == best) | (x != x) if x.is_floating_point() else x == best
    first = torch.where(is_best, positions(x, dim), torch.iinfo(torch.int64).max).amin(dim, keepdim)
    return best if keepdim else best.squeeze(dim), first


def arg_extreme(reduce: Any, x: Tensor, dim: int | None = None, keepdim: bool = False) -> Any:
    if dim is not None:
        return first_extreme(reduce, x, dim, keepdim)[1]
    return first_extreme(reduce, x.reshape(-1), 0)[1].reshape([1] * x.dim() if keepdim else [])


OWN[aten.max.dim] = functools.partial(first_extreme, torch.amax)
OWN[aten.min.dim] = functools.partial(first_extreme, torch.amin)
OWN[aten.argmax.default] = functools.partial(arg_extreme, torch.amax)
OWN[aten.argmin.default] = functools.partial(arg_extreme, torch.amin)
