"""Sorting and scanning."""

import functools
from typing import Any

import torch
from torch import Tensor

from ..own_ops import own
from .registry import OWN, aten, has_elements, replaces


@replaces(aten.sort.stable)
def stable_sort(x: Tensor, *, stable: bool, dim: int = -1, descending: bool = False) -> Any:
    """Ridge's sort is always stable."""
    return aten.sort.default(x, dim, descending)


@replaces(aten.kthvalue.default)
def kth_value(x: Tensor, k: int, dim: int = -1, keepdim: bool = False) -> Any:
    picked = [each.narrow(dim, k - 1, 1) for each in x.sort(dim)]
    return tuple((each if keepdim else each.squeeze(dim)).clone() for each in picked)


@replaces(aten.median.dim)
def median_along(x: Tensor, dim: int, keepdim: bool = False) -> Any:
    middle, first_nan = kth_value(x, (x.shape[dim] + 1) // 2, dim, keepdim), x.max(dim, keepdim)
    has_nan = first_nan[0] != first_nan[0]
    return tuple(torch.where(has_nan, a, b) for a, b in zip(first_nan, middle, strict=True))


@replaces(aten.median.default)
def median(x: Tensor) -> Any:
    return median_along(x.reshape(-1), 0)[0] if x.numel() else NotImplemented


@replaces(aten.bucketize.Tensor)
def bucketize(
    x: Tensor, boundaries: Tensor, *, out_int32: bool = False, right: bool = False
) -> Any:
    """torch-mlir compares each element with every boundary. This is a binary search."""
    count = boundaries.shape[0]
    if not isinstance(count, int) or not has_elements(x, boundaries):
        return NotImplemented
    below = torch.zeros_like(x, dtype=torch.int32)
    for bit in reversed(range(count.bit_length())):
        more = below + 2**bit
        bound = boundaries[(more.clamp(max=count) - 1).long()]
        # A NaN comes after all boundaries.
        stops = (bound > x if right else bound >= x) | (more > count)
        below = torch.where(stops, below, more)
    return below if out_int32 else below.long()


def find_records(order: str, x: Tensor, dim: int) -> Any:
    if not has_elements(x):
        return x.clone(), x.long()
    return own("find_records", x, with_indices=True, axis=dim % x.dim(), order=order)


def accumulate(reduce: str, x: Tensor, dim: int, *, dtype: torch.dtype | None = None) -> Any:
    """torch-mlir takes no `dtype`, keeps f32 where PyTorch has f64, and overflows in exp."""
    x = x.to(dtype or (x.dtype if x.is_floating_point() or x.is_complex() else torch.int64))
    return own("accumulate", x, axis=dim % x.dim(), reduce=reduce) if has_elements(x) else x.clone()


OWN[aten.cummax.default] = functools.partial(find_records, "ge")
OWN[aten.cummin.default] = functools.partial(find_records, "le")
OWN[aten.cumsum.default] = functools.partial(accumulate, "sum")
OWN[aten.cumprod.default] = functools.partial(accumulate, "prod")
OWN[aten.logcumsumexp.default] = functools.partial(accumulate, "logsumexp")
