"""Writes the ONNX nodes of a definition as Python."""

import functools
from collections.abc import Callable
from typing import Any

import numpy as np
from onnx import TensorProto, helper, numpy_helper

# The start of the name of each node that is in its final form.
FINAL = "ridge.final"

UNSIGNED = {
    TensorProto.UINT8: TensorProto.INT32,
    TensorProto.UINT16: TensorProto.INT32,
    TensorProto.UINT32: TensorProto.INT64,
}
# A cast to one of these types goes through the other.
THROUGH: dict[int, int] = {**UNSIGNED, TensorProto.INT16: TensorProto.INT32}


class Builder:
    """Makes the nodes that replace `node`: `b.Add(x, 1.5)` adds one, and names its result."""

    def __init__(self, node: Any, types: dict[str, Any], opset: int) -> None:
        self.node, self.types, self.opset = node, types, opset
        self.nodes: list[Any] = []
        self.stem = f"{next(filter(None, node.output))}.{node.op_type}.{len(types)}"

    def __getattr__(self, op: str) -> Callable[..., str]:
        return functools.partial(self.add, op)

    def add(self, op: str, *inputs: Any, **attributes: Any) -> str:
        """An input is a name or a constant. Python's floats are float32."""
        names = [each if isinstance(each, str) else self.constant(each) for each in inputs]
        result = f"{self.stem}.{len(self.nodes)}"
        name = f"{FINAL}.{result}" if op in (self.node.op_type, "Cast") else ""
        self.nodes.append(
            helper.make_node(op, names, [result], name, self.node.doc_string, **attributes)
        )
        return result

    def constant(self, value: Any) -> str:
        array = np.asarray(value, np.float32 if type(value) is float else None)
        return self.add("Constant", value=numpy_helper.from_array(array))

    def element(self, name: str) -> int:
        """TensorProto.UNDEFINED if it is not known."""
        return int(self.types[name].tensor_type.elem_type) if name in self.types else 0

    def shape(self, name: str) -> list[int] | None:
        """Dynamic sizes are -1."""
        if name not in self.types or not self.types[name].tensor_type.HasField("shape"):
            return None
        dims = self.types[name].tensor_type.shape.dim
        return [dim.dim_value if dim.HasField("dim_value") else -1 for dim in dims]

    def floats(self, name: str) -> str:
        return self.add("Cast", name, to=TensorProto.FLOAT)

    def cast(self, name: str, to: int) -> str:
        """torch-mlir converts a float as if to a signed type, and has no cast to some types."""
        if to not in THROUGH:
            return self.add("Cast", name, to=to)
        whole = self.add("Cast", name, to=THROUGH[to])
        if to == TensorProto.UINT8:
            return self.add("Cast", whole, to=to)
        # It does convert the operands of a sum to the type of the first.
        return self.add("Add", np.zeros((), helper.tensor_dtype_to_np_dtype(to)), whole)
