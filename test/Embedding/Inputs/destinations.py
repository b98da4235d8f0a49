"""Checks destinations.mlir, lowered with in-place=true, against NumPy.

usage: destinations.py LOWERED OUTPUT [kernels]
"""

import re
import sys
from pathlib import Path

import numpy as np
from compiled import Library, numbers

lowered = Path(sys.argv[1]).read_text()
library = Library(lowered, sys.argv[2])
has_kernels = len(sys.argv) > 3


def check(name, arguments, *wanted, rank=None, result=None, direct=False):
    """`wanted` has the first arrays as they must be afterwards; the others must not change."""
    arrays = [each for each in arguments if isinstance(each, np.ndarray)]
    wanted = [each.copy() for each in (*wanted, *arrays[len(wanted) :])]
    got = library.call(name, *arguments, rank=rank)
    for array, want in zip(arrays, wanted, strict=True):
        assert np.array_equal(array, want), name
    assert result is None or np.array_equal(got, result), name
    if direct:
        body = re.search(rf"llvm.func @{name}\(.*?^  }}", lowered, re.M | re.S)[0]
        assert library.allocations == 0 and not re.search("memcpy|llvm.alloca", body), name


def updated(array, index, value):
    array = array.copy()
    array[index] = value
    return array


a, b, x = numbers(64, 64), numbers(64, 64, seed=1), numbers(1024)
big, other = numbers(4096, 1024), numbers(4096, 1024, seed=1)


def fresh(*shape):
    return numbers(*(shape or (64, 64)), seed=2)


check("sum", [big, other, fresh(4096, 1024)], big, other, big + other, direct=True)
check(
    "dynamic", [numbers(5, 37), fresh(5, 37)], numbers(5, 37), -numbers(5, 37), direct=has_kernels
)
check("through_a_call", [a, fresh(4096)], a, (a * a).ravel(), direct=True)
check("reads_its_destination", [fresh()], fresh().T)
check("saves_the_old", [a, fresh(), b.copy()], a, a * a, fresh())
check("clears_the_first", [a, fresh(), fresh()], a, 0 * a, a * a)
check("passes_one_buffer_twice", [fresh()], fresh().T)
check("chooses_a_copy", [fresh(), b, 0], fresh().T)
check("regroups", [fresh(2, 6), numbers(3, 4)], fresh(2, 6), -fresh(2, 6).reshape(3, 4))
row = numbers(64)
check("updates_one_of_two", [a, row, fresh(), fresh()], a, row, updated(a * a, 3, row), a * a)
check("updates_a_snapshot", [fresh(), row, b.copy()], fresh(), row, updated(fresh(), 3, row))

check("append", [big, x, 7], updated(big, 7, x))
assert library.allocations == 0
w, v = numbers(1024, 8), numbers(8)
check("project", [big, w, v, 4095], updated(big, 4095, w @ v), direct=True)
assert not re.search(
    "memcpy|llvm.alloca", re.search(r"func @put\(.*?^  }", lowered, re.M | re.S)[0]
)
check("add_to_rows", [big, x, 3], updated(big, slice(3), big[:3] + x), direct=True)
check("heads", [fresh(64, 10, 64), a, 9], updated(fresh(64, 10, 64), np.s_[:, 9], a * a))
assert library.allocations == 0
check("accumulate", [fresh(), a, b], fresh() + a @ b)
assert "memcpy" not in re.search(r"func @accumulate\(.*?^  }", lowered, re.M | re.S)[0]
wide, tall = numbers(64, 4096), numbers(4096, 64)
check("residual", [fresh(), wide, tall], fresh() * (wide @ tall))
check("times_itself", [fresh()], fresh() + fresh() @ fresh())
check("swap", [a.copy(), b.copy()], b, a)
check("returns_the_old", [fresh()], -fresh(), rank=2, result=fresh())
check("not_writable", [a], rank=2, result=-a)
