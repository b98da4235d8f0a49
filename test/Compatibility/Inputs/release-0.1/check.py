"""Compares what today's tools make of the fixtures with what the release promised.

check.py runs FIXTURE SCRATCH [OPTION...]   ridge-run gives NumPy's results
check.py choices OLD NEW                    the recorded choices are the same
check.py same OLD NEW                       a report has every old value
check.py target OLD NEW                     a JSON report has the old target
check.py keys OLD NEW                       a report has every old key or column
"""

import csv
import json
import math
import re
import subprocess
import sys
from pathlib import Path

import numpy as np

HERE = Path(__file__).parent
SHAPES = {
    "layer": [(37, 50), (50, 45)],
    "convolutions": [(1, 8, 12, 12), (8, 8, 3, 3)],
    "softmax": [(1024, 256)],
    "sparse": [(256,), (256, 24)],
    "quantized": [(72,)],
}


def layer(x, y):
    return [np.maximum(x @ y, 0)]


def convolutions(x, f):
    for _ in range(2):
        windows = np.lib.stride_tricks.sliding_window_view(x, (3, 3), axis=(2, 3))
        x = np.einsum("nchwij,fcij->nfhw", windows, f)
    return [x]


def softmax(x):
    return [np.exp(x) / np.exp(x).sum(axis=1, keepdims=True)]


def sparse(x, y):
    w = np.zeros((200, 256))
    for i in range(300):
        row, column = i % 200, (i * i * 7 + i * 3) % 256
        w[row, column] = (row + column) % 7 + 1
    return [w @ x, w @ y]


def quantized(x):
    i = np.arange(720)
    return [((i * i * 31 + i * 17) % 255 - 127).reshape(10, 72) / 64 @ x] * 8


def error(got, want):
    assert got.shape == np.shape(want), (got.shape, np.shape(want))
    return np.linalg.norm(got - want) / np.linalg.norm(want)


def run(fixture, scratch, options, name):
    """Returns the function's results from ridge-run and from NumPy."""
    inputs = []
    command = ["ridge-run", fixture, f"--function={name}", "--time=false", "--check=false"]
    for position, shape in enumerate(SHAPES[name]):
        values = np.sin(1 + position + 0.7 * np.arange(math.prod(shape)) ** 2)
        inputs.append(values.reshape(shape).astype(np.float32))
        np.save(scratch / f"in{position}.npy", inputs[-1])
        command.append(f"--input={scratch}/in{position}.npy")
    wanted = globals()[name](*(each.astype(np.float64) for each in inputs))
    outputs = [scratch / f"{name}{position}.npy" for position in range(len(wanted))]
    for path in outputs:
        path.unlink(missing_ok=True)
    subprocess.run([*command, *options, *(f"--output={path}" for path in outputs)], check=True)
    return [np.load(path) for path in outputs], wanted


def check_runs(fixture, scratch, *options):
    Path(scratch).mkdir(parents=True, exist_ok=True)
    names = re.findall(r"func\.func @(\w+)", Path(fixture).read_text())
    assert names
    for name in names:
        results, wanted = run(fixture, Path(scratch), options, name)
        limits = [1e-5] * len(wanted)
        if name == "quantized":
            limits = [1e-5, 1e-5, 0.02, 0.02, 0.06, 0.2, 0.2, 0.2]
            # The stored codes also mean what they meant to the release.
            released = np.loadtxt(HERE / "weights-results.txt")
            errors = [error(*pair) for pair in zip(results, released, strict=True)]
            assert max(errors) < (0.02 if "int8" in Path(fixture).name else 1e-5), errors
        if "int8" in Path(fixture).name:
            limits = [max(limit, 0.02) for limit in limits]
        for got, want, limit in zip(results, wanted, limits, strict=True):
            assert error(got, want) < limit, (name, error(got, want), limit)


def check_choices(old, new):
    """Each field of each choice is kept. Predicted times may change."""

    def read(path):
        text = Path(path).read_text()
        found = re.findall(r"ridge\.(schedule|band|sparse) = \{([^}]*)\}", text)
        formats = re.findall(r'ridge\.(format) = ("[^"]*")', text)
        return [(kind, set(re.split(r", (?=[a-z])", fields))) for kind, fields in found + formats]

    before, after = read(old), read(new)
    assert before
    for (kind, fields), (new_kind, new_fields) in zip(before, after, strict=True):
        assert kind == new_kind and fields <= new_fields, (kind, fields, new_fields)


def load(path):
    text = Path(path).read_text()
    if path.endswith(".csv"):
        return list(csv.DictReader(text.splitlines()))
    if path.endswith(".html"):
        text = re.search(r'<script id="data"[^>]*>(.*?)</script>', text, re.S)[1]
    if path.endswith(".txt"):
        return {
            "totals": dict(re.findall(r"^@(\w+): ([\d.]+ \w+)", text, re.M)),
            "columns": dict.fromkeys(re.search(r"^ +time .*", text, re.M)[0].split()),
        }
    return json.loads(text)


def compare(old, new, path):
    if isinstance(old, dict):
        for key, value in old.items():
            assert key in new, f"{path}.{key} is gone"
            compare(value, new[key], f"{path}.{key}")
    elif isinstance(old, list):
        for position, (before, after) in enumerate(zip(old, new, strict=True)):
            compare(before, after, f"{path}[{position}]")
    else:
        assert old == new or math.isclose(float(old), float(new)), (path, old, new)


def list_keys(value, path=""):
    """What a detail holds depends on the candidates that were priced, so it is left out."""
    if isinstance(value, list):
        return {key for each in value for key in list_keys(each, path)}
    if not isinstance(value, dict) or ".details." in path:
        return {path}
    return {path}.union(*(list_keys(each, f"{path}.{key}") for key, each in value.items()))


def check_same(old, new):
    assert load(old)
    compare(load(old), load(new), old)


def check_target(old, new):
    compare(load(old)["target"], load(new)["target"], old)


def check_keys(old, new):
    missing = list_keys(load(old)) - list_keys(load(new))
    assert not missing, missing


if __name__ == "__main__":
    globals()[f"check_{sys.argv[1]}"](*sys.argv[2:])
