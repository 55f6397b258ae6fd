"""Every drill's answers, over many seeds, against the engine and against sums done another way."""

from fractions import Fraction
from math import ceil, floor

import pytest
from msgspec.structs import replace

from tablemgr import cards, money
from tablemgr.errors import Refusal
from tablemgr.games import commands as c
from tablemgr.games.base import allows
from tablemgr.games.side_bets import SIDE_BETS
from tablemgr.games.words import paid_or_taken
from tablemgr.training.blackjack import explanations
from tablemgr.training.blackjack.drills.spotting import CLEAN, DEALERS_HAND, NO_ERROR
from tablemgr.training.progress.skills import SKILLS, Item, drills_for, kinds_of, tasks_for
from tablemgr.training.session import courses
from tablemgr.training.session.forms import NO, YES
from tablemgr.training.session.question import Answering
from tests.training.trainee import ROOMS, keys_to_reply, room, wrong_reply

every_room = pytest.mark.parametrize("room", ROOMS.values(), ids=ROOMS)


def questions(name, room, seeds=12):
    """Each is also keyed, rightly and wrongly."""
    for kind in dict.fromkeys(kinds_of(SKILLS[name], room)):
        for seed in range(1, seeds + 1):
            for task in tasks_for(Item(name, kind, seed), room):
                question = task.question
                for reply, right in ((question.answer, True), (wrong_reply(question), False)):
                    task = Answering(question)
                    for key in keys_to_reply(question.form, reply):
                        task.press(key)
                    assert task.verdict.right == right
                assert question.working
                yield kind, question


def in_chips(amount, rules, rounding=None):
    whole = ceil if (rounding or rules.rounding) == "up" else floor
    return whole(Fraction(amount) / rules.smallest_chip) * rules.smallest_chip


def pips(held):
    values = [cards.value(card) for card in held]
    return sum(values), 1 in values and sum(values) <= 11


def captions(felt):
    return " ".join(hand.caption for hand in (*felt.centre, *(h for box in felt.boxes for h in box.hands)))


@every_room
def test_totals(room):
    for _kind, question in questions("totals", room):
        held = question.state.hand(question.about).cards
        low, soft = pips(held)
        assert question.answer == (
            "21" if soft and low == 11 else f"{low} / {low + 10}" if soft else str(low)
        )
        assert all(cards.value(card) < 10 for card in held)
        assert captions(question.felt).strip() == "Dealer"


@every_room
def test_blackjack_payouts(room):
    for _kind, question in questions("blackjack", room):
        (wager,) = question.state.result().wagers
        assert room.terms.minimum <= wager.stake <= room.terms.maximum
        due = in_chips(wager.stake * Fraction(*room.rules.blackjack_pays), room.rules)
        assert question.answer == wager.net == due
        assert money.figure(due) in question.working[-1]
        assert not any(stake.mark for box in question.felt.boxes for stake in box.stakes)


@every_room
def test_most_insurance_is_taken_and_a_chip_more_is_refused(room):
    for _kind, question in questions("insurance", room):
        most = replace(question.about, amount=question.answer)
        assert allows(question.state, most)
        assert not allows(question.state, replace(most, amount=question.answer + room.rules.smallest_chip))
        assert money.figure(question.answer) in question.working[-1]


@every_room
def test_the_bonus_and_its_cap(room):
    for kind, question in questions("bonus", room):
        state, bet = question.state, question.about
        if kind == "payout":
            assert question.answer == in_chips(
                bet.stake * Fraction(*room.rules.side_bet("bonus").prices[0]), room.rules
            )
        elif kind == "with-blackjack":
            assert question.answer == -state.result().bank_net
        elif kind in SIDE_BETS:
            assert (bet.kind, bet.net) == (kind, question.answer)
        else:
            kept = question.answer if kind == "new-minimum" else bet.amount - question.answer
            assert allows(state, replace(bet, amount=kept))
            if question.answer:
                assert not allows(state, replace(bet, amount=kept + room.rules.smallest_chip))


@every_room
def test_stacks_and_the_tray_use_the_houses_chips(room):
    for name in ("stacks", "tray"):
        for _kind, question in questions(name, room):
            cut = question.stacks or question.right_stacks
            assert {chip for chip, _count in cut} <= set(room.chips)
            assert sum(count for _chip, count in cut) <= 20
            assert question.answer == sum(chip * count for chip, count in cut)
            assert question.about is None or question.about in question.state.result().wagers


@every_room
def test_is_this_allowed(room):
    asked = list(questions("allowed", room))
    for _kind, question in asked:
        assert (question.answer == YES) == allows(question.state, question.about)
    assert 0.1 < sum(question.answer == NO for _kind, question in asked) / len(asked) < 0.9


@every_room
def test_must_the_dealer_draw(room):
    for _kind, question in questions("dealer", room):
        low, soft = pips(question.state.dealer.cards)
        total = low + 10 * soft
        draws = total < 17 or (total == 17 and soft and room.rules.dealer_hits_soft_17)
        assert (question.answer == YES) == draws == (not question.state.complete)


@every_room
def test_a_table_is_settled_whole_from_the_highest_box(room):
    tables = {}
    for _kind, question in questions("settle", room, seeds=2):
        tables.setdefault(id(question.state), []).append(question)
        assert question.answer == question.about.net
    for asked in tables.values():
        wagers = [question.about for question in asked]
        assert sorted(wagers, key=repr) == sorted(asked[0].state.result().wagers, key=repr)
        assert [wager.box for wager in wagers] == sorted((wager.box for wager in wagers), reverse=True)
        assert not any(stake.mark for box in asked[0].felt.boxes for stake in box.stakes)
    backed = any(question.about.position > 1 for asked in tables.values() for question in asked)
    assert backed == (room.rules.bettors_per_box > 1)


