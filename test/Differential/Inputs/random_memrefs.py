"""Random ops on memrefs: views that overlap, tensors that borrow a buffer, writes and frees.

A tensor from `to_tensor`, and any view of it, is read only until its buffer is written or freed.
What was computed from it before then stays valid, which is what fusion must respect.
"""

import math
from dataclasses import dataclass, replace

import random_bodies as bodies
import random_tensors as tensors
from builder import TAME, Buffer, Value, join, scalar, typed, types


@dataclass(eq=False)
class Memref(Value):
    """Strides and the offset are None where the type hides them."""

    kind: str = "memref"
    strides: tuple = ()
    offset: int | None = 0


def row_major(element, shape, buffer):
    strides = tuple(math.prod(shape[d + 1 :]) for d in range(len(shape)))
    return Memref(element, tuple(shape), range=TAME, buffers=frozenset([buffer]), strides=strides)


def strided(like, strides, offset, **changes):
    *shown, start = ("?" if each is None else each for each in (*strides, offset))
    suffix = f"strided<[{join(shown)}], offset: {start}>"
    return replace(like, suffix=suffix, strides=tuple(strides), offset=offset, **changes)


def obscured(b, m, keeps_strides):
    like = strided(m, m.strides if keeps_strides else [None] * len(m.shape), None)
    return b.emit(f"memref.cast {m:t} to $T", like)


def end_loans(b, buffers):
    for x in b.live("tensor"):
        x.is_dead |= bool(x.buffers & buffers)
    if b.caller:
        end_loans(b.caller, buffers)


def end_life(b, buffers):
    for x in b.pool:
        x.is_dead |= bool(x.buffers & buffers)


def allocate(b, shape, element):
    """With its first contents."""
    on_heap = b.depth > 0 or math.prod(shape) > 1000 or b.chance(0.85)
    like = row_major(element, shape, Buffer(b.region if on_heap else None, b.loop))
    m = b.emit(f"memref.{'alloc' if on_heap else 'alloca'}() : $T", like)
    if b.chance(0.3):
        b.lines.append(f"linalg.fill ins({tensors.any_scalar(b, element):t}) outs({m:t})")
    else:
        materialize(b, m)
    return m


def materialize(b, m):
    x = tensors.cast(b, tensors.operand(b, m.shape, m.element, tame=True))
    text = f"bufferization.materialize_in_destination {x} in writable {m}"
    b.lines.append(f"{text} : ({types([x, m])}) -> ()")


def new_buffer(b, shape, element):
    if b.caller and b.chance(0.85):
        actual = view(b.caller, shape, element)
        actual = obscured(b.caller, actual, b.chance(0.7)) if b.chance(0.7) else actual
        m = b.parameter(actual, actual)
    elif b.caller or b.chance(0.5):
        m = allocate(b, shape, element)
    else:
        m = b.argument(row_major(element, shape, Buffer(loop=None if b.depth else b.loop)))
    b.keep(m)
    return m


def subview(b, m, shape):
    offsets, steps = tensors.window(b, m.shape, shape)
    offsets = b.maybe_hidden(offsets, 0.3)
    strides = [s and s * step for s, step in zip(m.strides, steps, strict=True)]
    terms = [(o, s) for o, s in zip(offsets, m.strides, strict=True) if o != 0]
    is_known = m.offset is not None and all(isinstance(o, int) and s for o, s in terms)
    offset = m.offset + sum(o * s for o, s in terms) if is_known else None
    text = f"memref.subview {m}[{join(offsets)}] {list(shape)} {steps} : {m.type} to $T"
    return b.emit(text, strided(m, strides, offset, shape=tuple(shape)))


def view(b, shape, element):
    """A memref of this shape, most often into a buffer that others view too."""
    shape = tuple(shape)
    known = [m for m in b.live("memref") if m.element == element]
    larger = [m for m in known if len(m.shape) == len(shape)]
    larger = [m for m in larger if all(n <= size for n, size in zip(shape, m.shape, strict=True))]
    whole = [m for m in known if not m.suffix and math.prod(m.shape) >= math.prod(shape)]
    if larger and b.chance(0.4 if b.caller else 0.8):
        m = b.rng.choice(larger)
    elif whole and b.chance(0.5):
        m = b.rng.choice(whole)
        offset = b.rng.randint(0, min(9, math.prod(m.shape) - math.prod(shape)))
        strides = list(row_major(element, shape, None).strides)
        text = f"memref.reinterpret_cast {m} to offset: [{offset}], sizes: {list(shape)}, "
        text += f"strides: {strides} : {m.type} to $T"
        return b.emit(text, strided(m, strides, offset, shape=shape))
    else:
        slack = 0 if b.caller else b.rng.choice([0, 1, 2, 3])
        m = new_buffer(b, [n + b.rng.randint(slack > 0, slack) for n in shape], element)
    if m.shape != shape:
        m = subview(b, m, shape)
    if len(shape) == 2 and shape[0] == shape[1] and b.chance(0.2):
        text = f"memref.transpose {m} (i, j) -> (j, i) : {m.type} to $T"
        m = b.emit(text, strided(m, m.strides[::-1], m.offset))
    return m


def any_view(b):
    if (known := b.live("memref")) and b.chance(0.8):
        m = b.rng.choice(known)
        return m if b.chance(0.5) else view(b, tensors.part_of(b, m.shape), m.element)
    return view(b, b.shape(), b.style.element)


def written(b, m):
    end_loans(b, m.buffers)
    return m


