#!/usr/bin/env python3
"""Times matmuls from ridge-tile-loops, compiled by upstream's passes alone, beside OpenBLAS.

Each f32 product goes through examples/loops/back-end.mlir and lowering.txt in stock mlir-opt,
and then through clang. It allocates its result in every call; OpenBLAS is given one. Both run
on one thread, are called from C and take turns, and each gets its best time.
"""

import argparse
import ctypes
import os
import platform
import statistics
import subprocess
import sys
import tempfile
import time
from collections.abc import Callable
from dataclasses import dataclass
from pathlib import Path

# OpenBLAS reads this when it is loaded, which NumPy may do.
os.environ["OPENBLAS_NUM_THREADS"] = "1"

import numpy as np

sys.path.append(str(Path(__file__).resolve().parents[1]))

from harness import keep_freed_memory_mapped, select_cases

HERE = Path(__file__).parent
RECIPES = HERE.parents[1] / "examples/loops"


@dataclass(frozen=True)
class Case:
    m: int
    n: int
    k: int
    is_transposed: bool = False
    is_dynamic: bool = False

    @property
    def name(self) -> str:
        return f"{self.m}x{self.n}x{self.k}" + "-T" * self.is_transposed + "-dyn" * self.is_dynamic

    @property
    def source(self) -> str:
        m, n, k = ("?", "?", "?") if self.is_dynamic else (self.m, self.n, self.k)
        b_shape, b_map = (f"{n}x{k}", "n, k") if self.is_transposed else (f"{k}x{n}", "k, n")
        maps = ", ".join(f"affine_map<(m, n, k) -> ({axes})>" for axes in ("m, k", b_map, "m, n"))
        return f"""
!a = tensor<{m}x{k}xf32>
!b = tensor<{b_shape}xf32>
!c = tensor<{m}x{n}xf32>
func.func @product(%a: !a, %b: !b) -> !c {{
  %0 = arith.constant 0 : index
  %1 = arith.constant 1 : index
  %m = tensor.dim %a, %0 : !a
  %n = tensor.dim %b, %{int(not self.is_transposed)} : !b
  %zero = arith.constant 0.0 : f32
  %empty = tensor.empty({"%m, %n" * self.is_dynamic}) : !c
  %zeros = linalg.fill ins(%zero : f32) outs(%empty : !c) -> !c
  %c = linalg.matmul indexing_maps = [{maps}] ins(%a, %b : !a, !b) outs(%zeros : !c) -> !c
  return %c : !c
}}"""


CASES = [
    *(Case(side, side, side) for side in (64, 256, 512, 1000, 1024, 2048)),
    # Primes.
    Case(31, 37, 41),
    Case(127, 131, 137),
    Case(509, 521, 523),
    Case(997, 1009, 1013),
    # Skinny.
    Case(1, 1024, 1024),
    Case(12, 4096, 1024),
    Case(4096, 16, 1024),
    Case(2048, 3, 2048),
    Case(1024, 1024, 16),
    Case(50, 70, 5000),
    # Layers.
    Case(128, 3072, 768),
    Case(197, 768, 3072),
    Case(3136, 64, 576),
    Case(197, 2304, 768, is_transposed=True),
    Case(500, 500, 500, is_transposed=True),
    # No size is known when these are compiled.
    Case(333, 777, 555, is_dynamic=True),
    Case(101, 103, 107, is_dynamic=True),
]


def run(*command: str | Path, text: str) -> str:
    return subprocess.run(command, input=text, text=True, stdout=subprocess.PIPE, check=True).stdout


def compile_case(case: Case, options: str, cpu: str, library: Path) -> None:
    text = run("ridge-opt", f"--ridge-tile-loops={options}", text=case.source)
    preload = f"--transform-preload-library=transform-library-paths={RECIPES / 'back-end.mlir'}"
    text = run("mlir-opt", preload, "--transform-interpreter", text=text)
    text = run("mlir-opt", f"--pass-pipeline={(RECIPES / 'lowering.txt').read_text()}", text=text)
    text = run("mlir-translate", "--mlir-to-llvmir", text=text)
    flags = ["-O3", f"-march={cpu}", "-w", "-shared", "-fPIC", "-o", str(library)]
    run("clang", *flags, HERE / "repeat.c", "-x", "ir", "-", "-lopenblas", text=text)


