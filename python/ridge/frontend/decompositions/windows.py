"""Pooling, convolution and `fold`."""

import functools
import itertools
import math
from collections.abc import Sequence
from typing import Any

import torch
from torch import Tensor
from torch._decomp import decomposition_table

from .nans import first_extreme
from .registry import OWN, aten, replaces

# The largest window that `fold` writes out.
MOST_SHIFTS = 25


def per_axis(values: Any, count: int) -> list[Any]:
    items = list(values) if isinstance(values, Sequence) else [values]
    return items * count if len(items) == 1 else items


def last_window(size: int, width: int, step: int, pad: int, ceil_mode: bool) -> Any:
    last = (size + 2 * pad - width + (step - 1) * ceil_mode) // step
    # No window starts in the padding at the end.
    return torch.sym_min(last, (size + pad - 1) // step) if ceil_mode else last


def max_pool(
    count: int,
    x: Tensor,
    kernel_size: Any,
    stride: Any = (),
    padding: Any = 0,
    dilation: Any = 1,
    ceil_mode: bool = False,
) -> Any:
    """torch-mlir wants a batch, a number for each axis, and whole windows."""
    given = kernel_size, stride or kernel_size, padding, dilation
    window, steps, pads, gaps = (per_axis(each, count) for each in given)
    if x.dim() == count + 1:
        return max_pool_of(count)(x[None], window, steps, pads, gaps, ceil_mode)[0]
    if count == 1:
        lists = [1, *window], [1, *steps], [0, *pads], [1, *gaps]
        return aten.max_pool2d(x.unsqueeze(2), *lists, ceil_mode).squeeze(2)
    if not ceil_mode:
        lists = window, steps, pads, gaps
        is_whole = stride and all(isinstance(v, int) or len(v) == count for v in given)
        return NotImplemented if is_whole else max_pool_of(count)(x, *lists)
    amounts: list[int] = []
    for size, width, step, pad, gap in zip(x.shape[2:], window, steps, pads, gaps, strict=True):
        reach = gap * (width - 1) + 1
        amounts = [
            pad,
            last_window(size, reach, step, pad, True) * step + reach - size - pad,
            *amounts,
        ]
    x = aten.constant_pad_nd(
        x, amounts, -math.inf if x.is_floating_point() else torch.iinfo(x.dtype).min
    )
    return max_pool_of(count)(x, window, steps, [0] * count, gaps)


def max_pool_of(count: int) -> Any:
    return getattr(aten, f"max_pool{count}d").default


OWN.update({max_pool_of(count): functools.partial(max_pool, count) for count in (1, 2, 3)})


def adaptive_max_pool(x: Tensor, output_size: Sequence[int]) -> Any:
    """Gathers each window, and fills a short one with its last element."""
    count = len(output_size)
    if not all(isinstance(size, int) for size in (*x.shape[-count:], *output_size)):
        return NotImplemented
    pairs = list(zip(x.shape[-count:], output_size, strict=True))
    # The axes of the result, and then those of the window.
    places = torch.zeros((), dtype=torch.int64)
    for axis, (size, parts) in enumerate(pairs):
        width = max(-(-(i + 1) * size // parts) - i * size // parts for i in range(parts))
        edges = torch.arange(parts)[:, None] * size
        reads = (edges // parts + torch.arange(width)).minimum((edges + size - 1) // parts)
        shape = [1] * 2 * count
        shape[axis], shape[count + axis] = parts, width
        places = places * size + reads.reshape(shape)
    places = places.flatten(count)
    windows = x.flatten(-count).index_select(-1, places.flatten()).unflatten(-1, places.shape)
    best, first = first_extreme(torch.amax, windows, -1)
    # Equal windows are a plain pooling. The gather is then only for the indices, if they are used.
    if all(parts and size % parts == 0 for size, parts in pairs):
        best = max_pool(count, x, [size // parts for size, parts in pairs])
    return best, places.expand_as(windows).gather(-1, first[..., None]).squeeze(-1)


OWN[aten.adaptive_max_pool2d.default] = OWN[aten.adaptive_max_pool3d.default] = adaptive_max_pool


def average_pool(
    op: Any,
    x: Tensor,
    kernel_size: Any,
    stride: Any = (),
    padding: Any = 0,
    ceil_mode: bool = False,
    count_include_pad: bool = True,
    divisor_override: int | None = None,
) -> Any:
    """torch-mlir divides wrongly at the edges, so it is given only whole windows."""
    count = 2 if op is aten.avg_pool2d.default else 3
    window, steps, pads = (
        per_axis(v, count) for v in (kernel_size, stride or kernel_size, padding)
    )
    if stride and not (ceil_mode or divisor_override or any(pads)):
        return NotImplemented
    amounts: list[int] = []
    divisor = torch.ones((), dtype=x.dtype)
    for size, width, step, pad in zip(x.shape[-count:], window, steps, pads, strict=True):
        last = last_window(size, width, step, pad, ceil_mode)
        amounts = [pad, last * step + width - size - pad, *amounts]
        starts, margin = torch.arange(last + 1) * step - pad, pad * count_include_pad
        covered = (starts + width).clamp(max=size + margin) - starts.clamp(min=-margin)
        divisor = divisor[..., None] * covered
    means = op(aten.constant_pad_nd(x, amounts), window, steps)
    return means * (math.prod(window) / (divisor_override or divisor))


for pool in (aten.avg_pool2d.default, aten.avg_pool3d.default):
    OWN[pool] = functools.partial(average_pool, pool)


@replaces(aten.convolution.default)
def convolution(
    x: Tensor,
    weight: Tensor,
    bias: Tensor | None,
    stride: Sequence[int],
    padding: Sequence[int],
    dilation: Sequence[int],
    transposed: bool,
    output_padding: Sequence[int],
    groups: int,
) -> Any:
    """A grouped transposed convolution is a plain one over an input with zeros put in.

    ridge-clean-up takes them out again, as it does for torch-mlir's form of the others.
    """
    count = weight.dim() - 2
    lists = [per_axis(each, count) for each in (stride, padding, dilation, output_padding)]
    if not transposed or groups == 1:
        if all(len(each) == count for each in (stride, padding, dilation, output_padding)):
            return NotImplemented
        return aten.convolution(x, weight, bias, *lists[:3], transposed, lists[3], groups)

    amounts: list[int] = []
    for axis, (step, pad, gap, extra) in enumerate(zip(*lists, strict=True), 2):
        shape = [*x.shape[:axis], (x.shape[axis] - 1) * step + 1, *x.shape[axis + 1 :]]
        x = x.new_zeros(shape).slice_scatter(x, axis, 0, shape[axis], step)
        reach = gap * (weight.shape[axis] - 1) - pad
        amounts = [reach, reach + extra, *amounts]
    weight = weight.unflatten(0, (groups, -1)).transpose(1, 2).flatten(0, 1)
    weight, ones, zeros = weight.flip(list(range(2, 2 + count))), [1] * count, [0] * count
    x = aten.constant_pad_nd(x, amounts)
    return aten.convolution(x, weight, bias, ones, zeros, lists[2], False, zeros, groups)


@replaces(aten.col2im.default)
def fold(
    x: Tensor, output_size: Any, kernel_size: Any, dilation: Any, padding: Any, stride: Any
) -> Any:
    """With a stride of 1, this is a sum of shifted images, and needs no scatter."""
    if any(step != 1 for step in stride) or math.prod(kernel_size) > MOST_SHIFTS:
        return decomposition_table[aten.col2im.default](
            x, output_size, kernel_size, dilation, padding, stride
        )
    axes = list(zip(output_size, kernel_size, dilation, padding, strict=True))
    x = x.unflatten(-1, [size + 2 * pad - gap * (width - 1) for size, width, gap, pad in axes])
    x, total = x.unflatten(-3, [-1, *kernel_size]), 0
    for taps in itertools.product(*map(range, kernel_size)):
        amounts: list[int] = []
        for tap, (_, width, gap, pad) in zip(taps, axes, strict=True):
            amounts = [tap * gap - pad, (width - 1 - tap) * gap - pad, *amounts]
        total = total + aten.constant_pad_nd(x[..., taps[0], taps[1], :, :], amounts)
    return total
