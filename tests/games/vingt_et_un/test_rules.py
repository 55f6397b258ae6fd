"""What the scenarios cannot say: refusals, what is decided when, who deals, and the pack."""

import pytest

from tablemgr import games, notation
from tablemgr.cards import PACK
from tablemgr.errors import Refusal
from tablemgr.notation.settlement import as_json
from tests.games.vingt_et_un.writing import HIDDEN, french, last, read

STAKES = "stake Anna 1; stake Bruno 1"
TIE = f"round; shuffle; cards 9 9 8; {STAKES}; cards 8 8 9; stand; stand; stand"


def dealt(first, second):
    return f"round; cards {first}; {STAKES}; cards {second}"


@pytest.mark.parametrize(
    ("text", "cause"),
    [
        ("round; stake Anna 1", "waiting for a card for Anna"),
        ("round; cards 2 3 4 5", "waiting for a stake from Anna, Bruno"),
        ("round; cards 2 3 4; stake Anna 6", "at most 5 counters"),
        ("limits 2 5; round; cards 2 3 4; stake Anna 1", "at least 2 counters"),
        ("round; cards 2 3 4; stake Anna 1.5", "not a whole number of counters"),
        ("limits 0.5 5", "not a whole number of counters"),
        ("round; cards 2 3 4; stake Dora 1", "Dora deals"),
        ("round; cards 2 3 4; stake Carla 1", "“Carla” is not at the table"),
        ("round; cards 2 3 4; stake Anna 1; stake Anna 2", "Anna has already staked"),
        ("round; cards 2 3 4; stake Anna 1 red", "no call in this round"),
        ("round; cards 2 3 4; stake Anna 1; double", "straight after the last"),
        (dealt("2 3 4", "5") + "; double", "straight after the last"),
        (f"round; cards 2 3 4; {STAKES}; double; double", "already doubled"),
        (dealt("K 2 3", "Q 2 3") + "; split", "K and Q differ"),
        (dealt("X 2 3", "X 2 3") + "; split", "rank of a ten-value card is not given"),
        (dealt("2 3 4", "2 3 4") + "; cards 5; split", "two cards"),
        (dealt("2 3 4", "2 3 4") + "; split; stand", "waiting for a card for Anna, hand 1"),
        (dealt("2 3 4", "2 3 4") + "; stand; stand; split", "dealer never splits"),
        (HIDDEN + "; split; cards ?" * 3 + "; split", "at most 4 hands"),
        (dealt("2 3 A", "2 3 K") + "; stand", "round is complete"),
        (dealt("Ah 3 4", "Ah"), "cannot be another A♥"),
        (dealt("5 5 5", "5 5"), "all 4 have been dealt"),
        (HIDDEN + "; expose K; cards Q", "exposed K is the next card"),
        (HIDDEN + "; cards ?", "drawn card is dealt face up"),
        (HIDDEN + "; show Anna 2", "2 face-down cards to show, not 1"),
        (HIDDEN + "; show Anna 2 ?", "names every card"),
        (HIDDEN + "; show Anna 2 3; show Anna 2 3", "no face-down card"),
        (HIDDEN + "; stand; stand; stand; show Anna 2 3; round", "waiting for a show from Bruno, Dora"),
        (HIDDEN + "; join Carla", "must wait until the round is complete"),
        ("join Anna", "already at the table"),
        ("join Carla 11", "no seat 11"),
        ("leave Carla", "not at the table"),
        ("leave Anna; leave Bruno; round", "at least two people"),
        ("players Carla Hugo", "named once"),
        ("seats 1 2", "a number for each"),
        ("set natural_pays 4", "one of 2, 3"),
        ("round; bet 1 Anna 1", "not a statement of Vingt-et-un"),
    ],
)
def test_refused_on_its_own_line_with_the_cause(text, cause):
    with pytest.raises(notation.NotationError, match=cause) as error:
        read(text)
    assert error.value.line == 4 + text.count(";")


@pytest.mark.parametrize(
    ("number", "text", "cause"),
    [
        (2, "cards 5", "waiting for a stake"),
        (2, f"{STAKES}; cards K 2 3; split", "no splitting in Imaginary Tens"),
        (3, f"{STAKES}; cards 2 3 4 2 3 4; split", "no splitting in Blind"),
        (4, "stake Anna 1", "needs a call with each stake: sympathy or antipathy"),
        (5, "stake Anna 1 sympathy", "red or black"),
        (5, "stake Anna 1 red; stake Bruno 1 red; cards 5", "needs its suit"),
        (4, "stake Anna 1 sympathy; stake Bruno 1 sympathy; double", "may not double"),
        (6, f"{STAKES}; cards X", "which ten-value card"),
        (7, f"{STAKES}; cards ?", "dealt face up"),
        (7, f"{STAKES}; cards 2 3; stand", "waiting for a card for Bruno"),
        (8, f"{STAKES}; cards A 2", "round is complete"),
        (9, "", "passes after 8 rounds"),
    ],
)
def test_french_refusals(number, text, cause):
    with pytest.raises(notation.NotationError, match=cause):
        french(number, text)


@pytest.mark.parametrize("players", ["Dora", "Dora Dora", " ".join("ABCDEFGHIJK")])
def test_two_to_ten_different_people_play(players):
    with pytest.raises(notation.NotationError, match="line 3"):
        read("round", players=players)


