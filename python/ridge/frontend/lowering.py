"""Takes torch-mlir's import of a graph down to IR that MLIR 22 parses.

torch-mlir never sees the weights: they are arguments of the function until it is done, and then
become named resources with no data. So the IR is small enough to go through `torch-mlir-opt` as
text, in a process of its own, where a crash is only an error.
"""

import bisect
import os
import re
import subprocess
from collections.abc import Callable, Iterator, Sequence
from dataclasses import dataclass
from pathlib import Path
from typing import Any

import torch_mlir._mlir_libs
from torch_mlir import ir
from torch_mlir.dialects import torch as torch_dialect
from torch_mlir.passmanager import PassManager

from ..errors import Error
from ..native import Array
from . import expansions, guards
from .exported import SMALL_CONSTANT

OPT = Path(torch_mlir._mlir_libs.__file__).with_name("torch-mlir-opt")
TO_LINALG = "torch-backend-to-linalg-on-tensors-backend-pipeline"
# While torch-mlir has the IR, an op's location is a line of this file: the number of its origin.
NUMBERED = "ridge-origin"


@dataclass
class Origin:
    """An op of the user's model."""

    op: str
    layer: str = ""
    file: str = ""
    line: int = 0
    # What torch-mlir is given in its place, where that is a PyTorch op.
    target: Any = None

    def __str__(self) -> str:
        layer = f" in '{self.layer}'" if self.layer else ""
        return self.op + layer + (f" at {self.file}:{self.line}" if self.file else "")

    def location(self) -> Any:
        place = ir.Location.file(self.file, self.line, 0) if self.file else ir.Location.unknown()
        return ir.Location.name(self.layer, place) if self.layer else place


class Refusal(Error):
    """torch-mlir cannot lower an op. Its origin's number is None if that is not known."""

    def __init__(self, reason: str, number: int | None, origins: Sequence[Origin]) -> None:
        what = "the model" if number is None else origins[number]
        super().__init__(f"cannot compile {what}: {reason}")
        self.reason, self.number = reason, number
        self.target = None if number is None else origins[number].target

    def __reduce__(self) -> tuple[Any, ...]:
        return Error, self.args


def make_context() -> Any:
    context = ir.Context()
    context.enable_multithreading(False)
    torch_dialect.register_dialect(context)
    return context


def numbered(number: int) -> Any:
    return ir.Location.file(NUMBERED, number + 1, 0)


def find_number(text: str) -> int | None:
    found = re.search(rf'{NUMBERED}"?:(\d+)', text)
    return int(found[1]) - 1 if found else None


def run_passes(module: Any, passes: str, origins: Sequence[Origin]) -> str:
    """Lowers to linalg, through `passes` that end in torch-mlir's backend contract."""
    text = module.operation.get_asm(enable_debug_info=True, print_generic_op_form=True)
    flags = ["--mlir-print-debuginfo", "--mlir-disable-threading"]
    done = subprocess.run(
        [OPT, f"--pass-pipeline=builtin.module({passes},{TO_LINALG})", *flags],
        input=text,
        # Nobody reads the stack trace of a crash, and its symbols take long to find.
        env={**os.environ, "LLVM_DISABLE_SYMBOLIZATION": "1"},
        capture_output=True,
        encoding="utf-8",
        errors="replace",
    )
    errors = re.findall(r"^(.*?)error: (.*)", done.stderr, re.M)
    if done.returncode == 0 and not errors:
        return str(done.stdout)
    if not errors:
        raise Refusal("torch-mlir crashes on it", None, origins)
    place, reason = errors[0]
    if re.search("failed to legalize|unsupported by backend contract", reason):
        reason = "torch-mlir has no lowering for it with these arguments"
    raise Refusal(reason[:200], find_number(place), origins)


def find_first(fails: Callable[[int], bool], count: int) -> int:
    """The first of `count` ops that fails, by bisection. `fails(n)` tries the first n."""
    return bisect.bisect_left(range(1, count), True, key=fails)


def walk(operation: Any) -> Iterator[Any]:
    """Every op inside `operation`, outer ones first."""
    for region in operation.regions:
        for block in region.blocks:
            for each in list(block.operations):
                yield each.operation
                yield from walk(each)


def bind_constants(function: Any, constants: dict[int, tuple[str, Array]]) -> dict[str, Array]:
    """Turns the arguments at these positions into constants, and returns the large ones by name."""
    block, weights = function.regions[0].blocks[0], {}
    made: dict[tuple[int, str], Any] = {}
    for position, (name, data) in sorted(constants.items(), reverse=True):
        argument = block.arguments[position]
        # Tied weights are stored once.
        key = data.ctypes.data, str(argument.type)
        if key not in made and any(True for _ in argument.uses):
            if data.size > SMALL_CONSTANT:
                name = re.sub(r"[^\w.]", "_", f"w{position}.{name}", flags=re.ASCII)
                weights[name], text = data, f"dense_resource<{name}>"
            elif data.size == 0:
                text = "dense<>"
            elif data.dtype == bool:
                text = f"dense<{str(data.tolist()).lower()}>"
            else:
                text = f'dense<"0x{data.tobytes().hex()}">'
            # The bindings have no class for an attribute of complex numbers.
            holder = ir.Module.parse(f"arith.constant {text} : {argument.type} loc(unknown)")
            made[key] = holder.body.operations[0].clone(ir.InsertionPoint.at_block_begin(block))
        if key in made:
            argument.replace_all_uses_with(made[key].result)
        block.erase_argument(position)
    results = function.attributes["function_type"].value.results
    signature = ir.FunctionType.get([argument.type for argument in block.arguments], results)
    function.attributes["function_type"] = ir.TypeAttr.get(signature)
    return weights


def finish(
    text: str, constants: dict[int, tuple[str, Array]], origins: Sequence[Origin]
) -> tuple[str, dict[str, Array]]:
    """The output of `run_passes` in upstream's dialects, and its weights."""
    with make_context(), ir.Location.unknown():
        if "tm_tensor." in text:
            # The bindings can load that dialect only as something that a pass depends on.
            loader = PassManager.parse("builtin.module(func.func(convert-torch-to-tmtensor))")
            loader.run(ir.Module.create().operation)
        module = ir.Module.parse(text)
        function = ir.SymbolTable(module.operation)["main"]
        for name in [*function.attributes]:
            if name.startswith("torch."):
                del function.attributes[name]
        weights = bind_constants(function, constants)
        guards.add_guards(function, walk(function))
        for op in list(walk(module.operation)) if re.search(r"\b(tm_tensor|torch)\.", text) else []:
            # Its body goes with the op.
            if op.name != "tm_tensor.yield" and op.name.startswith(("tm_tensor.", "torch")):
                if not expansions.has_expansion(op):
                    reason = f"it needs {op.name}, which MLIR does not have"
                    raise Refusal(reason, find_number(str(op.location)), origins)
        for op in list(filter(expansions.has_expansion, walk(module.operation))):
            expansions.expand(op)
        text = re.sub(
            rf'loc\("{NUMBERED}":(\d+):0\)',
            lambda found: str(origins[int(found[1]) - 1].location()),
            module.operation.get_asm(enable_debug_info=True),
        )
    return text, weights
