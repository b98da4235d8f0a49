"""Ops with arguments that torch-mlir ignores, refuses or makes slow."""

import functools
import math
from collections.abc import Sequence
from typing import Any

import torch
from torch import Tensor
from torch._decomp import decomposition_table

from ..own_ops import is_known, own
from .registry import OWN, aten, has_elements, positions, replaces


@replaces(aten.constant_pad_nd.default)
def pad(x: Tensor, pad: Sequence[int], value: Any = 0) -> Any:
    """A negative amount crops."""
    if not any(isinstance(amount, int) and amount < 0 for amount in pad):
        return NotImplemented
    x = aten.constant_pad_nd(x, [torch.sym_max(amount, 0) for amount in pad], value)
    for i, (before, after) in enumerate(zip(pad[::2], pad[1::2], strict=True)):
        before, after = torch.sym_max(-before, 0), torch.sym_max(-after, 0)
        x = x.narrow(-1 - i, before, x.shape[-1 - i] - before - after)
    return x.clone()


@replaces(aten._embedding_bag.default, aten._embedding_bag_forward_only.default)
def embedding_bag(
    weight: Tensor,
    indices: Tensor,
    offsets: Tensor,
    scale_grad_by_freq: bool = False,
    mode: int = 0,
    sparse: bool = False,
    per_sample_weights: Tensor | None = None,
    include_last_offset: bool = False,
    padding_idx: int = -1,
) -> tuple[Tensor, ...]:
    """The other results are for gradients. With padding, each row is scattered into its bag."""
    unused = [offsets.new_zeros(0) for _ in range(3)]
    if padding_idx < 0 and has_elements(weight, indices, offsets):
        reduce = ("sum", "mean", "max")[mode]
        result = own("reduce_bags", weight, indices, offsets, per_sample_weights, reduce=reduce)
        return result[:-1] if include_last_offset else result, *unused
    is_mean, is_max = mode == 1, mode == 2
    rows = torch.embedding(weight, indices)
    if per_sample_weights is not None:
        rows = rows * per_sample_weights[:, None]
    count, ones = offsets.shape[0], torch.ones_like(offsets, dtype=torch.int64)
    starts = torch.zeros(indices.shape[0] + 1, dtype=torch.int64).index_put((offsets,), ones, True)
    # One bag more takes the padding, and what lies past the last offset.
    bags = torch.where(indices == padding_idx, count, starts.cumsum(0)[:-1] - 1)
    zeros = weight.new_zeros(count + 1, weight.shape[1])
    sizes = zeros[:, :1].index_put((bags,), torch.ones_like(rows[:, :1]), True)
    if is_max:
        result = (zeros - math.inf).scatter_reduce(0, bags[:, None].expand_as(rows), rows, "amax")
        result = torch.where(sizes > 0, result, 0.0)
    else:
        result = zeros.index_put((bags,), rows, True)
        result = result / sizes.clamp(min=1) if is_mean else result
    return result[: count - include_last_offset], *unused


def nearest(x: Tensor, sizes: Sequence[int], scales: Sequence[Any], exact: bool) -> Tensor:
    """As PyTorch's kernel, which has shortcuts for a size that stays or doubles."""
    indices = []
    for axis, (size, scale) in enumerate(zip(sizes, scales, strict=True), 2):
        old, steps = x.shape[axis], torch.arange(size)
        if not exact and is_known(size == old):
            index = steps
        elif not exact and is_known(size == 2 * old):
            index = steps.div(2, rounding_mode="trunc")
        else:
            ratio = 1 / scale if scale else old / size
            index = ((steps.float() + 0.5 * exact) * ratio).long().clamp(max=old - 1)
        indices.append(index.reshape([-1] + [1] * (x.dim() - 1 - axis)))
    return aten.index(x, [None, None, *indices])


@replaces(aten.upsample_nearest2d.vec)
def upsample_nearest(x: Tensor, size: Sequence[int] | None, scales: Sequence[float] | None) -> Any:
    sizes = torch._decomp.decompositions.upsample_compute_output_size(x.shape, size, scales)
    return nearest(x, sizes, scales or [None] * len(sizes), exact=False)


