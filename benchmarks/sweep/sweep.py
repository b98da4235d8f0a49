#!/usr/bin/env python3
"""Times single ops beside PyTorch eager, or whole models beside ONNX Runtime, on one thread.

The contenders take turns and each is given its best time. Ridge's results are compared with
PyTorch's. The worst row comes first, and one that fails stays in the table.
"""

import argparse
import functools
import math
import multiprocessing
import multiprocessing.connection
import re
import statistics
import sys
import time
import warnings
from collections.abc import Callable, Sequence
from dataclasses import dataclass
from pathlib import Path
from typing import Any

ROOT = Path(__file__).resolve().parents[2]
sys.path += [str(ROOT / each) for each in ("benchmarks", "benchmarks/models", "utils", "python")]

import contenders  # noqa: E402
import harness  # noqa: E402
import torch  # noqa: E402
from models import Example  # noqa: E402
from ops import OPS  # noqa: E402
from torch.utils._pytree import tree_map_only  # noqa: E402
from zoo import DYNAMIC_AXES, ZOO  # noqa: E402

import ridge  # noqa: E402

SUITES = {"ops": OPS, "zoo": ZOO}
# Other ways to compile a model of the zoo. Each is timed beside the model as it is.
VARIANTS = {
    "onnx": list(ZOO),
    "dynamic": list(DYNAMIC_AXES),
    "bf16": ["bert", "llama", "resnet18"],
    "f16": ["bert"],
}


@dataclass
class Row:
    name: str
    seconds: float = math.inf
    peer_seconds: float = math.inf
    # The predicted time over the measured one, without the cost of a call from Python.
    predicted_share: float = math.nan
    plain_share: float = math.nan
    failure: str = ""

    @property
    def speed(self) -> float:
        return 0 if self.failure else self.peer_seconds / self.seconds


def make_example(name: str, suite: str) -> Example:
    base, _, variant = name.partition("/")
    torch.manual_seed(0)
    example = SUITES[suite][base]()
    if variant == "dynamic":
        example.dynamic_axis = DYNAMIC_AXES[base]
    elif variant in ("bf16", "f16"):
        dtype = torch.bfloat16 if variant == "bf16" else torch.float16
        inputs = tuple(x.to(dtype) if x.is_floating_point() else x for x in example.inputs)
        example = Example(example.module.to(dtype), inputs)
    return example


def get_folder(name: str, args: argparse.Namespace) -> Path:
    folder: Path = args.work / args.suite / re.sub(r"[^\w.]+", "_", name)
    folder.mkdir(parents=True, exist_ok=True)
    return folder


def prepare(name: str, args: argparse.Namespace) -> None:
    """Compiles and checks a case, and saves it or else why that failed."""
    warnings.simplefilter("ignore")
    folder = get_folder(name, args)
    (folder / "failure.txt").write_text("the compiler crashed")
    example = make_example(name, args.suite)
    model: Any = example.module
    if name in ZOO and args.suite == "zoo":
        contenders.onnx_runtime(example, contenders.get_inputs(example), folder, 1)
    elif name.endswith("/onnx"):
        model = get_folder(name.partition("/")[0], args) / "model.onnx"
    shapes: Any = example.shapes()
    if (axis := example.dynamic_axis) is not None and example.inputs[0].shape[axis] == 1:
        shapes = [{axis: torch.export.Dim.DYNAMIC} for _ in example.inputs]
    try:
        options = {"dynamic_shapes": shapes, "target": args.target, "cache": False}
        ridge.compile(model, example.inputs, **options).save(folder / "model.ridge")
    except ridge.Error as error:
        (folder / "failure.txt").write_text(str(error).splitlines()[0])
    else:
        (folder / "failure.txt").write_text("")


def prepare_all(names: Sequence[str], args: argparse.Namespace) -> dict[str, str]:
    """Each in a process of its own, so that a crash is only a failed row."""
    running: dict[Any, Any] = {}
    for name in names:
        process = multiprocessing.get_context("fork").Process(target=prepare, args=(name, args))
        process.start()
        running[process.sentinel] = process
        while len(running) >= (1 if name == names[-1] else args.jobs):
            running.pop(multiprocessing.connection.wait(running)[0]).join()
    return {name: (get_folder(name, args) / "failure.txt").read_text() for name in names}


def best_seconds(contestants: Sequence[Callable[[], object]], seconds: float) -> list[float]:
    best = [math.inf] * len(contestants)
    for _ in range(3):
        for position, call in enumerate(contestants):
            end, count = time.perf_counter() + seconds, 0
            while (start := time.perf_counter()) < end or count < 2:
                call()
                best[position], count = min(best[position], time.perf_counter() - start), count + 1
    return best


