"""Pairs the items of two sequences in order, so that a gap in one does not put the rest out of step."""

from collections.abc import Callable, Iterator, Sequence
from typing import NamedTuple, TypeAlias

Pair: TypeAlias = tuple[int | None, int | None]
"""An index into each sequence. An item with no partner has None beside it."""


class _Chain(NamedTuple):
    gain: float
    last: tuple[int, int] = (-1, -1)
    before: "_Chain | None" = None


def align(candidates: Sequence[range], others: int, gain: Callable[[int, int], float]) -> Iterator[Pair]:
    """Every item of both sequences, paired so that the gains add up to the most.

    `candidates` has, for each item of the first, the indexes in the second that it might pair with. Neither
    end of these ranges may go backwards. The second sequence has `others` items.
    """
    best = [_Chain(0.0)]  # best[n] pairs the items so far with the first n others
    for first, reach in enumerate(candidates):
        best += best[-1:] * (reach.stop + 1 - len(best))
        without = best[reach.start]
        for second in reach:
            paired = _Chain(without.gain + gain(first, second), (first, second), without)
            without = best[second + 1]
            best[second + 1] = max(without, best[second], paired, key=_gain)
    pairs, chain = [(len(candidates), others)], best[-1]
    while chain.before:
        pairs.append(chain.last)
        chain = chain.before
    done = -1, -1
    for pair in reversed(pairs):
        yield from ((None, second) for second in range(done[1] + 1, pair[1]))
        yield from ((first, None) for first in range(done[0] + 1, pair[0]))
        if pair is not pairs[0]:
            yield pair
        done = pair


def _gain(chain: _Chain) -> float:
    return chain.gain
