"""Writes small MLIR functions, each with one op or one fused layer."""

from collections.abc import Sequence
from dataclasses import dataclass

Shape = Sequence[int]


@dataclass(frozen=True)
class Tensor:
    name: str
    shape: tuple[int, ...]
    element: str

    @property
    def type(self) -> str:
        return f"tensor<{'x'.join([*map(str, self.shape), self.element])}>"


def operands(tensors: Sequence[Tensor]) -> str:
    return f"{', '.join(t.name for t in tensors)} : {', '.join(t.type for t in tensors)}"


class Program:
    """Collects the ops of `@main`. Each method adds one and returns its result."""

    def __init__(self, element: str = "f32") -> None:
        self.element = element
        self.arguments: list[Tensor] = []
        self.lines: list[str] = []

    def argument(self, *shape: int, element: str = "") -> Tensor:
        self.arguments.append(Tensor(f"%arg{len(self.arguments)}", shape, element or self.element))
        return self.arguments[-1]

    def add(self, shape: Shape, text: str, element: str = "") -> Tensor:
        """`text` is an op, in which `!result` stands for its type."""
        result = Tensor(f"%v{len(self.lines)}", tuple(shape), element or self.element)
        self.lines.append(f"{result.name} = {text.replace('!result', result.type)}")
        return result

    def empty(self, shape: Shape, element: str = "") -> Tensor:
        return self.add(shape, "tensor.empty() : !result", element)

    def zero(self, element: str) -> str:
        text = f"arith.constant {'0' if element.startswith('i') else '0.0'} : {element}"
        return self.add((), text).name

    def zeros(self, shape: Shape, element: str = "") -> Tensor:
        out = self.empty(shape, element)
        zero = f"{self.zero(out.element)} : {out.element}"
        text = f"linalg.fill ins({zero}) outs({operands([out])}) -> !result"
        return self.add(shape, text, element)

    def named(self, op: str, inputs: Sequence[Tensor], out: Tensor) -> Tensor:
        text = f"linalg.{op} ins({operands(inputs)}) outs({operands([out])}) -> !result"
        return self.add(out.shape, text, out.element)

    def generic(self, maps: str, inputs: Sequence[Tensor], out: Tensor, body: str) -> Tensor:
        """`maps` is as in "i,k; k,j; i,j", with the output last. Loops run in alphabetical order.

        `body` reads `%a`, `%b`, ... and `%out`, and defines `%r`.
        """
        subscripts = maps.split(";")
        words = maps.replace("floordiv", "").replace("mod", "")
        loops = sorted({letter for letter in words if letter.isalpha()})
        affine = ", ".join(f"affine_map<({', '.join(loops)}) -> ({each})>" for each in subscripts)
        kinds = ", ".join('"parallel"' if d in subscripts[-1] else '"reduction"' for d in loops)
        names = [f"%{name}: {t.element}" for name, t in zip("abcd", inputs, strict=False)]
        text = (
            f"linalg.generic {{indexing_maps = [{affine}], iterator_types = [{kinds}]}}"
            + (f" ins({operands(inputs)})" if inputs else "")
            + f" outs({operands([out])}) {{\n^bb0({', '.join([*names, '%out: ' + out.element])}):\n"
            + f"{body.replace('!t', out.element)}\nlinalg.yield %r : {out.element}\n}} -> !result"
        )
        return self.add(out.shape, text, out.element)

    def map(self, inputs: Sequence[Tensor], body: str, element: str = "") -> Tensor:
        identity = ",".join("ijkl"[: len(inputs[0].shape)])
        maps = ";".join([identity] * (len(inputs) + 1))
        return self.generic(maps, inputs, self.empty(inputs[0].shape, element), body)

    def pad(self, source: Tensor, amounts: Shape) -> Tensor:
        if not any(amounts):
            return source
        indices = ", ".join(f"%i{axis}: index" for axis in range(len(amounts)))
        text = (
            f"tensor.pad {source.name} low{list(amounts)} high{list(amounts)} {{\n^bb0({indices}):"
            f"\ntensor.yield {self.zero(source.element)} : {source.element}\n"
            f"}} : {source.type} to !result"
        )
        return self.add([s + 2 * a for s, a in zip(source.shape, amounts, strict=True)], text)

    def finish(self, result: Tensor) -> str:
        arguments = ", ".join(f"{t.name}: {t.type}" for t in self.arguments)
        return "\n".join(
            [
                f"func.func @main({arguments}) -> {result.type} {{",
                *self.lines,
                f"return {result.name} : {result.type}\n}}\n",
            ]
        )


def describe(shape: Shape) -> str:
    return "x".join(map(str, shape))
