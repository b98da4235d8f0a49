#!/usr/bin/env python3
"""Times the passes on 5,000 and 50,000 linalg ops, and on 100 MB to 1 GB of weights.

The first model repeats the exported encoder layer, with a feed-forward width that varies
from layer to layer so that the planner meets new shapes. The second is a chain of linear
layers at batch 1, read as bytecode. Each run has one thread.
"""

import argparse
import json
import os
import re
import subprocess
import tempfile
from pathlib import Path

import numpy as np

ROOT = Path(__file__).parents[1]
WIDTHS = 16
SIDE = 2048
ON_OPS = [
    "ridge-cost",
    "ridge-roofline{target=onnx format=json output=/dev/null}",
    "ridge-roofline{format=json output=/dev/null}",
    "ridge-optimize{quantize=true},ridge-lower-to-llvm",
]
ON_WEIGHTS = ["ridge-quantize", "ridge-optimize,ridge-lower-to-llvm"]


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


def write_linear_layers(path: Path, megabytes: int) -> None:
    count, rng = round(megabytes * 1e6 / (4 * SIDE * SIDE)), np.random.default_rng(0)
    with path.open("w") as file:
        file.write(f"!w = tensor<{SIDE}x{SIDE}xf32>\n!x = tensor<{SIDE}xf32>\n")
        file.write("func.func @main(%x0: !x) -> !x {\n")
        for i in range(count):
            file.write(f"%w{i} = arith.constant dense_resource<w{i}> : !w\n")
            file.write(
                f"%x{i + 1} = linalg.matvec ins(%w{i}, %x{i} : !w, !x) outs(%x0 : !x) -> !x\n"
            )
        file.write(f"return %x{count} : !x\n}}\n{{-# dialect_resources: {{ builtin: {{")
        for i in range(count):
            digits = rng.standard_normal(SIDE * SIDE, np.float32).tobytes().hex()
            file.write(f'{"," if i else ""}\nw{i}: "0x04000000{digits}"')
        file.write("}} #-}\n")


def measure(tool: str, model: Path, label: str, pipeline: str) -> None:
    """Prints the time of the parser, of all passes and of the slower ones, and the peak memory."""
    command = [tool, str(model), "-o", os.devnull, "--mlir-disable-threading", "--mlir-timing"]
    command += [
        "--emit-bytecode",
        "--elide-resource-data-from-bytecode",
        "--mlir-output-format=json",
    ]
    command += ["--mlir-timing-display=list", f"--pass-pipeline=builtin.module({pipeline})"]
    with subprocess.Popen(command, stderr=subprocess.PIPE, text=True) as process:
        assert process.stderr
        timers = json.loads(process.stderr.read())
        megabytes = os.wait4(process.pid, 0)[2].ru_maxrss * 1024 / 1e6
    seconds = {timer["name"]: timer["wall"]["duration"] for timer in timers}
    parse = seconds.pop("Parser")
    total = seconds.pop("Total") - parse - seconds.pop("Output")
    parts = [
        f"{n} {s:.2f}" for n, s in seconds.items() if s > total / 50 and n not in ("root", "Rest")
    ]
    print(f"{label}: {pipeline}\n  parse {parse:.2f} s, passes {total:.2f} s, {megabytes:.0f} MB")
    print(f"  {', '.join(parts)}", flush=True)


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("--ridge-opt", default=str(ROOT / "build/bin/ridge-opt"))
    parser.add_argument("--ops", type=int, nargs="*", default=[5000, 50000])
    parser.add_argument("--megabytes", type=int, nargs="*", default=[100, 500, 1000])
    args = parser.parse_args()
    with tempfile.TemporaryDirectory() as folder:
        text, bytecode = Path(folder, "model.mlir"), Path(folder, "model.mlirbc")
        for ops in args.ops:
            text.write_text(stack_layers(ops))
            for pipeline in ON_OPS:
                measure(args.ridge_opt, text, f"{ops} ops", pipeline)
        for megabytes in args.megabytes:
            write_linear_layers(text, megabytes)
            subprocess.run([args.ridge_opt, text, "--emit-bytecode", "-o", bytecode], check=True)
            for pipeline in ON_WEIGHTS:
                measure(args.ridge_opt, bytecode, f"{megabytes} MB", pipeline)


if __name__ == "__main__":
    main()
