"""Rewrites an ONNX model into the ops that torch-mlir gets right, with the shapes that it needs.

An op that torch-mlir refuses or is known to get wrong is replaced by Ridge's definition of it, or
by the function of simpler ops that ONNX defines it as. Any other op with a known fault is refused.
"""

import contextlib
import functools
from collections.abc import Callable, Iterator, Sequence
from typing import Any

import onnx
import onnx.inliner
import onnx_ir
import onnx_ir.passes.common
import onnxscript.optimizer
from onnx import TensorProto, helper

from ..errors import Error, summarize
from . import onnx_definitions
from .lowering import Origin, Refusal

# The opset whose attributes torch-mlir knows. It would ignore any that came later.
KNOWN_OPSET = 21
# It lowers few ops in their forms from before this one.
OLDEST_OPSET = 13
# Ops that it gets wrong for some inputs, and that ONNX has a function for.
BY_FUNCTION = """DynamicQuantizeLinear HammingWindow NegativeLogLikelihoodLoss
    SoftmaxCrossEntropyLoss""".split()
RANDOM = """Bernoulli Multinomial RandomNormal RandomNormalLike RandomUniform
    RandomUniformLike""".split()
RECURRENT_EXTRAS = ("activation_alpha", "activation_beta", "clip", "input_forget")


def attributes(node: Any) -> dict[str, Any]:
    return {each.name: helper.get_attribute_value(each) for each in node.attribute}


def opset_of(model: Any) -> int:
    return next((each.version for each in model.opset_import if not each.domain), KNOWN_OPSET)


def value_types(graph: Any) -> dict[str, Any]:
    types = {v.name: v.type for v in (*graph.input, *graph.value_info, *graph.output)}
    for tensor in graph.initializer:
        types[tensor.name] = helper.make_tensor_type_proto(tensor.data_type, tensor.dims)
    return types


def nodes_of(graph: Any) -> Iterator[Any]:
    for node in graph.node:
        yield node
        for each in node.attribute:
            yield from nodes_of(each.g) if each.HasField("g") else ()


@contextlib.contextmanager
def explaining_failures() -> Iterator[None]:
    try:
        yield
    except Exception as error:
        raise Error(f"ONNX's own tools fail on the model: {summarize(error)}") from None


@explaining_failures()
def simplify(model: Any) -> Any:
    """Infers shapes, and folds what depends only on them and on small constants."""
    graph = onnx_ir.from_proto(onnx.shape_inference.infer_shapes(model, data_prop=True))
    onnxscript.optimizer.fold_constants(graph, onnx_shape_inference=True)
    onnx_ir.passes.common.RemoveUnusedNodesPass()(graph)
    return onnx.shape_inference.infer_shapes(onnx_ir.to_proto(graph), data_prop=True)


def find_function(model: Any, node: Any, types: dict[str, Any]) -> Any:
    """ONNX's definition of `node` in simpler ops, or None."""
    if node.domain or not onnx.defs.has(node.op_type, opset := opset_of(model)):
        return None
    schema: Any = onnx.defs.get_schema(node.op_type, opset)
    plain = [v for v in schema.function_opset_versions if v <= opset]
    typed = [v for v in schema.context_dependent_function_opset_versions if v <= opset]
    data = b""
    if plain:
        data = schema.get_function_with_opset_version(max(plain))
    elif typed and all(name in types for name in node.input if name):
        given = [types.get(name, onnx.TypeProto()).SerializeToString() for name in node.input]
        try:
            data = schema.get_context_dependent_function_with_opset_version(
                max(typed), node.SerializeToString(), given
            )
        except (RuntimeError, ValueError):
            return None
    function = onnx.FunctionProto.FromString(data)
    for name, attribute in schema.attributes.items():
        if attribute.default_value.type and name not in attributes(node):
            node.attribute.append(attribute.default_value)
    return function if function.node else None


