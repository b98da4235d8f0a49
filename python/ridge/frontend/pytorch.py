"""Exports a PyTorch module: torch.export, Ridge's decompositions, and then torch-mlir."""

import contextlib
import inspect
import io
import logging
import sys
import traceback
import warnings
from collections.abc import Iterator, Sequence
from typing import Any

import numpy as np
import torch
from torch.export.graph_signature import ConstantArgument, InputKind, OutputKind, TensorArgument
from torch.utils import _pytree as pytree

from .. import calls
from ..errors import Error, summarize
from ..native import Array
from ..signature import DTYPES, Port, Signature
from ..trees import Tree
from . import decompositions, narrow_state, torch_graph, torch_shapes
from .exported import Export
from .lowering import Refusal

Examples = tuple[tuple[Any, ...], dict[str, Any]]


@contextlib.contextmanager
def explaining_failures() -> Iterator[None]:
    """Turns a failure inside PyTorch into one message, with the line of the user's model."""
    loggers = [logging.getLogger(f"torch.{name}") for name in ("fx", "_subclasses.fake_tensor")]
    levels = [logger.level for logger in loggers]
    try:
        for logger in loggers:
            logger.setLevel(logging.CRITICAL)
        # torch.export prints the graph so far before it fails.
        with warnings.catch_warnings(), contextlib.redirect_stderr(io.StringIO()) as printed:
            warnings.simplefilter("ignore", FutureWarning)
            yield
        print(printed.getvalue(), end="", file=sys.stderr)
    except Error:
        raise
    except Exception as error:
        frames = traceback.extract_tb(error.__traceback__)
        own = [frame for frame in frames if torch_graph.is_users(frame.filename)]
        place = f" at {own[-1].filename}:{own[-1].lineno} ({own[-1].line})" if own else ""
        # What is wrong with dynamic shapes is said after the first line.
        is_about_shapes = "Constraints violated" in str(error)
        reason = str(error).strip() if is_about_shapes else summarize(error)
        raise Error(f"torch.export fails{place}: {reason}") from None
    finally:
        for logger, level in zip(loggers, levels, strict=True):
            logger.setLevel(level)


def trace(module: torch.nn.Module, examples: Examples, dynamic_shapes: Any = None) -> Any:
    """The module as torch.export's program."""
    if isinstance(dynamic_shapes, torch.export.ShapesCollection | torch.export.AdditionalInputs):
        dynamic_shapes = dynamic_shapes.dynamic_shapes(module, *examples)
    # torch.export would take one tensor that is given twice for the same argument ever after, and
    # would fix the strides of one that is not contiguous.
    args, kwargs = pytree.tree_map_only(
        torch.Tensor, lambda x: x.detach().clone(memory_format=torch.contiguous_format), examples
    )
    args, kwargs = torch_shapes.grow_dynamic_ones(module, args, kwargs, dynamic_shapes)
    with torch.no_grad():
        program = torch.export.export(module, args, kwargs, dynamic_shapes=dynamic_shapes)
    restore_buffers(program)
    return program


def restore_buffers(program: Any) -> None:
    """A buffer that `forward` reaches through some other object, as it does those of the
    StaticCache of transformers, is exported as a constant, which cannot be updated.
    """
    stored, buffers = {**program.state_dict, **program.constants}, {}
    for spec, node in zip(program.graph_signature.input_specs, program.graph.nodes, strict=False):
        tensor: Any = stored.get(spec.target)
        if type(tensor) is not torch.Tensor or tensor.layout != torch.strided or not tensor.numel():
            continue
        key = tensor.data_ptr(), tensor.dtype, tensor.shape, tensor.stride()
        if spec.kind == InputKind.BUFFER:
            buffers[key] = node
        elif key in buffers and spec.target in program.constants:
            node.replace_all_uses_with(buffers[key])
            # PyTorch would still see two inputs that share their memory.
            node.meta["val"] = node.meta["val"].clone()
            program.constants[spec.target] = torch.empty_like(tensor)
    program.graph_module.recompile()


