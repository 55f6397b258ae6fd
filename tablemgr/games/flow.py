"""Small pieces of every game's flow of play."""

from collections.abc import Iterator, Sequence

from tablemgr.errors import Refusal


def insist(breaches: Iterator[Refusal], waive: Sequence[str]) -> None:
    for breach in breaches:
        if not (breach.waivable and breach.rule in waive):
            raise breach


def without_first(queue: tuple[int, ...], box: int) -> tuple[int, ...]:
    if box not in queue:
        return queue
    index = queue.index(box)
    return queue[:index] + queue[index + 1 :]
