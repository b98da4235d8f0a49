"""Adds the run-time checks that torch-mlir leaves out, where an integer input can end the process.

PyTorch raises an error for an index that is out of range and for a division by zero. Generated
code would read other memory, or trap. Integers that the model makes from shapes and constants, as
for a resize, stay unchecked, since a check keeps a loop from being vectorized.
"""

from collections.abc import Iterable
from typing import Any

from torch_mlir import ir
from torch_mlir.dialects import arith, cf, tensor

DIVISIONS = {f"arith.{name}{sign}i" for name in ("div", "rem", "floordiv") for sign in "su"}


def holds_integers(value: Any) -> bool:
    element = getattr(value.type, "element_type", None)
    return isinstance(element, ir.IntegerType) and element.width > 1


def add_guards(function: Any, ops: Iterable[Any]) -> None:
    """`ops` are those of `function`, outer ones first."""
    # What depends on the values of the integer inputs.
    unknown = {each for each in function.regions[0].blocks[0].arguments if holds_integers(each)}
    if not unknown:
        return
    for op in ops:
        operands = list(op.operands)
        if op.name == "tensor.dim" or unknown.isdisjoint(operands):
            continue
        unknown.update(op.results)
        if op.name == "linalg.generic":
            body = op.regions[0].blocks[0]
            pairs = zip(body.arguments, operands, strict=True)
            unknown.update(argument for argument, operand in pairs if operand in unknown)
        with ir.InsertionPoint(op), op.location:
            if op.name == "tensor.extract" and not has_guard(op):
                for axis, index in enumerate(operands[1:]):
                    if index in unknown:
                        size = tensor.dim(operands[0], arith.constant(index.type, axis))
                        fits = arith.cmpi(arith.CmpIPredicate.ult, index, size)
                        cf.assert_(fits, "an index is out of range")
            elif op.name in DIVISIONS and operands[1] in unknown:
                zero = arith.constant(operands[1].type, 0)
                is_safe = arith.cmpi(arith.CmpIPredicate.ne, operands[1], zero)
                cf.assert_(is_safe, "an integer is divided by zero")


def has_guard(op: Any) -> bool:
    """torch-mlir checks the indices of an embedding and of a gather itself."""
    siblings = op.block.operations if op.parent.name == "linalg.generic" else []
    return any(each.operation.name == "cf.assert" and "index" in str(each.msg) for each in siblings)