def step_generic(b):
    m = any_view(b)
    outputs = []

    def output(shape, is_reduced):
        outputs.append(view(b, shape, m.element))
        return outputs[0], is_reduced or b.chance(0.5)

    def choose(shape, element):
        other = view(b, shape, element)
        if not b.chance(b.style.dynamic_share):
            return other
        return b.emit(f"memref.cast {other:t} to $T", other, dynamic=frozenset(range(len(shape))))

    tensors.loop_nest(b, m, choose, output, tame=True)
    written(b, outputs[0])


def step_named(b):
    m = any_view(b)
    t, name = m.element, b.rng.choice(["copy", "add", "mul", "max", "matmul"])
    if name == "matmul" and len(m.shape) == 2 and not b.tracks(t):
        columns = b.shape(1)
        inputs, out = [m, view(b, m.shape[1:] + columns, t)], view(b, m.shape[:1] + columns, t)
    else:
        name = "copy" if name == "matmul" else "max" if b.tracks(t) else name
        inputs, out = [m] + [view(b, m.shape, t)] * (name != "copy"), view(b, m.shape, t)
    if name == "copy" and not m.buffers & out.buffers:
        b.lines.append(f"memref.copy {m}, {written(b, out)} : {m.type} to {out.type}")
    else:
        b.lines.append(f"linalg.{name} ins({typed(inputs)}) outs({written(b, out):t})")


def write(b, m):
    choice = b.rng.randrange(3)
    if choice == 0:
        materialize(b, m)
    elif choice == 1:
        b.lines.append(f"linalg.fill ins({tensors.any_scalar(b, m.element):t}) outs({m:t})")
    else:
        element, at = tensors.any_scalar(b, m.element), [tensors.position(b, n) for n in m.shape]
        b.lines.append(f"memref.store {element}, {m}[{join(at)}] : {m.type}")
    written(b, m)


def step_write(b):
    lent = [m for m in b.live("memref") if any(each.is_lent for each in m.buffers)]
    write(b, b.rng.choice(lent) if lent and b.chance(0.7) else any_view(b))


def step_load(b):
    m = any_view(b)
    text = f"memref.load {m}[{join(tensors.position(b, n) for n in m.shape)}] : {m.type}"
    b.keep(b.emit(text, scalar(m.element, TAME)))


def step_select(b):
    m = any_view(b)
    m, other = obscured(b, m, False), obscured(b, view(b, m.shape, m.element), False)
    text = f"arith.select {b.hidden(b.rng.randrange(2), 'i1')}, {m}, {other} : $T"
    b.keep(b.emit(text, m, buffers=m.buffers | other.buffers))


def may_lend(b, m):
    """`restrict` promises that no other tensor comes from the buffer."""
    return all(not each.is_lent and each.loop is b.loop for each in m.buffers)


def lend(b, m):
    for buffer in m.buffers:
        buffer.is_lent = True
    like = Value(m.element, m.shape, range=TAME, buffers=m.buffers)
    return b.emit(f"bufferization.to_tensor {m} restrict : {m.type} to $T", like)


def step_to_tensor(b):
    free = [m for m in b.live("memref") if may_lend(b, m)]
    if not free:
        free = [allocate(b, b.shape(), b.style.element)]
        b.keep(*free)
    x = lend(b, b.rng.choice(free))
    b.keep(x, tensors.nest_of(b, x))


def step_to_buffer(b):
    """Of a tensor that nothing else reads, so that the buffer may be written and freed."""
    x = tensors.computed(b, tensors.cast(b, tensors.any_tensor(b, tame=True)), tame=True)
    like = row_major(x.element, x.shape, Buffer(b.region, b.loop, is_lent=True))
    b.keep(b.emit(f"bufferization.to_buffer {x:t} to $T", like))


def step_free(b):
    """At once, under a condition, or in a callee."""
    owned = [m for m in b.live("memref") if not m.suffix]
    owned = [m for m in owned if all(each.owner is b.region for each in m.buffers)]
    if not owned:
        return step_to_tensor(b)
    m, choice = b.rng.choice(owned), b.rng.randrange(4)
    if not m.buffers & {each for x in b.live("tensor") for each in x.buffers}:
        other = view(b, m.shape, m.element)
        b.lines.append(f"linalg.copy ins({m:t}) outs({written(b, other):t})")
    free = f"memref.dealloc {m:t}"
    if choice == 0:
        free = f"scf.if {b.hidden(b.chance(0.8), 'i1')} {{\n{free}\n}}"
    elif choice == 1:
        name = f"{b.name}_free{next(b.numbers)}"
        b.callees.append(f"func.func private @{name}({m.name}: {m.type}) {{\n{free}\nreturn\n}}")
        free = f"func.call @{name}({m}) : ({m.type}) -> ()"
    b.lines.append(free)
    end_life(b, m.buffers)


def step_scratch_tensor(b):
    """A tensor that the program allocates, reads and frees itself."""
    x = tensors.cast(b, tensors.any_tensor(b))
    axes = tensors.identity(len(x.shape))
    output = b.emit("bufferization.alloc_tensor() : $T", x), axes

    def body(element, _):
        return bodies.expression(b, [element], x.element)

    scratch = tensors.generic(b, [(x, axes)], output, ["parallel"] * len(axes), body)
    b.keep(tensors.nest_of(b, scratch))
    b.lines.append(f"bufferization.dealloc_tensor {scratch:t}")


def read_back(b):
    """Makes what was written to the function's own buffers part of its results."""
    for m in b.live("memref"):
        if not m.suffix and may_lend(b, m) and all(each.owner for each in m.buffers):
            b.keep(tensors.computed(b, lend(b, m)))


STEPS = {step_generic: 8, step_named: 6, step_write: 8, step_load: 2, step_select: 1}
STEPS |= {step_to_tensor: 8, step_to_buffer: 2}
FREES = {step_free: 8, step_scratch_tensor: 1}
