"""Writes loops and linalg ops as Python, and gives their MLIR text.

    def add_row(i, total): return [total + x[i]]
    [total] = code.loop(x.shape[0], [code.constant(0.0, "f32")], add_row)

Tensors are values: `x.put(subscript, element)` gives a new one. Bufferization saves the copy.
"""

import itertools
import struct
from collections.abc import Callable, Sequence
from typing import Any, Union

Number = Union["Value", int, float]
Body = Callable[..., Sequence["Value"]]
FLOAT_BITS = {"f16": 16, "bf16": 16, "f32": 32, "f64": 64}


def join(items: Sequence[Any]) -> str:
    return ", ".join(map(str, items))


def types(values: Sequence["Value"]) -> str:
    return join([each.type for each in values])


class Value:
    """A scalar, or a tensor if it has `sizes`. None is a dynamic size."""

    def __init__(
        self, code: "Code", name: str, element: str, sizes: Sequence[int | None] | None = None
    ) -> None:
        self.code, self.name, self.element, self.sizes = code, name, element, sizes
        self.is_float = element in FLOAT_BITS

    def __str__(self) -> str:
        return self.name

    @property
    def type(self) -> str:
        if self.sizes is None:
            return self.element
        return f"tensor<{''.join(f'{n}x' for n in self.sizes).replace('None', '?')}{self.element}>"

    @property
    def bits(self) -> int:
        return FLOAT_BITS.get(self.element) or int(self.element[1:].replace("ndex", "64"))

    # Scalars.

    def apply(self, op: str, *others: Number) -> "Value":
        operands = [self, *(self.code.constant(each, self.element) for each in others)]
        return self.code.op(f"{op} {join(operands)} : {self.type}", self.element)

    def compute(self, stem: str, other: Number) -> "Value":
        is_complex = self.element.startswith("complex")
        return self.apply(
            f"complex.{stem}" if is_complex else f"arith.{stem}{'f' if self.is_float else 'i'}",
            other,
        )

    def __add__(self, other: Number) -> "Value":
        return self.compute("add", other)

    def __sub__(self, other: Number) -> "Value":
        return self.compute("sub", other)

    def __mul__(self, other: Number) -> "Value":
        return self.compute("mul", other)

    def __and__(self, other: Number) -> "Value":
        return self.compute("and", other)

    def __or__(self, other: Number) -> "Value":
        return self.compute("or", other)

    def __xor__(self, other: Number) -> "Value":
        return self.compute("xor", other)

    def compare(self, predicate: str, other: Number) -> "Value":
        op, other = "cmpf" if self.is_float else "cmpi", self.code.constant(other, self.element)
        return self.code.op(f"arith.{op} {predicate}, {self}, {other} : {self.type}", "i1")

    def select(self, yes: Number, no: Number) -> "Value":
        element = next(each.element for each in (yes, no) if isinstance(each, Value))
        yes, no = self.code.constant(yes, element), self.code.constant(no, element)
        return self.code.op(f"arith.select {self}, {yes}, {no} : {element}", element)

    def to(self, element: str, op: str = "") -> "Value":
        """Without an `op`, converts among floats or among signed integers."""
        if element == self.element:
            return self
        if not op and "index" in (element, self.element):
            op = "index_cast"
        elif not op:
            widens = Value(self.code, "", element).bits > self.bits
            op = (("truncf", "extf") if self.is_float else ("trunci", "extsi"))[widens]
        return self.code.op(f"arith.{op} {self} : {self.element} to {element}", element)

    # Tensors.

    @property
    def shape(self) -> list[Any]:
        """Each size as an int, or else as a value."""
        assert self.sizes is not None
        return [
            self.code.op(f"tensor.dim {self}, {self.code.index(axis)} : {self.type}", "index")
            if size is None
            else size
            for axis, size in enumerate(self.sizes)
        ]

    def at(self, subscript: Sequence[Number]) -> str:
        return f"{self}[{join([self.code.index(each) for each in subscript])}] : {self.type}"

    def get(self, *subscript: Number) -> "Value":
        return self.code.op(f"tensor.extract {self.at(subscript)}", self.element)

    def put(self, subscript: Sequence[Number], element: "Value") -> "Value":
        return self.code.op(
            f"tensor.insert {element} into {self.at(subscript)}", self.element, self.sizes
        )

    def with_sizes(self, sizes: Sequence[int | None] | None) -> "Value":
        """The same tensor, with more or less known of its shape."""
        if sizes == self.sizes:
            return self
        other = Value(self.code, "", self.element, sizes)
        return self.code.op(
            f"tensor.cast {self} : {self.type} to {other.type}", self.element, sizes
        )

    def cut(self, offsets: Sequence[Any], shape: Sequence[Any]) -> "Value":
        part = Value(self.code, "", self.element, get_sizes(shape))
        place = describe_slice(offsets, shape)
        text = f"tensor.extract_slice {self}{place} : {self.type} to {part.type}"
        return self.code.op(text, part.element, part.sizes)

    def paste(self, offsets: Sequence[Any], part: "Value") -> "Value":
        place = describe_slice(offsets, part.shape)
        text = f"tensor.insert_slice {part} into {self}{place} : {part.type} into {self.type}"
        return self.code.op(text, self.element, self.sizes)


def get_sizes(shape: Sequence[Any]) -> list[int | None]:
    return [size if isinstance(size, int) else None for size in shape]


def describe_slice(offsets: Sequence[Any], shape: Sequence[Any]) -> str:
    return f"[{join(offsets)}] [{join(shape)}] [{join([1] * len(shape))}]"


