"""Random ops on tensors. Each step reads values in scope, or new inputs, and keeps its result."""

import math
from dataclasses import replace

import numpy as np
import random_bodies as bodies
from builder import INPUT, TAME, Range, Value, declared, join, scalar, typed, types
from values import is_float, store


def plain(like, **changes):
    """A dense tensor of its own with the shape of `like`."""
    return replace(like, kind="tensor", suffix="", buffers=frozenset(), **changes)


def empty(b, like):
    sizes = join(b.hidden(like.shape[d]) for d in sorted(like.dynamic))
    return b.emit(f"tensor.empty({sizes}) : $T", like)


def filled(b, like):
    number = b.constant(b.rng.choice([0, 0, 0, 1, -2]), like.element)
    text = f"linalg.fill ins({number:t}) outs({empty(b, like):t}) -> $T"
    return b.emit(text, like, range=number.range)


def constant(b, like, density=1):
    data = b.data(like.shape, like.element, density)
    # Upstream takes time of size x entries to translate a sparse literal.
    if like.shape and 0 < np.count_nonzero(data) * data.size < 10**6 and b.chance(0.8 - density):
        entries = data[data != 0].astype(float if is_float(like.element) else int)
        text = f"sparse<{np.argwhere(data).tolist()}, {entries.tolist()}>"
    elif density == 1 and b.chance(0.3) or not data.size:
        text = f"dense<{b.rng.randint(-2, 2)}{'.0' * is_float(like.element)}>"
    else:
        text = f'dense<"0x{store(data, like.element).tobytes().hex()}">'
    return b.emit(f"arith.constant {text} : $T", like, range=INPUT)


def fresh(b, shape, element):
    like = Value(element, tuple(shape))
    if math.prod(shape) < 2000 and b.chance(0.25):
        return constant(b, like)
    if b.caller:
        actual = operand(b.caller, shape, element, tame=True)
        return b.parameter(replace(actual, range=TAME), actual)
    dynamic = frozenset(d for d in range(len(shape)) if b.chance(b.style.dynamic_share))
    return b.argument(replace(like, dynamic=dynamic))


def candidates(b, tame=False, borrowed=False):
    return [
        x
        for x in b.live("tensor")
        if not x.suffix and (borrowed or not x.buffers) and (not tame or b.is_exact(x))
    ]


def tamed(b, x):
    if not b.tracks(x.element) or x.range.bound <= TAME.bound:
        return x
    return pointwise(b, [x], x, lambda element: bodies.limit(b, element))


def any_tensor(b, tame=False, borrowed=False, min_rank=0):
    values = [x for x in candidates(b, tame, borrowed) if len(x.shape) >= min_rank]
    if not values or b.chance(0.1):
        values = [fresh(b, b.shape(2 if min_rank == 2 else None), b.style.element)]
    return tamed(b, b.pick(values)) if tame else b.pick(values)


def operand(b, shape, element, tame=False, borrowed=False):
    """A tensor of this shape: one in scope, one made to fit, or a new input."""
    values = [x for x in candidates(b, tame, borrowed) if x.element == element]
    fitting = [x for x in values if x.shape == tuple(shape)]
    unused = [x for x in values if not x.is_used and len(x.shape) == len(shape) > 0]
    if fitting and b.chance(0.8):
        x = b.pick(fitting)
    elif unused and b.chance(0.5):
        x = resized(b, b.pick(unused), shape)
    else:
        x = fresh(b, shape, element)
    return tamed(b, x) if tame else x


def cast(b, x, dynamic=frozenset()):
    return x if x.dynamic == dynamic else b.emit(f"tensor.cast {x:t} to $T", x, dynamic=dynamic)


def identity(rank):
    return list(range(rank))


def generic(b, inputs, output, kinds, body):
    """Operands are (value, loop of each axis). `body` maps their elements to the result."""
    loops = join(f"d{d}" for d in range(len(kinds)))
    operands = [*inputs, output]
    maps = join(f"affine_map<({loops}) -> ({join(f'd{d}' for d in s)})>" for _, s in operands)
    elements = [b.named(scalar(x.element, x.range)) for x, _ in operands]
    with b.nested() as lines:
        result = body(*elements)
    iterators = join(f'"{kind}"' for kind in kinds)
    text = f"linalg.generic {{indexing_maps = [{maps}], iterator_types = [{iterators}]}} "
    text += f"ins({typed([x for x, _ in inputs])}) " * bool(inputs) + f"outs({output[0]:t}) {{\n"
    text += f"^bb0({declared(elements)}):\n"
    text += "\n".join([*lines, f"linalg.yield {result:t}", "}"])
    if output[0].kind == "memref":
        return b.lines.append(text)
    return b.emit(f"{text} -> $T", output[0], range=result.range)