@replaces(aten.grid_sampler_2d.default)
def grid_sample(x: Tensor, grid: Tensor, mode: int, padding: int, align_corners: bool) -> Any:
    """Reads all channels of a pixel as one row, and computes its place once for all of them."""
    is_cubic, reflects, is_nearest = mode == 2, padding == 2, mode == 1
    if is_cubic or reflects or not has_elements(x, grid):
        return decomposition_table[aten.grid_sampler_2d.default](
            x, grid, mode, padding, align_corners
        )

    def find_taps(at: Tensor, size: int) -> list[tuple[Tensor, Tensor, Any]]:
        """Each as its index, whether that is in the image, and its weight."""
        at = (at + 1) / 2 * (size - 1) if align_corners else ((at + 1) * size - 1) / 2
        at = at.clamp(0, size - 1) if padding else at
        low = at.round() if is_nearest else at.floor()
        taps = [(low, 1)] if is_nearest else [(low, low + 1 - at), (low + 1, at - low)]
        marked = [(place, (place >= 0) & (place < size), weight) for place, weight in taps]
        return [
            (torch.where(is_in, place, 0).long(), is_in, weight) for place, is_in, weight in marked
        ]

    height, width = x.shape[2:]
    pixels, images = x.permute(0, 2, 3, 1), torch.arange(x.shape[0])[:, None, None]
    terms = [
        torch.where((has_row & has_column)[..., None], pixels[images, row, column], 0)
        * (1 if is_nearest else torch.where(has_row & has_column, down * across, 0)[..., None])
        for row, has_row, down in find_taps(grid[..., 1], height)
        for column, has_column, across in find_taps(grid[..., 0], width)
    ]
    return functools.reduce(torch.add, terms).permute(0, 3, 1, 2).contiguous()


def pad_from_inside(mode: str, x: Tensor, padding: Sequence[int]) -> Tensor:
    """One lookup for all axes, where PyTorch's decomposition has one for each."""
    indices = []
    for axis, (before, after) in enumerate(zip(padding[::2], padding[1::2], strict=True)):
        last = x.shape[-1 - axis] - 1
        index = torch.arange(-before, last + 1 + after)
        if mode == "circular":
            index = torch.where(
                index > last, index - last - 1, torch.where(index < 0, index + last + 1, index)
            )
        else:
            index = last - (last - index.abs()).abs() if mode == "reflect" else index.clamp(0, last)
        indices.append(index.reshape([-1] + [1] * axis))
    return aten.index(x, [*[None] * (x.dim() - len(indices)), *reversed(indices)])


for rank in (1, 2, 3):
    for stem, mode in ("reflection", "reflect"), ("replication", "replicate"):
        OWN[getattr(aten, f"{stem}_pad{rank}d").default] = functools.partial(pad_from_inside, mode)


@replaces(aten.pad.default)
def pad_any(x: Tensor, amounts: Sequence[int], mode: str = "constant", value: Any = None) -> Any:
    if mode == "constant":
        return aten.constant_pad_nd(x, amounts, value or 0)
    if mode == "circular" and not all(is_known(amount >= 0) for amount in amounts):
        return aten._pad_circular(x, amounts)
    return pad_from_inside(mode, x, amounts)


@replaces(aten.reciprocal.default)
def reciprocal(x: Tensor) -> Any:
    """torch-mlir asserts that no element is zero or NaN."""
    return NotImplemented if x.is_complex() else torch.ones((), dtype=x.dtype) / x


@replaces(aten.as_strided.default)
def as_strided(
    x: Tensor, size: Sequence[int], stride: Sequence[int], storage_offset: int | None = None
) -> Any:
    """torch-mlir stores every element's whole subscript. A formula is read as strides."""
    numbers = *size, *stride, *x.shape, x.storage_offset(), storage_offset or 0
    if not all(isinstance(each, int) for each in numbers) or 0 in size or not size:
        return NotImplemented
    first = storage_offset or 0
    last = first + sum((count - 1) * step for count, step in zip(size, stride, strict=True))
    # Otherwise it may read memory that lies outside `x`.
    if not x.is_contiguous() or x.storage_offset() or last >= x.numel():
        return NotImplemented
    like = x.new_empty(size)
    index = sum(positions(like, axis) * step for axis, step in enumerate(stride)) + first
    return x.reshape(-1)[index]
