"""Random scalar code, from every math op and most of arith. None of it is undefined."""

import math

from builder import TAME, Range, join, scalar
from values import MANTISSA_BITS, is_float

# Where each function is smooth and within [-4, 4].
DOMAINS = {
    name: domain
    for names, domain in [
        ("sin cos sincos atan tanh erf erfc asinh cbrt", (-8, 8)),
        ("exp exp2 expm1", (-8, 1.25)),
        ("sinh cosh", (-2, 2)),
        ("tan", (-1.25, 1.25)),
        ("asin acos atanh", (-0.75, 0.75)),
        ("acosh", (1.25, 8)),
        ("log log2 log10 log1p sqrt rsqrt", (0.25, 8)),
    ]
    for name in names.split()
}
ROUNDINGS = ["floor", "ceil", "round", "roundeven", "trunc"]
CLASSES = ["isnan", "isinf", "isfinite", "isnormal"]
# What Ridge's approximations of a function may be off by, in units of the last place.
ULPS = 8


def op(b, name, *operands, range=None):
    like = scalar(operands[-1].element, range or operands[-1].range)
    return b.emit(f"{name} {join(operands)} : $T", like)


def cast(b, name, x, element, range=None):
    return b.emit(f"arith.{name} {x:t} to $T", scalar(element, range or x.range))


def clamp(b, x, low, high):
    range = Range(max(abs(low), abs(high)), x.range.error)
    low, high = b.constant(low, x.element), b.constant(high, x.element)
    if b.chance(0.1) and b.tracks(x.element):
        return b.emit(f"math.clampf {x} to [{low}, {high}] : $T", x, range=range)
    return op(b, "arith.minimumf", op(b, "arith.maximumf", x, low), high, range=range)


def limit(b, x, bound=TAME.bound):
    return clamp(b, x, -bound, bound) if b.tracks(x.element) and x.range.bound > bound else x


def product_range(p, q):
    return Range(p.bound * q.bound, p.error * q.bound + q.error * p.bound + p.error * q.error)


def arithmetic(b, name, x, y):
    """add, sub, mul, max or min, in any type."""
    t = x.element
    if not is_float(t):
        return op(b, f"arith.{name}{'si' if name in ('max', 'min') else 'i'}", x, y)
    if name in ("max", "min"):
        return op(b, f"arith.{name}imumf", x, y, range=x.range | y.range)
    # Far from overflow, even in f16.
    x, y = (limit(b, each, 128 if name == "mul" else 16384) for each in (x, y))
    range = Range(x.range.bound + y.range.bound, x.range.error + y.range.error)
    range = product_range(x.range, y.range) if name == "mul" else range
    return op(b, f"arith.{name}f", x, y, range=range.rounded(t))


def convert(b, x, t):
    source = x.element
    if source == t:
        return x
    if source == "index":
        return convert(b, cast(b, "index_cast", x, "i32"), t)
    if not is_float(source) and not is_float(t):
        widens = int(t[1:]) > int(source[1:])
        return cast(b, b.rng.choice(["extsi", "extui"]) if widens else "trunci", x, t)
    if not is_float(source):
        return cast(b, "sitofp", op(b, "arith.remsi", x, b.constant(9, source)), t, Range(8))
    if not is_float(t):
        return cast(b, "fptosi", clamp(b, without_nan(b, x), -100, 100), t)
    if "f32" not in (source, t):
        return convert(b, convert(b, x, "f32"), t)
    if MANTISSA_BITS[t] > MANTISSA_BITS[source]:
        return cast(b, "extf", x, t)
    x = limit(b, x, 16384)
    return cast(b, "truncf", x, t, x.range.rounded(t))


def compare(b, x, y):
    if is_float(x.element):
        if b.chance(0.15):
            return b.emit(f"math.{b.rng.choice(CLASSES)} {x:t}", scalar("i1"))
        name = f"cmpf {b.rng.choice('ou')}{b.rng.choice(['eq', 'ne', 'lt', 'le', 'gt', 'ge'])}"
    else:
        name = f"cmpi {b.rng.choice(['eq', 'ne', 'slt', 'sle', 'sgt', 'ult', 'uge'])}"
    return b.emit(f"arith.{name}, {x}, {y:t}", scalar("i1"))


def select(b, condition, x, y):
    return op(b, "arith.select", condition, x, y, range=x.range | y.range)


def without_nan(b, x):
    is_nan = b.emit(f"arith.cmpf uno, {x}, {x:t}", scalar("i1"))
    return select(b, is_nan, b.constant(1, x.element), x)


def scaled(b, x, low, high):
    """Quarters within the limits, which are exact. Strict code takes any operand."""
    if not b.tracks(x.element):
        return x
    return clamp(b, op(b, "arith.mulf", b.constant(0.25, x.element), x), low, high)


def rounding_step(b, x, y):
    """An op whose result is not a whole number. Its operands are."""
    rng, t = b.rng, x.element
    range = Range(4, 4 * ULPS / 2 ** MANTISSA_BITS[t])
    name = rng.choice([*DOMAINS, "exp", "tanh", "erf", "powf", "atan2", "fpowi", "divf", "half"])
    if name == "half":
        return arithmetic(b, "add", x, op(b, "arith.negf", b.constant(0.5, t), range=range))
    if name == "sincos":
        both = b.named(x, range=range)
        b.lines.append(f"{both.name}:2 = math.sincos {scaled(b, x, *DOMAINS[name]):t}")
        both.name += f"#{rng.randrange(2)}"
        return both
    if name in DOMAINS:
        return op(b, f"math.{name}", scaled(b, x, *DOMAINS[name]), range=range)
    if name == "fpowi":
        power = op(b, "arith.remsi", convert(b, y, "i32"), b.constant(3, "i32"))
        power = b.constant(rng.randint(-2, 2), "i32") if b.chance(0.3) else power
        if (integer := rng.choice(["i32", "i64", "index"])) != "i32":
            power = cast(b, "extsi" if integer == "i64" else "index_cast", power, integer)
        return b.emit(f"math.fpowi {scaled(b, x, 0.5, 2)}, {power} : $T, {integer}", x, range=range)
    name = "arith.divf" if name == "divf" else f"math.{name}"
    return op(b, name, scaled(b, x, 0.5, 2), scaled(b, y, 0.5, 2), range=range)


