"""Prints a module that has every `ridge.*` attribute which the sources under ROOT name."""

import re
import sys
from pathlib import Path

names = set()
for folder in ("lib", "include", "tools"):
    for path in Path(sys.argv[1], folder).rglob("*"):
        if path.suffix in (".cpp", ".h"):
            names.update(re.findall(r'"(ridge\.[a-z_]+)"', path.read_text()))
assert {"ridge.planned_for", "ridge.entry", "ridge.strict_fp"} < names
print(f"func.func private @f(i32 {{{', '.join(sorted(names))}}})")
