"""The single ops on which predictions are compared with measured times."""

from collections.abc import Callable, Iterator
from dataclasses import dataclass, field, replace
from typing import Any

import numpy as np
from numpy.typing import NDArray
from programs import Program, Shape, Tensor, describe


@dataclass
class Case:
    family: str
    name: str
    program: Program
    result: Tensor
    #: Options of ridge-optimize.
    options: str = ""
    #: Makes the values of the last argument, which then becomes a constant.
    weights: Callable[[], NDArray[Any]] | None = None
    #: For each argument that holds indices, by position: how many values they may take.
    ranges: dict[int, int] = field(default_factory=dict)


def normal(shape: Shape, density: float = 1) -> Callable[[], NDArray[np.float32]]:
    def make() -> NDArray[np.float32]:
        # The legacy generator gives the same numbers in every version of NumPy.
        random = np.random.RandomState(0)
        values = random.standard_normal(shape).astype(np.float32)
        return values if density == 1 else values * (random.random_sample(shape) < density)

    return make


def normal_bytes(shape: Shape) -> Callable[[], NDArray[np.int8]]:
    """As a quantizer leaves them whose range is four deviations."""
    return lambda: np.clip(normal(shape)() * 32, -127, 127).round().astype(np.int8)


def linear(m: int, n: int, k: int) -> tuple[Program, Tensor]:
    """x times the transpose of w, as frontends write a linear layer."""
    p = Program()
    body = "%p = arith.mulf %a, %b : !t\n%r = arith.addf %out, %p : !t"
    inputs = [p.argument(m, k), p.argument(n, k)]
    return p, p.generic("i,k; j,k; i,j", inputs, p.zeros((m, n)), body)


def products() -> Iterator[Case]:
    shapes = [(64, 64, 64), (128, 128, 128), (256, 256, 256), (512, 512, 512), (1000, 1000, 1000)]
    shapes += [(97, 101, 103), (509, 251, 127), (8, 3000, 1500), (3000, 8, 1500), (4, 512, 512)]
    shapes += [(2000, 2000, 16), (16, 16, 20000), (1, 1024, 1024), (1, 4096, 4096), (49, 2048, 512)]
    shapes += [(3136, 64, 576), (2, 50000, 64), (4096, 1, 4096), (300, 1, 300), (32, 1024, 4096)]
    typed = [("f32", shape) for shape in shapes]
    typed += [(t, s) for t in ("f64", "i32", "i8", "f16") for s in ((256,) * 3, (24, 700, 900))]
    for element, (m, n, k) in typed:
        p = Program(element)
        out = p.zeros((m, n), {"i8": "i32", "f16": "f32"}.get(element, element))
        result = p.named("matmul", [p.argument(m, k), p.argument(k, n)], out)
        yield Case("dense", f"matmul {element} {m}x{n}x{k}", p, result)
    shapes = [(1, 768, 768), (1, 3072, 768), (1, 4096, 4096), (4, 2048, 2048), (16, 3072, 768)]
    shapes += [(128, 384, 1536), (128, 3072, 768), (197, 768, 768), (700, 100, 300)]
    for m, n, k in shapes:
        yield Case("dense", f"linear {m}x{n}x{k}", *linear(m, n, k), weights=normal((n, k)))
    for m, n, k in [(1, 2000, 2000), (64, 64, 4096), (333, 333, 333)]:
        yield Case("dense", f"transposed product {m}x{n}x{k}", *linear(m, n, k))
    for b, m, n, k in [(12, 128, 128, 64), (12, 197, 64, 197), (512, 8, 8, 8), (32, 1, 1024, 128)]:
        p = Program()
        inputs = [p.argument(b, m, k), p.argument(b, k, n)]
        result = p.named("batch_matmul", inputs, p.zeros((b, m, n)))
        yield Case("dense", f"batch_matmul {b}x{m}x{n}x{k}", p, result)


