"""Makes a survey from the kept figures, first working out those that are missing or out of date."""

import gc
from collections.abc import Iterator, Mapping, Sequence
from datetime import UTC, date, datetime, timedelta
from itertools import count
from pathlib import Path

from msgspec.structs import replace

from tablemgr.i18n import _
from tablemgr.journal import schema
from tablemgr.journal.address import Address
from tablemgr.progress import Progress, no_progress
from tablemgr.protection.chances import WORTH_A_LOOK
from tablemgr.protection.dealing.comparison import compare
from tablemgr.protection.dealing.tails import among
from tablemgr.protection.naming import players_behind
from tablemgr.protection.skill import FEWEST_ROUNDS
from tablemgr.protection.survey import cache, concerns
from tablemgr.protection.survey.cache import CachedShift
from tablemgr.protection.survey.play import PersonPlay
from tablemgr.protection.survey.results import Survey, Surveyed
from tablemgr.regions import day_text
from tablemgr.store.blind import blind_shifts
from tablemgr.store.books import Books
from tablemgr.store.rows import Player, ShiftRow

USUAL_DAYS = 30
_BETWEEN_COLLECTIONS = 5_000_000
"""New objects. A month has about a million, and collecting as often as usual would double its time."""
_QUICKLY_READ = 200  # rounds


def days_up_to(last: date, days: int = USUAL_DAYS) -> tuple[date, date]:
    return last - timedelta(days=days - 1), last


def survey_at(
    source: Path | Address,
    first: date,
    last: date,
    reader: str,
    at_once: bool = False,
    progress: Progress = no_progress,
) -> Survey:
    """For another process, which must open the books itself."""
    gc.set_threshold(_BETWEEN_COLLECTIONS)
    with Books.open(source) as books:
        return survey(books, first, last, reader, at_once, progress)


def survey(
    books: Books,
    first: date,
    last: date,
    reader: str = "",
    at_once: bool = False,
    progress: Progress = no_progress,
) -> Survey:
    """Open shifts that the `reader` dealt are left out, since the players' results add up to the house's.

    `at_once` leaves out the shifts that would have to be replayed, unless that is quick. Otherwise call it
    outside a snapshot: it may take minutes, in which a table's write-ahead log could not be emptied.
    """
    with books.snapshot():
        blind = blind_shifts(books, reader)
        keyed = [s for s in books.shifts(None, first, last) if s.has_float and not s.books_only]
    shifts = sorted(
        (each for each in keyed if each.id not in blind), key=lambda each: (each.opened_at, each.id)
    )
    figures, players, unread = _up_to_date(books, shifts, at_once, progress)
    by_id = {shift.id: shift for shift in shifts}
    plays: dict[str, PersonPlay] = {}
    for play in (play for shift in figures for play in shift.people if play.skill.rounds):
        person = players.get(play.bettors[0], play.bettors[0])
        plays[person] = plays[person] + play if person in plays else play
    named = set(players.values())
    luck = {person: play.counting.chance_of_luck for person, play in plays.items()}
    listed = {
        person: play
        for person, play in plays.items()
        if person in named or play.skill.rounds >= FEWEST_ROUNDS or luck[person] is not None
    }
    people = sorted(_surveyed(books, listed, by_id, luck), key=_by_attention)
    found = Survey(
        first,
        last,
        datetime.now(UTC),
        by_id,
        books.staff_names(),
        tuple(people),
        len(plays) - len(listed),
        sum(chance is not None for chance in luck.values()),
        compare(books, [shift.work for shift in figures]),
        blind=len(keyed) - len(shifts),
        unread=unread,
    )
    return replace(found, concerns=concerns.ranked(books, found))


def _up_to_date(
    books: Books, shifts: Sequence[ShiftRow], at_once: bool, progress: Progress
) -> tuple[list[CachedShift], dict[str, str], int]:
    """Each shift's figures, the player behind each named bettor in them, and the rounds left unread."""
    versions = cache.versions_of(books, shifts)
    figures = {shift.id: found for shift in shifts if (found := cache.load(shift.id))}
    players = players_behind(books, [bettor for each in figures.values() for bettor in each.bettors])
    standing = {key for key, each in figures.items() if each.holds_play(versions[key], players)}
    total, done = sum(each.last_round for key, each in versions.items() if key not in standing), count(1)
    unread = total if at_once and total > _QUICKLY_READ else 0
    wanted = [key for key in versions if key in standing or not unread]
    for key in wanted:
        if key not in standing or figures[key].version != versions[key]:
            figures[key] = cache.bring_up_to_date(
                books, key, figures.get(key), lambda: progress(min(next(done), total), total)
            )
            players |= players_behind(books, figures[key].bettors)
    return [figures[key] for key in wanted], players, unread


def _surveyed(
    books: Books,
    plays: Mapping[str, PersonPlay],
    shifts: Mapping[str, ShiftRow],
    luck: Mapping[str, float | None],
) -> Iterator[Surveyed]:
    """`luck` is the counting test's chance for each person on their own, if it has a verdict."""
    judged = sum(chance is not None for chance in luck.values())
    names = {player.id: player.label for player in books.database.rows(Player, schema.players.select())}
    graded = sum(play.skill.rounds >= FEWEST_ROUNDS for play in plays.values())
    for person, play in plays.items():
        skill, chance, bet = play.skill, luck[person], play.largest[0]
        shift = shifts[bet.shift]
        unnamed = _("Unnamed, {day}, {table}, box {box}").format(
            day=day_text(shift.day, "d MMM"), table=shift.table_name, box=bet.box
        )
        yield Surveyed(
            person,
            names.get(person, unnamed),
            play,
            among(chance, judged) if chance is not None and chance < WORTH_A_LOOK else None,
            among(skill.chance_of_luck, graded) if skill.grade == "poor" else None,
        )


def _by_attention(person: Surveyed) -> tuple[bool, bool, bool, bool, float]:
    skill = person.play.skill
    return (
        not person.counts,
        not person.plays_poorly,
        not person.may_count,
        skill.rounds < FEWEST_ROUNDS,
        skill.excused - skill.cost,
    )
