"""The buffers that a model updates, as a compiled model holds them between calls."""

import io
import math
from collections.abc import Sequence

import numpy as np

from . import calls
from .native import Array
from .signature import Port, Signature

# A tensor of this size is updated where it is. A smaller one costs little to replace, and then
# stays as it was if the call fails.
IN_PLACE_BYTES = 1 << 16
CACHE_LINE_BYTES = 64


def find_updates(signature: Signature) -> list[int]:
    """For each result of the function, the argument that it is to overwrite, or -1."""
    ports = [*signature.inputs, *signature.state]

    def is_large(port: Port) -> bool:
        size = math.prod(port.shape) * calls.carrier(port.dtype).itemsize
        return -1 in port.shape or size >= IN_PLACE_BYTES

    updated = [*signature.updated, *range(len(signature.inputs), len(ports))]
    return [-1] * len(signature.outputs) + [i if is_large(ports[i]) else -1 for i in updated]


def is_zero(array: Array) -> bool:
    return not array.reshape(-1).view(np.uint8).any()


def allocate(port: Port, values: Array | None) -> Array:
    """Starts on a cache line. Zeros take no memory until they are written."""
    dtype = calls.carrier(port.dtype)
    size = math.prod(port.shape) * dtype.itemsize
    room = np.zeros(size + CACHE_LINE_BYTES, np.uint8)
    start = -room.ctypes.data % CACHE_LINE_BYTES
    array = room[start : start + size].view(dtype).reshape(port.shape)
    if values is not None:
        array[...] = values
    return array


class State:
    def __init__(self, ports: Sequence[Port], initial: Sequence[Array | None]) -> None:
        """An entry of `initial` is None for zeros."""
        self.ports = ports
        self.initial = [None if each is None or is_zero(each) else each for each in initial]
        self.arrays = self.make_initial()

    def make_initial(self) -> list[Array]:
        return [allocate(*each) for each in zip(self.ports, self.initial, strict=True)]

    def write(self, file: io.BytesIO) -> list[int]:
        """Writes the present values, but for the buffers of zeros, whose positions it returns."""
        zeros = [position for position, array in enumerate(self.arrays) if is_zero(array)]
        for position, array in enumerate(self.arrays):
            if position not in zeros:
                file.write(array.tobytes())
        return zeros

    @staticmethod
    def read(file: io.BytesIO, ports: Sequence[Port], zeros: Sequence[int]) -> list[Array | None]:
        arrays = [None if i in zeros else allocate(port, None) for i, port in enumerate(ports)]
        for array in arrays:
            if array is not None:
                file.readinto(array.reshape(-1).view(np.uint8).data)
        return arrays
