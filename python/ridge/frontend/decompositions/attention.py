"""Attention, with masks and grouped heads."""

import math
from typing import Any

import torch
from torch import Tensor

from ..own_ops import is_known
from .registry import aten, replaces


def group_heads(groups: int, *tensors: Tensor | None) -> list[Any]:
    """Gives the heads that share keys an axis of their own, along which the keys are broadcast."""
    return [
        x
        if x is None or x.dim() < 3
        else x.unflatten(-3, (1 if is_known(x.shape[-3] == 1) else groups, -1))
        for x in tensors
    ]


def masked_scores(
    query: Tensor, key: Tensor, mask: Tensor | None, is_causal: bool, scale: Any
) -> tuple[Tensor, Tensor | None]:
    """The scores of attention, and what `mask` and the causal one add to them, if `mask` is set."""
    scores, bias = (
        query @ key.transpose(-1, -2) * (query.shape[-1] ** -0.5 if scale is None else scale),
        None,
    )
    if mask is not None:
        is_additive = mask.dtype != torch.bool
        bias = (mask if is_additive else torch.where(mask, 0.0, -math.inf)).to(scores.dtype)
        scores = scores + bias
    if is_causal:
        is_past = torch.arange(query.shape[-2])[:, None] >= torch.arange(key.shape[-2])
        scores = torch.where(is_past, scores, -math.inf)
        bias = None if bias is None else torch.where(is_past, bias, -math.inf)
    return scores, bias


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
    if enable_gqa and not is_known(query.shape[-3] == key.shape[-3]):
        groups = key.shape[-3]
        if not is_known(value.shape[-3] == groups):
            value = value.repeat_interleave(query.shape[-3] // value.shape[-3], -3)
        query, key, value, attn_mask = group_heads(groups, query, key, value, attn_mask)
        return attention(query, key, value, attn_mask, is_causal=is_causal, scale=scale).flatten(
            -4, -3
        )
    scores, bias = masked_scores(query, key, attn_mask, is_causal, scale)
    result = scores.softmax(-1) @ value
    if bias is None:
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
    queries, keys, mask = group_heads(key.shape[-3], query, key, attn_mask)
    totals = masked_scores(queries, keys, mask, is_causal, scale)[0].logsumexp(-1).flatten(-3, -2)
    result = attention(
        query, key, value, attn_mask, dropout_p, is_causal, scale=scale, enable_gqa=True
    )
    return result, torch.where(totals == -math.inf, 0.0, totals)
