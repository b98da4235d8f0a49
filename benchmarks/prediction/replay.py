"""Compares the model's predictions with the times that measure.py stored. It times nothing."""

import argparse
import json
import sys
import tempfile
from pathlib import Path

from cases import get_cases
from scoring import predict, print_scores, write_program


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("measured", type=Path)
    parser.add_argument("--tools", type=Path, default="build/bin")
    parser.add_argument("--work", type=Path, help="keeps the programs")
    parser.add_argument("--median", type=float, default=0.1, help="fail above this median error")
    parser.add_argument("--within", type=float, default=0.95, help="or with less within 1.5x")
    args = parser.parse_args()

    stored = json.loads(args.measured.read_text())
    cases = [case for case in get_cases() if case.name in stored["seconds"]]
    if len(cases) != len(stored["seconds"]):
        sys.exit(f"error: {args.measured} has times of cases that no longer exist")
    tools = args.tools.resolve()
    with tempfile.TemporaryDirectory() as scratch:
        folder = (args.work or Path(scratch)).resolve()
        folder.mkdir(parents=True, exist_ok=True)
        target = Path(scratch) / "target.json"
        target.write_text(json.dumps(stored["target"]))
        predicted = {
            case.name: predict(write_program(case, tools, folder), case.options, tools, target)
            for case in cases
        }
    median, within = print_scores(cases, predicted, stored["seconds"])
    if median > args.median or within < args.within:
        sys.exit("error: the predictions are further off than allowed")


if __name__ == "__main__":
    main()
