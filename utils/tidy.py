#!/usr/bin/env python3
"""Runs clang-tidy on C and C++ files, a folder at a time. utils/lint.sh calls it.

clang-tidy does not match inside system headers. But as soon as a check asks for
the parent of a node, it maps the parents of the whole translation unit, MLIR's
headers included, and that takes several times as long as all else. So the
sources of a folder are joined, and pay for the map once. They are joined as
text and not by #include, because some checks look only at the main file.

A batch can only pass files. If it has a finding, or two of its files define the
same name, it is split, down to single files, whose findings are the ones printed.
"""

import argparse
import bisect
import json
import os
import re
import shlex
import subprocess
import sys
import tempfile
from collections import defaultdict
from concurrent.futures import ThreadPoolExecutor
from itertools import accumulate
from pathlib import Path

ROOT = Path(__file__).resolve().parents[1]
Flags = tuple[str, ...]


def get_sources(compiled: Path) -> list[Path]:
    """The file itself, or those that it joins if CMake made it for a unity build."""
    if compiled.parent.name != "Unity":
        return [compiled]
    return [Path(name) for name in re.findall(r'#include "(.*)"', compiled.read_text())]


def read_flags(build: Path) -> dict[Path, Flags]:
    """The compiler's options for each source of the build."""
    flags = {}
    for entry in json.loads((build / "compile_commands.json").read_text()):
        words = shlex.split(entry["command"])
        for source in get_sources(Path(entry["file"])):
            flags[source.resolve()] = tuple(words[1 : words.index("-o")])
    return flags


def run_tidy(build: Path, *arguments: str) -> subprocess.CompletedProcess[str]:
    # One test includes a header that Ridge generates into build/lint.
    options = [f"--config-file={ROOT}/.clang-tidy", f"--extra-arg=-isystem{build}/lint", "--quiet"]
    return subprocess.run(
        ["clang-tidy-22", *options, *arguments],
        stdout=subprocess.PIPE,
        stderr=subprocess.STDOUT,
        text=True,
    )


def find_suspects(files: list[Path], flags: Flags, build: Path) -> list[Path] | None:
    """Returns None if the files pass together, and else those that the errors point to."""
    texts = [path.read_text() + "\n" for path in files]
    with tempfile.NamedTemporaryFile("w", suffix=files[0].suffix) as batch:
        batch.write("".join(texts))
        batch.flush()
        result = run_tidy(
            build, batch.name, "--", *flags, f"-iquote{files[0].parent}", "-ferror-limit=0"
        )
    if result.returncode == 0:
        return None
    last_lines = list(accumulate(text.count("\n") for text in texts))
    lines = re.findall(rf"^{re.escape(batch.name)}:(\d+):\d+: error", result.stdout, re.M)
    positions = {bisect.bisect_left(last_lines, int(line)) for line in lines}
    return [path for position, path in enumerate(files) if position in positions]


def lint(files: list[Path], flags: Flags, build: Path) -> bool:
    """Prints the findings in files of one folder, and returns whether there are none."""
    if len(files) == 1:
        # A file outside the build, such as a fuzzer, borrows a neighbour's flags.
        options = ["--", *flags] if flags else ["-p", str(build)]
        result = run_tidy(build, str(files[0]), *options)
        if result.returncode != 0:
            print(result.stdout, end="", flush=True)
        return result.returncode == 0
    suspects = find_suspects(files, flags, build)
    if suspects is None:
        return True
    if len(suspects) in (0, len(files)):
        suspects = files[: len(files) // 2]
    others = [path for path in files if path not in suspects]
    return all([lint(suspects, flags, build), lint(others, flags, build)])


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("files", nargs="*", type=Path)
    parser.add_argument("--build", type=Path, default=ROOT / "build")
    args = parser.parse_args()
    build = args.build.resolve()
    if not (build / "compile_commands.json").exists():
        sys.exit(f"error: {build} has no compile_commands.json; run utils/setup.sh --lint first")

    flags = read_flags(build)
    batches: dict[tuple[Path, Flags], list[Path]] = defaultdict(list)
    for path in sorted({path.resolve() for path in args.files}):
        batches[(path.parent, flags[path]) if path in flags else (path, ())].append(path)
    with ThreadPoolExecutor(os.cpu_count()) as pool:
        jobs = [
            pool.submit(lint, files, options, build)
            for (_, options), files in sorted(batches.items(), key=lambda batch: -len(batch[1]))
        ]
    sys.exit(0 if all([job.result() for job in jobs]) else 1)


if __name__ == "__main__":
    main()