def window(kind: str, size: int, inputs: int, outputs: int, taps: int, stride: int) -> Case:
    p = Program()
    first = "nchw" in kind

    def image(extent: int, channels: int) -> list[int]:
        return [1, channels, extent, extent] if first else [1, extent, extent, channels]

    border = [0, 0, taps // 2, taps // 2] if first else [0, taps // 2, taps // 2, 0]
    padded = p.pad(p.argument(*image(size, inputs)), border)
    shape = [taps, taps]
    if kind.startswith("conv"):
        shape = [outputs, inputs, *shape] if first else [*shape, inputs, outputs]
    elif kind.startswith("depthwise"):
        shape = [inputs, *shape] if first else [*shape, inputs]
    pools = kind.startswith("pooling")
    result = p.named(
        f"{kind} {{strides = dense<{stride}> : tensor<2xi64>}}",
        [padded, p.empty(shape) if pools else p.argument(*shape)],
        p.zeros(image((padded.shape[2] - taps) // stride + 1, outputs)),
    )
    name = f"{kind} {size}x{size}x{inputs} to {outputs}, {taps}x{taps}/{stride}"
    return Case("dense", name, p, result, weights=None if pools else normal(shape))


def windows() -> Iterator[Case]:
    layers = [(224, 3, 64, 7, 2), (56, 64, 64, 3, 1), (56, 256, 64, 1, 1), (28, 128, 256, 3, 2)]
    layers += [(14, 256, 256, 3, 1), (7, 512, 512, 3, 1), (35, 48, 64, 5, 1)]
    for kind in ("conv_2d_nchw_fchw", "conv_2d_nhwc_hwcf"):
        for layer in layers:
            yield window(kind, *layer)
    for kind in ("depthwise_conv_2d_nchw_chw", "depthwise_conv_2d_nhwc_hwc"):
        for size, channels, taps, stride in [(112, 32, 3, 1), (56, 144, 3, 2), (14, 384, 5, 1)]:
            yield window(kind, size, channels, channels, taps, stride)
    for kind in ("pooling_nchw_max", "pooling_nhwc_max", "pooling_nchw_sum", "pooling_nhwc_sum"):
        yield window(kind, 112, 64, 64, 3, 2)


def cheaper() -> Iterator[Case]:
    """Kernels that do less than dense f32 arithmetic: one family for each algorithm."""
    layers = [(112, 32, 32), (56, 64, 128), (28, 128, 128), (20, 96, 192), (14, 512, 256)]
    for kind in ("conv_2d_nchw_fchw", "conv_2d_nhwc_hwcf"):
        for layer in layers:
            yield replace(window(kind, *layer, 3, 1), family="winograd")
    narrow = "quantize=true narrow-compute=true formats=int16"
    coarse = "quantize=true narrow-compute=true formats=byte quality-weight=0"
    shapes = [(32, 1024, 1024), (128, 384, 1536), (197, 3072, 768), (3136, 256, 64), (700, 96, 300)]
    for m, n, k in shapes:
        name = f"linear {m}x{n}x{k} in"
        yield Case("words", f"{name} int16", *linear(m, n, k), narrow, normal((n, k)))
        yield Case("bytes", f"{name} bytes", *linear(m, n, k), coarse, normal((n, k)))
        p = Program("i8")
        result = p.named("matmul", [p.argument(m, k), p.argument(k, n)], p.zeros((m, n), "i32"))
        yield Case("bytes", f"{name} i8", p, result, weights=normal_bytes((k, n)))
    for sizes in [(56, 64, 64, 5, 1), (28, 128, 256, 3, 2), (14, 256, 512, 1, 1)]:
        case = window("conv_2d_nhwc_hwcf", *sizes)
        yield replace(case, family="words", name=f"{case.name} in int16", options=narrow)
        yield replace(case, family="bytes", name=f"{case.name} in bytes", options=coarse)
    for size, inputs, outputs, taps, stride, density in [
        (56, 64, 64, 3, 1, 0.1),
        (56, 128, 128, 3, 2, 0.1),
        (28, 128, 128, 3, 1, 0.05),
        (14, 256, 256, 3, 1, 0.1),
        (7, 512, 512, 3, 1, 0.1),
        (35, 48, 64, 5, 1, 0.2),
    ]:
        case = window("conv_2d_nchw_fchw", size, inputs, outputs, taps, stride)
        weights = normal((outputs, inputs, taps, taps), density)
        yield replace(
            case, family="nonzeros", name=f"{case.name} at {density:.0%}", weights=weights
        )


ADD = "%r = arith.addf %a, %b : !t"
SUM = "%r = arith.addf %a, %out : !t"
COPY = "%r = arith.bitcast %a : !t to !t"
UNARY = {
    "relu": "%z = arith.constant 0.0 : !t\n%r = arith.maximumf %a, %z : !t",
    "exp": "%r = math.exp %a : !t",
    "tanh": "%r = math.tanh %a : !t",
    "gelu": "%e = math.erf %a : !t\n%p = arith.mulf %a, %e : !t\n%r = arith.addf %p, %a : !t",
    "reciprocal root": "%s = arith.mulf %a, %a : !t\n%r = math.rsqrt %s : !t",
    "sine": "%r = math.sin %a : !t",
}


def streams() -> Iterator[Case]:
    def case(name: str, p: Program, result: Tensor) -> Case:
        return Case("streaming", f"{name} {describe(p.arguments[0].shape)}", p, result)

    sizes = [(96, 256), (300, 500), (700, 1000), (1500, 1500), (2500, 2500), (4096, 4096)]
    for shape in sizes:
        p = Program()
        yield case("add", p, p.map([p.argument(*shape), p.argument(*shape)], ADD))
        p = Program()
        yield case("row sum", p, p.generic("i,j; i", [p.argument(*shape)], p.zeros(shape[:1]), SUM))
    for name, body in UNARY.items():
        for shape in (sizes[1], sizes[3] if name == "sine" else sizes[5]):
            p = Program()
            yield case(name, p, p.map([p.argument(*shape)], body))
    for shape in [(256, 256), (1000, 1000), (2048, 2048), (3000, 5000)]:
        p = Program()
        out = p.empty(shape[::-1])
        yield case("transpose", p, p.generic("j,i; i,j", [p.argument(*shape)], out, COPY))
        p = Program()
        out = p.zeros(shape[1:])
        yield case("column sum", p, p.generic("i,j; j", [p.argument(*shape)], out, SUM))
    for shape in [(128, 768), (1536, 512), (4000, 4000)]:
        p = Program()
        text = f"linalg.softmax dimension(1) ins(%arg0 : !result) outs({p.empty(shape).name}"
        yield case("softmax", p, p.add(p.argument(*shape).shape, text + " : !result) -> !result"))
        p = Program()
        inputs = [p.argument(*shape), p.argument(shape[1])]
        yield case("bias", p, p.generic("i,j; j; i,j", inputs, p.empty(shape), ADD))
    for source, target, op in [("f32", "f16", "truncf"), ("i8", "f32", "sitofp")]:
        p = Program(source)
        body = f"%r = arith.{op} %a : {source} to !t"
        yield case(f"{source} to {target}", p, p.map([p.argument(700, 1000)], body, target))
    for element, op in [("f64", "mulf"), ("i32", "muli"), ("i8", "addi"), ("f32", "divf")]:
        p = Program(element)
        inputs = [p.argument(300, 500), p.argument(300, 500)]
        yield case(f"{op} {element}", p, p.map(inputs, f"%r = arith.{op} %a, %b : !t"))


def copies() -> Iterator[Case]:
    for rows, columns in [(200, 300), (1000, 1024), (4000, 3000)]:
        size = f"{rows}x{columns}"
        for axis in (0, 1):
            p = Program()
            a, _ = p.argument(rows, columns), p.argument(rows, columns)
            text = f"tensor.concat dim({axis}) %arg0, %arg1 : ({a.type}, {a.type}) -> !result"
            result = p.add((rows * (2 - axis), columns * (1 + axis)), text)
            yield Case("copies", f"concat along {axis} {size}", p, result)
        p = Program()
        whole, row = p.argument(rows, columns), p.argument(1, columns)
        text = f"tensor.insert_slice %arg1 into %arg0[5, 0] [1, {columns}] [1, 1] : {row.type}"
        yield Case("copies", f"update a row {size}", p, p.add(whole.shape, text + " into !result"))
        p = Program()
        whole, shape = p.argument(rows, columns), [rows, columns // 2]
        text = f"tensor.extract_slice %arg0[0, 0] {shape} [1, 2] : {whole.type} to !result"
        yield Case("copies", f"every other column {size}", p, p.add(shape, text))
        p = Program()
        yield Case("copies", f"pad {size}", p, p.pad(p.argument(rows, columns), (1, 1)))
        p = Program()
        yield Case("copies", f"fill {size}", p, p.zeros((rows, columns)))


def quantized() -> Iterator[Case]:
    loose = "max-error=0.15 quality-weight=0"
    formats = ["f16", "int8 activations=keep", "int8-g32 activations=keep"]
    formats += [
        "int4-g32 activations=keep",
        "int4-g32 activations=int8",
        "int6-g32 activations=int8",
    ]
    for m, n, k in [(1, 768, 768), (1, 4096, 4096), (2, 3072, 768), (4, 2048, 2048)]:
        for each in formats:
            options = f"{loose} narrow-compute=true formats={each}"
            name = f"linear {m}x{n}x{k} {each}"
            yield Case("quantized", name, *linear(m, n, k), options, normal((n, k)))


def sparse() -> Iterator[Case]:
    matrices = [(512, 512, 0.1), (768, 3072, 0.05), (2000, 2000, 0.002), (2048, 2048, 0.02)]
    matrices += [(3000, 3000, 0.1), (200, 5000, 0.01)]
    for n, k, density in matrices:
        for m in (1, 16, 128):
            name = f"linear {m}x{n}x{k} at {density:.1%}"
            yield Case("sparse", name, *linear(m, n, k), weights=normal((n, k), density))


def gathers() -> Iterator[Case]:
    index = "%at = arith.index_cast %a : i32 to index\n"
    tables = [(1000, 64, 4096), (30000, 384, 128), (30000, 768, 2048), (1000000, 16, 100000)]
    for rows, width, lookups in [*tables, (200000, 128, 20000)]:
        name = f"{lookups} rows of {rows}x{width}"
        p = Program()
        table, indices = p.argument(rows, width), p.argument(lookups, element="i32")
        body = f"{index}%j = linalg.index 1 : index\n%r = tensor.extract %arg0[%at, %j] : "
        result = p.generic("i; i,j", [indices], p.empty((lookups, width)), body + table.type)
        yield Case("gathers", name, p, result, ranges={1: rows})
    for rows, width, lookups in tables[:3]:
        p = Program()
        table, indices = p.argument(rows, width), p.argument(lookups // 32, 32, element="i32")
        body = f"{index}%j = linalg.index 1 : index\n%e = tensor.extract %arg0[%at, %j] : "
        body += f"{table.type}\n%r = arith.addf %e, %out : !t"
        result = p.generic("i,k; i,j", [indices], p.zeros((lookups // 32, width)), body)
        yield Case("gathers", f"bags of {lookups} in {rows}x{width}", p, result, ranges={1: rows})
    for size in (256, 50000, 1000000, 30000000):
        for lookups in (20000, 2000000):
            p = Program()
            table, indices = p.argument(size), p.argument(lookups, element="i32")
            result = p.map([indices], f"{index}%r = tensor.extract %arg0[%at] : {table.type}")
            yield Case("gathers", f"{lookups} elements of {size}", p, result, ranges={1: size})


def plain_loops() -> Iterator[Case]:
    def case(name: str, p: Program, result: Tensor) -> Case:
        return Case("plain loops", f"{name} {describe(result.shape)}", p, result)

    for n in (64, 200, 512):
        p = Program()
        inputs = [p.argument(n // 2, n), p.argument(n, n)]
        body = "%p = arith.mulf %a, %b : !t\n%r = arith.addf %out, %p : !t"
        result = p.generic("i floordiv 2,k; k,j; i,j", inputs, p.zeros((n, n)), body)
        yield case("product with repeated rows", p, result)
    check = '%ok = arith.cmpf ord, %a, %a : !t\ncf.assert %ok, "not a number"\n'
    reverse = "%i = linalg.index 0 : index\n%j = linalg.index 1 : index\n"
    for n in (200, 1500):
        for name, maps, source in [
            ("upsample", "i floordiv 2,j floordiv 2; i,j", (n // 2, n // 2)),
            ("repeat rows", "i mod 10,j; i,j", (10, n)),
            ("repeat columns", "i,j mod 25; i,j", (n, 25)),
        ]:
            p = Program()
            yield case(name, p, p.generic(maps, [p.argument(*source)], p.empty((n, n)), COPY))
        for name in ("relu", "exp"):
            p = Program()
            yield case(f"checked {name}", p, p.map([p.argument(n, n)], check + UNARY[name]))
        p = Program()
        result = p.generic("i,j; i", [p.argument(n, n)], p.zeros([n]), check + SUM)
        yield case("checked row sum", p, result)
        p = Program()
        body = f"{reverse}%n = arith.constant {n - 1} : index\n%k = arith.subi %n, %j : index\n"
        body += f"%r = tensor.extract %arg0[%i, %k] : {p.argument(n, n).type}"
        yield case("flip", p, p.generic("i,j", [], p.empty((n, n)), body))
        p = Program()
        body = f"{reverse}%r = tensor.extract %arg0[%j, %i] : {p.argument(n, n).type}"
        yield case("transpose by index", p, p.generic("i,j", [], p.empty((n, n)), body))
        p = Program("complex<f32>")
        inputs = [p.argument(n, n), p.argument(n, n)]
        yield case("complex sum", p, p.map(inputs, "%r = complex.add %a, %b : !t"))


def get_cases() -> list[Case]:
    families = (products, windows, streams, copies, quantized, sparse, gathers, plain_loops)
    return [case for family in (*families, cheaper) for case in family()]
