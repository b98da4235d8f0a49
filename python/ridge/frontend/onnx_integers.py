"""Definitions of ONNX's quantized ops; see onnx_definitions.py.

torch-mlir has one scale for a tensor, and no zero points in a batched product. Products are
written on `int32(x) - zero`, the form in which Ridge's kernels multiply the bytes themselves.
"""

from typing import Any

import numpy as np
from onnx import TensorProto, helper

from .onnx_builder import THROUGH, Builder


def spread(b: Builder, values: str, name: str, shape: list[int], axis: int, block: int) -> str:
    """Lines up `values`, which are the scales or zero points `name`, with a tensor of `shape`."""
    axis %= max(len(shape), 1)
    if block and shape[axis] >= 0:
        return b.Gather(values, np.arange(shape[axis]) // block, axis=axis)
    if b.shape(name) in ([], [1]):
        return b.Reshape(values, np.array([1] * len(shape), np.int64)) if b.shape(name) else values
    return b.Reshape(values, np.array([-1] + [1] * (len(shape) - 1 - axis)))


def centered(b: Builder, x: str, zero: str, axis: int, block: int = 0) -> str:
    """`x` less its zero point, in int32."""
    whole = b.Cast(x, to=TensorProto.INT32)
    if not zero:
        return whole
    zeros = b.Cast(zero, to=TensorProto.INT32)
    if not block and len(b.shape(zero) or []) > 1:
        return b.Sub(whole, zeros)
    return b.Sub(whole, spread(b, zeros, zero, b.shape(x) or [], axis, block))


def is_plain(b: Builder, name: str, axis: int = 0, block: int = 0) -> bool:
    """Whether `name` holds whole numbers of a known rank, and has a known number of blocks."""
    shape = b.shape(name)
    is_whole = b.element(name) in (*THROUGH, TensorProto.INT8, TensorProto.INT32)
    return is_whole and shape is not None and not (block and shape[axis] < 0)


def round_to(b: Builder, x: str, zero: Any, to: int) -> str:
    limits = np.iinfo(helper.tensor_dtype_to_np_dtype(to))
    # Subtracting 0 is dropped when the code is compiled, and adding it is not.
    shifted = b.Sub(b.Round(x), b.Sub(0.0, zero))
    return b.cast(b.Clip(shifted, float(limits.min), float(limits.max)), to)


def dequantize(
    b: Builder, x: str, scale: str, zero: str = "", *, axis: int = 1, block_size: int = 0, **_: Any
) -> Any:
    if not is_plain(b, x, axis, block_size):
        return None
    scales = spread(b, b.floats(scale), scale, b.shape(x) or [], axis, block_size)
    result = b.Mul(b.floats(centered(b, x, zero, axis, block_size)), scales)
    return b.cast(result, b.element(b.node.output[0]))


def quantize(
    b: Builder, x: str, scale: str, zero: str = "", *, axis: int = 1, block_size: int = 0, **_: Any
) -> Any:
    if not is_plain(b, result := b.node.output[0], axis, block_size):
        return None
    scales, zeros = (
        spread(b, b.floats(name), name, b.shape(result) or [], axis, block_size) if name else 0.0
        for name in (scale, zero)
    )
    return round_to(b, b.Div(b.floats(x), scales), zeros, b.element(result))


def integer_product(b: Builder, x: str, y: str, x_zero: str = "", y_zero: str = "") -> Any:
    if not (is_plain(b, x) and is_plain(b, y)):
        return None
    return b.MatMul(centered(b, x, x_zero, -2), centered(b, y, y_zero, -1))


def quantized_product(b: Builder, *inputs: str) -> Any:
    x, x_scale, x_zero, y, y_scale, y_zero, scale, zero = inputs
    if (product := integer_product(b, x, y, x_zero, y_zero)) is None:
        return None
    rows = b.floats(x_scale)
    if len(b.shape(x_scale) or []) == 1:
        rows = spread(b, rows, x_scale, b.shape(x) or [], -2, 0)
    factor = b.Div(b.Mul(rows, b.floats(y_scale)), b.floats(scale))
    return round_to(b, b.Mul(b.floats(product), factor), b.floats(zero), b.element(zero))


def integer_convolution(
    b: Builder, x: str, w: str, x_zero: str = "", w_zero: str = "", **given: Any
) -> Any:
    if not (is_plain(b, x) and is_plain(b, w)):
        return None
    # The bytes are padded, with their zero point, so that the int32 values need never be stored.
    if any(pads := given.pop("pads", [])):
        count = len(pads) // 2
        border = [b.Reshape(x_zero, np.zeros(0, np.int64))] if b.shape(x_zero) else [x_zero]
        x = b.Pad(x, np.array([0, 0, *pads[:count], 0, 0, *pads[count:]]), *filter(None, border))
        b.types[x] = helper.make_tensor_type_proto(b.element(b.node.input[0]), [None] * (count + 2))
    return b.Conv(centered(b, x, x_zero, 1), centered(b, w, w_zero, 0), **given)


def quantized_convolution(b: Builder, *inputs: str, **given: Any) -> Any:
    x, x_scale, x_zero, w, w_scale, w_zero, scale, zero, bias = (*inputs, "")[:9]
    if (sums := integer_convolution(b, x, w, x_zero, w_zero, **given)) is None:
        return None
    shape = b.shape(x) or []
    if bias:
        sums = b.Add(sums, spread(b, bias, bias, shape, 1, 0))
    factor = spread(b, b.Div(b.Mul(w_scale, x_scale), scale), w_scale, shape, 1, 0)
    return round_to(b, b.Mul(b.floats(sums), factor), b.floats(zero), b.element(zero))
