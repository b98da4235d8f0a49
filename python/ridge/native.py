"""The C API of libRidge.so, through ctypes, which releases the GIL around each call."""

import ctypes
import functools
import math
import os
import threading
import weakref
from collections.abc import Callable, Mapping, Sequence
from ctypes import POINTER, c_bool, c_double, c_int, c_int64, c_size_t, c_void_p
from dataclasses import dataclass
from pathlib import Path
from typing import Any

import numpy as np
from numpy.typing import NDArray

from .errors import Error, warn

Array = NDArray[Any]

MAX_RANK = 16
# A RidgeTensor is its data, its allocation and its shape, of 64 bits each.
TENSOR_WORDS = 2 + MAX_RANK


class StringRef(ctypes.Structure):
    _fields_ = [("data", ctypes.c_char_p), ("length", c_size_t)]

    @classmethod
    def of(cls, text: "str | bytes | os.PathLike[str]") -> "StringRef":
        data = os.fsencode(text)
        return cls(data, len(data))

    def __bytes__(self) -> bytes:
        # Reading `data` itself would stop at the first zero.
        return ctypes.string_at(c_void_p.from_buffer(self), self.length)

    def __str__(self) -> str:
        return bytes(self).decode(errors="replace")


Callback = ctypes.CFUNCTYPE(None, StringRef, c_void_p)


class Weights(ctypes.Structure):
    _fields_ = [("name", StringRef), ("data", c_void_p), ("bytes", c_size_t)]


class CompileRequest(ctypes.Structure):
    _fields_ = [
        ("source", StringRef),
        ("path", StringRef),
        ("weights", POINTER(Weights)),
        ("numWeights", c_size_t),
        ("function", StringRef),
        ("options", StringRef),
        ("onStep", Callback),
        ("onWarning", Callback),
        ("updates", POINTER(c_int64)),
        ("numUpdates", c_size_t),
    ]

    @classmethod
    def of(
        cls,
        source: str | Path,
        weights: Mapping[str, Array],
        function: str,
        options: str,
        on_step: Callable[[str], None],
    ) -> "CompileRequest":
        """`source` is MLIR text or its file. The weights must be contiguous."""
        entries = [
            Weights(StringRef.of(name), data.ctypes.data, data.nbytes)
            for name, data in weights.items()
        ]
        return cls(
            StringRef() if isinstance(source, Path) else StringRef.of(source.encode()),
            StringRef.of(source if isinstance(source, Path) else "export"),
            (Weights * len(entries))(*entries),
            len(entries),
            StringRef.of(function),
            StringRef.of(options),
            Callback(lambda step, _: on_step(str(step))),
        )


class Tensor(ctypes.Structure):
    _fields_ = [("data", c_void_p), ("allocation", c_void_p), ("shape", c_int64 * MAX_RANK)]


Measure = ctypes.CFUNCTYPE(c_double, POINTER(Tensor), POINTER(Tensor), c_void_p)


class Calibration(ctypes.Structure):
    _fields_ = [
        ("arguments", POINTER(Tensor)),
        ("numCalls", c_size_t),
        ("numArguments", c_size_t),
        ("measure", Measure),
        ("numResults", c_size_t),
    ]


class Type(ctypes.Structure):
    _fields_ = [
        ("kind", c_int),
        ("element", StringRef),
        ("rank", c_size_t),
        ("shape", POINTER(c_int64)),
    ]


# The result and the parameters. A struct of one member is passed as that member is.
PROTOTYPES: dict[str, list[Any]] = {
    "ridgeTargetLoad": [c_void_p, StringRef, Callback, c_void_p],
    "ridgeTargetPrint": [None, c_void_p, Callback, c_void_p],
    "ridgeTargetDestroy": [None, c_void_p],
    "ridgeProgramCompile": [c_void_p, POINTER(CompileRequest), Callback, c_void_p],
    "ridgeCalibrate": [
        *(c_bool, POINTER(CompileRequest), POINTER(Calibration)),
        *(StringRef, Callback, c_void_p),
    ],
    "ridgeProgramLoad": [c_void_p, StringRef, Callback, c_void_p],
    "ridgeProgramSave": [c_bool, c_void_p, StringRef, StringRef, Callback, c_void_p],
    "ridgeProgramDestroy": [None, c_void_p],
    "ridgeProgramCanRun": [c_bool, c_void_p],
    "ridgeProgramGetNotes": [StringRef, c_void_p],
    "ridgeProgramGetReport": [StringRef, c_void_p, StringRef],
    "ridgeProgramGetNumArguments": [c_size_t, c_void_p],
    "ridgeProgramGetNumResults": [c_size_t, c_void_p],
    "ridgeProgramGetArgumentType": [Type, c_void_p, c_size_t],
    "ridgeProgramGetResultType": [Type, c_void_p, c_size_t],
    "ridgeResultFree": [None, c_void_p],
}


