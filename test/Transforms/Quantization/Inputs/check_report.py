"""Checks the JSON report of a quantized function against that of the original.

The function is a row of 256 times 256x256 normal weights. Its format was chosen for the
`onnx` target, and both reports are for slow-memory.json.
"""

import json
import math
import sys
from pathlib import Path

WEIGHTS, OTHER_BYTES = 256 * 256, 2 * 256 * 4 + 256 * 4
ONNX_BYTES_PER_SECOND, SLOW_BYTES_PER_SECOND = 50e9, 1e9

quantized, original = (json.loads(Path(p).read_text())["functions"][0] for p in sys.argv[1:])
widen, product = quantized["ops"]
assert widen["seconds"] == 0, widen
assert widen["details"]["fused_into"] == f"{product['op']} at {Path(product['loc']).name}", widen

# Memory is so slow that each kernel takes little longer than its data to arrive.
for function, bits in ((original, 32), (quantized, 8.5)):
    seconds = (WEIGHTS * bits / 8 + OTHER_BYTES) / SLOW_BYTES_PER_SECOND
    assert 1 <= function["total"]["seconds"] / seconds < 1.15, (function, seconds)
assert (product["bound"], product["binding_level"]) == ("memory", "DRAM"), product

record = product["details"]["precision"]
assert (record["format"], record["bound"], record["lever"]) == ("int8-g32", "memory", "fewer bytes")
assert product["details"]["quantized"] == f"int8-g32, 8.5 bits, error {record['error']:.2g}"
candidates = {each["format"]: each for each in record["candidates"] if "activations" not in each}
for key in ("bits_per_weight", "error", "seconds"):
    assert record[key] == candidates["int8-g32"][key], (key, record)

# Rounding to a grid gives an RMS error of a step over sqrt(12). The largest of 32 normal
# weights is about 2.35, and a float's step is relative to its value.
for name, bits, error in (
    ("original", 32, 0),
    ("f16", 16, 0.425 * 2**-11),
    ("bf16", 16, 0.425 * 2**-8),
    ("int8-g32", 8.5, 2.35 / 2**7 / math.sqrt(12)),
    ("int6-g32", 6.5, 2.35 / 2**5 / math.sqrt(12)),
    ("int4-g32", 4.5, 2.35 / 2**3 / math.sqrt(12)),
):
    candidate = candidates[name]
    assert candidate["bits_per_weight"] == bits, candidate
    assert math.isclose(candidate["error"], error, rel_tol=0.1), (candidate, error)
    # Below a byte, unpacking may take longer than reading.
    reading = (WEIGHTS * bits / 8 + OTHER_BYTES) / ONNX_BYTES_PER_SECOND
    assert 0.999 < candidate["seconds"] / reading < (1.01 if bits > 8 else 2.5), candidate
