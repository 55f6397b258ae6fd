import json
from collections import Counter
from random import Random

import pytest
from click.testing import CliRunner

from tablemgr import games
from tablemgr.cli.report import command
from tablemgr.games import commands as c
from tablemgr.games.words import nobody
from tablemgr.pit.rulings import Ruling
from tablemgr.reports.figures.score import payments, score_of
from tablemgr.reports.requests import RuleCard, ShiftReport
from tablemgr.review.export import shift_in_notation
from tablemgr.review.replay import of_round
from tablemgr.review.what_if import WhatIf
from tablemgr.store import casebook
from tests.notation.helpers import read_rounds
from tests.pit.helpers import new_pit, table_id
from tests.reports.reading import pdf_pages


@pytest.fixture
def pit(tmp_path):
    """Seat 1 deals, unnamed. Anna wins 4, leaves, comes back and wins 2; seat 3 loses 3 each time."""
    with new_pit(tmp_path / "records.db") as pit:
        pit.change_table(table_id(pit), terms=games.game("vingt-et-un").terms(1_00, 5_00))
        shift = pit.open_shift(table_id(pit))
        table = shift.table
        table.play(c.Join("dealer", 1), c.Join("third", 3))
        for anna, stake, high, low in (("first", 4_00, "K", "2"), ("again", 2_00, "Q", "3")):
            table.play(c.Join(anna, 2), c.Start(), *map(c.Deal, (high, low, "9")))
            shift.name_bettor(anna, pit.players.named("Anna").id)
            table.play(c.Stake(anna, stake), c.Stake("third", 3_00), *map(c.Deal, (high, low, "9")))
            table.play(c.Stand(), c.Stand(), c.Stand())
            table.play(c.Leave(anna))
        table.play(c.Start(), c.Deal("?"), c.Void())
        shift.close()
        yield pit


def last_shift(pit):
    return pit.books.find_shift("last").id


def test_the_score_follows_people_and_agrees_with_the_export(pit):
    totals = score_of(pit.books, last_shift(pit)).totals
    assert list(totals.items()) == [("Anna", 6_00), ("Player 1", 0), ("Player 3", -6_00)]
    exported = Counter()
    for written in read_rounds(shift_in_notation(pit.books, last_shift(pit))):
        exported.update(written.state.result().nets())
    assert dict(exported) == totals


def test_a_ruling_on_a_closed_evening_corrects_the_score(pit):
    replay = of_round(pit.books, last_shift(pit), 1)
    assert replay.felt(len(replay.frames) - 1).boxes[1].bettors[0].marks[0].text == "Wins 4"
    history = casebook.history(pit.books, last_shift(pit), 1)
    copy = WhatIf(history.keyed, nobody)
    for key in ("1", "2", "1", "enter"):
        assert copy.press(key).sound != "refused"
    pit.cases.open_and_rule(history, "Anna staked 1", Ruling("corrected", "record", copy.script), "All agree")
    assert score_of(pit.books, last_shift(pit)).totals == {"Anna": 3_00, "Player 1": 3_00, "Player 3": -6_00}


def test_the_report_values_counters_only_when_asked(pit):
    plain, valued = (
        " ".join(
            " ".join(pdf_pages(ShiftReport(last_shift(pit), counter_value=value).document(pit.books))).split()
        )
        for value in (None, 25)
    )
    assert "Player 3 Anna 6" in plain
    assert "€" not in plain
    assert "Player 3 Anna 6 1.50" in valued
    assert "Final 0 +6 −6" in valued


def test_the_command_takes_a_counters_value(pit, tmp_path):
    output = tmp_path / "score.json"
    arguments = ["--database", str(pit.path), "--output", str(output), "--counter-value", "0,25"]
    assert CliRunner().invoke(command, arguments).exit_code == 0
    owed = {"payer": "Player 3", "payee": "Anna", "counters": "6.00", "worth": "1.50"}
    assert json.loads(output.read_text(encoding="utf-8"))["payments"] == [owed]


@pytest.mark.parametrize("seed", range(20))
def test_the_payments_clear_any_score_and_are_fewer_than_the_people(seed):
    random = Random(seed)
    scores = [100 * random.randint(-6, 6) for _person in range(random.randint(1, 9))]
    left = Counter(dict(zip("ABCDEFGHIJ", [*scores, -sum(scores)], strict=False)))
    made = payments(left)
    for payer, payee, amount in made:
        assert left[payer] <= -amount < 0 < amount <= left[payee]
        left.update({payer: amount, payee: -amount})
    assert not any(left.values())
    assert len(made) < len(left)


@pytest.mark.parametrize("paper", ["a4", "letter"])
def test_all_eight_french_rounds_fit_one_rule_card(paper):
    terms = games.game("french").terms(1_00, 5_00, {"natural_pays": "3"})
    (page,) = pdf_pages(RuleCard(terms, "Salon").without_books(), paper)
    for text in ("Three stakes", "8. Clock", "† Assumed"):
        assert text in page
