"""Sums the flops that PyTorch's FlopCounterMode counts, in a JSON report on standard input."""

import json
import sys

function = json.load(sys.stdin)["functions"][0]
flops = sum(op["flops"] for op in function["ops"] if "conv" in op["op"] or "matmul" in op["op"])
print(f"flops={flops} unknown={function['total']['unknown_ops']}")
