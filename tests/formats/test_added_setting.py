"""Records stored before a setting existed take its default, in every game."""

from operator import itemgetter

import pytest
from msgspec.structs import replace

from tablemgr import games
from tablemgr.games.blackjack import rules
from tablemgr.games.settings import YES_NO, Setting
from tablemgr.pit.gateway import Pit
from tablemgr.reports import requests
from tablemgr.review.export import shift_in_notation
from tablemgr.review.verification import verify
from tablemgr.store.events import TermsSet
from tablemgr.store.membership import NeedsServer
from tests.formats.test_releases import assert_whole, each_release, station_of
from tests.notation.helpers import read_rounds
from tests.pit.helpers import PIN, deal
from tests.reports.reading import pdf_pages

ADDED = Setting("added", "An added rule", "choice", "false", YES_NO)


@pytest.fixture
def pit(release, tmp_path, monkeypatch):
    """The released records. Every game has gained a setting, which its presets take off its default."""
    for name in games.GAME_NAMES:
        game = games.game(name)
        presets = {
            key: replace(preset, settings=preset.settings | {"added": "true"})
            for key, preset in game.presets.items()
        }
        monkeypatch.setattr(game, "presets", presets)
        monkeypatch.setattr(game, "settings", (*game.settings, ADDED))
        monkeypatch.delattr(game, "defaults")
    monkeypatch.setattr(rules, "SETTINGS", (*rules.SETTINGS, ADDED))
    monkeypatch.setattr(rules, "_VALUES", itemgetter(*(setting.name for setting in rules.SETTINGS)))
    with Pit.open(station_of(release, tmp_path)) as pit:
        yield pit


@each_release
def test_the_records_verify_and_report(pit, release):
    assert_whole(pit.books, release, "records")
    assert {table.terms.game for table in pit.books.tables()} >= {"blackjack", "vingt-et-un"}
    for table in pit.books.tables():
        assert "added" not in table.terms.stated
        assert "An added rule No" in " ".join(
            " ".join(pdf_pages(requests.RuleCard(table.terms).without_books())).split()
        )


@each_release
def test_each_shift_is_exported_at_the_default_and_replays(pit):
    read = [
        written
        for shift in pit.books.shifts()
        if not shift.books_only
        for written in read_rounds(shift_in_notation(pit.books, shift.id))
    ]
    assert {written.opening.terms.game for written in read} >= {"blackjack", "vingt-et-un"}
    assert {written.opening.terms.settings["added"] for written in read} == {"false"}


@each_release
def test_an_open_shift_goes_on_and_stating_the_default_is_no_change(pit):
    pit.access.sign_in(next(each.id for each in pit.books.staff() if each.name == "Marta"), PIN)
    shift = pit.shift_at(next(table.id for table in pit.books.tables() if table.name == "In play"))
    deal(shift, "Q s 8")
    old = shift.table.terms

    def changes_after(maximum, **changes):
        shift.set_terms(shift.table.game.terms(old.minimum, maximum, old.settings | changes))
        return sum(isinstance(entry.event, TermsSet) for entry in pit.books.activity(shift.id))

    # This station's server is out of reach, so it may change its limits but not its rules.
    assert (changes_after(old.maximum), changes_after(2 * old.maximum)) == (0, 1)
    with pytest.raises(NeedsServer):
        changes_after(old.maximum, added="true")
    assert verify(pit.books).finding is None


@pytest.mark.parametrize("name", games.GAME_NAMES)
def test_the_defaults_are_valid_rules_in_their_standard_spelling(name):
    game = games.game(name)
    assert game.terms(1_00, 5_00, game.defaults).settings == game.defaults
