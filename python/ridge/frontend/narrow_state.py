"""Stores a model's caches in 16 or 8 bits.

A cache is a buffer of f32 that the model writes rows of, and otherwise only reads. The rows are
rounded as they are written, and widened by the kernels that read them. In 8 bits each row has a
scale, which is one more buffer.
"""

import json
from typing import Any

import numpy as np
import torch
from torch.fx import Graph, Node, map_arg

from ..errors import Error
from ..native import Array
from ..signature import Port

aten = torch.ops.aten
# Keeps the scale of a row of zeros from being 0.
LEAST_RANGE = 1e-30


def is_cache(buffer: Node, update: Node) -> bool:
    """Whether `update`, the new value of `buffer`, replaces whole rows and is its only use."""
    if update.target is not torch.ops.ridge.own.default or list(buffer.users) != [update]:
        return False
    spec: Any = update.args[0]
    name, keywords = json.loads(spec)
    whole, indices, rows = (each.meta["val"] for each in update.args[1:4])
    return (
        update.args[1] is buffer
        and whole.dtype is torch.float32
        and (name, keywords.get("reduce")) == ("scatter", "replace")
        and keywords["axis"] < whole.dim() - 1
        and (indices.shape[-1], rows.shape[-1]) == (1, whole.shape[-1])
    )


class Rewriter:
    """Adds nodes before `update`, with its place in the user's model."""

    def __init__(self, graph: Graph, update: Node) -> None:
        self.graph, self.update = graph, update

    def call(self, target: Any, *args: Any, **kwargs: Any) -> Node:
        with self.graph.inserting_before(self.update):
            node = self.graph.call_function(target, args, kwargs)
        with self.update.meta["val"].fake_mode:
            value = target(*map_arg(args, lambda each: each.meta["val"]), **kwargs)
        node.meta = {**self.update.meta, "val": value}
        node.meta.pop("tensor_meta", None)
        return node

    def cast(self, node: Node, dtype: torch.dtype) -> Node:
        return self.call(aten._to_copy.default, node, dtype=dtype)

    def store(self, rows: Node, like: Node) -> tuple[Node, Node]:
        """A new buffer with room for as many rows as `like`, and its update by `rows`."""
        value = rows.meta["val"]
        with self.graph.inserting_before(like):
            buffer = self.graph.placeholder(f"{like.name}_narrow")
        with value.fake_mode:
            buffer.meta["val"] = value.new_empty([*like.meta["val"].shape[:-1], value.shape[-1]])
        spec, _, indices, _, *rest = self.update.args
        return buffer, self.call(self.update.target, spec, buffer, indices, rows, *rest)


def narrow_cache(graph: Graph, buffer: Node, update: Node, bits: int) -> list[tuple[Node, Node]]:
    """The buffers that take the place of one, each with its update."""
    rewriter = Rewriter(graph, update)
    call, cast = rewriter.call, rewriter.cast
    rows: Any = update.args[3]
    if bits == 16:
        stored = [rewriter.store(cast(rows, torch.float16), buffer)]
        wide = cast(stored[0][1], torch.float32)
    else:
        largest = call(aten.amax.default, call(aten.abs.default, rows), [-1], True)
        scales = call(aten.div.Scalar, call(aten.clamp_min.default, largest, LEAST_RANGE), 127.0)
        codes = cast(call(aten.round.default, call(aten.div.Tensor, rows, scales)), torch.int8)
        stored = [rewriter.store(codes, buffer), rewriter.store(scales, buffer)]
        wide = call(aten.mul.Tensor, cast(stored[0][1], torch.float32), stored[1][1])
    update.replace_all_uses_with(wide)
    graph.erase_node(update)
    return stored


def narrow_values(values: Array, bits: int) -> list[Array]:
    """The first contents of those buffers."""
    if bits == 16:
        return [values.astype(np.float16)]
    scales = np.abs(values).max(-1, keepdims=True) / np.float32(127)
    return [np.round(values / np.maximum(scales, LEAST_RANGE / 127)).astype(np.int8), scales]


def narrow(graph: Graph, interface: Any, bits: int) -> None:
    """Changes the state of a `pytorch.Interface`, and the graph that updates it."""
    signature, count = interface.signature, len(interface.state)
    first_argument, first_result = (
        len(x) - count for x in (interface.arguments, interface.results)
    )
    buffers, updates = interface.arguments[first_argument:], interface.results[first_result:]
    state: list[tuple[Node, Node, Port, Array]] = []
    for buffer, update, port, values in zip(
        buffers, updates, signature.state, interface.state, strict=True
    ):
        if not is_cache(buffer, update) or interface.results.count(update) > 1:
            state.append((buffer, update, port, values))
            continue
        stored = narrow_cache(graph, buffer, update, bits)
        for nodes, array, suffix in zip(
            stored, narrow_values(values, bits), ("", ".scales"), strict=False
        ):
            narrowed = Port(port.name + suffix, array.dtype.name, list(array.shape))
            state.append((*nodes, narrowed, array))
    if [each[0] for each in state] == buffers:
        raise Error(
            "state_bits needs a buffer of float32 that the model writes rows of, as with "
            "index_copy_, and reads only after that; this model has none"
        )
    buffers, updates, signature.state, interface.state = map(list, zip(*state, strict=True))
    interface.arguments[first_argument:], interface.results[first_result:] = buffers, updates
