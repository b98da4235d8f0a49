"""PyTorch ops that torch-mlir gets wrong or lacks, written in terms of ops that it gets right.

Each function of these modules says which fault it is for. One that returns NotImplemented leaves
the op as it is.
"""

import functools
from collections.abc import Callable, Collection
from typing import Any

import torch
from torch import Tensor
from torch._decomp import decomposition_table, get_decompositions
from torch._export.utils import _get_decomp_for_cia
from torch.utils._pytree import tree_map
from torch_mlir.extras.fx_decomp_util import get_decomposition_table

from .. import lowering
from . import arguments, attention, missing, nans, orders, scatters, windows  # noqa: F401
from .registry import OWN, aten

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
        known[experts.default] = missing.grouped_product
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