def pointwise(b, inputs, like, body):
    axes = identity(len(like.shape))
    output, kinds = (empty(b, plain(like)), axes), ["parallel"] * len(axes)
    return generic(b, [(x, axes) for x in inputs], output, kinds, lambda *xs: body(*xs[:-1]))


def computed(b, x, tame=False):
    """A new tensor that is some function of `x`."""
    return pointwise(b, [x], x, lambda e: bodies.expression(b, [e], x.element, tame=tame))


def padded(b, x, low, high):
    shape = tuple(map(sum, zip(x.shape, low, high, strict=True)))
    low, high = b.maybe_hidden(low, 0.1), b.maybe_hidden(high, 0.1)
    hidden = {d for d in range(len(shape)) if Value in (type(low[d]), type(high[d]))}
    indices = [b.named(scalar("index")) for _ in shape]
    outer = b.constant(b.rng.choice([0, 0, 2]), x.element)
    with b.nested() as lines:
        border = bodies.convert(b, b.rng.choice(indices), x.element) if b.chance(0.2) else outer
    text = f"tensor.pad {x} low[{join(low)}] high[{join(high)}] {{\n"
    text += f"^bb0({declared(indices)}):\n"
    text += "\n".join([*lines, f"tensor.yield {border:t}", f"}} : {x.type} to $T"])
    like = replace(x, shape=shape, dynamic=x.dynamic | hidden, suffix="")
    return b.emit(text, like, range=x.range | border.range)


def window(b, outer, shape):
    """Offsets and steps that keep `shape` inside `outer`."""
    steps = [2 if 2 * n <= m and b.chance(0.3) else 1 for n, m in zip(shape, outer, strict=True)]
    spare = [m - max(n - 1, 0) * s - (n > 0) for n, m, s in zip(shape, outer, steps, strict=True)]
    return [b.rng.randint(0, each) for each in spare], steps


def slice_lists(b, outer, shape, dynamic):
    offsets, steps = window(b, outer, shape)
    offsets = b.maybe_hidden(offsets)
    for d, (n, m) in enumerate(zip(shape, outer, strict=True)):
        if n < m and steps[d] == 1 and b.live("counter") and b.chance(0.6):
            offsets[d] = position(b, m - n + 1)
    sizes = [b.hidden(n) if d in dynamic else n for d, n in enumerate(shape)]
    return f"[{join(offsets)}] [{join(sizes)}] [{join(steps)}]"


def sliced(b, x, shape):
    dynamic = frozenset(d for d in range(len(shape)) if b.chance(b.style.dynamic_share))
    text = f"tensor.extract_slice {x}{slice_lists(b, x.shape, shape, dynamic)} : {x.type} to $T"
    return b.emit(text, x, shape=tuple(shape), dynamic=dynamic, suffix="")


def reshaped(b, x, shape):
    """Through one axis, or at once with tensor.reshape."""
    x, shape = cast(b, x), tuple(shape)
    if shape and x.shape and b.chance(0.2):
        sizes = b.emit(f"arith.constant dense<{list(shape)}> : $T", Value("index", (len(shape),)))
        return b.emit(f"tensor.reshape {x}({sizes}) : ({types([x, sizes])}) -> $T", x, shape=shape)
    for before, after in (x.shape, (math.prod(shape),)), ((math.prod(shape),), shape):
        rank = len(before) * len(after)
        group = [identity(rank)] if rank else []
        if len(before) > len(after):
            x = b.emit(f"tensor.collapse_shape {x} {group} : {x.type} into $T", x, shape=after)
        elif len(before) < len(after):
            text = f"tensor.expand_shape {x} {group} output_shape {list(after)}"
            x = b.emit(f"{text} : {x.type} into $T", x, shape=after)
    return x


def resized(b, x, shape):
    if x.shape == tuple(shape):
        return x
    if len(x.shape) != len(shape):
        flat = reshaped(b, x, [math.prod(x.shape)])
        return reshaped(b, resized(b, flat, [math.prod(shape)]), shape)
    growth = [n - m for n, m in zip(shape, x.shape, strict=True)]
    if max(growth) <= 0 and b.chance(0.8):
        return sliced(b, x, shape)
    low = [b.rng.randint(min(each, 0), max(each, 0)) for each in growth]
    return padded(b, x, low, [each - before for each, before in zip(growth, low, strict=True)])


