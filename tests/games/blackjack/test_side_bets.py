"""The side bets' settlement and records, against figures and a second settlement made without their code."""

from fractions import Fraction
from math import ceil, floor
from random import Random

import pytest

from tablemgr import api
from tablemgr.cards import PACK
from tablemgr.errors import Unreadable
from tablemgr.games import commands as c
from tablemgr.games.blackjack.game import GAME
from tablemgr.games.blackjack.rules import rules_of
from tablemgr.games.side_bets import ON_THE_DEALER, SIDE_BETS
from tablemgr.pit.gateway import Pit
from tablemgr.reports import requests
from tablemgr.review import search
from tablemgr.review.export import shift_in_notation
from tablemgr.review.verification import verify
from tests.notation.helpers import read_rounds
from tests.pit.helpers import OPENER, deal, new_pit, table_id, terms
from tests.reports.reading import as_json, pdf_pages

PRICES = {side.pays.name: side.usual_prices for side in SIDE_BETS.values()} | {
    "21+3_pays": "5:1/10:1/30:1/40:1/100:1"
}
HEADING = "game blackjack; " + "".join(f"set {name} {value}; " for name, value in PRICES.items())


def settled(play, settings=""):
    text = f"{HEADING}{settings}; limits 10 500; round; bet 1 A 10; {play}"
    (only,) = api.settle(text.replace("; ", "\n"))["rounds"]
    return only


def side_wager(bet, play, settings=""):
    return next(
        one for one in settled(f"side {bet} 1 A 10; {play}", settings)["wagers"] if one["kind"] == bet
    )


@pytest.mark.parametrize(
    ("bet", "play", "net"),
    [
        ("perfect-pairs", "cards Kh 9 Qh", -10),
        ("perfect-pairs", "cards 8h 9 8s; split; cards 8", 60),
        ("perfect-pairs", "cards 8h 9 8d", 120),
        ("perfect-pairs", "cards 8h 9 8h", 250),
        ("21+3", "cards Kh 2h Ah", 50),
        ("21+3", "cards Kh 2s Ah", -10),
        ("21+3", "cards Kh Qs Ah", 100),
        ("21+3", "cards 3h 2s Ah", 100),
        ("21+3", "cards 7h 7s 7h", 300),
        ("21+3", "cards 9c 10c Jc", 400),
        ("21+3", "cards 7h 7h 7h", 1000),
        ("over-13", "cards A 9 K", -10),
        ("over-13", "cards 6 9 7", -10),
        ("over-13", "cards 7 9 7", 10),
        ("under-13", "cards 6 9 7", -10),
        ("under-13", "cards A 9 K", 10),
        ("dealer-21", "cards K K 9; stand; cards A", -10),
        ("dealer-21", "cards A 5 K; cards 6 K", 100),
        ("dealer-blackjack", "cards K 5 9; stand; cards 6 K", -10),
        ("dealer-blackjack", "cards K K 6 K A", 190),
    ],
)
def test_only_the_last_price_that_fits_is_paid(bet, play, net):
    assert side_wager(bet, play)["net"] == f"{net}.00"


def test_a_22_that_pushes_the_boxes_is_still_a_bust_for_the_side_bet():
    assert side_wager("dealer-bust", "cards K 6 9; stand; cards 6 K", "set dealer_22 push")["net"] == "20.00"


def test_the_dealer_completes_the_hand_though_the_bet_can_no_longer_win():
    assert settled("cards K 5 6 K")["complete"]
    assert not settled("side dealer-blackjack 1 A 10; cards K 5 6 K 6")["complete"]


@pytest.mark.parametrize(
    ("bet", "play", "explanation"),
    [
        ("perfect-pairs", "cards 8h 9 8d; split; cards 3", "8♥ 8♦: coloured pair. Perfect Pairs pays 12:1"),
        ("21+3", "cards Kh 2s Ah", "K♥ A♥ 2♠: no winning hand. 21+3 loses"),
        ("over-13", "cards A 9 K", "A K is 11, with an ace as 1. Over 13 loses"),
        (
            "dealer-21",
            "cards K K 9; stand; cards A",
            "The dealer ends on blackjack with K A. Dealer 21 loses",
        ),
    ],
)
def test_an_explanation_cites_the_cards_that_decided(bet, play, explanation):
    assert side_wager(bet, play)["explanation"].startswith(explanation)


