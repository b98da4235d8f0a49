"""Runs seeded random programs through ridge-optimize and through the stock lowering.

usage: differential.py FIRST_BATCH BATCHES [PROGRAMS_IN_EACH]

A batch has one kind of program, and one random target, thread count and dynamic
size. Each program that fails is written to the current folder with its command.
"""

import json
import os
import random
import shlex
import subprocess
import sys
import tempfile
from concurrent.futures import ThreadPoolExecutor
from pathlib import Path

from random_layers import Convolutions, Normalizations, QuantizedProduct, SparseProducts
from random_programs import Program


def scheduled(rng):
    return Program(rng, with_schedule=True)


KINDS = [Program, Normalizations, Program, scheduled, Convolutions]
KINDS += [Program, SparseProducts, Program, scheduled, QuantizedProduct]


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


def choose_options(rng, kind):
    options = [f"--threads={rng.choice([1, 1, 2, 3])}"]
    options.append(f"--dynamic-size={rng.choice([0, 1, 7, 16, 19, 37])}")
    if kind is QuantizedProduct:
        limit, weight = rng.choice([0.001, 0.01, 0.05, 0.15]), rng.choice([0, 0.3, 0.6])
        # A sample of 2,000 outputs scatters a little around the error of all.
        options += [f"--max-error={limit}", f"--tolerance={1.1 * limit}"]
        options.append(f"--options=quality-weight={weight}")
    elif kind is not scheduled and rng.random() < 0.25:
        options.append("--strict-fp")
    return options


def run(folder, name, text, options):
    (path := folder / f"{name}.mlir").write_text(text)
    command = ["ridge-run", str(path), "--fill-elided", "--time=false", "--guard", *options]
    done = subprocess.run(command, capture_output=True, text=True, timeout=600)
    return done, shlex.join(command)


def run_batch(batch, size):
    """Returns how many programs passed, and how many failed."""
    rng, kind = random.Random(batch), KINDS[batch % len(KINDS)]
    options = choose_options(rng, kind)
    target = json.dumps(random_target(rng)) if rng.random() < 0.7 else None
    names = [f"batch{batch}_{index}" for index in range(size)]
    programs = [kind(random.Random(name)).render(name) for name in names]

    def with_target(folder):
        if not target:
            return options
        (path := folder / f"batch{batch}.json").write_text(target)
        return [*options, f"--target={path}"]

    failed = 0
    with tempfile.TemporaryDirectory() as scratch:
        settings = with_target(Path(scratch))
        done, _ = run(Path(scratch), "all", "\n".join(programs), settings)
        if done.returncode == 0:
            return done.stdout.count("check      passed"), 0
        for name, text in zip(names, programs, strict=True):
            if run(Path(scratch), name, text, settings)[0].returncode:
                failed += 1
                alone, command = run(Path(), name, text, with_target(Path()))
                print(f"{command}\n{alone.stdout}{alone.stderr[:600]}", flush=True)
    if not failed:
        print(f"batch {batch} fails only as a whole\n{done.stderr[:600]}", flush=True)
    return size - max(failed, 1), max(failed, 1)


if __name__ == "__main__":
    first, count, size = (int(argument) for argument in [*sys.argv[1:], 25][:3])
    with ThreadPoolExecutor(os.cpu_count()) as pool:
        outcomes = list(pool.map(lambda batch: run_batch(batch, size), range(first, first + count)))
    passed, failed = (sum(column) for column in zip(*outcomes, strict=True))
    print(f"{passed} programs agree, {failed} do not")
    sys.exit(passed != count * size)
