"""What torch.export assumed about dynamic sizes, as conditions that each call is checked for."""

from collections.abc import Sequence
from typing import Any

import sympy
import torch
from torch.export.dynamic_shapes import Dim, _combine_args, _tree_map_with_path
from torch.utils._pytree import tree_map_only

from ..errors import Error
from ..signature import Formula, Signature, size_name

# The classes of SymPy and of PyTorch, as the operators of a `Formula`.
OPERATORS = {
    name: operator
    for operator, classes in {
        "+": "Add",
        "*": "Mul",
        "**": "Pow PowByNatural FloatPow",
        "/": "IntTrueDiv FloatTrueDiv",
        "//": "FloorDiv CleanDiv",
        "%": "Mod PythonMod",
        "==": "Equality",
        "!=": "Unequality",
        "<": "StrictLessThan",
        "<=": "LessThan",
        ">": "StrictGreaterThan",
        ">=": "GreaterThan",
        "and": "And",
        "or": "Or",
        "not": "Not",
        "max": "Max",
        "min": "Min",
        "floor": "floor FloorToInt",
        "ceil": "ceiling CeilToInt",
        "trunc": "TruncToInt",
        "float": "ToFloat",
    }.items()
    for name in classes.split()
}


def grow_dynamic_ones(module: Any, args: Any, kwargs: Any, dynamic_shapes: Any) -> Any:
    """torch.export fixes a dynamic size whose example is 1, so this makes each such size 2."""
    if not isinstance(dynamic_shapes, dict | tuple | list):
        return args, kwargs
    grown = {}

    def visit(path: Any, value: Any, axes: Any) -> None:
        if not (isinstance(value, torch.Tensor) and isinstance(axes, dict | tuple | list)):
            return
        tensor = value
        for axis, dim in axes.items() if isinstance(axes, dict) else enumerate(axes):
            if isinstance(dim, Dim) or dim == Dim.DYNAMIC:
                # A size such as `n + 1` follows its root.
                size_at = getattr(dim, "fn", int)
                if axis < value.dim() and value.shape[axis] == size_at(1) > 0:
                    tensor = tensor.index_select(axis, torch.arange(size_at(2)) % size_at(1))
        grown[id(value)] = tensor

    named = _combine_args(module, args, kwargs)
    inputs = named if isinstance(dynamic_shapes, dict) else type(dynamic_shapes)(named.values())
    _tree_map_with_path(visit, inputs, dynamic_shapes, tree_name="inputs")
    return tree_map_only(torch.Tensor, lambda each: grown.get(id(each), each), (args, kwargs))


def to_formula(expression: Any, symbols: dict[Any, Formula]) -> Formula:
    if expression in symbols:
        return symbols[expression]
    if expression.is_Number:
        return int(expression) if expression.is_Integer else float(expression)
    if (name := type(expression).__name__) not in OPERATORS:
        raise Error(f"the dynamic sizes must satisfy {expression}, which Ridge cannot check")
    return [OPERATORS[name], *(to_formula(each, symbols) for each in expression.args)]


def find_conditions(
    program: Any, functional: Any, inputs: Sequence[Any], signature: Signature
) -> list[Formula]:
    """`inputs` are the nodes of `signature.inputs`, in `functional`, which `program` became."""
    sizes = {
        size_name(port.name, axis): size
        for port, node in zip(signature.inputs, inputs, strict=True)
        for axis, size in enumerate(node.meta["val"].shape)
        if isinstance(size, torch.SymInt)
    }
    if not sizes:
        return []
    symbols: dict[Any, Formula] = {}
    conditions: list[Formula] = []
    # The first size that has a symbol defines it, plain ones before those such as 2 * n + 1.
    for name, size in sorted(sizes.items(), key=lambda item: not item[1].node.expr.is_Symbol):
        expression = size.node.expr
        if new := expression.free_symbols - symbols.keys():
            symbol = new.pop()
            scale, offset = expression.coeff(symbol), expression.subs(symbol, 0)
            if expression.is_Symbol:
                symbols[symbol] = name
                continue
            if new or not scale.is_Integer:
                raise Error(f"{name} is {expression}, which Ridge cannot check")
            symbols[symbol] = ["//", ["+", name, -int(offset)], int(scale)]
        conditions.append(["==", name, to_formula(expression, symbols)])

    for symbol, formula in symbols.items():
        if bounds := program.range_constraints.get(
            symbol, functional.range_constraints.get(symbol)
        ):
            # torch.export starts every range at 2, only so as not to treat 1 as a special case.
            conditions.append([">=", formula, int(bounds.lower) if bounds.lower > 2 else 1])
            if isinstance(bounds.upper, sympy.Integer):
                conditions.append(["<=", formula, int(bounds.upper)])
    environment = next(iter(sizes.values())).node.shape_env
    for guard in environment.guards:
        expression = environment.replace(guard.expr)
        used = expression.free_symbols
        if used and used <= symbols.keys() and not only_excludes_one(expression):
            if (condition := to_formula(expression, symbols)) not in conditions:
                conditions.append(condition)
    return conditions


def only_excludes_one(guard: Any) -> bool:
    """Such a guard comes of asking whether a tensor is contiguous or is broadcast."""
    return isinstance(guard, sympy.Ne) and 1 in guard.args
