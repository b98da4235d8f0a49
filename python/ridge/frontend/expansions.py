"""Writes out the ops that torch-mlir leaves: those of its `tm_tensor`, and Ridge's own.

torch-mlir's own expansions work on buffers, sort in quadratic time and check no index.
"""

import json
from collections.abc import Callable, Sequence
from typing import Any

from torch_mlir import ir

from . import scans, sorting
from .writer import Code, Value, join, types, with_item

# Stands where the body of the op that is being expanded is to go.
COMBINE = "ridge.combine"
# Starts the `doc` of a stand-in for one of Ridge's ops. Its name and keywords follow, as JSON.
OWN_OP = "ridge:"


def apply(x: Value, *, op: str) -> list[Value]:
    return [x.code.map(x.shape, x.element, lambda _, element: element.apply(op), x)]


OWN: dict[str, Callable[..., list[Value]]] = {
    each.__name__: each
    for each in (apply, scans.accumulate, scans.find_records, scans.scatter, scans.reduce_bags)
}


def combine(first: Value, second: Value) -> Value:
    signature = f"({types([first, second])}) -> {first.type}"
    return first.code.op(f'"{COMBINE}"({first}, {second}) : {signature}', first.element)


def expand_scatter(op: Any, updates: Value, indices: Value, target: Value) -> Sequence[Value]:
    """Row i of the indices says where slice i of the updates starts, on the mapped axes."""
    code, (count, *inner), shape = target.code, updates.shape, target.shape

    def update_slice(i: Value, target: Value) -> Sequence[Value]:
        start = [code.index(0)] * len(shape)
        for column, axis in enumerate(op.attributes["dimension_map"]):
            start[axis] = scans.locate(indices.get(i, column), shape[axis])

        def update(within: list[Value], target: Value) -> list[Value]:
            # The slice's axes are the last of the target's.
            steps: list[Any] = [*[0] * len(shape), *within][len(within) :]
            at = [first + step for first, step in zip(start, steps, strict=True)]
            return [target.put(at, combine(updates.get(i, *within), target.get(*at)))]

        return code.nest(inner, [target], update)

    return code.loop(count, [target], update_slice)


def expand_scan(op: Any, x: Value, _: Value, totals: Value) -> Sequence[Value]:
    """An inclusive scan. Its second result, the totals, is one that torch-mlir never reads."""
    assert op.attributes["inclusive"].value and not list(op.results[1].uses)

    def step(position: Value, element: Value, total: Value) -> list[Value]:
        return [position.compare("eq", 0).select(element, combine(total, element))] * 2

    axis = op.attributes["dimension"].value
    return [*scans.scan(x, axis, [(0, x.element)], [x.element], step), totals]


def count_used(op: Any, axis: int) -> int | None:
    """How many of a sort's first elements are read, if only slices read them, as for a top-k."""
    ends = []
    for use in (use for result in op.results for use in result.uses):
        if use.owner.operation.name != "tensor.extract_slice":
            return None
        names = "static_offsets", "static_sizes", "static_strides"
        offset, size, stride = (use.owner.attributes[name][axis] for name in names)
        if offset < 0 or size <= 0 or stride != 1:
            return None
        ends.append(offset + size)
    return max(ends, default=None)


def expand_sort(op: Any, *operands: Value) -> Sequence[Value]:
    """Sorts all operands by the first. The results may be shorter, if only slices read them."""
    axis = op.attributes["dimension"].value
    # The body says whether two keys are in order: `ge` for a descending sort.
    descending = "ge," in str(op.regions[0].blocks[0].operations[0])
    count = count_used(op, axis)
    order = sorting.find_order(sorting.make_keys(operands[0], descending), axis, count)
    if count:
        order = order.cut([0] * len(order.shape), with_item(order.shape, axis, count))
    # The second operand holds the positions.
    positions = order.code.map(order.shape, operands[1].element, lambda _, i: i.to("i64"), order)
    return [sorting.take(operands[0], axis, order), positions]


def expand_own(op: Any, *operands: Value) -> Sequence[Value]:
    name, keywords = json.loads(op.attributes["doc"].value.removeprefix(OWN_OP))
    results = OWN[name](*operands[: -len(op.results)], **keywords)
    pairs = zip(results, operands[-len(op.results) :], strict=True)
    return [result.with_sizes(like.sizes) for result, like in pairs]


EXPANSIONS: dict[str, Callable[..., Sequence[Value]]] = {
    "tm_tensor.scatter": expand_scatter,
    "tm_tensor.scan": expand_scan,
    "tm_tensor.sort": expand_sort,
    "linalg.generic": expand_own,
}


def has_expansion(op: Any) -> bool:
    if op.name == "linalg.generic":
        return "doc" in op.attributes and op.attributes["doc"].value.startswith(OWN_OP)
    return op.name in EXPANSIONS


def expand(op: Any) -> None:
    code = Code()
    operands = [
        code.new(str(kind.element_type), [size if size >= 0 else None for size in kind.shape])
        for kind in (each.type for each in op.operands)
    ]
    results = EXPANSIONS[op.name](op, *operands)
    replace(op, op.operands, [f"{each}: {each.type}" for each in operands], code, results)


def replace(
    op: Any, arguments: Any, parameters: list[str], code: Code, results: Sequence[Value]
) -> None:
    """Puts `code`, which knows the `arguments` as `parameters`, in the place of `op`."""
    op.context.allow_unregistered_dialects = True
    function = ir.Operation.parse(
        f"func.func @expansion({join(parameters)}) -> ({types(results)}) {{\n"
        + "\n".join(code.lines)
        + f"\nreturn {join(results)} : {types(results)}\n}}"
    )
    made: list[Any] = []
    function.operation.walk(lambda each: made.append(each) or ir.WalkResult.ADVANCE)  # type: ignore[func-returns-value]
    for each in made:
        each.location = op.location
        if each.name == COMBINE:
            inline(op.regions[0].blocks[0], each, each.operands)
    inline(function.regions[0].blocks[0], op, arguments)


def inline(block: Any, op: Any, arguments: Any) -> None:
    """Moves `block` to the place of `op`."""
    for argument, operand in zip(block.arguments, arguments, strict=True):
        argument.replace_all_uses_with(operand)
    *body, terminator = block.operations
    for each in body:
        each.move_before(op)
    for result, value in zip(op.results, terminator.operands, strict=True):
        result.replace_all_uses_with(value)
    terminator.erase()
    op.erase()
