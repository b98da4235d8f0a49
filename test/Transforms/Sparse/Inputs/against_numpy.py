"""Writes ops on encoded tensors. Each function counts where its result differs from NumPy's.

Usage: against_numpy.py bodies|chosen|rearrangements FIRST_SEED COUNT
"""

import sys

import numpy as np
from programs import Function, random_sparse, tensor

LEVELS = [
    "i : dense, j : compressed",
    "i : compressed, j : compressed",
    "j : dense, i : compressed",
    "j : compressed, i : compressed",
    "i : compressed, j : dense",
    "i : dense, j : dense",
    "i : compressed(nonunique), j : singleton",
    "i : dense, j : loose_compressed",
    "i : dense, j : compressed(nonordered)",
    "i floordiv 2 : dense, j floordiv 2 : compressed, i mod 2 : dense, j mod 2 : dense",
    "i : dense, j floordiv 2 : compressed, j mod 2 : dense",
    "i floordiv 2 : dense, j : compressed, i mod 2 : dense",
]
UNARY = {"arith.negf": np.negative, "math.absf": np.abs, "math.tanh": np.tanh, "math.cos": np.cos}
BINARY = {"addf": np.add, "subf": np.subtract, "mulf": np.multiply, "maximumf": np.maximum}
TESTS = {"ogt": np.greater, "oeq": np.equal, "une": np.not_equal, "ole": np.less_equal}


def pick(rng, choices):
    return list(choices)[rng.integers(len(choices))]


def encoding(rng, rank):
    if rank == 1:
        return "map = (i) -> (i : compressed)"
    if rank == 3:
        order = pick(rng, ["ijk", "ijk", "kij"])
        kinds = [f"{dim} : {pick(rng, ['dense', 'compressed'])}" for dim in order]
        return f"map = (i, j, k) -> ({', '.join(kinds)})"
    levels = pick(rng, LEVELS + LEVELS[:3])
    return f"map = (i, j) -> ({levels})" + pick(rng, ["", "", ", posWidth = 16, crdWidth = 8"])


def encoded(f, rng, array):
    """A constant that has an encoding, or a conversion of one that has none."""
    kind = tensor(array.shape, "f64", encoding(rng, array.ndim))
    if rng.random() < 0.5:
        return f.emit(f"arith.constant dense<{array.astype(float).tolist()}> : {kind}", kind)
    return f.convert(f.constant(array, "f64"), kind)


def count_differences(f, result, expected, limit=1e-6):
    if "encoding" in result[1]:
        result = f.convert(result, result[1].split(",")[0] + ">")
    loops = "ijk"[: expected.ndim]
    body = f"""%d = arith.subf %a, %b : f64
    %e = math.absf %d : f64
    %limit = arith.constant {limit:.1e} : f64
    %differs = arith.cmpf ugt, %e, %limit : f64
    %one = arith.extui %differs : i1 to i32
    %r = arith.addi %out, %one : i32"""
    operands = [result, f.constant(expected, "f64")]
    f.finish(f.generic(f"{loops},{loops}->", operands, f.fill([], "i32"), body))


class Body:
    """Values are (name, array over all loops) pairs."""

    def __init__(self, rng):
        self.rng, self.lines = rng, []

    def emit(self, text, array):
        self.lines.append(f"%v{len(self.lines)} = {text}")
        return f"%v{len(self.lines) - 1}", array

    def number(self, number):
        return self.emit(f"arith.constant {number} : f64", np.float64(number))

    def binary(self, op, x, y):
        return self.emit(f"arith.{op} {x[0]}, {y[0]} : f64", BINARY[op](x[1], y[1]))

    def compare(self, x, y):
        test = pick(self.rng, TESTS)
        return self.emit(f"arith.cmpf {test}, {x[0]}, {y[0]} : f64", TESTS[test](x[1], y[1]))

    def select(self, test, x, y):
        text = f"arith.select {test[0]}, {x[0]}, {y[0]} : f64"
        return self.emit(text, np.where(test[1], x[1], y[1]))

    def decorate(self, x):
        kind = self.rng.integers(24)
        if kind < 2:
            op = pick(self.rng, UNARY)
            return self.emit(f"{op} {x[0]} : f64", UNARY[op](x[1]))
        if kind < 5:
            return self.binary(pick(self.rng, ["addf", "subf", "mulf"]), x, self.number(0.5))
        if kind == 5:
            return self.emit(f"arith.divf {x[0]}, {self.number(4.0)[0]} : f64", x[1] / 4)
        if kind == 6:
            whole = self.emit(f"arith.fptosi {x[0]} : f64 to i32", np.trunc(x[1]))
            return self.emit(f"arith.sitofp {whole[0]} : i32 to f64", whole[1])
        if kind == 7:
            zero = self.number(0.0)
            return self.select(self.compare(x, zero), x, zero)
        return x

    def combine(self, values):
        if len(values) == 1:
            return self.decorate(values[0])
        middle = self.rng.integers(1, len(values))
        x, y = self.combine(values[:middle]), self.combine(values[middle:])
        kind = self.rng.integers(20)
        if kind == 0:
            test = self.compare(x, y)
            return self.emit(f"arith.uitofp {test[0]} : i1 to f64", test[1] * 1.0)
        if kind == 1:
            return self.select(self.compare(x, self.number(1.0)), x, y)
        op = "maximumf" if kind == 2 else pick(self.rng, ["addf", "subf", "mulf", "mulf"])
        return self.decorate(self.binary(op, x, y))