def expand(model: Any, is_chosen: Callable[[Any], object]) -> Any:
    """The model with the chosen nodes replaced by their functions, or None if none has one."""
    types = value_types(model.graph)
    for node in model.graph.node:
        if is_chosen(node) and (function := find_function(model, node, types)):
            function.domain = node.domain = "ridge"
            function.name = node.op_type = f"function{len(model.functions)}"
            del function.opset_import[:]
            function.opset_import.extend(model.opset_import)
            for inner in nodes_of(function):
                inner.name, inner.doc_string = "", node.doc_string
            model.functions.append(function)
    if not model.functions:
        return None
    model.opset_import.append(helper.make_opsetid("ridge", 1))
    model = onnx.inliner.inline_local_functions(model)
    del model.opset_import[-1]
    return simplify(model)


def apply_definitions(graph: Any, outer_types: dict[str, Any], opset: int) -> bool:
    """Says whether it replaced any node."""
    types, has_changed = {**outer_types, **value_types(graph)}, False
    nodes: list[Any] = []
    for node in graph.node:
        for each in node.attribute:
            has_changed |= each.HasField("g") and apply_definitions(each.g, types, opset)
        replacement = onnx_definitions.define(node, attributes(node), types, opset)
        has_changed |= replacement is not None
        nodes += replacement or [node]
        for name in (name for each in replacement or [] for name in each.output):
            if name in types and name not in node.output:
                graph.value_info.append(helper.make_value_info(name, types[name]))
    if has_changed:
        del graph.node[:]
        graph.node.extend(nodes)
    return has_changed


def find_fault(model: Any, node: Any, types: dict[str, Any]) -> str | None:
    """Why torch-mlir would lower `node` to something else than it means."""
    given, op = attributes(node), node.op_type
    if op in ("GRU", "LSTM", "RNN"):
        lengths, peepholes = (any(node.input[i : i + 1]) for i in (4, 7))
        ignored = {"sequence_lens": lengths, "P": peepholes}
        ignored |= {name: bool(given.get(name)) for name in RECURRENT_EXTRAS}
        if name := next((name for name, is_used in ignored.items() if is_used), None):
            return f"torch-mlir ignores its '{name}'"
    if op in ("Div", "Mod") and node.input[0] in types:
        if types[node.input[0]].tensor_type.elem_type == TensorProto.UINT64:
            return "torch-mlir divides uint64 as if it had a sign"
    if op == "AveragePool" and given.get("ceil_mode"):
        return "torch-mlir gets ceil_mode wrong, and the sizes are not known"
    if op in RANDOM:
        return "Ridge makes no random numbers"
    # One that is known not to train has been folded away.
    if op == "Dropout" and any(node.input[2:]):
        return "it may be in training mode, and Ridge is for inference"
    if op == "GridSample":
        return "Ridge samples only floats of a known rank, and has no cubic mode"
    if op in BY_FUNCTION:
        return "torch-mlir gets it wrong"
    if (
        not node.domain
        and onnx.defs.has(node.op_type, KNOWN_OPSET)
        and opset_of(model) > KNOWN_OPSET
    ):
        known = onnx.defs.get_schema(node.op_type, KNOWN_OPSET).attributes
        for name, spec in onnx.defs.get_schema(node.op_type, opset_of(model)).attributes.items():
            default = (
                helper.get_attribute_value(spec.default_value) if spec.default_value.type else None
            )
            if name not in known and given.get(name, default) != default:
                return f"torch-mlir ignores its attribute '{name}'"
    return None


def prepare(model: Any) -> Any:
    if opset_of(model) < OLDEST_OPSET:
        with explaining_failures():
            model = onnx.version_converter.convert_version(model, OLDEST_OPSET)
    return simplify(model)


def avoid_faults(model: Any, origins: Sequence[Origin]) -> Any:
    while True:
        if apply_definitions(model.graph, {}, opset_of(model)):
            model = simplify(model)
            continue
        types = value_types(model.graph)
        expanded = expand(model, functools.partial(find_fault, model, types=types))
        if expanded is None:
            break
        model = expanded
    for node in nodes_of(model.graph):
        if fault := find_fault(model, node, types):
            raise Refusal(fault, origin_number(node), origins)
    return model


def stems_from(numbers: set[int], node: Any) -> bool:
    return origin_number(node) in numbers


def origin_number(node: Any) -> int | None:
    """Of the node of the file that `node` stems from. ONNX's tools keep a node's doc string."""
    return int(node.doc_string) if node.doc_string.isdigit() else None
