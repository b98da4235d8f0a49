"""Compares every arith and math op with libm and NumPy, within the limits of docs/numbers.md.

usage: sweep.py SCRATCH_PREFIX TYPE... [--verbose]

The ops on one element type form the body of one linalg.generic. It runs as a kernel, as a kernel
under strict-fp, and through the lowering alone. An error is the number of floats between a result
and the exact value rounded to its type. NaN, infinities and the sign of zero must match.
"""

import ctypes
import ctypes.util
import itertools
import operator
import subprocess
import sys
from typing import NamedTuple

import numpy as np

# Bits of precision, and the least and greatest exponent of a normal number.
FLOATS = {
    "f16": (11, -14, 15),
    "bf16": (8, -126, 127),
    "f32": (24, -126, 127),
    "f64": (53, -1022, 1023),
}
WIDTHS = {"i1": 1, "i8": 8, "i16": 16, "i32": 32, "i64": 64, "index": 64}
STORAGE = {"f16": np.float16, "bf16": np.float32, "f32": np.float32, "f64": np.float64, "i1": bool,
           "i8": np.int8, "i16": np.int16, "i32": np.int32,
           "i64": np.int64, "index": np.int64}  # fmt: skip
MODES = {"default": [], "strict-fp": ["--strict-fp"], "lowering": ["--pipeline=cse"]}
# Rows end in a partial vector, and the gap between them keeps the two loops from being merged.
COLUMNS, PITCH = 19, 20
EXACT = np.longdouble
C_LIBRARY = ctypes.CDLL(ctypes.util.find_library("m"))

LIBM = {"exp": np.exp, "exp2": np.exp2, "expm1": np.expm1, "log": np.log, "log2": np.log2,
        "log10": np.log10, "log1p": np.log1p, "sin": np.sin, "cos": np.cos, "tan": np.tan,
        "asin": np.arcsin, "acos": np.arccos, "atan": np.arctan, "sinh": np.sinh, "cosh": np.cosh,
        "tanh": np.tanh, "asinh": np.arcsinh, "acosh": np.arccosh, "atanh": np.arctanh,
        "cbrt": np.cbrt}  # fmt: skip
LIBM_ULPS = {"f16": 1, "bf16": 1, "f32": 2, "f64": 3}
# Where Ridge's vector code is further off than that.
VECTOR_ULPS = {
    "f32": {"exp": 6, "tanh": 6, "erf": 6, "tan": 3, "erfc": 3, "atan2": 3},
    "f64": {"erfc": 4},
}


class Case(NamedTuple):
    """`text` defines the value `result` of `type`, which must be `want` wherever `where`."""

    text: str
    type: str
    want: np.ndarray
    ulps: object = 0
    where: object = True
    default_ulps: int = 0
    result: str = ""


def round_to(values, name):
    precision, least, greatest = FLOATS[name]
    values = np.asarray(values, EXACT)
    step = ulp(values, precision, least)
    rounded = np.rint(values / step) * step
    return np.where(abs(rounded) >= EXACT(2) ** (greatest + 1), np.inf * np.sign(values), rounded)


def round_by_mode(values, name):
    precision, least, greatest = FLOATS[name]
    step = ulp(values, precision, least)
    largest = (2 - EXACT(2) ** (1 - precision)) * EXACT(2) ** greatest
    limit = np.where(np.isinf(values), np.inf, largest)
    return {
        "to_nearest_even": values,
        "to_nearest_away": np.copysign(np.floor(abs(values) / step + 0.5) * step, values),
        "toward_zero": np.clip(np.trunc(values / step) * step, -limit, limit),
        "upward": np.maximum(np.ceil(values / step) * step, -limit),
        "downward": np.minimum(np.floor(values / step) * step, limit),
    }


def ulp(values, precision, least):
    exponent = np.where(values == 0, least, np.maximum(np.frexp(values)[1] - 1, least))
    return np.ldexp(EXACT(1), exponent - precision + 1)


def call_libm(name, *operands):
    function = getattr(C_LIBRARY, name)
    real = ctypes.c_float if name == "fmaf" else ctypes.c_double
    function.restype, function.argtypes = real, [real] * len(operands)
    return np.array([function(*map(float, row)) for row in zip(*operands, strict=True)], EXACT)


def wrap(value, width):
    return (int(value) + 2 ** (width - 1)) % 2**width - 2 ** (width - 1)


def pair_up(special, others, rng):
    """Every pair of special values, then the other values in two orders."""
    first, second = zip(*itertools.product(special, repeat=2), strict=True)
    shuffled = [others[i] for i in rng.permutation(len(others))]
    return [*first, *others], [*second, *shuffled]


