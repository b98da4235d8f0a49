#!/usr/bin/env python3
"""Times whole models under Ridge, IREE, ONNX Runtime and PyTorch, in one process.

Install requirements.txt from this folder first. The contenders take turns, and
each is given its best time. Every one's results are compared with PyTorch's.
"""

import argparse
import json
import statistics
import subprocess
import sys
import time
from pathlib import Path

ROOT = Path(__file__).resolve().parents[2]
sys.path.append(str(ROOT / "utils"))

import contenders  # noqa: E402
import models  # noqa: E402
import numpy as np  # noqa: E402
import torch  # noqa: E402

MODELS = [name for name in models.BUILT_IN if name not in ("feed_forward", "encoder_layer")]
# The peers run these as dense, so they say nothing of dense speed and stay out of the mean.
PRUNED = [name for name in MODELS if name.endswith("_pruned")]
PEERS = ["IREE", "ORT", "PyTorch"]
# Thread pools spin for up to 0.2 s after their last job, on the cores that the next one needs.
PAUSE_SECONDS = 0.25


def best_times(calls: dict[str, contenders.Call], args: argparse.Namespace) -> dict[str, float]:
    best = dict.fromkeys(calls, float("inf"))
    for _ in range(args.rounds):
        for name, call in calls.items():
            time.sleep(PAUSE_SECONDS if args.threads > 1 else 0)
            end, count = time.perf_counter() + args.seconds, 0
            while (start := time.perf_counter()) < end or count < 2:
                call()
                best[name], count = min(best[name], time.perf_counter() - start), count + 1
    return best


def predict(example: models.Example, folder: Path, args: argparse.Namespace) -> float:
    options = f"before-after=true format=json output=- threads={args.threads} target={args.target}"
    if example.dynamic_axis is not None:
        options += f" dynamic-size={example.inputs[0].shape[example.dynamic_axis]}"
    command = [args.bin / "ridge-opt", folder / "model.mlir", f"--ridge-roofline={options}"]
    report = subprocess.check_output([*command, "--emit-bytecode", "-o", "/dev/null"])
    return float(json.loads(report)["functions"][0]["total"]["seconds"])


def prepare(
    name: str, example: models.Example, args: argparse.Namespace
) -> dict[str, contenders.Call]:
    folder, threads = args.cache / name, args.threads
    folder.mkdir(parents=True, exist_ok=True)
    inputs = contenders.get_inputs(example)
    run = [str(args.bin / "ridge-run"), f"--threads={threads}", f"--target={args.target}"]
    calls = {"Ridge": contenders.ridge(example, inputs, folder / "ridge.so", run)}
    if name == "gpt2_decode":
        library = folder / "quantized.so"
        calls["quantized"] = contenders.ridge(example, inputs, library, [*run, "--quantize"])
    for setting in contenders.iree_settings(example) if "IREE" in args.peers else ():
        try:
            calls[f"IREE {setting}"] = contenders.iree(example, inputs, folder, threads, setting)
        except subprocess.CalledProcessError:
            print(f"IREE cannot compile {name} with the setting {setting}")
    if "ORT" in args.peers:
        calls["ORT"] = contenders.onnx_runtime(example, inputs, folder, threads)
    if "PyTorch" in args.peers:
        calls["PyTorch"] = example.run
    return calls


def compare(name: str, args: argparse.Namespace) -> dict[str, float]:
    """Prints a model's line, and returns how many times faster Ridge's f32 is than each peer."""
    example = models.load(name)
    calls, expected = prepare(name, example, args), example.run()
    errors = {
        who: models.relative_error([np.asarray(each) for each in call()], expected)
        for who, call in calls.items()
    }
    if wrong := [who for who, error in errors.items() if who != "quantized" and not error < 1e-3]:
        print(f"{name}: wrong results from {', '.join(wrong)}")
    times = best_times(calls, args)
    if iree := [seconds for who, seconds in times.items() if who.startswith("IREE")]:
        times["IREE"] = min(iree)

    def line(label: str, who: str, predicted: str) -> None:
        peers = (f"{times[peer] / times[who]:.2f}x" if peer in times else "-" for peer in PEERS)
        cells = [label, f"{times[who] * 1e3:.1f} ms", predicted, *peers, f"{errors[who]:.0e}"]
        print(f"| {' | '.join(cells)} |", flush=True)

    line(name, "Ridge", f"{predict(example, args.cache / name, args) / times['Ridge'] - 1:+.0%}")
    if "quantized" in times:
        line(f"{name}, quantized", "quantized", "")
    return {peer: times[peer] / times["Ridge"] for peer in PEERS if peer in times}


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("models", nargs="*", default=MODELS)
    parser.add_argument("--threads", type=int, default=1)
    parser.add_argument("--target", default="host")
    parser.add_argument("--peers", nargs="*", default=PEERS, choices=PEERS)
    parser.add_argument("--rounds", type=int, default=3)
    parser.add_argument("--seconds", type=float, default=0.5, help="of each turn")
    parser.add_argument("--bin", type=Path, default=ROOT / "build/bin")
    parser.add_argument(
        "--cache", type=Path, default=ROOT / "build/models", help="for exports and peers' binaries"
    )
    args = parser.parse_args()
    torch.set_num_threads(args.threads)

    print(f"| Model | Ridge | Prediction | {' | '.join(PEERS)} | Error |\n{'|---' * 7}|")
    ratios = {name: compare(name, args) for name in args.models}
    dense = [each for name, each in ratios.items() if name not in PRUNED]
    columns = ([each[peer] for each in dense if peer in each] for peer in PEERS)
    means = (f"{statistics.geometric_mean(each):.2f}x" if each else "-" for each in columns)
    print(f"| Geometric mean of {len(dense)} dense f32 models | | | {' | '.join(means)} | |")


if __name__ == "__main__":
    main()
