"""Writes the text of a random function, and keeps what is known of its values.

The builder knows every size and index, also those that it hides from the compiler behind an
argument, so that programs stay in bounds. It also knows how far a correct compiler may move each
float. Under strict-fp that is not at all. Otherwise inputs are small whole numbers, whose sums are
exact in any order, and a `Range` follows each value through the ops that round.
"""

import itertools
import math
from contextlib import contextmanager
from dataclasses import dataclass, field, replace

import numpy as np
from values import MANTISSA_BITS, Argument, is_float, store


@dataclass(frozen=True)
class Range:
    """No element exceeds `bound`. With no `error`, all are whole numbers and must match."""

    bound: float = 0
    error: float = 0

    def __or__(self, other):
        return Range(max(self.bound, other.bound), max(self.error, other.error))

    def rounded(self, element, times=1):
        steps = 2 ** MANTISSA_BITS.get(element, 64)
        if not self.error and self.bound <= steps:
            return self
        return Range(self.bound, self.error + 2 * times * self.bound / steps)


INPUT = Range(4)
# What loops carry, buffers hold and functions take, whoever wrote it and however often.
TAME = Range(16)


@dataclass(eq=False)
class Buffer:
    """An allocation. Only its `owner`, a region, may free it, and `loop` is the one around it."""

    owner: object = None
    loop: object = None
    is_lent: bool = False


@dataclass(eq=False)
class Value:
    element: str
    shape: tuple = ()
    kind: str = "tensor"
    dynamic: frozenset = frozenset()
    # An encoding, or the layout of a memref.
    suffix: str = ""
    range: Range = INPUT
    # The allocations that a memref may view, or that a tensor borrows.
    buffers: frozenset = frozenset()
    name: str = ""
    is_used: bool = field(default=False, init=False)
    is_dead: bool = field(default=False, init=False)

    @property
    def type(self):
        if self.kind == "scalar":
            return self.element
        sizes = "".join("?x" if d in self.dynamic else f"{n}x" for d, n in enumerate(self.shape))
        return f"{self.kind}<{sizes}{self.element}{self.suffix and ', '}{self.suffix}>"

    def __format__(self, how):
        """`{value}` is its name, and `{value:t}` has the type too. Either counts as a use."""
        self.is_used = True
        return f"{self.name} : {self.type}" if how else self.name


def scalar(element, range=INPUT):
    return Value(element, kind="scalar", range=range)


def join(items):
    return ", ".join(f"{item}" for item in items)


def types(values):
    return join(value.type for value in values)


def declared(values):
    return join(f"{value.name}: {value.type}" for value in values)


def typed(values):
    return f"{join(values)} : {types(values)}" if values else ""


class Builder:
    """One function. A callee gets its parameters as it needs them, from its `caller`."""

    def __init__(self, rng, name, style, caller=None):
        self.rng, self.name, self.style, self.caller = rng, name, style, caller
        self.numbers = itertools.count()
        self.callees = caller.callees if caller else []
        self.depth = caller.depth + 1 if caller else 0
        self.region, self.loop = object(), object()
        self.lines, self.pool = [], []
        # Each parameter, and what it is given: an Argument, or a value of the caller.
        self.parameters, self.actuals = [], []

    def chance(self, probability):
        return self.rng.random() < probability

    def tracks(self, element):
        """Whether ranges matter: integers and strict floats match whatever is done to them."""
        return is_float(element) and not self.style.is_strict

    def is_exact(self, value):
        return not (self.tracks(value.element) and value.range.error)

    def named(self, like, **changes):
        return replace(like, name=f"%v{next(self.numbers)}", **changes)

    def emit(self, text, like, **changes):
        value = self.named(like, **changes)
        self.lines.append(f"{value.name} = {text.replace('$T', value.type)}")
        return value

    def keep(self, *values):
        self.pool += values

    def live(self, kind):
        return [value for value in self.pool if value.kind == kind and not value.is_dead]

    def pick(self, values):
        """Mostly one that nothing reads yet, so that little of the program is dead."""
        unused = [value for value in values if not value.is_used]
        return self.rng.choice(unused if unused and self.chance(0.7) else values)

    @contextmanager
    def nested(self, is_loop=False):
        """A region. Yields the list that its lines go to."""
        outer = self.lines, self.pool, self.region, self.loop
        self.lines, self.pool, self.region = [], list(self.pool), object()
        self.loop = object() if is_loop else self.loop
        self.depth += 1
        yield self.lines
        self.depth -= 1
        self.lines, self.pool, self.region, self.loop = outer

    def constant(self, number, element):
        text = f"{float(number):.9e}" if is_float(element) else int(number)
        return self.emit(f"arith.constant {text} : $T", scalar(element, Range(abs(number))))

    def parameter(self, like, actual):
        self.parameters.append(self.named(like))
        self.actuals.append(actual)
        return self.parameters[-1]

    def hidden(self, number, element="index"):
        """A number that only the builder knows."""
        if self.caller:
            return self.parameter(scalar(element), self.caller.hidden(number, element))
        return self.parameter(scalar(element), Argument("scalar", element, store(number, element)))

    def index(self, number):
        return self.hidden(number) if self.chance(0.4) else self.constant(number, "index")

    def maybe_hidden(self, numbers, probability=0.2):
        """For the lists of slices and pads, which mix numbers and values."""
        return [self.hidden(n) if self.chance(probability) else n for n in numbers]

    def data(self, shape, element, density=1):
        random = np.random.default_rng(self.rng.getrandbits(64))
        if self.tracks(element) or density < 1:
            data = random.integers(-INPUT.bound, INPUT.bound + 1, shape)
        elif is_float(element):
            data = random.normal(size=shape) * random.choice([1] * 12 + [0, 1e-6, 30], shape)
        else:
            data = random.integers(-128, 128, shape)
        return np.where(random.random(shape) < density, data, 0)

    def argument(self, like, density=1):
        """A new input of the public function."""
        assert not self.caller, "a callee takes its inputs from its caller"
        data = store(self.data(like.shape, like.element, density), like.element)
        return self.parameter(like, Argument(like.kind, like.element, data))

    def shape(self, rank=None):
        rank = self.rng.choice([1, 2, 2, 2, 3]) if rank is None else rank
        shape = [self.rng.choice(self.style.sizes) for _ in range(rank)]
        while math.prod(shape) > 20_000:
            shape[self.rng.randrange(rank)] = 3
        return tuple(shape)

    def render(self, results, visibility=""):
        parameters = declared(self.parameters)
        head = f"func.func {visibility}@{self.name}({parameters}) -> ({types(results)}) {{"
        return "\n".join([head, *self.lines, f"return {typed(results)}", "}"])
