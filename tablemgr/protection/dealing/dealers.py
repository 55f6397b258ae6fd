"""Each dealer against the others. Honest dealers differ, so being unlike the average is not enough."""

from collections import Counter, defaultdict
from collections.abc import Iterator, Mapping, Sequence
from math import exp, sqrt
from statistics import fmean, median
from typing import TypeAlias

from msgspec.structs import replace

from tablemgr.money import Cents
from tablemgr.protection.dealing import tails
from tablemgr.protection.dealing.findings import (
    CitedPlay,
    DealerComparison,
    DealerMeasure,
    DealerRecord,
    cited,
)
from tablemgr.protection.dealing.work import CorrectionKind, DealerWork, ShiftWork

FEWEST_ROUNDS, FEWEST_CORRECTIONS, FEWEST_SHIFTS = 100, 5, 5
RATES_DIFFER = 0.5
"""The least by which honest dealers' rates of error are taken to differ: a relative standard deviation."""
_PACES_DIFFER, _SHIFTS_DIFFER, _ROUNDS_DIFFER = 0.12, 0.12, 0.35  # likewise, for the time that a round takes
_PACE_WEIGHT = 10
"""As how many dealers `_PACES_DIFFER` counts, beside the house's own."""
_DIRECTION_WEIGHT = 12
"""As how many corrections one honest dealer's leaning counts, at most, in foretelling another's."""
_COUNTED: dict[DealerMeasure, CorrectionKind] = {"mends": "mend", "voids": "void", "mispays": "mispay"}
_CITED_SHIFTS = 10

_Turns: TypeAlias = Mapping[str, Sequence[tuple[ShiftWork, DealerWork]]]


def compare_dealers(shifts: Sequence[ShiftWork], threshold: Cents) -> tuple[DealerRecord, ...]:
    """`threshold` is the house's, beyond which an over or short needs explaining."""
    turns: dict[str, list[tuple[ShiftWork, DealerWork]]] = defaultdict(list)
    for shift in shifts:
        for work in shift.dealers:
            turns[work.dealer].append((shift, work))
    cited_by = {dealer: list(_corrections(own)) for dealer, own in turns.items()}
    compared = [
        *_pace(turns),
        *(each for measure in _COUNTED for each in _rate(turns, cited_by, measure)),
        *_direction(cited_by),
        *_counts(shifts, turns, "shorts", threshold),
        *_counts(shifts, turns, "overs", threshold),
    ]
    looked_at = sum(each.chance is not None for each in compared)
    measures: dict[str, dict[DealerMeasure, DealerComparison]] = defaultdict(dict)
    for each in compared:
        chance = None if each.chance is None else tails.among(each.chance, looked_at)
        measures[each.dealer][each.measure] = replace(each, chance=chance)
    return tuple(_record(dealer, own, measures[dealer]) for dealer, own in turns.items())


def _record(
    dealer: str, own: Sequence[tuple[ShiftWork, DealerWork]], measures: dict[DealerMeasure, DealerComparison]
) -> DealerRecord:
    gains = [gain for _shift, work in own for each in work.corrections for gain in each.gains.values()]
    shares = [
        shift.variance * work.rounds / sum(each.rounds for each in shift.dealers)
        for shift, work in own
        if shift.variance is not None and work.rounds
    ]
    return DealerRecord(
        dealer,
        shifts=len(own),
        rounds=sum(work.rounds for _shift, work in own),
        to_players=sum(gain for gain in gains if gain > 0),
        to_house=-sum(gain for gain in gains if gain < 0),
        variance=round(sum(shares)) if shares else None,
        measures=measures,
    )


def _corrections(own: Sequence[tuple[ShiftWork, DealerWork]]) -> Iterator[CitedPlay]:
    for shift, work in own:
        for each in work.corrections:
            yield cited(shift, each.round, each.kind, sum(each.gains.values()) if each.gains else None)


# Mends, voids and mispays


def _rate(
    turns: _Turns, cited_by: Mapping[str, Sequence[CitedPlay]], measure: DealerMeasure
) -> Iterator[DealerComparison]:
    rounds = {dealer: sum(work.rounds for _shift, work in own) for dealer, own in turns.items()}
    hands = {dealer: sum(work.hands for _shift, work in own) for dealer, own in turns.items()}
    found = {d: tuple(each for each in cited_by[d] if each.kind == _COUNTED[measure]) for d in turns}
    for dealer, evidence in found.items():
        plain = DealerComparison(dealer, measure, len(evidence), rounds[dealer], evidence=evidence)
        others = [other for other in turns if other != dealer and hands[other]]
        if rounds[dealer] < FEWEST_ROUNDS:
            yield replace(plain, not_compared="too-few")
        elif sum(rounds[other] for other in others) < FEWEST_ROUNDS:
            yield replace(plain, not_compared="alone")
        else:
            # Some slips come with each hand and some with each round, so the kinder measure is taken.
            exposure = max(hands, rounds, key=lambda each: each[dealer] / sum(each[o] for o in others))
            seen = [(len(found[other]), exposure[other]) for other in others]
            yield _against(plain, exposure[dealer], seen, _differences(seen))


