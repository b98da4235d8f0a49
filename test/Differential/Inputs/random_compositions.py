"""Random compositions: any step may follow any other, inside loops, branches and callees."""

from dataclasses import dataclass, replace

import random_bodies as bodies
import random_memrefs as memrefs
import random_sparse as sparse
import random_tensors as tensors
from builder import TAME, Buffer, Builder, declared, join, scalar, typed, types
from values import Case, Result


@dataclass
class Style:
    """What one program is made of. It has few sizes, so that its values often fit each other."""

    steps: dict
    element: str
    sizes: list
    is_strict: bool
    writes_encodings: bool
    dynamic_share: float
    # The share of scalar ops that are sums, products and extremes.
    plain_share: float


def run_steps(b, count):
    steps = {step: n for step, n in b.style.steps.items() if b.depth < 2 or step not in CONTROL}
    for step in b.rng.choices(list(steps), list(steps.values()), k=count):
        step(b)


def carried(b):
    """The first values of what a loop carries, or those that a branch may replace."""
    values = [tensors.any_tensor(b, tame=True)]
    t = values[0].element
    while len(values) < 3 and b.chance(0.5):
        same = tensors.operand(b, values[0].shape, t, tame=True)
        values.append(tensors.any_scalar(b, t) if b.chance(0.25) else same)
    return values


def successor(b, like, is_new):
    """A tame value of the type of `like`, for a region to yield."""
    if like.kind == "scalar":
        return tensors.any_scalar(b, like.element)
    known = [x for x in tensors.candidates(b, tame=True) if x.element == like.element]
    new = [x for x in known if is_new(x) and (x.shape == like.shape or not x.is_used)]
    x = tensors.resized(b, b.pick(new or known), like.shape) if new or known else None
    x = x or tensors.fresh(b, like.shape, like.element)
    return tensors.cast(b, tensors.tamed(b, x), like.dynamic)


def region(b, entering, likes, is_loop):
    """Some steps, and the values to yield. Two of those may be one value, or equal ones."""
    with b.nested(is_loop) as lines:
        outer = set(b.pool)
        b.keep(*entering)
        run_steps(b, b.rng.randint(1, 3))
        yielded = []
        for like in likes:
            twins = [x for x in yielded if (x.type, x.shape) == (like.type, like.shape)]
            if twins and b.chance(0.4):
                yielded.append(b.rng.choice(twins))
            else:
                yielded.append(successor(b, like, lambda x: x not in outer))
    return lines, yielded


def finish(b, text, likes):
    results = [b.named(like) for like in likes]
    b.lines.append(f"{join(x.name for x in results)} = {text}" if results else text)
    b.keep(*results)


def enter_loop(b):
    """A later iteration may follow a write, so no tensor is borrowed across a loop."""
    first = carried(b)
    memrefs.end_loans(b, frozenset(each for x in b.live("tensor") for each in x.buffers))
    counter = replace(b.named(scalar("index")), kind="counter")
    inner = [b.named(x, range=TAME) for x in first]
    lines, yielded = region(b, [counter, *inner], inner, is_loop=True)
    bindings = join(f"{x.name} = {y}" for x, y in zip(inner, first, strict=True))
    return counter, inner, bindings, "\n".join(lines), yielded


def step_for(b):
    counter, inner, bindings, body, yielded = enter_loop(b)
    start, stop, step = b.rng.choice([0, 0, 1]), b.rng.choice([0, 2, 3, 4, 5]), b.rng.choice([1, 2])
    text = f"scf.for {counter} = {b.index(start)} to {b.index(stop)} step {b.index(step)} "
    text += f"iter_args({bindings}) -> ({types(inner)}) {{\n{body}\nscf.yield {typed(yielded)}\n}}"
    finish(b, text, inner)


def step_while(b):
    """The steps are before the condition or after it."""
    counter, inner, bindings, body, yielded = enter_loop(b)
    start, one, stop = b.index(0), b.constant(1, "index"), b.index(b.rng.randint(0, 3))
    state, next = [replace(counter, kind="scalar"), *inner], b.named(scalar("index"))
    goes_on, is_before = b.named(scalar("i1")), b.chance(0.3)
    before = f"{goes_on} = arith.cmpi ult, {counter}, {stop:t}\nscf.condition({goes_on}) "
    before = (
        f"{body}\n{before}{typed([state[0], *yielded])}" if is_before else before + typed(state)
    )
    after = f"{next} = arith.addi {counter}, {one:t}\nscf.yield "
    after = (
        after + typed([next, *inner]) if is_before else f"{body}\n{after}{typed([next, *yielded])}"
    )
    text = (
        f"scf.while ({counter} = {start}, {bindings}) : ({types(state)}) -> ({types(state)}) {{\n"
    )
    text += f"{before}\n}} do {{\n^bb0({declared(state)}):\n{after}\n}}"
    finish(b, text, state)
    b.pool.pop(-len(state))


