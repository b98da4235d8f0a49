"""Runs random convolutions and matmuls under one algorithm, and compares them with NumPy.

usage: products.py KIND COUNT SEED FOLDER [OPTION OF ridge-run...]

KIND is winograd, words, bytes, nonzeros or staged, each under a random written schedule; or
rounded-words or rounded-bytes, for floats whose weights and activations are quantized.
Each case is kept in FOLDER, and the first that differs ends the run.
"""

import math
import random
import string
import subprocess
import sys
from pathlib import Path

import numpy as np

NUMPY = {"f32": np.float32, "f16": np.float16, "i8": np.int8, "i16": np.int16, "i32": np.int32}
TOLERANCES = {"winograd": 4e-6, "words": 0, "bytes": 0, "nonzeros": 1e-6, "staged": 1e-6}
TOLERANCES |= {"rounded-words": 3e-3, "rounded-bytes": 0.016}
FORMATS = {"rounded-words": "int16", "rounded-bytes": "byte"}


def tensor(shape, element):
    return f"tensor<{''.join(f'{n}x' for n in shape)}{element}>"


class Case:
    """The loops are n, g and f, one for each axis of the output, c, and one for each tap."""

    def __init__(self, kind, seed):
        self.kind, self.pick = kind, random.Random(seed)
        self.values, pick = np.random.default_rng(seed), self.pick.choice
        self.is_float = kind not in ("words", "bytes")
        ranks = {"winograd": [1, 2, 2, 2, 3], "nonzeros": [1, 2, 2], "staged": [1, 2, 2]}
        axes = pick(ranks.get(kind, [0, 0, 1, 2, 2]))
        is_plain = [kind == "winograd" and axes - axis <= 2 for axis in range(axes)]
        self.taps = [3 if plain else pick([1, 2, 3, 5]) for plain in is_plain]
        self.strides, self.gaps = ([1 if p else pick([1, 1, 2, 3]) for p in is_plain] for _ in "sg")
        self.outputs = [pick([2, 3, 4, 5, 7, 8, 9, 14]) for _ in range(axes)]
        self.n, self.g = pick([1, 1, 2, 3] if axes else [1, 2, 7, 33]), pick([1, 1, 1, 2])
        self.f, self.c = pick([2, 7, 16, 24, 33, 70]), pick([2, 3, 8, 13, 32, 67])
        if kind in ("nonzeros", "staged"):
            self.taps[-1], self.outputs[-1] = pick([2, 3, 5]), pick([3, 14, 33, 40])
            self.strides[-1] = pick([1, 1, 2]) if self.outputs[-1] > 3 else 1
        self.is_dynamic = self.pick.random() < 0.3
        self.is_known = kind != "words" or self.pick.random() < 0.5
        self.has_residual = self.pick.random() < 0.5
        self.make_operands()

    def make_operands(self):
        pick, axes = self.pick.choice, len(self.taps)
        sizes = [
            (o - 1) * s + (k - 1) * d + 1
            for o, k, s, d in zip(self.outputs, self.taps, self.strides, self.gaps, strict=True)
        ]
        x_shape, w_shape = [self.n, self.g, self.c, *sizes], [self.g, self.f, self.c, *self.taps]
        if self.is_float:
            narrow = self.kind == "staged" or (self.kind == "winograd" and self.pick.random() < 0.2)
            self.x_type = self.w_type = "f16" if narrow else "f32"
            self.sum_type = "f32"
            self.x, self.w = (
                self.values.standard_normal(shape).astype(NUMPY[self.x_type])
                for shape in (x_shape, w_shape)
            )
            if self.kind in FORMATS:
                self.x = pick([self.x, abs(self.x)])
                self.x *= np.float32(pick([1, 1e-20, 1e20]))
                self.has_residual = False
            if self.kind == "nonzeros":
                self.w *= self.values.random(w_shape) < 0.2
        else:
            wide = self.kind == "words" and self.pick.random() < 0.3
            self.x_type = self.w_type = "i16" if wide else "i8"
            self.sum_type, limit = "i32", 2**15 if wide else 2**7
            # The largest values are common, so that pairs would saturate.
            self.x, self.w = (
                np.clip(self.values.normal(0, limit * pick([0.3, 2]), shape), -limit, limit - 1)
                .round()
                .astype(NUMPY[self.x_type])
                for shape in (x_shape, w_shape)
            )
            self.unsigned = [not wide and self.pick.random() < 0.5 for _ in "xw"]
            self.zeros = [0 if wide else pick([0, 3, -128, 255]) for _ in "xw"]
            if self.kind == "bytes":
                self.zeros[1] = 128 * self.unsigned[1]
        spatial = list(range(3, 3 + axes))
        layouts = [[0, 1, 2, *spatial], [0, *spatial, 1, 2], [2, 1, 0, *spatial]]
        self.x_order, self.y_order = pick(layouts), pick(layouts)
        self.w_order = pick([[0, 1, 2, *spatial], [*spatial, 0, 2, 1]])
        y_shape, dtype = [self.n, self.g, self.f, *self.outputs], NUMPY[self.sum_type]
        self.start, self.residual = (
            (self.values.standard_normal(y_shape) * (self.kind not in FORMATS) * 9).astype(dtype)
            for _ in "sr"
        )

    def expect(self):
        x, w = (each.astype(np.float64) for each in (self.x, self.w))
        if not self.is_float:
            x, w = (
                (each.view(np.uint8) if unsigned else each).astype(np.int64) - zero
                for each, unsigned, zero in zip(
                    (self.x, self.w), self.unsigned, self.zeros, strict=True
                )
            )
        y, letters = self.start.astype(x.dtype), string.ascii_uppercase[: len(self.taps)]
        for tap in np.ndindex(*self.taps):
            window = [
                slice(k * d, k * d + (o - 1) * s + 1, s)
                for k, o, s, d in zip(tap, self.outputs, self.strides, self.gaps, strict=True)
            ]
            y += np.einsum(f"ngc{letters},gfc->ngf{letters}", x[(..., *window)], w[(..., *tap)])
        if self.has_residual:
            y = y - self.residual
        return y.astype(NUMPY[self.sum_type]).transpose(self.y_order)

    def schedule(self):
        pick, axes = self.pick.choice, len(self.taps)
        loops, depth = 4 + 2 * axes, 3 + axes
        extents = [self.n, self.g, self.f, *self.outputs]
        order, algorithm = list(range(loops)), self.kind
        cut = [d for d in (0, *range(3, depth)) if extents[d] > 1]
        if self.kind == "winograd":
            tile = pick([(2, 2), (4, 2), (4, 4)]) if axes > 1 else (4,)
            algorithm += "-" + "x".join(map(str, tile))
            order.insert(0, order.pop(loops - len(tile)))
            counts = [-(-o // t) for o, t in zip(self.outputs[::-1], tile[::-1], strict=False)]
            tiles = math.prod([self.n, *counts, *self.outputs[: -len(tile)]])
            cut = [depth - 1] * (tiles > 1)
        vector = depth - 1 if self.kind == "nonzeros" else 2
        cut = [d for d in cut if d != vector]
        registers, threads, tiles = [1] * loops, [1] * loops, [0] * loops
        registers[vector] = pick([16, 32])
        if cut:
            registers[pick(cut)] = pick([1, 2, 5])
        registers[depth] = pick([1, 1, 2]) if self.c > 4 and vector == 2 else 1
        tiles[depth] = 0 if vector == 2 else pick([0, 1, 5])
        for d in {2, vector, *cut}:
            tiles[d] = registers[d] * pick([0, 1, 3])
        threads[pick([2, *cut])] = pick([1, 1, 2, 3])
        return (
            f'ridge.schedule = {{algorithm = "{algorithm}", vector = {vector}, pack = [0, 1], '
            f"registers = {registers}, tiles = [{tiles}], threads = {threads}, order = {order}}}"
        )

    def body(self):
        lines, factors = [], []
        for i, (name, narrow) in enumerate((("%a", self.x_type), ("%b", self.w_type))):
            if narrow != self.sum_type:
                op = "extf" if self.is_float else "extui" if self.unsigned[i] else "extsi"
                lines.append(f"{name}1 = arith.{op} {name} : {narrow} to {self.sum_type}")
                name += "1"
            if not self.is_float and self.zeros[i]:
                lines.append(f"%zero{i} = arith.constant {self.zeros[i]} : i32")
                lines.append(f"{name}2 = arith.subi {name}, %zero{i} : i32")
                name += "2"
            factors.append(name)
        suffix = "f" if self.is_float else "i"
        lines.append(f"%p = arith.mul{suffix} {', '.join(factors)} : {self.sum_type}")
        lines.append(f"%q = arith.add{suffix} %s, %p : {self.sum_type}")
        return "\n    ".join(lines)

    def write(self):
        """The program, and its arguments."""
        axes = len(self.taps)
        loops = [
            "n",
            "g",
            "f",
            *(f"o{i}" for i in range(axes)),
            "c",
            *(f"k{i}" for i in range(axes)),
        ]
        windows = [f"o{i} * {self.strides[i]} + k{i} * {self.gaps[i]}" for i in range(axes)]
        subscripts = ["n", "g", "c", *windows], ["g", "f", "c", *loops[4 + axes :]], loops
        orders = self.x_order, self.w_order, self.y_order
        maps = [
            f"affine_map<({', '.join(loops)}) -> ({', '.join(at[axis] for axis in order)})>"
            for at, order in zip(subscripts, orders, strict=True)
        ]
        kinds = ['"parallel"'] * (3 + axes) + ['"reduction"'] * (1 + axes)

        def get_type(array, order, element):
            is_open = [
                self.is_dynamic and (a == 0 or (a > 2 and self.kind != "nonzeros")) for a in order
            ]
            shape = [
                "?" if o else array.shape[axis] for axis, o in zip(order, is_open, strict=True)
            ]
            return tensor(shape, element)

        w = np.ascontiguousarray(self.w.transpose(self.w_order))
        x_type = get_type(self.x, self.x_order, self.x_type)
        y_type = get_type(self.start, self.y_order, self.sum_type)
        w_type = tensor(w.shape, self.w_type)
        arguments = [self.x.transpose(self.x_order)]
        arguments += [each.transpose(self.y_order) for each in (self.start, self.residual)]
        constant = f'%w = arith.constant dense<"0x{w.tobytes().hex()}"> : {w_type}'
        attribute = {kind: f'ridge.precision = "{name}"' for kind, name in FORMATS.items()}
        text = f"""
func.func @f(%x: {x_type}, %start: {y_type}, %r: {y_type}
    {"" if self.is_known else f", %w: {w_type}"}) -> {y_type} {{
  {constant if self.is_known else ""}
  %y = linalg.generic {{indexing_maps = [{", ".join(maps)}], iterator_types = [{", ".join(kinds)}],
      {attribute.get(self.kind) or self.schedule()}}}
      ins(%x, %w : {x_type}, {w_type}) outs(%start : {y_type}) {{
  ^bb0(%a: {self.x_type}, %b: {self.w_type}, %s: {self.sum_type}):
    {self.body()}
    linalg.yield %q : {self.sum_type}
  }} -> {y_type}
  %z = linalg.sub ins(%y, %r : {y_type}, {y_type}) outs(%y : {y_type}) -> {y_type}
  return {"%z" if self.has_residual else "%y"} : {y_type}
}}
"""
        return text, arguments + [w] * (not self.is_known)


def run(kind, seed, folder, options):
    case = Case(kind, seed)
    text, arguments = case.write()
    program, result = folder / f"{kind}{seed}.mlir", folder / "result.npy"
    program.write_text(text)
    command = ["ridge-run", program, "--time=false", "--check=false", "--guard", "--explain"]
    for number, argument in enumerate(arguments):
        np.save(path := folder / f"argument{number}.npy", np.ascontiguousarray(argument))
        command.append(f"--input={path}")
    done = subprocess.run(
        [*command, f"--output={result}", *options], capture_output=True, text=True
    )
    if done.returncode:
        sys.exit(f"error: {program} fails with {done.returncode}:\n{done.stderr[:1500]}")
    wanted = f"algorithm {kind.removeprefix('rounded-')}"
    if wanted not in done.stdout + done.stderr:
        sys.exit(f"error: no remark on {program} says '{wanted}'")
    got, want = np.load(result).astype(np.float64), case.expect().astype(np.float64)
    if not (error := np.linalg.norm(got - want) / np.linalg.norm(want)) <= TOLERANCES[kind]:
        sys.exit(f"error: {program} has a relative error of {error:.2g}")
    return error


if __name__ == "__main__":
    kind, count, first, folder, *options = sys.argv[1:]
    Path(folder).mkdir(parents=True, exist_ok=True)
    seeds = range(int(first), int(first) + int(count))
    errors = [run(kind, seed, Path(folder), options) for seed in seeds]
    print(f"{count} cases agree; the largest error is {max(errors):.2g}")