def check_openblas(library: ctypes.CDLL, avx2: bool) -> str:
    """Returns the name of the kernels that OpenBLAS runs, if they are its best for the run."""
    library.openblas_get_corename.restype = ctypes.c_char_p
    core: str = library.openblas_get_corename().decode()
    if platform.machine() == "x86_64":
        flags = Path("/proc/cpuinfo").read_text().split()
        wide = {"SkylakeX", "Cooperlake", "SapphireRapids"}
        best = wide if "avx512f" in flags and not avx2 else {"Haswell", "Zen"}
        if "avx2" in flags and core not in best:
            raise SystemExit(f"OpenBLAS runs {core}; set OPENBLAS_CORETYPE to one of {best}")
    if library.openblas_get_num_threads() != 1:
        raise SystemExit("OpenBLAS runs more than one thread")
    return core


def measure(case: Case, library: ctypes.CDLL, seconds: float) -> list[float]:
    """The best time of one call, of the loops and of OpenBLAS."""
    rng = np.random.default_rng(0)
    a = rng.standard_normal((case.m, case.k), np.float32)
    b = rng.standard_normal(
        (case.n, case.k) if case.is_transposed else (case.k, case.n), np.float32
    )
    got, want = np.zeros((2, case.m, case.n), np.float32)
    repeats = 1 + 2_000_000 // (case.m * case.n * case.k)

    def call(function: Callable[..., object], result: np.ndarray | None) -> float:
        pointers = [None if x is None else ctypes.c_void_p(x.ctypes.data) for x in (a, b, result)]
        start = time.perf_counter()
        function(repeats, case.m, case.n, case.k, case.is_transposed, *pointers)
        return (time.perf_counter() - start) / repeats

    call(library.repeat_loops, got)
    call(library.repeat_openblas, want)
    if not np.linalg.norm(got - want) <= 1e-5 * np.linalg.norm(want):
        raise SystemExit(f"{case.name} is wrong")
    turns: list[tuple[float, float]] = []
    end = time.perf_counter() + seconds
    while len(turns) < 3 or time.perf_counter() < end:
        turns.append((call(library.repeat_loops, None), call(library.repeat_openblas, want)))
    return [min(times) for times in zip(*turns, strict=True)]


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("names", nargs="*", help="run only these cases")
    parser.add_argument("--options", default="", help="of ridge-tile-loops, such as target=FILE")
    parser.add_argument("--avx2", action="store_true", help="keep both contenders to AVX2")
    parser.add_argument("--seconds", type=float, default=0.4, help="for each case")
    parser.add_argument("--keep", type=Path, help="a folder for the code, which is then reused")
    flags = parser.parse_args()
    cases = select_cases(CASES, flags.names, parser)
    options, cpu = flags.options, "native"
    if flags.avx2:
        options, cpu = options or "target=avx2-server", "x86-64-v3"
    # OpenBLAS writes to memory that is already mapped, so freed results stay mapped too.
    keep_freed_memory_mapped()

    with tempfile.TemporaryDirectory() as scratch:
        folder = (flags.keep or Path(scratch)).absolute()
        folder.mkdir(exist_ok=True)
        for case in cases:
            if not (folder / f"{case.name}.so").exists():
                compile_case(case, options, cpu, folder / f"{case.name}.so")
        libraries = [ctypes.CDLL(str(folder / f"{case.name}.so")) for case in cases]
    print(f"OpenBLAS runs its {check_openblas(libraries[0], flags.avx2)} kernels on one thread")
    ratios = []
    for case, library in zip(cases, libraries, strict=True):
        loops, openblas = measure(case, library, flags.seconds)
        ratios.append(openblas / loops)
        rate = 2e-9 * case.m * case.n * case.k / loops
        print(f"{case.name:18} {rate:6.1f} GFLOP/s {ratios[-1]:5.2f}x OpenBLAS", flush=True)
    print(f"geometric mean {statistics.geometric_mean(ratios):.2f}x, worst {min(ratios):.2f}x")


if __name__ == "__main__":
    main()
