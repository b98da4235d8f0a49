"""Runs Ridge's tools on a case, and scores predictions against measured times."""

import hashlib
import json
import statistics
import subprocess
from collections.abc import Mapping, Sequence
from pathlib import Path

import numpy as np
from cases import Case


def write_program(case: Case, tools: Path, folder: Path) -> Path:
    """The case as a file in `folder`, with its weights in it. One that is there is kept."""
    text = case.program.finish(case.result)
    name = hashlib.sha256(f"{case.name} {text}".encode()).hexdigest()[:16]
    if (path := folder / f"{name}.mlirbc").exists():
        return path
    command = [str(tools / "ridge-opt"), "--emit-bytecode", "-o", str(path)]
    weights = path.with_suffix(".npy")
    if case.weights:
        np.save(weights, case.weights())
        last = len(case.program.arguments) - 1
        command.append(f"--ridge-bind-argument=index={last} file={weights.name}")
    subprocess.run(command, input=text, text=True, check=True, cwd=folder)
    weights.unlink(missing_ok=True)
    return path


def predict(program: Path, options: str, tools: Path, target: Path, threads: int = 1) -> float:
    """The predicted seconds of the optimized program."""
    report = (
        f"--ridge-roofline=before-after=true optimize-options={{{options}}} format=json output=- "
        f"target={target.name} threads={threads}"
    )
    return price(program, report, tools, target.parent)


def price(program: Path, passes: str, tools: Path, folder: Path | None = None) -> float:
    """The seconds in the JSON report that `passes` print. No op of it may be unknown."""
    command = [str(tools / "ridge-opt"), str(program), passes, "-o", "/dev/null"]
    output = subprocess.run(command, stdout=subprocess.PIPE, check=True, cwd=folder).stdout
    total = json.loads(output)["functions"][0]["total"]
    if total["unknown_ops"]:
        raise ValueError(f"{program} has ops that cannot be priced")
    return float(total["seconds"])


def score(ratios: Sequence[float]) -> tuple[float, float]:
    """The median error of predicted over measured times, and the share that is within 1.5x."""
    within = sum(1 / 1.5 <= ratio <= 1.5 for ratio in ratios) / len(ratios)
    return statistics.median(abs(ratio - 1) for ratio in ratios), within


def print_scores(
    cases: Sequence[Case], predicted: Mapping[str, float], measured: Mapping[str, float]
) -> tuple[float, float]:
    """Prints each case, the worst first, and each family. Returns the score of all."""
    ratios = {case.name: predicted[case.name] / measured[case.name] for case in cases}
    print(f"{'Case':62} {'Predicted':>12} {'Measured':>12} Ratio")
    for name in sorted(ratios, key=lambda name: min(ratios[name], 1 / (ratios[name] or 1))):
        times = f"{predicted[name] * 1e6:9.1f} us {measured[name] * 1e6:9.1f} us"
        print(f"{name:62} {times} {ratios[name]:5.2f}")
    for family in [*dict.fromkeys(case.family for case in cases), "all"]:
        some = [ratios[case.name] for case in cases if family in (case.family, "all")]
        median, within = score(some)
        print(f"{family}: {len(some)} ops, median error {median:.1%}, {within:.1%} within 1.5x")
    return median, within
