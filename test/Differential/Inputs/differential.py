"""Runs seeded random programs through Ridge and through upstream's passes, and compares them.

A batch is one module, with one kind of program and one random target, thread count and set of
options. Each program that fails is written to the current folder, and can be run again alone.
"""

import argparse
import functools
import json
import multiprocessing
import os
import platform
import random
import re
import sys
import tempfile
from dataclasses import dataclass
from pathlib import Path

import native
import oracle
from random_compositions import FLAVOURS, compose
from random_layers import Convolutions, Normalizations, QuantizedProduct, SparseProducts
from random_lookups import Attention, Lookups
from random_programs import Program
from values import find_difference

RECIPES = Path(__file__).resolve().parents[3] / "examples/loops"
LAYERS = {
    "nests": Program,
    "scheduled": functools.partial(Program, with_schedule=True),
    "normalizations": Normalizations,
    "convolutions": Convolutions,
    "pruned": SparseProducts,
    "quantized": QuantizedProduct,
    "lookups": Lookups,
    "attention": Attention,
}
# Batch n has kind n modulo the length of this list.
KINDS = [*FLAVOURS, *LAYERS, "tensors", "control", "memrefs", "frees", "constants", "encodings"]
KINDS += ["nests", "tensors", "lookups", "lookups"]


def random_target(rng):
    """Caches so small that even these programs are tiled, packed, banded and split."""

    def rates(gbs):
        return {"one_core": gbs, "all_cores": 3 * gbs}

    first = rng.choice([1024, 4096])
    sizes = [first, first * rng.choice([2, 4, 16]), first * 64][: rng.randint(1, 3)]
    caches = [
        {"size_bytes": size, "line_bytes": 64, "ways": 4, "bandwidth_gbs": rates(128 >> 2 * level)}
        for level, size in enumerate(sizes)
    ]
    return {
        "schema": 1,
        "name": "random",
        "cores": 3,
        "vector": {"bits": rng.choice([128, 256, 512]), "registers": rng.choice([8, 16, 32])},
        "peak_gflops": {"f32": 64},
        "caches": caches,
        "bandwidth_gbs": rates(rng.choice([1, 4])),
        "fork_join_seconds": 1e-8,
    }


@dataclass
class Settings:
    options: list[str]
    target: dict | None
    dynamic_size: int
    is_strict: bool
    relative_error: float | None
    # LLVM's optimizer takes most of the time, but only it acts on a wrong promise of no aliasing.
    is_optimized: bool


def choose_settings(batch, kind):
    rng = random.Random(batch)
    size, relative_error = rng.choice([0, 1, 7, 16, 19, 37]), None
    options = [f"threads={rng.choice([1, 1, 2, 3])}"] + [f"dynamic-size={size}"] * bool(size)
    is_strict = kind not in ("scheduled", "quantized") and rng.random() < STRICT_SHARE.get(
        kind, 0.2
    )
    options += ["strict-fp=true"] * is_strict
    if kind == "quantized":
        limit, weight = rng.choice([0.001, 0.01, 0.05, 0.15]), rng.choice([0, 0.3, 0.6])
        options += [f"max-error={limit}", f"quality-weight={weight}"]
        # A sample of 2,000 outputs scatters a little around the error of all.
        relative_error = 1.1 * limit
    target = random_target(rng) if rng.random() < 0.7 else None
    is_optimized = rng.random() < 0.1
    # Programs this small seldom earn a version.
    options += ["versions=always"] * (rng.random() < 0.3)
    return Settings(options, target, size, is_strict, relative_error, is_optimized)


STRICT_SHARE = {"tensors": 0.5, "control": 0.4, "memrefs": 0.4, "frees": 0.4}


def make_case(name, kind, settings):
    rng = random.Random(name)
    if kind in FLAVOURS:
        return compose(rng, name, kind, settings.is_strict)
    return LAYERS[kind](rng).make_case(name, settings.dynamic_size)


def write_module(path, cases, settings):
    """Returns the options of ridge-optimize."""
    blobs = [
        f'{name}: "0x40000000{weights.data.tobytes().hex()}"'
        for case in cases
        for name, weights in case.weights.items()
    ]
    resources = f"{{-# dialect_resources: {{builtin: {{{', '.join(blobs)}}}}} #-}}"
    path.write_text("\n".join([*(case.text for case in cases), resources * bool(blobs)]))
    if not settings.target:
        return " ".join(settings.options)
    path.with_suffix(".json").write_text(json.dumps(settings.target))
    return " ".join([*settings.options, f"target={path.with_suffix('.json')}"])


def runs_here(target):
    """Whether this CPU runs what `--emit` writes, which for 512 bits is AVX-512."""
    is_wide = target and target["vector"]["bits"] == 512 and platform.machine() == "x86_64"
    return not is_wide or "avx512vl" in Path("/proc/cpuinfo").read_text()


def run_ridge(cases, folder, heap, settings):
    source, code = folder / "ridge.mlir", folder / "ridge.o"
    options = write_module(source, cases, settings)
    if settings.is_optimized and runs_here(settings.target):
        flags = [f"--target={source.with_suffix('.json')}"] * bool(settings.target)
        flags += [f"--pipeline=ridge-optimize{{{options}}}", f"--emit={code}"]
        native.run_tool("ridge-run", source, *flags)
    else:
        flags = [f"--ridge-optimize={options}", "--ridge-lower-to-llvm", "--mlir-disable-threading"]
        # As text: mlir-translate refuses aligned weights in bytecode that comes through a pipe.
        lowered = native.run_tool("ridge-opt", source, *flags)
        native.compile_llvm_dialect(lowered, code, "-mcpu=native")
    return native.call_all(native.link(code, heap), cases, frees_results=True)


