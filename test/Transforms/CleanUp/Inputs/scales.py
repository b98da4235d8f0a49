"""Writes functions in which constants scale the result of a product."""

import numpy as np

rng = np.random.default_rng(0)


def tensor(shape):
    return f"tensor<{'x'.join(map(str, shape))}xf32>"


def constant(name, values):
    data = np.asarray(values, "f")
    return f'%{name} = arith.constant dense<"0x{data.tobytes().hex()}"> : {tensor(data.shape)}'


def pointwise(name, op, left, right, shape, axis, right_shape):
    dims = ", ".join(f"d{i}" for i in range(len(shape)))
    whole, part = f"affine_map<({dims}) -> ({dims})>", f"affine_map<({dims}) -> (d{axis})>"
    return f"""%{name} = linalg.elementwise kind=#linalg.elementwise_kind<{op}>
      indexing_maps = [{whole}, {part}, {whole}]
      ins(%{left}, %{right} : {tensor(shape)}, {tensor(right_shape)})
      outs(%{left} : {tensor(shape)}) -> {tensor(shape)}"""


def function(name, op, x, w, y, axis, scale=None, shares=False, leaks=False, bias=False):
    """op(x, w), then a batch norm along `axis`."""
    channels = [y[axis]]
    others = ", ".join(str(i) for i in range(len(y)) if i != axis)
    start = (
        f"linalg.broadcast ins(%mean : {tensor(channels)}) outs(%e : {tensor(y)})"
        f" dimensions = [{others}]"
        if bias
        else f"linalg.fill ins(%zero : f32) outs(%e : {tensor(y)}) -> {tensor(y)}"
    )
    extra = ("w", w) if shares else ("y", y) if leaks else ("mean", channels)
    print(f"""func.func @{name}(%x: {tensor(x)}) -> ({tensor(y)}, {tensor(extra[1])}) {{
    {constant("w", rng.normal(size=w))}
    {constant("mean", rng.normal(size=channels))}
    {constant("variance", rng.uniform(0.5, 2, channels))}
    {constant("gamma", rng.normal(size=channels) if scale is None else [scale] * y[axis])}
    %zero = arith.constant 0.0 : f32
    %e = tensor.empty() : {tensor(y)}
    %start = {start}
    %y = linalg.{op} ins(%x, %w : {tensor(x)}, {tensor(w)})
      outs(%start : {tensor(y)}) -> {tensor(y)}
    %deviation = linalg.sqrt ins(%variance : {tensor(channels)})
      outs(%variance : {tensor(channels)}) -> {tensor(channels)}
    {pointwise("centred", "sub", "y", "mean", y, axis, channels)}
    {pointwise("normal", "div", "centred", "deviation", y, axis, channels)}
    {pointwise("scaled", "mul", "normal", "gamma", y, axis, channels)}
    return %scaled, %{extra[0]} : {tensor(y)}, {tensor(extra[1])}
    }}""")


CONV = "conv_2d_nchw_fchw", [2, 3, 7, 7], [5, 3, 3, 3], [2, 5, 5, 5]
MATMUL = "matmul", [4, 6], [6, 7], [4, 7]
function("convolution", *CONV, 1)
function("with_bias", *CONV, 1, bias=True)
function("channels_last", "conv_2d_nhwc_hwcf", [1, 6, 6, 3], [3, 3, 3, 5], [1, 4, 4, 5], 3)
function("depthwise", "depthwise_conv_2d_nchw_chw", [1, 5, 6, 6], [5, 3, 3], [1, 5, 4, 4], 1)
function("matmul", *MATMUL, 1)
function("along_rows", *MATMUL, 0)
function("shared_weights", *MATMUL, 1, shares=True)
function("used_twice", *MATMUL, 1, leaks=True)
function("underflow", *MATMUL, 1, scale=1e-38)