def position(b, size):
    """An index below `size`, which follows a loop if there is one."""
    if (counters := b.live("counter")) and b.chance(0.7):
        counter = replace(b.rng.choice(counters), kind="scalar")
        return bodies.op(b, "arith.remui", counter, b.constant(size, "index"))
    return b.index(b.rng.randrange(size))


def any_scalar(b, element):
    """A tame one."""
    values = [x for x in b.live("scalar") if x.element == element and b.is_exact(x)]
    if values and b.chance(0.8):
        return bodies.limit(b, b.pick(values))
    if element in ("f16", "bf16") or b.chance(0.5):
        return b.constant(b.rng.randint(-4, 4), element)
    return b.hidden(b.rng.randint(-4, 4), element)


def loop_nest(b, first, choose, make_output, tame=False):
    """A generic over `first` and up to two inputs from `choose`, in any order of their axes."""
    rng, t, extents = b.rng, first.element, list(first.shape)
    axes = identity(len(extents))
    inputs = [(first, axes)]
    if len(extents) < 3 and math.prod(extents) < 5000 and b.chance(0.25):
        extents.append(rng.choice(b.style.sizes))
    for _ in range(rng.choice([0, 1, 1, 2])):
        loops = identity(len(extents))
        if b.chance(0.5):
            loops = rng.sample(loops, rng.randint(min(1, len(loops)), min(2, len(loops))))
        inputs.append((choose([extents[d] for d in loops], t), loops))
    read = sorted({d for _, loops in inputs for d in loops})
    reduced = rng.sample(read, rng.randint(1, len(read))) if read and b.chance(0.4) else []
    kept = [d for d in range(len(extents)) if d not in reduced]
    kept = rng.sample(kept, len(kept)) if b.chance(0.25) else kept
    output, is_read = make_output([extents[d] for d in kept], bool(reduced))
    only_moves = len(inputs) == 1 and not is_read and output.element == t and b.chance(0.5)

    def body(*elements):
        *terms, old = elements
        if only_moves:
            return terms[0]
        if not reduced or tame and b.tracks(t):
            return bodies.expression(b, terms + [old] * is_read, old.element, len(extents), tame)
        if len(terms) > 1 or b.chance(0.5):
            terms = [bodies.expression(b, terms, t, len(extents))]
        return bodies.accumulate(b, old, terms[0], math.prod(extents[d] for d in reduced))

    rng.shuffle(inputs)
    kinds = ["reduction" if d in reduced else "parallel" for d in range(len(extents))]
    return generic(b, inputs, (output, kept), kinds, body)


def destination(b, shape, element, is_reduced):
    """An output operand, and whether the op should read it."""
    like = Value(element, tuple(shape))
    if b.chance(0.3):
        return operand(b, shape, element, tame=True), is_reduced or b.chance(0.5)
    return (filled(b, like), True) if is_reduced else (empty(b, like), False)


def nest_of(b, x):
    return loop_nest(
        b,
        x,
        lambda shape, t: operand(b, shape, t, borrowed=True),
        lambda shape, is_reduced: destination(b, shape, x.element, is_reduced),
    )


def step_generic(b):
    b.keep(nest_of(b, any_tensor(b, borrowed=True)))


def product(b, left, right):
    """linalg.dot, matvec, matmul or batch_matmul, of tame operands."""
    t, ranks = left.element, (len(left.shape), len(right.shape))
    name = {(1, 1): "dot", (2, 1): "matvec", (2, 2): "matmul", (3, 3): "batch_matmul"}[ranks]
    out, _ = destination(b, left.shape[:-1] + right.shape[-1:] * (ranks[1] > 1), t, True)
    depth = left.shape[-1]
    range = Range(out.range.bound + depth * left.range.bound * right.range.bound).rounded(t, depth)
    return b.emit(
        f"linalg.{name} ins({typed([left, right])}) outs({out:t}) -> $T", out, range=range
    )


def right_shape(b, left):
    columns = b.shape(1) * (len(left.shape) == 3 or len(left.shape) == 2 and b.chance(0.7))
    return left.shape[:-2] + left.shape[-1:] + columns


