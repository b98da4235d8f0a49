"""ONNX ops that torch-mlir gets wrong, lacks or makes slow, in terms of ops that it gets right.

A definition takes a `Builder`, the node's inputs and its attributes, and gives its outputs. One
that gives None leaves the node as it is. Each says which fault it is for.
"""

import copy
import functools
import math
from collections.abc import Callable
from typing import Any

import numpy as np
from onnx import TensorProto, helper

from . import onnx_integers, onnx_recurrences
from .onnx_builder import FINAL, THROUGH, UNSIGNED, Builder

# Narrow types. As in narrow_types.py, an op computes in a wide type and rounds its result once.

HALVES = dict.fromkeys([TensorProto.FLOAT16, TensorProto.BFLOAT16], TensorProto.FLOAT)
FLOATS = (*HALVES, TensorProto.FLOAT, TensorProto.DOUBLE)
# The ops that torch-mlir computes in several steps, which may overflow 16 bits.
COMPOSITES = """Attention AveragePool BatchNormalization Celu CumSum Elu Gelu
    GlobalAveragePool GlobalLpPool GridSample GroupNormalization HardSigmoid HardSwish
    InstanceNormalization LRN LayerNormalization LogSoftmax LpNormalization LpPool Mean
    MeanVarianceNormalization Mish RMSNormalization ReduceL1 ReduceL2 ReduceLogSum
    ReduceLogSumExp ReduceMean ReduceProd ReduceSum ReduceSumSquare Selu Sigmoid Softmax
    Softplus Softsign Sum""".split()
# The ops in which it may read an unsigned integer as signed.
SIGN_MATTERS = "Abs Clip Div MaxPool Mod Pow Sign TopK".split()


def widen(b: Builder) -> list[str] | None:
    node = b.node
    wide = HALVES if node.op_type in COMPOSITES else UNSIGNED
    if node.op_type not in (*COMPOSITES, *SIGN_MATTERS):
        return None
    if not any(b.element(name) in wide for name in node.input):
        return None
    inputs = [
        b.Cast(name, to=wide[element]) if (element := b.element(name)) in wide else name
        for name in node.input
    ]
    outputs = [name and f"{b.stem}.wide{i}" for i, name in enumerate(node.output)]
    b.nodes.append(helper.make_node(node.op_type, inputs, outputs, doc_string=node.doc_string))
    b.nodes[-1].attribute.extend(node.attribute)
    types = [b.element(name) for name in node.output]
    types[0] = types[0] or b.element(node.input[0])
    # The file may know a shape that cannot be inferred.
    for name, own, element in zip(outputs, node.output, types, strict=True):
        if own in b.types:
            b.types[name] = copy.deepcopy(b.types[own])
            b.types[name].tensor_type.elem_type = wide.get(element, element)
    return [
        b.cast(name, element) if element in wide else name
        for name, element in zip(outputs, types, strict=True)
    ]


def cast(b: Builder, x: str, *, to: int, **_: Any) -> Any:
    return b.cast(x, to) if to in THROUGH and b.element(x) != to else None


def cast_like(b: Builder, x: str, like: str, **_: Any) -> Any:
    return cast(b, x, to=b.element(like))


# Windows and samples.


