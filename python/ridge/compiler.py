"""`ridge.compile`: export, compile or find in the cache, and check."""

import contextlib
import os
import re
import tempfile
from dataclasses import dataclass
from pathlib import Path
from typing import Any

from . import cache as disk_cache
from . import calibration as calibrations
from . import calls, frontend, native, state
from . import check as checks
from .compiled import Compiled
from .errors import Error, warn
from .native import CompileRequest, Program
from .progress import Progress

# The `max-error` of ridge-optimize, where only `quantize` is given.
DEFAULT_MAX_ERROR = 0.05
# The relative RMS error of a cache of normal values, by its `state_bits`.
STATE_ERRORS = {16: 3e-4, 8: 7e-3}
# The options that let precision change.
LOSSY_OPTIONS = ("quantize", "max_error", "max_model_error")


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
    calibration: Any = None,
    metric: calibrations.Metric | None = None,
    state_bits: int | None = None,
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
    calibration: at least 8 tuples of real arguments, by which weights are rounded.
    max_model_error: limits the error of the results on those: relative RMS, or the `metric`.
    metric: `metric(got, want)` gives the error of one call's result.
    state_bits: 16 or 8, to store the caches that a PyTorch model updates in that many.
    options: those of ridge-optimize, with underscores, such as threads=2 or quantize=True.
    """
    options = {name: value for name, value in options.items() if value is not None}
    format_options(options)  # Fails before the long export does its work.
    check_precision(options, calibration, metric, state_bits)
    with Progress() as progress:
        progress.step("Exporting")
        export = frontend.export(model, inputs, kwargs, dynamic_shapes, state_bits)
        builder = Builder(export, progress, function, STATE_ERRORS.get(state_bits or 0, 0))
        if calibration is None:
            return builder.finish(builder.build(options, cache), options, check)
        return builder.finish(builder.calibrate(options, calibration, metric), options, check)


def compile_export(
    export: frontend.Export,
    progress: Progress,
    options: dict[str, Any],
    check: bool = True,
    cache: bool = True,
) -> Compiled:
    builder = Builder(export, progress)
    return builder.finish(builder.build(options, cache), options, check)


def is_lossy(options: dict[str, Any]) -> bool:
    return bool(options.get("quantize")) or any(name in options for name in LOSSY_OPTIONS[1:])


def check_precision(
    options: dict[str, Any], calibration: Any, metric: Any, state_bits: Any
) -> None:
    if "max_model_error" in options:
        calibrations.read_limit(options["max_model_error"])
        if calibration is None and "statistics" not in options:
            raise Error("max_model_error needs calibration: a list of at least 8 input tuples")
    if calibration is not None:
        calibrations.check_count(calibration)
    if metric is not None and (calibration is None or not callable(metric)):
        raise Error("metric must be a function of (got, want), and needs calibration")
    if state_bits is None:
        return
    if not isinstance(state_bits, int) or state_bits not in STATE_ERRORS:
        raise Error(f"state_bits must be 16 or 8, not {state_bits!r}")
    if isinstance(limit := options.get("max_error"), int | float):
        if limit < STATE_ERRORS[state_bits]:
            raise Error(
                f"state_bits={state_bits} has an error of about {STATE_ERRORS[state_bits]}, "
                f"which is over max_error={limit}"
            )


@dataclass
class Builder:
    """Compiles one export, perhaps several times."""

    export: frontend.Export
    progress: Progress
    function: str = ""
    # What narrow state adds to the error of an op.
    state_error: float = 0

    def make_request(self, options: dict[str, Any]) -> CompileRequest:
        export, text = self.export, format_options(options)
        return CompileRequest.of(
            export.source, export.weights, self.function, text, self.progress.step
        )

    def build(self, options: dict[str, Any], cache: bool = False) -> Compiled:
        export = self.export
        if "dynamic_size" not in options and (sizes := export.example_sizes()):
            options = {**options, "dynamic_size": sizes}
        updates = state.find_updates(export.signature) if export.signature else []

        def make_program() -> Program:
            return Program.compile(self.make_request(options), updates)

        if cache:
            self.progress.step("Looking in the cache")
            files = [*as_list(options.get("samples", [])), *as_list(options.get("statistics", []))]
            target = os.fspath(options.get("target", ""))
            settings = f"{self.function!r} {updates} {format_options(options)}"
            key = disk_cache.make_key(export, settings, target, map(Path, files))
            program = disk_cache.load_or_compile(key, make_program)
        else:
            program = make_program()
        return Compiled(program, export.signature, export.state)

    def build_exact(self, options: dict[str, Any]) -> Compiled:
        return self.build(
            {k: v for k, v in options.items() if k not in (*LOSSY_OPTIONS, "statistics")}
        )

    def calibrate(self, options: dict[str, Any], calibration: Any, metric: Any) -> Compiled:
        export, limit = self.export, options.get("max_model_error")
        # Only PyTorch is quicker to ask for the right results than to compile them.
        reference, signature = export.reference, export.signature
        if not signature or (limit is not None and export.framework != "PyTorch"):
            exact = self.build_exact({**options, "target": "host"})
            reference, signature = exact._try, exact._signature
        inputs = calibrations.read_inputs(calibration, signature, not export.signature)
        if not is_lossy(options):
            warn("calibration is not used: neither quantize nor max_model_error is given")
            return self.build(options)

        judge = calibrations.Judge(signature, metric, calibrations.has_torch(calibration[0]))
        seen, held_out = (inputs, []) if limit is None else calibrations.split(inputs)
        if limit is not None:
            if not reference:
                raise Error("max_model_error needs example inputs for an ExportedProgram")
            judge.learn(reference(seen[0]))
        with tempfile.TemporaryDirectory(prefix="ridge") as folder:
            with calibrations.numbering_as_given() if held_out else contextlib.nullcontext():
                native.calibrate(
                    self.make_request({"strict_fp": options.get("strict_fp", False)}),
                    [[*each, *export.state] for each in seen],
                    path := Path(options.get("statistics") or Path(folder, "statistics")),
                    [(calls.carrier(port.dtype), len(port.shape)) for port in signature.outputs],
                    None if limit is None else judge.measure_amplitude,
                )
            calibrated = {**options, "statistics": path}
            if limit is None:
                return self.build(calibrated)

            def build(budget: float) -> Compiled:
                compiled = self.build({**calibrated, "max_model_error": budget})
                self.progress.step("Verifying")
                return compiled

            assert reference
            search = calibrations.Search(limit, judge, build, reference, seen, held_out)
            return search.find() or self.give_up(search, options)

    def give_up(self, search: calibrations.Search, options: dict[str, Any]) -> Compiled:
        exact = self.build_exact(options)
        if self.state_error and (error := search.measure(exact)) > search.limit:
            raise Error(
                f"max_model_error={search.limit:g} cannot be met: with exact weights, state_bits "
                f"alone gives an error of {error:.3g}"
            )
        warn(
            f"no narrower weights meet max_model_error={search.limit:g} (the least error was "
            f"{search.least_error:.3g}), so the model keeps its original precision"
        )
        return exact

    def finish(self, compiled: Compiled, options: dict[str, Any], check: bool) -> Compiled:
        export = self.export
        if export.examples is not None and not export.signature:
            compiled._signature.flatten(export.examples, {})
            compiled._signature.check_shapes([each.shape for each in export.examples])
        if check and compiled._program.can_run:
            self.progress.step("Checking")
            # A limit on the whole model may be in any unit, and says nothing of one op.
            default = DEFAULT_MAX_ERROR if options.get("quantize") else 0
            default = 0.5 if "max_model_error" in options else default
            checks.check(
                compiled, export, float(options.get("max_error", default)) + self.state_error
            )
        return compiled
