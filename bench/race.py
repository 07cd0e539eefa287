"""The race itself: agree on the values, then take turns against the clock."""

import math
from collections.abc import Sequence
from dataclasses import dataclass

from .tools import RaceError
from .worker import Worker

PAIRS = 20


@dataclass(frozen=True)
class Work:
    """Something to time. The first of its calls in a round also warms the caches."""

    name: str
    title: str
    calls: int


WHOLE = (Work("pairing", "Pairing", 10), Work("product", f"Product of {PAIRS}", 2))
PARTS = (Work("miller_loop", "Miller loop", 6), Work("final_exponent", "Final exponent", 6))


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


def check_agreement(workers: Sequence[Worker]) -> None:
    """Stop unless all entrants on a curve compute the same values from the same pairs."""
    # Miller loops differ by factors that the final exponent removes, so they count through it.
    questions = [(work, pair) for work in ("pairing", "final_exponent") for pair in range(PAIRS)]
    questions.append(("product", 0))
    answers = {worker: [worker.value(*question) for question in questions] for worker in workers}
    for worker in workers:
        judge = _peers_of(worker, workers)[0]
        for (work, _), ours, theirs in zip(questions, answers[worker], answers[judge], strict=True):
            if ours != theirs:
                raise RaceError(
                    f"{worker.entrant.name} and {judge.entrant.name} disagree on the {work} on "
                    f"{worker.entrant.curve}. The peers compute the `fast` final exponent."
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
