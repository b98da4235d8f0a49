#!/usr/bin/env python3
"""Times single kernels under ridge-lower-to-llvm and under upstream's passes, and in-place updates.

Upstream's passes are the recipe of docs/embedding.md, in stock mlir-opt, with identity and with
default layouts. All code then goes through clang. The contenders are called from C, allocate their
results in every call and take turns. Each gets its best time, and all must give the same numbers.
"""

import argparse
import ctypes
import os
import re
import shutil
import statistics
import subprocess
import sys
import tempfile
import time
from dataclasses import dataclass, replace
from pathlib import Path

import numpy as np

sys.path.append(str(Path(__file__).resolve().parents[1]))

from harness import keep_freed_memory_mapped, select_cases

HERE = Path(__file__).parent
ROOT = HERE.parents[1]
THREADS = 2

Shape = tuple[int, ...]


@dataclass(frozen=True)
class Case:
    name: str
    inputs: list[Shape]
    result: Shape
    # Computes %r from %a and %b, of the types !a, !b and !r. %zeros is a result of zeros.
    op: str
    options: str = ""
    # If given, %b is a constant with this share of nonzeros.
    density: float | None = None
    is_dynamic: bool = False

    @property
    def arguments(self) -> list[Shape]:
        return self.inputs if self.density is None else self.inputs[:1]

    @property
    def source(self) -> str:
        lines = []
        for name, shape in [*zip("ab", self.inputs, strict=False), ("r", self.result)]:
            sizes = ["?" if self.is_dynamic else size for size in shape]
            lines.append(f"!{name} = tensor<{''.join(f'{size}x' for size in sizes)}f32>")
        parameters = ", ".join(f"%{name}: !{name}" for name in "ab"[: len(self.arguments)])
        lines.append(f"func.func @main({parameters}) -> !r {{")
        if self.density is not None:
            kept = np.random.default_rng(1).random(self.inputs[1]) < self.density
            weights = make_data(self.inputs[1]) * kept
            lines.append(f'%b = arith.constant dense<"0x{weights.tobytes().hex()}"> : !b')
        if self.is_dynamic:
            lines += [f"%{axis} = arith.constant {axis} : index" for axis in (0, 1)]
            lines += ["%m = tensor.dim %a, %0 : !a", "%n = tensor.dim %b, %1 : !b"]
        lines += [
            "%zero = arith.constant 0.0 : f32",
            f"%empty = tensor.empty({'%m, %n' * self.is_dynamic}) : !r",
            "%zeros = linalg.fill ins(%zero : f32) outs(%empty : !r) -> !r",
        ]
        operands = "%a, %b : !a, !b" if len(self.inputs) == 2 else "%a : !a"
        lines.append(f"%r = linalg.{self.op} ins({operands}) outs(%zeros : !r) -> !r")
        return "\n".join([*lines, "return %r : !r", "}"])


def product(
    name: str,
    m: int,
    n: int,
    k: int,
    options: str = "",
    density: float | None = None,
    is_dynamic: bool = False,
) -> Case:
    shapes: list[Shape] = [(m, k), (k, n)]
    return Case(f"{name}-{m}x{n}x{k}", shapes, (m, n), "matmul", options, density, is_dynamic)


CASES = [
    product("matmul", 64, 64, 64),
    product("matmul", 256, 256, 256),
    product("matmul", 509, 521, 523),
    product("matmul", 1, 1024, 1024),
    product("dynamic", 333, 777, 555, is_dynamic=True),
    product("weights", 128, 768, 768, density=1),
    Case("convolution", [(1, 30, 30, 64), (3, 3, 64, 64)], (1, 28, 28, 64), "conv_2d_nhwc_hwcf"),
    Case("add", [(1024, 1024)] * 2, (1024, 1024), "add"),
    Case("tanh", [(128, 768)], (128, 768), "tanh"),
    Case("softmax", [(2048, 256)], (2048, 256), "softmax dimension(1)"),
    product("quantized", 1, 2048, 1024, "max-error=0.05", density=1),
    # Eight rows are compute-bound on some machines, where Ridge would keep f32.
    replace(
        product("quantized", 8, 2048, 1024, "max-error=0.05", density=1),
        op='matmul {ridge.precision = "int8-g32"}',
    ),
    product("sparse", 1, 1024, 1024, density=0.05),
    product("sparse", 64, 1024, 1024, density=0.05),
    product("threads", 512, 512, 512, f"threads={THREADS}"),
    product("threads-sparse", 64, 1024, 1024, f"threads={THREADS}", density=0.05),
]