def average_pool(b: Builder, x: str, *, kernel_shape: list[int], **given: Any) -> Any:
    """torch-mlir divides wrongly at the edges, so it is given only whole windows."""
    count = len(kernel_shape)
    pads = given.get("pads", [0] * 2 * count)
    sizes, results = ((b.shape(name) or [0, 0, -1])[2:] for name in (x, b.node.output[0]))
    if not (given.get("ceil_mode") or any(pads)) or -1 in sizes + results:
        return None
    steps, gaps = (given.get(name, [1] * count) for name in ("strides", "dilations"))
    # For each axis, the positions in `x` that each window reads.
    reads = [
        np.arange(windows)[:, None] * step + np.arange(width) * gap - pad
        for windows, width, step, gap, pad in zip(
            results, kernel_shape, steps, gaps, pads[:count], strict=True
        )
    ]
    ends = [max(at.max() + 1 - size, 0) for at, size in zip(reads, sizes, strict=True)]
    padded = b.Pad(x, np.array([0, 0, *pads[:count], 0, 0, *ends]))
    dilation = {"dilations": gaps} if "dilations" in given else {}
    means = b.AveragePool(padded, kernel_shape=kernel_shape, strides=steps, **dilation)
    for axis, (at, size) in enumerate(zip(reads, sizes, strict=True)):
        shares = ((at >= 0) & (at < size)).mean(1).reshape([-1] + [1] * (count - 1 - axis))
        if not given.get("count_include_pad") and shares.min() < 1:
            means = b.Mul(means, (1 / shares).astype(helper.tensor_dtype_to_np_dtype(b.element(x))))
    return means


def find_taps(b: Builder, at: str, size: str, given: dict[str, Any]) -> list[tuple[str, str]]:
    """The pixels along one axis that a sample at `at`, from -1 to 1, reads, with their weights."""
    half, one, two = (b.CastLike(number, at) for number in (0.5, 1.0, 2.0))
    last, is_aligned = b.Sub(size, one), given.get("align_corners")
    share = b.Mul(b.Add(at, one), half)
    if given.get("padding_mode") == b"reflection":
        share = b.Abs(b.Sub(share, b.Mul(b.Round(b.Mul(share, half)), two)))
    pixel = b.Mul(share, last) if is_aligned else b.Sub(b.Mul(share, size), half)
    if given.get("padding_mode", b"zeros") != b"zeros":
        pixel = b.Min(b.Relu(pixel), last)
    if given.get("mode") == b"nearest":
        return [(b.Round(pixel), one)]
    low = b.Floor(pixel)
    excess = b.Sub(pixel, low)
    return [(low, b.Sub(one, excess)), (b.Add(low, one), excess)]


def grid_sample(b: Builder, x: str, grid: str, **given: Any) -> Any:
    """torch-mlir reads out of bounds for a point beyond the image, and rounds ties wrongly."""
    rank = len(b.shape(x) or []) - 2
    if rank < 1 or b.element(x) not in FLOATS or given.get("mode", b"").endswith(b"cubic"):
        return None
    sizes, zero = b.Shape(x), b.CastLike(0.0, grid)
    # A corner is a position in the flattened image, a weight, and whether it is inside the image.
    corners = [(b.constant(np.int64(0)), b.CastLike(1.0, grid), b.constant(True))]
    for axis in range(rank):
        size = b.Gather(sizes, np.int64(axis + 2))
        limit = b.CastLike(size, grid)
        at = b.Unsqueeze(b.Gather(grid, np.int64(rank - 1 - axis), axis=rank + 1), [1])
        outer, corners = corners, []
        for pixel, weight in find_taps(b, at, limit, given):
            is_inside = b.And(b.GreaterOrEqual(pixel, zero), b.Less(pixel, limit))
            index = b.Cast(b.Where(is_inside, pixel, zero), to=TensorProto.INT64)
            corners += [
                (b.Add(b.Mul(row, size), index), b.Mul(share, weight), b.And(is_valid, is_inside))
                for row, share, is_valid in outer
            ]
    image = b.Reshape(x, [0, 0, -1])
    channels = b.Slice(sizes, [0], [2])
    shape = b.Concat(channels, b.Slice(b.Shape(grid), [1], [rank + 1]), axis=0)
    terms = []
    for index, weight, is_inside in corners:
        indices = b.Reshape(b.Expand(index, shape), [0, 0, -1])
        values = b.Reshape(b.GatherElements(image, indices, axis=2), shape)
        terms.append(b.Where(is_inside, b.Mul(values, b.CastLike(weight, x)), b.CastLike(0.0, x)))
    return functools.reduce(b.Add, terms)


