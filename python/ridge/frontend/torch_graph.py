"""Takes the graph of an exported program to the ops that torch-mlir gets right, and through it."""

import operator
import re
from collections.abc import Collection, Sequence
from pathlib import Path
from typing import Any

import torch
from torch.fx import Graph, GraphModule, Node
from torch.fx.experimental.symbolic_shapes import free_unbacked_symbols
from torch.utils._pytree import tree_leaves
from torch_mlir.extras.fx_as_strided import rewrite_as_strided
from torch_mlir.extras.fx_importer import ContextCache, FxImporter

from ..errors import Error, summarize
from ..native import Array
from . import decompositions, folding, lowering, narrow_types, own_ops
from .lowering import Origin, Refusal

aten = torch.ops.aten
TO_BACKEND = "torchdynamo-export-to-torch-backend-pipeline"
LIBRARIES = tuple(
    f"{folder}/" for folder in (Path(torch.__file__).parent, Path(__file__).parents[1])
)


def is_users(file: str) -> bool:
    return (
        not file.startswith((*LIBRARIES, "<eval", "<string")) and Path(file).name != "contextlib.py"
    )


def find_origin(node: Node) -> Origin:
    # The op as the model called it, before any decomposition.
    sources, name = node.meta.get("from_node"), str(node.target)
    while sources:
        name = sources[0].target if sources[0].target.startswith("aten.") else name
        sources = sources[0].from_node
    name = name.removesuffix(".default")
    if (own := str(node.target).removesuffix(".default")) != name:
        name += f" (as {own})"
    stack = list((node.meta.get("nn_module_stack") or {}).values())
    frames = re.findall(r'File "([^"]+)", line (\d+)', node.meta.get("stack_trace") or "")
    file, line = ([frame for frame in frames if is_users(frame[0])] or frames or [("", 0)])[-1]
    return Origin(name, stack[-1][0] if stack else "", file, int(line), node.target)


def named_arguments(node: Node) -> dict[str, Any]:
    parameters = node.target._schema.arguments
    values = {each.name: each.default_value for each in parameters if each.has_default_value()}
    values.update(zip((each.name for each in parameters), node.args, strict=False))
    return {**values, **node.kwargs}


def aten_nodes(program: Any) -> list[Node]:
    graphs = [each.graph for each in program.graph_module.modules() if hasattr(each, "graph")]
    return [n for g in graphs for n in g.nodes if isinstance(n.target, torch._ops.OpOverload)]


def refuse_training(program: Any) -> None:
    for node in aten_nodes(program):
        given = named_arguments(node)
        if given.get("dropout_p"):
            raise Error(
                f"cannot compile {find_origin(node)}: it has a dropout of {given['dropout_p']}, "
                "and Ridge is for inference; call model.eval(), or pass dropout_p=0"
            )
        trains = given.get("train") or given.get("training")
        if trains and any(given.get(name) for name in ("p", "dropout", "running_mean", "upper")):
            raise Error(
                f"cannot compile {find_origin(node)}: it is in training mode, and Ridge is for "
                "inference; call model.eval() first"
            )


def decompose(program: Any, refused: Collection[Any]) -> Any:
    """A new program, which is functional and does without the ops that torch-mlir has refused."""
    with torch.no_grad():
        if narrow_types.has_any(program):
            program = program.run_decompositions({})
            narrow_types.widen(program.graph_module)
        program = program.run_decompositions(decompositions.table(refused))
    for node in aten_nodes(program):
        if torch.Tag.nondeterministic_seeded in node.target.tags and node.users:
            raise Error(f"cannot compile {find_origin(node)}: Ridge makes no random numbers")
    return program


def as_tensor(graph: Graph, node: Node) -> Node:
    """A result that is a number travels as a tensor of rank 0."""
    value = node.meta["val"]
    if isinstance(value, torch.Tensor):
        return node
    dtype = torch.float64 if isinstance(value, float | torch.SymFloat) else torch.int64
    dtype = torch.bool if isinstance(value, bool | torch.SymBool) else dtype
    with graph.inserting_before(graph.output_node()):
        tensor = graph.call_function(aten.full.default, ([], node), {"dtype": dtype})
    tensor.meta = {**node.meta, "val": torch.empty((), dtype=dtype, device="meta")}
    return tensor


