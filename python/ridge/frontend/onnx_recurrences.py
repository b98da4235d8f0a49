"""ONNX's LSTM and GRU over a sequence of known length, step by step.

torch-mlir multiplies a step's input and state by each gate's weights apart: eight small products
in a step of an LSTM. Here the inputs of all steps go through one product, and a step has one more.
Any other form of these ops is left to torch-mlir.
"""

from collections.abc import Callable, Sequence
from typing import Any

from onnx import TensorProto

from .onnx_builder import Builder

# Each step is code of its own, which takes time to compile.
MOST_STEPS = 256
PLAIN_ATTRIBUTES = {"direction", "hidden_size", "layout", "linear_before_reset", "input_forget"}

# Takes what the step's input and what the hidden state add to the gates, their
# size, and then the states.
Cell = Callable[..., list[str]]


def get_gate(b: Builder, gates: str, number: int, size: int) -> str:
    return b.Slice(gates, [number * size], [(number + 1) * size], [1])


def unroll(
    b: Builder, inputs: Sequence[str], given: dict[str, Any], cell: Cell, state_count: int
) -> list[str] | None:
    """`inputs` and `given` are the node's. The first of the cell's states is the hidden one."""
    x, weights, recurrence, bias, lengths, *rest = [*inputs, *[""] * (8 - len(inputs))]
    starts, peepholes = rest[:state_count], rest[2]
    shape, recurrence_shape = b.shape(x) or [-1], b.shape(recurrence) or [-1]
    if lengths or peepholes or given.get("layout") or given.keys() - PLAIN_ATTRIBUTES:
        return None
    if not 0 < shape[0] <= MOST_STEPS or -1 in recurrence_shape:
        return None
    if b.element(x) != TensorProto.FLOAT:
        return None
    directions, width, size = recurrence_shape
    zeros = b.Expand(0.0, b.Concat(b.Slice(b.Shape(x), [1], [2]), [size], axis=0))

    def get_item(values: str, position: int) -> str:
        return b.Squeeze(b.Slice(values, [position], [position + 1]), [0])

    def stack(items: Sequence[str], axis: int) -> str:
        return b.Concat(*(b.Unsqueeze(each, [axis]) for each in items), axis=axis)

    def project(values: str, matrices: str, direction: int, half: int) -> str:
        product = b.MatMul(values, b.Transpose(get_item(matrices, direction)))
        if not bias:
            return product
        part = b.Slice(get_item(bias, direction), [half * width], [(half + 1) * width])
        return b.Add(product, part)

    sequences, last_states = [], []
    for direction in range(directions):
        is_reversed = direction == 1 or given.get("direction") == b"reverse"
        order = -1 if is_reversed else 1
        states = [get_item(start, direction) if start else zeros for start in starts]
        from_inputs, hidden = project(x, weights, direction, 0), []
        for step in range(shape[0])[::order]:
            from_state = project(states[0], recurrence, direction, 1)
            states = cell(get_item(from_inputs, step), from_state, size, *states)
            hidden.append(states[0])
        sequences.append(stack(hidden[::order], 0))
        last_states.append(states)
    outputs = [stack(sequences, 1), *(stack(each, 0) for each in zip(*last_states, strict=True))]
    return outputs[: len(b.node.output)]


def lstm(b: Builder, *inputs: str, **given: Any) -> Any:
    def cell(from_input: str, from_state: str, size: int, _: str, memory: str) -> list[str]:
        gates = b.Add(from_input, from_state)
        admit, emit, keep = (b.Sigmoid(get_gate(b, gates, n, size)) for n in range(3))
        candidate = b.Tanh(get_gate(b, gates, 3, size))
        memory = b.Add(b.Mul(keep, memory), b.Mul(admit, candidate))
        return [b.Mul(emit, b.Tanh(memory)), memory]

    return None if given.get("input_forget") else unroll(b, inputs, given, cell, 2)


def gru(b: Builder, *inputs: str, **given: Any) -> Any:
    def cell(from_input: str, from_state: str, size: int, hidden: str) -> list[str]:
        x, h = ([get_gate(b, each, n, size) for n in range(3)] for each in (from_input, from_state))
        keep, reset = b.Sigmoid(b.Add(x[0], h[0])), b.Sigmoid(b.Add(x[1], h[1]))
        candidate = b.Tanh(b.Add(x[2], b.Mul(reset, h[2])))
        return [b.Add(candidate, b.Mul(keep, b.Sub(hidden, candidate)))]

    # Otherwise the state is reset before its product, and a step needs two.
    return unroll(b, inputs, given, cell, 1) if given.get("linear_before_reset") else None
