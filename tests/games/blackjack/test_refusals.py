import pytest

from tablemgr import games, notation
from tests.notation.helpers import read_rounds

PEEK = "set hole_card peek"

# Settings, the play (whose last statement is refused), and what the refusal must say.
REFUSALS = [
    ("", "bet 1 A 9.50", "at least €10, the table minimum"),
    ("", "bet 1 A 500.50", "at most €500, the table maximum"),
    ("", "bet 1 A 300; bet 1 B 250", "together are at most €500, the table maximum: these make €550"),
    ("", "bet 1 A 10.25", "€10.25 is not a whole number of €0.50 chips"),
    ("", "bet 8 A 10", "no box 8: the table has 7 boxes"),
    ("", "bet 0 A 10", "no box 0"),
    ("", "bet 1 A 0", "above 0"),
    ("", "bet 1 A 10; bet 1 A 20", "only once on a box"),
    ("", "bet 1 A 10; bet 1 B 10; bet 1 C 10; bet 1 D 10", "at most 3 bettors"),
    ("", "bet 1 A 10; bonus 1 A 20.50", "Bonus is at most €20, twice the table minimum"),
    ("set bonus_cap 3", "bet 1 A 10; bonus 1 A 31", "€30, 3 times the table minimum"),
    ("", "bet 1 A 10; bonus 2 A 5", "no main bet on box 2"),
    ("", "bet 1 A 10; bonus 1 A 5; bonus 1 A 5", "already has a Bonus"),
    ("set bonus_for holder", "bet 1 A 10; bet 1 B 10; bonus 1 B 5", "Only the box's holder"),
    ("set bonus_pays none", "bet 1 A 10; bonus 1 A 5", "no Bonus"),
    ("", "bet 1 A 10; cards 5; bet 2 B 10", "once dealing has started"),
    ("", "bet 1 A 10; cards 5; bonus 1 A 5", "once dealing has started"),
    ("", "cards 5", "no bet to deal to"),
    ("", "bet 1 A 10; cards ?", "never face down"),
    ("", "bet 1 A 10; cards 5 6; stand", "waiting for a card for box 1"),
    ("", "bet 1 A 10; cards 5 A 6; cards 7", "Insurance is still open"),
    ("", "bet 1 A 10; cards 5 K 6; insure 1 A", "only under the dealer's ace"),
    ("", "bet 1 A 15; cards 5 A 6; insure 1 A 8", "at most €7.50, half of the €15 bet"),
    ("", "bet 1 A 10; cards 5 A 6; insure 1 A 2; insure 1 A 2", "already insured"),
    ("", "bet 1 A 10; cards 5 A 6; even-money 1 A", "only for a blackjack"),
    ("", "bet 1 A 10; cards K A A; insure 1 A; even-money 1 A", "not both"),
    ("", "bet 1 A 10; cards K A A; even-money 1 A; insure 1 A", "not both"),
    ("", "bet 1 A 10; cards 4 6 4; double", "Only 9, 10 and 11 may double, and this hand is 8"),
    ("", "bet 1 A 10; cards A 6 7; double", "this hand is 8 / 18"),
    ("set double_on 10-11", "bet 1 A 10; cards 4 6 5; double", "Only 10 and 11"),
    ("", "bet 1 A 10; cards 2 6 3 5; double", "two cards"),
    ("", "bet 1 A 10; cards 5 6 5; double; stand", "waiting for a card"),
    ("", "bet 1 A 10; cards 5 6 5; double except A", "holder"),
    ("", "bet 1 A 10; bet 1 B 10; cards 5 6 5; double except B B", "already declined"),
    (
        "",
        "bet 1 A 10; bet 1 B 10; cards 5 6 5; split except B; cards K; stand; cards 5; double except B",
        "declined",
    ),
    ("set double_after_split false", "bet 1 A 10; cards 5 6 5; split; cards 6; double", "after a split"),
    ("", "bet 1 A 10; cards 9 6 K; split", "9 and K are not one"),
    ("set split_by rank", "bet 1 A 10; cards Q 6 K; split", "Q and K differ"),
    ("set split_by rank", "bet 1 A 10; cards X 6 X; split", "unknown rank"),
    ("", "bet 1 A 10; cards 8 6 8; split; cards 8; split", "at most 2 hands"),
    ("set max_hands 1", "bet 1 A 10; cards 8 6 8; split", "at most 1 hand"),
    ("set max_hands 3", "bet 1 A 10; cards A 6 A; split; cards A; split", "a card for box 1, hand 2"),
    (
        "set max_hands 3; set resplit_aces true",
        "bet 1 A 10; cards A 6 A; split; cards A; cards 5",
        "one card each",
    ),
    ("", "bet 1 A 10; cards K 9 6; surrender", "no surrender"),
    (f"{PEEK}; set surrender true", "bet 1 A 10; cards K 9 2 4; surrender", "first decision"),
    ("", "bet 1 A 10; cards 9 K 9; peek clear", "no hole card"),
    (PEEK, "bet 1 A 10; cards 9 K 9; stand", "the dealer to peek"),
    (PEEK, "bet 1 A 10; cards 9 K 9; peek 5", "5 makes no blackjack"),
    (PEEK, "bet 1 A 10; cards 9 K 9; peek clear; stand; cards A", "peeked and had no blackjack"),
    ("", "bet 1 A 10; cards 9 K 9; stand; cards 7; cards 2", "round is complete"),
    ("set decks 1", "bet 1 A 10; cards 2 2 2 2; cards 2", "all 4 have been dealt"),
    ("set decks 1", "bet 1 A 10; cards 2 2 2 2; shuffle; cards 2", "all 4 have been dealt"),
    ("", "bet 1 A 10; cards 9 K 2; expose 5; cards 6", "exposed 5 is the next card"),
    ("", "bet 1 A 10; cards 9; round", "must wait until the round is complete"),
    ("", "bet 1 A 10; limits 5 500", "must wait until the round is complete"),
]