class Code:
    def __init__(self) -> None:
        self.lines: list[str] = []
        self.numbers = itertools.count()

    def new(self, element: str, sizes: Sequence[int | None] | None = None) -> Value:
        return Value(self, f"%v{next(self.numbers)}", element, sizes)

    def op(self, text: str, element: str, sizes: Sequence[int | None] | None = None) -> Value:
        self.lines.append(f"{(result := self.new(element, sizes))} = {text}")
        return result

    def constant(self, number: Number, element: str) -> Value:
        if isinstance(number, Value):
            return number
        if element.startswith("complex"):
            part = element[8:-1]
            text = f"complex.constant [{float(number)} : {part}, 0.0 : {part}] : {element}"
            return self.op(text, element)
        if element in FLOAT_BITS:
            # Only the bits can spell an infinity.
            bits = struct.pack(">d", number).hex()
            return self.op(f"arith.constant 0x{bits} : f64", "f64").to(element)
        return self.op(f"arith.constant {int(number)} : {element}", element)

    def index(self, number: Number) -> Value:
        return self.constant(number, "index").to("index")

    def check(self, condition: Value, message: str) -> None:
        self.lines.append(f'cf.assert {condition}, "{message}"')

    def empty(self, shape: Sequence[Any], element: str) -> Value:
        like = Value(self, "", element, get_sizes(shape))
        dynamic = [size for size in shape if not isinstance(size, int)]
        return self.op(f"tensor.empty({join(dynamic)}) : {like.type}", element, like.sizes)

    def full(self, shape: Sequence[Any], number: Number, element: str) -> Value:
        empty, value = self.empty(shape, element), self.constant(number, element)
        text = f"linalg.fill ins({value} : {element}) outs({empty} : {empty.type}) -> {empty.type}"
        return self.op(text, element, empty.sizes)

    def like(self, values: Sequence[Value]) -> list[Value]:
        return [self.new(each.element, each.sizes) for each in values]

    def end_region(self, terminator: str, values: Sequence[Value], after: str = "") -> None:
        self.lines.append(f"{terminator} {join(values)} : {types(values)} }} {after}")

    def loop(
        self, end: Number, carried: Sequence[Value], body: Body, start: Number = 0
    ) -> list[Value]:
        """`body` takes the index and the carried values, and returns their next values."""
        bounds = f"{self.index(start)} to {self.index(end)} step {self.index(1)}"
        index, inner, results = self.new("index"), self.like(carried), self.like(carried)
        pairs = join([f"{new} = {old}" for new, old in zip(inner, carried, strict=True)])
        head = f"scf.for {index} = {bounds} iter_args({pairs}) -> ({types(carried)})"
        self.lines.append(f"{join(results)} = {head} {{")
        self.end_region("scf.yield", body(index, *inner))
        return results

    def nest(self, shape: Sequence[Any], carried: Sequence[Value], body: Body) -> Sequence[Value]:
        """The same with a loop for each size. `body` takes the list of their indices."""
        if not shape:
            return body([], *carried)

        def inner(first: Value, *values: Value) -> Sequence[Value]:
            return self.nest(shape[1:], values, lambda rest, *each: body([first, *rest], *each))

        return self.loop(shape[0], carried, inner)

    def update_if(self, condition: Value, old: Sequence[Value], body: Body) -> list[Value]:
        results = self.like(old)
        self.lines.append(f"{join(results)} = scf.if {condition} -> ({types(old)}) {{")
        self.end_region("scf.yield", body(*old), "else {")
        self.end_region("scf.yield", old)
        return results

    def generic(
        self,
        kinds: str,
        inputs: Sequence[tuple[Value, Sequence[Any]]],
        outputs: Sequence[tuple[Value, Sequence[Any]]],
        body: Body,
        attributes: str = "",
    ) -> list[Value]:
        """`kinds` has p for each parallel loop and r for each reduction.

        An operand comes with its subscript, in which an int is a loop and a string is an affine
        expression. `body` takes the list of the loops' indices, and an element of each operand.
        """
        loops = join([f"d{d}" for d in range(len(kinds))])
        maps = [
            f"affine_map<({loops}) -> ({join([f'd{i}' if isinstance(i, int) else i for i in at])})>"
            for _, at in (*inputs, *outputs)
        ]
        iterators = join(['"parallel"' if kind == "p" else '"reduction"' for kind in kinds])
        ins, outs = ([value for value, _ in some] for some in (inputs, outputs))
        results, elements = self.like(outs), [self.new(each.element) for each in (*ins, *outs)]
        self.lines += [
            f"{join(results)} = linalg.generic",
            f"{{indexing_maps = [{join(maps)}], iterator_types = [{iterators}]{attributes}}}",
            f"ins({join(ins)} : {types(ins)})" if ins else "",
            f"outs({join(outs)} : {types(outs)}) {{",
            f"^bb0({join([f'{each}: {each.type}' for each in elements])}):",
        ]
        indices = [self.op(f"linalg.index {d} : index", "index") for d in range(len(kinds))]
        self.end_region("linalg.yield", body(indices, *elements), f"-> ({types(outs)})")
        return results

    def map(
        self, shape: Sequence[Any], element: str, function: Callable[..., Value], *inputs: Value
    ) -> Value:
        """A tensor of `function(subscript, element of each input)`."""
        every = range(len(shape))
        operands = [(each, every) for each in inputs], [(self.empty(shape, element), every)]
        return self.generic("p" * len(shape), *operands, lambda *each: [function(*each[:-1])])[0]


def with_item(items: Sequence[Any], position: int, *new: Any) -> list[Any]:
    """`items` with the one at `position` replaced by `new`, or dropped."""
    return [*items[:position], *new, *items[position + 1 :]]
