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
        self, program: Program, signature: Signature | None, state: Sequence[Array] = ()
    ) -> None:
        """Without a signature it is a plain MLIR function, whose integers have no sign."""
        self._program, self._is_plain = program, signature is None
        self._signature = signature = signature or Signature.of_program(program)
        self._caller = calls.Caller(program, signature, either_sign=self._is_plain)
        self._initial_state, self._state = list(state), list(state)
        self._state_lock = threading.Lock()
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

    def _call_and_update(self, leaves: Sequence[Any]) -> list[Array]:
        signature = self._signature
        targets = []
        for position in signature.updated:
            port = signature.inputs[position]
            targets.append(calls.as_array(leaves[position], port))
            if not targets[-1].flags.writeable or np.isscalar(leaves[position]):
                raise Error(
                    f"argument '{port.name}': expected a writable array, since the model updates "
                    "it, but got a read-only one"
                )
        if signature.state:
            with self._state_lock:
                results = self._caller([*leaves, *self._state])
                self._state = results[-len(signature.state) :]
        else:
            results = self._caller(leaves)
        count = len(signature.outputs)
        for position, target, value in zip(
            signature.updated, targets, results[count:], strict=False
        ):
            np.copyto(target, value)
            if calls.is_torch(leaves[position]):
                sys.modules["torch"].autograd.graph.increment_version(leaves[position])
        return results[:count]

    def reset(self) -> None:
        """Gives the buffers that the model updates the values that they were compiled with."""
        with self._state_lock:
            self._state = list(self._initial_state)

    def report(self) -> Report:
        return Report(self._program)

    def save(self, path: str | os.PathLike[str]) -> None:
        """Writes the code, the weights and the present state, completely or not at all."""
        notes = io.BytesIO()
        if not self._is_plain:
            notes.write(json.dumps(self._signature.to_json()).encode() + b"\n")
            for array in self._state:
                notes.write(array.tobytes())
        self._program.save(Path(path), notes.getvalue())


def load(path: str | os.PathLike[str]) -> Compiled:
    """Opens what `Compiled.save` wrote. The file holds machine code, so it must be trusted."""
    program = Program.load(Path(path))
    notes = io.BytesIO(program.notes())
    if not (line := notes.readline()):
        return Compiled(program, None)
    try:
        signature = Signature.from_json(json.loads(line))
    except (ValueError, KeyError, TypeError):
        raise Error(f"'{path}': its notes were not written by Ridge's Python package") from None
    state = [np.empty(port.shape, calls.carrier(port.dtype)) for port in signature.state]
    for array in state:
        notes.readinto(array.reshape(-1).view(np.uint8).data)
    return Compiled(program, signature, state)
