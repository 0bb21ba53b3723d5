"""The gateware's network. It rounds and clamps as the logic does, and passes slopes straight through each rounding.

The numbers here are those of `hdl/src/hex/network/shape.rs`.
"""

import math

import torch
from torch import Tensor, nn

from .boards import PLANES, legal, planes
from .layers import Convolution, number_type

CHANNELS = 32
HIDDEN = 16
# The first layer sees each plane at the levels 1, 2, 4 and 8, so four of its weights make one of up to 15.
MAGNITUDES = CHANNELS // PLANES
MOST_LEVEL = 15
STREAM_STEPS_PER_LEVEL = 4
MOST_STREAM = 127
KEYS_PER_NAT = 8 / math.log(2)
# The value's weights, its pools and its hidden units all count in such parts of one.
VALUE_ONE = 256
MOST_VALUE_WEIGHT = 2047 / VALUE_ONE
MOST_HIDDEN = 8191 / VALUE_ONE

# What a layer's output of one stands for, so that every layer learns at the same pace.
LEVELS_PER_UNIT = 4.0
STREAM_PER_UNIT = LEVELS_PER_UNIT * STREAM_STEPS_PER_LEVEL
KEYS_PER_UNIT = KEYS_PER_NAT * 2


def floored(numbers: Tensor, least: float, most: float) -> Tensor:
    held = numbers.clamp(least, most)
    return held + (held.floor() - held).detach()


def levels_of(numbers: Tensor) -> Tensor:
    return floored(numbers, 0, MOST_LEVEL + 0.5)


def stream_of(numbers: Tensor) -> Tensor:
    return floored(numbers, -MOST_STREAM - 1, MOST_STREAM + 0.5)


class Stem(nn.Module):
    def __init__(self) -> None:
        super().__init__()
        self.convolution = Convolution(PLANES, CHANNELS, most=2**MAGNITUDES - 1, spread=0.8)

    def forward(self, boards: Tensor) -> tuple[Tensor, Tensor]:
        seen = planes(boards).to(number_type(boards.device))
        return stream_of(STREAM_PER_UNIT * self.convolution(seen)), seen[:, -1:].contiguous()


class Block(nn.Module):
    """Two ternary layers, whose output is added to the stream."""

    def __init__(self) -> None:
        super().__init__()
        self.first = Convolution(CHANNELS, CHANNELS, most=1)
        self.second = Convolution(CHANNELS, CHANNELS, most=1, spread=0.35)

    def forward(self, stream: Tensor, on_board: Tensor) -> Tensor:
        levels = levels_of(stream / STREAM_STEPS_PER_LEVEL) * on_board
        hidden = levels_of(LEVELS_PER_UNIT * self.first(levels)) * on_board
        return stream_of(stream + STREAM_PER_UNIT * self.second(hidden))


class Heads(nn.Module):
    """One more layer. Its first channel is a cell's key, and the sums of all its levels make the value."""

    def __init__(self) -> None:
        super().__init__()
        self.convolution = Convolution(CHANNELS, CHANNELS, most=1)
        self.units = nn.Buffer(torch.tensor([KEYS_PER_UNIT] + [LEVELS_PER_UNIT] * (CHANNELS - 1)))
        self.hidden = nn.Linear(CHANNELS, HIDDEN)
        self.odds = nn.Linear(HIDDEN, 1)
        # The pools are never negative. Weights that sum to nothing keep the hidden units alive at first.
        self.hidden.weight.data -= self.hidden.weight.data.mean(1, keepdim=True)
        nn.init.constant_(self.hidden.bias, 0.5)

    def forward(self, stream: Tensor, on_board: Tensor, boards: Tensor) -> tuple[Tensor, Tensor]:
        levels = levels_of(stream / STREAM_STEPS_PER_LEVEL) * on_board
        outputs = self.convolution(levels).float() * self.units[:, None, None]
        keys = outputs[:, 0].flatten(1)
        pools = (levels_of(outputs) * on_board).sum((2, 3)) / VALUE_ONE
        hidden = self.hidden(pools).clamp(0, MOST_HIDDEN)
        return legal(keys / KEYS_PER_NAT, boards), self.odds(hidden)[:, 0]


class Student(nn.Module):
    """Gives each cell's logit, and the log-odds that the side to move wins."""

    def __init__(self, blocks: int) -> None:
        super().__init__()
        self.stem = Stem()
        self.blocks = nn.ModuleList(Block() for _ in range(blocks))
        self.heads = Heads()

    def forward(self, boards: Tensor) -> tuple[Tensor, Tensor]:
        stream, on_board = self.stem(boards)
        for block in self.blocks:
            stream = block(stream, on_board)
        logits, odds = self.heads(stream, on_board, boards)
        return logits, odds

    def keep_in_range(self) -> None:
        for weights in [*self.heads.hidden.parameters(), *self.heads.odds.parameters()]:
            weights.data.clamp_(-MOST_VALUE_WEIGHT, MOST_VALUE_WEIGHT)
