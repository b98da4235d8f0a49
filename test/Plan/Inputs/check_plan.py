"""Checks that the report, the remarks, the attributes and the code tell of the same plan.

usage: check_plan.py MODULE TARGET THREADS [OPTIONS_OF_RIDGE_OPTIMIZE...]
"""

import json
import math
import re
import subprocess
import sys

module, target, threads, *options = sys.argv[1:]
machine = f"target={target} threads={threads} dynamic-size=5"
UNITS = {"ns": 1e-9, "us": 1e-6, "ms": 1e-3, "s": 1}


def run(*arguments):
    done = subprocess.run(["ridge-opt", module, *arguments], capture_output=True, text=True)
    assert done.returncode == 0, done.stderr
    return done


def assert_same_time(shown, op):
    number, unit = shown.split()
    seconds = op.get("details", {}).get("kernel_seconds", op["seconds"])
    assert math.isclose(float(number) * UNITS[unit], seconds, rel_tol=0.006), (shown, op)


def place(location):
    return re.search(r":\d+:\d+", location)[0]


optimize = f"--ridge-optimize={machine} {' '.join(options)}"
roofline = f"--ridge-roofline={machine} format=json output=-"
report = json.loads(run(f"{optimize} apply=false", roofline, "-o", "/dev/null").stdout)
ops = [op for function in report["functions"] for op in function["ops"]]
done = run(
    optimize, "--remarks-filter=ridge.*", "--mlir-print-debuginfo", "--mlir-print-local-scope"
)

# The kernels of the report are those of the remarks, with the same schedules and times.
roots = [op for op in ops if "schedule" in op.get("details", {})]
remarks = re.findall(r"(\S+) remark.* Schedule \|.*?: (.*?); predicted (\S+ \w+)", done.stderr)
remarks.sort(key=lambda remark: (place(remark[0]), remark[1]))
roots.sort(key=lambda op: (place(op["loc"]), op["details"]["schedule"]))
for (location, schedule, shown), op in zip(remarks, roots, strict=True):
    assert (place(location), schedule) == (place(op["loc"]), op["details"]["schedule"]), op
    assert_same_time(shown, op)

# So are the times of the formats that were chosen.
chosen = re.findall(r"(\S+) remark.* Precision \|.*?\(.*?, (\S+ \w?s), (\w+)\)", done.stderr)
quantized = {place(op["loc"]): op for op in roots if "precision" in op["details"]}
assert len(chosen) >= len(quantized)
for location, shown, bound in chosen:
    if op := quantized.get(place(location)):
        assert_same_time(shown, op)
        assert_same_time(f"{op['details']['precision']['seconds']} s", op)
        assert bound == op["bound"], op

# And those of the encodings, for a tensor that one op uses.
by_place = {place(op["loc"]): op for op in roots}
encoded = re.findall(
    r"(\S+) remark.* Encoding \|.*?(?:chose|kept) .*? at (\S+ \w+) for", done.stderr
)
for location, shown in encoded:
    assert_same_time(shown, by_place[place(location)])

# The code calls one function for each kernel or band, and keeps no op that was called fused.
# A sparse op that fuses nothing stands for its call until it is lowered.
kernel = r"(?:call @ridge_|linalg\..*ridge\.sparse =(?:.*\{$(?s:.*?)\} -> )?).* loc\((.*)\)"
# The rows are those of each function itself, and not of its versions for other sizes.
code = re.sub(r"^  func\.func .*ridge\.version =(?s:.*?)^  \}", "", done.stdout, flags=re.M)
calls = [place(call) for call in re.findall(kernel, code, re.M)]
alone = [place(op["loc"]) for op in roots if "band" not in op["details"]]
staged = {place(op["loc"]) for op in roots if "band" in op["details"]}
assert sorted(call for call in calls if call not in staged) == sorted(set(alone) - staged and alone)
fused = {place(op["loc"]) for op in ops if "fused_into" in op.get("details", {})}
left = re.findall(r"(?:= linalg\.(?!fill|index|generic).*|\} -> tensor.*) loc\((.*)\)", done.stdout)
assert not fused & {place(location) for location in left}, left

# Only a dot-product unit computes faster than the peak.
assert report["target"]["threads"] <= int(threads)
for op in ops:
    if op["seconds"] is not None and "int8 activations" not in str(op.get("details")):
        flops = op.get("details", {}).get("executed_flops", op["flops"])
        assert flops <= op["seconds"] * report["target"]["peak_gflops"] * 1.0001e9, op

print(f"{len(roots)} kernels, {len(quantized)} quantized, {len(fused)} fused ops", end=", ")
print(f"{len(encoded)} encodings")
