"""The race itself: agree on the values, then take turns against the clock."""

import math
from collections.abc import Sequence
from dataclasses import dataclass

from .contests import Work
from .tools import RaceError
from .worker import Worker


@dataclass(frozen=True)
class Result:
    """An entrant's best time for each work, and its ratio to that of the fastest peer."""

    curve: str
    entrant: str
    path: str
    microseconds: dict[str, float]
    ratio: dict[str, float]


def _peers_of(worker: Worker, workers: Sequence[Worker]) -> list[Worker]:
    curve = worker.entrant.curve
    return [other for other in workers if other.entrant.is_peer and other.entrant.curve == curve]


def check_agreement(workers: Sequence[Worker], works: Sequence[Work]) -> None:
    """Stop unless all entrants on a curve compute the same values from the same inputs."""
    questions = [(work.name, case) for work in works for case in range(work.compared)]
    answers = {worker: [worker.value(*question) for question in questions] for worker in workers}
    for worker in workers:
        judge = _peers_of(worker, workers)[0]
        for (work, _), ours, theirs in zip(questions, answers[worker], answers[judge], strict=True):
            if ours != theirs:
                hint = " The peers compute the `fast` final exponent." if work == "pairing" else ""
                raise RaceError(
                    f"{worker.entrant.name} and {judge.entrant.name} disagree on the {work} on "
                    f"{worker.entrant.curve}.{hint}"
                )


def race(workers: Sequence[Worker], works: Sequence[Work], rounds: int) -> list[Result]:
    """Alternate the workers, so that a slow spell of the machine falls on all of them."""
    best = {worker: {work.name: math.inf for work in works} for worker in workers}
    for _ in range(rounds):
        for work in works:
            for worker in workers:
                time = worker.microseconds(work.name, work.calls)
                best[worker][work.name] = min(best[worker][work.name], time)

    def result(worker: Worker) -> Result:
        peers = _peers_of(worker, workers)
        times = best[worker]
        ratio = {work: times[work] / min(best[peer][work] for peer in peers) for work in times}
        return Result(worker.entrant.curve, worker.entrant.name, worker.path, times, ratio)

    return [result(worker) for worker in workers]
