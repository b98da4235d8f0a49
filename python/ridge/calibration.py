"""Chooses precision from calibration inputs, and holds the whole model to a limit on its error.

The library measures the statistics, and spends a budget on the error that they predict. What is
left here needs the user's metric and the compiled model: to measure the real error on inputs that
the statistics never saw, and to adjust the budget until that is within the limit.
"""

import contextlib
import math
import numbers
import re
from collections.abc import Callable, Iterator, Mapping, Sequence
from dataclasses import dataclass
from typing import Any

import numpy as np

from . import calls
from .check import relative_error
from .compiled import Compiled
from .errors import Error, summarize
from .native import Array
from .signature import Signature

Metric = Callable[[Any, Any], Any]
# The arguments of one call, and its results: flat, and in their carrier types.
Tensors = list[Array]

LEAST_INPUTS = 8
# One input in this many is kept out of the statistics.
HELD_OUT_EVERY = 4
MOST_ROUNDS = 6
# Shares of the limit. A budget aims at the first, which leaves room for other inputs, and is not
# raised again once the error has reached the second.
AIM, CLOSE_ENOUGH = 0.92, 0.8
# Relative noise on which a metric shows how it grows.
SMALL_NOISE = 0.01
# The first budget, in relative RMS error, for a metric that does not grow smoothly.
FIRST_BUDGET = 0.05


def check_count(calibration: Any) -> None:
    if not isinstance(calibration, Sequence) or isinstance(calibration, str | bytes):
        raise Error(
            f"calibration must be a list of input tuples, not a {type(calibration).__name__}"
        )
    if len(calibration) < LEAST_INPUTS:
        raise Error(f"calibration needs at least {LEAST_INPUTS} inputs, but has {len(calibration)}")


def read_inputs(calibration: Any, signature: Signature, either_sign: bool) -> list[Tensors]:
    inputs = []
    for number, given in enumerate(calibration):
        args = () if isinstance(given, Mapping) else given
        try:
            leaves = signature.flatten(
                args if isinstance(args, tuple | list) else (args,),
                dict(given) if isinstance(given, Mapping) else {},
            )
            arrays = [
                calls.as_array(leaf, port, either_sign)
                for leaf, port in zip(leaves, signature.inputs, strict=True)
            ]
            signature.check_shapes([each.shape for each in arrays])
        except Error as error:
            raise Error(f"calibration input {number}: {error}") from None
        inputs.append([np.array(x, x.dtype.newbyteorder("="), order="C") for x in arrays])
    return inputs


def has_torch(value: Any) -> bool:
    if isinstance(value, Mapping | tuple | list):
        return any(map(has_torch, value.values() if isinstance(value, Mapping) else value))
    return calls.is_torch(value)


def split(inputs: list[Tensors]) -> tuple[list[Tensors], list[Tensors]]:
    """Those that statistics are collected on, and those that are held out."""
    held_out = inputs[HELD_OUT_EVERY - 1 :: HELD_OUT_EVERY]
    return [each for i, each in enumerate(inputs, 1) if i % HELD_OUT_EVERY], held_out


