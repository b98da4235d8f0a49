"""`torch.compile(model, backend="ridge")`, for inference.

Dynamo hands over a graph whose arguments include the parameters, and shares it between modules of
one class. Ridge needs parameters as constants, so a graph has variants: one for each set of
parameters and, where the export had to fix them, of sizes. A call takes the first that fits.
"""

from collections.abc import Callable, Sequence
from typing import Any

import torch

from . import calls, frontend
from .compiled import Compiled
from .compiler import compile_export
from .errors import Error, warn
from .progress import Progress

MAX_VARIANTS = 64
# The elements of each parameter that every call looks at.
WATCHED_ELEMENTS = 32


def register() -> None:
    if "ridge" not in torch.compiler.list_backends(exclude_tags=()):
        torch._dynamo.register_backend(ridge_backend, "ridge")


def ridge_backend(
    graph: torch.fx.GraphModule, examples: Sequence[Any], options: dict[str, Any] | None = None
) -> Callable[..., Any]:
    """`options` are `check`, `cache` and those of ridge-optimize."""
    return Dispatcher(graph, examples, dict(options or {}))


class Frozen:
    """A parameter as it was when it was compiled in.

    An update through `.data` leaves its version as it was, so some elements are watched too.
    """

    def __init__(self, tensor: torch.Tensor) -> None:
        self.tensor = tensor
        array = calls.from_torch(tensor)
        while array.ndim > 1 and not array.flags.c_contiguous and array.size:
            array = array[0]
        self.watched = array.reshape(-1)[:: array.size // WATCHED_ELEMENTS | 1]
        self.stamp = self.make_stamp()

    def make_stamp(self) -> tuple[int, int, bytes]:
        version = 0 if self.tensor.is_inference() else self.tensor._version
        return version, self.tensor.data_ptr(), self.watched.tobytes()


class Function(torch.nn.Module):
    """The graph as a function of its changing tensors alone."""

    def __init__(self, graph: torch.fx.GraphModule, sources: list[tuple[Any, ...]]) -> None:
        super().__init__()
        self.graph, self.sources = graph, sources

    def forward(self, *inputs: torch.Tensor) -> Any:
        def fetch(kind: str, *where: Any) -> Any:
            if kind == "buffer":
                return getattr(self, where[0])
            if kind == "size":
                return inputs[where[0]].shape[where[1]]
            return inputs[where[0]] if kind == "input" else where[0]

        # Interpreted, each op keeps its line in the user's model.
        with torch.fx.traceback.preserve_node_meta():
            return torch.fx.Interpreter(self.graph).run(*(fetch(*each) for each in self.sources))


class NoGradient(torch.autograd.Function):
    """Makes `backward` an error, where it would silently leave Ridge's part out."""

    @staticmethod
    def forward(context: Any, call: Callable[[], Any], *inputs: Any) -> Any:
        return tuple(call())

    @staticmethod
    def backward(context: Any, *gradients: Any) -> Any:
        raise Error('the backend "ridge" is for inference, and computes no gradients')


class Variant:
    def __init__(self, compiled: Compiled, frozen: list[Frozen], numbers: list[Any]) -> None:
        self.compiled, self.frozen, self.numbers = compiled, frozen, numbers

    def is_stale(self) -> bool:
        return any(each.make_stamp() != each.stamp for each in self.frozen)

    def accepts(self, inputs: Sequence[torch.Tensor]) -> bool:
        try:
            self.compiled._caller.check_shapes(*(tuple(each.shape) for each in inputs))
        except Error:
            return False
        return True


class Dispatcher:
    def __init__(
        self, graph: torch.fx.GraphModule, examples: Sequence[Any], options: dict[str, Any]
    ) -> None:
        self.graph, self.options = graph, options
        self.variants: list[Variant] = []
        self.is_eager = False
        nodes = graph.graph.find_nodes(op="placeholder")
        self.names = [node.name for node in nodes]
        fakes = [node.meta["example_value"] for node in nodes]
        # Positions among the arguments, by role. A tensor that the graph updates has a version.
        self.constants, self.inputs, self.numbers = [], [], []
        for position, (node, value, fake) in enumerate(zip(nodes, examples, fakes, strict=True)):
            is_static = node.meta.get("tensor_dict", {}).get("_dynamo_static_input_type")
            if not isinstance(value, torch.Tensor):
                self.numbers.append(position)
            elif (is_static or isinstance(value, torch.nn.Parameter)) and not is_updated(fake):
                self.constants.append(position)
            else:
                self.inputs.append(position)
        self.dynamic_axes = [
            {axis: str(n) for axis, n in enumerate(fakes[i].shape) if isinstance(n, torch.SymInt)}
            for i in self.inputs
        ]
        # A number that is the size of an input is read off that input.
        places = {n: (i, a) for i, axes in enumerate(self.dynamic_axes) for a, n in axes.items()}
        self.sizes = {i: places[str(fakes[i])] for i in self.numbers if str(fakes[i]) in places}
        self.numbers = [position for position in self.numbers if position not in self.sizes]

    def __call__(self, *arguments: Any) -> Any:
        inputs = [arguments[position] for position in self.inputs]
        if self.is_eager or not (compiled := self.find_or_compile(arguments, inputs)):
            return self.graph(*arguments)

        def call() -> Any:
            # With no tensor among the inputs, the results would be NumPy's.
            return compiled._call(inputs, calls.to_torch)

        learning = [each for each in arguments if getattr(each, "requires_grad", False)]
        if learning and torch.is_grad_enabled():
            return NoGradient.apply(call, *learning)
        return call()

    def find_or_compile(self, arguments: Sequence[Any], inputs: list[Any]) -> Compiled | None:
        constants = [arguments[position] for position in self.constants]
        numbers = [arguments[position] for position in self.numbers]
        for variant in self.variants:
            if all(a.tensor is b for a, b in zip(variant.frozen, constants, strict=True)):
                if variant.is_stale():
                    self.variants = [each for each in self.variants if each is not variant]
                elif variant.numbers == numbers and variant.accepts(inputs):
                    return variant.compiled
        try:
            compiled = self.compile(arguments, inputs)
        except Error as error:
            self.is_eager = True
            warn(f"this graph runs in eager mode: {error}")
            return None
        variant = Variant(compiled, [Frozen(each) for each in constants], numbers)
        self.variants = [variant, *self.variants[: MAX_VARIANTS - 1]]
        return compiled

    def compile(self, arguments: Sequence[Any], inputs: list[Any]) -> Compiled:
        sources: dict[int, tuple[Any, ...]] = {
            **{position: ("input", i) for i, position in enumerate(self.inputs)},
            **{position: ("size", *place) for position, place in self.sizes.items()},
            **{position: ("number", arguments[position]) for position in self.numbers},
            **{position: ("buffer", self.names[position]) for position in self.constants},
        }
        module = Function(self.graph, [sources[position] for position in range(len(arguments))])
        for position in self.constants:
            module.register_buffer(self.names[position], arguments[position].detach())
        shapes = tuple(dict.fromkeys(axes, torch.export.Dim.AUTO) for axes in self.dynamic_axes)
        options = dict(self.options)
        check, cache = options.pop("check", True), options.pop("cache", True)
        with Progress() as progress:
            progress.step("Exporting")
            export = frontend.export(module, inputs, None, (shapes,) if any(shapes) else None)
            return compile_export(export, progress, options, check, cache)


def is_updated(fake: torch.Tensor) -> bool:
    # An inference tensor has no version, so nothing is known of it.
    return fake.is_inference() or bool(fake._version > 0)
