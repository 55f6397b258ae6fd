"""The `rounds` and `wagers` rows. Every key comes through here, so its statements are compiled once."""

from typing import Any

from msgspec.structs import asdict
from sqlalchemy import bindparam, func, select

from tablemgr.games.commands import Deal
from tablemgr.games.state import Opening, Result
from tablemgr.journal.chain import Stored
from tablemgr.journal.database import Database
from tablemgr.play.events import Opened, Played, RoundEvent, Settled, Undone, Unsettled
from tablemgr.store import search_columns
from tablemgr.store.derived import also_present, rounds, shifts, wagers
from tablemgr.store.search_columns import spaced

_DEALER = select(shifts.c.dealer).where(shifts.c.id == bindparam("in_shift")).scalar_subquery()
_UPDATE = rounds.update().where(
    rounds.c.shift == bindparam("in_shift"), rounds.c.number == bindparam("round")
)
# A statement is compiled for the columns that it is first given, so each use has its own.
_TOUCH = _UPDATE.values(stream=bindparam("stream"))
_UNDO = _UPDATE.values(undos=rounds.c.undos + 1)
_CORRECT = _UPDATE.values(void=bindparam("void"))
_FLAG = _UPDATE.where(rounds.c.flags.not_like(bindparam("pattern"))).values(
    flags=rounds.c.flags + bindparam("flag")
)
# Apart from the rest, since naming an indexed column rewrites its index even when the value stays.
_START = _UPDATE.where(rounds.c.started_at.is_(None)).values(started_at=bindparam("now"))
_REOPEN = _UPDATE.values(dealer=_DEALER)
_SETTLE = _UPDATE.values(started_at=func.coalesce(rounds.c.started_at, bindparam("now")))
_OPEN = rounds.insert().values(dealer=_DEALER, void=False)
_ADD_WAGER = wagers.insert()
_CLEAR_WAGERS = wagers.delete().where(
    wagers.c.shift == bindparam("shift"), wagers.c.round == bindparam("round")
)
_ADD_PRESENT = also_present.insert()
_CLEAR_PRESENT = also_present.delete().where(
    also_present.c.shift == bindparam("shift"), also_present.c.round == bindparam("round")
)
_NO_RESULT = Result((), ())


def project_round(database: Database, entry: Stored, event: RoundEvent) -> None:
    row = {
        "in_shift": entry.shift,
        "round": event.round,
        "stream": entry.stream,
        "last_sequence": entry.sequence,
        "last_arrival": entry.arrival,
    }
    if isinstance(event, Opened):
        _open(database, entry, row, event.opening)
    elif isinstance(event, Settled):
        _settle(database, entry, row, event.result, entry.at)
    elif isinstance(event, Unsettled):
        _settle(database, entry, row, _NO_RESULT, None)
    elif isinstance(event, Undone):
        database.run(_UNDO, row)
        flag_round(database, entry.shift, event.round, "undo")
    else:
        database.run(_TOUCH, row)
        if isinstance(event, Played) and deals_a_card(event):
            database.run(_START, {"in_shift": entry.shift, "round": event.round, "now": entry.at})


def deals_a_card(event: Played) -> bool:
    return Deal in map(type, event.commands)


def flag_round(database: Database, shift: str, number: int, flag: str) -> None:
    words = {"flag": spaced([flag]), "pattern": search_columns.word_pattern(flag)}
    database.run(_FLAG, {"in_shift": shift, "round": number, **words})


def correct_round(database: Database, shift: str, number: int, result: Result) -> None:
    """Puts a ruling's settlement in place of the one shown. The round keeps its times."""
    database.run(_CORRECT, {"in_shift": shift, "round": number, **_figures(result)})
    _replace_wagers(database, shift, number, result)


def _open(database: Database, entry: Stored, row: dict[str, Any], opening: Opening) -> None:
    terms = opening.terms
    row = {**row, "minimum": terms.minimum, "maximum": terms.maximum, "shoe": opening.shoe.number}
    if not database.run(_REOPEN, {**row, "started_at": None}).rowcount:
        number = row.pop("round")
        first = {"shift": entry.shift, "number": number, "first_stream": entry.stream}
        database.run(_OPEN, {**row, **first, "first_arrival": entry.arrival})


def _settle(database: Database, entry: Stored, row: dict[str, Any], result: Result, at: int | None) -> None:
    database.run(_SETTLE, {**row, "now": entry.at, "settled_at": at, **_figures(result)})
    _replace_wagers(database, entry.shift, row["round"], result)


def _figures(result: Result) -> dict[str, Any]:
    counted = () if result.void else result.wagers
    return {
        "void": result.void,
        "wagered": sum(wager.stake for wager in counted),
        "bank_net": result.bank_net if counted else 0,
        "bank": result.bank,
        "features": spaced(result.features),
        "stakes": search_columns.stakes(result),
        "hands": search_columns.hands(result),
        "dealer_cards": spaced(card for hand in result.hands if not hand.box for card in hand.cards),
    }


def _replace_wagers(database: Database, shift: str, number: int, result: Result) -> None:
    key = {"shift": shift, "round": number}
    database.run(_CLEAR_WAGERS, key)
    database.run(_CLEAR_PRESENT, key)
    counted, returned = ((), result.wagers) if result.void else (result.wagers, ())
    for bettor, box in {(result.bank, 0), *((wager.bettor, wager.box) for wager in returned)}:
        if bettor:
            database.run(_ADD_PRESENT, {**key, "bettor": bettor, "box": box})
    hands = {(hand.box, hand.hand): (spaced(hand.cards), hand.total) for hand in result.hands}
    for line, wager in enumerate(counted, 1):
        held, total = hands.get((wager.box, wager.hand), ("", 0))
        values = {**key, **asdict(wager), "line": line, "net": wager.net or 0, "cards": held, "total": total}
        database.run(_ADD_WAGER, values)
