from datetime import date

import pytest
from msgspec.structs import replace

from tablemgr.reports import file_names, requests
from tablemgr.reports.render import file_name
from tests.pit.helpers import terms
from tests.reports.playing import play_by_hand

WEEK, DAY = (date(2026, 3, 8), date(2026, 3, 14)), (date(2026, 3, 14),) * 2


def names(pit, *asked):
    return [file_name(request.document(pit.books), "pdf") for request in asked]


@pytest.mark.parametrize(
    ("language", "shift", "round", "roles"),
    [("it", "turno", "colpo", "personale-e-ruoli"), ("fr", "séance", "coup", "personnel-et-rôles")],
)
def test_a_reports_file_is_named_in_the_houses_language(pit, clock, language, shift, round, roles):
    played = play_by_hand(pit, clock).id
    pit.set_house(replace(pit.house, language=language))
    assert names(pit, requests.ShiftReport(played), requests.Evidence(played, 2), requests.RolesReport()) == [
        f"2026-03-14-{shift}-1-bj-1.pdf",
        f"2026-03-14-{shift}-1-bj-1-{round}-2.pdf",
        f"{roles}.pdf",
    ]


def test_different_reports_are_not_offered_one_name(pit, clock):
    shift = play_by_hand(pit, clock).id
    ann, namesakes = pit.players.named("Ann").id, [pit.players.add("Mario Rossi", card).id for card in "12"]
    periods = (
        requests.ExceptionReport,
        requests.IdentityRegister,
        requests.SlipRegister,
        requests.AccountsSheet,
    )
    offered = names(
        pit,
        *(requests.Evidence(shift, 1, bettor) for bettor in ("", "box1", "back", "box2")),
        *(requests.ShiftReport(shift, every_round) for every_round in (False, True)),
        *(requests.RuleCard(terms(), "BJ 1", draft) for draft in (False, True)),
        *map(requests.PlayerStatement, namesakes),
        *(requests.PlayerStatement(ann, *days) for days in (WEEK, DAY)),
        *(report(*days) for report in periods for days in (WEEK, DAY)),
    )
    assert sorted(set(offered)) == sorted(offered)
    assert "2026-03-14-shift-1-bj-1-round-1-box-1-ann.pdf" in offered
    assert "2026-03-08-2026-03-14-players-statement-c-17-ann.pdf" in offered


@pytest.mark.parametrize(
    ("name", "stem"),
    [
        ("../Shift BJ/1: *", "shift-bj-1"),
        ("Cumul de l’année", "cumul-de-l-année"),
        ("रीमा", "रीमा"),
        ("a" + "𠮷" * 80, "a" + "𠮷" * 39),
    ],
    ids=["separators", "apostrophe", "vowel signs", "long"],
)
def test_a_name_keeps_its_letters_and_suits_any_system(name, stem):
    assert file_names.allowed(name, "pdf") == f"{stem}.pdf"