def make_data(shape: Shape) -> np.ndarray:
    return np.random.default_rng(0).standard_normal(shape, np.float32)


def run(*command: str | Path, text: str) -> str:
    return subprocess.run(command, input=text, text=True, stdout=subprocess.PIPE, check=True).stdout


def read_recipes() -> dict[str, str]:
    manual = (ROOT / "docs/embedding.md").read_text()
    found = re.search(r'^  (convert-elementwise-to-linalg.*?)\)"', manual, re.M | re.S)
    assert found, "the manual has no recipe"
    identity = re.sub(r"\\\n *", "", found[1])
    threads = "scf-forall-to-parallel,convert-scf-to-openmp,finalize-memref-to-llvm,"
    identity = identity.replace("convert-scf-to-cf", threads + "convert-scf-to-cf")
    default = identity.replace(" function-boundary-type-conversion=identity-layout-map", "")
    return {"identity": identity, "default": default}


def link(lowered: str, library: Path) -> None:
    llvm = Path(shutil.which("mlir-opt") or "").resolve().parents[1] / "lib"
    flags = ["-O3", "-march=native", "-w", "-shared", "-fPIC", "-o", str(library)]
    libraries = [f"-L{llvm}", f"-Wl,-rpath,{llvm}", "-lm", "-lomp", "-lmlir_c_runner_utils"]
    code = run("mlir-translate", "--mlir-to-llvmir", text=lowered)
    run("clang", *flags, HERE / "repeat.c", "-x", "ir", "-", *libraries, text=code)


def compile_case(case: Case, options: str, folder: Path) -> list[Path]:
    recipes = read_recipes()
    paths = [folder / f"{case.name}.{name}.so" for name in ("ridge", *recipes)]
    if all(path.exists() for path in paths):
        return paths
    text = run("ridge-opt", f"--ridge-optimize={options} {case.options}".strip(), text=case.source)
    link(run("ridge-opt", "--ridge-lower-to-llvm", text=text), paths[0])
    text = run("ridge-opt", "--ridge-emit-sparse-kernels", "--ridge-sparsify", text=text)
    for kind in "quantized", "sparse":
        if (kind in case.name) != (f"@ridge_{kind}" in text):
            raise SystemExit(f"{case.name} does not get the kind of kernel that it is named for")
    for recipe, path in zip(recipes.values(), paths[1:], strict=True):
        link(run("mlir-opt", f"--pass-pipeline=builtin.module({recipe})", text=text), path)
    return paths


def compile_append(options: str, folder: Path) -> list[Path]:
    text = (ROOT / "examples/pipeline/append.mlir").read_text().replace("@append", "@main")
    paths = [folder / f"append.{in_place}.so" for in_place in ("false", "true")]
    for path in paths:
        if not path.exists():
            lowering = f"--ridge-lower-to-llvm=in-place={path.suffixes[0][1:]}"
            link(run("ridge-opt", f"--ridge-optimize={options}", lowering, text=text), path)
    return paths