def _differences(others: Sequence[tuple[int, int]]) -> float:
    """The relative variance of the others' true rates, from each one's count and exposure."""
    rate = sum(count for count, _exposure in others) / sum(exposure for _count, exposure in others)
    beyond_luck = sum((count - rate * exposure) ** 2 - rate * exposure for count, exposure in others)
    shown = beyond_luck / sum((rate * exposure) ** 2 for _count, exposure in others) if rate else 0
    return max(shown, RATES_DIFFER**2)


def _against(
    plain: DealerComparison, exposure: int, others: Sequence[tuple[int, int]], differences: float
) -> DealerComparison:
    """Adds the usual count and the chance, from the others' counts and exposures."""
    counted, total = sum(count for count, _exposure in others), sum(each for _count, each in others)
    few_others = sum((each / total) ** 2 for _count, each in others)
    # Half an error is added, since others who made none do not show that none is ever made.
    doubt = differences * (1 + few_others) + 1 / (counted + 0.5)
    chance = tails.count_tail(int(plain.observed), (counted + 0.5) * exposure / total, doubt)
    return replace(plain, usual=counted * exposure / total, chance=chance)


def _direction(cited_by: Mapping[str, Sequence[CitedPlay]]) -> Iterator[DealerComparison]:
    """Kind by kind, since voids mostly fall the players' way whoever deals."""
    moved = {dealer: [each for each in own if each.amount] for dealer, own in cited_by.items()}
    totals = {dealer: Counter(each.kind for each in own) for dealer, own in moved.items()}
    given = {d: Counter(each.kind for each in own if (each.amount or 0) > 0) for d, own in moved.items()}
    for dealer, own in moved.items():
        count = given[dealer].total()
        plain = DealerComparison(dealer, "direction", count, len(own), evidence=tuple(own))
        if len(own) < FEWEST_CORRECTIONS or len(moved) == 1:
            yield replace(plain, not_compared="too-few" if len(moved) > 1 else "alone")
            continue
        usual = sureness = 0.0
        for kind, number in totals[dealer].items():
            yes, seen = 2.0, 4.0  # with nothing to go by, an error falls either way
            for other in (other for other in moved if other != dealer and totals[other][kind]):
                weight = min(1, _DIRECTION_WEIGHT / totals[other][kind])
                yes, seen = yes + weight * given[other][kind], seen + weight * totals[other][kind]
            usual, sureness = usual + number * yes / seen, sureness + number * seen / len(own)
        share, weight = usual / len(own), 1 / (1 / sureness + 0.5 / _DIRECTION_WEIGHT)
        for_players = tails.share_tail(count, len(own), share, weight)
        for_house = tails.share_tail(len(own) - count, len(own), 1 - share, weight)
        yield replace(plain, usual=usual, chance=min(2 * for_players, 2 * for_house, 1))


# Pace


def _pace(turns: _Turns) -> Iterator[DealerComparison]:
    """Each dealer's rounds are set beside the others' rounds with as many boxes in play."""
    timed = {dealer: _summed([work.timed for _shift, work in own]) for dealer, own in turns.items()}
    everyone = _summed(list(timed.values()))
    slower: dict[str, tuple[float, float, DealerComparison]] = {}
    for dealer, own in timed.items():
        usual = {
            boxes: (everyone[boxes][1] - logs) / (everyone[boxes][0] - count)
            for boxes, (count, logs) in own.items()
            if everyone[boxes][0] - count >= FEWEST_ROUNDS / 10
        }
        count, logs = (sum(each[part] for each in own.values()) for part in (0, 1))
        plain = DealerComparison(dealer, "pace", 3600 / exp(logs / count) if count else 0, int(count))
        by_shift = [(*_excess(work.timed, usual), shift, work) for shift, work in turns[dealer]]
        matched = sum(each[0] for each in by_shift)
        if matched < FEWEST_ROUNDS:
            yield replace(plain, not_compared="too-few" if count < FEWEST_ROUNDS else "alone")
            continue
        effect = sum(each[1] for each in by_shift) / matched
        few_shifts = sum((each[0] / matched) ** 2 for each in by_shift)
        by_shift.sort(key=lambda each: -each[1] * effect)
        evidence = [cited(shift, work.first_round, "pace") for n, _logs, shift, work in by_shift if n]
        plain = replace(plain, usual=plain.observed * exp(effect), evidence=tuple(evidence[:_CITED_SHIFTS]))
        slower[dealer] = effect, _SHIFTS_DIFFER**2 * few_shifts + _ROUNDS_DIFFER**2 / matched, plain
    for dealer, (effect, luck, plain) in slower.items():
        others = [each[0] for other, each in slower.items() if other != dealer] or [0.0]
        centre, freedom = fmean(others), _PACE_WEIGHT + len(others) - 1
        spread = (_PACE_WEIGHT * _PACES_DIFFER**2 + sum((each - centre) ** 2 for each in others)) / freedom
        score = effect / sqrt((max(spread, _PACES_DIFFER**2) + luck) * (1 + 1 / len(others)))
        yield replace(plain, chance=tails.student_both_tails(score, freedom))


