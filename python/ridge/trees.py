"""Nested arguments and results, described so that they can be saved and used without PyTorch.

The arguments `(x, {"mask": m, "causal": True})` are a tuple of a tensor and a dict, which holds a
tensor and a constant. The compiled function sees only the tensors, in that order.
"""

import collections
import sys
from collections.abc import Callable, Iterator, Mapping
from dataclasses import dataclass, field
from typing import Any

from .errors import Error


class Record(dict[str, Any]):
    """Stands in for a result of the model's own class, once that was saved and loaded."""

    def __getattr__(self, name: str) -> Any:
        if name not in self:
            raise AttributeError(name)
        return self[name]


@dataclass
class Tree:
    # A leaf is a "tensor", a "constant", or a "number" that travels as a tensor. The rest are
    # "tuple", "list", "namedtuple", "dict", and "object" for any other class.
    kind: str
    items: list["Tree"] = field(default_factory=list)
    keys: list[Any] = field(default_factory=list)
    value: Any = None
    # Makes the model's own class from its items. It is not saved.
    make: Callable[[list[Any]], Any] | None = None

    def to_json(self) -> dict[str, Any]:
        items = [item.to_json() for item in self.items]
        return {"kind": self.kind, "items": items, "keys": self.keys, "value": self.value}

    @classmethod
    def from_json(cls, data: dict[str, Any]) -> "Tree":
        items = [cls.from_json(item) for item in data["items"]]
        tree = cls(data["kind"], items, data["keys"], data["value"])
        if tree.kind == "namedtuple":
            names: Any = collections.namedtuple
            tree.make = names("Results", tree.keys, rename=True)._make
        return tree

    def named_items(self, name: str) -> Iterator[tuple[str, "Tree"]]:
        for key, item in zip(self.keys or range(len(self.items)), self.items, strict=True):
            yield f"{name}[{key!r}]", item

    def leaf_names(self, name: str) -> Iterator[str]:
        if self.kind in ("tensor", "number"):
            yield name
        for item_name, item in self.named_items(name):
            yield from item.leaf_names(item_name)

    def leaves(self) -> Iterator["Tree"]:
        if self.kind in ("tensor", "number", "constant"):
            yield self
        for item in self.items:
            yield from item.leaves()

    def flatten(self, given: Any, name: str, leaves: list[Any]) -> None:
        """Appends the tensors of `given`, which must have this structure."""
        if self.kind in ("tensor", "number"):
            leaves.append(given)
        elif self.kind == "constant":
            if not isinstance(given, type(None) | int | float | str) or given != self.value:
                raise Error(
                    f"argument '{name}': expected {self.value!r}, the value that it was compiled "
                    f"for, but got {describe(given)}"
                )
        else:
            parts = self._split(given, name)
            for (item_name, item), part in zip(self.named_items(name), parts, strict=True):
                item.flatten(part, item_name, leaves)

    def _split(self, given: Any, name: str) -> list[Any]:
        if isinstance(given, Mapping) and self.kind in ("dict", "object"):
            if set(given) == set(self.keys):
                return [given[key] for key in self.keys]
        elif isinstance(given, tuple | list) and self.kind != "dict":
            if len(given) == len(self.items):
                return list(given)
        elif self.kind == "object" and (pytree := sys.modules.get("torch.utils._pytree")):
            if node := pytree.SUPPORTED_NODES.get(type(given)):
                if len(parts := node.flatten_fn(given)[0]) == len(self.items):
                    return list(parts)
        holds = f"the keys {self.keys}" if self.kind == "dict" else f"{len(self.items)} items"
        raise Error(
            f"argument '{name}': expected a {self.kind} with {holds}, but got {describe(given)}"
        )

    def build(self, leaves: Iterator[Any]) -> Any:
        if self.kind == "tensor":
            return next(leaves)
        if self.kind == "number":
            return next(leaves).item()
        if self.kind == "constant":
            return self.value
        parts = [item.build(leaves) for item in self.items]
        if self.make:
            return self.make(parts)
        if self.kind == "dict" or self.keys:
            return (dict if self.kind == "dict" else Record)(zip(self.keys, parts, strict=True))
        return parts if self.kind == "list" else tuple(parts)


def describe(value: Any) -> str:
    kind = type(value).__name__
    if isinstance(value, Mapping):
        return f"a {kind} with the keys {list(value)}"
    if isinstance(value, tuple | list):
        return f"a {kind} with {len(value)} items"
    return repr(value) if isinstance(value, type(None) | int | float | str) else f"a {kind}"


def tensors(count: int) -> Tree:
    """The results of a plain function: nothing, one tensor, or a tuple of them."""
    if count < 2:
        return Tree("tensor" if count else "constant")
    return Tree("tuple", [Tree("tensor") for _ in range(count)])
