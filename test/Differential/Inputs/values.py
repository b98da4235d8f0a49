"""Test cases and their data, and when two results agree."""

from dataclasses import dataclass, field

import numpy as np

MANTISSA_BITS = {"bf16": 8, "f16": 11, "f32": 24, "f64": 53}
# NumPy has no bf16, so its bits are held in an integer.
STORAGE = {"bf16": "u2", "f16": "f2", "f32": "f4", "f64": "f8", "i1": "u1", "index": "i8"}
STORAGE |= {"i8": "i1", "i16": "i2", "i32": "i4", "i64": "i8"}
# The relative RMS error that rounding in another order may cause.
ROUNDING = {"bf16": 8e-2, "f16": 1e-2, "f32": 1e-4, "f64": 1e-10}


def is_float(element):
    return element in MANTISSA_BITS


def store(numbers, element):
    if element == "bf16":
        return np.asarray(np.asarray(numbers, "f4").view("u4") >> 16, "u2")
    return np.asarray(numbers).astype(STORAGE[element])


def load(data, element):
    if element == "bf16":
        data = np.asarray(data.astype("u4") << 16, "u4").view("f4")
    return data.astype("f8") if is_float(element) else data


@dataclass
class Argument:
    kind: str
    element: str
    data: np.ndarray


@dataclass
class Result:
    """`rank` is None for a scalar. With no absolute `error`, the relative one applies."""

    element: str
    rank: int | None
    error: float | None = None


@dataclass
class Case:
    """A public function and its callees. `weights` holds the data of its dense resources."""

    name: str
    text: str
    arguments: list[Argument]
    results: list[Result]
    weights: dict[str, Argument] = field(default_factory=dict)
    buffer_error: float | None = None

    @property
    def outputs(self):
        """Memref arguments are outputs too, and follow the results."""
        buffers = [each for each in self.arguments if each.kind == "memref"]
        return self.results + [Result(b.element, b.data.ndim, self.buffer_error) for b in buffers]


def find_difference(got, want, result, is_strict, relative_error=None):
    """Says how two arrays differ by more than is allowed, or returns None."""
    if got.shape != want.shape:
        return f"has shape {got.shape}, not {want.shape}"
    got, want = (load(each.ravel(), result.element) for each in (got, want))
    wrong = got != want
    if is_float(result.element):
        # The bits of a NaN are not specified.
        is_nan = np.isnan(got) & np.isnan(want)
        if is_strict:
            wrong = (wrong | (np.signbit(got) != np.signbit(want))) & ~is_nan
        else:
            with np.errstate(invalid="ignore"):
                errors = np.where(wrong & ~is_nan, np.abs(got - want), 0)
            allowed = result.error
            if allowed is None:
                share, finite = relative_error or ROUNDING[result.element], want[np.isfinite(want)]
                # One wrong element of many would hide in the RMS.
                allowed = 10 * share * np.abs(finite).max(initial=0)
                if not np.linalg.norm(errors) <= share * np.linalg.norm(finite):
                    allowed = 0
            wrong = ~(errors <= allowed)
    if not wrong.any():
        return None
    at = wrong.argmax()
    return f"has {got[at]}, not {want[at]}, at {at}; {wrong.sum()} of {wrong.size} differ"
