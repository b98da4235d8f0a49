"""Takes ops that Ridge writes itself through PyTorch and torch-mlir, which see only their shapes.

A decomposition calls `own`. That is a custom op in the graph, a linalg op that stands in for it
while torch-mlir has the IR, and at last the code that `expansions.OWN` names.
"""

import itertools
import json
import re
from collections.abc import Sequence
from typing import Any

import torch
from torch import Tensor
from torch.fx import Graph
from torch_mlir import ir

from . import lowering
from .expansions import OWN_OP, replace
from .writer import Code, Value

aten = torch.ops.aten
LIBRARY = torch.library.Library("ridge", "DEF")
PARAMETERS = "str spec, Tensor first, Tensor? second, Tensor? third, Tensor? fourth"
LIBRARY.define(f"own({PARAMETERS}) -> Tensor")
LIBRARY.define(f"own_with_indices({PARAMETERS}) -> (Tensor, Tensor)")


def get_shape(spec: str, first: Any, *others: Any) -> Any:
    is_bags = json.loads(spec)[0] == "reduce_bags"
    return [others[1].shape[0], first.shape[1]] if is_bags else first.shape


def make_result(spec: str, first: Tensor, *others: Any) -> Tensor:
    return first.new_empty(get_shape(spec, first, *others))


def make_pair(spec: str, first: Tensor, *others: Any) -> tuple[Tensor, Tensor]:
    return first.new_empty(first.shape), first.new_empty(first.shape, dtype=torch.int64)


torch.library.register_fake("ridge::own", make_result, lib=LIBRARY)
torch.library.register_fake("ridge::own_with_indices", make_pair, lib=LIBRARY)


def own(name: str, *tensors: Tensor | None, with_indices: bool = False, **keywords: Any) -> Any:
    op = torch.ops.ridge.own_with_indices if with_indices else torch.ops.ridge.own
    return op(json.dumps([name, keywords]), *[*tensors, None, None, None][:4])


def find_equal_bags(graph: Graph) -> None:
    """PyTorch passes a matrix of indices as one row, with a range for the offsets."""
    for node in graph.find_nodes(op="call_function", target=torch.ops.ridge.own.default):
        name, keywords = json.loads(node.args[0])
        if name != "reduce_bags" or node.args[3].target is not aten.arange.start_step:
            continue
        indices, offsets = (each.meta["val"] for each in node.args[2:4])
        start, _, size = [*node.args[3].args, 1][:3]
        if (
            start == 0
            and isinstance(size, int)
            and is_known(indices.numel() == offsets.numel() * size)
        ):
            node.update_arg(0, json.dumps([name, {**keywords, "size": size}]))


def is_known(condition: Any) -> bool:
    """Asks without making the answer a condition on the dynamic sizes."""
    return bool(torch.fx.experimental.symbolic_shapes.statically_known_true(condition))


def read_type(code: Code, kind: Any) -> Value:
    """A value of the builtin type for one such as `!torch.vtensor<[2,?],si64>`."""
    found = re.fullmatch(r"!torch\.vtensor<\[(.*)\],[su]?(.*)>", str(kind))
    assert found, kind
    return code.new(found[2], [None if n == "?" else int(n) for n in found[1].split(",") if n])


def write_stand_in(op: Any, spec: str, tensors: Sequence[Any]) -> None:
    """Each axis of each operand has a loop of its own, so the op says nothing but their sizes."""
    code = Code()
    inputs, names = [read_type(code, each.type) for each in tensors], []
    for number, (value, tensor) in enumerate(zip(inputs, tensors, strict=True)):
        names.append(f"%tensor{number}: {tensor.type}")
        cast = f'"torch_c.to_builtin_tensor"(%tensor{number}) : ({tensor.type}) -> {value.type}'
        code.lines.append(f"{value} = {cast}")
    shape = get_shape(spec, *inputs)
    outputs = [code.empty(shape, read_type(code, each.type).element) for each in op.results]
    loops = itertools.count()
    operands = [(each, [next(loops) for _ in each.shape]) for each in (*inputs, *outputs)]
    results = code.generic(
        "p" * next(loops),
        operands[: len(inputs)],
        operands[len(inputs) :],
        lambda _, *elements: elements[len(inputs) :],
        f", doc = {ir.StringAttr.get(OWN_OP + spec)}",
    )
    returned = []
    for result, old in zip(results, op.results, strict=True):
        result = result.with_sizes(read_type(code, old.type).sizes)
        cast = f'"torch_c.from_builtin_tensor"({result}) : ({result.type}) -> {old.type}'
        returned.append(code.op(cast, str(old.type)))
    replace(op, tensors, names, code, returned)


def write_stand_ins(module: Any) -> None:
    """Replaces the custom ops of an imported module."""
    for op in list(lowering.walk(module.operation)):
        if op.name == "torch.operator" and op.attributes["name"].value.startswith("torch.ridge."):
            spec, *given = op.operands
            tensors = [each for each in given if str(each.type) != "!torch.none"]
            with module.context:
                write_stand_in(op, spec.owner.attributes["value"].value, tensors)