@contextlib.contextmanager
def numbering_as_given() -> Iterator[None]:
    """The library counts only the inputs that `split` did not hold out."""
    try:
        yield
    except Error as error:

        def count_all(found: re.Match[str]) -> str:
            return str(int(found[0]) * HELD_OUT_EVERY // (HELD_OUT_EVERY - 1))

        raise Error(re.sub(r"(?<=calibration input )\d+", count_all, str(error))) from None


class Judge:
    """Measures the error of a model's results, by the user's metric or as relative RMS.

    Errors from many layers add up in squares only if they grow in proportion to their causes. A
    divergence or a mean squared error grows with the square, so its *amplitude* is its root.
    """

    def __init__(self, signature: Signature, metric: Metric | None, gives_torch: bool) -> None:
        self.signature, self.metric = signature, metric
        self.convert = calls.to_torch if gives_torch else calls.to_numpy
        # The metric is `floor + amplitude ** exponent`. No exponent fits one that counts mistakes.
        self.floor = 0.0
        self.exponent: float | None = 1.0

    def measure_rms(self, got: Tensors, want: Tensors) -> float:
        """Of the worst result. Integers count only where there are no others."""
        pairs = [
            [calls.to_numpy(each, port.dtype) for each in pair]
            for port, *pair in zip(self.signature.outputs, got, want, strict=False)
        ]
        floats = [pair for pair in pairs if pair[1].dtype.kind in "fc"]
        pairs = floats or [[each.astype(np.float64) for each in pair] for pair in pairs]
        return max((relative_error(x, y, smallest_scale=0) for x, y in pairs), default=0)

    def measure(self, got: Tensors, want: Tensors) -> float:
        if not self.metric:
            return self.measure_rms(got, want)
        ports = self.signature.outputs
        results = [
            self.signature.result.build(
                self.convert(x.copy(), port.dtype) for x, port in zip(each, ports, strict=False)
            )
            for each in (got, want)
        ]
        try:
            error = float(self.metric(*results))
        except Exception as failure:
            raise Error(f"metric(got, want) must give a number: {summarize(failure)}") from failure
        return math.inf if math.isnan(error) else error

    def learn(self, want: Tensors) -> None:
        """Finds how the metric grows, by adding noise to some right results."""
        if not self.metric:
            return

        def measure_noisy(share: float) -> float:
            noise = np.random.default_rng(0).standard_normal
            got = [
                (x * (1 + share * noise(x.shape))).astype(x.dtype) if x.dtype.kind in "fc" else x
                for x in want
            ]
            return self.measure([np.asarray(each) for each in got], want)

        self.floor = self.measure(want, want)
        if not math.isfinite(self.floor):
            raise Error(f"metric(got, want) gives {self.floor} for results that are equal")
        errors = [measure_noisy(SMALL_NOISE / 4**i) - self.floor for i in range(3)]
        self.exponent = None
        if all(0 < each < math.inf for each in errors):
            high, low = (math.log(errors[i] / errors[i + 1], 4) for i in range(2))
            if abs(high - low) < 0.25 and 0.5 < high < 2.5:
                self.exponent = round(high, 1)

    def to_amplitude(self, error: float) -> float:
        return float(max(error - self.floor, 0) ** (1 / (self.exponent or 1)))

    def measure_amplitude(self, got: Tensors, want: Tensors) -> float:
        """What sensitivities are measured in."""
        if self.exponent is None:
            return self.measure_rms(got, want)
        return self.to_amplitude(self.measure(got, want))

    def combine(self, errors: Sequence[float]) -> float:
        """The mean of a metric over some inputs, or the RMS of their RMS errors."""
        return float(np.mean(errors) if self.metric else np.sqrt(np.mean(np.square(errors))))


def read_limit(limit: Any) -> float:
    is_number = isinstance(limit, numbers.Real) and not isinstance(limit, bool)
    if not is_number or not 0 <= limit < math.inf:
        raise Error(f"max_model_error must be a finite number that is not negative, not {limit!r}")
    return float(limit)


@dataclass
class Search:
    """Looks for the largest budget whose model is within `limit`."""

    limit: float
    judge: Judge
    build: Callable[[float], Compiled]
    reference: Callable[[Tensors], Tensors]
    seen: list[Tensors]
    held_out: list[Tensors]
    # The least error that a model has had, and the least budget that has been too large.
    least_error: float = math.inf
    too_large: float = math.inf

    def measure(self, compiled: Compiled) -> float:
        """The limit has to hold on both sets. The held-out one is likelier to break it."""
        error = -math.inf
        for inputs in (self.held_out, self.seen):
            errors = [self.judge.measure(compiled._try(x), self.reference(x)) for x in inputs]
            if (error := max(error, self.judge.combine(errors))) > self.limit:
                break
        self.least_error = min(self.least_error, error)
        return error

    def find(self) -> Compiled | None:
        judge, best = self.judge, None
        allowed = judge.to_amplitude(self.limit)
        budget, held, last = AIM * allowed if judge.exponent else FIRST_BUDGET, 0.0, None
        for _ in range(MOST_ROUNDS):
            compiled = self.build(budget)
            error = self.measure(compiled)
            share = judge.to_amplitude(error) / allowed if allowed else math.inf
            if error <= self.limit:
                # The same error again means that no faster model is left.
                if (judge.exponent and share >= CLOSE_ENOUGH) or (error == last and error):
                    return compiled
                best, held, last = compiled, budget, error
            else:
                self.too_large = budget
            if judge.exponent:
                budget *= min(max(AIM / share, 0.1), 4) if share else 4
            else:
                budget *= 2 if error <= self.limit else 0.25
            if not held < budget < self.too_large:
                budget = math.sqrt(held * self.too_large)
            if not budget or budget < 1.03 * held:
                break
        return best
