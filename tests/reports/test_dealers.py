from types import SimpleNamespace

import pytest

from tablemgr import i18n
from tablemgr.protection.chances import chance_text
from tablemgr.protection.dealing.comparison import compare
from tablemgr.protection.dealing.reading import shift_work
from tablemgr.reports.pages.common import document
from tablemgr.reports.pages.dealers import dealer_blocks, pair_blocks
from tests.protection.simulated_pit import FRIEND, SUSPECT, SimulatedPit
from tests.reports.playing import short_shift
from tests.reports.reading import as_json, pdf_pages, workbook


def report(pit, found, books=None):
    blocks = [*dealer_blocks(books or pit.books, found), *pair_blocks(books or pit.books, found)]
    return document(pit.books, "protection", "Protection", "", blocks, name="protection")


def test_each_finding_has_its_figures_its_chance_and_its_rounds(pit):
    found = SimulatedPit(favours=0.1, spares=0.5, friend_plays=0.6, slowness=3).findings(1)
    names = {each.dealer: each.dealer for each in found.dealers} | {SUSPECT: "<b>R&D"}
    player = SimpleNamespace(label="=1+1")
    made = report(pit, found, SimpleNamespace(staff_names=lambda: names, find_player={FRIEND: player}.get))
    text, data = " ".join(pdf_pages(made)), as_json(made)
    (favoured,) = (pair for pair in found.pairs if pair.measure == "corrections")
    assert f"<b>R&D · =1+1: Corrections favour one player. In {favoured.rounds} rounds together" in text
    assert "<b>R&D: Slower than the other dealers" in text
    assert f"These are the first 25 of {len(favoured.evidence)}" in text
    assert "pace" in [row["finding"] for row in data["dealer_findings"]]
    assert all(float(row["chance_of_luck"]) < 0.01 for row in data["pair_findings"])
    cited = [(row["shift"], row["round"]) for row in data["pair_evidence"] if row["finding"] == "corrections"]
    assert cited == [(each.shift_number, each.round) for each in favoured.evidence]
    assert "Pairs’ evidence" in workbook(made).sheetnames


def test_a_house_with_one_dealer_is_told_why_there_is_no_verdict(pit, clock):
    assert "No blackjack was keyed" in pdf_pages(report(pit, compare(pit.books, [])))[0]
    work = shift_work(pit.books, short_shift(pit, clock, "K 9 Q s 8"))
    (page,) = pdf_pages(report(pit, compare(pit.books, [work])))
    assert "nobody to compare with" in page
    assert "Too few rounds: no dealer has dealt enough" in page


@pytest.mark.parametrize(
    ("language", "chance", "text"),
    [
        ("en", 0.00027, "about 1 in 4,000"),
        ("it", 0.000021, "circa 1 su 50.000"),
        ("en", 0, "less than 1 in 1,000,000"),
    ],
)
def test_a_chance_is_given_to_one_figure(language, chance, text):
    with i18n.using(language):
        assert chance_text(chance) == text
