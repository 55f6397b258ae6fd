import json
from math import sqrt

import msgspec
import pytest
from click.testing import CliRunner
from msgspec.structs import replace

from tablemgr.cli import tablemgr
from tablemgr.protection import counting_words
from tablemgr.protection.count_test import countings
from tablemgr.protection.counting import BETS, Band, Counting, CountLink
from tests.odds.seeded_play import terms_with
from tests.protection.betting_habits import COUNTERS, EVERY_HABIT, INNOCENTS
from tests.protection.betting_play import UNIT, as_notation, counted, deal, observations

TERMS = terms_with()


def habits(*names):
    return {name: EVERY_HABIT[name] for name in names}


def assess(text, *options):
    result = CliRunner().invoke(tablemgr, ["assess", "-", *options], input=text)
    assert result.exit_code == 0, result.output
    return json.loads(result.stdout)["players"] if options else result.stdout


def test_every_counter_at_a_table_is_found_and_nobody_else():
    found = counted(TERMS, COUNTERS | INNOCENTS, 200, seed=1)
    assert {name for name, counting in found.items() if counting.follows_count} == set(COUNTERS)
    assert (found["flat"].follows_count, found["flat"].chance_of_luck) == (False, 1)


def test_bets_that_follow_results_or_depth_score_nothing_however_long_they_are_watched():
    """Alone at the table, one's own results say most about the cards."""
    names = "martingale", "flees the dealer's 20s", "a blackjack is due", "grows smoothly with depth"
    for name, counting in counted(TERMS, habits(*names), 4000, seed=2, boxes=1).items():
        link = counting.links[BETS]["house"]
        assert link.score / sqrt(link.variance) < 2.5, name


def test_a_sure_but_slight_link_is_no_finding():
    def verdict(correlation):
        link = CountLink(1, score=8, variance=1, together=correlation, own=1, count=1)
        return Counting(900, {0: Band(10_000, 10_000, UNIT)}, {BETS: {"house": link}}).verdict

    assert (verdict(0.15), verdict(0.3)) == ("no-sign", "follows")


def test_spells_too_short_for_a_verdict_add_up_to_one_and_can_be_kept():
    spells = [counted(TERMS, habits("Hi-Lo", "whim"), 33, seed) for seed in range(10)]
    assert {spell["Hi-Lo"].verdict for spell in spells} == {"too-few"}
    counter, whim = (sum((spell[name] for spell in spells), Counting()) for name in ("Hi-Lo", "whim"))
    assert (counter.follows_count, whim.follows_count, counter.total.played) == (True, False, 330)
    assert msgspec.json.decode(msgspec.json.encode(counter), type=Counting) == counter


def test_it_takes_longer_to_clear_a_player_whose_bets_vary():
    found = counted(TERMS, habits("flat", "whim"), 70, seed=1)
    assert (found["flat"].follows_count, found["whim"].follows_count) == (False, None)
    assert counting_words.verdict_text(found["whim"]).endswith("it takes 100")


def test_insurance_alone_shows_in_time():
    found = counted(TERMS, habits("insurance alone", "insures big bets"), 3000, seed=3)
    assert [each.kind for each in counting_words.findings(found["insurance alone"])] == ["insurance"]
    assert found["insures big bets"].follows_count is False


def test_the_chart_and_the_edge():
    found = counted(TERMS, habits("Hi-Lo", "flat", "two boxes", "flat, in from +1"), 200, seed=1)
    counter, flat, wonger = found["Hi-Lo"], found["flat"], found["flat, in from +1"]
    assert flat.edge == pytest.approx(flat.flat_edge) == counter.flat_edge
    assert counter.edge > 0 > counter.flat_edge
    assert counter.gain == pytest.approx((counter.edge - counter.flat_edge) * counter.total.stakes)
    assert flat.gain == pytest.approx(0, abs=1e-6)
    assert "leaves out their counting" in counting_words.gain_text(counter)
    assert not counting_words.gain_text(flat)
    worst, *_between, best = counter.points()
    assert (worst.band.average_bet, best.band.average_bet) == (UNIT, 8 * UNIT)
    assert found["two boxes"].points()[-1].band.average_bet == 8 * UNIT
    by_chart = sum(advantage * band.stakes for advantage, band in counter.points()) / counter.total.stakes
    assert by_chart == pytest.approx(counter.edge, abs=0.001)
    assert wonger.points()[0].band.played == 0 < wonger.points()[0].band.dealt


def test_shoes_that_cannot_be_followed_are_left_out_and_the_others_kept():
    rounds = observations(TERMS, deal(TERMS, 200, 1), habits("Hi-Lo"), 1)

    def spoiled(last):
        return countings(replace(seen, followable=seen.shoe > last) for seen in rounds)["Hi-Lo"]

    lost = sum(seen.shoe <= 2 for seen in rounds)
    assert (spoiled(2).follows_count, spoiled(2).not_keyed) == (True, lost)
    assert f"{lost} rounds are left out" in list(counting_words.details(spoiled(2)))[-1]
    assert (spoiled(17).verdict, spoiled(17).follows_count) == ("not-keyed", None)


def test_a_table_that_shuffles_after_every_round_shows_nothing():
    found = counted(TERMS, habits("whim", "comes and goes"), 60, seed=1, penetration=0.01)
    assert (found["whim"].shoes, found["whim"].follows_count, found["whim"].evidence()) == (60, False, [])


def test_the_rules_may_change_within_a_shoe():
    rounds = observations(TERMS, deal(TERMS, 60, 1), habits("flat", "a Bonus is due"), 1)
    worse = terms_with(blackjack_pays="6:5", bonus_pays="none")
    changed = countings(rounds[:30] + [replace(seen, terms=worse) for seen in rounds[30:]])
    assert changed["flat"].edge == pytest.approx(countings(rounds)["flat"].edge - 0.0136 / 2, abs=0.0005)


def test_the_command_gives_each_verdict_with_its_evidence():
    playing = habits("KO", "flat, out below -1", "Bonus alone", "martingale", "flat")
    text = as_notation(deal(TERMS, 120, 1), playing, 1)
    players, light = assess(text, "--json"), counted(TERMS, playing, 120, 1)
    assert [players[name]["follows_count"] for name in playing] == [True, True, True, False, False]
    for name, kind in zip(playing, ("bets", "entries", "bonus"), strict=False):
        found, expected = players[name]["counting"], counting_words.as_json(light[name])
        assert (found["evidence"][0]["kind"], found["chart"]) == (kind, expected["chart"])
    assert players["Bonus alone"]["counting"]["side_bet_edges_percent"]["bonus"] > 0
    words = "\n".join(line for counting in light.values() for line in counting_words.lines(counting))
    for sentence in ("bets rise and fall", "or sit out", "play the Bonus", "edge on it is +", "No sign"):
        assert sentence in words
    assert words.count("Chance that it is luck: ") == 3


@pytest.mark.parametrize(
    ("after", "statement", "words"),
    [
        ("game blackjack", "set shuffler continuous", "continuous shuffler"),
        ("shuffle", "not-keyed 1", "not every card"),
        ("shuffle", "", "Too few rounds to tell"),
    ],
)
def test_the_command_says_why_it_has_no_verdict(after, statement, words):
    text = as_notation(deal(TERMS, 8, 1), habits("whim"), 1).replace("round\nshuffle", "shuffle\nround")
    text = text.replace(after, f"{after}\n{statement}")
    assert assess(text, "--json")["whim"]["follows_count"] is None
    assert words in assess(text)
