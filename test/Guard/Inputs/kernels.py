"""Checks that Ridge's kernels, priced as code, take about the time that they were planned at.

usage: kernels.py KIND TARGET THREADS [PASSES TO RUN AFTER THE KERNELS ARE MADE...]

The two times share the machine and `predict`, but no count: one comes from a schedule, and the
other from the loops, loads and arithmetic that were emitted for it.
"""

import json
import subprocess
import sys

import numpy as np

LIMIT = 1.5
kind, target, threads, *later = sys.argv[1:]
random = np.random.default_rng(0)


def tensor(*shape, element="f32"):
    return f"tensor<{''.join(f'{size}x' for size in shape)}{element}>"


class Function:
    """Values are pairs of a name and a shape."""

    def __init__(self, name, element="f32", attributes=""):
        self.name, self.element, self.attributes = name, element, attributes
        self.arguments, self.lines, self.types = [], [], {}

    def type(self, shape):
        return tensor(*shape, element=self.element)

    def argument(self, *shape):
        self.arguments.append(f"%a{len(self.arguments)}: {self.type(shape)}")
        return f"%a{len(self.arguments) - 1}", shape

    def add(self, text, shape):
        self.lines.append(f"%v{len(self.lines)} = {text}")
        return f"%v{len(self.lines) - 1}", shape

    def constant(self, array):
        data = array.astype(np.float32).tobytes().hex()
        return self.add(f'arith.constant dense<"0x{data}"> : {self.type(array.shape)}', array.shape)

    def op(self, name, inputs, shape, tail=None):
        out = self.type(shape)
        zero, _ = self.add(
            f"arith.constant {0.0 if 'f' in self.element else 0} : {self.element}", ()
        )
        init, _ = self.add(f"tensor.empty() : {out}", shape)
        fill = f"linalg.fill ins({zero} : {self.element}) outs({init} : {out}) -> {out}"
        init, _ = self.add(fill, shape)
        names = ", ".join(name for name, _ in inputs)
        types = ", ".join(self.types.get(name, self.type(shape)) for name, shape in inputs)
        return self.add(
            f"linalg.{name} ins({names} : {types}) outs({init} : {out}) {tail or '-> ' + out}",
            shape,
        )

    def returning(self, value):
        out = self.type(value[1])
        return (
            f"func.func @{self.name}({', '.join(self.arguments)}) -> {out} "
            f"attributes {{{self.attributes}}} {{\n"
            + "\n".join(self.lines)
            + f"\nreturn {value[0]} : {out}\n}}\n"
        )


def product(name, m, k, n, weights=None, then=None, **options):
    f = Function(f"{name}_{m}x{k}x{n}", **options)
    right = f.argument(k, n) if weights is None else f.constant(weights)
    result = f.op("matmul", [f.argument(m, k), right], (m, n))
    return f.returning(f.op(then, [result], (m, n)) if then else result)


def convolution(name, size, inputs, outputs, window, stride=1, **options):
    f = Function(f"{name}_{size}_{inputs}_{outputs}_{window}_{stride}", **options)
    side = (size - 1) * stride + window
    weights = f.constant(random.normal(size=(outputs, inputs, window, window)))
    op = f"conv_2d_nchw_fchw {{strides = dense<{stride}> : tensor<2xi64>}}"
    return f.returning(
        f.op(op, [f.argument(1, inputs, side, side), weights], (1, outputs, size, size))
    )


def simple(op, inputs, shape, tail=None):
    f = Function(f"{op.split()[0]}_{'x'.join(map(str, inputs[0]))}_to_{shape[0]}")
    return f.returning(f.op(op, [f.argument(*each) for each in inputs], shape, tail))


def softmax(rows, columns):
    f = Function(f"softmax_{rows}x{columns}")
    shape = (rows, columns)
    powers = f.op("exp", [f.argument(*shape)], shape)
    sums = f.op("reduce { arith.addf }", [powers], (rows,), "dimensions = [1]")
    spread = f.op("broadcast", [sums], shape, "dimensions = [1]")
    return f.returning(f.op("div", [powers, spread], shape))


def attention(heads, tokens, width):
    f = Function(f"attention_{heads}x{tokens}x{width}")
    keys, values = f.argument(heads, width, tokens), f.argument(heads, tokens, width)
    scores = f.op("batch_matmul", [f.argument(*values[1]), keys], (heads, tokens, tokens))
    return f.returning(f.op("batch_matmul", [f.op("exp", [scores], scores[1]), values], values[1]))


def sparse_argument(name, levels, columns):
    """The matrix is known only at run time, and the activation makes its product a kernel."""
    f = Function(f"{name}_argument_{columns}")
    matrix = f"tensor<2048x2048xf32, #sparse_tensor.encoding<{{map = (i, j) -> ({levels})}}>>"
    shape = (2048, columns) if columns > 1 else (2048,)
    f.arguments.append(f"%matrix: {matrix} {{ridge.sparsity = {{density = 0.02}}}}")
    f.types["%matrix"] = matrix
    op = "matmul" if columns > 1 else "matvec"
    return f.returning(f.op("abs", [f.op(op, [("%matrix", ()), f.argument(*shape)], shape)], shape))