def float_step(b, x, y, z, may_round):
    rng, t = b.rng, x.element
    choice = rng.randrange(12)
    if choice == 0:
        return op(b, rng.choice(["arith.negf", "math.absf"]), x)
    if choice == 1:
        # These may return either of two zeros.
        either = op(b, f"arith.{rng.choice(['max', 'min'])}numf", x, y, range=x.range | y.range)
        return op(b, "arith.addf", b.constant(0, t), either)
    if choice == 2:
        x, y, z = (limit(b, each, 8) for each in (x, y, z))
        p = product_range(x.range, y.range)
        range = Range(p.bound + z.range.bound, p.error + z.range.error).rounded(t)
        return op(b, "math.fma", x, y, z, range=range)
    # The rest jump or are steep, so they would make much of a small error.
    if not (b.is_exact(x) and b.is_exact(y)):
        return arithmetic(b, "add", x, y)
    if choice == 3:
        return select(b, compare(b, x, y), z, x)
    if choice == 4:
        return op(b, f"math.{rng.choice(ROUNDINGS)}", scaled(b, x, -8, 8))
    if choice == 5:
        sign = op(b, "arith.addf", without_nan(b, y), b.constant(0.5, t))
        return op(b, "math.copysign", x, sign, range=x.range)
    if choice == 6 or (b.tracks(t) and not may_round):
        return op(b, "arith.remf", x, b.constant(rng.choice([3, 5]), t))
    return rounding_step(b, x, y)


def integer_step(b, x, y, z):
    rng, t = b.rng, x.element

    def masked(value, mask):
        return op(b, "arith.andi", value, b.constant(mask, t))

    choice = rng.randrange(7)
    if choice == 0:
        return op(b, f"math.{rng.choice(['absi', 'ctlz', 'cttz', 'ctpop'])}", x)
    if choice == 1:
        name = rng.choice(["divsi", "divui", "remsi", "remui", "floordivsi", "ceildivsi"])
        return op(b, f"arith.{name}", x, op(b, "arith.ori", masked(y, 15), b.constant(1, t)))
    if choice == 2:
        return op(b, f"arith.{rng.choice(['shli', 'shrsi', 'shrui'])}", x, masked(y, 7))
    if choice == 3:
        return select(b, compare(b, x, y), z, x)
    if choice == 4 and b.chance(0.3):
        return op(b, "math.ipowi", x, masked(y, 3))
    return op(b, f"arith.{rng.choice(['andi', 'ori', 'xori', 'maxui', 'minui'])}", x, y)


def expression(b, operands, t, rank=0, tame=False):
    """Combines all of `operands`. It may read `rank` loop indices and the scalars in scope."""
    rng = b.rng
    waiting = [convert(b, x, t) for x in operands]
    rng.shuffle(waiting)
    seen = list(waiting)

    def leaf():
        outer = [x for x in b.live("scalar") if x.element == t and b.is_exact(x)]
        if outer and b.chance(0.5):
            return b.pick(outer)
        if rank and b.chance(0.15):
            return convert(
                b, b.emit(f"linalg.index {rng.randrange(rank)} : $T", scalar("index")), t
            )
        if seen and b.chance(0.4):
            return rng.choice(seen)
        return b.constant(rng.choice([-3, -1, 0, 1, 2, 3]), t)

    x = waiting.pop() if waiting else leaf()
    extra = rng.choice([0, 1, 1, 2, 3]) if waiting else rng.choice([1, 1, 2])
    while waiting or extra > 0:
        extra -= not waiting
        y = waiting[-1] if waiting else leaf()
        if b.chance(b.style.plain_share):
            name = rng.choice(["mul", "mul", "mul", "add", "add", "sub", "max", "min"])
            x = arithmetic(b, name, *rng.sample([x, y], 2))
        elif is_float(t):
            x = float_step(b, x, y, leaf(), may_round=not tame)
        else:
            x = integer_step(b, x, y, leaf())
        if waiting and y.is_used:
            waiting.pop()
        x = limit(b, x) if tame else x
        seen.append(x)
    return limit(b, x) if tame else x


def accumulate(b, total, term, count):
    """Folds `term` into `total`, which happens `count` times."""
    t = total.element
    name = b.rng.choice(["add"] * 5 + ["sub", "from", "max", "min", "mul"])
    if name in ("max", "min") or not b.tracks(t):
        return arithmetic(b, *(("sub", term, total) if name == "from" else (name, total, term)))
    if t == "f16":
        term = limit(b, term, max(1, math.floor(16384 / max(count, 1))))
    p, q = total.range, term.range
    range = Range(p.bound + count * q.bound, p.error + count * q.error).rounded(t, count)
    operands = (term, total) if name == "from" else (total, term)
    return op(b, "arith.subf" if name in ("sub", "from") else "arith.addf", *operands, range=range)
