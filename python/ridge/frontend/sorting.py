"""Sorts along one axis, stably, with NaN as the largest number.

Each element becomes an integer *key* of the same order, and each method finds the permutation that
sorts the keys. The sizes choose the method:

    a short axis     Each element's rank is the count of those before it. That is n^2 comparisons,
                     but in kernels, a vector at a time.
    a few of many    A heap holds the best so far, and most elements only meet its root.
    otherwise        A radix sort, a byte at a time from the lowest, in linear time.
"""

from typing import Any

from .writer import Number, Value, with_item

# Up to here, counting beats the fixed cost of a radix sort's tables.
LONGEST_COUNTED = 96
# A heap pays while it holds less than this share of the elements.
HEAP_SHARE = 1 / 8
DIGITS = 256


def make_keys(x: Value, descending: bool) -> Value:
    """Signed integers of 32 or 64 bits."""
    bits = max(x.bits, 32)
    integer, largest = f"i{bits}", 2 ** (bits - 1) - 1

    def to_key(_: Any, element: Value) -> Value:
        if element.is_float:
            # Adding zero makes the two zeros one. Negative floats run against their bits.
            number = element.to(f"f{bits}") + 0.0
            key = number.to(integer, "bitcast")
            key = key.compare("slt", 0).select(key ^ largest, key)
            key = number.compare("uno", number).select(largest, key)
        else:
            key = element.to(integer, "extui" if element.bits == 1 else "")
        return key ^ -1 if descending else key

    return x.code.map(x.shape, integer, to_key, x)


def order_by_counting(keys: Value, axis: int, count: int) -> Value:
    code, rank = keys.code, len(keys.shape)
    own = list(range(rank))
    other, kinds = with_item(own, axis, rank), "p" * rank + "r"

    def add_if_before(at: list[Value], key: Value, rival: Value, total: Value) -> list[Value]:
        is_earlier = at[rank].to("i32").compare("slt", at[axis].to("i32"))
        is_before = rival.compare("slt", key) | (rival.compare("eq", key) & is_earlier)
        return [total + is_before.to("i32", "extui")]

    def take_if_ranked(at: list[Value], place: Value, found: Value) -> list[Value]:
        return [found | place.compare("eq", at[axis].to("i32")).select(at[rank].to("i32"), 0)]

    zeros = code.full(keys.shape, 0, "i32")
    [ranks] = code.generic(kinds, [(keys, own), (keys, other)], [(zeros, own)], add_if_before)
    zeros = code.full(with_item(keys.shape, axis, count), 0, "i32")
    return code.generic(kinds, [(ranks, other)], [(zeros, own)], take_if_ranked)[0]


