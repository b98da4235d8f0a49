"""Compiles a PyTorch, ONNX or MLIR model into a fast callable. docs/python.md is the manual."""

import sys

from .compiled import Compiled, Report, load
from .compiler import compile
from .errors import Error, RidgeWarning

__all__ = ["Compiled", "Error", "Report", "RidgeWarning", "compile", "load"]

# An installed package has an entry point for this, and a checkout has none.
if "torch" in sys.modules:
    from .backend import register

    register()
