#!/usr/bin/env python3
"""Rewrites the budgets of a lit suite to what its functions need now.

usage: refresh.py [--headroom=0.1] SUITE [further arguments of lit]

Runs lit with -Drecord=FILE, which the suite must pass on to ridge-expect. A budget that several
RUN lines check gets the most that any of them needs. No file changes unless every test passes and
every budget is found where its function is written.
"""

import argparse
import json
import math
import os
import re
import shutil
import subprocess
import sys
import tempfile
from pathlib import Path
from typing import Any

# A comment and a string are matched only so that nothing inside them is.
TOKEN = re.compile(
    rb'//[^\n]*|"(?:\\.|[^"\\\n])*"|(?P<function>\bfunc\.func\b)'
    rb"|(?P<name>ridge\.max_\w+)\s*=\s*(?P<number>\d+(?:\.\d*(?:[eE][-+]?\d+)?)?)\b"
)


def format_budget(name: str, needed: float, headroom: float) -> str:
    """Counts are exact. Times and bytes get headroom, and are rounded up to three digits."""
    if name in ("ridge.max_allocations", "ridge.max_copies"):
        return str(math.ceil(needed))
    is_time = name == "ridge.max_seconds"
    wanted = max(needed * (1 + headroom), 1e-9 if is_time else 1)
    unit = 10.0 ** (math.floor(math.log10(wanted)) - 2)
    rounded = math.ceil(wanted / unit) * unit
    return f"{rounded:.2e}" if is_time else str(math.ceil(rounded))


def find_budget(text: bytes, entry: dict[str, Any]) -> tuple[int, int]:
    """Where the number stands that `entry` was checked against."""
    start = sum(len(line) + 1 for line in text.split(b"\n")[: entry["line"] - 1])
    functions = 0
    for token in TOKEN.finditer(text, start):
        functions += token["function"] is not None
        if functions > 1:
            break
        if token["name"] == entry["name"].encode():
            if math.isclose(float(token["number"]), entry["budget"], rel_tol=1e-6):
                return token.span("number")
            break
    raise ValueError(
        f"{entry['file']}:{entry['line']}: {entry['name']} of @{entry['function']} "
        "is not written here as a number"
    )


def plan_edits(entries: list[dict[str, Any]], headroom: float) -> dict[Path, bytes]:
    """The new text of each file that changes."""
    texts: dict[Path, bytes] = {}
    budgets: dict[tuple[Path, int, int], dict[str, Any]] = {}
    for entry in sorted(entries, key=lambda entry: entry["needed"]):
        path = Path(entry.get("file", ""))
        if not path.is_absolute() or not path.is_file():
            raise ValueError(f"@{entry['function']} was not read from a file of the suite")
        path = path.resolve()
        text = texts.setdefault(path, path.read_bytes())
        budgets[(path, *find_budget(text, entry))] = entry

    changed: dict[Path, bytes] = {}
    # From the end of each file, so that the places before it stay right.
    for (path, begin, end), entry in sorted(budgets.items(), reverse=True):
        text = changed.get(path, texts[path])
        new = format_budget(entry["name"], entry["needed"], headroom)
        if float(new) != float(text[begin:end]):
            print(
                f"{path}: @{entry['function']} {entry['name']}: {text[begin:end].decode()} -> {new}"
            )
            changed[path] = text[:begin] + new.encode() + text[end:]
    return changed


def replace_files(texts: dict[Path, bytes]) -> None:
    """Writes every new file in full before any takes the place of an old one."""
    drafts: dict[Path, Path] = {}
    try:
        for path, text in texts.items():
            handle, name = tempfile.mkstemp(dir=path.parent, prefix=path.name + ".")
            drafts[path] = Path(name)
            with os.fdopen(handle, "wb") as draft:
                draft.write(text)
            shutil.copymode(path, name)
        for path, written in drafts.items():
            written.replace(path)
    finally:
        for written in drafts.values():
            written.unlink(missing_ok=True)


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__, allow_abbrev=False)
    parser.add_argument("--headroom", type=float, default=0.1, help="for times and bytes")
    options, lit_arguments = parser.parse_known_args()
    if not 0 <= options.headroom < math.inf:
        parser.error("--headroom must be 0 or more")
    try:
        with tempfile.TemporaryDirectory() as folder:
            record = Path(folder, "budgets.jsonl")
            record.touch()
            if subprocess.run(["lit", f"-Drecord={record}", *lit_arguments]).returncode:
                raise ValueError("the suite fails for another reason than its budgets")
            entries = [json.loads(line) for line in record.read_bytes().splitlines()]
        if not entries:
            raise ValueError(
                "no budget was recorded; does the suite pass `record` to ridge-expect?"
            )
        changed = plan_edits(entries, options.headroom)
        replace_files(changed)
    except (OSError, ValueError) as error:
        sys.exit(f"error: {error}")
    print(f"{len(changed)} files changed")


if __name__ == "__main__":
    main()
