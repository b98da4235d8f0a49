"""Makes each op on uint8 or 16-bit floats compute in 32 bits, and round its result once.

That is what PyTorch's kernels do. torch-mlir would keep the steps of an op such as a mean in 16
bits, where they overflow, and reads uint8 as signed in most ops. Afterwards the narrow types only
pass through conversions and through ops that move data:

    y = x / 255    becomes    y = (x.to(int32) & 255) / 255
"""

import operator
from typing import Any

import torch
from torch.fx import GraphModule, Node
from torch.fx.node import map_aggregate
from torch.utils._pytree import tree_leaves

aten = torch.ops.aten
WIDE = {torch.float16: torch.float32, torch.bfloat16: torch.float32, torch.uint8: torch.int32}

MOVES = """alias as_strided clone contiguous detach embedding expand flatten flip gather index
    index_select lift_fresh_copy narrow permute repeat reshape select slice split split_with_sizes
    chunk squeeze sym_size t transpose unbind unflatten unsqueeze view _unsafe_view""".split()
# These products accumulate in f32 as they are, and the last op's defaults depend on the type.
KEEP_FLOATS = """mm bmm matmul conv1d conv2d conv3d convolution cat slice_scatter index_put
    index_copy nan_to_num""".split()


def dtype_of(value: Any) -> torch.dtype | None:
    value = value.meta.get("val") if isinstance(value, Node) else value
    return value.dtype if isinstance(value, torch.Tensor) else None


def result_types(node: Node) -> list[torch.dtype | None]:
    return [dtype_of(value) for value in tree_leaves(node.meta.get("val"))]


def has_any(program: Any) -> bool:
    graphs = [each.graph for each in program.graph_module.modules() if hasattr(each, "graph")]
    return any(dtype in WIDE for g in graphs for node in g.nodes for dtype in result_types(node))


def widen(module: GraphModule) -> None:
    """Rewrites a functional graph. Tracing it again gives the new nodes their types."""
    graph = module.graph
    wide_copies: dict[Node, Node] = {}

    def call(like: Node, op: Any, *args: Any, **kwargs: Any) -> Node:
        node = graph.call_function(op, args, kwargs)
        node.meta = {key: value for key, value in like.meta.items() if key != "val"}
        return node

    def widened(value: Any, user: Node) -> Any:
        if isinstance(value, torch.dtype):
            return WIDE.get(value, value)
        if not isinstance(value, Node) or (dtype := dtype_of(value)) not in WIDE:
            return value
        if value not in wide_copies:
            wide = call(user, aten._to_copy.default, value, dtype=WIDE[dtype])
            is_unsigned = dtype is torch.uint8
            wide_copies[value] = (
                call(user, aten.bitwise_and.Scalar, wide, 255) if is_unsigned else wide
            )
        return wide_copies[value]

    def narrow(node: Node) -> None:
        if (dtype := dtype_of(node)) in WIDE:
            users = list(node.users)
            with graph.inserting_after(node):
                rounded = call(node, aten._to_copy.default, node, dtype=dtype)
            rounded.meta["val"] = node.meta["val"]
            for user in users:
                user.replace_input_with(node, rounded)
            # The program's signature refers to a result by its name.
            node.name, rounded.name = rounded.name, node.name

    for node in list(graph.nodes):
        if node.target is aten._assert_tensor_metadata.default:
            graph.erase_node(node)
        # Whether a view needs a copy depends on strides, which the decompositions change.
        elif node.target in (aten.view.default, aten._unsafe_view.default):
            node.target = aten.reshape.default
    for node in list(graph.nodes):
        if not isinstance(node.target, torch._ops.OpOverload):
            continue
        name = node.target.overloadpacket.__name__
        types = {*result_types(node), *map(dtype_of, node.all_input_nodes)} & WIDE.keys()
        if not types or name in MOVES or (name in KEEP_FLOATS and torch.uint8 not in types):
            continue
        with graph.inserting_before(node):
            node.args, node.kwargs = map_aggregate(
                (node.args, node.kwargs), lambda value, user=node: widened(value, user)
            )
        for result in [node, *(user for user in node.users if user.target is operator.getitem)]:
            narrow(result)
    module.recompile()
