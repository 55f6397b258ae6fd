"""The money behind an exception, in words, for whoever has to approve it."""

from itertools import groupby

from tablemgr import money
from tablemgr.errors import Refusal
from tablemgr.games import commands
from tablemgr.games.state import Result
from tablemgr.i18n import _, ngettext
from tablemgr.play.events import AnyRoundEvent, Flagged, Played, RoundEvent, Settled
from tablemgr.play.keyed_round import KeyedRound
from tablemgr.store import events
from tablemgr.store.books import Books
from tablemgr.store.entries import cite
from tablemgr.store.rows import ExceptionRow
from tablemgr.store.text import words

_MOST_NAMED = 4


def between_text(play: events.PlayBetween, books: Books) -> str:
    """Names the rounds and movements that came between two counts."""
    runs = [
        [number for _index, number in run]
        for _step, run in groupby(enumerate(play.rounds), lambda each: each[1] - each[0])
    ]
    numbers = ", ".join(f"{run[0]}–{run[-1]}" if run[1:] else str(run[0]) for run in runs)
    parts = [ngettext("round {numbers}", "rounds {numbers}", len(play.rounds)).format(numbers=numbers)]
    parts = parts if runs else []
    for movement in map(books.movement, play.movements[:_MOST_NAMED]):
        text = f"{_(words.MOVEMENT_KINDS[movement.kind])} {money.show(movement.amount)}"
        parts.append(_("{entry}, voided").format(entry=text) if movement.voided_at else text)
    if more := len(play.movements[_MOST_NAMED:]):
        parts.append(ngettext("{count} more entry", "{count} more entries", more).format(count=more))
    text = _("Keyed between the counts: {play}. That moved the expected float by {amount}")
    return text.format(play="; ".join(parts) or _("Opener"), amount=money.show(play.change, signed=True))


def void_text(keyed: KeyedRound) -> str:
    """What voiding the round gives back, given the round as it stood before."""
    amount = keyed.game.amount
    stakes = sum(wager.stake for wager in keyed.step.result.wagers)
    text = _("Stakes returned: {amount}").format(amount=amount(stakes))
    if lost := keyed.most_lost():
        text = _("{returned}. Bettors had lost {amount}").format(returned=text, amount=amount(lost))
    if won := sum(max(wager.net or 0, 0) for wager in keyed.step.decided):
        text = _("{returned}. Bettors had won {amount}").format(returned=text, amount=amount(won))
    return text


def is_void(flag: Flagged) -> bool:
    return flag.kind != "mend" and any(isinstance(command, commands.Void) for command in flag.after)


def voided_text(row: ExceptionRow, books: Books) -> str:
    """`void_text` for the round that an exception voided."""
    before, _after = _around(row, books)
    last_key = max(index for index, event in enumerate(before) if isinstance(event, Played))
    try:
        return void_text(KeyedRound.fold(before[:last_key]))
    except Refusal:  # an earlier release's round, which today's rules would not deal
        return ""


def result_change_text(row: ExceptionRow, books: Books) -> str:
    """How a mend, an undo, a remedy or a ruling moved the house's result of a settled round, if it did."""
    event = row.event
    if row.round is None or not isinstance(event, Flagged | events.Ruled):
        return ""
    if isinstance(event, Flagged) and (is_void(event) or event.kind in ("discard", "override")):
        return ""
    before, after = (
        [each.result for each in part if isinstance(each, Settled)] for part in _around(row, books)
    )
    now: Result | None = event.result if isinstance(event, events.Ruled) else next(iter(after), None)
    if not before or now is None or now.bank or now.bank_net == before[-1].bank_net:
        return ""
    was, now_is = (money.show(result.bank_net, signed=True) for result in (before[-1], now))
    return _("The house's result of the round went from {before} to {after}").format(before=was, after=now_is)


def _around(row: ExceptionRow, books: Books) -> tuple[list[AnyRoundEvent], list[AnyRoundEvent]]:
    """The round's events before the exception's entry, and from it on."""
    assert row.round is not None
    entries = books.round_entries(row.shift, row.round)
    at = next((index for index, entry in enumerate(entries) if cite(entry) == row.id), len(entries))
    keyed = [entry.event for entry in entries if isinstance(entry.event, RoundEvent)]
    return keyed[:at], keyed[at:]
