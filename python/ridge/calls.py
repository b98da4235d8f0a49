"""Passes NumPy arrays and PyTorch tensors to a program, and wraps what comes back.

This is all the overhead of a call, so the common case does as little as it can: an array that is
ready costs one look at its buffer, and a result is a view of the memory that the code wrote.
"""

import ctypes
import functools
import struct
import sys
from collections.abc import Sequence
from typing import Any, ClassVar

import numpy as np

from . import native, trees
from .errors import Error
from .native import MAX_RANK, TENSOR_WORDS, Array, Program
from .signature import Port, Signature

# Fails unless the array is contiguous and writable. It is the quickest way to an address.
view_buffer = (ctypes.c_char * 0).from_buffer


class ResultMemory(ctypes.Array[ctypes.c_char]):
    """The `base` of a result, which frees it. Its length is nominal: only the shape is known."""

    _type_ = ctypes.c_char
    _length_ = 1 << 48
    __slots__ = ("allocation",)
    allocation: int
    # Kept here, since the module's globals may be gone before the last result is.
    free: ClassVar[Any]

    def __del__(self) -> None:
        self.free(self.allocation)


def carrier(dtype: str) -> np.dtype[Any]:
    """NumPy has no bfloat16, so that travels as its bits."""
    return np.dtype("int16" if dtype == "bfloat16" else dtype)


def is_torch(value: Any) -> bool:
    torch = sys.modules.get("torch")
    return torch is not None and isinstance(value, torch.Tensor)


def dtype_name(value: Any) -> str:
    return str(value.dtype).removeprefix("torch.") if is_torch(value) else str(value.dtype.name)


def from_torch(tensor: Any) -> Array:
    """A view of the tensor, in its carrier type."""
    torch = sys.modules["torch"]
    if tensor.dtype is torch.bfloat16:
        tensor = tensor.detach().view(torch.int16)
    array: Array = tensor.numpy(force=True)
    return array


def to_torch(array: Array, dtype: str) -> Any:
    torch = sys.modules["torch"]
    tensor = torch.from_numpy(array)
    return tensor.view(torch.bfloat16) if dtype == "bfloat16" else tensor


def typed(array: Array, port: Port) -> Any:
    """An array in its carrier type, as an argument."""
    return to_torch(array, port.dtype) if port.dtype == "bfloat16" else array


def to_numpy(array: Array, dtype: str) -> Array:
    """Widens the bits of bfloat16 to float32."""
    if dtype != "bfloat16":
        return array
    return np.asarray(array.astype(np.int32) << 16).view(np.float32)


def as_array(value: Any, port: Port, either_sign: bool = False) -> Array:
    """A view of an argument, in its carrier type."""
    expected = f"argument '{port.name}': expected"
    if type(value) in (bool, int, float, complex) and not port.shape:
        dtype = carrier(port.dtype)
        kinds = {bool: "b", int: "iufc", float: "fc"}.get(type(value), "c")
        if port.dtype != "bfloat16" and dtype.kind in kinds:
            if dtype.kind not in "iu" or np.iinfo(dtype).min <= value.real <= np.iinfo(dtype).max:
                return np.array(value, dtype)
        raise Error(f"{expected} {port.dtype}, but got {value!r}")
    if not (isinstance(value, np.ndarray | np.generic) or is_torch(value)):
        raise Error(f"{expected} a tensor of {port.dtype}, but got {trees.describe(value)}")
    given = dtype_name(value)
    if given != port.dtype and not (either_sign and given == f"u{port.dtype}"):
        raise Error(f"{expected} {port.dtype}, but got {given}")
    if not is_torch(value):
        array = np.asarray(value)
        return array.view(np.int16) if given == "bfloat16" else array
    if not value.is_cpu or str(value.layout) != "torch.strided":
        raise Error(
            f"{expected} a dense tensor on the CPU, but got {value.layout} on {value.device}"
        )
    return from_torch(value)


