"""Checks that a profile's kernels add up to its function, and that JSON and CSV agree."""

import csv
import json
import math
import sys

with open(sys.argv[1]) as file:
    function = json.load(file)["functions"][0]
with open(sys.argv[2]) as file:
    records = list(csv.DictReader(file))
ops, total = function["ops"], function["total"]

for key in "before_seconds", "after_seconds":
    assert math.isclose(sum(op.get(key, 0) for op in ops), total[key], rel_tol=1e-6), key
assert total["before_seconds"] > total["after_seconds"] == total["seconds"]
products = [op for op in ops if op["flops"] > 1e6 and "fused_into" not in op["details"]]
assert len(products) == 2 and all(op["measured_seconds"] > 0 for op in products)
assert sum(op.get("measured_seconds", 0) for op in ops) <= total["measured_seconds"]
for op, record in zip(ops, records, strict=True):
    assert float(record["measured_seconds"] or -1) == op.get("measured_seconds", -1)
