"""Seeded random linalg programs: one main op, with producers and followers.

Every dynamic dimension has the same size, so that one number fits them all.
"""

import math
import re

import numpy as np
from values import Argument, Case, Result, is_float, store

SIZES = [1, 2, 3, 5, 7, 8, 13, 16, 17, 31, 32, 37, 64, 67]
FLOATS = ["f32", "f32", "f32", "f64", "f16", "bf16"]
INTEGERS = ["i8", "i16", "i32", "i64"]
BITS = {"f16": 16, "bf16": 16, "f32": 32, "f64": 64, "i8": 8, "i16": 16, "i32": 32, "i64": 64}


class Value:
    def __init__(self, name, shape, element, kind="tensor"):
        self.name, self.shape, self.element = name, shape, element
        self.type = f"{kind}<{''.join(f'{size}x' for size in shape)}{element}>"


class Program:
    def __init__(self, rng, with_schedule=False):
        self.rng, self.with_schedule = rng, with_schedule
        self.arguments, self.lines = [], []
        self.kind = "memref" if rng.random() < 0.1 else "tensor"
        self.dynamic = self.argument(["?"], "i8")
        self.lines += ["%i0 = arith.constant 0 : index"]
        self.lines += [f"%n = {self.kind}.dim %a0, %i0 : {self.dynamic.type}"]

    def argument(self, shape, element):
        self.arguments.append(Value(f"%a{len(self.arguments)}", shape, element, self.kind))
        return self.arguments[-1]

    def emit(self, text, shape, element):
        value = Value(f"%v{len(self.lines)}", shape, element)
        self.lines.append(f"{value.name} = {text.replace('$T', value.type)}")
        return value

    def empty(self, shape, element):
        sizes = ", ".join("%n" for size in shape if size == "?")
        return self.emit(f"tensor.empty({sizes}) : $T", shape, element)

    def generic(self, inputs, outputs, kinds, body, attributes=""):
        """Operands are (value, subscripts); the body's arguments are %x0, %x1, ..."""
        loops = ", ".join(f"d{d}" for d in range(len(kinds)))
        operands = inputs + outputs
        maps = ", ".join(f"affine_map<({loops}) -> ({', '.join(s)})>" for _, s in operands)

        def listed(pairs):
            return f"{', '.join(v.name for v, _ in pairs)} : {', '.join(v.type for v, _ in pairs)}"

        block = ", ".join(f"%x{i}: {v.element}" for i, (v, _) in enumerate(operands))
        iterators = ", ".join(f'"{kind}"' for kind in kinds)
        text = (
            f"linalg.generic {{indexing_maps = [{maps}], iterator_types = [{iterators}]}} "
            f"ins({listed(inputs)}) outs({listed(outputs)}) {attributes} {{\n^bb0({block}):\n"
            + "\n".join(body)
            + "\n}"
        )
        if self.kind == "memref":
            self.lines.append(text)
            return []
        name = f"%v{len(self.lines)}"
        types = ", ".join(v.type for v, _ in outputs)
        self.lines.append(f"{name}:{len(outputs)} = {text} -> ({types})")
        return [Value(f"{name}#{i}", v.shape, v.element) for i, (v, _) in enumerate(outputs)]

    def rearrange(self, source, axes, shape):
        """A generic that only yields: axis i of `source` is axis axes[i] of the result."""
        everything = [f"d{d}" for d in range(len(shape))]
        return self.generic(
            [(source, [f"d{d}" for d in axes])],
            [(self.empty(shape, source.element), everything)],
            ["parallel"] * len(shape),
            [f"linalg.yield %x0 : {source.element}"],
        )[0]

    def weights(self, shape, element):
        value = "dense_resource<__elided__>" if math.prod(shape) else "dense<>"
        return self.emit(f"arith.constant {value} : $T", shape, element)

    def sparse(self, shape, element, density):
        """Small whole numbers, scattered or in runs, as sparse or as dense elements."""
        rng, count = self.rng, math.prod(shape)
        run, values = rng.choice([1, 1, 4]), [0] * count
        for start in rng.sample(range(count), math.ceil(density * count / run)):
            for at in range(start // run * run, min(count, start // run * run + run)):
                values[at] = rng.choice([-3, -2, -1, 1, 2, 3])
        data = np.array(values, float if is_float(element) else int).reshape(shape)
        if shape and data.any() and rng.random() < 0.5:
            text = f"sparse<{np.argwhere(data).tolist()}, {data[data != 0].tolist()}>"
        else:
            text = f"dense<{data.tolist()}>"
        return self.emit(f"arith.constant {text} : $T", shape, element)

    def source(self, shape, element, depth=0):
        """An argument or constant, perhaps behind ops that move or change it."""
        rng, static = self.rng, "?" not in shape
        choice = rng.randrange(10) if self.kind == "tensor" and depth < 2 else 9
        if choice == 0 and shape:
            axes = rng.sample(range(len(shape)), rng.randint(len(shape) - 1, len(shape)))
            inner = self.source([shape[d] for d in axes], element, depth + 1)
            return self.rearrange(inner, axes, shape)
        if choice == 1 and static and shape and all(shape):
            steps = [rng.choice([1, 1, 2]) for _ in shape]
            offsets = [rng.randrange(3) for _ in shape]
            sizes = [o + s * n for o, s, n in zip(offsets, steps, shape, strict=True)]
            inner = self.source(sizes, element, depth + 1)
            text = f"tensor.extract_slice {inner.name}{offsets}{shape}{steps} : {inner.type} to $T"
            return self.emit(text, shape, element)
        if choice == 2 and static and len(shape) > 1 and all(shape):
            inner = self.source([math.prod(shape)], element, depth + 1)
            group = [list(range(len(shape)))]
            text = f"tensor.expand_shape {inner.name} {group} output_shape {shape}"
            return self.emit(f"{text} : {inner.type} into $T", shape, element)
        if choice == 3:
            return self.elementwise(self.source(shape, element, depth + 1), exact=True)
        if choice in (4, 5) and static:
            return self.weights(shape, element)
        if choice == 6 and static and 0 < math.prod(shape) < 20_000:
            return self.sparse(shape, element, rng.choice([0, 0.01, 0.05, 0.3]))
        shared = [each for each in self.arguments if (each.shape, each.element) == (shape, element)]
        if choice == 7 and shared:
            return rng.choice(shared)
        return self.argument(shape, element)

    def elementwise(self, value, exact=False):
        rng, t, rank = self.rng, value.element, len(value.shape)
        everything = [f"d{d}" for d in range(rank)]
        axes = rng.sample(range(rank), rng.randint(0, rank))
        other = self.source([value.shape[d] for d in axes], t, 2)
        if is_float(t):
            bodies = [
                [f"%y = arith.addf %x0, %x1 : {t}"],
                [f"%y = arith.maximumf %x0, %x1 : {t}"],
                [f"%c = arith.cmpf ugt, %x0, %x1 : {t}", f"%y = arith.select %c, %x0, %x1 : {t}"],
            ]
            if not exact:
                bodies += [
                    [f"%t = math.{f} %x1 : {t}", f"%y = arith.mulf %t, %x0 : {t}"]
                    for f in ("tanh", "exp", "erf")
                ]
        else:
            bodies = [
                [f"%y = arith.{f} %x0, %x1 : {t}"] for f in ("addi", "xori", "maxsi", "muli")
            ] + [
                [
                    f"%c = arith.constant 1 : {t}",
                    f"%t = arith.ori %x1, %c : {t}",
                    f"%y = arith.divui %x0, %t : {t}",
                ]
            ]
        if rank:
            convert = [f"%p = arith.index_cast %i : index to {t}"]
            if is_float(t):
                convert = [
                    "%q = arith.index_cast %i : index to i32",
                    f"%p = arith.sitofp %q : i32 to {t}",
                ]
            add = f"%y = arith.add{'f' if is_float(t) else 'i'} %x0, %p : {t}"
            bodies.append([f"%i = linalg.index {rng.randrange(rank)} : index", *convert, add])
        return self.generic(
            [(value, everything), (other, [f"d{d}" for d in axes])],
            [(self.empty(value.shape, t), everything)],
            ["parallel"] * rank,
            [*rng.choice(bodies), f"linalg.yield %y : {t}"],
        )[0]

    def follow(self, value):
        rng, shape, t = self.rng, value.shape, value.element
        choice = rng.randrange(6)
        if choice == 0 and shape:
            order = rng.sample(range(len(shape)), len(shape))
            axes = [order.index(d) for d in range(len(shape))]
            return self.rearrange(value, axes, [shape[d] for d in order])
        if choice == 1 and len(shape) > 1 and "?" not in shape:
            text = f"tensor.collapse_shape {value.name} {[list(range(len(shape)))]}"
            return self.emit(f"{text} : {value.type} into $T", [math.prod(shape)], t)
        if choice == 2 and shape and "?" not in shape:
            low, high = ([rng.randrange(3) for _ in shape] for _ in range(2))
            indices = ", ".join(f"%j{d}: index" for d in range(len(shape)))
            text = (
                f"tensor.pad {value.name} low{low} high{high} {{\n^bb0({indices}):\n"
                f"%b = arith.constant {'2.0' if is_float(t) else '2'} : {t}\n"
                f"tensor.yield %b : {t}\n}} : {value.type} to $T"
            )
            return self.emit(text, [sum(s) for s in zip(shape, low, high, strict=True)], t)
        return self.elementwise(value)

    def schedule(self, extents, kinds, can_reorder, can_split, input_loops):
        rng, count = self.rng, len(extents)
        real = [d for d in range(count) if extents[d] != 1]
        parallel = [d for d in real if kinds[d] == "parallel"]
        free = real if can_reorder else parallel
        registers, threads = [1] * count, [1] * count
        for d in rng.sample(free, min(2, len(free))):
            registers[d] = rng.choice([1, 2, 3, 6])
        keys = []
        vector = rng.choice(free) if free and rng.random() < 0.9 else None
        if vector is not None:
            registers[vector] = rng.choice([4, 8, 16, 24, 32])
            keys.append(f"vector = {vector}")
        if parallel and rng.random() < 0.3:
            threads[rng.choice(parallel)] = rng.choice([2, 3])
        tiled = free if can_split else parallel
        tiles = [
            [registers[d] * rng.choice([0, 1, 2, 5]) * (d in tiled) for d in range(count)]
            for _ in range(rng.randrange(3))
        ]
        order = rng.sample(range(count), count) if can_reorder else list(range(count))
        spanning = {d for d in parallel if registers[d] > 1} | {vector}
        pack = [
            i
            for i, loops in enumerate(input_loops)
            if len(loops & spanning) == 1 and loops & spanning <= set(parallel)
            if rng.random() < 0.6
        ]
        keys += [f"registers = {registers}", f"threads = {threads}", f"tiles = {tiles}"]
        keys += [f"order = {order}", f"pack = {pack}"]
        return f"attrs = {{ridge.schedule = {{{', '.join(keys)}}}}}"

    def choose_loops(self):
        rng = self.rng
        kinds = ["parallel"] * rng.randint(0, 3) + ["reduction"] * rng.choice([0, 1, 1, 1, 2])
        rng.shuffle(kinds)
        while True:
            extents = [rng.choice(SIZES + ["?"] * 2) for _ in kinds]
            if kinds and not self.with_schedule and rng.random() < 0.03:
                extents[rng.randrange(len(kinds))] = 0
            if math.prod(37 if e == "?" else e for e in extents) < 400_000:
                return kinds, extents

    def choose_subscripts(self, extents, kinds, loops, may_slide):
        rng = self.rng
        loops = rng.sample(loops, len(loops))
        subscripts, shape = [f"d{d}" for d in loops], [extents[d] for d in loops]
        static = [d for d in loops if extents[d] not in ("?", 0)]
        if may_slide and static and not self.with_schedule and rng.random() < 0.1:
            d, by = rng.choice(static), rng.choice([2, 3])
            subscripts[loops.index(d)], shape[loops.index(d)] = rng.choice(
                [
                    (f"d{d} floordiv {by}", (extents[d] - 1) // by + 1),
                    (f"{extents[d] - 1} - d{d}", extents[d]),
                    (f"d{d} * {by} + 1", extents[d] * by),
                ]
            )
            static.remove(d)
        if may_slide and len(static) > 1 and rng.random() < 0.3:
            a, b = rng.sample(static, 2)
            stride, dilation = rng.choice([1, 1, 2, 3]), rng.choice([1, 1, 2])
            subscripts[loops.index(a)] = f"d{a} * {stride} + d{b} * {dilation}"
            shape[loops.index(a)] = (extents[a] - 1) * stride + (extents[b] - 1) * dilation + 1
            del subscripts[loops.index(b)], shape[loops.index(b)]
        if rng.random() < 0.15:
            at = rng.randint(0, len(shape))
            subscripts.insert(at, "0")
            shape.insert(at, 1)
        return subscripts, shape

    def build(self):
        rng = self.rng
        kinds, extents = self.choose_loops()
        everything = list(range(len(kinds)))
        narrow = rng.choice(FLOATS + INTEGERS[:3])
        family, widen = (FLOATS, "extf") if is_float(narrow) else (INTEGERS, "extsi")
        t = rng.choice([narrow] + [w for w in family if BITS[w] > BITS[narrow]][:1])
        # The unoptimized sum of many 16-bit floats is too rough to compare with.
        if BITS[t] == 16 and is_float(t) and "reduction" in kinds:
            t = "f32"
        f = "f" if is_float(t) else "i"

        # Input 1 has every reduction loop as an axis, which gives their extents.
        inputs, input_loops = [], []
        for i in range(2):
            loops = [d for d in everything if rng.random() < 0.7 or (i and kinds[d] == "reduction")]
            subscripts, shape = self.choose_subscripts(extents, kinds, loops, may_slide=i == 0)
            depth = 2 if self.with_schedule else 0
            inputs.append((self.source(shape, narrow, depth), subscripts))
            input_loops.append({d for d in loops if extents[d] != 1})
        parallel = [d for d in everything if kinds[d] == "parallel"]
        subscripts, shape = self.choose_subscripts(extents, kinds, parallel, may_slide=False)
        outputs = [(self.source(shape, t), subscripts)]

        a, b, body = "%x0", "%x1", []
        if t != narrow:
            a, b = "%a", "%b"
            body = [f"{v} = arith.{widen} %x{i} : {narrow} to {t}" for i, v in enumerate((a, b))]
        body.append(f"%p = arith.mul{f} {a}, {b} : {t}")
        style = rng.choice(["sum", "sum", "sum", "max", "ordered", "argmax"])
        greatest = "maximumf" if is_float(t) else "maxsi"
        combiner = {"sum": f"add{f}", "ordered": f"sub{f}"}.get(style, greatest)
        body.append(f"%y = arith.{combiner} %p, %x2 : {t}")
        if style == "argmax" and kinds:
            outputs.append((self.source(shape, "i64"), subscripts))
            body += [
                f"%i = linalg.index {len(kinds) - 1} : index",
                "%j = arith.index_cast %i : index to i64",
                f"%c = arith.cmp{f} {'ogt' if is_float(t) else 'sgt'}, %p, %x2 : {t}",
                "%k = arith.select %c, %j, %x3 : i64",
                f"linalg.yield %y, %k : {t}, i64",
            ]
        else:
            body.append(f"linalg.yield %y : {t}")

        attributes = ""
        if self.with_schedule:
            can_reorder = style in ("sum", "max") and "reduction" in kinds
            packable = input_loops if "reduction" in kinds else []
            attributes = self.schedule(extents, kinds, can_reorder, can_reorder, packable)
        results = self.generic(inputs, outputs, kinds, body, attributes)
        for _ in range(rng.randrange(4) if results else 0):
            if rng.random() < 0.15:
                results.append(results[0])
            results[0] = self.follow(results[0])
        return results

    def render(self, name):
        """The function's text, with its weights elided."""
        self.results = results = self.build()
        arguments = ", ".join(f"{v.name}: {v.type}" for v in self.arguments)
        types = ", ".join(v.type for v in results)
        returned = f" {', '.join(v.name for v in results)} : {types}" if results else ""
        body = "\n".join(self.lines)
        return f"func.func @{name}({arguments}) -> ({types}) {{\n{body}\nreturn{returned}\n}}"

    def make_case(self, name, dynamic_size):
        """The function with seeded arguments and weights."""
        text, weights = self.render(name), {}
        random = np.random.default_rng(self.rng.getrandbits(64))

        def seeded(kind, shape, element, mean=0, deviation=1):
            if is_float(element):
                data = random.normal(mean, deviation, shape)
            else:
                data = random.integers(-128, 128, shape)
            return Argument(kind, element, store(data, element))

        def fill(match):
            *shape, element = match[1].split("x")
            shape, key = [int(size) for size in shape], f"{name}_weights{len(weights)}"
            # A vector is a scale or a bias. Anything else keeps the size of its inputs.
            is_vector = sum(size != 1 for size in shape) <= 1
            moments = (0.5, 0.05) if is_vector else (0, math.prod(shape[1:]) ** -0.5)
            weights[key] = seeded("tensor", shape, element, *moments)
            return f"dense_resource<{key}> : tensor<{match[1]}>"

        text = re.sub(r"dense_resource<__elided__> : tensor<(\w+)>", fill, text)
        arguments = [
            seeded(self.kind, [dynamic_size if n == "?" else n for n in v.shape], v.element)
            for v in self.arguments
        ]
        results = [Result(v.element, len(v.shape)) for v in self.results]
        return Case(name, text, arguments, results, weights)
