import pytest

from tablemgr.cards import RANKS
from tablemgr.odds import Action, advice, hands, odds_of, wording
from tablemgr.odds.chart import UPCARDS
from tests.odds.house_rules import LIBERAL, house_rules

DRAWING = {Action.HIT, Action.STAND}
EVERYTHING = set(Action)
SURRENDER = LIBERAL | {"surrender": "true"}


def against(row, action):
    return [upcard for upcard, play in zip(UPCARDS, row, strict=True) if play[0] == action]


def span(first, last):
    return list(range(first, last + 1))


def test_saint_vincent_has_the_published_basic_strategy():
    chart = odds_of(house_rules()).chart
    always = list(UPCARDS)
    doubles = {9: span(3, 6), 10: span(2, 9), 11: span(2, 9)}
    stands = {12: span(4, 6)} | dict.fromkeys(span(13, 16), span(2, 6)) | dict.fromkeys(span(17, 20), always)
    splits = {1: span(2, 10), 8: span(2, 9), 4: [5, 6], 6: span(2, 6), 9: [*span(2, 6), 8, 9]}
    splits |= dict.fromkeys((2, 3, 7), span(2, 7))
    for total, row in chart.hard.items():
        assert against(row, Action.DOUBLE) == doubles.get(total, [])
        assert against(row, Action.STAND) == stands.get(total, [])
    for total, row in chart.soft.items():
        assert against(row, Action.DOUBLE) == []
        assert against(row, Action.STAND) == {18: span(2, 8), 19: always, 20: always}.get(total, [])
    for card, row in chart.pairs.items():
        assert against(row, Action.SPLIT) == splits.get(card, [])
    assert against(chart.pairs[5], Action.DOUBLE) == doubles[10]


@pytest.mark.parametrize("changes", [{}, {"decks": "1"}, SURRENDER])
def test_every_hand_has_advice_that_is_allowed(changes):
    chart = odds_of(house_rules(**changes)).chart
    for counts, total in zip(
        hands.CARDS[hands.SIZE >= 2].tolist(), hands.TOTAL[hands.SIZE >= 2], strict=True
    ):
        cards = [rank for rank, count in zip(RANKS, counts, strict=False) for _ in range(count)]
        for upcard in RANKS[:10]:
            play = set(chart.play(cards, upcard))
            assert play == {Action.STAND} if total == 21 else play >= DRAWING


@pytest.mark.parametrize(
    ("changes", "cards", "upcard", "allowed", "expected"),
    [
        ({}, "6h 5s", "6d", EVERYTHING, "double"),
        ({}, "2 4 5", "6", DRAWING, "hit"),
        ({}, "8 8", "6", DRAWING, "stand"),
        ({}, "8 8", "7", DRAWING, "hit"),
        ({}, "2 2", "6", DRAWING, "hit"),
        ({}, "A A", "6", DRAWING, "hit"),
        ({}, "A A", "X", {Action.SPLIT, Action.STAND}, "split"),
        ({}, "K X", "6", EVERYTHING, "stand"),
        ({}, "A K", "6", EVERYTHING, "stand"),
        ({}, "8", "6", DRAWING, "hit"),
        (SURRENDER, "A 7", "4", EVERYTHING, "double"),
        (SURRENDER, "A 3 4", "4", DRAWING, "stand"),
        (SURRENDER, "10 6", "Q", EVERYTHING, "surrender"),
        (SURRENDER, "10 6", "Q", DRAWING, "hit"),
        (SURRENDER, "8 8", "Q", EVERYTHING, "split"),
    ],
)
def test_advice_is_the_best_of_what_is_allowed(changes, cards, upcard, allowed, expected):
    assert advice(house_rules(**changes), cards.split(), upcard, allowed) == expected


def test_the_printed_chart_merges_like_totals_and_explains_its_letters():
    chart = odds_of(house_rules(**SURRENDER)).chart
    hard, soft, _pairs = (
        {label: " ".join(cell.code for cell in cells) for label, cells in section.rows}
        for section in wording.sections(chart)
    )
    assert list(hard) == ["5–8", "9", "10", "11", "12", "13–14", "15", "16", "17–20"]
    assert hard["16"] == "S S S S S H H Rh Rh Rh"
    assert soft["18"] == "S Ds Ds Ds Ds S S H H H"
    assert [cell.code for cell in wording.legend(chart)] == ["H", "S", "Dh", "Ds", "P", "Rh"]