def record(settings, play):
    return "\n".join(["game blackjack", "limits 10 500", *settings.split(";"), "round", *play.split(";")])


@pytest.mark.parametrize(("settings", "play", "cause"), REFUSALS)
def test_a_refusal_names_the_rule_and_the_figure(settings, play, cause):
    text = record(settings, play)
    with pytest.raises(notation.NotationError) as error:
        read_rounds(text)
    assert cause in error.value.cause
    assert error.value.line == len(text.splitlines())


def explained(settings, play):
    (written,) = read_rounds(record(settings, play))
    result = written.state.result()
    return games.game("blackjack").explain(result.wagers[0], result, written.opening.terms)


@pytest.mark.parametrize(
    ("play", "sentence"),
    [
        (
            "bet 1 A 20; cards A 9 A; split; cards K 5 9",
            "Split ace and king is 21, not blackjack: €20 pays €20, not €30.",
        ),
        ("bet 1 A 12.50; cards A 6 K", "€12.50 pays €19. €18.75 is rounded up to a whole €0.50 chip."),
        (
            "bet 1 A 10; cards A 9 8; double; cards 2 9",
            "counted 1 for the double and stays 1, so A 8 2 is 11.",
        ),
        (
            "bet 1 A 10; cards 6 K 5; double; cards K A",
            "the dealer's blackjack takes doubles and splits too.",
        ),
    ],
)
def test_an_explanation_gives_the_arithmetic_and_the_rule(play, sentence):
    assert explained("", play).endswith(sentence)


def test_the_rule_card_marks_assumed_points():
    game = games.game("blackjack")
    points = {point.text: point.assumed for point in game.rule_points(game.terms(1000, 50000))}
    assert points["The Bonus is at most €20."] is False
    assert points["There is no hole card: the dealer's blackjack takes doubles and splits too."] is True


@pytest.mark.parametrize(
    ("most", "said"),
    [
        ("1", ["There is no splitting."]),
        ("2", ["A split hand may double."]),
        ("3", ["A split hand may double.", "Aces may be split again."]),
    ],
)
def test_the_rule_card_promises_no_split_that_the_most_hands_rule_out(most, said):
    game = games.game("blackjack")
    points = game.rule_points(game.terms(1000, 50000, {"max_hands": most, "resplit_aces": "true"}))
    about_splits = ("There is no splitting.", "A split hand may double.", "Aces may be split again.")
    assert [point.text for point in points if point.text in about_splits] == said
