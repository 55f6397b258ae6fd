"""The pay list under its headings, in full or in the shorter forms that a crowded table needs.

No form leaves out a win or sums it with another bettor's, and in each the lines add up to their heading.
"""

from collections import defaultdict
from collections.abc import Iterable, Iterator, Sequence
from enum import IntEnum
from functools import lru_cache
from typing import NamedTuple, get_args

from msgspec.structs import replace

from tablemgr.games.view import TO_MOVE, PayLine, PayList, Stage
from tablemgr.games.words import paid_or_taken, pay_or_take
from tablemgr.i18n import Display, _, display, labelled, pgettext
from tablemgr.money import Cents, cut_text
from tablemgr.play.payouts import Move

_MOST_DONE_LOSSES = 4


class Brevity(IntEnum):
    FULL = 0
    LOSSES_BY_HAND = 1
    """Stakes that are simply taken or left, or that wait, have one line a hand."""
    WINS_BY_BETTOR = 2
    """Also, a bettor's wins on split hands are one payment, and lost side bets are one line for the table."""


class PayGroup(NamedTuple):
    """The lines that share a box and a reason."""

    place: str
    reason: str
    lines: tuple[PayLine, ...]


class PaySection(NamedTuple):
    stage: Stage
    title: str
    summary: str
    """`Pay 145 · Take 55`."""
    groups: tuple[PayGroup, ...]
    past: bool = False
    """It was due at the end of the last round, and the next round's bets are being changed."""
    notes: tuple[str, ...] = ()
    """How to use the lines, where the title cannot say it; and the whole sum, if these are only some."""


def sections(pays: PayList, brevity: Brevity = Brevity.FULL) -> tuple[PaySection, ...]:
    by_stage: defaultdict[Stage, list[PayLine]] = defaultdict(list)
    for line in pays.by_wager:
        by_stage[line.stage].append(line)
    return tuple(
        _section(stage, tuple(by_stage[stage]), brevity, pays.chips, pays.last_round, display())
        for stage in get_args(Stage)
        if stage in by_stage
    )


@lru_cache(maxsize=32)
def _section(
    stage: Stage,
    lines: tuple[PayLine, ...],
    brevity: Brevity,
    chips: tuple[Cents, ...],
    last_round: bool,
    _style: Display,
) -> PaySection:
    swept: list[PayLine] = []
    if stage == "done":
        losses = [line for line in lines if line.whole_stake]
        swept = losses if brevity or len(losses) > _MOST_DONE_LOSSES else []
    elif brevity >= Brevity.WINS_BY_BETTOR:
        swept = [line for line in lines if line.whole_stake and line.kind != "main"]
    across_boxes, gone = list(_by_reason(swept)), set(swept)
    groups = _grouped(line for line in lines if line not in gone)
    sentences = lines[0].is_sentence
    if brevity >= Brevity.WINS_BY_BETTOR and stage != "changed" and not sentences:
        groups = list(_hands_together(groups, chips))
    if brevity:
        groups = [_losses_summed(group) for group in groups]
    past, title = last_round and stage in TO_MOVE, _title(stage)
    if past:
        title = _("Last round") if stage == "earlier" else labelled(_("Last round"), title)
    return PaySection(
        stage,
        title,
        _summary(stage, lines),
        (*groups, *across_boxes),
        past,
        _counter_notes(stage) if sentences else _notes(stage),
    )


def part_of(section: PaySection, groups: tuple[PayGroup, ...]) -> PaySection:
    """Those of a section's groups that one page holds, under a heading that they add up to."""
    if groups == section.groups:
        return section
    summary = _summary(section.stage, [line for group in groups for line in group.lines])
    whole = (labelled(_("On all pages"), section.summary),) if section.summary else ()
    return section._replace(summary=summary, groups=groups, notes=(*whole, *section.notes))


def _summary(stage: Stage, lines: Sequence[PayLine]) -> str:
    amounts = [line.amount for line in lines if not line.is_sentence]
    sums = sum(amount for amount in amounts if amount > 0), sum(amount for amount in amounts if amount < 0)
    return " · ".join(_words(stage, amount) for amount in sums if amount)


