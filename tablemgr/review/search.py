"""Finding rounds, the newest first, a page at a time."""

from collections.abc import Iterator
from datetime import datetime
from typing import Any

from sqlalchemy import ColumnElement, CompoundSelect, Connection, literal, or_, select, tuple_

from tablemgr import games
from tablemgr.cards import Card
from tablemgr.games.commands import Spot
from tablemgr.games.side_bets import SIDE_BETS
from tablemgr.games.state import THREE_SEVENS, TIP_BET
from tablemgr.games.words import card_list, nobody
from tablemgr.i18n import N_, _
from tablemgr.journal.schema import players
from tablemgr.money import Cents
from tablemgr.records import Record
from tablemgr.store import casebook, search_columns
from tablemgr.store.books import Books
from tablemgr.store.derived import also_present, bettors, rounds, shifts, wagers
from tablemgr.store.duplicates import is_among, kept
from tablemgr.store.rows import Case
from tablemgr.store.text import words

FEATURES = {
    "split": N_("Split hand"),
    "double": N_("Doubled"),
    "blackjack": N_("Blackjack"),
    **{side.feature: side.title for side in SIDE_BETS.values()},
    "insurance": N_("Insurance"),
    "even-money": N_("Even money"),
    "surrender": N_("Surrender"),
    "charlie": N_("Charlie"),
    THREE_SEVENS: N_("Three 7s"),
    TIP_BET: N_("Tip bet"),
    "dealer-blackjack": N_("Dealer's blackjack"),
    "natural": N_("Natural"),
    "dealer-natural": N_("Dealer's natural"),
    "void": N_("Void"),
}
_KEYING = {
    "undo": N_("Key undone"),
    **{kind: words.EXCEPTION_KINDS[kind] for kind in ("mend", "override", "remedy")},
}
EVENTS = FEATURES | _KEYING
_FLAGS = ("call", "mispay", "ruling", "repayment", "recovery", "payment", "reopened", "discard")
FLAGS = {"case": N_("Case"), **{kind: words.EXCEPTION_KINDS[kind] for kind in _FLAGS}}
ANY_FLAG = "any"
_SIDE_BET_WINS = {side.feature: side for side in SIDE_BETS.values()}


def mark_title(mark: str) -> str:
    """One of `FLAGS` or `EVENTS`, in words."""
    title = _((FLAGS | EVENTS)[mark])
    return _("{bet} win").format(bet=title) if mark in _SIDE_BET_WINS else title


def event_choices(books: Books) -> dict[str, str]:
    """The `EVENTS` to offer, in words. A side bet that no table offers is left out."""
    offered = {name for row in books.tables() for name, value in row.terms.stated.items() if value != "none"}
    return {
        mark: mark_title(mark)
        for mark in EVENTS
        if mark not in _SIDE_BET_WINS or _SIDE_BET_WINS[mark].pays.name in offered
    }


class Query(Record, frozen=True):
    """A search's filters, all optional. A box narrows the player, the amount and the cards too."""

    since: datetime | None = None
    until: datetime | None = None
    table: str = ""
    dealer: str = ""
    players: tuple[str, ...] = ()
    box: int | None = None
    """0 is the dealer's hand."""
    amount: Cents | None = None
    """Staked, won or lost on one wager."""
    cards: tuple[Card, ...] = ()
    """In one hand, by value, in any order."""
    event: str = ""
    flag: str = ""


class FoundStake(Record, frozen=True):
    box: int
    position: int
    name: str | None
    stake: Cents
    net: Cents
    cards: tuple[Card, ...]


class Found(Record, frozen=True):
    shift: str
    number: int
    started_at: datetime
    settled: bool
    table_name: str
    game: str
    dealer: str
    dealer_cards: tuple[Card, ...]
    notable: tuple[str, ...]
    """Keys of `FLAGS` and `EVENTS`, the flags first."""
    stakes: tuple[FoundStake, ...]
    """Those that the search's box and player pick out."""

    @property
    def flagged(self) -> bool:
        return any(mark in FLAGS for mark in self.notable)

    def notable_text(self) -> str:
        """Up to three notable things, in words. More would crowd the results out of the whole list."""
        found = ([] if self.settled else [_("In play")]) + [mark_title(mark) for mark in self.notable]
        return ", ".join(found[:3]) + ("…" if found[3:] else "")

    def stakes_text(self) -> str:
        game = games.game(self.game)
        nets: dict[tuple[int, str], Cents] = {}
        hands = dict.fromkeys(card_list(stake.cards) for stake in self.stakes)
        one_box = len({stake.box for stake in self.stakes}) == 1
        for stake in self.stakes:
            unnamed = game.bettor_name(nobody, "", stake.box, stake.position) if one_box else ""
            who = stake.box, stake.name or unnamed or game.spot_name(Spot(stake.box))
            nets[who] = nets.get(who, 0) + stake.net
        results = [f"{name} {game.amount(net, signed=True)}" for (_box, name), net in nets.items()]
        return "   ".join([*results, *([f"({' | '.join(hands)})"] if one_box else [])])