@pytest.mark.parametrize(
    ("play", "cause"),
    [
        (
            "side perfect-pairs 1 A 10; cards 9h 7 9",
            "Box 1, 9: Perfect Pairs needs this card's rank and suit",
        ),
        ("side perfect-pairs 1 A 10; cards Xh", "Perfect Pairs needs this card's rank and suit"),
        ("side 21+3 1 A 10; cards 9h 7", "Dealer, 7: 21.3 needs this card's rank and suit"),
        ("side 21+3 1 A 10; side 21+3 1 A 5", "already has a 21.3"),
        ("side over-13 1 B 10", "has no main bet"),
        ("side dealer-18 1 A 20.50", "Dealer 18 is at most €20"),
        ("side lucky-ladies 1 A 5", "no side bet called “lucky-ladies”: choose from perfect-pairs, "),
        ("cards 9; side over-13 1 A 5", "once dealing has started"),
    ],
)
def test_a_faulty_record_is_refused_with_its_cause(play, cause):
    with pytest.raises(api.NotationError, match=cause):
        settled(play)


@pytest.mark.parametrize("prices", ["6:1", "6:1/12:1/25:1/30:1"])
def test_every_price_must_be_set_and_no_more(prices):
    with pytest.raises(Unreadable, match="3 ratios joined by /"):
        terms(perfect_pairs_pays=prices)


@pytest.mark.parametrize(
    ("name", "edge"),
    {
        "perfect-pairs": 6.11,
        "21+3": 3.24,
        "over-13": 6.55,
        "under-13": 10.07,
        "dealer-blackjack": 5.02,
        "dealer-bust": 15.42,
    }.items(),
)
def test_the_chances_give_the_published_edges(name, edge):
    side = SIDE_BETS[name]
    rules = rules_of(terms(**{side.pays.name: side.usual_prices}).settings)
    back = sum(win.chance(rules) * (1 + Fraction(*rules.side_bet(name).price(win))) for win in side.wins)
    assert round(100 * float(1 - back), 2) == edge


def test_the_dealers_results_have_chances_that_add_up_to_one():
    rules = rules_of(terms(decks="1", dealer_hits_soft_17="true").settings)
    assert sum(side.wins[0].chance(rules) for side in ON_THE_DEALER) == 1


def number(card):
    return ["A", "2", "3", "4", "5", "6", "7", "8", "9", "10", "J", "Q", "K"].index(card[:-1]) + 1


def points(held):
    """The total with an ace as 1, and the best total."""
    hard = sum(min(number(card), 10) for card in held)
    return hard, hard + 10 * (hard < 12 and any(card[0] == "A" for card in held))


def price_due(bet, first, second, dealer):
    """Which of the bet's prices is paid, from 1; or 0."""
    if bet == "perfect-pairs":
        colours = (first[-1] in "cs") == (second[-1] in "cs")
        return 0 if number(first) != number(second) else 3 if first == second else 2 if colours else 1
    if bet == "21+3":
        low, middle, high = ranks = sorted(map(number, (first, second, dealer[0])))
        flush = first[-1] == second[-1] == dealer[0][-1]
        if low == high:
            return 5 if flush else 3
        if ranks == [1, 12, 13] or low + 1 == middle == high - 1:
            return 4 if flush else 2
        return int(flush)
    (hard, best), total = points((first, second)), points(dealer)[1]
    result = "bust" if total > 21 else "blackjack" if (total, len(dealer)) == (21, 2) else total
    return {"bonus": best == 21, "over-13": hard > 13, "under-13": hard < 13}.get(
        bet, bet == f"dealer-{result}"
    )


