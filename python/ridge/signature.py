"""What a compiled model takes and gives, and the checks on a call."""

import math
import operator
from collections.abc import Callable, Sequence
from dataclasses import asdict, dataclass, field
from typing import Any

from . import trees
from .errors import Error
from .native import Program
from .trees import Tree

# MLIR's element types, as NumPy and PyTorch name them.
DTYPES = {
    "i1": "bool",
    "index": "int64",
    "bf16": "bfloat16",
    **{f"f{bits}": f"float{bits}" for bits in (16, 32, 64)},
    **{f"complex<f{bits}>": f"complex{2 * bits}" for bits in (32, 64)},
    **{f"{sign}i{bits}": f"int{bits}" for sign in ("", "s") for bits in (8, 16, 32, 64)},
    **{f"ui{bits}": f"uint{bits}" for bits in (8, 16, 32, 64)},
}

# A number, the name of a dynamic size, or a list of an operator and its operands.
Formula = int | float | str | list[Any]
OPERATORS: dict[str, Callable[..., Any]] = {
    "+": lambda *terms: sum(terms),
    "*": lambda *factors: math.prod(factors),
    "**": operator.pow,
    "/": operator.truediv,
    "//": operator.floordiv,
    "%": operator.mod,
    "==": operator.eq,
    "!=": operator.ne,
    "<": operator.lt,
    "<=": operator.le,
    ">": operator.gt,
    ">=": operator.ge,
    "and": lambda *terms: all(terms),
    "or": lambda *terms: any(terms),
    "not": operator.not_,
    "max": max,
    "min": min,
    "floor": math.floor,
    "ceil": math.ceil,
    "trunc": math.trunc,
    "float": float,
}


def evaluate(formula: Formula, sizes: dict[str, int]) -> Any:
    if isinstance(formula, list):
        return OPERATORS[formula[0]](*(evaluate(each, sizes) for each in formula[1:]))
    return sizes[formula] if isinstance(formula, str) else formula


def spell(formula: Formula, is_operand: bool = False) -> str:
    if not isinstance(formula, list):
        return str(formula)
    name, operands = formula[0], formula[1:]
    if name.isalpha() and name not in ("and", "or"):
        return f"{name}({', '.join(spell(each) for each in operands)})"
    text = f" {name} ".join(spell(each, True) for each in operands)
    return f"({text})" if is_operand else text


def size_name(port: str, axis: int) -> str:
    return f"{port}.shape[{axis}]"


@dataclass
class Port:
    """One tensor that goes in or comes out. Dynamic sizes are -1."""

    name: str
    dtype: str
    shape: list[int]


@dataclass
class Signature:
    """The compiled function takes the tensors of the arguments, and then the state. It gives the
    tensors of the result, then the new value of each updated input, and then the new state.
    """

    names: list[str]
    arguments: list[Tree]
    # How many of the first arguments can be given by position.
    positional: int
    result: Tree
    inputs: list[Port]
    outputs: list[Port]
    # What the dynamic sizes must satisfy, over their `size_name`s.
    conditions: list[Formula] = field(default_factory=list)
    # Positions in `inputs` of those that the model updates in place.
    updated: list[int] = field(default_factory=list)
    # The buffers that it updates.
    state: list[Port] = field(default_factory=list)

    @classmethod
    def plain(cls, inputs: list[Port], outputs: list[Port]) -> "Signature":
        names, arguments = [port.name for port in inputs], [Tree("tensor") for _ in inputs]
        return cls(names, arguments, len(inputs), trees.tensors(len(outputs)), inputs, outputs)

    @classmethod
    def of_program(cls, program: Program) -> "Signature":
        for each in (*program.arguments, *program.results):
            if each.element not in DTYPES:
                raise Error(f"NumPy has no type for the function's {each.element} elements")
        inputs, outputs = (
            [Port(f"{stem}{i}", DTYPES[t.element], list(t.shape)) for i, t in enumerate(types)]
            for stem, types in (("arg", program.arguments), ("result", program.results))
        )
        return cls.plain(inputs, outputs)

    def results(self) -> list[Port]:
        """Of the compiled function."""
        return [*self.outputs, *(self.inputs[position] for position in self.updated), *self.state]

    def to_json(self) -> dict[str, Any]:
        data: dict[str, Any] = dict(vars(self), result=self.result.to_json())
        data["arguments"] = [tree.to_json() for tree in self.arguments]
        for key in ("inputs", "outputs", "state"):
            data[key] = [asdict(port) for port in data[key]]
        return data

    @classmethod
    def from_json(cls, data: dict[str, Any]) -> "Signature":
        data = dict(data, result=Tree.from_json(data["result"]))
        data["arguments"] = [Tree.from_json(tree) for tree in data["arguments"]]
        for key in ("inputs", "outputs", "state"):
            data[key] = [Port(**port) for port in data[key]]
        return cls(**data)

    def flatten(self, args: Sequence[Any], kwargs: dict[str, Any]) -> list[Any]:
        """The tensors of a call's arguments."""
        expected = f"expected {len(self.names)} arguments ({', '.join(self.names)})"
        if len(args) > self.positional:
            by_position = f", {self.positional} of them by position"
            expected += by_position if self.positional < len(self.names) else ""
            raise Error(f"{expected}, but got {len(args)}")
        given = dict(zip(self.names, args, strict=False))
        for name in kwargs:
            if name in given or name not in self.names:
                raise Error(f"{expected}, but got '{name}'" + " twice" * (name in given))
        given.update(kwargs)
        leaves: list[Any] = []
        for name, tree in zip(self.names, self.arguments, strict=True):
            if name not in given:
                raise Error(f"{expected}, but got {len(given)}: '{name}' is missing")
            tree.flatten(given[name], name, leaves)
        return leaves

    def check_shapes(self, shapes: Sequence[Sequence[int]]) -> None:
        sizes = {}
        for port, shape in zip(self.inputs, shapes, strict=True):
            if len(shape) != len(port.shape) or any(
                expected not in (-1, size) for expected, size in zip(port.shape, shape, strict=True)
            ):
                expected = str(tuple(port.shape)).replace("-1", "?")
                raise Error(
                    f"argument '{port.name}': expected the shape {expected}, but got {tuple(shape)}"
                )
            sizes.update({size_name(port.name, axis): size for axis, size in enumerate(shape)})
        for condition in self.conditions:
            try:
                holds = evaluate(condition, sizes)
            except ZeroDivisionError:
                holds = False
            if not holds:
                text = spell(condition)
                given = " and ".join(f"{name} is {n}" for name, n in sizes.items() if name in text)
                raise Error(f"expected {text}, but {given}")
