"""Many games at once, each of which starts again as soon as it is over."""

import torch
from torch import Tensor

from .boards import EMPTY, SIZE, Geometry

# How often each size is played, from 0×0 up.
SIZE_SHARES = (0, 0, 0, 0, 0.3, 1, 1, 2, 2, 3, 3, 6, 3, 6, 72)
# How often a game starts with no stone at random, with one, with two, and so on.
RANDOM_STONE_SHARES = (8, 50, 20, 8, 6, 4, 2, 2)
# Most games stop once they are decided. The others teach how to finish.
PLAYED_OUT = 0.12
DECIDED = 0.9
DECIDED_PLIES = 3


class Games:
    def __init__(self, geometry: Geometry, count: int) -> None:
        self.geometry = geometry
        device = geometry.neighbours.device
        self.size_shares = torch.tensor(SIZE_SHARES, dtype=torch.float, device=device)
        self.random_stone_shares = torch.tensor(RANDOM_STONE_SHARES, dtype=torch.float, device=device)
        self.sizes = torch.full((count,), SIZE, device=device)
        self.boards = geometry.empty_boards[self.sizes]
        self.random_stones, self.decided_plies = torch.zeros(2, count, dtype=torch.long, device=device)
        self.played_out = torch.zeros(count, dtype=torch.bool, device=device)
        self.restart(~self.played_out)

    def restart(self, over: Tensor) -> None:
        def drawn(shares: Tensor, now: Tensor) -> Tensor:
            return torch.where(over, shares.multinomial(len(over), replacement=True), now)

        self.sizes = drawn(self.size_shares, self.sizes)
        self.random_stones = drawn(self.random_stone_shares, self.random_stones)
        self.boards = torch.where(over[:, None], self.geometry.empty_boards[self.sizes], self.boards)
        self.played_out = torch.where(over, self.chance(PLAYED_OUT), self.played_out)
        self.decided_plies = self.decided_plies * ~over

    def chance(self, share: float) -> Tensor:
        """True for about that share of the games."""
        return torch.rand(len(self.sizes), device=self.sizes.device) < share

    def play(self, cells: Tensor, values: Tensor) -> Tensor:
        """Lays a stone in each game. It gives the games that went on with the stone that was asked for."""
        at_random = self.random_stones > 0
        anywhere = ((1 + torch.rand_like(self.boards, dtype=torch.float)) * (self.boards == EMPTY)).argmax(1)
        self.boards, won = self.geometry.play(self.boards, self.sizes, torch.where(at_random, anywhere, cells))
        self.random_stones = self.random_stones - 1
        self.decided_plies = (self.decided_plies + 1) * (values.abs() > DECIDED)
        over = won | ((self.decided_plies >= DECIDED_PLIES) & ~self.played_out)
        self.restart(over)
        return ~over & ~at_random
