"""Checks baselines, sweeps and advice against reports that were made one at a time."""

import csv
import json
import math
import re
import subprocess
import sys
from pathlib import Path

import numpy as np


def model(*arguments):
    command = [sys.executable, Path(__file__).with_name("blocks.py"), *arguments]
    return subprocess.run(command, capture_output=True, text=True, check=True).stdout


def run(source, options):
    option = f"--ridge-roofline=target=avx2-server output=- {options}"
    command = ["ridge-opt", option, "-o", "/dev/null"]
    return subprocess.run(
        command, input=source, stdout=subprocess.PIPE, text=True, check=True
    ).stdout


def report(source, options):
    return json.loads(run(source, f"format=json {options}"))["functions"][0]


def by_name(function):
    return {op["name"]: op for op in function["ops"] if op["name"]}


three = model("3")
Path("old.json").write_text(run(three, "format=json dynamic-size=64"))
old = report(three, "dynamic-size=64")
assert [op["name"] for op in old["ops"][:2]] == [None, "blocks.0.mix"]

# By name, whatever became of the shapes. The fourth block finds all matches taken.
new = report(model("4", "512"), "dynamic-size=8 baseline=old.json")
assert new["total"]["baseline_seconds"] == old["total"]["seconds"]
for name, op in by_name(new).items():
    assert op.get("baseline_seconds") == by_name(old).get(name, {}).get("seconds"), name

# By shape, when the names have changed, and each earlier op once.
new = report(model("4", "1024", "layers"), "dynamic-size=64 baseline=old.json")
matches = [op.get("baseline_seconds") for op in new["ops"]]
assert matches == [op["seconds"] for op in old["ops"]] + [None] * 4

# A name wins over an op of the same shape that comes earlier.
renamed = three.replace("blocks.0.mix", "first").replace("blocks.2.mix", "blocks.0.mix")
marked = json.loads(Path("old.json").read_text())
for number, op in enumerate(marked["functions"][0]["ops"]):
    op["seconds"] = number
Path("marked.json").write_text(json.dumps(marked), encoding="utf-16")
new = by_name(report(renamed, "dynamic-size=64 baseline=marked.json"))
assert [new[name]["baseline_seconds"] for name in ("blocks.0.mix", "first")] == [1, 9]

rows = list(csv.DictReader(run(three, "format=csv dynamic-size=64 baseline=old.json").splitlines()))
assert rows[1]["name"] == "blocks.0.mix" and rows[1]["baseline_seconds"] == rows[1]["seconds"]

for options in ("", "before-after=true"):
    sweep = report(three, f"sweep=1,8,512 {options}")["sweep"]
    assert [point["size"] for point in sweep] == [1, 8, 512]
    for point in sweep:
        alone = report(three, f"dynamic-size={point['size']} {options}")
        assert point["seconds"] == alone["total"]["seconds"]
    assert sweep[0]["memory_bound_share"] > 0.9 and sweep[2]["memory_bound_share"] < 0.1

# Following a piece of advice gains what it said.
normal = np.random.default_rng(0).standard_normal
real = re.sub(
    "dense_resource<__elided__>",
    lambda _: f'dense<"0x{normal(256 * 1024, np.float32).tobytes().hex()}">',
    three,
)
advice = re.findall(r"^ +(\S+) would be ([\d.]+)x", run(real, "dynamic-size=1"), re.M)
gains = {option.split("=")[0]: (option, float(gain)) for option, gain in advice}
assert set(gains) == {"threads", "quantize", "dynamic-size"}, gains
now = report(real, "dynamic-size=1")["total"]["seconds"]
for key, options, items, tolerance in (
    ("threads", f"dynamic-size=1 {gains['threads'][0]}", 1, 0.01),
    ("dynamic-size", gains["dynamic-size"][0], 8, 0.01),
    # The advice does not see that narrower weights leave more room in the caches.
    ("quantize", "dynamic-size=1 optimize-options={quantize=true}", 1, 0.15),
):
    gain = items * now / report(real, options)["total"]["seconds"]
    assert math.isclose(gain, gains[key][1], rel_tol=tolerance), (key, gain, gains[key])
assert "quantize=true would" not in run(real, "dynamic-size=1 optimize-options={quantize=true}")
