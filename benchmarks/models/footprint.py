#!/usr/bin/env python3
"""Measures what it takes to compile whole models, and the memory that their code then uses."""

import argparse
import gc
import json
import re
import subprocess
import sys
import time
from pathlib import Path

ROOT = Path(__file__).resolve().parents[2]
sys.path.append(str(ROOT / "utils"))

import contenders  # noqa: E402
import models  # noqa: E402


def resident_bytes(field: str = "VmRSS") -> int:
    match = re.search(rf"{field}:\s*(\d+)", Path("/proc/self/status").read_text())
    assert match
    return int(match[1]) * 1024


def measure(name: str, args: argparse.Namespace) -> None:
    example, folder = models.load(name), args.cache / name
    folder.mkdir(parents=True, exist_ok=True)
    source, library = contenders.exported(example, folder), folder / "footprint.so"
    weights = sum(each.nbytes for each in example.module.parameters())
    # A child's own peak would start from this process's size, so GNU time is its parent.
    command = ["time", "--format=%M", args.bin / "ridge-run", source, f"--emit={library}"]
    start = time.perf_counter()
    peak = int(subprocess.check_output(command, stderr=subprocess.STDOUT).split()[-1]) * 1024
    seconds = time.perf_counter() - start
    command = [args.bin / "ridge-opt", source, "--ridge-roofline=format=json output=- target=onnx"]
    report = json.loads(subprocess.check_output([*command, "--emit-bytecode", "-o", "/dev/null"]))
    live = report["functions"][0]["total"]["peak_live_bytes"]

    inputs, like = contenders.get_inputs(example), example.run()
    gc.collect()
    contenders.LIBC.malloc_trim(0)
    Path("/proc/self/clear_refs").write_text("5")
    before = resident_bytes()
    call = contenders.call_library(library, inputs, like)
    for _ in range(3):
        call()
    settled, calls, end = resident_bytes(), 0, time.perf_counter() + args.seconds
    while calls < 1000 and time.perf_counter() < end:
        call()
        calls += 1
    print(
        f"{name}: {weights / 1e6:.0f} MB of weights; compiled in {seconds:.1f} s and"
        f" {peak / weights:.2f}x their size; runs in"
        f" {(resident_bytes('VmHWM') - before) / (weights + live):.2f}x weights and live bytes;"
        f" grows by {(resident_bytes() - settled) / 1e3:.0f} kB in {calls} calls",
        flush=True,
    )


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("models", nargs="*", default=["resnet50", "gpt2_decode"])
    parser.add_argument("--seconds", type=float, default=150, help="limit on the 1,000 calls")
    parser.add_argument("--bin", type=Path, default=ROOT / "build/bin")
    parser.add_argument("--cache", type=Path, default=ROOT / "build/models", help="for exports")
    args = parser.parse_args()
    for name in args.models:
        measure(name, args)


if __name__ == "__main__":
    main()
