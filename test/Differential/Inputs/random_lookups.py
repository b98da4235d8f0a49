"""Seeded random chains of ops whose subscripts are not plainly linear, or that have seams."""

from random_layers import Layers, loops
from random_programs import SIZES


def changed(items, position, *new):
    return [*items[:position], *new, *items[position + 1 :]]


def listed(items):
    return ", ".join(str(item).replace("?", "%n") for item in items)


class Moves(Layers):
    def map(self, shape, element, inputs, body):
        """`body` defines %y, and may read the loops as %d0, %d1 and so on."""
        every = loops(len(shape))
        lines = [f"%{d} = linalg.index {d[1:]} : index" for d in every]
        output = self.empty(shape, element), every
        lines += [*body, f"linalg.yield %y : {element}"]
        # The generator of ops wants an input.
        inputs = inputs or [(self.argument([], "i8"), [])]
        return self.generic(inputs, [output], ["parallel"] * len(shape), lines)[0]

    def slice(self, x, offsets, shape, steps):
        place = f"[{listed(offsets)}] [{listed(shape)}] [{listed(steps)}]"
        return self.emit(f"tensor.extract_slice {x.name}{place} : {x.type} to $T", shape, x.element)

    def pad(self, x, low, high, border=0):
        shape = [n if n == "?" else n + a + b for n, a, b in zip(x.shape, low, high, strict=True)]
        indices = ", ".join(f"%j{d}: index" for d in range(len(shape)))
        number = f"{border}.0" if "f" in x.element else border
        text = (
            f"tensor.pad {x.name} low{low} high{high} {{\n^bb0({indices}):\n"
            f"%b = arith.constant {number} : {x.element}\ntensor.yield %b : {x.element}\n"
            f"}} : {x.type} to $T"
        )
        return self.emit(text, shape, x.element)


