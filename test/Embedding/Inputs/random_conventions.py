"""Runs the random programs of test/Differential under the options that change a signature.

Most tensor arguments are marked writable, and every result goes to a parameter. Odd batches also
use a workspace. The results must be the oracle's, which knows nothing of either.

usage: random_conventions.py FIRST_BATCH BATCHES PROGRAMS_IN_EACH
"""

import functools
import itertools
import random
import re
import sys
import tempfile
from dataclasses import replace
from pathlib import Path

import numpy as np

sys.path.insert(0, str(Path(__file__).parents[2] / "Differential/Inputs"))

import differential
import native
import oracle
from values import STORAGE, Argument

# What the manual says that these options refuse.
LIMITS = "a workspace cannot hold|need ranked tensors"


def mark_writable(case):
    """Returns the case, and the positions of the arguments that it may now write."""
    rng, writable = random.Random(case.name), set()
    positions = (i for i, each in enumerate(case.arguments) if each.kind == "tensor")

    def mark(match):
        position = next(positions)
        if rng.random() < 0.25:
            return match[0]
        writable.add(position)
        return match[0] + " {bufferization.writable = true}"

    def mark_all(head):
        return re.sub(r": tensor<[^<>]*>", mark, head[0])

    return replace(case, text=re.sub(rf"func @{case.name}\(.*?\)", mark_all, case.text)), writable


def garbage(shape, element):
    size = int(np.prod(shape)) * np.dtype(STORAGE[element]).itemsize
    data = np.full(size, 0xFB, "u1").view(STORAGE[element]).reshape(shape)
    return Argument("memref", element, data)


def follow_convention(case, writable, wanted, lowered):
    """The case as it has to be called, and where each of its outputs then is."""
    head = re.search(rf"func @_mlir_ciface_{case.name}\(.*", lowered)[0]
    recorded = re.search(r"ridge.destinations = array<i64:?(.*?)>", head)[1]
    destinations = [int(number) for number in re.findall(r"-?\d+", recorded)]
    # The memrefs of a case are those that its code may write.
    arguments = [
        replace(each, kind="memref") if i in writable else each
        for i, each in enumerate(case.arguments)
    ]
    for result, want, destination in zip(case.results, wanted, destinations, strict=False):
        if destination == len(arguments):
            arguments.append(garbage(want.shape, result.element))
    if workspace := re.search(r"ridge.workspace_bytes = (\d+)", head):
        arguments.append(garbage([int(workspace[1])], "i8"))
    returned = [r for r, to in zip(case.results, destinations, strict=True) if to < 0]
    buffers = [i for i, each in enumerate(arguments) if each.kind == "memref"]
    own = [i for i, each in enumerate(case.arguments) if each.kind == "memref"]
    counter = itertools.count()
    places = [
        next(counter) if to < 0 else len(returned) + buffers.index(to) for to in destinations + own
    ]
    return replace(case, arguments=arguments, results=returned), places


def call(library, case, frees_results, call_plainly=native.call):
    """Also takes a function whose one result is a scalar, which comes back in a register."""
    if [result.rank for result in case.results] != [None]:
        return call_plainly(library, case, frees_results)
    dtype = np.dtype(STORAGE[case.results[0].element])
    function = library[f"_mlir_ciface_{case.name}"]
    function.restype = np.ctypeslib.as_ctypes_type(dtype)
    passed = [native.pass_argument(library, argument) for argument in case.arguments]
    result = np.array(function(*(each for each, _ in passed)), dtype)
    pairs = zip(case.arguments, passed, strict=True)
    return [result] + [copy.copy() for argument, (_, copy) in pairs if argument.kind == "memref"]


def run(programs, folder, heap, settings, convention):
    cases, writable = zip(*(mark_writable(case) for case, _ in programs), strict=True)
    source, code = folder / "ridge.mlir", folder / "ridge.o"
    options = differential.write_module(source, cases, settings)
    flags = [f"--ridge-optimize={options}", f"--ridge-lower-to-llvm={convention}"]
    lowered = native.run_tool("ridge-opt", source, *flags, "--mlir-disable-threading")
    native.compile_llvm_dialect(lowered, code, "-mcpu=native")
    text = lowered.decode()
    calls = [
        follow_convention(case, positions, wanted, text)
        for case, positions, (_, wanted) in zip(cases, writable, programs, strict=True)
    ]
    outcomes = native.call_all(native.link(code, heap), [case for case, _ in calls], True)
    return [
        outputs if isinstance(outputs, native.Failure) else [outputs[i] for i in places]
        for outputs, (_, places) in zip(outcomes, calls, strict=True)
    ]


def run_batch(batch, size, folder, heap):
    """Yields "agree", "are refused" or "differ" for each program."""
    kind = differential.KINDS[batch // 2 % len(differential.KINDS)]
    settings = differential.choose_settings(batch, kind)
    cases = [differential.make_case(f"batch{batch}_{i}", kind, settings) for i in range(size)]
    wanted = differential.bisect(functools.partial(oracle.compute, folder=folder, heap=heap), cases)
    assert not any(isinstance(each, native.Failure) for each in wanted), wanted
    convention = f"in-place=true {'workspace' if batch % 2 else 'out-params'}=true"
    actual = differential.bisect(
        lambda programs: run(programs, folder, heap, settings, convention),
        list(zip(cases, wanted, strict=True)),
    )
    for case, got, want in zip(cases, actual, wanted, strict=True):
        report = differential.judge(case, got, want, settings)
        if not report or re.search(LIMITS, report):
            yield "are refused" if report else "agree"
            continue
        path = Path(f"{case.name}.mlir")
        options = differential.write_module(path, [mark_writable(case)[0]], settings)
        print(f"{path} ({kind}), with {options} and {convention}: {report}", flush=True)
        yield "differ"


def main():
    first, count, size = map(int, sys.argv[1:])
    native.call = call
    totals = dict.fromkeys(["agree", "differ", "are refused"], 0)
    with tempfile.TemporaryDirectory() as scratch:
        heap = native.build_heap(Path(scratch))
        for batch in range(first, first + count):
            for outcome in run_batch(batch, size, Path(scratch), heap):
                totals[outcome] += 1
    print(", ".join(f"{number} {outcome}" for outcome, number in totals.items()))
    return totals["differ"] > 0 or totals["agree"] == 0


if __name__ == "__main__":
    sys.exit(main())