def step_if(b):
    likes = [replace(x, range=TAME) for x in carried(b)]
    if b.chance(0.5):
        condition = b.hidden(b.rng.randrange(2), "i1")
    elif b.live("counter"):
        condition = bodies.compare(b, tensors.position(b, 2), b.constant(1, "index"))
    else:
        condition = bodies.compare(b, *(tensors.any_scalar(b, likes[0].element) for _ in range(2)))
    branches = []
    for _ in range(2):
        lines, yielded = region(b, [], likes, is_loop=False)
        branches.append("\n".join(["{", *lines, f"scf.yield {typed(yielded)}", "}"]))
    finish(b, f"scf.if {condition} -> ({types(likes)}) {' else '.join(branches)}", likes)


def outcome(b):
    """Whatever nothing has read, and perhaps something that was: an argument, or a result again."""
    sparse.decode(b)
    values = tensors.candidates(b) + b.live("scalar")
    results = [x for x in values if not x.is_used]
    return results + [b.rng.choice(values)] if values and b.chance(0.25) else results


def step_call(b):
    callee = Builder(b.rng, f"{b.name}_{next(b.numbers)}", b.style, caller=b)
    run_steps(callee, b.rng.randint(1, 3))
    results = outcome(callee)
    if memrefs.step_free in b.style.steps and b.chance(0.3):
        results.append(memrefs.allocate(callee, b.shape(), b.style.element))
    b.callees.append(callee.render(results, "private "))
    actuals = callee.actuals
    for _ in range(b.rng.choice([1, 1, 2])):
        text = (
            f"func.call @{callee.name}({join(actuals)}) : ({types(actuals)}) -> ({types(results)})"
        )
        owned = frozenset([Buffer(b.region, b.loop)])
        finish(b, text, [replace(x, buffers=owned) if x.kind == "memref" else x for x in results])
        actuals = [another(b, x) for x in actuals]


def another(b, x):
    """For a second call: a tensor in scope that could stand for `x`, or `x` itself."""
    others = [y for y in tensors.candidates(b, tame=True) if (y.type, y.shape) == (x.type, x.shape)]
    return b.rng.choice([x, *(y for y in others if y.range.bound <= TAME.bound)])


CONTROL = {step_for: 4, step_while: 2, step_if: 2, step_call: 4}
FLAVOURS = {
    "tensors": tensors.STEPS | {step_call: 1},
    "control": tensors.STEPS | {step: 2 * weight for step, weight in CONTROL.items()},
    "memrefs": tensors.STEPS | CONTROL | memrefs.STEPS | {step_call: 8},
    # One memref.dealloc changes how a whole module's memory is managed.
    "frees": tensors.STEPS | CONTROL | memrefs.STEPS | memrefs.FREES,
    "constants": tensors.STEPS | CONTROL | sparse.STEPS,
    "encodings": tensors.STEPS | CONTROL | sparse.STEPS,
}


def compose(rng, name, flavour, is_strict):
    sizes = rng.sample([1, 2, 3, 4, 5, 6, 8, 9, 12, 16, 17, 33], 2)
    if flavour == "constants":
        sizes = rng.sample([48, 64, 67, 96, 128], 2)
    style = Style(
        steps=FLAVOURS[flavour],
        element=rng.choice(["f32"] * 6 + ["i32"] * 3 + ["f64", "f64", "f16", "bf16", "i8", "i64"]),
        sizes=sizes,
        is_strict=is_strict,
        writes_encodings=flavour == "encodings",
        dynamic_share=rng.choice([0, 0, 0.3]),
        plain_share=rng.choice([0.8, 1] if flavour in ("constants", "encodings") else [0.3, 0.7]),
    )
    b = Builder(rng, name, style)
    low, high = {"tensors": (2, 5), "memrefs": (3, 6), "frees": (3, 6)}.get(flavour, (1, 3))
    run_steps(b, rng.randint(low, high))
    memrefs.read_back(b)
    results = outcome(b)
    # C has no 16-bit floats, so `ridge-run --emit` takes no such scalar.
    results = [bodies.convert(b, x, "f32") if x.type in ("f16", "bf16") else x for x in results]
    # A lone scalar would come back in a register, and not through a pointer.
    if len(results) == 1 and results[0].kind == "scalar":
        results *= 2
    described = [
        Result(x.element, None if x.kind == "scalar" else len(x.shape), x.range.error)
        for x in results
    ]
    return Case(name, "\n".join([*b.callees, b.render(results)]), b.actuals, described, {}, 0)