def bodies(f, rng, is_written=True):
    """A random body over one or two sparse operands, which Ridge may have to encode itself."""
    sizes = {"i": 4, "j": 6, "k": 2} if is_written else {"i": 96, "j": 80, "k": 4}
    loops = pick(rng, ["ij", "ij", "ijk"])
    sparse_count, dense_count = rng.integers(1, 3), rng.integers(2)
    subscripts = [pick(rng, ["ij", loops, loops, "ji"])]
    if loops == "ijk":
        subscripts.append(pick(rng, ["jk", "kj", "ik", "ijk"]))
    while len(subscripts) < sparse_count + dense_count:
        subscripts.append(pick(rng, ["ij", "ij", "ij", "ji", "i", "j"]))
    full = [sizes[loop] for loop in loops]
    inputs, values = [], []
    for index, own in enumerate(subscripts):
        is_sparse = index < sparse_count
        density = (0.35 if is_written else 0.002) if is_sparse else 1
        array = random_sparse(rng, [sizes[loop] for loop in own], density)
        array[1] *= not is_sparse
        inputs.append(
            encoded(f, rng, array) if is_sparse and is_written else f.constant(array, "f64")
        )
        spread = np.einsum(f"{own},{loops}->{loops}", array, np.ones(full))
        values.append((f"%{'abcd'[index]}", spread))
    if rng.random() < 0.2:
        values.append(pick(rng, values))
    body = Body(rng)
    term = body.combine([values[at] for at in rng.permutation(len(values))])

    output = pick(rng, ["ij", "ij", "ji", "i", "j", ""] if loops == "ij" else ["ik", "ij", "k"])
    shape = [sizes[loop] for loop in output]
    start = rng.integers(-2, 3, shape) * 1.0
    how = pick(rng, ["addf"] * 5 + ["subf", "subf", "maximumf", "mulf"])
    if output and is_written and rng.random() < 0.3:
        kind = tensor(shape, "f64", encoding(rng, len(shape)))
        init, start, how = f.emit(f"tensor.empty() : {kind}", kind), start * 0, "addf"
    else:
        init = f.constant(start, "f64")
    reduced = [at for at, loop in enumerate(loops) if loop not in output]
    terms = term[1].transpose([loops.index(loop) for loop in output] + reduced)
    terms = terms.reshape([*shape, -1])
    if not reduced and rng.random() < 0.6:
        body.lines.append(f"%r = arith.mulf {term[0]}, {body.number(2.0)[0]} : f64")
        expected = 2 * terms[..., 0]
    else:
        how = "addf" if how == "mulf" and terms.shape[-1] > 6 else how
        body.lines.append(f"%r = arith.{how} %out, {term[0]} : f64")
        expected = BINARY[how].reduce(np.concatenate([start[..., None], terms], -1), -1)
    text = "\n    ".join(body.lines)
    result = f.generic(f"{','.join(subscripts)}->{output}", inputs, init, text)
    count_differences(f, result, np.asarray(expected).reshape(shape))


def chosen(f, rng):
    bodies(f, rng, is_written=False)


def rearrangements(f, rng):
    """Reshapes, concatenations, pads, slices and casts, between any two encodings."""
    array = random_sparse(rng, (4, 6), 0.4)
    (a, source), (b, other) = encoded(f, rng, array), encoded(f, rng, -array)

    def emit(text, expected):
        levels = encoding(rng, expected.ndim) if rng.random() < 0.8 else None
        kind = tensor(expected.shape, "f64", levels)
        return f.emit(f"{text} {kind}", kind), expected

    axis, kind = rng.integers(2), int(f.name.split("_")[1]) % 7
    if kind == 0:
        (flat, row), _ = emit(f"tensor.collapse_shape {a} [[0, 1]] : {source} into", array.ravel())
        text = f"tensor.expand_shape {flat} [[0, 1]] output_shape [2, 12] : {row} into"
        result = emit(text, array.reshape(2, 12))
    elif kind == 1:
        shape, sizes = f.constant(np.array([6, 4]), "i32")
        result = emit(f"tensor.reshape {a}({shape}) : ({source}, {sizes}) ->", array.reshape(6, 4))
    elif kind == 2:
        text = f"sparse_tensor.concatenate {a}, {b} {{dimension = {axis} : index}}"
        result = emit(f"{text} : {source}, {other} to", np.concatenate([array, -array], axis))
    elif kind == 3:
        text = f"tensor.concat dim({axis}) {a}, {b} : ({source}, {other}) ->"
        result = emit(text, np.concatenate([array, -array], axis))
    elif kind == 4:
        value, _ = f.emit(f"arith.constant {float(axis)} : f64", "f64")
        region = f"{{ ^bb0(%i: index, %j: index): tensor.yield {value} : f64 }}"
        text = f"tensor.pad {a} low[1, 0] high[1, 2] {region} : {source} to"
        result = emit(text, np.pad(array, [(1, 1), (0, 2)], constant_values=axis))
    elif kind == 5:
        sliced = source.replace("4x6", "2x2")
        text = f"tensor.extract_slice {a}[1, 1] [2, 2] [1, 3] : {source} to {sliced}"
        part = f.emit(text, sliced)
        text = f"tensor.insert_slice {part[0]} into {b}[2, 0] [2, 2] [1, 1] : {sliced} into {other}"
        expected = -array
        expected[2:, :2] = array[1:3, 1::3]
        result = f.emit(text, other), expected
    else:
        dynamic = f.cast((a, source), source.replace("4x6", "?x?"))
        result = f.cast(dynamic, other), array
    count_differences(f, *result)


if __name__ == "__main__":
    write = {"bodies": bodies, "chosen": chosen, "rearrangements": rearrangements}[sys.argv[1]]
    first, count = int(sys.argv[2]), int(sys.argv[3])
    for seed in range(first, first + count):
        write(Function(f"seed_{seed}"), np.random.default_rng(seed))
