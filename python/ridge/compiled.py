"""A compiled model: calling it, its report, and its file."""

import html
import io
import json
import os
import sys
import threading
from collections.abc import Callable, Sequence
from pathlib import Path
from typing import Any

import numpy as np

from . import calls
from .errors import Error
from .native import Array, Program
from .signature import Signature
from .state import State


class Report:
    """Each op's predicted time, what limits it, and what was chosen for it."""

    def __init__(self, program: Program) -> None:
        self._views = {name: program.report(name) for name in ("text", "json", "csv", "html")}
        if not self._views["json"]:
            raise Error("the model could not be priced, so it has no report")

    def __repr__(self) -> str:
        return self._views["text"].rstrip()

    def to_dict(self) -> dict[str, Any]:
        """The JSON report, which docs/reports.md describes."""
        return dict(json.loads(self._views["json"]))

    def to_csv(self) -> str:
        return self._views["csv"]

    def to_html(self) -> str:
        """A whole page, which loads nothing else."""
        return self._views["html"]

    def _repr_html_(self) -> str:
        # In a frame, its script and styles leave the notebook's alone.
        page = html.escape(self.to_html())
        return f'<iframe srcdoc="{page}" style="width:100%;height:720px;border:0"></iframe>'


class Compiled:
    """What `ridge.compile` and `ridge.load` return. Call it as the model is called."""

    def __init__(
        self, program: Program, signature: Signature | None, state: Sequence[Array | None] = ()
    ) -> None:
        """Without a signature it is a plain MLIR function, whose integers have no sign."""
        self._program, self._is_plain = program, signature is None
        self._signature = signature = signature or Signature.of_program(program)
        self._caller = calls.Caller(program, signature, either_sign=self._is_plain)
        self._state, self._state_lock = State(signature.state, state), threading.Lock()
        self._described_state = self._caller.describe_state(self._state.arrays)
        # The places of the buffers that each call replaces, and does not write in place.
        first = len(signature.inputs)
        self._replaced = [i for i in range(len(state)) if first + i not in self._caller.written]
        is_flat = signature.positional == len(signature.names) and all(
            tree.kind == "tensor" for tree in signature.arguments
        )
        self._flat_count = len(signature.names) if is_flat else -1
        self._has_bfloat16 = any(port.dtype == "bfloat16" for port in signature.outputs)

    def __repr__(self) -> str:
        return f"<ridge.Compiled ({', '.join(self._signature.names)})>"

    def __call__(self, /, *args: Any, **kwargs: Any) -> Any:
        """Gives PyTorch tensors if any argument is one, and otherwise NumPy arrays."""
        leaves: Sequence[Any] = args
        if kwargs or len(args) != self._flat_count:
            leaves = self._signature.flatten(args, kwargs)
        for leaf in leaves:
            if type(leaf) is not np.ndarray and calls.is_torch(leaf):
                return self._call(leaves, calls.to_torch)
        return self._call(leaves, calls.to_numpy if self._has_bfloat16 else None)

    def _call(self, leaves: Sequence[Any], convert: Callable[[Array, str], Any] | None) -> Any:
        signature = self._signature
        if signature.updated or signature.state:
            results = self._call_and_update(leaves)
        else:
            results = self._caller(leaves)
        if convert:
            ports = signature.outputs
            results = [convert(r, port.dtype) for r, port in zip(results, ports, strict=True)]
        return signature.result.build(iter(results))

    def _run(self, leaves: Sequence[Any], state: bytes) -> tuple[list[Array], list[Array]]:
        """Updates the inputs. Returns the outputs, and the values of the replaced buffers."""
        signature, written = self._signature, self._caller.written
        arguments = list(leaves)
        copies: list[tuple[Array, Array | None]] = []
        for position in signature.updated:
            port = signature.inputs[position]
            target = calls.as_array(leaves[position], port)
            if not target.flags.writeable or np.isscalar(leaves[position]):
                raise Error(
                    f"argument '{port.name}': expected a writable array, since the model updates "
                    "it, but got a read-only one"
                )
            # Each has its new value in a result, in a dense copy, or in itself.
            if position not in written:
                copies.append((target, None))
            elif not (target.flags.carray and target.dtype.isnative):
                dense = np.array(target, target.dtype.newbyteorder("="), order="C")
                arguments[position] = calls.typed(dense, port)
                copies.append((target, dense))
        results = iter(self._caller(arguments, state))
        outputs = [next(results) for _ in signature.outputs]
        for target, value in copies:
            np.copyto(target, next(results) if value is None else value)
        for position in signature.updated:
            if calls.is_torch(leaves[position]):
                sys.modules["torch"].autograd.graph.increment_version(leaves[position])
        return outputs, list(results)

    def _call_and_update(self, leaves: Sequence[Any]) -> list[Array]:
        if not self._signature.state:
            return self._run(leaves, b"")[0]
        with self._state_lock:
            outputs, values = self._run(leaves, self._described_state)
            for position, value in zip(self._replaced, values, strict=True):
                np.copyto(self._state.arrays[position], value)
        return outputs

    def _try(self, arrays: Sequence[Array]) -> list[Array]:
        """The outputs and the updated inputs of a call from the first state. Changes nothing."""
        signature, state = self._signature, self._state.make_initial()
        written = {*signature.updated, *self._caller.written}
        arrays = [each.copy() if i in written else each for i, each in enumerate(arrays)]
        leaves = list(map(calls.typed, arrays, signature.inputs))
        outputs = self._run(leaves, self._caller.describe_state(state))[0]
        return outputs + [arrays[position] for position in signature.updated]

    def reset(self) -> None:
        """Gives the buffers that the model updates the values that they were compiled with."""
        with self._state_lock:
            self._state.arrays = self._state.make_initial()
            self._described_state = self._caller.describe_state(self._state.arrays)

    def report(self) -> Report:
        return Report(self._program)

    def save(self, path: str | os.PathLike[str]) -> None:
        """Writes the code, the weights and the present state, completely or not at all."""
        notes = b""
        if not self._is_plain:
            with self._state_lock:
                zeros = self._state.write(values := io.BytesIO())
            header = json.dumps({**self._signature.to_json(), "zeros": zeros})
            notes = header.encode() + b"\n" + values.getvalue()
        self._program.save(Path(path), notes)


def load(path: str | os.PathLike[str]) -> Compiled:
    """Opens what `Compiled.save` wrote. The file holds machine code, so it must be trusted."""
    program = Program.load(Path(path))
    notes = io.BytesIO(program.notes())
    if not (line := notes.readline()):
        return Compiled(program, None)
    try:
        header = dict(json.loads(line))
        zeros = header.pop("zeros", [])
        signature = Signature.from_json(header)
    except (ValueError, KeyError, TypeError):
        raise Error(f"'{path}': its notes were not written by Ridge's Python package") from None
    return Compiled(program, signature, State.read(notes, signature.state, zeros))
