"""A few seeded rounds of the slips benchmark."""

import shutil

import pytest

from tests.benchmarks import pace


@pytest.mark.skipif(not shutil.which("espeak-ng"), reason="it times the words with espeak-ng")
@pytest.mark.parametrize("quick", [False, True])
def test_the_read_back_gives_away_the_slips_that_sounds_do_not(quick):
    slips, missed = pace.unnoticed(pace.keyed_rounds(3, quick))
    assert slips > 400
    assert missed["finished words"] <= 0.01 < 0.1 < missed["deaf"]


def test_the_dealers_calls_are_the_real_tables_totals():
    for keys, result in pace.keyed_rounds(10, quick=False):
        dealer, *hands = sorted(result.hands, key=lambda hand: (hand.box, hand.hand))
        calls = [key.words.removeprefix("bust ") for key in keys]
        totals = ["blackjack" if hand.natural else str(hand.total) for hand in hands]
        assert [call for call in calls if call.isdigit() or call == "blackjack"] == totals
        assert len(dealer.cards) < 2 or calls[-1].endswith(
            "blackjack" if dealer.natural else str(dealer.total)
        )
