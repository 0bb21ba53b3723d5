"""The teacher's recent lessons: positions, each with the priors and the value that it should get."""

import torch
from torch import Tensor

from .boards import CELLS, Geometry


class Lessons:
    """A ring, in which the newest lessons replace the oldest."""

    def __init__(self, geometry: Geometry, room: int) -> None:
        device = geometry.neighbours.device
        self.geometry, self.room, self.count = geometry, room, 0
        self.boards = torch.empty(room, CELLS, dtype=torch.int16, device=device)
        self.priors = torch.empty(room, CELLS, dtype=torch.float16, device=device)
        self.sizes = torch.empty(room, dtype=torch.long, device=device)
        self.values = torch.empty(room, device=device)

    def add(self, boards: Tensor, sizes: Tensor, priors: Tensor, values: Tensor) -> Tensor:
        """Gives the places that they took."""
        places = torch.arange(self.count, self.count + len(boards), device=boards.device) % self.room
        self.boards[places], self.sizes[places] = boards, sizes
        self.priors[places], self.values[places] = priors.half(), values
        self.count += len(boards)
        return places

    def sample(self, count: int) -> tuple[Tensor, Tensor, Tensor]:
        """Boards, priors and chances of winning. Half of them are turned round."""
        places = torch.randint(min(self.count, self.room), (count,), device=self.boards.device)
        boards, priors, half = self.boards[places], self.priors[places].float(), count // 2
        boards[:half], priors[:half] = self.geometry.rotate(boards[:half], self.sizes[places[:half]], priors[:half])
        return boards, priors, (1 + self.values[places].clamp(-1, 1)) / 2
