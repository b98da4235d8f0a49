"""A small image classifier with named layers. blocks.mlir is its export, without the weights."""

import torch
from torch import nn


class Block(nn.Module):
    def __init__(self, width: int) -> None:
        super().__init__()
        self.norm = nn.LayerNorm(width)
        self.up = nn.Linear(width, 4 * width)
        self.down = nn.Linear(4 * width, width)

    def forward(self, x: torch.Tensor) -> torch.Tensor:
        hidden = nn.functional.gelu(self.up(self.norm(x)))
        result: torch.Tensor = x + self.down(hidden)
        return result


class Classifier(nn.Module):
    def __init__(self, width: int = 384) -> None:
        super().__init__()
        self.embed = nn.Conv2d(3, width, 16, stride=16)
        self.blocks = nn.Sequential(*(Block(width) for _ in range(4)))
        self.head = nn.Linear(width, 10000)

    def forward(self, image: torch.Tensor) -> torch.Tensor:
        patches = self.embed(image).flatten(2).transpose(1, 2)
        scores: torch.Tensor = self.head(self.blocks(patches).mean(1))
        return scores


def build() -> tuple[nn.Module, tuple[torch.Tensor, ...]]:
    return Classifier(), (torch.randn(1, 3, 128, 128),)