def _title(stage: Stage) -> str:
    return {
        "correction": _("Put right"),
        "changed": _("Changed by undo"),
        "due": _("Due now"),
        "earlier": _("Listed before"),
        "waiting": _("Not yet"),
        "done": pgettext("chips that have moved", "Already done"),
    }[stage]


def _notes(stage: Stage) -> tuple[str, ...]:
    if stage == "correction":
        return (_("Assumes that the chips listed before have moved."),)
    if stage == "changed":
        return (_("If you have moved chips, do only what the line under the name says."),)
    return (_("Move only the chips that you have not moved yet."),) if stage == "earlier" else ()


def _counter_notes(stage: Stage) -> tuple[str, ...]:
    if stage == "correction":
        return (_("Assumes that what was listed before has been paid."),)
    if stage == "changed":
        return (_("If counters have changed hands, do only what the line beneath says."),)
    return (_("Pay only what has not been paid yet."),) if stage == "earlier" else ()


def _words(stage: Stage, amount: Cents) -> str:
    return paid_or_taken(amount) if stage == "done" else pay_or_take(amount)


def _grouped(lines: Iterable[PayLine]) -> list[PayGroup]:
    groups: defaultdict[tuple[str, str], list[PayLine]] = defaultdict(list)
    for line in lines:
        groups[line.place, line.reason].append(line)
    return [PayGroup(place, reason, tuple(own)) for (place, reason), own in groups.items()]


def _summed(lines: Sequence[PayLine]) -> PayLine:
    first, amount = lines[0], sum(line.amount for line in lines)
    action = _words(first.stage, amount) if amount else first.action
    return replace(first, who="", action=action, amount=amount)


def _by_reason(lines: Iterable[PayLine]) -> Iterator[PayGroup]:
    """One line for all the boxes that lost for the same reason."""
    alike: defaultdict[tuple[str, bool], list[PayLine]] = defaultdict(list)
    for line in lines:
        alike[line.reason, not line.amount].append(line)
    for (reason, _push), own in alike.items():
        _first, *others = dict.fromkeys(line.box for line in own)
        yield PayGroup(", ".join((own[0].place, *map(str, others))), reason, (_summed(own),))


def _losses_summed(group: PayGroup) -> PayGroup:
    lines = group.lines
    alike = all(line.whole_stake and line.tone == lines[0].tone for line in lines)
    return group._replace(lines=(_summed(lines),)) if alike else group


def _hands_together(groups: Iterable[PayGroup], chips: Sequence[Cents]) -> Iterator[PayGroup]:
    """A box's winning hands as one group with all their reasons, and likewise its losing ones."""
    alike: defaultdict[tuple[object, ...], list[PayGroup]] = defaultdict(list)
    for group in groups:
        first = group.lines[0]
        alike[group.place, first.kind, first.tone, all(line.whole_stake for line in group.lines)].append(
            group
        )
    for own in alike.values():
        by_bettor: defaultdict[tuple[int, str, str], list[PayLine]] = defaultdict(list)
        for line in (line for group in own for line in group.lines):
            by_bettor[line.position, line.tone, line.verb].append(line)
        lines = (_one_payment(by_bettor[key], chips) for key in sorted(by_bettor))
        yield PayGroup(own[0].place, _reasons(own), tuple(lines))


def _reasons(groups: Sequence[PayGroup]) -> str:
    """`Hand 1, 3: 20 beats 19 · Hand 2: 21 beats 19`."""
    pattern = _("Hand {hand}: {reason}")
    hands: defaultdict[str, list[str]] = defaultdict(list)
    for group in groups:
        hand = group.lines[0].hand
        reason = group.reason.removeprefix(pattern.format(hand=hand, reason=""))
        hands[reason] += [str(hand)] if reason != group.reason else []
    return " · ".join(
        pattern.format(hand=", ".join(own), reason=reason) if own else reason for reason, own in hands.items()
    )


def _one_payment(lines: Sequence[PayLine], chips: Sequence[Cents]) -> PayLine:
    first = lines[0]
    if len(lines) == 1:
        return first
    line = _summed(lines)
    if first.verb != "settle" and line.amount:
        line = replace(line, action=Move(first.verb, line.amount).text)
    return replace(
        line, who=first.who, chips=cut_text(line.amount, chips) if line.amount > 0 and chips else ""
    )
