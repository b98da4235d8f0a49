"""Prints a JSON report from standard input as short lines for FileCheck."""

import json
import sys
from typing import Any

KEYS = {
    "flops": "flops",
    "int_ops": "int",
    "transcendentals": "trans",
    "bytes_read": "read",
    "bytes_written": "written",
}


def counts(row: dict[str, Any]) -> str:
    text = " ".join(f"{short}={json.dumps(row[key])}" for key, short in KEYS.items())
    formulas = "".join(f" [{key}: {value}]" for key, value in row.get("formulas", {}).items())
    return text + formulas


for function in json.load(sys.stdin)["functions"]:
    total = function["total"]
    print(f"@{function['name']} {counts(total)} unknown={total['unknown_ops']}")
    for op in function["ops"]:
        print(f"  {op['op']} x{json.dumps(op['executions'])} {counts(op)}", op.get("reason", "ok"))
