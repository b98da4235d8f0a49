"""Seeded random chains of layers, for what Ridge decides across ops."""

from random_programs import SIZES, Program


def loops(count):
    return [f"d{d}" for d in range(count)]


class Layers(Program):
    def __init__(self, rng):
        super().__init__(rng)
        if self.kind == "memref":
            self.__init__(rng)

    def zeros(self, shape, element):
        zero = f"%z{len(self.lines)}"
        self.lines.append(f"{zero} = arith.constant {'0.0' if 'f' in element else 0} : {element}")
        empty = self.empty(shape, element)
        text = f"linalg.fill ins({zero} : {element}) outs({empty.name} : $T) -> $T"
        return self.emit(text, shape, element)

    def product(self, left, right, start, kinds):
        t = start[0].element
        f = "f" if "f" in t else "i"
        body = [f"%p = arith.mul{f} %x0, %x1 : {t}", f"%y = arith.add{f} %x2, %p : {t}"]
        return self.generic([left, right], [start], kinds, [*body, f"linalg.yield %y : {t}"])[0]

    def combine(self, op, value, other, axes):
        everything, t = loops(len(value.shape)), value.element
        return self.generic(
            [(value, everything), (other, [f"d{d}" for d in axes])],
            [(self.empty(value.shape, t), everything)],
            ["parallel"] * len(everything),
            [f"%y = arith.{op} %x0, %x1 : {t}", f"linalg.yield %y : {t}"],
        )[0]

    def linear(self, x, weights):
        """The last axis of `x` against the last axis of `weights`."""
        *rows, k = loops(len(x.shape))
        n = f"d{len(x.shape)}"
        start = self.zeros([*x.shape[:-1], weights.shape[0]], x.element)
        kinds = ["parallel"] * len(rows) + ["reduction", "parallel"]
        return self.product((x, [*rows, k]), (weights, [n, k]), (start, [*rows, n]), kinds)


class Normalizations(Layers):
    """Reductions whose results are broadcast back, as in softmax: these become bands."""

    def build(self):
        rng, t = self.rng, self.rng.choice(["f32", "f32", "f64", "i32"])
        shape = [rng.choice([1, 4, 6, 16, "?"]) for _ in range(rng.randint(1, 2))]
        x = self.argument([*shape, rng.choice([5, 32, 37, 64, 100, "?"])], t)
        results, rank = [], len(x.shape)
        for _ in range(rng.randint(1, 3)):
            axis = rank - 1 if rng.random() < 0.85 else rng.randrange(rank)
            kept = [d for d in range(rank) if d != axis]
            op = rng.choice(["addf", "maximumf"] if "f" in t else ["addi", "maxsi"])
            total = self.generic(
                [(x, loops(rank))],
                [(self.zeros([x.shape[d] for d in kept], t), [f"d{d}" for d in kept])],
                ["reduction" if d == axis else "parallel" for d in range(rank)],
                [f"%y = arith.{op} %x0, %x1 : {t}", f"linalg.yield %y : {t}"],
            )[0]
            x = self.combine("subf" if "f" in t else "subi", x, total, kept)
            choice = rng.randrange(8)
            if choice < 2:
                x = self.elementwise(x, exact=True)
            elif choice == 2:
                x = self.linear(x, self.argument([rng.choice(SIZES), x.shape[-1]], t))
            elif choice == 3:
                results.append(rng.choice([x, total]))
        return [x, *results]


class Convolutions(Layers):
    """Chains with batch norms and skips: these get folded scales and other layouts."""

    def pad(self, x, by):
        shape = [*x.shape[:2], *(size + 2 * by for size in x.shape[2:])]
        text = (
            f"tensor.pad {x.name} low[0, 0, {by}, {by}] high[0, 0, {by}, {by}] {{\n"
            "^bb0(%j0: index, %j1: index, %j2: index, %j3: index):\n"
            f"%b = arith.constant 0.0 : f32\ntensor.yield %b : f32\n}} : {x.type} to $T"
        )
        return self.emit(text, shape, "f32")

    def convolve(self, x):
        rng = self.rng
        window, stride = rng.choice([1, 3]), rng.choice([1, 1, 1, 2])
        x = self.pad(x, 1) if window == 3 else x
        batch, channels, *sides = x.shape
        sides = [(side - window) // stride + 1 for side in sides]
        at = [f"d2 * {stride} + d4", f"d3 * {stride} + d5"]
        if rng.random() < 0.3:
            inputs = (x, ["d0", "d1", *at])
            weights = self.weights([channels, window, window], "f32"), ["d1", "d4", "d5"]
        else:
            inputs, outputs = (x, ["d0", "d6", *at]), rng.choice([channels, 3, 8, 17, 32])
            shape = [outputs, channels, window, window]
            weights = self.weights(shape, "f32"), ["d1", "d6", "d4", "d5"]
        start = self.zeros([batch, weights[0].shape[0], *sides], "f32")
        kinds = ["parallel"] * 4 + ["reduction"] * (len(weights[1]) - 1)
        return self.product(inputs, weights, (start, loops(4)), kinds)

    def build(self):
        rng = self.rng
        shape = [rng.choice([1, 1, 2, "?"]), rng.choice([1, 3, 8, 19])]
        x = self.argument(shape + [rng.randint(1, 11) for _ in range(2)], "f32")
        results = []
        for _ in range(rng.randint(2, 3)):
            skip, x = x, self.convolve(x)
            for op in rng.sample(["mulf", "addf", "subf", "maximumf"], rng.randint(0, 3)):
                x = self.combine(op, x, self.weights([x.shape[1]], "f32"), [1])
            if skip.shape == x.shape and rng.random() < 0.5:
                x = self.combine("addf", x, skip, range(4))
            if rng.random() < 0.1:
                results.append(x)
        return [x, *results]


class SparseProducts(Layers):
    """Constants that are mostly zeros, at sizes where encodings win."""

    def build(self):
        rng, t = self.rng, self.rng.choice(["f32", "f32", "f64", "i32"])
        rows = [rng.choice([1, 3, 8, 37, "?"]) for _ in range(rng.randint(0, 2))]
        x = self.argument([*rows, rng.choice([31, 64, 101, 128])], t)
        for _ in range(rng.randint(1, 2)):
            shape = [rng.choice([17, 64, 67, 120]), x.shape[-1]]
            x = self.linear(x, self.sparse(shape, t, rng.choice([0.002, 0.02, 0.08])))
            if rng.random() < 0.5:
                x = self.elementwise(x, exact=True)
        return [x]


class QuantizedProduct(Layers):
    """One product, with enough outputs for its RMS error to show."""

    def build(self):
        rng = self.rng
        rows, depth = rng.choice([1, 1, 2, 5, 16]), rng.choice([31, 32, 100, 128, 259])
        shape = [max(rng.choice([67, 128, 1031]), 2048 // rows + 1), depth]
        if rng.random() < 0.5:
            weights = self.weights(shape, "f32")
        else:
            weights = self.rearrange(self.weights(shape[::-1], "f32"), [1, 0], shape)
        return [self.linear(self.argument([rows, depth], "f32"), weights)]
