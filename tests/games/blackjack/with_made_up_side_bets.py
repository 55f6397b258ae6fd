"""A definition is all that a side bet needs. `test_wager_kinds.py` runs these in a process of their own."""

from fractions import Fraction

import msgspec
import pytest

from tablemgr import api, notation
from tablemgr.errors import Unreadable
from tablemgr.games import commands as c
from tablemgr.odds import expectation, odds_for
from tablemgr.pit.gateway import Pit
from tablemgr.reports import requests
from tablemgr.review import search
from tablemgr.review.export import shift_in_notation
from tablemgr.review.verification import verify
from tests.pit.helpers import OPENER, deal, new_pit, table_id, terms
from tests.play.keying import Keyer
from tests.reports.reading import as_json, pdf_pages

OFFERED = {"reds_pays": "5:1/20:1", "bank_pays": "15:1"}
HEADING = "game blackjack; set reds_pays 5:1/20:1; set bank_pays 15:1; limits 10 500; round; bet 1 A 10"


def settled(play):
    (only,) = api.settle(f"{HEADING}; {play}".replace("; ", "\n"))["rounds"]
    return only


def test_the_star_steps_through_the_side_bets_offered_and_each_has_its_cap():
    keyer = Keyer(**OFFERED).key("1 10= 1* 5= 1** 30= 1*** 20= 1**** 15=")
    bet = keyer.table.state.bets[1, 1]
    assert (bet.amount, bet.side_bets) == (15_00, {"bonus": 5_00, "reds": 30_00, "bank": 20_00})
    assert keyer.screen.facts[1:4] == ("Bonus to €20", "Reds to €30", "Bank to €20")
    assert keyer.press("1** 31=")[-1] == "refused"
    assert keyer.screen.refusal == "Reds is at most €30, 3 times the table minimum"
    assert keyer.key("1** 0=").screen.last_entry == "Box 1 · Bettor 1: Reds removed"
    assert Keyer(bonus_pays="none", bank_pays="15:1").key("1*").screen.prompt.text.endswith(": Bank")


def test_suits_are_asked_for_only_where_they_decide_and_the_win_is_shown():
    keyer = Keyer(**OFFERED).key("1 10= 1** 10= 2 10= = 9")
    assert keyer.screen.prompt.text == "Which suit?"
    keyer.key("3  0  73  023  0")
    assert keyer.hands == ["9h Qh", "X X", "7h"]
    assert [(line.action, line.reason) for line in keyer.screen.pays.by_wager] == [("Pay 200", "Reds, 20:1")]
    assert "REDS PAYS 5 TO 1 / 20 TO 1" in keyer.screen.felt.motto
    (bettor,) = keyer.key("= = 0").screen.felt.boxes[0].bettors
    # It was paid during the deal, so only the main bet is still due.
    assert [(mark.sign, mark.text) for mark in bettor.marks] == [("♥", "Paid 200"), ("", "Pay 10")]


def test_the_dealer_completes_the_hand_for_a_bet_on_it():
    bust = "cards K A 6; close-insurance; cards K"
    assert settled(bust)["complete"]
    assert not settled(f"side bank 1 A 10; {bust}")["complete"]
    assert settled(f"side bank 1 A 10; {bust} Q")["net"] == {"A": "140.00"}


@pytest.mark.parametrize(
    ("play", "cause"),
    [
        ("side reds 1 A 10; cards 9h 7", "needs this card's rank and suit"),
        ("side reds 1 A 10; side reds 1 A 5", "already has a Reds"),
        ("side reds 1 B 10", "has no main bet"),
    ],
)
def test_a_faulty_record_is_refused_with_its_cause(play, cause):
    with pytest.raises(api.NotationError, match=cause):
        settled(play)


def test_every_price_must_be_set():
    with pytest.raises(Unreadable, match="2 ratios joined by /"):
        terms(reds_pays="5:1")


def test_it_is_stored_exported_found_and_reported(tmp_path):
    with new_pit(tmp_path / "records.db") as pit:
        pit.change_table(table_id(pit), terms=terms(**OFFERED))
        shift = pit.open_shift(table_id(pit), OPENER)
        shift.table.play(c.Bet(1, 1, "a", 100_00), c.SideBet(1, 1, 30_00, "reds"))
        for _round in range(2):
            deal(shift, "9h 7d Qh s K")
    with Pit.open(tmp_path / "records.db") as pit:
        books = pit.books
        checked = verify(books)
        assert (checked.finding, checked.differences, checked.rounds) == (None, (), 2)
        text = shift_in_notation(books, shift.id)
        assert text.count('side reds 1 "Box 1 bettor 1" 30\n') == 2
        assert [each.state.result().bank_net for each in notation.read(text)] == [-250_00] * 2
        assert [each.notable_text() for each in search.find(books, search.Query(event="reds-win"))] == [
            "Reds win"
        ] * 2
        document = requests.ShiftReport(shift.id).document(books)
    # Of 312 cards, 156 are red and 78 are hearts.
    red, hearts = (Fraction(n * (n - 1) * (n - 2), 312 * 311 * 310) for n in (156, 78))
    due = 200 * odds_for(terms()).house_edge + 60 * (1 - 6 * (red - hearts) - 21 * hearts)
    report = as_json(document)
    assert report["odds"]["theoretical_win"] == f"{due:.2f}"
    assert [(row["wager"], row["wagered"]) for row in report["by_wager"]] == [
        ("main", "200.00"),
        ("reds", "60.00"),
    ]
    card = " ".join(pdf_pages(requests.RuleCard(terms(**OFFERED)).without_books()))
    assert "Reds pays 5:1 / 20:1." in card
    assert "On the Reds" in card


def test_bets_on_the_dealer_share_all_their_luck():
    keyer = Keyer(**OFFERED).key("1 10= 1*** 10= 2 10= 2*** 10=")
    one, other = (wager for wager in keyer.table.state.result().wagers if wager.kind == "bank")
    odds = odds_for(keyer.table.terms)
    assert expectation(odds, [one, other]).variance == pytest.approx(4 * expectation(odds, [one]).variance)


def test_the_bonus_is_stored_as_it_always_was():
    keyer = Keyer(**OFFERED).key("1 10= 1* 5=")
    assert (
        msgspec.json.encode(keyer.events[-1].commands)
        == b'[{"do":"bonus","box":1,"position":1,"amount":500}]'
    )
    assert msgspec.json.encode(keyer.table.state.bets[1, 1]).endswith(b'"amount":1000,"bonus":500}')