def float_cases(t, rng):
    precision, least, greatest = FLOATS[t]
    two, step = EXACT(2), EXACT(2) ** (1 - precision)
    largest, tiny = (2 - step) * two**greatest, two**least
    special = [0, tiny * step, tiny * (1 - step), tiny, step / 4, 0.5 - step / 4, 0.5, 1 - step / 2,
               1, 1 + step, 1.5, 2, 2.5, 3, 1 / step - 0.5, 1 / step + 1, np.log(largest),
               largest, np.inf]  # fmt: skip
    special = [EXACT(x) * sign for x in special for sign in (1, -1)] + [np.nan]
    others = np.concatenate([
        # Halfway between two floats of each narrower type, and just past that.
        [sign * (1 + two**-p + past) for p in (8, 11, 24) for past in (0, step)
         for sign in (1, -1)],
        rng.uniform(-1, 1, 300), rng.uniform(-10, 10, 600), rng.uniform(-110, 110, 300),
        rng.choice([-1, 1], 300) * two ** rng.uniform(-30, 0, 300),
        rng.choice([-1, 1], 500) * two ** rng.uniform(least - precision, greatest, 500),
    ])  # fmt: skip
    a, b = (round_to(x, t) for x in pair_up(special, others, rng))
    c, n = rng.permutation(a), rng.integers(-9, 10, len(a))
    inputs = {"a": (t, a), "b": (t, b), "c": (t, c), "n": ("i8", n)}
    cases = []

    def add(op, want, **options):
        cases.append(Case(f"{op} : {t}", t, want, **options))

    for name, function in {"addf": np.add, "subf": np.subtract, "mulf": np.multiply,
                           "divf": np.divide}.items():  # fmt: skip
        # Rounding twice, through long double, is not always rounding once.
        add(f"arith.{name} %a, %b", function(a.astype(float), b.astype(float)))
    add("arith.remf %a, %b", np.fmod(a, b))
    add("arith.negf %a", -a)
    zeros = (a == 0) & (b == 0)
    add("arith.maximumf %a, %b", np.where(zeros, a + b, np.maximum(a, b)))
    add("arith.minimumf %a, %b", np.where(zeros, -(-a - b), np.minimum(a, b)))
    add("arith.maxnumf %a, %b", np.fmax(a, b), where=~zeros)
    add("arith.minnumf %a, %b", np.fmin(a, b), where=~zeros)
    add("math.clampf %a to [%b, %c]", np.clip(a, b, c), where=(b <= c) & (a * b * c != 0))
    add("math.copysign %a, %b", np.copysign(a, b), where=~np.isnan(b))
    for name, function in {"absf": abs, "ceil": np.ceil, "floor": np.floor, "trunc": np.trunc,
                           "roundeven": np.rint}.items():  # fmt: skip
        add(f"math.{name} %a", function(a))
    add("math.round %a", call_libm("round", a))
    add("math.sqrt %a", np.sqrt(a.astype(float)))
    add("math.rsqrt %a", 1 / np.sqrt(a), ulps=1)
    add(
        "math.fma %a, %b, %c",
        call_libm("fmaf" if t == "f32" else "fma", a, b, c),
        ulps=int(precision < 24),
    )
    libm, vector = LIBM_ULPS[t], VECTOR_ULPS.get(t, {})
    functions = {name: function(a) for name, function in LIBM.items()}
    for name, want in {
        **functions,
        "erf": call_libm("erf", a),
        "erfc": call_libm("erfc", a),
    }.items():
        add(f"math.{name} %a", want, ulps=libm, default_ulps=vector.get(name, 0))
    add("math.atan2 %a, %b", np.arctan2(a, b), ulps=libm, default_ulps=vector.get("atan2", 0))
    add("math.powf %a, %b", np.power(a, b), ulps=libm)
    for part, name in enumerate(["sin", "cos"]):
        add("math.sincos %a", functions[name], ulps=libm, result=f"#{part}")
    for power in [-1, -0.5, 0, 0.5, 2, 3]:
        add(
            f"arith.constant {power:.1f} : {t}; math.powf %a, %_",
            call_libm("pow", a, 0 * n + power),
            ulps=libm,
        )
    for power in [0, 3]:
        text = f"arith.constant {power} : i32; math.fpowi %a, %_ : {t}, i32"
        cases.append(Case(text, t, a**power, ulps=power))
    for i, width in WIDTHS.items():
        kind = "index_cast" if i == "index" else "extsi" if width > 8 else "trunci"
        cast = "arith.addi %n, %n : i8" if i == "i8" else f"arith.{kind} %n : i8 to {i}"
        power = 2 * n if i == "i8" else -(n % 2) if i == "i1" else n
        want = np.power(a, power)
        # A negative power is the reciprocal of a positive one, which has to be a normal number.
        size = abs(np.power(a, abs(power)))
        fits = (power >= 0) | ~np.isfinite(a) | (a == 0) | ((tiny <= size) & (size <= largest))
        ulps = abs(power) if precision >= 24 else 1
        cases.append(Case(f"{cast}; math.fpowi %a, %_ : {t}, {i}", t, want, ulps, fits))

    unordered = np.isnan(a) | np.isnan(b)
    tests = {"ord": ~unordered, "uno": unordered}
    tests["false"], tests["true"] = np.zeros(len(a), bool), np.ones(len(a), bool)
    for name in ["eq", "ne", "lt", "le", "gt", "ge"]:
        tests["o" + name] = getattr(operator, name)(a, b) & ~unordered
        tests["u" + name] = getattr(operator, name)(a, b) | unordered
    cases += [Case(f"arith.cmpf {name}, %a, %b : {t}", "i1", want) for name, want in tests.items()]
    add(f"arith.cmpf olt, %a, %b : {t}; arith.select %_, %a, %c", np.where(a < b, a, c))
    for name, want in {"isnan": np.isnan(a), "isinf": np.isinf(a), "isfinite": np.isfinite(a),
                       "isnormal": np.isfinite(a) & (abs(a) >= tiny)}.items():  # fmt: skip
        cases.append(Case(f"math.{name} %a : {t}", "i1", want))

    bits = {"f16": 16, "bf16": 16, "f32": 32, "f64": 64}
    for other in FLOATS:
        if bits[other] != bits[t]:
            kind = "extf" if bits[other] > bits[t] else "truncf"
            cases.append(Case(f"arith.{kind} %a : {t} to {other}", other, a))
        if bits[other] < bits[t]:
            for mode, want in round_by_mode(a, other).items():
                cases.append(Case(f"arith.truncf %a {mode} : {t} to {other}", other, want))
    stored = a.astype(STORAGE[t])
    raw = stored.view(f"i{stored.itemsize}") >> (16 * (t == "bf16"))
    i = f"i{bits[t]}"
    cases.append(Case(f"arith.bitcast %a : {t} to {i}", i, raw, where=~np.isnan(a)))
    whole = np.array([int(x) if np.isfinite(x) else 2**64 for x in a], object)
    for i, width in WIDTHS.items():
        for kind, low in [("fptosi", -(2 ** (width - 1))), ("fptoui", 0)] * (i != "index"):
            fits = (low <= whole) & (whole < low + 2**width)
            cases.append(Case(f"arith.{kind} %a : {t} to {i}", i, whole, where=fits))
    return inputs, cases