@pytest.mark.parametrize(
    ("play", "cause"),
    [
        ("cards 2; show Anna A K", "Anna drew to A K, which was already 21"),
        ("cards 9 2; show Anna K 5", "Anna drew to K 5 9, which was already overdrawn at 24"),
        ("split; show Anna K Q", "K and Q differ"),
        ("cards 5h; show Bruno 5h 2", "cannot be another 5♥"),
        ("show Anna 5h 5h", "cannot be another 5♥"),
        ("stand; cards 2; show Dora A K", "natural would have ended the round before Bruno drew"),
        ("stand; stand; cards 2; show Dora A K", "Dora drew to A K"),
    ],
)
def test_a_show_that_contradicts_the_play_is_named_and_can_be_waived(play, cause):
    with pytest.raises(notation.NotationError, match=f"contradicts the play.*{cause}") as error:
        read(f"{HIDDEN}; {play}")
    assert error.value.__cause__.waivable
    assert last(f"{HIDDEN}; {play}".replace("show", "waive contradiction; show")).shown


def test_a_face_down_hand_never_ends_by_itself():
    assert last(f"{HIDDEN}; cards K Q J").waiting_for() == "a decision from Anna"


@pytest.mark.parametrize(
    ("text", "nets"),
    [
        (dealt("A 2 9", "K 2"), {}),
        (dealt("A 2 9", "K 2 9"), {"Anna": 2_00, "Dora": -2_00}),
        (dealt("K 2 9", "K 2 9") + "; cards 5", {"Anna": -1_00, "Dora": 1_00}),
        (dealt("5 2 9", "6 2 9") + "; cards K", {}),
        (f"{HIDDEN}; show Bruno A K", {"Bruno": 2_00, "Dora": -2_00}),
        (f"{HIDDEN}; show Bruno A K; show Dora A Q", {"Bruno": 0, "Dora": 0}),
        (f"{HIDDEN}; stand; stand; stand; show Anna K K; show Bruno 9 9", {}),
    ],
)
def test_an_unfinished_round_holds_only_what_is_decided(text, nets):
    state = last(text)
    assert (state.complete, state.result().nets()) == (False, nets)


def test_nothing_blind_is_settled_before_the_show_and_the_dealer_always_plays():
    play = f"{STAKES}; cards K K 2 Q Q 3 5; stand; cards 6; stand"
    assert french(3, play).result().nets() == {}
    assert french(3, f"{play}; stand").result().nets()["Dora"] == 2_00


@pytest.mark.parametrize(
    ("before", "first", "second", "dealer"),
    [
        ("", "A A 9", "K K 9", "Dora"),
        (TIE, "A A 9", "K K 9", "Anna"),
        (TIE, "2 A 9", "2 K 9; stand; stand", "Bruno"),
        (TIE, "A 2 A", "K 2 K", "Dora"),
        ("round; cards 2; void", "A A 9", "K K 9", "Dora"),
    ],
)
def test_who_deals_next(before, first, second, dealer):
    figures = as_json(read(f"{before}; round; shuffle; cards {first}; {STAKES}; cards {second}")[-1])
    assert (figures["dealer"], figures["next_dealer"]) == ("Dora", dealer)


def test_the_pack_is_kept_between_rounds_but_a_new_dealer_has_a_full_one():
    naturals = dealt("Ah As 5h", "Kh Ks 5s")
    with pytest.raises(notation.NotationError, match="another A♥"):
        read(f"{naturals}; round; cards Ah")
    assert last(f"{TIE}; {naturals}; round; cards Ah").shoe.left == 51
    assert last(f"{naturals}; leave Dora; round; cards Ah").seating.dealer == "Anna"


def all_gone_but(*kept):
    return "gone " + " ".join(card for card in PACK if card not in kept)


def test_the_pone_hands_over_every_card_not_dealt_in_this_round():
    short = f"{all_gone_but('2h', '3h')}; round; cards"
    with pytest.raises(notation.NotationError, match="another K♠"):
        read(f"{short} 2h Ks")
    assert last(f"{short} 2h 3h Ks").shoe.left == 49
    with pytest.raises(notation.NotationError, match="another 2♥"):
        read(f"{short} 2h 3h 2h")


def test_a_face_down_card_must_fit_the_pack_that_it_came_from():
    short = f"{all_gone_but('2h', '3h')}; {HIDDEN}"
    assert last(f"{short}; show Anna 2h Ks; show Dora Qs Js").shown
    for show in ("show Anna Ks Qs", "show Dora 2h Ks; show Anna 2h Qs"):
        with pytest.raises(notation.NotationError, match="contradicts"):
            read(f"{short}; {show}")


def test_a_stake_is_explained_with_its_rule():
    explained = as_json(read(f"round; cards 9 A 9; {STAKES}; double; cards 9 A 9; stand; stand; stand")[0])
    assert explained["wagers"][0]["explanation"] == (
        "Both have 18, and ties pay the dealer. A stake of 2 loses 2 counters."
        " The dealer had doubled the stakes."
    )


def test_the_rule_card_follows_the_setting_and_marks_what_is_assumed():
    game = games.game("french")
    points = game.rule_points(game.terms(1_00, 5_00, {"natural_pays": "3"}))
    assumed = {point.text: point.assumed for point in points}
    assert not assumed["Otherwise a natural receives 3 stakes."]
    assert assumed["Equal totals pay nothing."]
    with pytest.raises(Refusal, match="whole number"):
        game.terms(50, 5_00)