def played_at_random(random, settings):
    """A round on two boxes, and its cards in order. They come from few ranks, so that rare wins are met."""
    state, dealt = GAME.open(GAME.first_opening(GAME.terms(10_00, 500_00, settings))), []
    ranks = random.sample(range(1, 14), random.choice((2, 3, 13)))
    shoe = [card for card in PACK if number(card) in ranks] * 6
    random.shuffle(shoe)
    for box in (1, 2):
        state = state.apply(c.Bet(box, 1, f"b{box}", 10_00))
        for name in random.sample(list(SIDE_BETS), 4):
            state = state.apply(c.SideBet(box, 1, 50 * random.randint(1, 40), name))
    state = state.apply(c.Start())
    while not state.complete:
        hand = state.hand(state.turn) if state.phase == "playing" else None
        if state.phase == "insurance":
            state = state.apply(c.CloseInsurance())
        elif (
            hand
            and len(hand.cards) == 2
            and not hand.split
            and number(hand.cards[0]) == number(hand.cards[1])
        ):
            state = state.apply(c.Split())
        elif hand and len(hand.cards) > 1 and random.random() < 0.4:
            state = state.apply(c.Stand())
        else:
            dealt.append(shoe.pop())
            state = state.apply(c.Deal(dealt[-1]))
    return state, dealt


def test_random_rounds_agree_with_a_second_settlement():
    random, reasons = Random(15), set()
    for _round in range(600):
        rounding, draws_soft = random.choice(("up", "down")), random.choice(("true", "false"))
        prices = {
            side.name: [(random.randint(1, 40), random.choice((1, 2, 3))) for _win in side.wins]
            for side in SIDE_BETS.values()
        }
        settings = {
            SIDE_BETS[name].pays.name: "/".join(f"{a}:{b}" for a, b in own) for name, own in prices.items()
        }
        state, dealt = played_at_random(
            random, settings | {"rounding": rounding, "dealer_hits_soft_17": draws_soft}
        )
        dealer, sides = state.dealer.cards, [one for one in state.result().wagers if one.kind != "main"]
        if any(wager.kind.startswith("dealer") for wager in sides):
            hard, best = points(dealer)
            assert best >= (18 if draws_soft == "true" and hard != best else 17)
        for wager in sides:
            due, net = price_due(wager.kind, dealt[wager.box - 1], dealt[wager.box + 2], dealer), -wager.stake
            if due:
                chips = Fraction(*prices[wager.kind][due - 1]) * wager.stake / 50
                net = 50 * (ceil if rounding == "up" else floor)(chips)
            assert wager.net == net, (wager, dealt)
            reasons.add(wager.reason)
    assert reasons >= {win.reason for side in SIDE_BETS.values() for win in side.wins}


def test_a_rule_card_with_every_side_bet_breaks_no_word():
    card = " ".join(pdf_pages(requests.RuleCard(terms(**PRICES)).without_books()))
    assert "On the Dealer Blackjack" in card
    assert card.count("the dealer always completes the hand") == 1


def test_it_is_stored_exported_found_and_reported_and_no_other_bet_shows(tmp_path):
    offered = terms(bonus_pays="none", **{"21+3_pays": PRICES["21+3_pays"], "21+3_cap": "3"})
    with new_pit(tmp_path / "records.db") as pit:
        pit.change_table(table_id(pit), terms=offered)
        shift = pit.open_shift(table_id(pit), OPENER)
        shift.table.play(c.Bet(1, 1, "a", 100_00), c.SideBet(1, 1, 30_00, "21+3"))
        for _round in range(2):
            deal(shift, "9h 7h Qh s K")
    with Pit.open(tmp_path / "records.db") as pit:
        books = pit.books
        checked = verify(books)
        assert (checked.finding, checked.differences, checked.rounds) == (None, (), 2)
        text, events = shift_in_notation(books, shift.id), search.event_choices(books)
        found = search.find(books, search.Query(event="21+3-win"))
        document = requests.ShiftReport(shift.id).document(books)
        report = " ".join(pdf_pages(document))
    assert text.count('side 21+3 1 "Box 1 bettor 1" 30\n') == 2
    assert [(each.opening.terms, each.state.result().bank_net) for each in read_rounds(text)] == [
        (offered, -250_00)
    ] * 2
    assert [each.notable_text() for each in found] == [events["21+3-win"]] * 2 == ["21+3 win"] * 2
    rows = as_json(document)["by_wager"]
    assert [(row["wager"], row["wagered"]) for row in rows] == [("main", "200.00"), ("21+3", "60.00")]
    card = " ".join(" ".join(pdf_pages(requests.RuleCard(offered).without_books())).split())
    assert "21+3, up to €30." in card
    assert "Flush 5:1, straight 10:1, three of a kind 30:1" in card
    for shown in (card, report, " ".join(events.values())):
        assert "Bonus" not in shown
        assert "Perfect" not in shown
    assert "perfect" not in text
