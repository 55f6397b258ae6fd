"""The kept figures: they follow the records, hold no names, and keep back what a table may not know."""

import zlib
from datetime import date

import pytest
from msgspec.structs import replace

from tablemgr import home
from tablemgr.games import commands as c
from tablemgr.pit.rulings import Ruling
from tablemgr.protection import access
from tablemgr.protection.counting import BETS, Band, Counting, CountLink
from tablemgr.protection.skill import Habit, PlayerSkill
from tablemgr.protection.survey import reading, words
from tablemgr.protection.survey.play import LargeBet, PersonPlay
from tablemgr.store import casebook
from tests.pit.conftest import clock, crew, pit, shift  # noqa: F401
from tests.pit.helpers import WIN, chips_for, deal, terms

# ruff: noqa: F811
DAY = date(2026, 3, 14)
TIMID = "8 9 4 s K"  # stands on 12 against a 9
TWO_BOXES = "K 8 9 Q 4 s s K"


def surveyed(pit, reader="", **options):
    """The survey, and how many rounds had to be replayed for it."""
    steps = []
    found = reading.survey(pit.books, DAY, DAY, reader, progress=lambda *each: steps.append(each), **options)
    return found, len(steps)


def rounds_by_name(pit):
    return {person.name: person.play.skill.rounds for person in surveyed(pit)[0].people}


def name(pit, shift, box, text):
    shift.name_bettor(f"box{box}", (player := pit.players.named(text)).id)
    return player


def close(shift):
    shift.float.count_closer(chips_for(shift.float.expected()))
    shift.close()


def test_the_shoe_being_dealt_is_left_out_until_the_next_shuffle(pit, shift):
    name(pit, shift, 1, "Anna")
    deal(shift, WIN, {1: 10_00})
    deal(shift, TIMID)
    assert rounds_by_name(pit) == {}
    shift.table.play(c.Shuffle())
    for _round in range(3):
        deal(shift, WIN)
    found, _replayed = surveyed(pit)
    (anna,) = found.people
    assert (anna.play.skill.rounds, anna.play.counting.total.dealt, found.rounds) == (2, 2, 5)
    assert words.shoes_text(found) and words.in_brief(anna) == "Too few rounds"
    deal(shift, WIN)
    found, replayed = surveyed(pit)
    assert (found.rounds, replayed) == (6, 0)
    close(shift)
    assert rounds_by_name(pit) == {"Anna": 6}


def test_a_continuous_shuffler_has_no_shoe_to_wait_for(pit, shift):
    shift.set_terms(terms(shuffler="continuous"))
    name(pit, shift, 1, "Anna")
    deal(shift, WIN, {1: 10_00})
    for _round in range(26):
        deal(shift, WIN)
    (anna,) = surveyed(pit)[0].people
    assert (anna.play.skill.rounds, anna.play.counting.verdict) == (25, "continuous")


def test_a_ruling_changes_the_figures(pit, shift):
    name(pit, shift, 1, "Anna")
    deal(shift, TIMID, {1: 10_00})
    deal(shift, WIN)
    close(shift)
    found, replayed = surveyed(pit)
    ((kind, habit),) = found.people[0].play.skill.costliest_habits()
    (lapse,) = words.lapses(found, habit)
    assert (kind, replayed, lapse[1:4]) == ("stands-too-soon", 2, (1, 1, "8-4 against 9"))
    assert surveyed(pit)[1] == 0
    keyed = casebook.history(pit.books, shift.id, 1).keyed.script
    stand = next(at for at, command in enumerate(keyed) if isinstance(command, c.Stand))
    hit = (*keyed[:stand], c.Deal("7"), *keyed[stand:])
    pit.cases.rule(
        pit.cases.open(shift.id, 1, "I took a card").id, Ruling("corrected", "record", hit), "Seen"
    )
    assert surveyed(pit)[0].people[0].play.skill.cost == 0