def step_named(b):
    x = any_tensor(b, tame=True, borrowed=True, min_rank=1)
    t, choice = x.element, b.rng.randrange(4)
    if choice == 0 and x.shape[-1] <= 128 and math.prod(x.shape) < 5000:
        return b.keep(product(b, x, operand(b, right_shape(b, x), t, tame=True, borrowed=True)))
    if choice == 1:
        order = b.rng.sample(range(len(x.shape)), len(x.shape))
        dynamic = frozenset(order.index(d) for d in x.dynamic)
        out = empty(b, plain(x, shape=tuple(x.shape[d] for d in order), dynamic=dynamic))
        text = f"linalg.transpose ins({x:t}) outs({out:t}) permutation = {order}"
        return b.keep(b.emit(text, out))
    y = operand(b, x.shape, t, tame=True, borrowed=True)
    name = b.rng.choice(["add", "sub", "mul"])
    p, q = x.range.bound, y.range.bound
    like = plain(x, range=Range(p * q if name == "mul" else p + q))
    if choice == 2 and not (x.buffers or y.buffers):
        text = f"arith.{name}{'f' if is_float(t) else 'i'} {x}, {cast(b, y, x.dynamic):t}"
    else:
        text = f"linalg.{name} ins({typed([x, y])}) outs({empty(b, like):t}) -> $T"
    b.keep(b.emit(text, like))


def step_short_form(b):
    """linalg.map, reduce or broadcast."""
    x = cast(b, any_tensor(b, borrowed=True, min_rank=1))
    t, axis, name = x.element, b.rng.randrange(len(x.shape)), b.rng.choice(["map", "reduce"])
    if len(x.shape) < 3 and math.prod(x.shape) < 1000 and b.chance(0.3):
        out = empty(b, plain(x, shape=x.shape[:axis] + b.shape(1) + x.shape[axis:]))
        return b.keep(
            b.emit(f"linalg.broadcast ins({x:t}) outs({out:t}) dimensions = [{axis}]", out)
        )
    shape = x.shape if name == "map" else x.shape[:axis] + x.shape[axis + 1 :]
    out = cast(b, destination(b, shape, t, name == "reduce")[0])
    element, old = b.named(scalar(t, x.range)), b.named(scalar(t, out.range))
    text = f"linalg.{name} ins({x:t}) outs({out:t}) " + f"dimensions = [{axis}] " * (name != "map")
    with b.nested() as lines:
        if name == "map":
            y = bodies.expression(b, [element], t)
        else:
            y = bodies.accumulate(b, old, element, x.shape[axis])
    lines = [f"{text}({element}: {t}, {old}: {t}) {{", *lines, f"linalg.yield {y:t}", "}"]
    b.keep(b.emit("\n".join(lines), out, range=y.range))


def step_mask(b):
    """A tensor of i1 between a comparison and a selection."""
    x = any_tensor(b, tame=True)
    y, z = (cast(b, operand(b, x.shape, x.element, tame=True), x.dynamic) for _ in range(2))
    mask = pointwise(b, [x, y], replace(x, element="i1"), lambda p, q: bodies.compare(b, p, q))
    b.keep(b.emit(f"arith.select {mask}, {z}, {x} : {mask.type}, $T", x, range=x.range | z.range))


def step_generate(b):
    like = Value(b.style.element, b.shape())
    if b.chance(0.3):
        return b.keep(b.emit(f"tensor.splat {any_scalar(b, like.element)} : $T", like, range=TAME))
    indices = [b.named(scalar("index")) for _ in like.shape]
    with b.nested() as lines:
        y = bodies.expression(b, indices, like.element)
    lines = [f"tensor.generate {{\n^bb0({declared(indices)}):", *lines, f"tensor.yield {y:t}"]
    b.keep(b.emit("\n".join([*lines, "} : $T"]), like, range=y.range))


def step_row(b):
    """Reads a slice of lower rank, and may write a function of it to another place."""
    x = cast(b, any_tensor(b, min_rank=2))
    axis = b.rng.randrange(len(x.shape))

    def lists():
        offsets = [position(b, n) if d == axis else 0 for d, n in enumerate(x.shape)]
        sizes = [1 if d == axis else n for d, n in enumerate(x.shape)]
        return f"[{join(offsets)}] {sizes} {[1] * len(sizes)}"

    shape = x.shape[:axis] + x.shape[axis + 1 :]
    row = b.emit(f"tensor.extract_slice {x}{lists()} : {x.type} to $T", x, shape=shape)
    if b.chance(0.4):
        return b.keep(row)
    row = computed(b, row)
    text = f"tensor.insert_slice {row} into {x}{lists()} : {row.type} into $T"
    b.keep(b.emit(text, x, range=x.range | row.range))


