"""A round's payouts as the marks beside each bettor on the felt."""

from collections import defaultdict
from collections.abc import Mapping
from functools import lru_cache
from typing import TypeAlias

from msgspec.structs import replace

from tablemgr.games.view import BettorView, BoxView, FeltView, PayMark, Stage, Verb
from tablemgr.games.words import kind_sign, tone_of
from tablemgr.i18n import Display, _, display
from tablemgr.money import Cents, figure
from tablemgr.play.pay_lines import action_text, shown_moves
from tablemgr.play.payouts import Move, Payout, Payouts

BoxMarks: TypeAlias = tuple[tuple[int, tuple[PayMark, ...]], ...]
"""Each position on a box, and its marks."""


def with_marks(felt: FeltView, payouts: Payouts) -> FeltView:
    """The felt with each bettor's payouts beside the stake."""
    return marked_felt(felt, marks_by_box(payouts))


def marks_by_box(payouts: Payouts) -> Mapping[int, BoxMarks]:
    own: defaultdict[tuple[int, int], list[Payout]] = defaultdict(list)
    for payout in payouts.values():
        own[payout.wager.box, payout.wager.position].append(payout)
    style = display()
    marks: dict[int, BoxMarks] = {}
    for (box, position), theirs in own.items():
        marks[box] = *marks.get(box, ()), (position, _marks(tuple(theirs), style))
    return marks


def marked_felt(felt: FeltView, marks: Mapping[int, BoxMarks]) -> FeltView:
    if not marks or felt.round_table:
        return felt
    boxes = [_marked(box, marks[box.number]) if box.number in marks else box for box in felt.boxes]
    return replace(felt, boxes=tuple(boxes))


@lru_cache(maxsize=64)
def _marked(box: BoxView, marks: BoxMarks) -> BoxView:
    return replace(box, bettors=_marked_bettors(box.bettors, marks))


@lru_cache(maxsize=256)
def _marked_bettors(bettors: tuple[BettorView, ...], marks: BoxMarks) -> tuple[BettorView, ...]:
    by_position = dict(marks)
    return tuple(replace(bettor, marks=by_position.get(bettor.position, ())) for bettor in bettors)


@lru_cache(maxsize=1024)
def _marks(payouts: tuple[Payout, ...], _style: Display) -> tuple[PayMark, ...]:
    """What is done comes first. Split hands' wins are summed, but a win is never set against a loss."""
    sums: defaultdict[tuple[Stage, str, Verb, int], Cents] = defaultdict(int)
    for payout in sorted(payouts, key=lambda one: (one.stage != "done", one.wager.kind == "main")):
        # What to do about a changed wager depends on what has moved, which takes more room than there is.
        for verb, amount in (Move("settle", 0),) if payout.stage == "changed" else shown_moves(payout):
            sums[payout.stage, payout.wager.kind, verb, (amount > 0) - (amount < 0)] += amount
    return tuple(
        PayMark(
            _("See list") if stage == "changed" else action_text(stage, Move(verb, amount)),
            tone_of(amount),
            stage,
            kind_sign(kind),
            figure(amount, signed=True) if amount or stage == "done" else "",
        )
        for (stage, kind, verb, _direction), amount in sums.items()
    )
