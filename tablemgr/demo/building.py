"""Builds the sample pit, apart from any real records."""

from collections.abc import Callable
from contextlib import ExitStack, suppress
from datetime import timedelta
from functools import partial
from itertools import count
from pathlib import Path
from tempfile import TemporaryDirectory

from msgspec.structs import replace

from tablemgr import games, home
from tablemgr.demo import audit, books_only, controls, disputes, guests, imports
from tablemgr.demo.evening import SampleShift
from tablemgr.demo.favours import ShiftWithFavours
from tablemgr.demo.house import HOUSE, SampleHouse
from tablemgr.demo.notable_players import COUNTER, POOR_PLAYER, ShiftWithGuest
from tablemgr.demo.people import PLAYERS, STAFF
from tablemgr.demo.round_games import add_evenings
from tablemgr.demo.school import enrol
from tablemgr.demo.split_aces import ShiftWithSplitAces
from tablemgr.errors import Refusal
from tablemgr.i18n import _, display
from tablemgr.journal import files
from tablemgr.odds import remembered_odds
from tablemgr.pit.gateway import Pit
from tablemgr.store.books import Books
from tablemgr.store.rows import TableRow

USUAL_ROUNDS = 1800
ROUNDS_FOR_FINDINGS = 540
"""A sample of so many has a counter, a poor player and a dishonest dealer in its last days."""
LONGEST_SHIFT = 600
_SHORTEST_SHIFT = 60
_DAYS = 3
_TABLES = {"BJ-01": (10_00, 500_00), "BJ-02": (20_00, 1000_00), "BJ-03": (5_00, 250_00)}
_NOTABLE: tuple[Callable[[SampleHouse, TableRow], SampleShift], ...] = (
    partial(ShiftWithGuest, name=COUNTER),
    partial(ShiftWithGuest, name=POOR_PLAYER),
    ShiftWithFavours,
)
"""By table."""


def default_database() -> Path:
    return home.data_folder() / "sample" / "sample.db"


def holds_sample(path: Path) -> bool:
    """Whether the path holds a sample pit already. Real records are refused, having only been read."""
    if not path.exists() or (path.is_file() and not path.stat().st_size):
        return False
    # Not `Books.open`: a sample left by an earlier release must be known before it is brought up to date.
    with Books(files.open_to_read(path)) as books:
        if books.is_set_up and not books.house().sample:
            message = _("{path} holds real records, so the sample pit cannot go there. Name another file.")
            raise Refusal(message.format(path=path), "sample")
        return books.is_set_up


def build(
    path: Path,
    rounds: int = USUAL_ROUNDS,
    seed: int = 0,
    progress: Callable[[int], object] = lambda done: None,
) -> None:
    """Makes a sample with `rounds` of blackjack in closed shifts up to last night, replacing any other."""
    with files.plain_errors(path), ExitStack() as held:
        path.parent.mkdir(parents=True, exist_ok=True)
        folder = Path(held.enter_context(TemporaryDirectory(prefix=".sample-", dir=path.parent)))
        _refuse_if_in_use(path)
        casino = SampleHouse(folder / path.name, seed)
        with casino.pit:
            _add_history(casino, rounds, progress)
        _refuse_if_in_use(path)
        for made in folder.iterdir():
            if made.is_file() and made.suffix != ".lock":
                made.replace(path.with_name(made.name))


def _refuse_if_in_use(path: Path) -> None:
    """Refuses real or open records. It also folds in a crash's log, or the new file would inherit it."""
    if path.exists():
        holds_sample(path)
        Pit.open(path).close()


