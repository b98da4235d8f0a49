"""Runs a function on two threads from an installed package, and checks whose libraries it used."""

import re
from pathlib import Path

import numpy as np

import ridge

source = Path(__file__).with_name("functions.mlir")
ones = np.ones((200, 200), np.float32)
assert (ridge.compile(source, function="cube", threads=2, cache=False)(ones) == 200**2).all()
ridge.compile(source, function="check_in_threads", cache=False)(2, np.zeros(2, np.int64))

mapped = Path("/proc/self/maps").read_text()
own = Path(ridge.__file__).resolve().parent / "lib"
for name in ("Ridge", "MLIR", "LLVM", "omp"):
    folders = {Path(path).parent for path in re.findall(rf"/.*/lib{name}[-.].*", mapped)}
    assert folders == {own}, (name, folders)
print("it used only its own libraries")
