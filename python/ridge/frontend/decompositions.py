"""PyTorch ops that torch-mlir gets wrong or lacks, written in terms of ops that it gets right.

Each function says which fault it is for. One that returns NotImplemented leaves the op as it is.
"""

import functools
import math
from collections.abc import Callable, Collection, Sequence
from typing import Any, TypeVar

import torch
from torch import Tensor
from torch._decomp import decomposition_table, get_decompositions
from torch._export.utils import _get_decomp_for_cia
from torch.utils._pytree import tree_map
from torch_mlir.extras.fx_decomp_util import get_decomposition_table

from ..errors import Error
from . import lowering

aten = torch.ops.aten
Function = TypeVar("Function", bound=Callable[..., Any])
OWN: dict[Any, Callable[..., Any]] = {}

# Ops that torch-mlir lacks or gets wrong, and for which PyTorch has a decomposition.
FROM_PYTORCH = """addmv dist narrow_copy permute_copy unbind_copy view_copy
""".split()
# Ops that take a `dim` of a tensor of rank 0, which torch-mlir does not.
ALONG_A_DIM = """_log_softmax _softmax all amax amin any cummax cummin cumprod cumsum flip
    kthvalue linalg_vector_norm logcumsumexp mean median norm prod roll sort sum topk var var_mean
""".split()


def find_definition(op: Any) -> Callable[..., Any] | None:
    """PyTorch's own, in terms of simpler ops."""
    if not isinstance(op, torch._ops.OpOverload) or op._schema.is_mutable:
        return None
    definition: Callable[..., Any] | None = decomposition_table.get(op)
    return _get_decomp_for_cia(op) if op._can_decompose() else definition


@functools.cache
def unknown_ops() -> list[Any]:
    """Those that PyTorch can decompose, and for which torch-mlir has no name."""
    context = lowering.make_context()
    ops = {*decomposition_table, *torch.export.default_decompositions().keys()}
    return [
        op
        for op in ops
        if find_definition(op)
        and not context.is_registered_operation(f"torch.{op}".removesuffix(".default"))
    ]


def table(refused: Collection[Any] = ()) -> dict[Any, Callable[..., Any]]:
    known = get_decompositions([getattr(aten, name) for name in FROM_PYTORCH])
    # The experts of transformers' models are an op of its own, once that is imported.
    if experts := getattr(torch.ops.transformers, "grouped_mm_fallback", None):
        known[experts.default] = grouped_product
    result = {**get_decomposition_table(), **known, **OWN}
    # One refusal is reason enough to save the attempts that each unknown op would take.
    for op in (*refused, *unknown_ops()) if refused else ():
        result.setdefault(op, find_definition(op))
    for packet in (getattr(aten, name) for name in ALONG_A_DIM):
        for op in (getattr(packet, overload) for overload in packet.overloads()):
            if not op._schema.is_mutable and {"dim", "dims"} & {
                a.name for a in op._schema.arguments
            }:
                result[op] = functools.partial(with_rank_one, op, result.get(op))
    return result


def with_rank_one(op: Any, decomposition: Any, x: Tensor, *args: Any, **kwargs: Any) -> Any:
    if x.dim() == 0:
        return tree_map(lambda each: each.reshape(()), op(x.reshape(1), *args, **kwargs))
    return decomposition(x, *args, **kwargs) if decomposition else NotImplemented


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


# Arguments that torch-mlir ignores or refuses.


