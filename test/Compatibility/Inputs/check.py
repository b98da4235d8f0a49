"""check.py names NAMES HELP, or check.py report OLD NEW: all that was released is still there."""

import json
import math
import re
import sys
from pathlib import Path


def check_names(wanted, help_text):
    found, current = set(), None
    for indent, name in re.findall(r"^( +)--([\w-]+)", help_text, re.M):
        current = name if len(indent) <= 6 else current
        found.add(name if name == current else f"{current} {name}")
    for line in wanted.splitlines():
        name, *options = line.split()
        missing = {name, *(f"{name} {option}" for option in options)} - found
        assert not missing, missing


def check_report(old, new, path="report"):
    if isinstance(old, dict):
        for key, value in old.items():
            check_report(value, new[key], f"{path}.{key}")
    elif isinstance(old, list):
        for before, after in zip(old, new, strict=True):
            check_report(before, after, path)
    else:
        assert math.isclose(old, new) if isinstance(old, float) else old == new, (path, old, new)


first, second = (Path(name).read_text() for name in sys.argv[2:])
if sys.argv[1] == "names":
    check_names(first, second)
else:
    check_report(json.loads(first), json.loads(second))
