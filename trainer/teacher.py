"""The network that plays itself. It is too large for the chip, and learns far faster than one that fits."""

import torch
from torch import Tensor, nn

from .boards import CELLS, PLANES, legal, planes
from .layers import Convolution, number_type

CHANNELS = 64
BLOCKS = 8


class Stem(nn.Module):
    def __init__(self) -> None:
        super().__init__()
        self.convolution = Convolution(PLANES, CHANNELS)

    def forward(self, boards: Tensor) -> tuple[Tensor, Tensor]:
        seen = planes(boards).to(number_type(boards.device))
        on_board = seen[:, -1:].contiguous()
        return self.convolution(seen).relu() * on_board, on_board


class Block(nn.Module):
    """Two layers round a shortcut. The second is biased by the first's means over the board."""

    def __init__(self) -> None:
        super().__init__()
        self.first = Convolution(CHANNELS, CHANNELS)
        self.second = Convolution(CHANNELS, CHANNELS, spread=0.4)
        self.summary = nn.Parameter(torch.zeros(CHANNELS, CHANNELS))

    def forward(self, stream: Tensor, on_board: Tensor) -> Tensor:
        hidden = self.first(stream).relu() * on_board
        bias = hidden.mean((2, 3)) @ self.summary.to(stream.dtype)
        after: Tensor = stream + self.second(hidden) + bias[:, :, None, None]
        return after.relu() * on_board


class Heads(nn.Module):
    def __init__(self) -> None:
        super().__init__()
        self.convolution = Convolution(CHANNELS, CHANNELS)
        self.priors = nn.Parameter(0.1 * torch.randn(CHANNELS))
        self.value = nn.Sequential(nn.Linear(CHANNELS, 128), nn.ReLU(), nn.Linear(128, 1))

    def forward(self, stream: Tensor, on_board: Tensor, boards: Tensor) -> tuple[Tensor, Tensor]:
        features = (self.convolution(stream).relu() * on_board).float().permute(0, 2, 3, 1).flatten(1, 2)
        pools = features.sum(1) * (3 / CELLS)
        return legal((features * self.priors).sum(2), boards), self.value(pools)[:, 0]


class Teacher(nn.Module):
    """Gives each cell's logit, and the log-odds that the side to move wins."""

    def __init__(self) -> None:
        super().__init__()
        self.stem = Stem()
        self.blocks = nn.ModuleList(Block() for _ in range(BLOCKS))
        self.heads = Heads()

    def forward(self, boards: Tensor) -> tuple[Tensor, Tensor]:
        stream, on_board = self.stem(boards)
        for block in self.blocks:
            stream = block(stream, on_board)
        logits, odds = self.heads(stream, on_board, boards)
        return logits, odds
