"""PyTorch ops that torch-mlir gets wrong or lacks, written in terms of ops that it gets right.

Each function says which fault it is for. One that returns NotImplemented leaves the op as it is.
"""

import functools
import math
from collections.abc import Callable, Sequence
from typing import Any, TypeVar

import torch
from torch import Tensor
from torch._decomp import get_decompositions
from torch_mlir.extras.fx_decomp_util import get_decomposition_table

aten = torch.ops.aten
Function = TypeVar("Function", bound=Callable[..., Any])
OWN: dict[Any, Callable[..., Any]] = {}

# Ops for which PyTorch's own decomposition is right, and torch-mlir's is not.
FROM_PYTORCH = """
""".split()


def table() -> dict[Any, Callable[..., Any]]:
    known = get_decompositions([getattr(aten, name) for name in FROM_PYTORCH])
    # The experts of transformers' models are an op of its own, once that is imported.
    if experts := getattr(torch.ops.transformers, "grouped_mm_fallback", None):
        known[experts.default] = grouped_product
    return {**get_decomposition_table(), **known, **OWN}


def replaces(*ops: Any) -> Callable[[Function], Function]:
    def register(function: Function) -> Function:
        OWN.update(dict.fromkeys(ops, function))
        return function

    return register


def positions(x: Tensor, dim: int) -> Tensor:
    """0, 1, 2 and so on along `dim`, shaped to broadcast with `x`."""
    return torch.arange(x.shape[dim]).reshape([-1] + [1] * (x.dim() - 1 - dim % x.dim()))


# NaNs, which torch-mlir drops in comparisons.


def extreme(a: Tensor, b: Tensor, beats: Callable[[Tensor, Tensor], Tensor]) -> Any:
    dtype = torch.result_type(a, b)
    a, b = a.to(dtype), b.to(dtype)
    if dtype is torch.bool:
        return a | b if beats is torch.gt else a & b
    return torch.where(beats(a, b) | (a != a) if dtype.is_floating_point else beats(a, b), a, b)


OWN[aten.maximum.default] = functools.partial(extreme, beats=torch.gt)
OWN[aten.minimum.default] = functools.partial(extreme, beats=torch.lt)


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


# Arguments that torch-mlir ignores or refuses.


@replaces(aten.scaled_dot_product_attention.default)
def attention(
    query: Tensor,
    key: Tensor,
    value: Tensor,
    attn_mask: Tensor | None = None,
    dropout_p: float = 0.0,
    is_causal: bool = False,
    *,
    scale: float | None = None,
    enable_gqa: bool = False,
) -> Tensor:
    """A query whose keys are all masked gives zeros. That is read off the mask, which is smaller
    than the scores, so that the softmax stays a plain one.
    """
    if enable_gqa:
        key = key.repeat_interleave(query.shape[-3] // key.shape[-3], -3)
        value = value.repeat_interleave(query.shape[-3] // value.shape[-3], -3)
    scores = query @ key.transpose(-1, -2) * (query.shape[-1] ** -0.5 if scale is None else scale)

    def as_bias(mask: Tensor) -> Tensor:
        is_additive = mask.dtype != torch.bool
        return (mask if is_additive else torch.where(mask, 0.0, -math.inf)).to(scores.dtype)

    bias = None if attn_mask is None else as_bias(attn_mask)
    if is_causal:
        causal = as_bias(torch.arange(query.shape[-2])[:, None] >= torch.arange(key.shape[-2]))
        bias = causal if bias is None else bias + causal
    result = (scores if bias is None else scores + bias).softmax(-1) @ value
    if attn_mask is None or bias is None:
        return result
    return torch.where(bias.amax(-1, keepdim=True) == -math.inf, 0.0, result)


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
    """Scatters each row into its bag. The other results are only for gradients."""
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
    return result[: count - include_last_offset], *(offsets.new_zeros(0) for _ in range(3))


def nearest(x: Tensor, sizes: Sequence[int], scales: Sequence[Any], exact: bool) -> Tensor:
    """As PyTorch's kernel, which has shortcuts for a size that stays or doubles."""
    indices = []
    for axis, (size, scale) in enumerate(zip(sizes, scales, strict=True), 2):
        old, steps = x.shape[axis], torch.arange(size)
        if not exact and is_known(size == old):
            index = steps
        elif not exact and is_known(size == 2 * old):
            index = steps // 2
        else:
            ratio = 1 / scale if scale else old / size
            index = ((steps.float() + 0.5 * exact) * ratio).long().clamp(max=old - 1)
        indices.append(index.reshape([-1] + [1] * (x.dim() - 1 - axis)))
    return aten.index(x, [None, None, *indices])


def is_known(condition: Any) -> bool:
    """Asks without making the answer a condition on the dynamic sizes."""
    return bool(torch.fx.experimental.symbolic_shapes.statically_known_true(condition))


@replaces(aten.upsample_nearest2d.vec)
def upsample_nearest(x: Tensor, size: Sequence[int] | None, scales: Sequence[float] | None) -> Any:
    sizes = torch._decomp.decompositions.upsample_compute_output_size(x.shape, size, scales)
    return nearest(x, sizes, scales or [None] * len(sizes), exact=False)


# Ops that torch-mlir lacks.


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