def load(name: str, args: argparse.Namespace) -> tuple[Example, Any, Callable[[], object]]:
    example, fast = (
        make_example(name, args.suite),
        ridge.load(get_folder(name, args) / "model.ridge"),
    )
    return example, fast, lambda: fast(*example.inputs)


def get_peer(name: str, example: Example, args: argparse.Namespace) -> Callable[[], object]:
    def own_memory(x: torch.Tensor) -> torch.Tensor:
        return x.contiguous()

    if args.suite == "ops":
        return lambda: tree_map_only(torch.Tensor, own_memory, example.module(*example.inputs))
    if name not in ZOO:
        return load(name.partition("/")[0], args)[2]
    return contenders.onnx_runtime(
        example, contenders.get_inputs(example), get_folder(name, args), 1
    )


def is_plain(op: dict[str, Any]) -> bool:
    """A linalg op that no kernel took, or a loop of scalar ops."""
    return "not_tiled" in op.get("details", {}) or op["op"].startswith("scf.")


def measure(name: str, idle: Callable[[], object], args: argparse.Namespace) -> Row:
    example, fast, call = load(name, args)
    with torch.inference_mode():
        contestants = [call, get_peer(name, example, args), idle]
        seconds, peer_seconds, overhead = best_seconds(contestants, args.seconds)
    function = fast.report().to_dict()["functions"][0]
    predicted = function["total"]["seconds"]
    plain = [op["total_seconds"] or 0 for op in function["ops"] if is_plain(op)]
    return Row(
        name, seconds, peer_seconds, predicted / (seconds - overhead), sum(plain) / predicted
    )


def print_table(rows: Sequence[Row], peer: str) -> None:
    print(
        f"| Case | Ridge | Against {peer} | Predicted over measured | Plain loops |\n{'|---' * 5}|"
    )
    for row in sorted(rows, key=lambda row: row.speed):
        times = f"{row.seconds * 1e6:,.0f} us | {row.speed:.2f}x"
        model = f"{row.predicted_share:.2f} | {row.plain_share:.0%}"
        print(f"| {row.name} | {f'{row.failure} | | |' if row.failure else f'{times} | {model}'} |")
    if not (timed := [row for row in rows if not row.failure]):
        return
    ratios = [row.predicted_share for row in timed]
    print(
        f"\n{len(timed)} of {len(rows)} ran, at a geometric mean of "
        f"{statistics.geometric_mean(row.speed for row in timed):.2f}x. Predictions: median error "
        f"{statistics.median(abs(ratio - 1) for ratio in ratios):.0%}, "
        f"{sum(1 / 1.5 <= ratio <= 1.5 for ratio in ratios) / len(ratios):.0%} within 1.5x.\n"
    )


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("suite", choices=SUITES)
    parser.add_argument("--only", default="", metavar="REGEX", help="of the cases' names")
    parser.add_argument("--target", default="host")
    parser.add_argument("--jobs", type=int, default=2, help="processes that compile")
    parser.add_argument("--seconds", type=float, default=0.03, help="of each turn")
    parser.add_argument("--work", type=Path, default=ROOT / "build/sweep", help="keeps the code")
    args = parser.parse_args()
    torch.set_num_threads(1)
    # Both sides write their results to memory that is already mapped.
    harness.keep_freed_memory_mapped()

    names = list(SUITES[args.suite])
    if args.suite == "zoo":
        names += [f"{name}/{kind}" for kind, some in VARIANTS.items() for name in some]
    names = [name for name in names if re.search(args.only, name)]
    names = list(dict.fromkeys([*(name.partition("/")[0] for name in names), *names]))
    # This also loads, once, what every compile needs.
    one = torch.ones(1)
    idle = functools.partial(ridge.compile(torch.nn.ReLU(), (one,), cache=False), one)
    failures = prepare_all([name for name in names if "/" not in name], args)
    failures |= prepare_all([name for name in names if "/" in name], args)
    rows = [
        Row(name, failure=failure)
        if (failure := failures[name] or failures[name.partition("/")[0]])
        else measure(name, idle, args)
        for name in names
    ]
    print_table(
        [r for r in rows if "/" not in r.name], "eager" if args.suite == "ops" else "ONNX Runtime"
    )
    if variants := [row for row in rows if "/" in row.name]:
        print_table(variants, "the model as it is")
    sys.exit(any(failures.values()))


if __name__ == "__main__":
    main()