def _add_history(casino: SampleHouse, rounds: int, progress: Callable[[int], object]) -> None:
    length = min(LONGEST_SHIFT, max(_SHORTEST_SHIFT, -(-rounds // (_DAYS * len(_TABLES)))))
    shifts = -(-rounds // length)
    casino.go_to(casino.today - timedelta(days=shifts // len(_TABLES) + _DAYS + 1), 15)
    tables = _set_up(casino)
    enrol(casino, tables[0].terms)
    # The computer players need the analysis anyway, and keeping it spares the first report.
    remembered_odds(tables[0].terms)
    add_evenings(casino, (shifts - 1) // len(tables) + 1)
    dealt = count(1)
    # Counting back from the newest, which is a whole shift at the first table.
    for age in reversed(range(shifts)):
        days, table = divmod(age, len(tables))
        if not age:
            books_only.add_yesterday(casino)
        casino.go_to(casino.today - timedelta(days=days + 1), 21 - length // 150)
        with casino.pit.bulk():
            notable = days < _DAYS and rounds >= ROUNDS_FOR_FINDINGS
            sample = (_NOTABLE[table] if notable else SampleShift)(casino, tables[table])
            sample.deal(min(length, rounds - age * length), lambda: progress(next(dealt)))
            if not age:
                disputes.add_cases(casino, sample.shift)
            if age == 1:
                audit.void_a_slip(casino, sample.shift)
                audit.leave_a_player_short(casino, sample.shift)
            sample.close(approve_exceptions=days > 0)
            guests.check_identities(casino)
            if age != 1:  # one of last night's is left for the count room
                audit.count_boxes(casino, sample.shift.id)
    disputes.explain_a_shortage(casino)
    guests.add_records(casino)
    imports.add_members(casino)
    audit.sign_off_earlier_days(casino)


def _set_up(casino: SampleHouse) -> list[TableRow]:
    pit, blackjack = casino.pit, games.game("blackjack")
    (manager, *others), (first, *later) = STAFF, _TABLES
    with pit.bulk():
        house = replace(HOUSE, language=display().language)
        tables = [pit.set_up(house, manager.name, manager.pin, first, blackjack.terms(*_TABLES[first]))]
        tables += [pit.add_table(name, blackjack.terms(*_TABLES[name])) for name in later]
        for number, person in enumerate(others):
            licence = f"L-{2140 + 53 * number}" if person.role in ("supervisor", "dealer") else ""
            pit.staff.add(person.name, person.role, person.pin, licence=licence)
        for number, name in enumerate(PLAYERS):
            pit.players.add(name, str(40_100 + 37 * number))
    return tables


def set_language(path: Path, language: str) -> None:
    """Puts a sample that was made earlier into a language, and keeps what has been played in it."""
    casino = SampleHouse(path, 0)
    with casino.pit as pit:
        if pit.house.language != language:
            # Someone who tried the sample may have changed the manager's PIN. The window must still open.
            with suppress(Refusal):
                casino.sign_in("manager")
                pit.set_house(replace(pit.house, language=language))


def open_tonight(path: Path, seed: int = 0) -> None:
    """Leaves a new sample with blackjack in play, so that the window and the Pit screen open on it."""
    casino = SampleHouse(path, seed)
    with casino.pit as pit:
        now = casino.now
        start = now - timedelta(minutes=30)
        casino.now = start
        casino.sign_in("supervisor")
        unkeyed = books_only.open_shifts(casino)
        dealt = []
        for table in reversed([table for table in pit.books.tables() if table.name in _TABLES]):
            casino.now = start
            with pit.bulk():
                if table.name == next(iter(_TABLES)):
                    ShiftWithSplitAces(casino, table).deal_up_to(now, 24)
                else:
                    # The counter is back tonight, for a house that turns the alerts on.
                    is_back = table.name == "BJ-02" and pit.books.players_called(COUNTER)
                    sample = ShiftWithGuest(casino, table, COUNTER) if is_back else SampleShift(casino, table)
                    sample.deal(24)
                    dealt.append((sample, casino.now))
        guests.add_tonight(casino, table.id)
        casino.now = start
        with pit.bulk():
            books_only.rate_guests(casino, unkeyed, minutes=4)
        sample, casino.now = dealt[0]  # not the table that the window opens on
        with pit.bulk():
            controls.add_tonight(sample)
