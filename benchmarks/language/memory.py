#!/usr/bin/env python3
"""Prints by how many bytes this process grows to load a saved step and decode to its context.

It imports no PyTorch, so that the growth is Ridge's alone.
"""

import argparse
import re
from pathlib import Path

import numpy as np

import ridge


def get_resident_bytes() -> int:
    status = re.search(r"VmRSS:\s*(\d+) kB", Path("/proc/self/status").read_text())
    assert status
    return 1024 * int(status[1])


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("model", type=Path)
    parser.add_argument("context", type=int)
    args = parser.parse_args()
    before, step = get_resident_bytes(), ridge.load(args.model)
    for position in range(args.context):
        step(np.array([position % 1000]), np.array([position]), np.array([0]))
    print(get_resident_bytes() - before)


if __name__ == "__main__":
    main()