class NumberedLocations(ContextCache):
    def get_node_location(self, node: Node) -> Any:
        self.last_number = node.meta.get("ridge_origin")
        with self._c:
            return None if self.last_number is None else lowering.numbered(self.last_number)


def extract(arguments: Sequence[Node], nodes: Sequence[Node], results: Sequence[Node]) -> Graph:
    """A graph of `nodes` alone."""
    graph, copies = Graph(), {}
    for node in arguments:
        copies[node] = graph.placeholder(node.name)
        copies[node].meta = {"val": node.meta["val"]}
    for node in nodes:
        copies[node] = graph.node_copy(node, copies.__getitem__)
    graph.output([copies[node] for node in results])
    return GraphModule(nodes[0].graph.owning_module if nodes else {}, graph).graph


def gather_strided_views(graph: Graph) -> None:
    """torch-mlir makes a gather of `as_strided`, and then never ends if the source has rank 0."""
    rewrite_as_strided(graph)
    for node in graph.find_nodes(op="call_function", target=aten.index.Tensor):
        if not node.args[1]:
            node.target = aten.expand.default
            node.args = (node.args[0], list(node.meta["val"].shape))


def to_linalg(graph: Graph, origins: Sequence[Origin]) -> str:
    importer = FxImporter(context=lowering.make_context())
    importer._cc = cache = NumberedLocations(importer._c, py_attr_tracker=importer._py_attr_tracker)
    cache.last_number = None
    try:
        gather_strided_views(graph)
        importer.import_stateless_graph(graph)
        own_ops.write_stand_ins(importer.module)
    except Exception as error:
        reason = f"torch-mlir cannot import it ({summarize(error)[:200]})"
        raise Refusal(reason, cache.last_number, origins) from None
    return lowering.run_passes(importer.module, TO_BACKEND, origins)


def blame(refusal: Refusal, nodes: Sequence[Node], origins: Sequence[Origin]) -> Refusal:
    """Finds the op behind a crash, or behind an error at a constant, by bisecting the graph."""

    def fails(count: int) -> bool:
        own = set(part := nodes[:count])
        inputs = dict.fromkeys(n for each in part for n in each.all_input_nodes if n not in own)
        results = [each for each in part if isinstance(each.meta.get("val"), torch.Tensor)]
        try:
            to_linalg(extract(list(inputs), part, results), origins)
        except Refusal:
            return True
        return False

    if not nodes:
        return refusal
    culprit = nodes[lowering.find_first(fails, len(nodes))]
    if culprit.target is operator.getitem:
        culprit = culprit.args[0]
    return Refusal(refusal.reason, culprit.meta["ridge_origin"], origins)


def has_unknown_shape(node: Node) -> bool:
    values = tree_leaves(node.meta.get("val"))
    return any(free_unbacked_symbols(each) for each in values if isinstance(each, torch.Tensor))


def lower(
    graph: Graph,
    arguments: Sequence[Node],
    constants: dict[Node, tuple[str, Array]],
    results: Sequence[Node],
) -> tuple[str, dict[str, Array]]:
    """The MLIR text of a function from `arguments` to `results`, and its weights."""
    graph.output_node().args = (tuple(results),)
    for node in list(graph.nodes):
        if node.target is aten._assert_tensor_metadata.default:
            graph.erase_node(node)
    folding.fold_empty(graph, constants)
    graph.eliminate_dead_code()
    folding.fold_weights(graph, constants)
    own_ops.find_equal_bags(graph)
    graph.eliminate_dead_code()
    results = graph.output_node().args[0]
    nodes = [node for node in graph.nodes if node.op not in ("placeholder", "output")]
    origins = [find_origin(node) for node in nodes]
    for number, node in enumerate(nodes):
        node.meta["ridge_origin"] = number
    try:
        text = to_linalg(extract([*arguments, *constants], nodes, results), origins)
    except Refusal as error:
        refusal = blame(error, nodes, origins) if error.number is None else error
        if refusal.number is not None and has_unknown_shape(nodes[refusal.number]):
            reason = "its shape depends on the values of a tensor; use torch.where and fixed shapes"
            refusal = Refusal(reason, refusal.number, origins)
        raise refusal from None
    return lowering.finish(text, dict(enumerate(constants.values(), len(arguments))), origins)
