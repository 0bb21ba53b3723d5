"""A short tree search of many positions at once: Gumbel AlphaZero (Danihelka and others, 2022).

The root samples a few stones, and halves their number until one is left. Even with few visits, that gives priors
which are better than the network's own.
"""

import torch
from torch import Tensor, nn

from .boards import CELLS, Geometry, gumbel

# The stones that are still in the running, and the visits that each then gets.
ROUNDS = ((8, 1), (4, 2), (2, 4))
VISITS = sum(stones * visits for stones, visits in ROUNDS)
CHILDREN = ROUNDS[0][0]
DEEPEST = 4
# A later win counts for a little less, so that a won game gets finished.
DISCOUNT = 0.999
# The logits that a stone gains for each nat of its odds.
BOLDNESS = 4.0
TAKEN = -5e3


def value_of(odds: Tensor) -> Tensor:
    """From -1 to 1."""
    return (odds / 2).tanh()


def bonus(values: Tensor) -> Tensor:
    """In log-odds, so that it still tells stones apart when the game is nearly decided."""
    return 2 * BOLDNESS * (0.97 * values).atanh()


def completed(value: Tensor, logits: Tensor, visits: Tensor, totals: Tensor) -> tuple[Tensor, Tensor]:
    """Each child's mean, and the guess that stands in for the mean of a child with no visit."""
    means = totals / visits.clamp(min=1)
    weights = logits.softmax(1).clamp(min=1e-20) * (visits > 0)
    count = visits.sum(1)
    guess = (value + count * (weights * means).sum(1) / weights.sum(1).clamp(min=1e-20)) / (1 + count)
    return torch.where(visits > 0, means, guess[:, None]), guess


def most_owed(value: Tensor, logits: Tensor, visits: Tensor, totals: Tensor) -> Tensor:
    """The child whose share of the visits is furthest below its improved prior."""
    improved = (logits + bonus(completed(value, logits, visits, totals)[0])).softmax(1)
    return (improved - visits / (1 + visits.sum(1, keepdim=True)) - 9 * (logits < TAKEN)).argmax(1)


class Search:
    """One tree for each position. Node n is made by visit n, and node 0 is the root."""

    def __init__(self, network: nn.Module, geometry: Geometry, boards: Tensor, sizes: Tensor) -> None:
        self.network, self.geometry, self.sizes = network, geometry, sizes
        count, device = len(boards), boards.device
        self.games = torch.arange(count, device=device)
        self.boards = boards.new_empty(VISITS + 1, count, CELLS)
        self.values = torch.zeros(VISITS + 1, count, device=device)
        self.is_over = torch.zeros_like(self.values, dtype=torch.bool)
        self.logits, self.visits, self.totals = torch.zeros(3, VISITS + 1, count, CHILDREN, device=device)
        self.cells, self.children = torch.zeros(2, VISITS + 1, count, CHILDREN, dtype=torch.long, device=device)

        network.eval()
        self.root_logits, odds = network(boards)
        self.sampled, self.cells[0] = (self.root_logits + gumbel(self.root_logits)).topk(CHILDREN)
        self.logits[0] = self.root_logits.gather(1, self.cells[0])
        self.boards[0], self.values[0] = boards, value_of(odds)

    def run(self) -> tuple[Tensor, Tensor, Tensor]:
        """The cell to play, the improved priors, and the value."""
        running = torch.arange(CHILDREN, device=self.games.device).expand_as(self.sampled)
        # A nearly full board has too few cells. The first stone then takes the place of each that is missing.
        running = running * (self.logits[0] > TAKEN)
        node, earlier = 0, 0
        for stones, visits in ROUNDS:
            running = self.best(running, stones)
            for turn in range(stones * visits):
                node += 1
                self.visit(running[:, turn % stones], node, min(DEEPEST, earlier + turn // stones + 1))
            earlier += visits
        means, guess = completed(self.values[0], self.logits[0], self.visits[0], self.totals[0])
        every_mean = guess[:, None].expand(-1, CELLS).scatter(1, self.cells[0], means)
        priors = (self.root_logits + bonus(every_mean)).softmax(1)
        cell = self.cells[0].gather(1, self.best(running, 1))[:, 0]
        return cell, priors, (priors * every_mean).sum(1)

    def best(self, running: Tensor, count: int) -> Tensor:
        scores = self.sampled + bonus(self.totals[0] / self.visits[0].clamp(min=1))
        return running.gather(1, scores.gather(1, running).topk(count).indices)

    def visit(self, child: Tensor, new: int, deepest: int) -> None:
        """Goes down from a child of the root, makes the node `new`, and takes its value back up."""
        games, node = self.games, torch.zeros_like(child)
        path = [(node, child, torch.ones_like(child, dtype=torch.bool))]
        for _ in range(1, deepest):
            below = self.children[node, games, child]
            goes_on = (below > 0) & ~self.is_over[below, games]
            at = (below, games)
            chosen = most_owed(self.values[at], self.logits[at], self.visits[at], self.totals[at])
            node, child = torch.where(goes_on, below, node), torch.where(goes_on, chosen, child)
            path.append((node, child, goes_on))

        boards, won = self.geometry.play(self.boards[node, games], self.sizes, self.cells[node, games, child])
        logits, odds = self.network(boards)
        value = torch.where(won, -1.0, value_of(odds))
        self.boards[new], self.values[new], self.is_over[new] = boards, value, won
        self.logits[new], self.cells[new] = logits.topk(CHILDREN)
        self.children[node, games, child] = new
        for node, child, counts in reversed(path):
            value = torch.where(counts, -DISCOUNT * value, value)
            self.visits[node, games, child] += counts
            self.totals[node, games, child] += counts * value