@every_room
def test_a_planted_error_is_the_only_difference_from_the_rules(room):
    for kind, question in questions("spotting", room, seeds=5):
        state = question.state
        marks = [stake.mark for box in question.felt.boxes for stake in box.stakes]
        differing = {
            str(wager.box)
            for wager, mark in zip(state.result().wagers, marks, strict=True)
            if mark != paid_or_taken(wager.net)
        }
        assert differing == {question.answer} - {NO_ERROR, DEALERS_HAND}
        assert (question.answer == NO_ERROR) == (kind == CLEAN)
        assert (question.answer == DEALERS_HAND) == (state.dealer.ended == "closed")
        assert kind != "stood-on-16" or (state.dealer.total == 16 and len(state.dealer.cards) >= 4)


@every_room
def test_every_round_can_be_keyed_to_the_engines_result(room):
    for kind in SKILLS["keying"].kinds:
        for seed in range(1, 7):
            (task,) = tasks_for(Item("keying", kind, seed), room)
            assert (task.place is None) == (kind != "bet-changes")
            for _entry in range(200):
                for key in () if task.verdict else task.keys_wanted():
                    task.press(key)
            assert task.verdict.right
            assert task.keypad.table.shown.state.complete


def test_a_wrong_key_must_be_put_right_and_a_second_slip_loses_the_mark():
    (task,) = tasks_for(Item("keying", "bet-changes", 1), room())
    while not task.verdict:
        if task.place is not None and isinstance(task.script[task.place], c.Deal) and task.slips < 2:
            assert task.press("2" if task.keys_wanted() != ("2",) else "3") == "refused"
            assert task.view().advice.heading == "That is not what happened"
            with pytest.raises(Refusal, match="Undo the last entry"):
                task.press("5")
        for key in task.keys_wanted():
            task.press(key)
    assert (task.verdict.right, task.verdict.headline) == (False, "2 slips, put right")


def test_an_earlier_slip_can_be_mended_in_place():
    (task,) = tasks_for(Item("keying", "mend", 2), room())
    felt, wrong = task.view().screen.felt, task.slip.card
    hands = (*felt.centre, *(hand for box in felt.boxes for hand in box.hands))
    task.press(next(hand.taps[hand.cards.index(wrong)] for hand in hands if wrong in hand.cards))
    task.press(str(cards.value(task.script[task.slip.index].card) % 10))
    assert (task.place, task.slips) == (task.slip.keyed, 0)


def test_the_working_is_a_schools():
    rules = room().rules
    assert explanations.payout(579_00, money.Ratio(3, 2), 868_50, rules)[1:] == [
        "500 pays 750",
        "70 pays 105",
        "9 pays 13.50",
        "750 + 105 + 13.50 = 868.50",
    ]
    assert explanations.payout(7_00, money.Ratio(18, 1), 126_00, rules)[-1] == "140 − 14 = 126"
    assert explanations.half(25_50, 12_50, rules)[-1] == "The smallest chip is €0.50, so round down to 12.50."


def test_a_working_never_adds_up_parts_that_were_cut_to_a_cent():
    rules, odd = room(smallest_chip="0.25", rounding="down").rules, money.Ratio(7, 3)
    assert explanations.payout(91_50, odd, 213_50, rules) == ["91.50 × 7 = 640.50", "640.50 ÷ 3 = 213.50"]
    assert explanations.payout(10_25, money.Ratio(3, 2), 15_25, rules) == [
        "10.25 × 3 = 30.75",
        "30.75 ÷ 2 is just over 15.37",
        "The smallest chip is €0.25, so round down to 15.25.",
    ]
    assert explanations.half(10_25, 5_00, rules)[1] == "10.25 ÷ 2 is just over 5.12"


@every_room
def test_a_request_is_explained_by_its_own_rule_and_not_by_the_whole_card(room):
    for _kind, question in questions("allowed", room, seeds=5):
        assert len(question.working) <= 3
        assert not any(vague in question.working[0] for vague in ("Not now", "round is complete"))


def test_a_soft_double_and_split_aces_are_explained():
    items = [
        Item("allowed", kind, n) for kind in ("double", "after-split", "insurance") for n in range(1, 21)
    ]
    said = {line for item in items for line in tasks_for(item, room())[0].question.working}
    assert said >= {
        "With the ace as 1 this hand is 9, so it may double. That ace then stays 1.",
        "Split aces get one card each, and then the hand is finished.",
        "Insurance is open only under the dealer's ace, before the boxes play.",
    }


def test_drills_that_the_rules_have_no_use_for_are_left_out():
    assert {"bonus", "insurance"}.isdisjoint(skill.name for skill in drills_for(ROOMS["smallest"]))
    with pytest.raises(Refusal, match="nothing to drill"):
        courses.drill(ROOMS["smallest"], SKILLS["bonus"], 1)
    with pytest.raises(Refusal, match="No bet in chips of €3"):
        courses.audition(room(10_00, 11_00, smallest_chip="3"), 1)


def test_insurance_is_drilled_where_the_least_bet_is_too_small_to_insure():
    tiny = room(1_00, 2_00, (5_00,), smallest_chip="1")
    assert {question.answer for _kind, question in questions("insurance", tiny, seeds=2)} == {1_00}
    assert "insurance" in {kind for kind, _question in questions("spotting", tiny, seeds=1)}