def find(books: Books, query: Query, after: Found | None = None, limit: int = 50) -> list[Found]:
    """A page of the rounds that match, from the one that follows `after`."""
    order = rounds.c.started_at, rounds.c.shift, rounds.c.number
    page = select(*order).where(*_conditions(query)).order_by(*(column.desc() for column in order))
    if after:
        started = literal(after.started_at, rounds.c.started_at.type)
        page = page.where(tuple_(*order) < tuple_(started, literal(after.shift), literal(after.number)))
    with books.snapshot() as connection:
        keys = [(shift, number) for _at, shift, number in connection.execute(page.limit(limit))]
        return _found(connection, keys, query) if keys else []


def _conditions(query: Query) -> Iterator[ColumnElement[bool]]:
    """The query's SQL conditions, the cheapest first. The index `rounds_by_time` answers them all."""
    column = rounds.c
    yield column.started_at >= query.since if query.since else column.started_at.is_not(None)
    if query.until:
        yield column.started_at < query.until
    if query.dealer:
        yield column.dealer == query.dealer
    if query.flag:
        yield column.flags != ""
        wanted = FLAGS if query.flag == ANY_FLAG else (query.flag,)
        yield or_(*(column.flags.like(search_columns.word_pattern(flag)) for flag in wanted))
    if query.event:
        yield (column.flags if query.event in _KEYING else column.features).like(
            search_columns.word_pattern(query.event)
        )
    if query.cards:
        yield column.hands.like(search_columns.rarest_mark(query.cards))
        yield column.hands.like(search_columns.hand_pattern(query.box, query.cards))
    if query.amount is not None or (query.box and not query.cards):
        yield column.stakes.like(search_columns.stake_pattern(query.box or None, query.amount))
    # Adding nothing hides the key from the planner, which would fetch and sort all of a table's rounds.
    shift = column.shift + ""
    if query.table:
        yield shift.in_(select(shifts.c.id).where(shifts.c.table_id == query.table))
    if query.players:
        yield tuple_(shift, column.number).in_(_played(query))


def _played(query: Query) -> CompoundSelect[Any]:
    theirs = select(bettors.c.bettor).where(is_among(bettors.c.player, query.players))
    on_wagers, otherwise = (
        select(table.c.shift, table.c.round).where(
            table.c.bettor.in_(theirs), *([table.c.box == query.box] if query.box else [])
        )
        for table in (wagers, also_present)
    )
    return on_wagers.union_all(otherwise)


def _found(connection: Connection, keys: list[tuple[str, int]], query: Query) -> list[Found]:
    by_shift: dict[str, list[int]] = {}
    for shift, number in keys:
        by_shift.setdefault(shift, []).append(number)

    def among(shift: ColumnElement[str], number: ColumnElement[int]) -> ColumnElement[bool]:
        return or_(*((shift == each) & number.in_(numbers) for each, numbers in by_shift.items()))

    own = [wagers.c[name] for name in ("shift", "round", "box", "position", "stake", "net", "cards")]
    placed = (
        select(*own, players.c.id, players.c.name, players.c.card)
        .outerjoin_from(wagers, bettors, bettors.c.bettor == wagers.c.bettor)
        .outerjoin(players, players.c.id == kept(bettors.c.player))
        .where(among(wagers.c.shift, wagers.c.round), wagers.c.kind != TIP_BET)
    )
    stakes: dict[tuple[str, int], list[FoundStake]] = {}
    for shift, number, box, position, stake, net, held, player, name, card in connection.execute(placed):
        if (not query.box or box == query.box) and (not query.players or player in query.players):
            stakes.setdefault((shift, number), []).append(
                FoundStake(box, position, name or card, stake, net, _cards(held))
            )
    heads = (
        select(rounds, shifts.c.table_name, shifts.c.game)
        .join_from(rounds, shifts, shifts.c.id == rounds.c.shift)
        .where(among(rounds.c.shift, rounds.c.number))
    )
    found = {
        (row.shift, row.number): Found(
            row.shift,
            row.number,
            row.started_at,
            row.settled_at is not None,
            row.table_name,
            row.game,
            row.dealer,
            _cards(row.dealer_cards),
            _notable({*row.flags.split()} - {"void"} | {*row.features.split()}),
            tuple(
                sorted(stakes.get((row.shift, row.number), ()), key=lambda each: (each.box, each.position))
            ),
        )
        for row in connection.execute(heads)
    }
    return [found[key] for key in keys]


def _notable(present: set[str]) -> tuple[str, ...]:
    return tuple(mark for mark in FLAGS | _KEYING | FEATURES if mark in present)


def _cards(text: str) -> tuple[Card, ...]:
    return tuple(map(Card, text.split()))


def last_settled(books: Books, table_id: str) -> tuple[str, int] | None:
    """The shift and number of a table's latest settled round, in its present shift or the one before."""
    for shift in books.shifts(table_id, limit=2):
        query = select(rounds.c.number).where(rounds.c.shift == shift.id, rounds.c.settled_at.is_not(None))
        if number := books.database.value(query.order_by(rounds.c.number.desc()).limit(1)):
            return shift.id, number
    return None


class ListedCase(Record, frozen=True):
    case: Case
    table_name: str
    claim: str


def list_cases(books: Books, skip: int, limit: int) -> list[ListedCase]:
    with books.snapshot():
        found = casebook.cases(books, skip, limit)
        return [ListedCase(case, books.shift(case.shift).table_name, books.note(case.note)) for case in found]
