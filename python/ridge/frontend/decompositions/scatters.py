"""Writes at computed indices."""

import functools
from collections.abc import Sequence
from typing import Any

import torch
from torch import Tensor

from ...errors import Error
from ..own_ops import is_known, own
from .registry import OWN, aten, has_elements, replaces


@replaces(aten.scatter.src)
def scatter(x: Tensor, dim: int, index: Tensor, source: Tensor, reduce: str = "replace") -> Any:
    """torch-mlir lists every element's whole subscript first."""
    if not has_elements(index):
        return x.clone()
    target, index, source = torch.atleast_1d(x, index, source)
    for axis, size in enumerate(index.shape):
        source = source.narrow(axis, 0, size)
        # An index that was expanded moves whole slices.
        if axis != dim % target.dim() and is_known(index.stride(axis) == 0):
            index = index.narrow(axis, 0, 1)
    return own("scatter", target, index, source, axis=dim % target.dim(), reduce=reduce).reshape(
        x.shape
    )


@replaces(aten.scatter_reduce.two)
def scatter_reduce(
    x: Tensor, dim: int, index: Tensor, source: Tensor, reduce: str, *, include_self: bool = True
) -> Any:
    if reduce == "mean":
        total = x.scatter_reduce(dim, index, source, "sum", include_self=include_self)
        ones = torch.ones_like(x), dim, index, torch.ones_like(source)
        count = torch.scatter_reduce(*ones, "sum", include_self=include_self)
        return total / count if x.is_floating_point() else total // count
    if not include_self:
        start = source if reduce in ("amax", "amin") else torch.full_like(source, reduce == "prod")
        x = scatter(x, dim, index, start)
    return scatter(x, dim, index, source, reduce)


def scatter_slices(x: Tensor, dim: int, index: Tensor, source: Tensor, reduce: str) -> Any:
    """`source` has one slice for each element of `index`."""
    if not x.dim() or not has_elements(x, index):
        return NotImplemented
    shape = [-1 if axis == dim % x.dim() else 1 for axis in range(x.dim())]
    source = source.expand(
        [index.numel() if n < 0 else size for n, size in zip(shape, x.shape, strict=True)]
    )
    return own(
        "scatter", x, index.reshape(shape), source.to(x.dtype), axis=dim % x.dim(), reduce=reduce
    )


OWN[aten.index_copy.default] = functools.partial(scatter_slices, reduce="replace")


@replaces(aten.index_add.default)
def index_add(x: Tensor, dim: int, index: Tensor, source: Tensor, *, alpha: Any = 1) -> Any:
    return scatter_slices(x, dim, index, source if alpha == 1 else source * alpha, "sum")


@replaces(aten.scatter.value, aten.scatter.reduce, aten.scatter.value_reduce)
def scatter_any(x: Tensor, dim: int, index: Tensor, source: Any, *, reduce: str = "") -> Tensor:
    source = source if isinstance(source, Tensor) else x.new_full(index.shape, source)
    if not reduce:
        return x.scatter(dim, index, source)
    return x.scatter_reduce(dim, index, source, {"add": "sum", "multiply": "prod"}[reduce])


OWN[aten.scatter_add.default] = functools.partial(scatter_any, reduce="add")


@replaces(aten.index_put.default)
def index_put(x: Tensor, indices: Sequence[Any], values: Tensor, accumulate: bool = False) -> Any:
    """torch-mlir reads a mask as the indices 0 and 1."""
    given = [(axis, index) for axis, index in enumerate(indices) if index is not None]
    if all(index.dtype is not torch.bool for _, index in given):
        if len(given) > 1 or given[0][1].dim() != 1 or values.dim() > x.dim():
            return NotImplemented
        return scatter_slices(x, *given[0], values, "sum" if accumulate else "replace")
    if len(given) > 1:
        raise Error("cannot compile aten.index_put with a mask and other indices; use torch.where")
    axis, mask = given[0]
    flat = x.flatten(axis, axis + mask.dim() - 1) if mask.dim() else x.unsqueeze(axis)
    values = values.reshape([*[1] * flat.dim(), *values.shape][-flat.dim() :]).to(x.dtype)
    if is_known(values.numel() == 0):
        return x.clone()
    if not is_known(values.shape[axis] == 1):
        values = values.index_select(axis, (mask.reshape(-1).cumsum(0) - 1).clamp(min=0))
    mask = mask.reshape([-1] + [1] * (flat.dim() - 1 - axis))
    return torch.where(mask, flat + values if accumulate else values, flat).reshape(x.shape)