def find_address(value: Any, dtype: str) -> int:
    """Of a plain PyTorch tensor of `dtype` that can be read where it is, or else 0."""
    torch = sys.modules.get("torch")
    is_ready = (
        torch
        and type(value) is torch.Tensor
        and value.dtype is getattr(torch, dtype)
        and value.is_cpu
        and value.is_contiguous()
        and not (value.is_neg() or value.is_conj())
    )
    return value.data_ptr() if is_ready else 0


class Caller:
    """Calls a program on flat lists of tensors, from any number of threads."""

    def __init__(self, program: Program, signature: Signature, either_sign: bool) -> None:
        self.program, self.either_sign = program, either_sign
        # The state is kept in its carrier type.
        state = [Port(p.name, carrier(p.dtype).name, p.shape) for p in signature.state]
        self.ports = [*signature.inputs, *state]
        # What an array's type must be for it to need no closer look.
        self.ready = [None if p.dtype == "bfloat16" else np.dtype(p.dtype) for p in self.ports]
        self.written = [i for i, each in enumerate(program.arguments) if each.kind == "memref"]
        # An update that is written in place is no result.
        updates = [*signature.updated, *range(len(signature.inputs), len(self.ports))]
        returned = [*signature.outputs, *(self.ports[i] for i in updates if i not in self.written)]
        self.results = [
            (TENSOR_WORDS * i, TENSOR_WORDS * i + 2 + len(each.shape), carrier(port.dtype))
            for i, (port, each) in enumerate(zip(returned, program.results, strict=True))
        ]
        self.result_words = ctypes.c_int64 * (TENSOR_WORDS * len(self.results))
        self.run = native.library().ridgeProgramRun
        ResultMemory.free = native.library().ridgeResultFree

        layouts = [f"Q8x{len(p.shape)}q{8 * (MAX_RANK - len(p.shape))}x" for p in self.ports]
        count = len(signature.inputs)
        self.pack = struct.Struct("".join(layouts[:count])).pack
        self.pack_state = struct.Struct("".join(layouts[count:])).pack
        self.check_shapes = functools.lru_cache(maxsize=256)(
            lambda *shapes: signature.check_shapes(shapes)
        )

    def describe_state(self, arrays: Sequence[Array]) -> bytes:
        """For `__call__`, for as long as these contiguous arrays live."""
        return self.pack_state(*(n for each in arrays for n in (each.ctypes.data, *each.shape)))

    def __call__(self, values: Sequence[Any], state: bytes = b"") -> list[Array]:
        words: list[int] = []
        shapes, alive = [], []
        for position, value in enumerate(values):
            try:
                is_array = type(value) is np.ndarray
                if is_array:
                    is_ready = value.dtype is self.ready[position]
                    address = ctypes.addressof(view_buffer(value)) if is_ready else 0
                else:
                    address = find_address(value, self.ports[position].dtype)
            except (TypeError, ValueError, BufferError, RuntimeError):
                address = 0
            if not address or address % value.itemsize:
                value = self._convert(value, position)
                alive.append(value)
                address = value.__array_interface__["data"][0]
            shape = value.shape
            shapes.append(shape)
            words.append(address)
            words += shape
        self.check_shapes(*shapes)

        out = self.result_words()
        if not self.run(self.program.handle, self.pack(*words) + state, out, native.ON_ERROR, None):
            raise Error(native.last_error.message)
        results: list[Array] = []
        for start, end, carried in self.results:
            data, allocation, *sizes = out[start:end]
            memory = ResultMemory.from_address(data)
            memory.allocation = allocation
            results.append(np.ndarray(sizes, carried, memory))  # type: ignore[arg-type]
        return results

    def _convert(self, value: Any, position: int) -> Array:
        port = self.ports[position]
        array = as_array(value, port, self.either_sign)
        flags = array.flags
        is_dense = flags.c_contiguous and flags.aligned and array.dtype.isnative
        if position in self.written and not (is_dense and flags.writeable):
            raise Error(
                f"argument '{port.name}': expected a contiguous and writable array, since the "
                "function may write to it, but got one that is not"
            )
        return array if is_dense else np.array(array, array.dtype.newbyteorder("="), order="C")
