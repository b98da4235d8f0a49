"""Prints a target file. usage: target.py VECTOR_BITS [KEY=TEXT...]"""

import json
import sys

target = {
    "vector": {"bits": int(sys.argv[1]), "registers": 16},
    "caches": [{"size_bytes": 32768, "bandwidth_gbs": 190}],
    "peak_gflops": 96,
    "bandwidth_gbs": 24,
}
print(json.dumps(target | dict(each.split("=") for each in sys.argv[2:])))
