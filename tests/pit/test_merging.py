import pytest

from tablemgr.errors import Refusal
from tablemgr.overview.players import players_now, summaries
from tablemgr.pit.access import NeedsApproval
from tablemgr.reports.figures.player import player_figures
from tablemgr.review import search
from tablemgr.review.verification import verify
from tablemgr.store import marks
from tests.pit.helpers import LOSE, WIN, deal


def test_a_merge_moves_history_cash_and_marks_and_can_be_taken_back(pit, shift, clock):
    books, anna, twin = pit.books, pit.players.add("Anna Conti"), pit.players.add("A. Conti", "007")
    deal(shift, WIN, {1: 25_00})
    shift.name_bettor("box1", twin.id)
    shift.float.buy_in(300_00, "box1")
    shift.float.adjust("payment", 5_00, "box1", "A spilt drink")
    shift.people.leave("box1", 0)
    deal(shift, LOSE, {2: 10_00})
    shift.name_bettor("box2", anna.id)
    shift.float.buy_in(100_00, "box2")
    pit.players.mark(twin.id, "excluded", "Asked for it")
    pit.players.mark(anna.id, "watched", "Bets late")
    seal, whole_seal = books.seal([shift.id]), books.seal()

    kept = pit.players.merge(twin.id, anna.id)
    assert (kept.name, kept.card, shift.name_of("box1")) == ("Anna Conti", "007", "Anna Conti")
    assert books.players() == books.players("a. c") == [pit.players.named("a. conti")] == [kept]
    total = player_figures(books, anna.id, None, None).total
    assert (total.rounds, total.buy_ins, total.result) == (2, 400_00, 20_00)
    assert summaries(books, [anna.id])[anna.id] == (shift.row.day, 1, 400_00, 20_00)
    found = search.find(books, search.Query(players=(anna.id,)), None, 10)
    assert [[stake.stake for stake in each.stakes] for each in found] == [[10_00], [25_00]]
    now = players_now(books, clock.now)
    assert (now.playing, now.cash_today[anna.id].cash_in) == ({anna.id: "BJ 1"}, 400_00)
    assert marks.standing(books)[anna.id].kind == "excluded"
    assert books.seal([shift.id]) == seal
    books.check_seal(whole_seal)
    with pytest.raises(Refusal, match="one player already"):
        pit.players.merge(anna.id, twin.id)

    pit.players.separate(twin.id)
    assert books.players() == [twin, anna]
    assert player_figures(books, twin.id, None, None).total.result == 30_00
    assert {each: mark.kind for each, mark in marks.standing(books).items()} == {
        twin.id: "excluded",
        anna.id: "watched",
    }
    assert verify(books).finding is None


def test_lifting_a_mark_and_erasing_reach_every_duplicate(pit, clock):
    first, second, kept = (pit.players.add(name) for name in ("Zebedeo Uno", "Zebedeo Due", "Zebedeo Tre"))
    pit.players.mark(first.id, "excluded", "Zebedeo asked")
    pit.players.record_check(clock.now.date(), first.id, "Zebedeo's file")
    pit.players.merge(first.id, second.id)
    pit.players.merge(second.id, kept.id)
    assert list(marks.standing(pit.books)) == [kept.id]
    pit.players.mark(kept.id, "", "Zebedeo's term has ended")
    assert marks.standing(pit.books) == {}
    pit.players.erase(kept.id)
    assert verify(pit.books).finding is None
    assert not any(b"zebedeo" in file.read_bytes().lower() for file in pit.path.parent.glob("records.db*"))


def test_a_dealer_alone_changes_no_mark_merge_or_check(crew, clock):
    players = crew.pit.players
    one, other = players.add("Anna").id, players.add("Bruno").id
    for write in (
        lambda: players.merge(one, other),
        lambda: players.mark(one, "", "No reason"),
        lambda: players.record_check(clock.now.date(), one, "12"),
        lambda: players.see_to("marked"),
    ):
        with pytest.raises(NeedsApproval):
            write()


def test_the_quick_search_finds_what_the_database_does_as_players_change(pit):
    players = pit.players
    assert players.find("", 9) == []
    anna, twin = players.add("Anna Dvořák", "007"), players.add("Ann 100% D.")
    changes = (
        lambda: players.add("", "0071"),
        lambda: players.correct(anna.id, "Hanna Dvořák", "007"),
        lambda: players.merge(twin.id, anna.id),
        lambda: players.separate(twin.id),
        lambda: players.erase(twin.id),
    )
    for change in changes:
        change()
        for text in ("", "an", "nna", "D an", "DVOR 00", "007", "%", "100%", "hanna dvořák", anna.id):
            assert set(players.find(text, 9)) == set(pit.books.players(text))
            assert players.called(text) == pit.books.players_called(text)
