"""Models for scripts.test."""

import torch


class Pixels(torch.nn.Module):
    def __init__(self):
        super().__init__()
        self.layer = torch.nn.Linear(8, 8)

    def forward(self, pixels, shift):
        levels = self.layer(pixels / 255 + shift.mul_(2)).sigmoid()
        return levels.sort().values, pixels.flip(0) // 2 + 100


def pixels():
    return Pixels(), (torch.randint(256, (5, 8), dtype=torch.uint8), torch.randn(1, 8))


def counter():
    module = torch.nn.Module()
    module.register_buffer("total", torch.zeros(4))
    module.forward = lambda x: module.total.add_(x) * 2
    return module, (torch.ones(4),)