def dense():
    for shape in [
        (512, 512, 512),
        (1001, 999, 333),
        (1, 2048, 2048),
        (7, 3000, 1500),
        (24, 24, 24),
    ]:
        yield product("matmul", *shape)
    yield product("layer", 128, 256, 512, random.normal(size=(256, 512)), then="tanh")
    yield product("doubles", 256, 256, 256, element="f64")
    yield product("integers", 256, 256, 256, element="i32")
    yield convolution("conv", 28, 32, 64, 3)
    yield convolution("conv", 56, 3, 32, 7, stride=2)
    yield simple("matvec", [(4096, 4096), (4096,)], (4096,))
    yield simple("batch_matmul", [(12, 128, 64), (12, 64, 128)], (12, 128, 128))
    yield simple("depthwise_conv_2d_nhwc_hwc", [(1, 58, 58, 96), (3, 3, 96)], (1, 56, 56, 96))
    yield simple("pooling_nchw_max", [(1, 64, 57, 57), (2, 2)], (1, 64, 56, 56))
    for size in (2000, 100_003, 5_000_000):
        yield simple("add", [(size,), (size,)], (size,))
    yield simple("exp", [(300, 1000)], (300, 1000))
    yield simple("erf", [(300, 1000)], (300, 1000))
    yield simple("log", [(300, 1000)], (300, 1000))
    yield simple("transpose", [(1000, 700)], (700, 1000), "permutation = [1, 0]")
    yield simple("reduce { arith.addf }", [(2000, 1000)], (2000,), "dimensions = [1]")
    yield simple("reduce { arith.addf }", [(2000, 1000)], (1000,), "dimensions = [0]")
    yield softmax(1024, 512)
    yield attention(8, 512, 64)


def quantized():
    for name, rows in [
        ("int8-g32", 1),
        ("int8-channel", 4),
        ("int6-g32", 1),
        ("int4-g32", 1),
        ("int4-g128-zp", 3),
        ("int4-g32", 96),
        ("bf16", 1),
    ]:
        weights, pin = random.normal(size=(256, 192)), f'ridge.precision = "{name}"'
        yield product(name.replace("-", "_"), rows, 256, 192, weights, attributes=pin)
    yield convolution("int8", 14, 32, 32, 3, attributes='ridge.precision = "int8-g32"')


def sparse():
    def pruned(density, block=1):
        kept = random.random((512 // block, 512 // block)) < density
        return np.kron(kept, np.ones((block, block))) * random.normal(size=(512, 512))

    rows, columns = np.indices((512, 512))
    matrices = {
        "thin": pruned(0.01),
        "pruned": pruned(0.08),
        "blocks": pruned(0.05, 4),
        "banded": pruned(1) * (abs(rows - columns) < 3),
        "skewed": pruned(1) * (random.random((512, 512)) < 2 / (rows + 8)),
    }
    for name, matrix in matrices.items():
        f = Function(f"{name}_matvec")
        yield f.returning(f.op("matvec", [f.constant(matrix), f.argument(512)], (512,)))
        f = Function(f"{name}_matmul")
        yield f.returning(f.op("matmul", [f.constant(matrix), f.argument(512, 100)], (512, 100)))
    yield product("layer", 32, 512, 512, matrices["pruned"])
    for columns in (1, 64):
        yield sparse_argument("csr", "i : dense, j : compressed", columns)
        yield sparse_argument("dcsr", "i : compressed, j : compressed", columns)


def run(text, *arguments):
    done = subprocess.run(["ridge-opt", *arguments], input=text, capture_output=True, text=True)
    assert done.returncode == 0, done.stderr
    return done


machine = f"target={target} threads={threads}"
roofline = f"--ridge-roofline={machine} format=json"
options = f"{machine} quantize={kind == 'quantized'}".replace("True", "1").replace("False", "0")
source = "".join({"dense": dense, "quantized": quantized, "sparse": sparse}[kind]())
planned = run(source, f"--ridge-optimize={options} apply=false", roofline)
emit = [f"--ridge-apply-tiles=target={target}", "--ridge-emit-sparse-kernels"]
priced = run(planned.stdout, *emit, *later, roofline, "-o", "/dev/null")

functions = {function["name"]: function for function in json.loads(priced.stderr)["functions"]}
wrong = []
for plan in json.loads(planned.stderr)["functions"]:
    code = functions[plan["name"]]
    details = [key for op in plan["ops"] for key in op.get("details", {})]
    assert {"dense": "schedule"}.get(kind, kind) in details, plan
    assert not code["total"]["unknown_ops"], code
    assert any(op.get("body", "").startswith("ridge_") for op in code["ops"]), code
    ratio = code["total"]["seconds"] / plan["total"]["seconds"]
    print(f"{plan['name']:40} planned {plan['total']['seconds']:.3g} s, ratio {ratio:.2f}")
    if not 1 / LIMIT <= ratio <= LIMIT:
        wrong.append(plan["name"])
assert not wrong, wrong
