"""Random ops over sparse operands: constants for Ridge to encode, and written encodings."""

import math
from dataclasses import replace

import random_tensors as tensors
from builder import TAME, Value, join


def encoding(b, shape):
    """Any order and kinds of levels, with widths that hold the tensor even when it is full."""
    rng, rank = b.rng, len(shape)
    order = rng.sample(range(rank), rank) if b.chance(0.4) else range(rank)
    kinds = [rng.choice(["dense", "compressed", "compressed"]) for _ in shape[1:]]
    kinds.append(rng.choice(["compressed"] * 8 + ["dense", "loose_compressed"]))
    if rank > 1 and b.chance(0.15):
        kinds = ["compressed(nonunique)", *["singleton(nonunique)"] * (rank - 2), "singleton"]
    levels = [f"d{d} : {kind}" for d, kind in zip(order, kinds, strict=True)]
    blocks = [[n for n in (2, 3, 4) if size % n == 0] for size in shape]
    if rank == 2 and all(blocks) and b.chance(0.3):
        m, n = map(rng.choice, blocks)
        levels = [f"d0 floordiv {m} : dense", f"d1 floordiv {n} : compressed"]
        levels += [f"d0 mod {m} : dense", f"d1 mod {n} : dense"]
    fields = [f"map = ({join(f'd{d}' for d in range(rank))}) -> ({join(levels)})"]
    for name, largest in ("posWidth", math.prod(shape)), ("crdWidth", max(shape)):
        if b.chance(0.3):
            fields.append(f"{name} = {rng.choice([n for n in (8, 16, 32) if largest < 2**n])}")
    return f"#sparse_tensor.encoding<{{{join(fields)}}}>"


def converted(b, x, suffix):
    return b.emit(f"sparse_tensor.convert {x:t} to $T", x, suffix=suffix)


def may_encode(b, shape, element):
    """A float encoding drops the sign of a zero, which strict-fp would compare."""
    return shape and b.style.writes_encodings and (b.tracks(element) or "f" not in element)


def encoded(b):
    return [
        x for x in b.live("tensor") if x.suffix and b.is_exact(x) and x.range.bound <= TAME.bound
    ]


def sparse_operand(b, shape, element):
    like = Value(element, tuple(shape))
    density = b.rng.choice([0.002, 0.01, 0.05] if math.prod(shape) > 500 else [0.05, 0.2, 0.5])
    if not may_encode(b, shape, element):
        return tensors.constant(b, like, density)
    known = [x for x in encoded(b) if (x.shape, x.element) == (like.shape, element)]
    choice = b.rng.randrange(6)
    if known and b.chance(0.5):
        return b.pick(known)
    if b.caller and b.chance(0.6):
        actual = sparse_operand(b.caller, shape, element)
        return b.parameter(replace(actual, range=TAME), actual)
    if choice == 0:
        return tensors.constant(b, replace(like, suffix=encoding(b, shape)), density)
    if choice < 3 or b.caller:
        x = tensors.constant(b, like, density)
    elif choice == 3:
        x = tensors.operand(b, shape, element, tame=True)
    else:
        dynamic = frozenset(d for d in range(len(shape)) if b.chance(b.style.dynamic_share))
        x = b.argument(replace(like, dynamic=dynamic), density)
    return converted(b, x, encoding(b, shape))


def first_operand(b, rank=None):
    known = [x for x in encoded(b) if rank in (None, len(x.shape))]
    if known and b.chance(0.5):
        return b.pick(known)
    return sparse_operand(b, b.shape(rank), b.style.element)


def step_generic(b):
    x, others = first_operand(b), [sparse_operand] * b.chance(0.5)

    def choose(shape, element):
        return (others.pop() if others else tensors.operand)(b, shape, element)

    def output(shape, is_reduced):
        if is_reduced or not may_encode(b, shape, x.element) or b.chance(0.6):
            return tensors.destination(b, shape, x.element, is_reduced)
        return tensors.empty(b, Value(x.element, tuple(shape), suffix=encoding(b, shape))), False

    b.keep(tensors.loop_nest(b, x, choose, output))


def step_product(b):
    x = first_operand(b, 2)
    t, choice = x.element, b.rng.randrange(4)
    if choice == 0:
        left = tensors.operand(b, b.shape(1) + x.shape[:1], t, tame=True)
        return b.keep(tensors.product(b, left, x))
    shape = tensors.right_shape(b, x)
    right = sparse_operand(b, shape, t) if choice == 1 else tensors.operand(b, shape, t, tame=True)
    b.keep(tensors.product(b, x, right))


def step_reshape(b):
    x = first_operand(b, 2)
    flat = (math.prod(x.shape),)
    if b.chance(0.4):
        return b.keep(tensors.resized(b, x, b.shape(2)))
    if not x.suffix or x.dynamic:
        return b.keep(tensors.reshaped(b, converted(b, x, "") if x.suffix else x, x.shape[::-1]))
    text = f"tensor.collapse_shape {x} [[0, 1]] : {x.type} into $T"
    y = b.emit(text, x, shape=flat, suffix=encoding(b, flat))
    if b.chance(0.5):
        shape = x.shape[::-1]
        text = f"tensor.expand_shape {y} [[0, 1]] output_shape {list(shape)} : {y.type} into $T"
        y = b.emit(text, y, shape=shape, suffix=encoding(b, shape))
    b.keep(y)


def decode(b):
    """Makes the encoded tensors that nothing reads part of the results."""
    b.keep(*(converted(b, x, "") for x in b.live("tensor") if x.suffix and not x.is_used))


STEPS = {step_generic: 50, step_product: 15, step_reshape: 4}
