"""What the benchmarks that call compiled kernels from C have in common."""

import argparse
import ctypes
from collections.abc import Sequence
from typing import Protocol, TypeVar

# M_TRIM_THRESHOLD and M_MMAP_MAX of glibc's mallopt.
TRIM_THRESHOLD, MMAP_MAX = -1, -4


class Named(Protocol):
    @property
    def name(self) -> str: ...


Case = TypeVar("Case", bound=Named)


def select_cases(
    cases: Sequence[Case], names: Sequence[str], parser: argparse.ArgumentParser
) -> list[Case]:
    """The cases with these names, or all of them if none is given."""
    selected = [case for case in cases if case.name in names or not names]
    if len(selected) < len(names):
        parser.error(f"the cases are {', '.join(case.name for case in cases)}")
    return selected


def keep_freed_memory_mapped() -> None:
    """Stops glibc from unmapping results, so that the next call has no page faults."""
    for parameter, value in (TRIM_THRESHOLD, 2**30), (MMAP_MAX, 0):
        ctypes.CDLL(None).mallopt(parameter, value)