def make_tree(spec: Any, leaves: Iterator[Any]) -> Tree:
    """`leaves` are the arguments of a graph's signature."""
    if spec.is_leaf():
        leaf = next(leaves)
        if isinstance(leaf, ConstantArgument):
            return Tree("constant", value=leaf.value)
        return Tree("tensor" if isinstance(leaf, TensorArgument) else "number")
    items = [make_tree(child, leaves) for child in spec.children()]
    if spec.type in (tuple, list):
        return Tree(spec.type.__name__, items)
    if spec.type is dict:
        return Tree("dict", items, list(spec.context))
    node, context = pytree.SUPPORTED_NODES[spec.type], spec.context
    kind, keys = "object", context
    if fields := getattr(context, "_fields", getattr(spec.type, "__match_args__", None)):
        if isinstance(context, type) or issubclass(spec.type, tuple):
            kind, keys = "namedtuple", list(fields)
    # A dataclass lists its tensors, and then its fields that are None.
    if isinstance(keys, list) and keys and isinstance(keys[0], list):
        keys = keys[0]
    is_named = isinstance(keys, list) and all(isinstance(key, str | int) for key in keys)
    keys = list(keys) if is_named and len(keys) == len(items) else []
    return Tree(kind, items, keys, make=lambda parts: node.unflatten_fn(parts, context))


def name_arguments(model: Any, program: Any, count: int, keywords: list[str]) -> tuple[Any, ...]:
    """The names of `count` positional arguments, and the order in which all can be positional."""
    if not isinstance(model, torch.nn.Module):
        known = program.module_call_graph[0].signature.forward_arg_names or []
        names = known[:count] if len(known) >= count else [f"arg{i}" for i in range(count)]
        return names, names
    order: list[str] = []
    for parameter in inspect.signature(model.forward).parameters.values():
        if parameter.kind == parameter.VAR_POSITIONAL:
            order += [f"{parameter.name}[{i}]" for i in range(count - len(order))]
        elif parameter.kind in (parameter.POSITIONAL_ONLY, parameter.POSITIONAL_OR_KEYWORD):
            if len(order) >= count and parameter.name not in keywords:
                break
            order.append(parameter.name)
    order += [f"arg{i}" for i in range(len(order), count)]
    return order[:count], order


def make_port(name: str, value: Any) -> Port:
    dtype = calls.dtype_name(value)
    if dtype not in DTYPES.values():
        raise Error(f"'{name}' has the type {dtype}, which Ridge does not support")
    return Port(name, dtype, [size if isinstance(size, int) else -1 for size in value.shape])


def to_array(tensor: torch.Tensor) -> Array:
    return np.asarray(calls.from_torch(tensor), order="C")


class Interface:
    """Sorts the placeholders and the results of a functional program by their roles."""

    def __init__(self, model: Any, program: Any) -> None:
        graph, specs = program.graph, program.graph_signature
        placeholders = [node for node in graph.nodes if node.op == "placeholder"]
        results = list(zip(specs.output_specs, graph.output_node().args[0], strict=True))
        stored = {**program.state_dict, **program.constants}
        changes = {
            spec.target: node for spec, node in results if spec.kind != OutputKind.USER_OUTPUT
        }
        # The nodes of the user's tensors, of the state and of the constants.
        users: dict[str, Any] = {}
        state: dict[str, Any] = {}
        self.constants: dict[Any, tuple[str, Array]] = {}
        for spec, node in zip(specs.input_specs, placeholders, strict=True):
            if spec.kind == InputKind.USER_INPUT:
                if isinstance(spec.arg, TensorArgument):
                    users[spec.arg.name] = node
                elif not isinstance(spec.arg, ConstantArgument):
                    raise Error(f"argument '{node.name}' is a dynamic number; pass it as a tensor")
            elif not isinstance(stored.get(spec.target), torch.Tensor):
                raise Error(f"cannot compile '{spec.target or node.name}', which is not a tensor")
            elif spec.target in changes:
                state[spec.target] = node
            elif node.users:
                tensor = stored[spec.target]
                array = calls.as_array(tensor, make_port(spec.target, tensor))
                self.constants[node] = spec.target, np.asarray(array, order="C")
        self.state = [to_array(stored[name]).copy() for name in state]

        given = (spec.arg for spec in specs.input_specs if spec.kind == InputKind.USER_INPUT)
        self.call = make_tree(program.call_spec.in_spec, given)
        by_position, by_name = self.call.items
        names, order = name_arguments(model, program, len(by_position.items), by_name.keys)
        trees = dict(zip(names + by_name.keys, by_position.items + by_name.items, strict=True))
        nodes = iter(users.items())
        leaves = {name: [(leaf, *next(nodes)) for leaf in tree.leaf_names(name)]
                  for name, tree in trees.items()}  # fmt: skip
        # Keyword arguments that come next in `forward` may be given by position too.
        self.names = [*order, *(name for name in trees if name not in order)]
        inputs = [leaf for name in self.names for leaf in leaves[name]]
        self.example_names = names, by_name.keys
        self.arguments = [node for _, _, node in inputs] + list(state.values())

        returned = [(spec.arg, n) for spec, n in results if spec.kind == OutputKind.USER_OUTPUT]
        result = make_tree(program.call_spec.out_spec, (arg for arg, _ in returned))
        outputs = [
            torch_graph.as_tensor(graph, node)
            for arg, node in returned
            if not isinstance(arg, ConstantArgument)
        ]
        updated = {i: changes[key] for i, (_, key, _) in enumerate(inputs) if key in changes}
        self.results = [*outputs, *updated.values(), *(changes[name] for name in state)]
        ports = [make_port(name, node.meta["val"]) for name, _, node in inputs]
        self.signature = Signature(
            self.names,
            [trees[name] for name in self.names],
            len(order),
            result,
            ports,
            [
                make_port(name, node.meta["val"])
                for name, node in zip(result.leaf_names("result"), outputs, strict=True)
            ],
            updated=list(updated),
            state=[make_port(name, stored[name]) for name in state],
        )

    def run_eagerly(self, module: torch.nn.Module, arrays: Sequence[Array]) -> list[Array]:
        """Leaves the arrays and the module's buffers as they were."""
        signature = self.signature
        tensors = [
            calls.to_torch(array.copy(), port.dtype)
            for array, port in zip(arrays, signature.inputs, strict=True)
        ]
        remaining = iter(tensors)
        values = {
            name: tree.build(remaining)
            for name, tree in zip(signature.names, signature.arguments, strict=True)
        }
        positional, keywords = self.example_names
        own = {**dict(module.named_buffers()), **dict(module.named_parameters())}
        state = {port.name: own[port.name].clone() for port in signature.state if port.name in own}
        before = [(own[name], own[name].clone()) for name in state]
        args, kwargs = tuple(values[n] for n in positional), {n: values[n] for n in keywords}
        try:
            with torch.no_grad():
                result = torch.func.functional_call(module, state, args, kwargs)
        except Exception as error:
            raise Error(f"the model fails in PyTorch: {summarize(error)}") from None
        finally:
            # The model may have reached them in some other way than as its attributes.
            for buffer, contents in before:
                buffer.data.copy_(contents)
        outputs = [
            leaf
            for leaf, tree in zip(
                pytree.tree_leaves(result), signature.result.leaves(), strict=True
            )
            if tree.kind != "constant"
        ]
        outputs += [tensors[position] for position in signature.updated]
        return [
            to_array(each) if isinstance(each, torch.Tensor) else np.array(each) for each in outputs
        ]