def _summed(parts: Sequence[Mapping[int, tuple[int, float]]]) -> dict[int, tuple[int, float]]:
    total: dict[int, tuple[int, float]] = {}
    for part in parts:
        for boxes, (count, logs) in part.items():
            so_far = total.get(boxes, (0, 0.0))
            total[boxes] = so_far[0] + count, so_far[1] + logs
    return total


def _excess(timed: Mapping[int, tuple[int, float]], usual: Mapping[int, float]) -> tuple[int, float]:
    """How many of the rounds have a usual time, and by how much their logarithms exceed it in all."""
    known = [(count, logs - count * usual[boxes]) for boxes, (count, logs) in timed.items() if boxes in usual]
    return sum(count for count, _logs in known), sum(logs for _count, logs in known)


# Overs and shorts


def _counts(
    shifts: Sequence[ShiftWork], turns: _Turns, measure: DealerMeasure, threshold: Cents
) -> Iterator[DealerComparison]:
    """A count cannot say who had the float when it went wrong, so shifts with and without are compared."""
    counted = [
        (shift, {work.dealer for work in shift.dealers if work.rounds})
        for shift in shifts
        if shift.variance is not None and any(work.rounds for work in shift.dealers)
    ]
    found = {dealer: _count_of(dealer, counted, measure, threshold) for dealer in turns}
    worst = min(found.values(), key=lambda each: 1 if each.chance is None else each.chance, default=None)
    for dealer, each in found.items():
        if worst and each.is_finding and (worst.chance or 0) < (each.chance or 0):
            # Whoever often shares a table with the worst must stand out without them too.
            apart = _count_of(dealer, [c for c in counted if worst.dealer not in c[1]], measure, threshold)
            if apart.chance is None:
                each = replace(each, chance=None, not_compared="too-few")
            else:
                each = replace(each, chance=max(each.chance or 0, apart.chance))
        yield each


def _count_of(
    dealer: str, counted: Sequence[tuple[ShiftWork, set[str]]], measure: DealerMeasure, threshold: Cents
) -> DealerComparison:
    own = [shift for shift, dealers in counted if dealer in dealers]
    rest = [(shift, dealers) for shift, dealers in counted if dealer not in dealers]
    sizes = sorted(abs(shift.variance or 0) for shift, _dealers in rest)
    beyond = min(int(median(sizes[len(sizes) // 2 :])), threshold) if sizes else 0

    def is_off(shift: ShiftWork) -> bool:
        return (shift.variance or 0) * (1 if measure == "overs" else -1) > beyond

    def length(shift: ShiftWork) -> int:
        return sum(work.rounds for work in shift.dealers)

    evidence = tuple(cited(shift, None, "count", shift.variance) for shift in own if is_off(shift))
    plain = DealerComparison(dealer, measure, len(evidence), len(own), evidence=evidence, beyond=beyond)
    if len(own) < FEWEST_SHIFTS or len(rest) < FEWEST_SHIFTS:
        return replace(plain, not_compared="too-few" if len(own) < FEWEST_SHIFTS else "alone")
    off = sum(is_off(shift) for shift, _dealers in rest)
    # A longer shift has more chances to go wrong, but a shorter one is counted as often.
    longer = max(fmean(map(length, own)) / fmean(length(shift) for shift, _dealers in rest), 1)
    share = min((off + 0.5) / (len(rest) + 1) * longer, 0.99)
    others = len(set().union(*(dealers for _shift, dealers in rest)))
    doubt = RATES_DIFFER**2 * (1 + 1 / others) + 1 / (off + 0.5)
    weight = max((1 - share) / (share * doubt) - 1, 2)
    usual = min(off / len(rest) * longer, 1) * len(own)
    return replace(plain, usual=usual, chance=tails.share_tail(len(evidence), len(own), share, weight))
