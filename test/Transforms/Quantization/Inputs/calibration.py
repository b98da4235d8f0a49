"""Calibrates two layers through ridge-run, and checks the file and its effects with NumPy."""

import json
import subprocess
import sys
from pathlib import Path

import numpy as np

folder, target = Path(sys.argv[1]), Path(__file__).with_name("slow-memory.json")
rng = np.random.default_rng(0)
first, second = (rng.normal(size=shape).astype("f4") / 8 for shape in ((70, 96), (96, 64)))
basis = rng.normal(size=(9, 70)) / 3


def make_inputs(*shape):
    return (rng.normal(size=(*shape, 9)) @ basis + rng.normal(size=(*shape, 70)) / 20).astype("f4")


def write_model(path, scale=1):
    def layer(number, weights, x):
        w, y = "tensor<{}x{}xf32>".format(*weights.shape), f"tensor<3x{weights.shape[1]}xf32>"
        return f"""
  %w{number} = arith.constant dense<"0x{weights.tobytes().hex()}"> : {w}
  %z{number} = arith.constant dense<0.0> : {y}
  %y{number} = linalg.matmul ins({x}, %w{number} : tensor<3x{len(weights)}xf32>, {w})
    outs(%z{number} : {y}) -> {y}"""

    body = layer(0, first * np.float32(scale), "%x") + layer(1, second * np.float32(scale), "%y0")
    path.write_text(
        f"func.func @main(%x: tensor<3x70xf32>) -> tensor<3x64xf32> {{{body}\n"
        "  return %y1 : tensor<3x64xf32>\n}\n"
    )


def run(*flags, model="model.mlir", fails=""):
    command = ["ridge-run", model, *flags]
    done = subprocess.run(command, cwd=folder, capture_output=True, text=True)
    assert done.returncode == bool(fails) and fails in done.stderr, (command, done.stderr)


def measure(options):
    squares = np.zeros(2)
    for x in make_inputs(4, 3):
        np.save(folder / "x.npy", x)
        flags = ["--input=x.npy", "--output=y.npy", "--time=false", "--check=false"]
        run(*flags, f"--target={target}", f"--options={options}")
        want = x @ first @ second
        squares += ((np.load(folder / "y.npy") - want) ** 2).sum(), (want**2).sum()
    return np.sqrt(squares[0] / squares[1])


write_model(folder / "model.mlir")
np.save(folder / "calls.npy", calls := make_inputs(200, 3))
run("--calibrate=statistics", "--input=calls.npy")

# The file has the moments of both inputs. Noise in either layer reaches the result whole.
good = (folder / "statistics").read_bytes()
line, _, data = good.partition(b"\n")
header, numbers = json.loads(line), np.frombuffer(data, "<f4")
assert header["version"] == 1 and [each["depth"] for each in header["inputs"]] == [70, 96]
for x in (calls.reshape(-1, 70), calls.reshape(-1, 70) @ first):
    moments = x.T.astype("f8") @ x
    want = [*moments.diagonal(), *moments[np.triu_indices(len(moments), 1)], (x**2).max(1).sum()]
    want.append(len(x))
    np.testing.assert_allclose(numbers[: len(want)], want, rtol=1e-3, atol=0.02)
    numbers = numbers[len(want) :]
assert len(numbers) == 0 and len(header["weights"]) == 2
assert all(0.6 < each["product_sensitivity"] < 1.6 for each in header["weights"].values())

four_bits = "max-error=1 quality-weight=0 formats=int4-g32 activations=keep"
nearest, compensated = measure(four_bits), measure(f"{four_bits} statistics=statistics")
assert 0.001 < compensated < nearest / 2, (nearest, compensated)
for limit in (0.005, 0.03):
    error = measure(f"max-model-error={limit} statistics=statistics")
    assert limit / 8 < error < 1.2 * limit, (limit, error)

# Bad calibrations leave the old file.
for bad, message in (
    (calls[:7], "of at least 8"),
    (calls[0], "one more axis"),
    (calls[:, :, :69], "one more axis"),
    (calls * np.float32("nan"), "calibration input 0 makes an op's input NaN"),
):
    np.save(folder / "bad.npy", bad)
    run("--calibrate=statistics", "--input=bad.npy", fails=message)
run("--calibrate=statistics", fails="one --input file for each")
assert (folder / "statistics").read_bytes() == good

for bad, message in (
    (b"", "not statistics that Ridge wrote"),
    (good[:-4], "do not match their checksum"),
    (good.replace(b"\n", b"\r\n"), "do not match their checksum"),
    (good.replace(b'"version":1', b'"version":2'), "format version 2"),
    (good.replace(b'"depth":96', b'"depth":97'), "fewer numbers"),
    (good.replace(b'"inputs":[1]', b'"inputs":[2]'), "unknown input"),
):
    (folder / "bad").write_bytes(bad)
    run("--quantize", "--options=statistics=bad", fails=message)
run("--quantize", "--options=statistics=missing", fails="'missing': No such file")
run("--options=max-model-error=0.1", fails="needs statistics")
write_model(folder / "other.mlir", scale=2)
run("--quantize", "--options=statistics=statistics", model="other.mlir", fails="none of this")
