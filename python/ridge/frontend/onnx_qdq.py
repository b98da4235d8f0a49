"""Turns the products of a model in ONNX's QDQ form into products of integers.

That form writes every op on floats, between QuantizeLinear and DequantizeLinear. Where the scales
do not change along a sum, they can be applied after it:

    MatMul(Dequantize(x, s), Dequantize(w, t))  becomes  float(MatMulInteger(x, w)) * (s * t)

If the result is only quantized again, that division is folded into the scales too.
"""

import math
from dataclasses import dataclass
from typing import Any

import numpy as np
from onnx import TensorProto, helper, numpy_helper

from ..native import Array
from .onnx_builder import Builder
from .onnx_rewrites import attributes, nodes_of, opset_of

# A sum of more products of bytes could overflow int32.
LONGEST_SUM = 2**31 // 255**2
ONE = np.ones((), np.float32)


@dataclass
class Factor:
    """The result of a DequantizeLinear whose codes are bytes."""

    codes: str
    # One for all codes, or one for each index along `axis`.
    scales: Array
    axis: int
    zero: Array
    # Known if the codes are a constant.
    shape: list[int] | None

    def has_scales_along(self, axis: int) -> bool:
        rank = len(self.shape or [])
        return self.scales.size == 1 or (rank > 1 and self.axis % rank == axis % rank)


def read_factor(node: Any, constants: dict[str, Any]) -> Factor | None:
    if node is None or node.op_type != "DequantizeLinear" or node.domain:
        return None
    (codes, scales, zero), given = (*node.input, "")[:3], attributes(node)
    typed = constants.get(zero or codes)
    if typed is None or typed.data_type not in (TensorProto.INT8, TensorProto.UINT8):
        return None
    if scales not in constants or given.get("block_size") or given.get("output_dtype"):
        return None
    dtype = helper.tensor_dtype_to_np_dtype(typed.data_type)
    zeros = np.unique(numpy_helper.to_array(typed)) if zero else np.zeros(1, dtype)
    if len(zeros) != 1 or constants[scales].data_type != TensorProto.FLOAT:
        return None
    shape = list(constants[codes].dims) if codes in constants else None
    steps = numpy_helper.to_array(constants[scales]).reshape(-1)
    return Factor(codes, steps, given.get("axis", 1), zeros.reshape(()), shape)


def multiply(b: Builder, x: Factor, w: Factor, divisor: Array) -> str | None:
    """The product `b.node` over `divisor`, or None if its scales change along its sums."""
    op, given, shape = b.node.op_type, attributes(b.node), w.shape or [1, 1]
    channels = 0 if op == "Conv" or given.get("transB") else -1
    depth = shape[-2:][0] if channels else math.prod(shape[1:])
    if x.scales.size > 1 or not w.has_scales_along(channels) or depth > LONGEST_SUM:
        return None
    if op == "Conv":
        if w.shape is None:
            return None
        sums = b.ConvInteger(x.codes, w.codes, x.zero, w.zero, **given)
        spread = [-1] + [1] * (len(shape) - 2)
    else:
        left = b.Transpose(x.codes) if given.get("transA") else x.codes
        right = b.Transpose(w.codes) if given.get("transB") else w.codes
        sums, spread = b.MatMulInteger(left, right, x.zero, w.zero), [-1]
    scales = x.scales * w.scales * np.float32(given.get("alpha", 1)) / divisor
    result = b.Mul(b.floats(sums), scales.reshape(spread if scales.size > 1 else ()))
    if not (bias := (*b.node.input, "")[2]):
        return result
    bias = b.Mul(bias, np.float32(given.get("beta", 1)) / divisor)
    return b.Add(result, b.Reshape(bias, np.array(spread)) if op == "Conv" else bias)


def find_divisor(readers: list[Any], constants: dict[str, Any]) -> Array | None:
    """The scale of the only reader, if that is a QuantizeLinear with one."""
    if len(readers) != 1 or readers[0] is None or readers[0].op_type != "QuantizeLinear":
        return None
    scale = constants.get(readers[0].input[1])
    if readers[0].domain or scale is None or scale.data_type != TensorProto.FLOAT:
        return None
    return numpy_helper.to_array(scale).reshape(()) if math.prod(scale.dims) == 1 else None


def multiply_integers(model: Any) -> None:
    """Rewrites the products of the main graph in place."""
    graph, nodes = model.graph, []
    constants = {tensor.name: tensor for tensor in graph.initializer}
    for node in graph.node:
        if node.op_type == "Constant" and node.attribute[0].name == "value":
            constants[node.output[0]] = node.attribute[0].t
    producers = {name: node for node in graph.node for name in node.output}
    # None stands for the caller.
    readers: dict[str, list[Any]] = {value.name: [None] for value in graph.output}
    for node in nodes_of(graph):
        for name in node.input:
            readers.setdefault(name, []).append(node)
    for node in graph.node:
        nodes.append(node)
        if node.op_type not in ("Conv", "Gemm", "MatMul") or node.domain:
            continue
        x, w = (read_factor(producers.get(name), constants) for name in node.input[:2])
        b, own = Builder(node, {}, opset_of(model)), readers.get(node.output[0], [])
        divisor = find_divisor(own, constants)
        if x and w and (result := multiply(b, x, w, ONE if divisor is None else divisor)):
            if divisor is not None:
                own[0].input[1] = b.constant(ONE)
            nodes[-1:] = [*b.nodes, helper.make_node("Identity", [result], node.output)]
    if len(nodes) > len(graph.node):
        del graph.node[:]
        graph.node.extend(nodes)