class Lookups(Moves):
    """Each step takes a tensor and one of its static axes."""

    def extract(self, x, axis, size, inputs, body):
        at = ", ".join(f"%{d}" for d in changed(loops(len(x.shape)), axis, "at"))
        body = [*body, f"%y = tensor.extract {x.name}[{at}] : {x.type}"]
        return self.map(changed(x.shape, axis, size), x.element, inputs, body)

    def step_concat(self, x, axis):
        sizes = [self.rng.choice(SIZES[:10]) for _ in range(self.rng.randint(1, 3))]
        pieces = [x, *(self.source(changed(x.shape, axis, n), x.element) for n in sizes)]
        self.rng.shuffle(pieces)
        names, types = (", ".join(getattr(p, key) for p in pieces) for key in ("name", "type"))
        shape = changed(x.shape, axis, x.shape[axis] + sum(sizes))
        return self.emit(f"tensor.concat dim({axis}) {names} : ({types}) -> $T", shape, x.element)

    def step_pad(self, x, _):
        low, high = ([0 if n == "?" else self.rng.choice([0, 1, 3]) for n in x.shape] for _ in "lh")
        return self.pad(x, low, high, self.rng.choice([0, 2]))

    def step_window(self, x, axis):
        rng, rank = self.rng, len(x.shape)
        taps, stride, gap = rng.choice([2, 3, 5]), rng.choice([1, 1, 2, 3]), rng.choice([1, 1, 4])
        reach = gap * (taps - 1)
        low, high = (changed([0] * rank, axis, n) for n in (reach // 2, reach - reach // 2))
        x = self.pad(x, low, high)
        shape = changed(x.shape, axis, (x.shape[axis] - reach - 1) // stride + 1)
        at = changed(loops(rank), axis, f"d{axis} * {stride} + d{rank} * {gap}")
        weights = self.rng.choice([self.weights, self.argument])([taps], x.element), [f"d{rank}"]
        start = self.zeros(shape, x.element), loops(rank)
        return self.product((x, at), weights, start, ["parallel"] * rank + ["reduction"])

    def step_transposed_window(self, x, axis):
        rng, rank = self.rng, len(x.shape)
        taps, stride, gap = rng.randint(1, 6), rng.randint(1, 4), rng.choice([1, 1, 2])
        reach, low = gap * (taps - 1), rng.randint(0, 5)
        size = max(reach + 1, low + (x.shape[axis] - 1) * stride + 1 + rng.randint(0, 5))
        zeros = self.zeros(changed(x.shape, axis, size), x.element)
        offsets, steps = changed([0] * rank, axis, low), changed([1] * rank, axis, stride)
        text = (
            f"tensor.insert_slice {x.name} into {zeros.name}{offsets} [{listed(x.shape)}] {steps}"
        )
        x = self.emit(f"{text} : {x.type} into $T", zeros.shape, x.element)
        start = self.source(changed(x.shape, axis, size - reach), x.element), loops(rank)
        at = changed(loops(rank), axis, f"d{axis} + d{rank} * {gap}")
        weights = self.weights([taps], x.element), [f"d{rank}"]
        return self.product((x, at), weights, start, ["parallel"] * rank + ["reduction"])

    def step_flip(self, x, axis):
        last = f"%last = arith.constant {x.shape[axis] - 1} : index"
        return self.extract(
            x, axis, x.shape[axis], [], [last, f"%at = arith.subi %last, %d{axis} : index"]
        )

    def step_gather(self, x, axis):
        size, rng = self.rng.choice(SIZES), self.rng
        shape = changed(x.shape, axis, size)
        axes = [d for d in range(len(shape)) if rng.random() < (0.9 if d == axis else 0.3)]
        ids = self.argument([shape[d] for d in axes], "i32"), [f"d{d}" for d in axes]
        body = [
            f"%size = arith.constant {x.shape[axis]} : index",
            "%wide = arith.index_castui %x0 : i32 to index",
            "%at = arith.remui %wide, %size : index",
            "%fits = arith.cmpi ult, %at, %size : index",
            *['cf.assert %fits, "out of range"'] * rng.randint(0, 1),
        ]
        return self.extract(x, axis, size, [ids], body)

    def step_resize(self, x, axis):
        size = self.rng.choice([*SIZES, 2 * x.shape[axis]])
        body = [
            f"%old = arith.constant {x.shape[axis]} : index",
            f"%new = arith.constant {size} : index",
            f"%scaled = arith.muli %d{axis}, %old : index",
            self.rng.choice(
                [
                    "%at = arith.divui %scaled, %new : index",
                    f"%at = arith.remui %d{axis}, %old : index",
                ]
            ),
        ]
        return self.extract(x, axis, size, [], body)

    def step_divided(self, x, axis):
        old, times = x.shape[axis], self.rng.randint(2, 4)
        index = self.rng.choice([f"d{axis} floordiv {times}", f"d{axis} mod {old}"])
        shape = changed(x.shape, axis, old * times - self.rng.choice([0, 0, 1]))
        body = [f"%y = arith.add{'f' if 'f' in x.element else 'i'} %x0, %x0 : {x.element}"]
        return self.map(shape, x.element, [(x, changed(loops(len(shape)), axis, index))], body)

    def step_scan(self, x, axis):
        every, t = loops(len(x.shape)), x.element
        op = self.rng.choice(["addf", "maximumf"] if "f" in t else ["addi", "minsi"])
        outputs = [
            (self.zeros(changed(x.shape, axis), t), changed(every, axis)),
            (self.empty(x.shape, t), every),
        ]
        kinds = changed(["parallel"] * len(every), axis, "reduction")
        body = [f"%y = arith.{op} %x0, %x1 : {t}", f"linalg.yield %y, %y : {t}, {t}"]
        total, running = self.generic([(x, every)], outputs, kinds, body)
        self.extra += [total] * self.rng.randint(0, 1)
        return running

    def step_sum(self, x, axis):
        every, t = loops(len(x.shape)), x.element
        start = self.zeros(changed(x.shape, axis, 1), t), changed(every, axis, "0")
        body = [
            f"%y = arith.add{'f' if 'f' in t else 'i'} %x0, %x1 : {t}",
            f"linalg.yield %y : {t}",
        ]
        return self.generic(
            [(x, every)], [start], changed(["parallel"] * len(every), axis, "reduction"), body
        )[0]

    def step_mask(self, x, _):
        every, t = loops(len(x.shape)), x.element
        test = "cmpf olt" if "f" in t else "cmpi slt"
        other = self.argument(x.shape, t), every
        mask = self.map(x.shape, "i1", [(x, every), other], [f"%y = arith.{test}, %x0, %x1 : {t}"])
        self.extra.append(mask)
        inputs = [(mask, every), (x, every), other]
        return self.map(x.shape, t, inputs, [f"%y = arith.select %x0, %x1, %x2 : {t}"])

    def step_complex(self, x, axis):
        if x.element != "f32":
            return x
        every, t = loops(len(x.shape)), "complex<f32>"
        parts = [(x, every), (self.argument(x.shape, "f32"), every)]
        z = self.map(x.shape, t, parts, [f"%y = complex.create %x0, %x1 : {t}"])
        other = self.rng.choice([self.step_flip, self.step_gather])(z, axis)
        other = other if other.shape == z.shape else z
        op = self.rng.choice(["add", "sub", "mul"])
        z = self.map(
            x.shape, t, [(z, every), (other, every)], [f"%y = complex.{op} %x0, %x1 : {t}"]
        )
        part = self.rng.choice(["re", "im", "abs"])
        return self.map(x.shape, "f32", [(z, every)], [f"%y = complex.{part} %x0 : {t}"])

    def step_slice(self, x, axis):
        step, first = self.rng.randint(1, 3), self.rng.randrange(x.shape[axis] // 2 + 1)
        shape = changed(x.shape, axis, (x.shape[axis] - 1 - first) // step + 1)
        offsets, steps = (
            changed([0] * len(shape), axis, first),
            changed([1] * len(shape), axis, step),
        )
        return self.slice(x, offsets, shape, steps)

    def step_transpose(self, x, _):
        axes = self.rng.sample(range(len(x.shape)), len(x.shape))
        return self.rearrange(x, axes, [x.shape[axes.index(d)] for d in range(len(axes))])

    def step_elementwise(self, x, _):
        return self.elementwise(x, exact=True)

    def build(self):
        rng, self.extra = self.rng, []
        shape = [rng.choice([*SIZES[:9], "?"]) for _ in range(rng.randint(0, 2))]
        shape.insert(rng.randint(0, len(shape)), rng.choice(SIZES))
        x = self.source(shape, rng.choice(["f32", "f32", "f32", "f64", "i32", "i8"]))
        steps = [name for name in dir(self) if name.startswith("step_")]
        for name in rng.choices(steps + ["step_concat", "step_window"], k=rng.randint(1, 4)):
            static = [axis for axis, size in enumerate(x.shape) if size != "?"]
            x = getattr(self, name)(x, rng.choice(static))
        return [x, *self.extra]


class Attention(Moves):
    """With masks by position, and with heads that are merged into the batch or share keys."""

    def reshape(self, x, groups, shape):
        if len(shape) < len(x.shape):
            return self.emit(
                f"tensor.collapse_shape {x.name} {groups} : {x.type} into $T", shape, "f32"
            )
        text = f"tensor.expand_shape {x.name} {groups} output_shape [{listed(shape)}]"
        return self.emit(f"{text} : {x.type} into $T", shape, "f32")

    def multiply(self, x, rows, columns, repeats):
        batch, heads, count, _ = x.shape
        shared = self.argument([batch, heads // repeats, rows, columns], "f32")
        shared = self.rearrange(
            shared, [0, 1, 3, 4], [batch, heads // repeats, repeats, rows, columns]
        )
        shared = self.reshape(shared, [[0, 1, 2], [3], [4]], [batch * heads, rows, columns])
        x = self.reshape(x, [[0, 1], [2], [3]], [batch * heads, count, rows])
        zeros = self.zeros([batch * heads, count, columns], "f32")
        text = f"linalg.batch_matmul ins({x.name}, {shared.name} : {x.type}, {shared.type})"
        product = self.emit(f"{text} outs({zeros.name} : $T) -> $T", zeros.shape, "f32")
        return self.reshape(product, [[0, 1], [2], [3]], [batch, heads, count, columns])

    def reduce(self, op, x):
        start = self.zeros(x.shape[:3], "f32"), loops(3)
        body = [f"%y = arith.{op} %x0, %x1 : f32", "linalg.yield %y : f32"]
        return self.generic([(x, loops(4))], [start], ["parallel"] * 3 + ["reduction"], body)[0]

    def build(self):
        rng = self.rng
        batch, repeats = rng.choice([1, 1, 2]), rng.choice([1, 1, 2, 3])
        queries, keys = (rng.choice([1, 7, 32, 37, 67, "?"]) for _ in "qk")
        query = self.argument([batch, repeats * rng.randint(1, 2), queries, 8], "f32")
        scores = self.multiply(query, 8, keys, repeats)
        test, left, right = rng.choice(
            [("sge", "%row", "%d3"), ("sle", "%d3", "%row"), ("sgt", "%next", "%d3")]
        )
        body = [
            f"%ahead = arith.constant {rng.choice([0, 0, 5])} : index",
            "%one = arith.constant 1 : index",
            "%row = arith.addi %d2, %ahead : index",
            "%next = arith.addi %row, %one : index",
            f"%seen = arith.cmpi {test}, {left}, {right} : index",
            f"%hidden = arith.constant {rng.choice(['0xFF800000', '0xFF800000', '-3.0'])} : f32",
            "%y = arith.select %seen, %x0, %hidden : f32",
        ]
        scores = self.map(scores.shape, "f32", [(scores, loops(4))], body)
        scores = self.combine("subf", scores, self.reduce("maximumf", scores), range(3))
        weights = self.map(scores.shape, "f32", [(scores, loops(4))], ["%y = math.exp %x0 : f32"])
        weights = self.combine("divf", weights, self.reduce("addf", weights), range(3))
        return [self.multiply(weights, keys, rng.choice([8, 19]), repeats)]
