"""Exports an ONNX file through torch-mlir's importer."""

import functools
from collections.abc import Sequence
from pathlib import Path
from typing import Any

import numpy as np
import onnx
import onnx.inliner
import onnx.reference
from onnx import helper, numpy_helper
from torch_mlir import ir
from torch_mlir.extras import onnx_importer

from .. import calls
from ..errors import Error, summarize, warn
from ..native import Array
from ..signature import DTYPES, Formula, Port, Signature, size_name
from . import lowering, onnx_qdq, onnx_rewrites
from .exported import Export
from .lowering import Origin, Refusal

TO_BACKEND = "torch-onnx-to-torch-backend-pipeline"
# torch-mlir reads the values of smaller constants, which may be shapes, axes or scales.
LEAST_WEIGHTS = 129
JOINS = ("Slice", "Concat", "Unsqueeze")


def make_port(value: Any) -> Port:
    tensor = value.type.tensor_type
    if not value.type.HasField("tensor_type") or not tensor.HasField("shape"):
        raise Error(f"'{value.name}' is not a tensor of known rank, which Ridge needs")
    dtype = helper.tensor_dtype_to_np_dtype(tensor.elem_type).name
    if dtype not in DTYPES.values():
        kind = onnx.TensorProto.DataType.Name(tensor.elem_type).lower()
        raise Error(f"'{value.name}' has the type {kind}, which Ridge does not support")
    sizes = [dim.dim_value if dim.HasField("dim_value") else -1 for dim in tensor.shape.dim]
    return Port(value.name, dtype, [max(size, -1) for size in sizes])


def tie_sizes(inputs: Sequence[Any]) -> list[Formula]:
    """Dimensions of one name have one size."""
    first: dict[str, str] = {}
    conditions: list[Formula] = []
    for value in inputs:
        for axis, dim in enumerate(value.type.tensor_type.shape.dim):
            name = size_name(value.name, axis)
            if dim.dim_param.isidentifier() and first.setdefault(dim.dim_param, name) != name:
                conditions.append(["==", name, first[dim.dim_param]])
    return conditions


def to_carrier(array: Array) -> Array:
    array = np.asarray(array, order="C")
    return array.view(np.int16) if array.dtype.name == "bfloat16" else array


def join_weights(model: Any) -> None:
    """Makes constants of what is cut and joined from constants, as the gates of a recurrent cell
    are put in ONNX's order. Kernels can pack only a constant at compile time."""
    graph, opsets = model.graph, {"": onnx_rewrites.opset_of(model)}
    constants = {tensor.name: tensor for tensor in graph.initializer}
    returned = {value.name for value in graph.output}
    for node in list(graph.node):
        names = [name for name in node.input if name]
        is_join = node.op_type in JOINS and not node.domain and node.output[0] not in returned
        if is_join and all(name in constants for name in names):
            feeds = {name: numpy_helper.to_array(constants[name]) for name in names}
            results: Any = onnx.reference.ReferenceEvaluator(node, opsets=opsets).run(None, feeds)
            graph.initializer.append(numpy_helper.from_array(results[0], node.output[0]))
            constants[node.output[0]] = graph.initializer[-1]
            graph.node.remove(node)


def lift_weights(model: Any) -> dict[str, Array]:
    """Turns the large constants into the last inputs of the graph."""
    graph = model.graph
    for node in [
        n for n in graph.node if n.op_type == "Constant" and n.attribute[0].name == "value"
    ]:
        graph.initializer.append(node.attribute[0].t)
        graph.initializer[-1].name = node.output[0]
        graph.node.remove(node)
    join_weights(model)
    constants = {tensor.name for tensor in graph.initializer}
    for value in [each for each in graph.input if each.name in constants]:
        graph.input.remove(value)
    weights = {}
    # Only DequantizeLinear reads the others, and to it a wider type means the same.
    typed = {
        name
        for node in onnx_rewrites.nodes_of(graph)
        for name in node.input
        if node.op_type != "DequantizeLinear"
    }
    for position, tensor in reversed(list(enumerate(graph.initializer))):
        array = numpy_helper.to_array(tensor)
        if array.dtype.name in ("int4", "uint4") and tensor.name not in typed:
            tensor.CopyFrom(numpy_helper.from_array(array := array.astype(np.int8), tensor.name))
            for value in [each for each in graph.value_info if each.name == tensor.name]:
                graph.value_info.remove(value)
        if array.size >= LEAST_WEIGHTS and array.dtype.name in DTYPES.values():
            weights[tensor.name] = to_carrier(array)
            value = helper.make_tensor_value_info(tensor.name, tensor.data_type, tensor.dims)
            graph.input.append(value)
            del graph.initializer[position]
    return weights


class NumberingImporter(onnx_importer.NodeImporter):
    """Gives each op the number of its node."""

    def import_node(self, node: Any) -> None:
        self.number = onnx_rewrites.origin_number(node)
        start = len(self._b.operations)
        super().import_node(node)
        if self.number is not None:
            for position in range(start, len(self._b.operations)):
                self._b.operations[position].location = lowering.numbered(self.number)


