"""check_trace.py TRACE REPORT: the trace has the profile's kernels, in turn, inside their call."""

import json
import math
import sys
from pathlib import Path

trace, report = (json.loads(Path(name).read_text()) for name in sys.argv[1:])
call, *kernels = trace["traceEvents"]
function = report["functions"][0]
measured = [op for op in function["ops"] if "measured_seconds" in op]
assert call["name"] == "@main" and function["total"]["unknown_ops"] == 0
assert [each["name"] for each in kernels] == [op["name"] for op in measured] != []
end = call["ts"]
for event, op in zip(kernels, measured, strict=True):
    assert event["ph"] == "X" and event["ts"] >= end - 1e-6
    assert math.isclose(event["dur"], 1e6 * op["measured_seconds"])
    assert op["shape"].startswith("5x")
    end = event["ts"] + event["dur"]
assert end <= call["ts"] + call["dur"] + 1e-6
