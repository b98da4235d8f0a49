"""Writes sparse products with random kernels, formats and elementwise ops around them.

Each public function calls one, and counts where its result differs from NumPy's.

Usage: epilogues.py FIRST_SEED COUNT
"""

import sys

import numpy as np
from against_numpy import count_differences, pick
from programs import Function, element_of, random_sparse, record, rows, tensor

KERNELS = ["tiles", "slices", "tiles", "windows", "tiles", "blocks"]
# The loops of the dense operand and of the output; the matrix has i and k.
COLUMNS = ["kn->in", "kn->in", "nk->ni", "nk->ni", "nk->in", "kn->ni", "kbn->ibn", "bnk->bni"]
TO_FLOAT = "%w = arith.index_cast %p : index to i32\n    %q = arith.sitofp %w : i32 to f32"


class Layer:
    """A private function, with the value of each argument. Results come with NumPy's."""

    def __init__(self, name, rng, sizes, dynamic):
        self.f, self.rng, self.sizes, self.dynamic = Function(name), rng, sizes, dynamic
        self.passed = []

    def shape(self, loops):
        return ["?" if loop in self.dynamic else self.sizes[loop] for loop in loops]

    def argument(self, loops, element="f32"):
        array = random_sparse(self.rng, [self.sizes[loop] for loop in loops], 1)
        self.passed.append((array, element))
        return self.f.argument(self.shape(loops), element), array

    def bias(self, output):
        """A vector along one loop of the output."""
        loop = pick(self.rng, output)
        value, array = self.argument(loop)
        return loop, value, array.reshape([-1 if each == loop else 1 for each in output])

    def start(self, output):
        f, (other, array) = self.f, self.argument(output)
        how = pick(self.rng, ["zeros", "zeros", "argument", "bias"])
        if how == "zeros":
            return f.named("fill", [f.emit("arith.constant 0.0 : f32", "f32")], other), 0 * array
        if how == "argument":
            return other, array
        loop, bias, spread = self.bias(output)
        return f.generic(f"{loop}->{output}", [bias], other, "", yields="%a"), spread

    def step(self, output, y, want):
        f, how = self.f, pick(self.rng, ["bias", "bias", "residual", "tanh", "position", "unused"])
        if how == "bias":
            loop, bias, spread = self.bias(output)
            body = "%r = arith.addf %a, %b : f32"
            return f.generic(f"{output},{loop}->{output}", [y, bias], y, body), want + spread
        if how == "tanh":
            return f.named("tanh", [y], y), np.tanh(want)
        if how == "position":
            axis = self.rng.integers(len(output))
            loop = sorted(output).index(output[axis])
            body = f"%p = linalg.index {loop} : index\n    {TO_FLOAT}\n    "
            body += "%r = arith.subf %a, %q : f32"
            result = f.generic(f"{output}->{output}", [y], y, body)
            return result, want - np.indices(want.shape)[axis]
        other, array = self.argument(output)
        if how == "residual":
            return f.named("add", [y, other], other), want + array
        # The body reads the sums, but its result does not depend on them.
        body = "%u = arith.negf %a : f32\n    %r = arith.negf %b : f32"
        return f.generic(f"{output},{output}->{output}", [y, other], other, body), -1.0 * array

    def convert(self, output, y, want):
        """May leave an output that cannot hold the sums."""
        how = pick(self.rng, ["f32", "f32", "f32", "f64", "i8"])
        if how == "f32":
            return y, want
        other, _ = self.argument(output, how)
        body = "%r = arith.extf %a : f32 to f64"
        if how == "i8":
            body = "%c = arith.constant 0.3 : f32\n    %t = arith.cmpf ogt, %a, %c : f32\n    "
            body, want = body + "%r = arith.extui %t : i1 to i8", want > 0.3
        return self.f.generic(f"{output}->{output}", [y], other, body), want


def choose_kernel(rng, kind):
    """The fields of `ridge.sparse`, the levels, and whether they need a constant matrix."""
    fields = f"{kind}, lanes = {pick(rng, [4, 8, 16])}, threads = {pick(rng, [1, 2, 3])}"
    first = "dense" if kind == "windows" else pick(rng, ["dense", "dense", "compressed"])
    block = pick(rng, [(1, 1), (1, 1), (2, 3), (4, 1)]) if kind in ("tiles", "blocks") else (1, 1)
    has_panel = rng.random() < 0.4 and (kind == "slices" or (kind, first) == ("tiles", "dense"))
    fields += ", panel = 9" * has_panel
    if kind == "tiles":
        fields += f", columns = {pick(rng, [5, 8, 16])}"
        fields += pick(rng, ["", "", ", pack = true", ", prefetch = true"])
    return fields, first, block, has_panel or kind in ("slices", "windows")


def write(seed):
    rng, kind = np.random.default_rng(seed), KERNELS[seed % len(KERNELS)]
    kernel, first, block, needs_constant = choose_kernel(rng, kind)
    dense, output = (pick(rng, COLUMNS) if kind == "tiles" else "k->i").split("->")
    height = block[0] * pick(rng, [1, 1, 5, 16, 37])
    sizes = {"i": height, "k": 24, "n": pick(rng, [2, 8, 19]), "b": 2}
    layer = Layer(f"layer_{seed}", rng, sizes, pick(rng, ["", "", "n"]))
    f, matrix = layer.f, random_sparse(rng, (height, 24), 0.2) / 8
    matrix[2:7] = 0
    encoded = tensor(matrix.shape, "f32", rows(first, block))

    x, x_array = layer.argument(dense)
    is_constant = needs_constant or rng.random() < 0.5
    weights = f.convert(f.constant(matrix), encoded) if is_constant else ("%matrix", encoded)
    init, start = layer.start(output)
    subscripts = f"ik,{dense}->{output}"
    result = f.einsum(subscripts, [weights, x], init, record(kernel))
    want = start + np.einsum(subscripts, matrix, x_array)
    for _ in range(rng.integers(1, 4)):
        result, want = layer.step(output, result, want)
    result, want = layer.convert(output, result, want)

    check = Function(f"seed_{seed}")
    arguments = [
        check.cast(check.constant(*passed), kind)
        for passed, (_, kind) in zip(layer.passed, f.arguments, strict=True)
    ]
    if not is_constant:
        f.arguments.append(weights)
        arguments.append(check.convert(check.constant(matrix), encoded))
    f.finish(result, is_private=True)
    got = check.call(f, arguments, result[1])
    got = check.cast(got, tensor(want.shape, element_of(got)))
    if widen := {"f32": "extf", "i8": "sitofp"}.get(element_of(got)):
        body = f"%r = arith.{widen} %a : {element_of(got)} to f64"
        got = check.generic(f"{output}->{output}", [got], check.empty(want.shape, "f64"), body)
    count_differences(check, got, want, limit=1e-4)


if __name__ == "__main__":
    first, count = map(int, sys.argv[1:])
    for seed in range(first, first + count):
        write(seed)