def step_convert(b):
    x = any_tensor(b, tame=True, borrowed=True)
    t = b.style.element if x.element != b.style.element else b.rng.choice(["f32", "i32", "i8"])
    b.keep(pointwise(b, [x], replace(x, element=t), lambda e: bodies.convert(b, e, t)))


def step_pad(b):
    x = any_tensor(b, borrowed=True, min_rank=1)
    low = [b.rng.randint(-min(2, (n - 1) // 2), 3) if b.chance(0.6) else 0 for n in x.shape]
    high = [b.rng.randint(-min(2, (n - 1) // 2), 3) if b.chance(0.6) else 0 for n in x.shape]
    b.keep(padded(b, x, low, high))


def part_of(b, shape):
    """Mostly sizes that other values have too."""
    return [b.rng.choice([n, 1 + n // 2, *(m for m in b.style.sizes if m <= n)]) for n in shape]


def step_slice(b):
    x = any_tensor(b, borrowed=True, min_rank=1)
    b.keep(sliced(b, x, part_of(b, x.shape)))


def step_insert_slice(b):
    x = any_tensor(b, min_rank=1)
    part = operand(b, part_of(b, x.shape), x.element)
    lists = slice_lists(b, x.shape, part.shape, part.dynamic)
    text = f"tensor.insert_slice {part} into {x}{lists} : {part.type} into $T"
    b.keep(b.emit(text, x, range=x.range | part.range))


def step_reshape(b):
    x = any_tensor(b, borrowed=True, min_rank=1)
    count = math.prod(x.shape)
    rows = b.rng.choice([n for n in range(1, 40) if count % n == 0])
    b.keep(reshaped(b, x, b.rng.choice([[count], [rows, count // rows], x.shape[::-1]])))


def step_concat(b):
    x = cast(b, any_tensor(b, min_rank=1))
    axis = b.rng.randrange(len(x.shape))
    other, total = list(x.shape), list(x.shape)
    other[axis] = b.rng.choice(b.style.sizes)
    total[axis] += other[axis]
    y = cast(b, operand(b, other, x.element))
    text = f"tensor.concat dim({axis}) {x}, {y} : ({types([x, y])}) -> $T"
    b.keep(b.emit(text, x, shape=tuple(total), range=x.range | y.range))


def step_gather(b):
    """tensor.extract in a body, at indices that come from data or from the loops."""
    table = any_tensor(b, borrowed=True, min_rank=1)
    shape = b.shape(1) + table.shape[1:] if b.chance(0.6) else b.shape()
    shape = shape if math.prod(shape) < 20_000 else shape[:1]
    keys = operand(b, shape[:1], b.rng.choice(["i32", "i64"]))

    def body(key, _):
        indices = []
        for d, size in enumerate(table.shape):
            if d and d < len(shape) and b.chance(0.8):
                index = b.emit(f"linalg.index {d} : $T", scalar("index"))
                if shape[d] <= size:
                    indices.append(index)
                    continue
            else:
                index = bodies.cast(b, "index_cast", key, "index")
            indices.append(bodies.op(b, "arith.remui", index, b.constant(size, "index")))
        text = f"tensor.extract {table}[{join(indices)}] : {table.type}"
        return b.emit(text, scalar(table.element, table.range))

    output = empty(b, Value(table.element, shape)), identity(len(shape))
    b.keep(generic(b, [(keys, [0])], output, ["parallel"] * len(shape), body))


def step_extract(b):
    x = any_tensor(b, borrowed=True)
    text = f"tensor.extract {x}[{join(position(b, n) for n in x.shape)}] : {x.type}"
    element = b.emit(text, scalar(x.element, x.range))
    b.keep(bodies.expression(b, [element], x.element) if b.chance(0.4) else element)


def step_insert(b):
    x = any_tensor(b)
    element = any_scalar(b, x.element)
    text = f"tensor.insert {element} into {x}[{join(position(b, n) for n in x.shape)}] : $T"
    b.keep(b.emit(text, x, range=x.range | element.range))


STEPS = {step_generic: 10, step_named: 5, step_convert: 1, step_pad: 2, step_slice: 2}
STEPS |= {step_insert_slice: 2, step_reshape: 1, step_concat: 1, step_gather: 2}
STEPS |= {step_extract: 2, step_insert: 2, step_short_form: 2, step_mask: 1, step_generate: 1}
STEPS |= {step_row: 2}
