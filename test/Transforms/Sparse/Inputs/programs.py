"""Writes small linalg programs on random sparse constants."""

import numpy as np

DTYPES = {"f32": np.float32, "f64": np.float64, "i32": np.int32, "i8": np.int8, "f16": np.float16}


def tensor(shape, element="f32", encoding=None):
    sizes = "".join(f"{size}x" for size in shape)
    suffix = f", #sparse_tensor.encoding<{{{encoding}}}>" if encoding else ""
    return f"tensor<{sizes}{element}{suffix}>"


def rows(first="dense", block=(1, 1), transposed=False):
    i, j = ("j", "i") if transposed else ("i", "j")
    outer = [
        f"{dim} floordiv {side}" if side > 1 else dim
        for dim, side in zip((i, j), block, strict=True)
    ]
    inner = [
        f", {dim} mod {side} : dense" for dim, side in zip((i, j), block, strict=True) if side > 1
    ]
    return f"map = (i, j) -> ({outer[0]} : {first}, {outer[1]} : compressed{''.join(inner)})"


def record(kernel):
    name, _, fields = kernel.partition(",")
    return f'attrs = {{ridge.sparse = {{kernel = "{name}"{"," if fields else ""}{fields}}}}}'


def random_sparse(rng, shape, density, block=None):
    """Small whole numbers, in full blocks if `block` is given."""
    block = block or (1,) * len(shape)
    mask = rng.random([size // side for size, side in zip(shape, block, strict=True)]) < density
    values = rng.integers(1, 5, shape) * rng.choice([-1, 1], shape)
    return np.kron(mask, np.ones(block, int)) * values


def two_of_four(rng, shape, kept=0.9):
    """At most two nonzeros in each group of four, each kept with some chance."""
    ranks = rng.random((shape[0], shape[1] // 4, 4)).argsort(axis=2)
    return (ranks < 2).reshape(shape) * random_sparse(rng, shape, kept)


class Function:
    """Values are (name, type) pairs."""

    def __init__(self, name):
        self.name, self.arguments, self.lines = name, [], []

    def emit(self, text, result_type):
        self.lines.append(f"%{len(self.lines)} = {text}")
        return f"%{len(self.lines) - 1}", result_type

    def argument(self, shape, element="f32"):
        self.arguments.append((f"%arg{len(self.arguments)}", tensor(shape, element)))
        return self.arguments[-1]

    def constant(self, array, element="f32"):
        data = np.ascontiguousarray(array, DTYPES[element]).tobytes().hex()
        result = tensor(array.shape, element)
        return self.emit(f'arith.constant dense<"0x{data}"> : {result}', result)

    def convert(self, value, result):
        return self.emit(f"sparse_tensor.convert {value[0]} : {value[1]} to {result}", result)

    def cast(self, value, result):
        return self.emit(f"tensor.cast {value[0]} : {value[1]} to {result}", result)

    def empty(self, shape, element="f32"):
        return self.emit(f"tensor.empty() : {tensor(shape, element)}", tensor(shape, element))

    def fill(self, shape, element="f32", number=0):
        literal = number if element[0] == "i" else float(number)
        scalar = self.emit(f"arith.constant {literal} : {element}", element)
        return self.named("fill", [scalar], self.empty(shape, element))

    def operands(self, inputs, init):
        names, types = (", ".join(parts) for parts in zip(*inputs, strict=True))
        return f"ins({names} : {types}) outs({init[0]} : {init[1]})"

    def named(self, op, inputs, init):
        return self.emit(f"linalg.{op} {self.operands(inputs, init)} -> {init[1]}", init[1])

    def generic(self, subscripts, inputs, init, body, attributes="", yields="%r"):
        """`subscripts` is as in einsum, with 0 for a broadcast. The body reads %a, %b, ...
        and %out."""
        sources, output = subscripts.split("->")
        loops = sorted(set(sources + output) - set(",0"))
        maps = ", ".join(
            f"affine_map<({', '.join(loops)}) -> ({', '.join(operand)})>"
            for operand in [*sources.split(","), output]
        )
        kinds = ", ".join('"parallel"' if loop in output else '"reduction"' for loop in loops)
        names = [*"abcd"[: len(inputs)], "out"]
        elements = [element_of(value) for value in [*inputs, init]]
        block = ", ".join(
            f"%{name}: {element}" for name, element in zip(names, elements, strict=True)
        )
        return self.emit(
            f"linalg.generic {{indexing_maps = [{maps}], iterator_types = [{kinds}]}} "
            f"{self.operands(inputs, init)} {attributes} {{\n  ^bb0({block}):\n    {body}\n"
            f"    linalg.yield {yields} : {elements[-1]}\n  }} -> {init[1]}",
            init[1],
        )

    def einsum(self, subscripts, inputs, init, attributes=""):
        element = element_of(init)
        kind = element[0]
        body, product = [], None
        for name, value in zip("abcd", inputs, strict=False):
            factor = f"%{name}"
            if element_of(value) != element:
                cast = {"ff": "extf", "ii": "extsi", "if": "sitofp"}[element_of(value)[0] + kind]
                body.append(f"{factor}w = arith.{cast} {factor} : {element_of(value)} to {element}")
                factor += "w"
            if product:
                body.append(f"%p{name} = arith.mul{kind} {product}, {factor} : {element}")
                factor = f"%p{name}"
            product = factor
        body.append(f"%r = arith.add{kind} %out, {product} : {element}")
        return self.generic(subscripts, inputs, init, "\n    ".join(body), attributes)

    def call(self, callee, arguments, result):
        names, types = (", ".join(parts) for parts in zip(*arguments, strict=True))
        return self.emit(f"call @{callee.name}({names}) : ({types}) -> {result}", result)

    def finish(self, *results, is_private=False):
        names, types = (", ".join(parts) for parts in zip(*results, strict=True))
        arguments = ", ".join(f"{name}: {kind}" for name, kind in self.arguments)
        print(f"func.func {'private ' * is_private}@{self.name}({arguments}) -> ({types}) {{")
        print("".join(f"  {line}\n" for line in self.lines) + f"  return {names} : {types}\n}}")


def element_of(value):
    return value[1].split(",")[0].split("<")[-1].split("x")[-1].rstrip(">")
