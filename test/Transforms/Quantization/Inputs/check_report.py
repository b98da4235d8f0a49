"""Checks the JSON report of a quantized function against that of the original."""

import json
import sys
from pathlib import Path

quantized, original = (json.loads(Path(p).read_text())["functions"][0] for p in sys.argv[1:])
widen, product = quantized["ops"]
assert widen["seconds"] == 0 and "fused_into" in widen["details"], widen
assert quantized["total"]["seconds"] == product["seconds"]
assert 0.5 < original["total"]["seconds"] / product["seconds"] < 4, (original, product)

assert product["details"]["quantized"].startswith("int8-g32, 8.5 bits, error 0.00")
record = product["details"]["precision"]
assert (record["format"], record["bound"], record["lever"]) == ("int8-g32", "memory", "fewer bytes")
candidates = {each["format"]: each for each in reversed(record["candidates"])}
assert candidates["original"]["error"] == 0
assert candidates["int4-g32"]["bits_per_weight"] == 4.5
assert 0.07 < candidates["int4-g32"]["error"] < 0.09
assert candidates["f16"]["seconds"] < candidates["original"]["seconds"]
