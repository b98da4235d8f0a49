#!/usr/bin/env python3
"""Times whole f32 models under Ridge and its peers, in one process.

Install requirements.txt from this folder first. The contenders take turns, and each is given its
best time. Every one's results are compared with PyTorch's, and a peer with wrong ones is left out.
"""

import argparse
import json
import statistics
import subprocess
import sys
import time
from pathlib import Path
from typing import Any

ROOT = Path(__file__).resolve().parents[2]
sys.path += [str(ROOT / "utils"), str(ROOT / "benchmarks/sweep")]

import contenders  # noqa: E402
import models  # noqa: E402
import numpy as np  # noqa: E402
import torch  # noqa: E402
from zoo import CONVOLUTIONAL, ZOO  # noqa: E402

MODELS = [name for name in models.BUILT_IN if name not in ("feed_forward", "encoder_layer")]
MODELS += [f"zoo:{name}" for name in CONVOLUTIONAL]
# The peers run these as dense, so they say nothing of dense speed and stay out of the mean.
PRUNED = [name for name in MODELS if name.endswith("_pruned")]
COMPILERS = {
    "ORT": contenders.onnx_runtime,
    "OpenVINO": contenders.openvino,
    "ncnn": contenders.ncnn,
    "torch.compile": contenders.inductor,
}
PEERS = [*COMPILERS, "IREE", "PyTorch"]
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


def report(example: models.Example, folder: Path, args: argparse.Namespace) -> Any:
    """Ridge's report on the optimized model."""
    options = f"before-after=true format=json output=- threads={args.threads} target={args.target}"
    if example.dynamic_axis is not None:
        options += f" dynamic-size={example.inputs[0].shape[example.dynamic_axis]}"
    command = [args.bin / "ridge-opt", folder / "model.mlir", f"--ridge-roofline={options}"]
    text = subprocess.check_output([*command, "--emit-bytecode", "-o", "/dev/null"])
    return json.loads(text)["functions"][0]


def load(name: str, args: argparse.Namespace) -> tuple[models.Example, Path]:
    """A model, and the folder for what is made of it."""
    folder = args.cache / name.replace(":", "_")
    folder.mkdir(parents=True, exist_ok=True)
    torch.manual_seed(0)
    return ZOO[name[4:]]() if name.startswith("zoo:") else models.load(name), folder


def compile_with_ridge(
    example: models.Example, library: Path, args: argparse.Namespace, options: str = ""
) -> contenders.Call:
    run = [str(args.bin / "ridge-run"), f"--threads={args.threads}", f"--target={args.target}"]
    inputs = contenders.get_inputs(example)
    return contenders.ridge(example, inputs, library, [*run, f"--options={options}"])


def prepare(
    name: str, example: models.Example, folder: Path, args: argparse.Namespace
) -> dict[str, contenders.Call]:
    inputs, threads = contenders.get_inputs(example), args.threads
    calls = {"Ridge": compile_with_ridge(example, folder / "ridge.so", args)}
    if name == "gpt2_decode":
        library = folder / "quantized.so"
        calls["quantized"] = compile_with_ridge(example, library, args, "quantize=true")
    for setting in contenders.iree_settings(example) if "IREE" in args.peers else ():
        try:
            calls[f"IREE {setting}"] = contenders.iree(example, inputs, folder, threads, setting)
        except subprocess.CalledProcessError:
            print(f"IREE cannot compile {name} with the setting {setting}", file=sys.stderr)
    for peer in (peer for peer in COMPILERS if peer in args.peers):
        try:
            (call := COMPILERS[peer](example, inputs, folder, threads))()
            calls[peer] = call
        except Exception as error:
            print(f"{peer} cannot run {name}: {str(error)[:100]}", file=sys.stderr)
    if "PyTorch" in args.peers:
        calls["PyTorch"] = example.run
    return calls


def get_error(call: contenders.Call, expected: list[models.Array]) -> float:
    results = [np.asarray(each) for each in call()]
    return models.relative_error(results, expected) if len(results) == len(expected) else np.inf


def compare(name: str, args: argparse.Namespace) -> dict[str, float]:
    """Prints a model's line, and returns how many times faster Ridge's f32 is than each peer."""
    example, folder = load(name, args)
    calls, expected = prepare(name, example, folder, args), example.run()
    errors = {who: get_error(call, expected) for who, call in calls.items()}
    for who in [who for who, error in errors.items() if who != "quantized" and not error < 1e-3]:
        print(f"{name}: wrong results from {who}", file=sys.stderr)
        if who != "Ridge":
            del calls[who]
    times = best_times(calls, args)
    if iree := [seconds for who, seconds in times.items() if who.startswith("IREE")]:
        times["IREE"] = min(iree)
    if peers := [times[peer] for peer in PEERS if peer in times]:
        times["Best"] = min(peers)
    columns = ["Best", *args.peers]

    def line(label: str, who: str, predicted: str) -> None:
        ratios = (f"{times[each] / times[who]:.2f}x" if each in times else "-" for each in columns)
        cells = [label, f"{times[who] * 1e3:.1f} ms", predicted, *ratios, f"{errors[who]:.0e}"]
        print(f"| {' | '.join(cells)} |", flush=True)

    predicted = report(example, folder, args)["total"]["seconds"]
    line(name, "Ridge", f"{predicted / times['Ridge'] - 1:+.0%}")
    if "quantized" in times:
        line(f"{name}, quantized", "quantized", "")
    return {peer: times[peer] / times["Ridge"] for peer in columns if peer in times}


def make_parser(description: str, names: list[str]) -> argparse.ArgumentParser:
    parser = argparse.ArgumentParser(description=description)
    parser.add_argument("models", nargs="*", default=names)
    parser.add_argument("--threads", type=int, default=1)
    parser.add_argument("--target", default="host")
    parser.add_argument("--rounds", type=int, default=3)
    parser.add_argument("--seconds", type=float, default=0.5, help="of each turn")
    parser.add_argument("--bin", type=Path, default=ROOT / "build/bin")
    parser.add_argument(
        "--cache", type=Path, default=ROOT / "build/models", help="for exports and peers' binaries"
    )
    return parser


def main() -> None:
    parser = make_parser(__doc__, MODELS)
    parser.add_argument("--peers", nargs="*", default=PEERS, choices=PEERS)
    args = parser.parse_args()
    torch.set_num_threads(args.threads)

    peers = ["Best", *args.peers]
    print(f"| Model | Ridge | Prediction | {' | '.join(peers)} | Error |")
    print(f"{'|---' * (len(peers) + 4)}|")
    ratios = {name: compare(name, args) for name in args.models}
    dense = [each for name, each in ratios.items() if name not in PRUNED]
    columns = ([each[peer] for each in dense if peer in each] for peer in peers)
    means = (f"{statistics.geometric_mean(each):.2f}x" if each else "-" for each in columns)
    print(f"| Geometric mean of {len(dense)} dense f32 models | | | {' | '.join(means)} | |")


if __name__ == "__main__":
    main()
