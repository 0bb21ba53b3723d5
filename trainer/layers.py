"""What both networks are made of."""

from typing import TypeVar

import torch
from torch import Tensor, nn
from torch.nn import functional

# A cell and its six neighbours are a 3×3 kernel without its first and last corner.
TAPS = 7

AnyModule = TypeVar("AnyModule", bound=nn.Module)


def number_type(device: torch.device) -> torch.dtype:
    return torch.bfloat16 if device.type == "cuda" else torch.float32


class Convolution(nn.Module):
    """The seven-cell kernel, and then batch normalisation. With `most`, weights are whole numbers up to that."""

    def __init__(self, inputs: int, outputs: int, most: int | None = None, spread: float = 1.0) -> None:
        super().__init__()
        self.kernel = nn.Parameter(torch.randn(outputs, inputs, TAPS))
        self.norm = nn.BatchNorm2d(outputs, momentum=0.03)
        self.most = most
        nn.init.constant_(self.norm.weight, spread)

    def weights(self) -> Tensor:
        if self.most is None:
            return self.kernel
        # The optimiser keeps each kernel at a deviation of one. Nearly half of a ternary one is then zero.
        scaled = self.kernel * (0.85 if self.most == 1 else self.most / 3)
        return scaled + (scaled.round().clamp(-self.most, self.most) - scaled).detach()

    def forward(self, levels: Tensor) -> Tensor:
        weights = functional.pad(self.weights(), (1, 1)).unflatten(2, (3, 3)).to(levels.dtype)
        weights = weights.contiguous(memory_format=torch.channels_last)
        normalised: Tensor = self.norm(functional.conv2d(levels, weights, padding=1))
        return normalised


def placed(network: AnyModule, device: torch.device) -> AnyModule:
    """Moves a network to a device. On a GPU each part is compiled, which is far quicker than to compile the whole."""
    network.to(device)
    if device.type == "cuda":
        for part in network.children():
            for block in part if isinstance(part, nn.ModuleList) else [part]:
                block.compile(dynamic=False)
    return network
