"""A model as linalg on tensors, with its weights beside it and the way to call it."""

import re
from collections.abc import Callable, Sequence
from dataclasses import dataclass, field
from pathlib import Path

from ..errors import Error
from ..native import Array
from ..signature import Signature

# Constants with no more elements than this are written in the IR, and the others are weights.
SMALL_CONSTANT = 16
# A resource's text starts with its alignment, in hexadecimal and little-endian.
RESOURCE_START = "0x40000000"


@dataclass
class Export:
    """Arrays here are contiguous, and in their carrier types."""

    # MLIR text, or the file that holds it.
    source: str | Path
    # The data of each resource that the text names.
    weights: dict[str, Array] = field(default_factory=dict)
    # None where the function's type says all there is.
    signature: Signature | None = None
    # The first values of `signature.state`.
    state: list[Array] = field(default_factory=list)
    # One for each of `signature.inputs`.
    examples: list[Array] | None = None
    # Gives the results and the updated inputs as `framework` computes them, or raises `Error`.
    reference: Callable[[Sequence[Array]], list[Array]] | None = None
    framework: str = ""

    def example_sizes(self) -> list[str]:
        """The sizes to plan for, as the option `dynamic-size` names them."""
        sizes = {
            f"arg{position}.dim{axis}": size
            for position, example in enumerate(self.examples or [])
            for axis, size in enumerate(example.shape)
            if not self.signature or self.signature.inputs[position].shape[axis] < 0
        }
        # The last is for any size that the function computes.
        others = [str(max(sizes.values()))] if sizes else []
        return [f"{name}={size}" for name, size in sizes.items()] + others

    def write(self, path: Path, elide_weights: bool = False) -> None:
        """Writes one MLIR file. A failure leaves an older one as it was."""
        text = str(self.source).rstrip() + "\n"
        if elide_weights:
            text = re.sub(r"dense_resource<[^>]*>", "dense_resource<__elided__>", text)
        partial = path.with_name(path.name + ".partial")
        try:
            with partial.open("w", encoding="utf-8") as file:
                file.write(text)
                if self.weights and not elide_weights:
                    separator = "\n{-#\n  dialect_resources: {\n    builtin: {\n"
                    for name, data in self.weights.items():
                        digits = data.reshape(-1).view("u1").data.hex()
                        file.writelines(
                            [separator, f'      {name}: "{RESOURCE_START}', digits, '"']
                        )
                        separator = ",\n"
                    file.write("\n    }\n  }\n#-}\n")
            partial.replace(path)
        except OSError as error:
            partial.unlink(missing_ok=True)
            raise Error(f"cannot write {path}: {error.strerror}") from None
