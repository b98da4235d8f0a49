"""Compares a compiled model with the framework that it came from."""

import math
from collections.abc import Sequence

import numpy as np

from . import calls
from .compiled import Compiled
from .errors import Error, warn
from .frontend import Export
from .native import Array
from .signature import Formula, size_name

# The relative RMS error allowed, by the narrowest floats that the model computes in. It leaves
# room for sums in another order through many layers, and none for a wrong formula.
TOLERANCES = {"bf16": 1e-1, "f16": 2e-2, "f32": 1e-3, "f64": 1e-7}
# A result that is smaller than this is measured against this, since it may be the rounding noise
# of larger numbers that cancel.
SMALLEST_SCALE = 1e-2


def relative_error(got: Array, want: Array, smallest_scale: float = SMALLEST_SCALE) -> float:
    """Infinite if the shapes, any integers, or the NaNs and infinities differ."""
    if got.shape != want.shape:
        return math.inf
    if want.dtype.kind not in "fc":
        return 0 if np.array_equal(got, want) else math.inf
    finite = np.isfinite(want)
    if not np.array_equal(got[~finite], want[~finite], equal_nan=True):
        return math.inf
    exact = want[finite].astype(np.result_type(want, np.float64))
    scale = max(float(np.linalg.norm(exact)), smallest_scale * math.sqrt(exact.size), 1e-300)
    error = float(np.linalg.norm(got[finite] - exact)) / scale
    return math.inf if math.isnan(error) else error


def describe_difference(got: Array, want: Array) -> str:
    if got.shape != want.shape:
        return f"has the shape {got.shape}, and should have {want.shape}"
    with np.errstate(all="ignore"):
        gaps = np.abs(got.astype(np.complex128) - want)
    gaps = np.where((got == want) | ((got != got) & (want != want)), -1, gaps)
    at = tuple(int(i) for i in np.unravel_index(np.argmax(gaps), want.shape))
    return f"is {got[at]} at {list(at)}, and should be {want[at]}"


def allowed_error(export: Export, max_error: float) -> float:
    """`max_error` limits each op, and the errors of many ops add up as independent ones do."""
    matrices = sum(weights.ndim > 1 for weights in export.weights.values())
    lossy = max(2 * max_error, min(max_error * math.sqrt(matrices), 0.5))
    text = str(export.source)
    narrowest = next((name for name in TOLERANCES if f"x{name}>" in text), "f32")
    return TOLERANCES[narrowest] + lossy


def find_fault(
    compiled: Compiled, export: Export, inputs: Sequence[Array], want: list[Array], max_error: float
) -> str | None:
    signature = export.signature
    assert signature
    results = compiled._try(inputs)
    limit = allowed_error(export, max_error)
    for port, *pair in zip(signature.results(), results, want, strict=False):
        got, exact = (calls.to_numpy(each, port.dtype) for each in pair)
        # Rounded weights may rightly change an argmax.
        if max_error and exact.dtype.kind not in "fc":
            continue
        if (error := relative_error(got, exact)) > limit:
            size = f" (relative error {error:.1e}, limit {limit:.1e})" if error < math.inf else ""
            return f"'{port.name}' {describe_difference(got, exact)}{size}"
    return None


def check(compiled: Compiled, export: Export, max_error: float) -> None:
    if not export.reference or export.examples is None:
        return
    try:
        want = export.reference(export.examples)
    except Error as error:
        warn(f"the result was not checked: {error}")
        return
    if fault := find_fault(compiled, export, export.examples, want, max_error):
        raise Error(
            f"the compiled model differs from {export.framework} on the example inputs: {fault}. "
            "Pass check=False if that is expected"
        )
    check_size_one(compiled, export, max_error)


def check_size_one(compiled: Compiled, export: Export, max_error: float) -> None:
    """torch.export assumes that no dynamic size is 1, so a branch on that is lost in the export.
    This tries it, and has the model refuse such a call if the result is wrong.
    """
    signature = export.signature
    assert signature and export.reference and export.examples is not None
    axes = {
        (position, axis): example.shape[axis]
        for position, example in enumerate(export.examples)
        for axis, size in enumerate(signature.inputs[position].shape)
        if size < 0 and example.shape[axis] > 1
    }
    # Axes of one size may be tied to each other, so they shrink together.
    for size in set(axes.values()):
        group = [place for place, each in axes.items() if each == size]
        inputs = list(export.examples)
        for position, axis in group:
            inputs[position] = inputs[position].take([0], axis)
        try:
            signature.check_shapes([each.shape for each in inputs])
            want = export.reference(inputs)
            fault = find_fault(compiled, export, inputs, want, max_error)
        except Error:
            continue
        if fault:
            names = [size_name(signature.inputs[position].name, axis) for position, axis in group]
            condition: Formula = ["or", *(["!=", name, 1] for name in names)]
            signature.conditions.append(condition)
            compiled._caller.check_shapes.cache_clear()
            warn(f"the model does something else when {names[0]} is 1, so that will be refused")
