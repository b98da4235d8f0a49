#!/usr/bin/env python3
"""Times ridge-roofline against the parser, on models of 5,000 and 50,000 linalg ops.

A model is one function that repeats the exported encoder layer, with a feed-forward width
that varies from layer to layer so that the planner meets new shapes.
"""

import argparse
import json
import os
import re
import subprocess
import tempfile
from pathlib import Path

ROOT = Path(__file__).parents[1]
WIDTHS = 16


def stack_layers(ops: int) -> str:
    text = (ROOT / "examples/models/encoder_layer.mlir").read_text()
    match = re.search(r"(.*func\.func[^\n]*\n)(.*)    return (%\w+) : ([^\n]*)\n", text, re.S)
    assert match, "the export has one function with one result"
    head, body, result, result_type = match.groups()
    layers, previous = [], "%arg0"
    for layer in range(-(-ops // len(re.findall(r"= linalg\.(?!index)", body)))):
        renamed = re.sub(r"%(?!arg0\b)(\w+)", rf"%l{layer}_\1", body)
        renamed = re.sub(r"%arg0\b", previous, renamed)
        layers.append(renamed.replace("1536", str(1536 + 64 * (layer % WIDTHS))))
        previous = f"%l{layer}_{result[1:]}"
    return f"{head}{''.join(layers)}    return {previous} : {result_type}\n  }}\n}}\n"


def measure(tool: str, model: Path, options: str) -> tuple[float, float, float]:
    """Seconds in the parser and in the pass, and the process's peak megabytes."""
    command = [tool, str(model), "-o", os.devnull, "--mlir-disable-threading", "--mlir-timing"]
    command += ["--mlir-output-format=json", f"--ridge-roofline={options} output={model}.report"]
    with subprocess.Popen(command, stderr=subprocess.PIPE, text=True) as process:
        assert process.stderr
        timers = json.loads(process.stderr.read())
        megabytes = os.wait4(process.pid, 0)[2].ru_maxrss / 1024
    seconds = {timer["name"]: timer["wall"]["duration"] for timer in timers}
    return seconds["Parser"], next(s for n, s in seconds.items() if "Roofline" in n), megabytes


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("--ridge-opt", default=str(ROOT / "build/bin/ridge-opt"))
    parser.add_argument("--ops", type=int, nargs="+", default=[5000, 50000])
    parser.add_argument("--runs", type=int, default=3, help="the best run is shown")
    arguments = parser.parse_args()
    print(
        f"{'ops':>6} {'target':6} {'format':6} {'parse':>8} {'report':>8} {'ratio':>5} {'peak':>7}"
    )
    with tempfile.TemporaryDirectory() as folder:
        model = Path(folder) / "model.mlir"
        for ops in arguments.ops:
            model.write_text(stack_layers(ops))
            for target, form in (("onnx", "text"), ("onnx", "json"), ("host", "json")):
                options = f"target={target} format={form}"
                runs = [measure(arguments.ridge_opt, model, options) for _ in range(arguments.runs)]
                parse, report, megabytes = map(min, zip(*runs, strict=True))
                print(
                    f"{ops:6} {target:6} {form:6} {parse:6.3f} s {report:6.3f} s"
                    f" {report / parse:5.2f} {megabytes:4.0f} MB"
                )


if __name__ == "__main__":
    main()