def library_path() -> Path:
    if named := os.environ.get("RIDGE_LIBRARY"):
        return Path(named)
    package = Path(__file__).resolve().parent
    # In a wheel, in a checkout, and in a tree from `cmake --install`.
    for folder in ("lib", "../../build/lib", "../../../../lib"):
        if (path := package / folder / "libRidge.so").exists():
            return path
    raise Error("libRidge.so is not built; run utils/setup.sh, or set RIDGE_LIBRARY to its path")


@functools.cache
def library() -> ctypes.CDLL:
    try:
        loaded = ctypes.CDLL(str(library_path()))
    except OSError as error:
        raise Error(f"cannot load Ridge's library: {error}") from None
    for name, (result, *parameters) in PROTOTYPES.items():
        function = getattr(loaded, name)
        function.restype, function.argtypes = result, parameters
    # Declared parameters would double the time of this call.
    loaded.ridgeProgramRun.restype = c_bool
    return loaded


last_error = threading.local()
ON_ERROR = Callback(lambda message, _: setattr(last_error, "message", str(message)))


def checked(function: Callable[..., Any], *arguments: Any) -> Any:
    """Calls a function that ends in `onError, userData`, and raises what that is told."""
    if not (result := function(*arguments, ON_ERROR, None)):
        raise Error(last_error.message)
    return result


def describe_target(name_or_path: str) -> bytes:
    """The target, as the contents of a target file."""
    target = checked(library().ridgeTargetLoad, StringRef.of(name_or_path))
    pieces: list[bytes] = []
    library().ridgeTargetPrint(target, Callback(lambda text, _: pieces.append(bytes(text))), None)
    library().ridgeTargetDestroy(target)
    return b"".join(pieces)


def calibrate(
    request: CompileRequest,
    inputs: Sequence[Sequence[Array]],
    path: Path,
    results: Sequence[tuple[Any, int]],
    measure: Callable[[list[Array], list[Array]], float] | None,
) -> None:
    """Writes the statistics of the contiguous `inputs`. `measure(got, want)` is given the first
    results of a call, of which `results` has the NumPy types and the ranks.
    """
    failures: list[BaseException] = []

    def view(tensor: Tensor, dtype: Any, rank: int) -> Array:
        shape = tensor.shape[:rank]
        memory = ctypes.c_char * (math.prod(shape) * dtype.itemsize)
        return np.ndarray(shape, dtype, memory.from_address(tensor.data or 1))

    def on_results(*lists: Any) -> float:
        assert measure
        try:
            return measure(*([view(x[i], *t) for i, t in enumerate(results)] for x in lists[:2]))
        except BaseException as failure:  # It cannot pass through C, so it is raised below.
            failures.append(failure)
            return math.nan

    tensors = [Tensor(each.ctypes.data, None, each.shape) for call in inputs for each in call]
    calibration = Calibration(
        (Tensor * len(tensors))(*tensors),
        len(inputs),
        len(inputs[0]),
        Measure(on_results) if measure else Measure(),
        len(results),
    )
    try:
        checked(library().ridgeCalibrate, request, calibration, StringRef.of(path))
    finally:
        if failures:
            raise failures[0] from None


@dataclass(frozen=True)
class PortType:
    """An argument or a result of the compiled function. Dynamic sizes are -1."""

    kind: str
    element: str
    shape: tuple[int, ...]


class Program:
    """Owns a RidgeProgram."""

    def __init__(self, address: int) -> None:
        self.handle = c_void_p(address)
        # At exit, a daemon thread may still be running the code.
        weakref.finalize(self, library().ridgeProgramDestroy, self.handle).atexit = False
        self.arguments, self.results = self._types("Argument"), self._types("Result")
        self.can_run: bool = library().ridgeProgramCanRun(self.handle)

    def _types(self, role: str) -> list[PortType]:
        count = getattr(library(), f"ridgeProgramGetNum{role}s")(self.handle)
        get = getattr(library(), f"ridgeProgramGet{role}Type")
        kinds = ("tensor", "memref", "scalar")
        return [
            PortType(kinds[each.kind], str(each.element), tuple(each.shape[: each.rank]))
            for each in (get(self.handle, position) for position in range(count))
        ]

    @classmethod
    def compile(cls, request: CompileRequest, updates: Sequence[int] = ()) -> "Program":
        """`updates` has, for each result, the argument that it overwrites or -1."""
        warnings: list[str] = []
        request.onWarning = Callback(lambda message, _: warnings.append(str(message)))
        if max(updates, default=-1) >= 0:
            request.updates, request.numUpdates = (c_int64 * len(updates))(*updates), len(updates)
        program = cls(checked(library().ridgeProgramCompile, request))
        for message in warnings:
            warn(message)
        return program

    @classmethod
    def load(cls, path: Path) -> "Program":
        return cls(checked(library().ridgeProgramLoad, StringRef.of(path)))

    def save(self, path: Path, notes: bytes = b"") -> None:
        # To the library, a bare "-" is standard output.
        name = StringRef.of(path.absolute())
        checked(library().ridgeProgramSave, self.handle, name, StringRef.of(notes))

    def notes(self) -> bytes:
        return bytes(library().ridgeProgramGetNotes(self.handle))

    def report(self, format: str) -> str:
        return str(library().ridgeProgramGetReport(self.handle, StringRef.of(format)))