def for_each_head(shared: Tensor, query: Tensor) -> Tensor:
    return shared.repeat_interleave(query.shape[-3] // shared.shape[-3], -3)


def masked_scores(
    query: Tensor, key: Tensor, mask: Tensor | None, is_causal: bool, scale: Any, enable_gqa: Any
) -> tuple[Tensor, Tensor | None]:
    """The scores of attention, and the bias that the masks have added to them."""
    key = for_each_head(key, query) if enable_gqa else key
    scores = query @ key.transpose(-1, -2) * (query.shape[-1] ** -0.5 if scale is None else scale)

    def as_bias(mask: Tensor) -> Tensor:
        is_additive = mask.dtype != torch.bool
        return (mask if is_additive else torch.where(mask, 0.0, -math.inf)).to(scores.dtype)

    bias = None if mask is None else as_bias(mask)
    if is_causal:
        causal = as_bias(torch.arange(query.shape[-2])[:, None] >= torch.arange(key.shape[-2]))
        bias = causal if bias is None else bias + causal
    return scores if bias is None else scores + bias, bias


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
    scores, bias = masked_scores(query, key, attn_mask, is_causal, scale, enable_gqa)
    result = scores.softmax(-1) @ (for_each_head(value, query) if enable_gqa else value)
    if attn_mask is None or bias is None:
        return result
    return torch.where(bias.amax(-1, keepdim=True) == -math.inf, 0.0, result)


@replaces(aten._scaled_dot_product_flash_attention_for_cpu.default)
def flash_attention(
    query: Tensor,
    key: Tensor,
    value: Tensor,
    dropout_p: float = 0.0,
    is_causal: bool = False,
    *,
    attn_mask: Tensor | None = None,
    scale: float | None = None,
) -> tuple[Tensor, Tensor]:
    """PyTorch's decomposition gives the weights, where the op gives each row's log-sum-exp."""
    named: dict[str, Any] = {
        "scale": scale,
        "enable_gqa": not is_known(query.shape[-3] == key.shape[-3]),
    }
    totals = masked_scores(query, key, attn_mask, is_causal, **named)[0].logsumexp(-1)
    result = attention(query, key, value, attn_mask, dropout_p, is_causal, **named)
    return result, torch.where(totals == -math.inf, 0.0, totals)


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


# Sorting and scanning.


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


def running_extreme(holds: Any, x: Tensor, dim: int) -> Any:
    """A scan by doubling: step s merges each element with the one 2^s before it."""
    if not isinstance(size := x.shape[dim], int):
        return NotImplemented
    x, index = x.clone(), positions(x, dim).expand_as(x).clone()
    for step in range((size - 1).bit_length()):
        earlier = (torch.arange(size) - 2**step).clamp(min=0)
        other = x.index_select(dim, earlier)
        stays = holds(x, other) | (x != x)
        x, index = x.where(stays, other), index.where(stays, index.index_select(dim, earlier))
    return x, index


OWN[aten.cummax.default] = functools.partial(running_extreme, torch.ge)
OWN[aten.cummin.default] = functools.partial(running_extreme, torch.le)


@replaces(aten.logcumsumexp.default)
def running_log_sum_exp(x: Tensor, dim: int) -> Tensor:
    """A scan by doubling, since torch-mlir's overflows. It fixes a dynamic size."""
    size = int(x.shape[dim])
    for step in range((size - 1).bit_length()):
        other = x.index_select(dim, (torch.arange(size) - 2**step).clamp(min=0))
        x = torch.where(positions(x, dim) < 2**step, x, log_add_exp(x, other))
    return x.clone()


@replaces(aten.cumsum.default)
def cumulative_sum(x: Tensor, dim: int, *, dtype: torch.dtype | None = None) -> Any:
    """PyTorch sums floats in f64. torch-mlir takes no `dtype`."""
    result = dtype or (x.dtype if x.is_floating_point() or x.is_complex() else torch.int64)
    wide = torch.float64 if result.is_floating_point else result
    if dtype is None and x.dtype == wide:
        return NotImplemented
    return x.to(result).to(wide).cumsum(dim).to(result)


# Scattering. torch-mlir wants a `dim` that is not negative, and a source of the index's shape.


def is_plain_scatter(dim: int, index: Tensor, source: Tensor) -> bool:
    pairs = zip(index.shape, source.shape, strict=False)
    return dim >= 0 and index.dim() > 0 and all(is_known(a == b) for a, b in pairs)


def tidy_scatter(op: Any, x: Tensor, dim: int, index: Tensor, source: Tensor, *rest: Any) -> Any:
    if is_known(index.numel() == 0):
        return x.clone()
    flat, index, source = torch.atleast_1d(x, index, source)
    for axis, size in enumerate(index.shape):
        source = source.narrow(axis, 0, size)
    return op(flat, dim % flat.dim(), index, source, *rest).reshape(x.shape)


@replaces(aten.scatter.src)
def scatter(x: Tensor, dim: int, index: Tensor, source: Tensor) -> Any:
    if x.dim() and is_plain_scatter(dim, index, source) and not is_known(index.numel() == 0):
        return NotImplemented
    return tidy_scatter(aten.scatter.src, x, dim, index, source)


@replaces(aten.scatter_reduce.two)
def scatter_reduce(
    x: Tensor, dim: int, index: Tensor, source: Tensor, reduce: str, *, include_self: bool = True
) -> Any:
    if not (x.dim() and is_plain_scatter(dim, index, source)) or is_known(index.numel() == 0):
        op = functools.partial(aten.scatter_reduce.two, include_self=include_self)
        return tidy_scatter(op, x, dim, index, source, reduce)
    if reduce == "mean":
        total = x.scatter_reduce(dim, index, source, "sum", include_self=include_self)
        ones = torch.ones_like(x), dim, index, torch.ones_like(source)
        count = torch.scatter_reduce(*ones, "sum", include_self=include_self)
        return total / count if x.is_floating_point() else total // count
    if include_self:
        return NotImplemented
    start = source if reduce in ("amax", "amin") else torch.full_like(source, reduce == "prod")
    return x.scatter(dim, index, start).scatter_reduce(dim, index, source, reduce)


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
        return NotImplemented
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


# Windows.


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
    # The axes of the result, and then those of the window.
    places = torch.zeros((), dtype=torch.int64)
    for axis, (size, parts) in enumerate(zip(x.shape[-count:], output_size, strict=True)):
        width = max(-(-(i + 1) * size // parts) - i * size // parts for i in range(parts))
        edges = torch.arange(parts)[:, None] * size
        reads = (edges // parts + torch.arange(width)).minimum((edges + size - 1) // parts)
        shape = [1] * 2 * count
        shape[axis], shape[count + axis] = parts, width
        places = places * size + reads.reshape(shape)
    places = places.flatten(count)
    windows = x.flatten(-count).index_select(-1, places.flatten()).unflatten(-1, places.shape)
    best, first = first_extreme(torch.amax, windows, -1)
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
    """A grouped transposed convolution is a plain one over an input with zeros put in."""
    count = weight.dim() - 2
    lists = [per_axis(each, count) for each in (stride, padding, dilation, output_padding)]
    if not transposed or groups == 1:
        if all(len(each) == count for each in (stride, padding, dilation, output_padding)):
            return NotImplemented
        return aten.convolution(x, weight, bias, *lists[:3], transposed, lists[3], groups)
    amounts: list[int] = []
    for axis, (step, pad, gap, extra) in enumerate(zip(*lists, strict=True), 2):
        after = [0, 0] * (x.dim() - 1 - axis)
        x = aten.constant_pad_nd(x.unsqueeze(axis + 1), [*after, 0, step - 1]).flatten(
            axis, axis + 1
        )
        reach = gap * (weight.shape[axis] - 1) - pad
        amounts = [reach, reach + extra - (step - 1), *amounts]
    weight = weight.unflatten(0, (groups, -1)).transpose(1, 2).flatten(0, 1)
    weight, ones, zeros = weight.flip(list(range(2, 2 + count))), [1] * count, [0] * count
    x = aten.constant_pad_nd(x, amounts)
    return aten.convolution(x, weight, bias, ones, zeros, lists[2], False, zeros, groups)
