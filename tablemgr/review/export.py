"""A shift or a round in the notation, with its mispays, later payments and rulings."""

from collections import Counter
from collections.abc import Iterator, Mapping, Sequence

from sqlalchemy import select

from tablemgr import notation
from tablemgr.errors import Refusal
from tablemgr.i18n import _
from tablemgr.notation import after_play
from tablemgr.notation.after_play import AfterPlay, Remark
from tablemgr.play.keyed_round import KeyedRound
from tablemgr.store import casebook, derived, events
from tablemgr.store.books import Books
from tablemgr.store.casebook import RoundHistory


def shift_in_notation(books: Books, shift_id: str) -> str:
    with books.snapshot():
        if (shift := books.shift(shift_id)).books_only:
            message = _("Shift {number} is books only, so it has no rounds to export")
            raise Refusal(message.format(number=shift.number), "books-only")
        gaps: Counter[int] = Counter()
        for event in books.events_of_kind(shift_id, events.NotKeyed):
            gaps[event.round] += event.rounds
        return _in_notation(books, shift_id, list(books.keyed_rounds(shift_id)), gaps)


def round_in_notation(books: Books, shift_id: str, number: int) -> str:
    with books.snapshot():
        return _in_notation(books, shift_id, [casebook.history(books, shift_id, number).keyed])


def _in_notation(
    books: Books,
    shift_id: str,
    keyed_rounds: Sequence[KeyedRound],
    not_keyed: Mapping[int, int] | None = None,
) -> str:
    cases, movements = derived.cases.c, derived.movements.c
    disputed = (
        select(cases.round)
        .where(cases.shift == shift_id)
        .union(select(movements.round).where(movements.round_shift == shift_id))
    )
    with books.snapshot() as connection:
        numbers = set(connection.scalars(disputed))
    after = {
        keyed.number: _after_play(books, casebook.history(books, shift_id, keyed.number))
        for keyed in keyed_rounds
        if keyed.number in numbers
    }
    players = books.players_of(shift_id)
    return notation.export(
        (keyed.as_stored() for keyed in keyed_rounds),
        {bettor: player.label for bettor, player in players.items()}.get,
        people=players.get,
        currency=books.house().currency,
        terms=keyed_rounds[0].opening.terms,
        after_plays=after,
        not_keyed=not_keyed,
    )


def _after_play(books: Books, history: RoundHistory) -> AfterPlay:
    correction = history.standing.script if history.corrections else ()
    return AfterPlay(tuple(_remarks(books, history)), correction)


def _remarks(books: Books, history: RoundHistory) -> Iterator[Remark]:
    for ruling in history.rulings:
        yield after_play.WrittenRuling(ruling.verdict, ruling.fault, books.note(ruling.note))
    for bettor, (box, _position) in history.places().items():
        own = [movement for movement in history.movements if movement.bettor == bettor]
        if beyond := sum(movement.amount for movement in own if movement.kind == "mispay"):
            due = after_play.due_on(history.result, box, bettor)
            yield after_play.WrittenMispay(box, bettor, due, due + beyond)
        yield from (
            after_play.WrittenPayment(each.kind, bettor, each.amount) for each in own if each.kind != "mispay"
        )
