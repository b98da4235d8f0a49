"""Computes at compile time what a graph makes of its weights alone.

Such are a weight norm, or position embeddings that are resized to the image. What does not depend
on a weight stays, since kernels make a range or a mask faster than they would load it. So does what
only moves or widens weights, which kernels do as they read them.
"""

import operator
from typing import Any

import numpy as np
import torch
from torch.fx import Graph, Node, map_arg
from torch.utils._pytree import tree_leaves

from .. import calls
from ..native import Array
from .exported import SMALL_CONSTANT

aten = torch.ops.aten
Constants = dict[Node, tuple[str, Array]]
# A result may be larger than the weights that it is made of, up to this.
SMALL_RESULT_BYTES = 1 << 20
COPIES = (
    aten._to_copy.default,
    aten.clone.default,
    aten._unsafe_view.default,
    torch.ops.prims.convert_element_type.default,
    operator.getitem,
)


def make_constant(graph: Graph, constants: Constants, node: Node, value: torch.Tensor) -> None:
    with graph.inserting_before(next(iter(graph.nodes))):
        constant = graph.placeholder(f"{node.name}_folded")
    constant.meta["val"] = node.meta["val"]
    constants[constant] = node.name, np.asarray(calls.from_torch(value), order="C")
    node.replace_all_uses_with(constant)


def has_static_shape(value: Any) -> bool:
    return isinstance(value, torch.Tensor) and all(isinstance(n, int) for n in value.shape)


def computes(node: Node) -> bool:
    return node.op == "call_function" and node.target not in COPIES and not node.target.is_view


def find_sources(graph: Graph, constants: Constants) -> dict[Node, frozenset[Node]]:
    """The weights of each node that depends on nothing else."""
    sources = {node: frozenset([node]) for node in constants}
    for node in graph.nodes:
        namespace = getattr(node.target, "namespace", "")
        is_known = node.target is operator.getitem or namespace in ("aten", "prims")
        if (
            is_known
            and all(map(has_static_shape, tree_leaves(node.meta.get("val"))))
            and all(each in sources for each in node.all_input_nodes)
        ):
            sources[node] = frozenset().union(*(sources[each] for each in node.all_input_nodes))
    return sources


def is_worth_storing(node: Node, weights: list[torch.Tensor]) -> bool:
    result = node.meta["val"]
    if not weights or not isinstance(result, torch.Tensor):
        return False
    widens = any(w.itemsize < result.itemsize and w.numel() > SMALL_CONSTANT for w in weights)
    limit = max(SMALL_RESULT_BYTES, sum(each.nbytes for each in weights))
    return not widens and result.nbytes <= limit


def fold_weights(graph: Graph, constants: Constants) -> None:
    sources = find_sources(graph, constants)
    values: dict[Node, Any] = {}

    def evaluate(last: Node) -> Any:
        needed, waiting = set(), [last]
        while waiting:
            if (node := waiting.pop()) not in needed and node not in values:
                needed.add(node)
                waiting += node.all_input_nodes
        for node in sorted(needed):
            if node in constants:
                value = calls.to_torch(constants[node][1], calls.dtype_name(node.meta["val"]))
            else:
                args, kwargs = map_arg((node.args, node.kwargs), values.__getitem__)
                is_view = node.target is aten.view.default
                value = (aten.reshape if is_view else node.target)(*args, **kwargs)
            values[node] = value
        return values[last]

    # From the last on, so that only the end of a computation is stored.
    for node in reversed(list(graph.nodes)):
        if node.op != "placeholder" and not node.users and node in sources:
            graph.erase_node(node)
        elif node in sources and computes(node):
            if is_worth_storing(node, [each.meta["val"] for each in sources[node]]):
                make_constant(graph, constants, node, evaluate(node))
                graph.erase_node(node)


def fold_empty(graph: Graph, constants: Constants) -> None:
    """Makes a constant of each result that is empty, or that has only empty tensors to go by.

    torch-mlir mistakes a size of 0 for an unknown one in many ops.
    """

    def is_empty(node: Node) -> bool:
        return has_static_shape(value := node.meta.get("val")) and value.numel() == 0

    def make_empty(node: Node) -> torch.Tensor:
        return torch.empty(node.meta["val"].shape, dtype=node.meta["val"].dtype)

    for node in list(graph.nodes):
        if node.op != "call_function" or not has_static_shape(node.meta.get("val")):
            continue
        source = node.args[0] if node.target is operator.getitem else node
        assert isinstance(source, Node) and callable(source.target)
        if is_empty(node):
            value = make_empty(node)
        elif source.all_input_nodes and all(map(is_empty, source.all_input_nodes)):
            args, kwargs = map_arg((source.args, source.kwargs), make_empty)
            value = source.target(*args, **kwargs)
            value = value if source is node else value[node.args[1]]
        else:
            continue
        make_constant(graph, constants, node, value)