def order_by_radix(keys: Value, axis: int) -> Value:
    code, shape = keys.code, keys.shape
    size = shape[axis]

    def sort_row(row: list[Value], order: Value, counts: Value, *halves: Value) -> list[Value]:
        def at(i: Value) -> list[Value]:
            return [*row[:axis], i, *row[axis:]]

        def get_digit(key: Value, byte: int) -> Value:
            digit = key.apply("arith.shrui", 8 * byte) & DIGITS - 1
            return (digit ^ DIGITS // 2 if byte == keys.bits // 8 - 1 else digit).to("index")

        def tally(i: Value, counts: Value) -> list[Value]:
            key = keys.get(*at(i))
            for byte in range(keys.bits // 8):
                slot: list[Number] = [byte, get_digit(key, byte)]
                counts = counts.put(slot, counts.get(*slot) + 1)
            return [counts]

        def find_starts(byte: Value, counts: Value) -> list[Value]:
            def step(digit: Value, counts: Value, start: Value) -> list[Value]:
                end = start + counts.get(byte, digit)
                return [counts.put([byte, digit], start), end]

            return code.loop(DIGITS, [counts, zero], step)[:1]

        zero = code.constant(0, "i32")
        [counts] = code.nest(counts.shape, [counts], lambda slot, each: [each.put(slot, zero)])
        [counts] = code.loop(keys.bits // 8, code.loop(size, [counts], tally), find_starts)

        # The passes move the positions from one half to the other, and the last one to `order`.
        targets = [*halves, order]
        for byte in range(keys.bits // 8):
            which = 2 if byte == keys.bits // 8 - 1 else byte % 2

            def move(
                i: Value, counts: Value, to: Value, byte: int = byte, which: int = which
            ) -> list[Value]:
                position = targets[1 - byte % 2].get(i) if byte else i.to("i32")
                slot: list[Number] = [byte, get_digit(keys.get(*at(position)), byte)]
                place = counts.get(*slot)
                to = to.put(at(place) if which == 2 else [place], position)
                return [counts.put(slot, place + 1), to]

            counts, targets[which] = code.loop(size, [counts, targets[which]], move)
        return [targets[2], counts, *targets[:2]]

    shapes = shape, [keys.bits // 8, DIGITS], [size], [size]
    return code.nest(
        with_item(shape, axis), [code.empty(each, "i32") for each in shapes], sort_row
    )[0]


def find_least(keys: Value, axis: int, count: int) -> Value:
    """The `count` least keys in no order, each as 64 bits with its position in the low half."""
    code, shape = keys.code, keys.shape

    def sift_down(item: Value, heap: Value) -> list[Value]:
        """Replaces the root, which is the greatest. Once the item rests, steps change nothing."""

        def step(_: Value, heap: Value, place: Value) -> list[Value]:
            left = place * 2 + 1
            first, second = heap.get(left), heap.get(left + 1)
            greater = first.apply("arith.maxsi", second)
            child = left + second.compare("sgt", first).to("index", "index_castui")
            heap = heap.put([place], greater.apply("arith.maxsi", item))
            return [heap, greater.compare("sgt", item).select(child, place)]

        return code.loop(count.bit_length(), [heap, code.index(0)], step)[:1]

    def search_row(row: list[Value], least: Value, heap: Value) -> list[Value]:
        def at(i: Value) -> list[Value]:
            return [*row[:axis], i, *row[axis:]]

        def clear(i: Value, heap: Value) -> list[Value]:
            # Nothing sinks to the children that the leaves do not have.
            return [
                heap.put(
                    [i], i.compare("ult", count).select(code.constant(2**63 - 1, "i64"), -(2**63))
                )
            ]

        def offer(i: Value, heap: Value) -> list[Value]:
            item = keys.get(*at(i)).to("i64").apply("arith.shli", 32) | i.to("i64")
            return code.update_if(
                item.compare("slt", heap.get(0)), [heap], lambda old: sift_down(item, old)
            )

        [heap] = code.loop(shape[axis], code.loop(2 * count + 1, [heap], clear), offer)
        return [*code.loop(count, [least], lambda i, each: [each.put(at(i), heap.get(i))]), heap]

    starts = [code.empty(with_item(shape, axis, count), "i64"), code.empty([2 * count + 1], "i64")]
    return code.nest(with_item(shape, axis), starts, search_row)[0]


def take(x: Value, axis: int, order: Value) -> Value:
    return x.code.map(order.shape, x.element, lambda at, i: x.get(*with_item(at, axis, i)), order)


def find_order(keys: Value, axis: int, count: int | None) -> Value:
    """The positions of the keys from the least up: of the first `count`, or of more."""
    size = keys.shape[axis]
    if isinstance(size, int) and size <= LONGEST_COUNTED:
        return order_by_counting(keys, axis, count or size)
    if not count or keys.bits > 32 or (isinstance(size, int) and count > size * HEAP_SHARE):
        return order_by_radix(keys, axis)
    least = find_least(keys, axis, count)
    best = take(least, axis, find_order(least, axis, None))
    return keys.code.map(best.shape, "i32", lambda _, item: item.to("i32"), best)