def integer_cases(t, rng):
    width = WIDTHS[t]
    least, span = -(2 ** (width - 1)), 2**width
    special = [0, 1, -1, 2, -2, 3, -3, 7, -7, least, least + 1, -least - 1, -least - 2, least // 2]
    # Just past halfway between two floats, where rounding twice goes wrong.
    special += [2 ** (width - 2) + 2 ** max(width - 2 - p, 0) + 1 for p in (8, 11, 24, 53)]
    others = [int(x) >> int(rng.integers(64)) for x in rng.integers(-(2**63), 2**63, 500)]
    a, b = (np.array([wrap(x, width) for x in xs], object) for xs in pair_up(special, others, rng))
    # Divisors and shifts for which the ops are defined.
    d = np.where((b == 0) | ((a == least) & (b == -1)), wrap(1, width), b)
    s = b % width
    ua, ub, ud = a % span, b % span, d % span
    inputs = {"a": (t, a), "b": (t, b), "d": (t, d), "s": (t, s)}
    each = np.frompyfunc
    quotient = abs(a) // abs(d) * np.where((a < 0) != (d < 0), -1, 1)
    binary = {
        "addi %a, %b": a + b, "subi %a, %b": a - b, "muli %a, %b": a * b, "andi %a, %b": a & b,
        "ori %a, %b": a | b, "xori %a, %b": a ^ b, "maxsi %a, %b": np.maximum(a, b),
        "minsi %a, %b": np.minimum(a, b), "maxui %a, %b": np.maximum(ua, ub),
        "minui %a, %b": np.minimum(ua, ub), "shli %a, %s": a << s, "shrsi %a, %s": a >> s,
        "shrui %a, %s": ua >> s, "divui %a, %d": ua // ud, "remui %a, %d": ua % ud,
        "ceildivui %a, %d": -(-ua // ud),
    }  # fmt: skip
    signed = {
        "divsi": quotient,
        "remsi": a - quotient * d,
        "floordivsi": a // d,
        "ceildivsi": -(-a // d),
    }
    cases = [Case(f"arith.{op} : {t}", t, want) for op, want in binary.items()]
    fits = (a != least) | (d != -1)
    cases += [Case(f"arith.{op} %a, %d : {t}", t, want, where=fits) for op, want in signed.items()]
    power = each(lambda x, n: pow(x, n, span) if n >= 0 else x ** (n % 2) * (abs(x) == 1), 2, 1)
    for op, want in {
        "absi %a": abs(a),
        "ctpop %a": each(lambda x: bin(x).count("1"), 1, 1)(ua),
        "ctlz %a": width - each(int.bit_length, 1, 1)(ua),
        "cttz %a": each(lambda x: (x & -x).bit_length() - 1, 1, 1)(ua + span),
        "ipowi %a, %s": power(a, s),
        "ipowi %d, %b": power(d, b),
    }.items():
        cases.append(Case(f"math.{op} : {t}", t, want))
    cases.append(Case(f"arith.constant -1 : {t}; math.ipowi %d, %_ : {t}", t, power(d, -1)))
    for op, product in {"mulsi_extended": a * b, "mului_extended": ua * ub}.items():
        for part, want in enumerate([product, product >> width]):
            cases.append(Case(f"arith.{op} %a, %b : {t}", t, want, result=f"#{part}"))
    for part, (kind, want) in enumerate([(t, ua + ub), ("i1", ua + ub >= span)]):
        cases.append(Case(f"arith.addui_extended %a, %b : {t}, i1", kind, want, result=f"#{part}"))

    tests = {"eq": a == b, "ne": a != b}
    for name in ["lt", "le", "gt", "ge"]:
        tests["s" + name], tests["u" + name] = (
            getattr(operator, name)(*x) for x in [(a, b), (ua, ub)]
        )
    cases += [Case(f"arith.cmpi {name}, %a, %b : {t}", "i1", want) for name, want in tests.items()]
    cases.append(
        Case(
            f"arith.cmpi slt, %a, %b : {t}; arith.select %_, %a, %d : {t}", t, np.where(a < b, a, d)
        )
    )
    for other in WIDTHS.keys() - {t}:
        if "index" in (t, other):
            casts = {"index_cast": a, "index_castui": ua}
        else:
            casts = {"extsi": a, "extui": ua} if WIDTHS[other] > width else {"trunci": a}
        cases += [Case(f"arith.{op} %a : {t} to {other}", other, x) for op, x in casts.items()]
    for other in FLOATS if t != "index" else []:
        for op, x in {"sitofp": a, "uitofp": ua}.items():
            exact = x.astype(np.int64 if op == "sitofp" else np.uint64).astype(EXACT)
            # LLVM converts to bf16 through f32.
            ulps = int(other == "bf16" and width > 16)
            cases.append(Case(f"arith.{op} %a : {t} to {other}", other, exact, ulps))
    return inputs, cases


def write_module(inputs, cases, rows):
    """An op with two results keeps its generic from becoming a kernel, so those are apart."""
    flat = {name: f"tensor<{rows * PITCH}x{t}>" for name, (t, _) in inputs.items()}
    types = [f"tensor<{rows}x{COLUMNS}x{case.type}>" for case in cases]
    arguments = ", ".join(f"%{name}s: {t}" for name, t in flat.items())
    lines = [f"func.func @f({arguments}) -> ({', '.join(types)}) {{"]
    lines += [f"%e{i} = tensor.empty() : {t}" for i, t in enumerate(types)]
    for has_two in (False, True):
        group = [i for i, case in enumerate(cases) if bool(case.result) == has_two]
        maps = [f"affine_map<(i, j) -> (i * {PITCH} + j)>"] * len(inputs)
        maps += ["affine_map<(i, j) -> (i, j)>"] * len(group)

        def join(pattern, group=group):
            return ", ".join(pattern.format(i=i, case=cases[i], tensor=types[i]) for i in group)

        lines += [
            f"{join('%r{i}')} = linalg.generic {{indexing_maps = [{', '.join(maps)}],",
            'iterator_types = ["parallel", "parallel"]}',
            f"ins({', '.join(f'%{name}s' for name in flat)} : {', '.join(flat.values())})",
            f"outs({join('%e{i}')} : {join('{tensor}')}) {{",
            f"^bb0({', '.join(f'%{name}: {t}' for name, (t, _) in inputs.items())},",
            f"{join('%o{i}: {case.type}')}):",
        ]
        for i in group:
            *before, op = cases[i].text.replace("%_", f"%t{i}").split("; ")
            lines += [f"%t{i} = {text}" for text in before]
            lines.append(f"%v{i}{':2' * has_two} = {op}")
        lines.append(f"linalg.yield {join('%v{i}{case.result}')} : {join('{case.type}')}")
        lines.append(f"}} -> ({join('{tensor}')})")
    results = ", ".join(f"%r{i}" for i in range(len(cases)))
    return "\n".join([*lines, f"return {results} : {', '.join(types)}", "}"])


def store(values, t):
    if t in WIDTHS and values.dtype != bool:
        values = (values.astype(object) % 2 ** WIDTHS[t]).astype(np.uint64)
    return values.astype(STORAGE[t])


def measure(case, got, order, mode):
    """The error of each element of `got`, which holds the elements `order` of the case."""
    if case.type in WIDTHS:
        return np.where(got == store(case.want, case.type)[order], 0, np.inf)
    precision, least, _ = FLOATS[case.type]
    rounded = round_to(case.want, case.type)
    want, got = rounded.astype(float)[order], got.astype(float)
    errors = abs(got - want) / ulp(rounded, precision, least).astype(float)[order]
    errors[(got == want) | (np.isnan(got) & np.isnan(want))] = 0
    errors[
        np.isnan(errors) | ((got == 0) & (want == 0) & (np.signbit(got) != np.signbit(want)))
    ] = np.inf
    if mode == "default" and case.text.startswith("math.exp ") and least == -126:
        errors[(got == 0) & (want < 2.0**least)] = 0
    return errors


def sweep(t, scratch, is_verbose):
    inputs, cases = (float_cases if t in FLOATS else integer_cases)(t, np.random.default_rng(0))
    # Row i starts at element i, so that each element visits each column.
    rows = len(inputs["a"][1])
    padded = (np.arange(rows)[:, None] + np.arange(PITCH)) % rows
    order = padded[:, :COLUMNS].ravel()
    module = f"{scratch}.mlir"
    with open(module, "w") as file:
        file.write(write_module(inputs, cases, rows))
    flags = ["--time=false", "--check=false", "--explain"]
    for name, (kind, values) in inputs.items():
        np.save(f"{scratch}.{name}.npy", store(values, kind)[padded.ravel()])
        flags.append(f"--input={scratch}.{name}.npy")
    flags += [f"--output={scratch}.{i}.npy" for i in range(len(cases))]

    failures, strict = 0, {}
    for mode, options in MODES.items():
        run = subprocess.run(
            ["ridge-run", module, *flags, *options], capture_output=True, text=True
        )
        assert run.returncode == 0, f"{t}, {mode}: exit {run.returncode}\n{run.stderr[-3000:]}"
        assert (mode == "lowering") != ("[Passed]" in run.stderr), (
            f"{t}, {mode}: {run.stderr[:3000]}"
        )
        for i, case in enumerate(cases):
            got = np.load(f"{scratch}.{i}.npy").ravel()
            matters = np.broadcast_to(case.where, rows)[order]
            assert matters.any(), case.text
            errors = np.where(matters, measure(case, got, order, mode), 0)
            limit = np.broadcast_to((mode == "default" and case.default_ulps) or case.ulps, rows)
            wrong = errors > limit[order]
            problem = f"off by {errors.max():.3g} ulps"
            if mode == "strict-fp":
                strict[i] = got
            elif mode == "lowering" and not wrong.any():
                wrong = matters & (got != strict[i]) & (got == got)
                problem = "not what strict-fp gives"
            if is_verbose and errors.any():
                print(f"{mode}: {case.text}: {errors.max():.3g} ulps")
            if wrong.any():
                at = np.argmax(np.where(wrong, errors + 1, 0))
                operands = {name: str(x[order[at]]) for name, (_, x) in inputs.items()}
                print(f"FAILED {mode}: {case.text}{case.result}: {problem}; {operands} gives "
                      f"{got[at]}, not {case.want[order[at]]}")  # fmt: skip
                failures += 1
    print(f"{t}: {len(cases)} ops, {failures} failures")
    return failures


if __name__ == "__main__":
    np.seterr(all="ignore")
    prefix, *names = (word for word in sys.argv[1:] if word != "--verbose")
    sys.exit(any([sweep(name, prefix, "--verbose" in sys.argv) for name in names]))
