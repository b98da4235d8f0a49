"""Where the decompositions are listed, and what they share."""

from collections.abc import Callable
from typing import Any, TypeVar

import torch
from torch import Tensor

from ..own_ops import is_known

aten = torch.ops.aten
Function = TypeVar("Function", bound=Callable[..., Any])
OWN: dict[Any, Callable[..., Any]] = {}


def replaces(*ops: Any) -> Callable[[Function], Function]:
    def register(function: Function) -> Function:
        OWN.update(dict.fromkeys(ops, function))
        return function

    return register


def has_elements(*tensors: Tensor) -> bool:
    return not any(is_known(each.numel() == 0) for each in tensors)


def positions(x: Tensor, dim: int) -> Tensor:
    """0, 1, 2 and so on along `dim`, shaped to broadcast with `x`."""
    return torch.arange(x.shape[dim]).reshape([-1] + [1] * (x.dim() - 1 - dim % x.dim()))
