"""Rewrites an ONNX model into the ops that torch-mlir gets right, with the shapes that it needs.

ONNX defines many ops as functions of simpler ones. Such an op is replaced by its function if
torch-mlir refuses it or is known to get it wrong. Any other op with a known fault is refused.
"""

import functools
from collections.abc import Callable, Iterator, Sequence
from typing import Any

import onnx
import onnx.inliner
import onnx_ir
import onnx_ir.passes.common
import onnxscript.optimizer
from onnx import helper

from ..errors import Error, summarize
from .lowering import Origin, Refusal

# The opset whose attributes torch-mlir knows. It would ignore any that came later.
KNOWN_OPSET = 21
# It lowers few ops in their forms from before this one.
OLDEST_OPSET = 13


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


def find_fault(model: Any, node: Any, types: dict[str, Any]) -> str | None:
    """Why torch-mlir would lower `node` to something else than it means."""
    given = attributes(node)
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


def prepare(model: Any, origins: Sequence[Origin]) -> Any:
    try:
        if opset_of(model) < OLDEST_OPSET:
            model = onnx.version_converter.convert_version(model, OLDEST_OPSET)
        model = simplify(model)
    except Exception as error:
        raise Error(f"ONNX's own tools fail on the model: {summarize(error)}") from None
    return model


def avoid_faults(model: Any, origins: Sequence[Origin]) -> Any:
    while True:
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