def scatter_elements(b: Builder, x: str, indices: str, updates: str, **given: Any) -> Any:
    """torch-mlir rounds a mean of integers towards zero, and not down."""
    if given.get("reduction") != b"mean" or b.element(x) in FLOATS:
        return None
    add = functools.partial(b.ScatterElements, **{**given, "reduction": "add"})
    ones = [b.Expand(b.CastLike(1, x), b.Shape(each)) for each in (x, updates)]
    total, count = add(x, indices, updates), add(ones[0], indices, ones[1])
    return b.Div(b.Sub(total, b.Mod(total, count)), count)


def normalize(b: Builder, x: str, *, axis: int = -1, p: int = 2) -> Any:
    """torch-mlir makes NaN of a row of zeros, and of one whose squares overflow."""

    def reduce(op: str, values: str) -> str:
        has_input = b.opset >= 18 or op == "ReduceSum"
        return b.add(op, values, [axis]) if has_input else b.add(op, values, axes=[axis])

    zero, one = np.array([0, 1], helper.tensor_dtype_to_np_dtype(b.element(x) or TensorProto.FLOAT))

    def divide(values: str, divisor: str) -> str:
        return b.Div(values, b.Where(b.Equal(divisor, zero), one, divisor))

    x = divide(x, reduce("ReduceMax", b.Abs(x)))
    norm = reduce("ReduceSum", b.Abs(x)) if p == 1 else b.Sqrt(reduce("ReduceSum", b.Mul(x, x)))
    return divide(x, norm)


def matrix_product(b: Builder, x: str, y: str) -> Any:
    """torch-mlir takes no vector beside a batch."""
    left, right = len(b.shape(x) or []), len(b.shape(y) or [])
    if left > 2 and right == 1:
        return b.Squeeze(b.MatMul(x, b.Unsqueeze(y, [1])), [left - 1])
    if left == 1 and right > 2:
        return b.Squeeze(b.MatMul(b.Unsqueeze(x, [0]), y), [right - 2])
    return None


def shape_of(b: Builder, x: str, *, start: int = 0, end: float = math.inf) -> Any:
    """torch-mlir does not clamp the range of axes."""
    shape = b.shape(x)
    if shape is None or -1 in (sizes := shape[start : int(min(end, len(shape)))]):
        return None
    return b.constant(np.array(sizes, np.int64))


DEFINITIONS: dict[str, Callable[..., Any]] = {
    "AveragePool": average_pool,
    "Cast": cast,
    "CastLike": cast_like,
    "ConvInteger": onnx_integers.integer_convolution,
    "DequantizeLinear": onnx_integers.dequantize,
    "GRU": onnx_recurrences.gru,
    "GridSample": grid_sample,
    "LSTM": onnx_recurrences.lstm,
    "LpNormalization": normalize,
    "MatMul": matrix_product,
    "MatMulInteger": onnx_integers.integer_product,
    "QLinearConv": onnx_integers.quantized_convolution,
    "QLinearMatMul": onnx_integers.quantized_product,
    "QuantizeLinear": onnx_integers.quantize,
    # torch-mlir asserts that no element is zero.
    "Reciprocal": lambda b, x: b.Div(b.CastLike(b.constant(np.float32(1)), x), x),
    "ScatterElements": scatter_elements,
    "Shape": shape_of,
}


def define(node: Any, attributes: dict[str, Any], types: dict[str, Any], opset: int) -> Any:
    """The nodes to put in the place of `node`, or None. It may add the types of their results."""
    if node.domain or node.name.startswith(FINAL):
        return None
    b = Builder(node, types, opset)
    results = widen(b)
    if results is None and node.op_type in DEFINITIONS:
        results = DEFINITIONS[node.op_type](b, *node.input, **attributes)
    if results is None:
        return None
    pairs = zip([results] if isinstance(results, str) else results, node.output, strict=True)
    return b.nodes + [
        helper.make_node("Identity", [result], [name], doc_string=node.doc_string)
        for result, name in pairs
        if name
    ]
