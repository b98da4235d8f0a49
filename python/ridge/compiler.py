"""`ridge.compile`: export, compile or find in the cache, and check."""

import os
import re
from pathlib import Path
from typing import Any

from . import cache as disk_cache
from . import check as checks
from . import frontend
from .compiled import Compiled
from .errors import Error
from .native import Program
from .progress import Progress

# The `max-error` of ridge-optimize, where only `quantize` is given.
DEFAULT_MAX_ERROR = 0.05


def as_list(value: Any) -> list[Any]:
    return list(value) if isinstance(value, list | tuple) else [value]


def format_options(options: dict[str, Any]) -> str:
    """As they are written between the braces of ridge-optimize."""
    words = []
    for name, value in sorted(options.items()):
        items = [str(v).lower() if isinstance(v, bool) else str(v) for v in as_list(value)]
        if not name.isidentifier() or any(re.search("[\"'{}]", item) for item in items):
            raise Error(f"option {name}={value!r}: quotes and braces cannot be passed on")
        quoted = [f'"{item}"' if re.search(r"[\s()\[\]]", item) else item for item in items]
        words.append(f"{name.replace('_', '-')}={','.join(quoted)}")
    return " ".join(words)


def compile(
    model: Any,
    inputs: Any = None,
    *,
    kwargs: dict[str, Any] | None = None,
    dynamic_shapes: Any = None,
    check: bool = True,
    cache: bool = True,
    function: str = "",
    **options: Any,
) -> Compiled:
    """Compiles a model into a callable, or raises `ridge.Error` with the reason why not.

    model: a torch.nn.Module, an ExportedProgram, or the path of an .onnx or .mlir file.
    inputs: a tuple of example arguments, or a dict of them by name. Optional except for a module.
    kwargs: example keyword arguments, beside a tuple.
    dynamic_shapes: the axes of a module's inputs that may change, as in torch.export.
    check: compare the result with the framework's own, on the examples.
    cache: look for the compiled code on disk, and leave it there.
    function: the one to compile, of an .mlir file with several.
    options: those of ridge-optimize, with underscores, such as threads=2 or quantize=True.
    """
    options = {name: value for name, value in options.items() if value is not None}
    format_options(options)  # Fails before the long export does its work.
    with Progress() as progress:
        progress.step("Exporting")
        export = frontend.export(model, inputs, kwargs, dynamic_shapes)
        return compile_export(export, progress, options, check, cache, function)


def compile_export(
    export: frontend.Export,
    progress: Progress,
    options: dict[str, Any],
    check: bool = True,
    cache: bool = True,
    function: str = "",
) -> Compiled:
    if "dynamic_size" not in options and (sizes := export.example_sizes()):
        options = {**options, "dynamic_size": sizes}
    text = format_options(options)

    def build() -> Program:
        return Program.compile(export.source, export.weights, function, text, progress.step)

    if cache:
        progress.step("Looking in the cache")
        samples = [Path(each) for each in as_list(options.get("samples", []))]
        target = os.fspath(options.get("target", ""))
        key = disk_cache.make_key(export, f"{function!r} {text}", target, samples)
        program = disk_cache.load_or_compile(key, build)
    else:
        program = build()
    compiled = Compiled(program, export.signature, export.state)
    if export.examples is not None and not export.signature:
        compiled._signature.flatten(export.examples, {})
        compiled._signature.check_shapes([each.shape for each in export.examples])
    if check and program.can_run:
        progress.step("Checking")
        default = DEFAULT_MAX_ERROR if options.get("quantize") else 0
        checks.check(compiled, export, float(options.get("max_error", default)))
    return compiled