def lower(
    model: Any, program: Any, state_bits: int | None, refused: frozenset[Any] = frozenset()
) -> tuple[Any, ...]:
    """The program's `Interface`, its MLIR text and its weights.

    When torch-mlir refuses an op that PyTorch defines by simpler ones, this tries again with those.
    """
    with explaining_failures():
        functional = torch_graph.decompose(program, refused)
    interface = Interface(model, functional)
    if state_bits:
        narrow_state.narrow(functional.graph, interface, state_bits)
    signature = interface.signature
    inputs = interface.arguments[: len(signature.inputs)]
    signature.conditions = torch_shapes.find_conditions(program, functional, inputs, signature)
    try:
        return interface, *torch_graph.lower(
            functional.graph, interface.arguments, interface.constants, interface.results
        )
    except Refusal as refusal:
        if refusal.target in refused or not decompositions.find_definition(refusal.target):
            raise
        try:
            return lower(model, program, state_bits, refused | {refusal.target})
        except Error as error:
            # The first refusal says more, unless the attempt got past that op.
            is_past = isinstance(error, Refusal) and not str(error.target).startswith("prims.")
            raise (error if is_past else refusal) from None


def export(
    model: Any, examples: Examples | None, dynamic_shapes: Any = None, state_bits: int | None = None
) -> Export:
    is_module = isinstance(model, torch.nn.Module)
    if is_module and examples is None:
        raise Error("a torch.nn.Module needs example inputs: ridge.compile(model, (x,))")
    with explaining_failures():
        if examples:
            examples = pytree.tree_map_only(np.ndarray, torch.tensor, examples)
        program = trace(model, examples, dynamic_shapes) if is_module and examples else model
        torch_graph.refuse_training(program)
    interface, text, weights = lower(model, program, state_bits)
    signature = interface.signature
    result = Export(text, weights, signature, interface.state, framework="PyTorch")
    if examples := examples or program.example_inputs:
        result.examples = [
            np.asarray(calls.as_array(value, port), order="C")
            for value, port in zip(signature.flatten(*examples), signature.inputs, strict=True)
        ]
        signature.check_shapes([each.shape for each in result.examples])
        result.reference = lambda arrays: interface.run_eagerly(
            model if is_module else model.module(), arrays
        )
    return result
