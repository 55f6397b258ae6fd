"""Every screen, for everyone: by keyboard, by touch, in each language, in large text and in both palettes."""

import shutil
from functools import partial
from unittest.mock import MagicMock

import pytest

from tablemgr import i18n
from tablemgr.demo import building
from tablemgr.demo.people import PLAYERS, STAFF
from tablemgr_ui.background import jobs
from tablemgr_ui.kit import Button, Label, TextField, column
from tablemgr_ui.system import preferences
from tablemgr_ui.system.preferences import TEXT_SCALES, Preferences
from tests.pit.helpers import new_pit
from tests.ui import faults, tour
from tests.ui.driving import sign_in

LARGEST = max(TEXT_SCALES)
NAMES = [name[:4] for name in (*PLAYERS, *(person.name for person in STAFF))]
clipped = partial(faults.clipped, users_words=NAMES)


@pytest.fixture(autouse=True)
def no_background_work(monkeypatch):
    """A report or an analysis would only compete with the tour for the processor."""
    monkeypatch.setattr(jobs, "Worker", MagicMock())


@pytest.fixture(scope="session")
def first_sample(tmp_path_factory):
    path = tmp_path_factory.mktemp("sample") / "sample.db"
    with pytest.MonkeyPatch.context() as patch:
        patch.setenv("TABLEMGR_HOME", str(tmp_path_factory.mktemp("home")))
        building.build(path, 60)
        building.open_tonight(path)
    return path


@pytest.fixture
def sample(first_sample, tmp_path):
    return shutil.copytree(first_sample.parent, tmp_path / "sample") / first_sample.name


@pytest.fixture
def speak(monkeypatch):
    def speak(language):
        monkeypatch.setattr("tablemgr.pit.access.Access.language", language)
        i18n.use(language=language)

    return speak


def assert_faultless(window, stops, *checks):
    found, visited = {}, []
    window.setUpdatesEnabled(False)  # a check that needs a picture takes one
    for stop in stops(window):
        visited.append(stop)
        for fault in faults.found(window, faults.deserted, *checks):
            found.setdefault(fault, stop)
    assert not found, "\n".join(f"{stop}: {fault}" for fault, stop in found.items())
    return visited


def test_the_sample_pit_can_be_read_reached_and_touched_in_the_light(open_window, sample):
    preferences.save(Preferences(palette="light"))
    focus = partial(faults.unseen_focus, seen=set())
    checks = faults.unnamed, faults.unreachable, focus, faults.too_small, faults.faint, faults.silent, clipped
    visited = assert_faultless(open_window(sample), tour.sample_pit, *checks)
    assert {"shift/past: amend", "review/what if", "pit/watch", "settings/backups", "table/mend"} < {*visited}


@pytest.mark.parametrize("language", i18n.LANGUAGES)
def test_nothing_is_clipped_in_the_largest_text(open_window, sample, speak, language):
    preferences.save(Preferences(text_scale=LARGEST))
    speak(language)
    dark = [faults.faint] if language == "en" else []
    assert_faultless(open_window(sample), tour.sample_pit, clipped, faults.too_small, *dark)
    assert i18n.display().language == language


@pytest.mark.parametrize("language", i18n.LANGUAGES)
def test_the_first_start_is_whole(open_window, tmp_path, speak, language):
    preferences.save(Preferences(text_scale=LARGEST))
    speak(language)
    checks = faults.unnamed, faults.unreachable, faults.too_small, clipped
    assert_faultless(open_window(tmp_path / "none.db"), tour.first_start, *checks)


def test_a_new_house_has_no_empty_list_without_words(open_window, tmp_path):
    new_pit(tmp_path / "new.db").close()
    window = open_window(tmp_path / "new.db")
    sign_in(window)
    assert_faultless(window, tour.new_house, faults.silent, faults.unnamed, clipped)


def test_the_checks_notice_what_is_wrong(window):
    label, button = Label("Far too long for the room that it has"), Button("Small")
    label.setFixedWidth(40)
    label.setStyleSheet("color: #333333")
    button.setFixedWidth(30)
    page = window.content.pages.open("settings").pages.open("station")
    page.layout().addLayout(column(label, button, TextField()))
    window.setUpdatesEnabled(False)
    tour.settle()
    assert faults.found(window, faults.unnamed) == ["TextField '' has no name"]
    assert [fault[:17] for fault in faults.found(window, faults.too_small)] == ["Button 'Small' is"]
    assert sorted(fault[:10] for fault in faults.found(window, clipped)) == ["Button 'Sm", "Label 'Far"]
    assert [fault[:8] for fault in faults.found(window, faults.faint)] == ["'Far too"]