def to_linalg(model: Any, origins: Sequence[Origin]) -> str:
    info = onnx_importer.ModelInfo(model)
    with lowering.make_context() as context:
        module, importer = info.create_module(context), None
        try:
            plain = onnx_importer.NodeImporter.define_function(info.main_graph, module.operation)
            importer = NumberingImporter.__new__(NumberingImporter)
            for name in plain.__slots__:
                setattr(importer, name, getattr(plain, name))
            importer.import_all()
        except (Exception, ir.MLIRError) as error:
            reason = f"torch-mlir cannot import it ({summarize(error)[:200]})"
            raise Refusal(reason, getattr(importer, "number", None), origins) from None
    return lowering.run_passes(module, TO_BACKEND, origins)


def blame(refusal: Refusal, model: Any, origins: Sequence[Origin]) -> Refusal:
    """Finds the node behind a crash."""
    types = {value.name: value for value in (*model.graph.value_info, *model.graph.output)}

    def fails(count: int) -> bool:
        part = onnx.ModelProto()
        part.CopyFrom(model)
        del part.graph.node[count:], part.graph.output[:]
        part.graph.output.extend(types[n] for e in part.graph.node for n in e.output if n in types)
        try:
            to_linalg(part, origins)
        except Refusal:
            return True
        return False

    if not model.graph.node:
        return refusal
    culprit = model.graph.node[lowering.find_first(fails, len(model.graph.node))]
    return Refusal(refusal.reason, onnx_rewrites.origin_number(culprit), origins)


def lower(model: Any, weights: dict[str, Array], origins: Sequence[Origin]) -> Export:
    model = onnx_rewrites.prepare(model)
    while True:
        model = onnx_rewrites.avoid_faults(model, origins)
        try:
            text = to_linalg(model, origins)
            break
        except Refusal as error:
            refusal = blame(error, model, origins) if error.number is None else error
        if refusal.number is None:
            raise refusal
        # All ops of that kind, since the rest would most likely be refused too.
        kin = {n for n, each in enumerate(origins) if each.op == origins[refusal.number].op}
        model = onnx_rewrites.expand(model, functools.partial(onnx_rewrites.stems_from, kin))
        if model is None:
            raise refusal
    count = len(model.graph.input) - len(weights)
    inputs = model.graph.input[:count]
    signature = Signature.plain(
        [make_port(value) for value in inputs], [make_port(value) for value in model.graph.output]
    )
    signature.conditions = tie_sizes(inputs)
    return Export(
        *lowering.finish(text, dict(enumerate(weights.items(), count)), origins), signature
    )


def run_reference(path: Path, ports: Sequence[Port], arrays: Sequence[Array]) -> list[Array]:
    feeds = {
        port.name: array.view(helper.tensor_dtype_to_np_dtype(onnx.TensorProto.BFLOAT16))
        if port.dtype == "bfloat16"
        else array
        for port, array in zip(ports, arrays, strict=True)
    }
    try:
        with np.errstate(all="ignore"):
            results: Any = onnx.reference.ReferenceEvaluator(onnx.load(path)).run(None, feeds)
    except Exception as error:
        raise Error(f"ONNX's reference evaluator fails: {summarize(error)}") from None
    return [to_carrier(each) for each in results]


def export(path: Path, examples: tuple[tuple[Any, ...], dict[str, Any]] | None) -> Export:
    try:
        onnx.checker.check_model(path)
        model = onnx.load(path)
        onnx_qdq.multiply_integers(model)
        weights = lift_weights(model)
        model = onnx.inliner.inline_local_functions(model) if model.functions else model
    except Exception as error:
        raise Error(f"'{path}' is not a valid ONNX model: {summarize(error)}") from None
    model.graph.name = "main"
    if all(each.domain for each in model.opset_import):
        model.opset_import.append(helper.make_opsetid("", onnx_rewrites.KNOWN_OPSET))
    origins = []
    for number, node in enumerate(model.graph.node):
        origins.append(Origin(f"onnx.{node.op_type}", node.name or node.output[0]))
        node.doc_string = str(number)
    inputs = model.graph.input[: len(model.graph.input) - len(weights)]
    ports = [make_port(value) for value in inputs]
    arrays = None
    if examples:
        interface = Signature.plain(ports, [])
        arrays = [
            np.asarray(calls.as_array(value, port), order="C")
            for value, port in zip(interface.flatten(*examples), ports, strict=True)
        ]
        interface.check_shapes([each.shape for each in arrays])
    try:
        result = lower(model, weights, origins)
    except Refusal as refusal:
        if not arrays or all(size >= 0 for port in ports for size in port.shape):
            raise
        # torch-mlir lacks many ops for dynamic sizes only.
        for value, array in zip(inputs, arrays, strict=True):
            for dim, size in zip(value.type.tensor_type.shape.dim, array.shape, strict=True):
                dim.dim_value = size
        result = lower(model, weights, origins)
        warn(f"the model takes only the shapes of its examples. With dynamic ones: {refusal}")
    result.examples, result.framework = arrays, "ONNX's reference evaluator"
    result.reference = functools.partial(run_reference, path, ports)
    return result