class Contender:
    """One library's function with its arguments. Without a `result`, it returns nothing."""

    def __init__(self, path: Path, arguments: list[np.ndarray | int], result: Shape | None) -> None:
        self.library, self.result = ctypes.CDLL(str(path)), result
        self.arguments = arguments
        self.slot = (ctypes.c_int64 * (3 + 2 * len(result or ())))()
        self.descriptors = []
        words = [ctypes.addressof(self.slot)] * bool(result)
        for each in arguments:
            if isinstance(each, int):
                words.append(each)
                continue
            strides = [stride // each.itemsize for stride in each.strides]
            fields = [each.ctypes.data, each.ctypes.data, 0, *each.shape, *strides]
            self.descriptors.append((ctypes.c_int64 * len(fields))(*fields))
            words.append(ctypes.addressof(self.descriptors[-1]))
        self.words = (ctypes.c_int64 * 4)(*words)

    def release(self) -> None:
        if self.result:
            self.library.free(ctypes.c_void_p(self.slot[0]))

    def compute(self) -> np.ndarray:
        self.library.repeat(1, True, self.words)
        data = ctypes.cast(self.slot[1] + 4 * self.slot[2], ctypes.POINTER(ctypes.c_float))
        result = np.ctypeslib.as_array(data, self.result).copy()
        self.release()
        return result

    def time(self, repeats: int) -> float:
        start = time.perf_counter()
        self.library.repeat(repeats, bool(self.result), self.words)
        seconds = time.perf_counter() - start
        self.release()
        return seconds / repeats


def race(contenders: list[Contender], seconds: float) -> list[float]:
    """The best time of one call of each, from turns of about a millisecond."""
    repeats = [2 + int(1e-3 / each.time(10)) for each in contenders]
    turns: list[list[float]] = []
    end = time.perf_counter() + seconds
    while len(turns) < 3 or time.perf_counter() < end:
        turns.append([each.time(count) for each, count in zip(contenders, repeats, strict=True)])
    return [min(times) for times in zip(*turns, strict=True)]


def measure(case: Case, paths: list[Path], seconds: float) -> list[float]:
    arguments: list[np.ndarray | int] = [make_data(shape) for shape in case.arguments]
    contenders = [Contender(path, arguments, case.result) for path in paths]
    want, *others = (each.compute() for each in contenders)
    if not all(np.linalg.norm(got - want) <= 1e-5 * np.linalg.norm(want) for got in others):
        raise SystemExit(f"the lowerings of {case.name} disagree")
    return race(contenders, seconds)


def measure_append(paths: list[Path], seconds: float) -> list[float]:
    cache = make_data((4096, 1024))
    copying = Contender(paths[0], [cache, make_data((1024,)), 7], cache.shape)
    in_place = Contender(paths[1], copying.arguments, None)
    want = copying.compute()
    times = race([copying, in_place], seconds)
    if not np.array_equal(cache, want):
        raise SystemExit("the update in place is wrong")
    return times


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("names", nargs="*", help="run only these cases")
    parser.add_argument("--options", default="", help="of ridge-optimize, such as target=FILE")
    parser.add_argument("--seconds", type=float, default=1, help="for each case")
    parser.add_argument("--keep", type=Path, help="a folder for the code, which is then reused")
    flags = parser.parse_args()
    cases = select_cases(CASES, flags.names, parser)
    os.environ["OMP_NUM_THREADS"] = str(THREADS)
    # Page faults would hide the kernels, so freed results stay mapped.
    keep_freed_memory_mapped()

    with tempfile.TemporaryDirectory() as scratch:
        folder = (flags.keep or Path(scratch)).absolute()
        folder.mkdir(exist_ok=True)
        compiled = [compile_case(case, flags.options, folder) for case in cases]
        append = compile_append(flags.options, folder)
        print(f"{'':30} {'Ridge':>12} {'identity':>9} {'default':>9}")
        ratios = []
        for case, paths in zip(cases, compiled, strict=True):
            own, *others = measure(case, paths, flags.seconds)
            ratios += [other / own for other in others]
            shares = " ".join(f"{other / own - 1:+9.1%}" for other in others)
            print(f"{case.name:30} {own * 1e6:9.1f} us {shares}", flush=True)
        mean = statistics.geometric_mean(ratios)
        print(
            f"upstream's passes take {mean - 1:+.1%} in the mean, {max(ratios) - 1:+.1%} at worst"
        )
        copying, in_place = measure_append(append, flags.seconds)
        print(
            f"a row of a 16 MB argument: {copying * 1e6:.0f} us, in place {in_place * 1e6:.2f} us"
        )


if __name__ == "__main__":
    main()