def test_naming_merging_and_erasing_are_followed_and_no_name_is_kept(pit, shift):
    anna = name(pit, shift, 1, "Anna")
    deal(shift, TWO_BOXES, {1: 10_00, 2: 10_00})
    shift.table.play(c.Shuffle())
    deal(shift, TWO_BOXES)
    deal(shift, TWO_BOXES)
    assert (rounds_by_name(pit), surveyed(pit)[0].passing) == ({"Anna": 1}, 1)
    again = name(pit, shift, 2, "A. Conti")
    assert surveyed(pit)[1] == 0
    assert rounds_by_name(pit) == {"Anna": 1, "A. Conti": 1}
    pit.players.merge(again.id, anna.id)
    (both,) = surveyed(pit)[0].people
    assert (both.name, both.play.skill.rounds, both.play.skill.stakes) == ("Anna", 1, 20_00)
    pit.players.separate(again.id)
    pit.players.erase(anna.id)
    assert rounds_by_name(pit) == {pit.books.player(anna.id).label: 1, "A. Conti": 1}
    (file,) = (home.cache_folder() / "protection").iterdir()
    content = zlib.decompress(file.read_bytes())
    assert b"box1" in content
    assert not any(text.encode() in content for text in ("Anna", "Conti", "Marta", anna.id))


def test_kept_figures_may_be_damaged_or_unwritable(pit, shift):
    name(pit, shift, 1, "Anna")
    deal(shift, TIMID, {1: 10_00})
    close(shift)
    people, folder = surveyed(pit)[0].people, home.cache_folder() / "protection"
    (file,) = folder.iterdir()
    for damaged in (b"", file.read_bytes()[:-9], zlib.compress(b"\x01")):
        file.write_bytes(damaged)
        found, replayed = surveyed(pit)
        assert (found.people, replayed) == (people, 1)
    file.unlink()
    folder.rmdir()
    folder.write_text("In the way")
    assert surveyed(pit)[0].people == people


def test_what_is_kept_can_be_had_at_once(pit, shift, monkeypatch):
    monkeypatch.setattr(reading, "_QUICKLY_READ", 1)
    deal(shift, WIN, {1: 10_00})
    deal(shift, WIN)
    close(shift)
    found, replayed = surveyed(pit, at_once=True)
    assert (found.rounds, found.unread, replayed) == (0, 2, 0)
    surveyed(pit)
    found, _replayed = surveyed(pit, at_once=True)
    assert (found.rounds, found.unread) == (2, 0)


def test_a_supervisor_who_dealt_an_open_shift_is_told_nothing_of_it(crew):
    crew.be(crew.supervisor)
    deal(crew.shift, WIN, {1: 10_00})
    assert surveyed(crew.pit, crew.manager.id)[0].rounds == 1
    found, _replayed = surveyed(crew.pit, crew.supervisor.id)
    assert (found.rounds, found.shifts, found.blind) == (0, {}, 1)


def test_it_is_not_for_a_dealer_a_newcomer_or_a_table_in_play(crew, monkeypatch):
    pit = crew.pit
    deal(crew.shift, WIN, {1: 10_00})
    crew.be(crew.manager)
    assert access.at_live_table(pit) and not access.is_offered(pit)
    with monkeypatch.context() as patch:
        patch.setattr(access, "ROUNDS_AT_ONE_TABLE", 0)
        assert access.is_offered(pit)
    pit.add_table("BJ 2", terms())
    assert access.is_offered(pit)
    crew.be(crew.dealer)
    assert not access.is_offered(pit)


@pytest.mark.parametrize(("looked_at", "is_finding"), [(1, True), (200, False)])
def test_one_player_among_many_must_stand_out_further(pit, shift, looked_at, is_finding):
    play = PersonPlay(("box1",), PlayerSkill(80, 800_00), Counting(), (LargeBet(10_00, shift.id, 1, 1),))
    luck = {"box1": 1 / 4000, **dict.fromkeys(map(str, range(1, looked_at)), 0.5)}
    (person,) = reading._surveyed(pit.books, {"box1": play}, {shift.id: shift.row}, luck)
    assert (person.name, person.counts) == ("Unnamed, 14 Mar, BJ 1, box 1", is_finding)
    assert ("could be luck" in words.counting_title(person)) != is_finding
    assert words.in_brief(person) == ("Betting follows the count" if is_finding else "May follow the count")
    link = CountLink(1, score=2.5, variance=1, together=0.9, own=1, count=1)  # by luck, 1 in 160
    faint = replace(play, counting=Counting(8, {0: Band(80, 80, 800_00)}, {BETS: {"house": link}}))
    assert faint.counting.follows_count and not replace(person, play=faint).may_count
    costly = replace(play, skill=PlayerSkill(80, 800_00, habits={"insure": Habit(9, 5_00, 5_00)}))
    other = replace(person, play=costly, counting_chance=None)
    assert sorted((other, person), key=reading._by_attention) == [person, other]
