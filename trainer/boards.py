"""Batches of Hex positions, as tensors.

A position is a row of labels, one for each cell of a 14×14 grid. A smaller board fills the grid's
top left corner. The side to move joins top and bottom, so every move transposes the board.

A stone's label names its group. It is positive for the side to move, and negative for the other.
"""

import torch
from torch import Tensor

SIZE = 14
CELLS = SIZE * SIZE
PLANES = 8

EMPTY = 0
# Every group that touches its owner's first edge has one label, and so has every one at the second.
FIRST_EDGE = 1
SECOND_EDGE = 2
LOOSE = 3
OFF_BOARD = 999
NO_LABEL = 9999

NEIGHBOURS = ((-1, 0), (-1, 1), (0, -1), (0, 1), (1, -1), (1, 0))


class Geometry:
    """The tables of the grid, on one device."""

    def __init__(self, device: torch.device) -> None:
        cells = torch.arange(CELLS, device=device)
        rows, columns = cells // SIZE, cells % SIZE
        sizes = torch.arange(SIZE + 1, device=device)[:, None]
        inside = (rows < sizes) & (columns < sizes)
        self.empty_boards = torch.where(inside, EMPTY, OFF_BOARD).to(torch.int16)
        self.rotations = torch.where(inside, (sizes - 1) * (SIZE + 1) - cells, cells)

        # A cell stands in for a neighbour that it lacks. It is empty when it is looked at.
        def neighbour(down: int, right: int) -> Tensor:
            row, column = rows + down, columns + right
            exists = (row >= 0) & (row < SIZE) & (column >= 0) & (column < SIZE)
            return torch.where(exists, row * SIZE + column, cells)

        self.neighbours = torch.stack([neighbour(*step) for step in NEIGHBOURS], 1)

    def play(self, boards: Tensor, sizes: Tensor, cells: Tensor) -> tuple[Tensor, Tensor]:
        """The positions after a stone on each, as the other side sees them, and whether it won."""
        beside = boards.gather(1, self.neighbours[cells])
        beside = torch.where((beside > 0) & (beside != OFF_BOARD), beside, NO_LABEL)
        at_first = (beside == FIRST_EDGE).any(1) | (cells < SIZE)
        at_second = (beside == SECOND_EDGE).any(1) | (cells // SIZE == sizes - 1)
        label = torch.where(at_first, FIRST_EDGE, torch.where(at_second, SECOND_EDGE, LOOSE + cells))
        label = label.to(torch.int16)[:, None]
        joined = (boards[:, None, :] == beside[:, :, None]).any(1)
        after = torch.where(joined, label, boards).scatter(1, cells[:, None], label)
        after = after.view(-1, SIZE, SIZE).transpose(1, 2).reshape(-1, CELLS)
        return -after, at_first & at_second

    def rotate(self, boards: Tensor, sizes: Tensor, priors: Tensor) -> tuple[Tensor, Tensor]:
        """Turns positions and their priors by half a turn, which swaps each side's edges."""
        order = self.rotations[sizes]
        boards = boards.gather(1, order)
        at_edge = (boards != EMPTY) & (boards.abs() < LOOSE)
        swapped = boards.sign() * (FIRST_EDGE + SECOND_EDGE) - boards
        return torch.where(at_edge, swapped, boards), priors.gather(1, order)


def planes(boards: Tensor) -> Tensor:
    """What a network sees, in the order of `hex::network::shape::PLANES`. The last plane is the board."""
    on_board = boards.abs() != OFF_BOARD
    stones = [on_board & (boards > 0), on_board & (boards < 0), boards == EMPTY]
    edges = [boards == label for label in (FIRST_EDGE, SECOND_EDGE, -FIRST_EDGE, -SECOND_EDGE)]
    return torch.stack([*stones, *edges, on_board], 2).view(-1, SIZE, SIZE, PLANES).permute(0, 3, 1, 2)


def legal(logits: Tensor, boards: Tensor) -> Tensor:
    """Logits in which no taken cell has a chance."""
    return logits.float().masked_fill(boards != EMPTY, -1e4)


def gumbel(like: Tensor) -> Tensor:
    """Noise that makes the greatest of some logits a sample from them."""
    return -torch.empty_like(like).exponential_().clamp(min=1e-20).log()
