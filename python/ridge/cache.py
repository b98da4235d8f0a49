"""Keeps compiled programs on disk, under a hash of all that decides their bytes."""

import contextlib
import hashlib
import os
from collections.abc import Callable, Iterable
from pathlib import Path

from . import native
from .errors import Error, warn
from .frontend import Export
from .native import Program

# Past this, the programs that were used longest ago are removed.
MAX_BYTES = 8 << 30
SUFFIX = ".ridge-cache"


def folder() -> Path:
    if named := os.environ.get("RIDGE_CACHE_DIR"):
        return Path(named)
    return Path(os.environ.get("XDG_CACHE_HOME") or os.path.expanduser("~/.cache"), "ridge")


def make_key(export: Export, settings: str, target: str, files: Iterable[Path]) -> str:
    """`files` are those that the settings name. The host matters for any target."""
    digest = hashlib.sha256()

    def add(data: bytes | memoryview) -> None:
        digest.update(f"{len(data)}:".encode())
        digest.update(data)

    # Two builds of one version may make different code.
    built = native.library_path().stat()
    add(f"{built.st_size} {built.st_mtime_ns} {settings}".encode())
    for name in dict.fromkeys(["host", target or "host"]):
        add(native.describe_target(name))
    if isinstance(export.source, Path):
        files = [export.source, *files]
        # Reports and messages name it.
        add(os.fsencode(export.source))
    else:
        add(export.source.encode())
    for path in files:
        try:
            with path.open("rb") as file:
                while piece := file.read(1 << 24):
                    add(piece)
        except OSError as error:
            raise Error(f"cannot read '{path}': {error.strerror}") from None
    for weights in export.weights.values():
        add(weights.reshape(-1).view("u1").data)
    return digest.hexdigest()


def trim() -> None:
    entries = [(path.stat(), path) for path in folder().glob(f"*{SUFFIX}")]
    total = 0
    for status, path in sorted(entries, key=lambda entry: -entry[0].st_mtime):
        total += status.st_size
        if total > MAX_BYTES:
            path.unlink()


def load_or_compile(key: str, compile: Callable[[], Program]) -> Program:
    path = folder() / (key + SUFFIX)
    # An entry that is missing or damaged is made again.
    with contextlib.suppress(Error):
        program = Program.load(path)
        with contextlib.suppress(OSError):
            os.utime(path)
        return program
    program = compile()
    try:
        path.parent.mkdir(mode=0o700, parents=True, exist_ok=True)
        program.save(path)
        # Another process may be trimming too.
        with contextlib.suppress(FileNotFoundError):
            trim()
    except (Error, OSError) as error:
        warn(f"the compiled model was not cached: {error}")
    return program
