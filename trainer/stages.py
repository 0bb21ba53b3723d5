"""The stages of a generation. Each yields its learner after every step, so that its caller can show progress."""

from collections import deque
from collections.abc import Iterator
from dataclasses import dataclass

import torch
from torch import Tensor
from torch.nn import functional

from .boards import CELLS, SIZE, Geometry, gumbel
from .games import Games
from .learner import Learner
from .lessons import Lessons
from .search import DISCOUNT, Search, value_of
from .student import Student
from .teacher import Teacher

# How much of a position's label comes from the next one's label, and not from its own search.
HINDSIGHT = 0.85
HINDSIGHT_PLIES = 20
# The share of self-play's stones that are a careless sample. A search asks about bad positions too.
SLIPS = 0.04
# The lessons are those of so many plies of every game, and the teacher sees each about so many times.
REMEMBERED_PLIES = 300
REUSE = 3
# The games all start together, so their first lessons would teach only the opening.
QUIET_PLIES = 40


@dataclass(frozen=True)
class Record:
    """A game that the first player started, joining top and bottom. Cells are rows and columns."""

    size: int
    stones: list[tuple[int, int]]
    first_won: bool


@dataclass(frozen=True)
class Scale:
    """How much is done at once."""

    games: int
    # However few games are asked for, so that some of a large batch are finished.
    least_plies: int
    teacher_batch: int
    student_batch: int


def study(teacher: Teacher, geometry: Geometry, records: list[Record], batch: int) -> Iterator[Learner]:
    """Teaches the stones of recorded games, and who won them."""
    device = geometry.neighbours.device
    lengths = torch.tensor([len(record.stones) for record in records], device=device)
    lessons = Lessons(geometry, int(lengths.sum()))
    sizes = torch.tensor([record.size for record in records], device=device)
    values = torch.tensor([0.5 if record.first_won else -0.5 for record in records], device=device)
    boards = geometry.empty_boards[sizes]
    for ply in range(int(lengths.max())):
        stones = (record.stones[min(ply, len(record.stones) - 1)] for record in records)
        cells = torch.tensor([SIZE * stone[ply % 2] + stone[1 - ply % 2] for stone in stones], device=device)
        on = lengths > ply
        lessons.add(boards[on], sizes[on], functional.one_hot(cells[on], CELLS), values[on])
        boards, values = geometry.play(boards, sizes, cells)[0], -values
    learner, steps = Learner(teacher, kernel_rate=0.015), 1 + REUSE * lessons.count // batch
    for step in range(steps):
        learner.learn(*lessons.sample(batch), pace=1 - step / steps)
        yield learner


def self_play(teacher: Teacher, geometry: Geometry, scale: Scale, plies: int, rate: float) -> Iterator[Learner]:
    """The teacher plays itself, and learns after every ply."""
    games, lessons = Games(geometry, scale.games), Lessons(geometry, scale.games * min(plies, REMEMBERED_PLIES))
    learner = Learner(teacher, kernel_rate=rate)
    # The last plies' lessons, newest first, with what the next search's surprise is worth to each.
    earlier: deque[tuple[Tensor, Tensor]] = deque(maxlen=HINDSIGHT_PLIES)
    expected = torch.zeros(scale.games, device=games.boards.device)
    for ply in range(plies):
        with torch.no_grad():
            search = Search(teacher, geometry, games.boards, games.sizes)
            cells, priors, values = search.run()
        for places, share in earlier:
            lessons.values[places] += share * (values - expected)
        earlier.appendleft((lessons.add(games.boards, games.sizes, priors, values), torch.ones_like(values)))
        slips = games.chance(SLIPS)
        careless = (search.root_logits + 1.5 * gumbel(priors)).argmax(1)
        follows = games.play(torch.where(slips, careless, cells), values) & ~slips
        for _, share in earlier:
            share *= -HINDSIGHT * DISCOUNT * follows
        expected = -values / DISCOUNT

        if ply >= min(QUIET_PLIES, plies // 2):
            pace = min(1.0, 0.15 + 3 * (1 - ply / plies))
            for _ in range(REUSE * scale.games // scale.teacher_batch):
                learner.learn(*lessons.sample(scale.teacher_batch), pace=pace * min(1.0, 0.1 + 10 * learner.weight))
        yield learner


def distil(student: Student, teacher: Teacher, geometry: Geometry, batch: int, steps: int) -> Iterator[Learner]:
    """Teaches the student what the teacher makes of the positions of its careless games, each seen once."""
    groups = [Games(geometry, batch) for _ in range(8)]
    learner = Learner(student, kernel_rate=0.012)
    teacher.eval()

    @torch.no_grad()
    def lesson(games: Games) -> tuple[Tensor, Tensor, Tensor]:
        boards = games.boards
        logits, odds = teacher(boards)
        heat = torch.where(games.chance(0.15), 1.6, 0.7)[:, None]
        games.play((logits + heat * gumbel(logits)).argmax(1), value_of(odds))
        return boards, logits.softmax(1), odds.sigmoid()

    for _ in range(min(QUIET_PLIES, steps)):
        for games in groups:
            lesson(games)
    for step in range(steps):
        # A ternary weight flips to the end, however small the steps. So the kernels stop first, and the
        # finer numbers make up for them.
        done = step / steps
        pace = min(50 * done + 0.02, 1 - done)
        boards, priors, chances = lesson(groups[step % len(groups)])
        learner.learn(boards, priors, chances, pace, move_kernels=done < 0.96)
        student.keep_in_range()
        yield learner