def run_loops(cases, folder, heap, settings):
    """Leaves everything after ridge-tile-loops to stock mlir-opt."""
    source, code = folder / "loops.mlir", folder / "loops.o"
    words = write_module(source, cases, settings).replace("versions=always", "").split()
    precision = [word for word in words if word.startswith(("max-error", "quality-weight"))]
    flags = [f"--ridge-quantize={' '.join(words)}"] * bool(precision)
    flags += [f"--ridge-tile-loops={' '.join(word for word in words if word not in precision)}"]
    module = native.run_tool("ridge-opt", source)
    # Upstream's bufferization writes to any argument that does not forbid it.
    argument = rb"(%arg\d+: tensor<[^>]*>)(?=[,)].* \{$)"
    module = re.sub(argument, rb"\1 {bufferization.writable = false}", module, flags=re.M)
    module = native.run_tool("ridge-opt", *flags, input=module)
    preload = f"--transform-preload-library=transform-library-paths={RECIPES / 'back-end.mlir'}"
    module = native.run_tool("mlir-opt", preload, "--transform-interpreter", input=module)
    lowering = f"--pass-pipeline={(RECIPES / 'lowering.txt').read_text()}"
    module = native.run_tool("mlir-opt", lowering, input=module)
    native.compile_llvm_dialect(module, code, "-mcpu=native")
    return native.call_all(native.link(code, heap), cases, frees_results=True)


def bisect(run, cases):
    """The outcome of each case, also when some stop their module from compiling."""
    try:
        return run(cases)
    except native.Failure as failure:
        if len(cases) == 1:
            return [failure]
        half = len(cases) // 2
        outcomes = bisect(run, cases[:half]) + bisect(run, cases[half:])
        if not any(isinstance(each, native.Failure) for each in outcomes):
            outcomes[0] = native.Failure(f"only with the rest of its batch, {failure}")
        return outcomes


def judge(case, got, want, settings):
    if isinstance(want, native.Failure):
        return f"there is no oracle, because {want}"
    if isinstance(got, native.Failure):
        return str(got)
    for number, triple in enumerate(zip(got, want, case.outputs, strict=True)):
        if difference := find_difference(*triple, settings.is_strict, settings.relative_error):
            return f"output {number} {difference}"
    return None


def run_batch(flags, heap, batch):
    """Returns a report for each program, which is None if it agrees."""
    kind = KINDS[batch % len(KINDS)]
    settings = choose_settings(batch, kind)
    indices = range(flags.size) if flags.only is None else [flags.only]
    cases = [make_case(f"batch{batch}_{index}", kind, settings) for index in indices]
    with tempfile.TemporaryDirectory() as scratch:
        where = {"folder": Path(scratch), "heap": heap}
        compute = functools.partial(oracle.compute, **where)
        wanted = oracle.cached(cases, flags.cache, lambda: bisect(compute, cases))
        run = run_loops if flags.loops else run_ridge
        actual = bisect(functools.partial(run, **where, settings=settings), cases)
    reports = []
    for index, case, got, want in zip(indices, cases, actual, wanted, strict=True):
        if report := judge(case, got, want, settings):
            options = write_module(Path(f"{case.name}.mlir"), [case], settings)
            report = f"{case.name}.mlir ({kind}): {report}\n"
            name = "ridge-tile-loops" if flags.loops else "ridge-optimize"
            report += f"  with {name}{{{options}}}; to repeat: {batch} 1 --only={index}"
            report += " --loops" * flags.loops
        reports.append(report)
    return reports


def main():
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("first", type=int, help="the first batch")
    parser.add_argument("count", type=int, help="how many batches")
    parser.add_argument("size", type=int, nargs="?", default=25, help="programs in each")
    parser.add_argument("--only", type=int, help="run only this program of each batch")
    parser.add_argument("--kind", action="append", choices=sorted(set(KINDS)), help="skip others")
    parser.add_argument("--jobs", type=int, default=os.cpu_count(), help="batches at a time")
    parser.add_argument("--cache", type=Path, help="a folder that keeps the oracle's results")
    parser.add_argument("--loops", action="store_true", help="test ridge-tile-loops instead")
    flags = parser.parse_args()
    # Idle threads would spin on cores that other batches need.
    os.environ["OMP_WAIT_POLICY"] = "passive"
    batches = range(flags.first, flags.first + flags.count)
    batches = [n for n in batches if KINDS[n % len(KINDS)] in (flags.kind or KINDS)]
    passed = failed = 0
    with tempfile.TemporaryDirectory() as scratch, multiprocessing.Pool(flags.jobs) as pool:
        run = functools.partial(run_batch, flags, native.build_heap(Path(scratch)))
        for reports in pool.imap_unordered(run, batches):
            passed += reports.count(None)
            for report in filter(None, reports):
                failed += 1
                print(report, flush=True)
        pool.close()
        pool.join()
    print(f"{passed} programs agree, {failed} do not")
    return failed > 0 or passed == 0


if __name__ == "__main__":
    sys.exit(main())
