"""One generation: the teacher plays itself, and the student learns from the teacher.

It prints a line of JSON for each report of progress, and last the student's losses.
"""

import argparse
import json
import math
import time
from collections.abc import Iterator
from pathlib import Path

import torch
from torch import nn

from .boards import Geometry
from .export import weights_file
from .layers import placed
from .learner import Learner
from .stages import Record, Scale, distil, self_play, study
from .student import Student
from .teacher import Teacher

PLIES_A_GAME = 60
SCALES = {
    "cuda": Scale(games=8192, least_plies=2 * PLIES_A_GAME, teacher_batch=4096, student_batch=4096),
    "cpu": Scale(games=64, least_plies=1, teacher_batch=64, student_batch=64),
}


def arguments() -> argparse.Namespace:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("--generation", type=int, required=True)
    parser.add_argument("--seed", type=int, required=True)
    parser.add_argument("--self-play", type=int, required=True)
    parser.add_argument("--positions", type=int, required=True)
    parser.add_argument("--blocks", type=int, default=10)
    parser.add_argument("--records", type=Path, required=True, help="JSON: a list of the fields of each Record")
    parser.add_argument("--teacher", type=Path, nargs=2, required=True, metavar=("BEFORE", "AFTER"))
    parser.add_argument("--student", type=Path, nargs=2, required=True, metavar=("BEFORE", "AFTER"))
    parser.add_argument("--weights", type=Path, required=True)
    return parser.parse_args()


def run(stage: str, steps: Iterator[Learner], length: int | None = None) -> tuple[float, float]:
    """Goes through a stage, with a report every few seconds, and gives its last losses."""
    reported = -math.inf
    for step, learner in enumerate(steps):
        if time.monotonic() > reported + 5:
            reported = time.monotonic()
            print(json.dumps({"stage": stage, "done": step, "of": length, "losses": learner.losses()}), flush=True)
    return learner.losses()


def load(network: nn.Module, path: Path) -> bool:
    if path.exists():
        network.load_state_dict(torch.load(path, map_location="cpu"))
    return path.exists()


def save(network: nn.Module, path: Path) -> None:
    """The file appears whole or not at all."""
    unfinished = path.with_name("unfinished.tmp")
    torch.save(network.state_dict(), unfinished)
    unfinished.replace(path)


def main() -> None:
    given = arguments()
    for before in (given.teacher[0], given.student[0]):
        if given.generation > 1 and not before.exists():
            raise SystemExit(f"error: {before} is missing; put it back, or start a new run")
    device = torch.device("cuda" if torch.cuda.is_available() else "cpu")
    torch.backends.cudnn.benchmark = True
    torch.manual_seed(given.seed)
    scale, geometry = SCALES[device.type], Geometry(device)
    teacher = placed(Teacher(), device)
    if not load(teacher, given.teacher[1]):
        records = [Record(*record) for record in json.loads(given.records.read_text())]
        if not load(teacher, given.teacher[0]) and records:
            run("studying the records", study(teacher, geometry, records, scale.teacher_batch))
        plies = max(scale.least_plies, math.ceil(given.self_play * PLIES_A_GAME / scale.games))
        rate = 0.006 / math.sqrt(given.generation)
        run("playing itself", self_play(teacher, geometry, scale, plies, rate), plies)
        save(teacher, given.teacher[1])

    # Seeded again, so that a run which resumes here goes on as it would have.
    torch.manual_seed(given.seed)
    student = placed(Student(given.blocks), device)
    load(student, given.student[0])
    steps = math.ceil(given.positions / scale.student_batch)
    priors, value = run("fitting", distil(student, teacher, geometry, scale.student_batch, steps), steps)
    save(student, given.student[1])
    given.weights.write_text(weights_file(student))
    print(json.dumps({"priors": priors, "value": value}))


main()
