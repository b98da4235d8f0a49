"""Scans and scatters, which carry something from one element to the next.

A scan is a linalg reduction with one more output, which takes the running value in every step.
A scatter is a nest of loops that updates its target in place.
"""

import math
from collections.abc import Callable, Sequence
from typing import Any

from .writer import Number, Value, with_item

Combine = Callable[[Value, Value], Value]


def scan(
    x: Value,
    axis: int,
    starts: Sequence[tuple[Number, str]],
    elements: Sequence[str],
    step: Callable[..., Sequence[Value]],
) -> list[Value]:
    """`step` takes a position, its element and the running values, which begin as `starts`.

    It returns the next of those, and then one of each of `elements` for the results.
    """
    code, shape = x.code, x.shape
    every = list(range(len(shape)))
    running = [
        (code.full(with_item(shape, axis), *each), with_item(every, axis)) for each in starts
    ]
    results = [(code.empty(shape, element), every) for element in elements]
    return code.generic(
        "".join(with_item("p" * len(shape), axis, "r")),
        [(x, every)],
        [*running, *results],
        lambda at, element, *outputs: step(at[axis], element, *outputs[: len(starts)]),
    )[len(starts) :]


def log_add_exp(a: Value, b: Value) -> Value:
    high, low = a.apply("arith.maximumf", b), a.apply("arith.minimumf", b)
    rest = (low - high).apply("math.exp").apply("math.log1p")
    return high.apply("math.absf").compare("oeq", math.inf).select(high, high + rest)


def get_extreme(which: str) -> Combine:
    def combine(a: Value, b: Value) -> Value:
        sign = "u" if a.element == "i1" else "s"
        return a.apply(f"arith.{which}imumf" if a.is_float else f"arith.{which}{sign}i", b)

    return combine


COMBINERS: dict[str, Combine] = {
    "replace": lambda _, new: new,
    "sum": lambda old, new: old | new if old.element == "i1" else old + new,
    "prod": Value.__mul__,
    "amax": get_extreme("max"),
    "amin": get_extreme("min"),
    "logsumexp": log_add_exp,
}


def accumulate(x: Value, *, axis: int, reduce: str) -> list[Value]:
    """As in PyTorch, a running float is an f64."""
    wide = "f64" if x.is_float else x.element
    start = {"sum": 0, "prod": 1, "logsumexp": -math.inf}[reduce]

    def step(_: Value, element: Value, total: Value) -> list[Value]:
        total = COMBINERS[reduce](total, element.to(wide))
        return [total, total.to(x.element)]

    return scan(x, axis, [(start, wide)], [x.element], step)


def find_records(x: Value, *, axis: int, order: str) -> list[Value]:
    """The extreme so far, and the last place of it. A NaN beats any number."""

    def step(position: Value, element: Value, best: Value, place: Value) -> list[Value]:
        kind = "o" if x.is_float else "u" if x.element == "i1" else "s"
        wins = element.compare(kind + order, best) | position.compare("eq", 0)
        wins = wins | element.compare("uno", element) if x.is_float else wins
        return [wins.select(element, best), wins.select(position.to("i64"), place)] * 2

    return scan(x, axis, [(0, x.element), (0, "i64")], [x.element, "i64"], step)


def locate(index: Value, size: Any) -> Value:
    """A negative index counts from the end."""
    index = index.to("index")
    index = index.compare("slt", 0).select(index + size, index)
    index.code.check(index.compare("ult", size), "an index is out of range")
    return index


def scatter(
    target: Value, indices: Value, updates: Value, *, axis: int, reduce: str
) -> list[Value]:
    """`indices` has the rank of `updates`, and is broadcast to its shape."""
    code, shape, sizes = target.code, updates.shape, indices.sizes or []
    # The loops after the last one that the index varies with move a whole slice.
    outer = max((d + 1 for d, size in enumerate(sizes) if size != 1), default=0)

    def update_slice(first: list[Value], target: Value) -> Sequence[Value]:
        index = indices.get(*(0 if size == 1 else first[d] for d, size in enumerate(sizes)))
        index = locate(index, target.shape[axis])

        combine = COMBINERS[reduce]
        source: list[Any] = [*first, *[0] * (len(shape) - outer)]
        part = [*[1] * outer, *shape[outer:]]
        at = with_item(source, axis, index)
        if all(size == 1 for size in part):
            return [target.put(at, combine(target.get(*at), updates.get(*source)))]
        every = range(len(part))
        operands = [(updates.cut(source, part), every)], [(target.cut(at, part), every)]
        [new] = code.generic("p" * len(part), *operands, lambda _, x, old: [combine(old, x)])
        return [target.paste(at, new)]

    return list(code.nest(shape[:outer], [target], update_slice))


def reduce_bags(
    table: Value,
    indices: Value,
    offsets: Value,
    weights: Value | None = None,
    *,
    reduce: str,
    size: int = 0,
) -> list[Value]:
    """Reduces the rows that `indices` name, from each offset to the next. An empty bag gives zeros.

    If `size` is set, each bag has that many rows and the offsets are not read.
    """
    code, element = table.code, table.element
    rows, width = table.shape
    given = [indices] if weights is None else [indices, weights]

    def reduce_rows(bags: Any, inputs: list[tuple[Value, list[Any]]], count: Any) -> Value:
        def step(at: list[Value], *each: Value) -> list[Value]:
            index = each[0].to("index")
            code.check(index.compare("ult", rows), "an index is out of range")
            row = table.get(index, at[1])
            return [
                COMBINERS["amax" if reduce == "max" else "sum"](
                    each[-1], row if weights is None else row * each[1]
                )
            ]

        def finish(_: Any, total: Value) -> Value:
            number = code.index(count).to("i64").to(element, "sitofp")
            total = total.apply("arith.divf", number) if reduce == "mean" else total
            return number.compare("oeq", 0).select(0, total)

        start = code.full([bags, width], -math.inf if reduce == "max" else 0, element)
        [totals] = code.generic("ppr", inputs, [(start, [0, 1])], step)
        return totals if reduce == "sum" else code.map([bags, width], element, finish, totals)

    bags, end = offsets.shape[0], code.index(indices.shape[0])
    if size:
        # As in a pooling, a tensor with no data gives the loop its extent.
        inputs = [(each, [f"d0 * {size} + d2"]) for each in given]
        return [reduce_rows(bags, [*inputs, (code.empty([size], element), [2])], size)]

    def reduce_bag(bag: Value, results: Value) -> list[Value]:
        is_last = (bag + 1).compare("eq", bags)
        first = offsets.get(bag).to("index")
        last = is_last.select(end, offsets.get(is_last.select(bag, bag + 1)).to("index"))
        code.check(
            first.compare("ule", last) & last.compare("ule", end), "an offset is out of range"
        )
        count = last - first
        totals = reduce_rows(1, [(each.cut([first], [count]), [2]) for each in given], count)
        return [results.paste([bag, 0], totals)]

    return code.loop(bags, [code.empty([bags, width], element)], reduce_bag)
