"""From each kind of model to an `Export`. The frameworks are imported only when they are needed."""

import importlib.util
import os
import sys
from collections.abc import Mapping
from pathlib import Path
from typing import Any

import numpy as np

from .. import calls
from ..errors import Error
from ..native import Array
from .exported import Export

__all__ = ["Export", "export"]


def require(extra: str) -> None:
    for module in (extra, "torch_mlir", *["onnxscript"] * (extra == "onnx")):
        if not importlib.util.find_spec(module):
            raise Error(f"this model needs {module}; run: pip install 'ridge-mlir[{extra}]'")


def flatten_plain(args: tuple[Any, ...], kwargs: dict[str, Any]) -> list[Array]:
    """The examples for an MLIR function, of which only the shapes are used."""
    if kwargs:
        raise Error("the example inputs of an .mlir file must be a tuple")
    return [calls.from_torch(each) if calls.is_torch(each) else np.asarray(each) for each in args]


def export(
    model: Any,
    inputs: Any = None,
    kwargs: dict[str, Any] | None = None,
    dynamic_shapes: Any = None,
    state_bits: int | None = None,
) -> Export:
    if isinstance(inputs, Mapping):
        inputs, kwargs = (), {**inputs, **(kwargs or {})}
    elif inputs is not None:
        inputs = tuple(inputs) if isinstance(inputs, tuple | list) else (inputs,)
    examples = None if inputs is None and kwargs is None else (inputs or (), kwargs or {})

    torch = sys.modules.get("torch")
    is_module = torch is not None and isinstance(model, torch.nn.Module)
    if dynamic_shapes is not None and not is_module:
        raise Error("dynamic_shapes is for a torch.nn.Module; any other model has its own shapes")
    if is_module or (torch and isinstance(model, torch.export.ExportedProgram)):
        require("torch")
        from . import pytorch

        return pytorch.export(model, examples, dynamic_shapes, state_bits)

    if state_bits:
        raise Error("state_bits is for the buffers of a PyTorch model; no other model has state")
    path = Path(model) if isinstance(model, str | os.PathLike) else None
    if path is None or path.suffix.lower() not in (".onnx", ".mlir", ".mlirbc"):
        given = f"'{path}'" if path else f"a {type(model).__name__}"
        raise Error(
            "the model must be a torch.nn.Module, an ExportedProgram, or the path of an .onnx or "
            f".mlir file, but is {given}"
        )
    if not path.is_file():
        raise Error(f"cannot read '{path}': there is no such file")
    if path.suffix.lower() != ".onnx":
        return Export(path, examples=flatten_plain(*examples) if examples else None)
    require("onnx")
    from . import onnx_model

    return onnx_model.export(path, examples)
