"""Setting a camera up, its trial, and dealing with it live."""

import shutil
from types import SimpleNamespace

import pytest
from PySide6.QtCore import QPoint, Qt
from PySide6.QtTest import QTest

from tablemgr import home
from tablemgr.cards import PACK
from tablemgr.games.commands import cards_of
from tablemgr.readers.camera import link, options
from tablemgr.readers.camera.options import CameraOptions, CardSpot
from tablemgr.readers.camera.protocol import CameraStatus, CardShown, LivePicture
from tablemgr.readers.settings import ReaderSettings
from tablemgr.reports.pages.camera_trial import limits_text
from tablemgr.reports.requests import Evidence
from tablemgr.review.camera_trial import tally_at
from tablemgr.store.card_pictures import PictureStore
from tablemgr_ui.system.preferences import Preferences
from tablemgr_ui.system.sounds import speaker
from tablemgr_ui.system.speech import voice
from tests.pit.helpers import PIN
from tests.readers.camera.drawing import write_video
from tests.review.trialling import jpeg
from tests.ui.driving import (
    PATIENCE,
    Key,
    Modifier,
    click,
    console,
    fill,
    keypad,
    open_screen,
    press,
    top_dialog,
)


class Camera:
    """Stands in for the camera's process."""

    def __init__(self, window, qtbot, monkeypatch):
        self.window, self.qtbot, self.waiting = window, qtbot, []
        monkeypatch.setattr(link, "Worker", lambda *_work: self)
        monkeypatch.setattr(link, "_TO_ANSWER", 600)
        window.session.reader.use(ReaderSettings("camera"))
        self.reader = window.session.reader.reader
        self.reader.poll()
        self.says(CameraStatus())

    def send(self, *_request):
        pass

    close = send

    def messages(self):
        while self.waiting:
            yield (self.waiting.pop(0),)

    def says(self, *messages):
        self.waiting += messages
        self.reader.poll()
        self.qtbot.wait(1)

    def sees(self, cards):
        purpose = self.reader.link.request.purpose
        self.says(*(CardShown(None if word == "!" else word, jpeg(), purpose) for word in cards.split()))

    def key(self, keys):
        for key in keys.replace(" ", ""):
            keypad(self.window, key)
            self.reader.poll()

    def panel(self):
        return open_screen(self.window, "settings", "reader").panels["camera"]

    def go_live(self):
        session = self.window.session
        session.pit.camera.make_live(session.table.id, 0, 0)
        session.reload()


@pytest.fixture
def camera(window, qtbot, monkeypatch):
    return Camera(window, qtbot, monkeypatch)


def dealt(window):
    return [each for command in window.session.shift.table.shown.script for each in cards_of(command)]


def pictures(window):
    return len(list(PictureStore(window.pit.path).folder.rglob("*.jpg")))


def test_on_trial_it_compares_and_never_disturbs_the_dealer(camera, window):
    camera.key("1 20e e")
    sound, screen = speaker.asked, console(window).showing
    camera.sees("Kh ! 6d")
    camera.says(CameraStatus("absent"), CameraStatus())
    assert (speaker.asked, console(window).showing, dealt(window)) == (sound, screen, [])
    assert window.session.reader.state.title == "Camera on trial"
    camera.key("0 7 9 e 0")
    findings = tally_at(window.pit.path, window.session.table.id).findings
    assert (findings, pictures(window)) == ({"agreed": 1, "declined": 1, "different": 1, "missed": 1}, 3)


def test_a_manager_makes_it_live_with_the_trial_s_figures_and_can_go_back(camera, window, qtbot):
    camera.sees("Kh 7c 6d Js")
    camera.key("1 20e e 0 7 9 e 0")
    panel = camera.panel()
    click(panel.mode_button)
    dialog = top_dialog(window)
    qtbot.waitUntil(lambda: dialog.tally is not None, timeout=PATIENCE)
    press(window, Key.Key_Enter)
    assert not camera.reader.places_cards
    press(window, Key.Key_Space)
    press(window, Key.Key_Enter)
    (row,) = (row for row in window.pit.books.exceptions() if row.kind == "camera")
    assert (row.event.compared, row.event.faults, camera.reader.places_cards) == (4, 1, True)
    assert panel.mode.text().startswith("Live")
    click(panel.mode_button)
    assert not camera.reader.places_cards


def test_a_trial_s_figures_say_how_many_cards_were_a_video_s(camera, window):
    camera.sees("Kh")
    camera.reader.choose(CameraOptions("deal.avi"))
    camera.sees("7c ! Js")
    camera.key("1 20e e 0 7 9 e 0")
    text = limits_text(tally_at(window.pit.path, window.session.table.id))
    assert text.startswith(
        "Cards that came from a video, and so show nothing about a camera at this table: 3."
    )


def test_a_supervisor_sets_it_up_but_cannot_make_it_live(camera, window):
    window.pit.access.sign_in(window.pit.staff.add("Sara", "supervisor", PIN).id, PIN)
    window.session.reload()
    panel = camera.panel()
    assert (panel.set_up_button.isEnabled(), panel.mode_button.isEnabled()) == (True, False)


def test_live_it_declines_aloud_and_the_keys_work_while_it_is_out(camera, window):
    camera.go_live()
    camera.key("1 20e e")
    camera.sees("Kh !")
    assert speaker.asked[0] == "warning"
    camera.key("7")
    camera.says(CameraStatus("absent"))
    assert "No camera" in console(window).prompt_bar.accessibleDescription()
    camera.key("9 e")
    camera.says(CameraStatus())
    camera.sees("Js")
    assert [(card, origin.source, bool(origin.picture)) for card, origin in dealt(window)] == [
        ("Kh", "camera", True),
        ("7", "keypad", True),
        ("9", "keypad", False),
        ("Js", "camera", True),
    ]


def test_a_decline_and_a_failure_are_heard_with_sounds_and_speech_off(camera, window, monkeypatch):
    window.station.prefer(Preferences(sounds=False, speech=False))
    monkeypatch.setattr(voice, "say", (said := []).append)
    monkeypatch.setattr(speaker, "asked", None)
    camera.go_live()
    camera.key("1 20e e")
    camera.sees("Kh")
    assert (speaker.asked, said) == (None, [])
    camera.sees("!")
    assert (speaker.asked, said) == (("warning", 0), ["not read"])
    camera.says(CameraStatus("absent"))
    assert speaker.asked == ("warning", 1)


def test_a_slow_camera_warns_once_and_not_at_every_card(camera, window):
    camera.go_live()
    camera.key("1 20e e")
    camera.says(CameraStatus("slow"))
    assert speaker.asked[0] == "warning"
    camera.sees("Kh")
    assert (speaker.asked[0], window.session.reader.state.title) == ("accepted", "⚠ Camera slow")


def test_a_full_disk_costs_the_picture_and_not_the_card(camera, window, monkeypatch):
    camera.go_live()
    camera.key("1 20e e")
    with monkeypatch.context() as patch:
        patch.setattr(shutil, "disk_usage", lambda _path: SimpleNamespace(free=0))
        camera.sees("Kh")
    assert "pictures are not being saved" in window.notice.text()
    camera.sees("7c")
    assert ([card for card, _origin in dealt(window)], window.notice.text()) == (["Kh", "7c"], "")


def test_the_spot_is_placed_by_pointer_or_keys_and_kept_only_on_saving(camera, window):
    camera.go_live()
    for last_key, kept in ((Key.Key_Escape, CardSpot()), (Key.Key_Enter, CardSpot(0.32, 0.1, 0.6, 0.78))):
        click(camera.panel().set_up_button)
        dialog = top_dialog(window)
        camera.says(LivePicture(jpeg(), True, "8s", ("glare",)))
        camera.sees("8s")
        assert (dialog.reading.text(), dialog.advice.text()[:5]) == ("8♠", "Glare")
        area = dialog.view.spot_area()
        edge = QPoint(round(area.left()), round(area.center().y()))
        QTest.mousePress(dialog.view, Qt.MouseButton.LeftButton, pos=edge)
        QTest.mouseMove(dialog.view, edge + QPoint(round(area.width() / 4), 0))
        QTest.mouseRelease(dialog.view, Qt.MouseButton.LeftButton)
        press(window, Key.Key_Right)
        press(window, Key.Key_Up, Modifier.ShiftModifier)
        press(window, last_key)
        request = camera.reader.link.request
        assert (request.options, request.purpose) == (options.load(), "table")
        spot = request.options.spot
        assert (spot.left, spot.width, spot.height) == pytest.approx(
            (kept.left, kept.width, kept.height), abs=0.003
        )
    assert (pictures(window), window.session.reader.live_table.way_in.waiting) == (0, ())


def test_the_evidence_says_when_a_video_stood_in(camera, window):
    camera.go_live()
    for number, device in enumerate(("deal.avi", "1"), 1):
        camera.reader.choose(CameraOptions(device))
        camera.key("1 20e e")
        camera.sees("Kh 7c 9d")
        camera.key("e")
        camera.sees("Js")
        document = Evidence(window.session.shift.id, number).document(window.pit.books)
        assert ("A video stands in for the camera: deal.avi" in repr(document)) == (number == 1)


def test_set_up_waits_for_the_round_to_end(camera, window):
    camera.key("1 20e e")
    click((panel := camera.panel()).set_up_button)
    assert (top_dialog(window), panel.notice.text()) == (None, "A round is in play. Finish it first.")


def test_a_pack_check_names_the_card_that_came_twice(camera, window):
    click(camera.panel().check_button)
    dialog = top_dialog(window)
    camera.sees(" ".join(PACK[2:]) + " !")
    assert not dialog.verdict.text()
    camera.sees("Ks")
    assert dialog.verdict.text().startswith("Read more than once: K♠.")
    assert [dialog.cells[card].text() for card in ("Ac", "3c", "Ks")] == ["A♣", "3♣ ✓", "K♠ ×2"]


def test_fewer_days_are_confirmed(camera, window):
    panel = camera.panel()
    fill(panel.days, "7")
    click(panel.days_button)
    assert window.pit.house.picture_days == 30
    click(top_dialog(window).accept_button)
    assert window.pit.house.picture_days == 7


def test_spoilt_settings_are_named_and_left_alone(window):
    options.save(CameraOptions())
    (file := home.settings_folder() / "camera.json").write_text('{"spot": {"left": 7}}')
    window.session.reader.use(ReaderSettings("camera"))
    panel = open_screen(window, "settings", "reader").panels["camera"]
    click(panel.set_up_button)
    assert "“spot” has a value that is not allowed" in panel.notice.text()
    assert file.read_text() == '{"spot": {"left": 7}}'


def test_a_round_is_dealt_from_a_video_whose_real_process_is_twice_restarted(window, qtbot, tmp_path):
    video = write_video(tmp_path / "à deal.avi", ["Kh", "7c", "9d", "10h"])
    options.save(CameraOptions(str(video), spot=CardSpot(0, 0, 1, 1)))
    session = window.session
    session.pit.camera.make_live(session.table.id, 0, 0)
    keypad(window, "1 20e e")
    session.reader.use(ReaderSettings("camera"))
    qtbot.waitUntil(lambda: len(dealt(window)) >= 1, timeout=PATIENCE)
    session.reader.reader.link._give_up("crashed")
    qtbot.waitUntil(lambda: len(dealt(window)) >= 2, timeout=PATIENCE)
    session.reader.reopen()  # as when the program starts again
    qtbot.waitUntil(lambda: "Video ended" in session.reader.state.title, timeout=PATIENCE)
    keypad(window, "e")
    assert [card for card, _origin in dealt(window)] == ["Kh", "7c", "9d", "10h"]
    assert (session.shift.table.shown.result is not None, pictures(window)) == (True, 4)
    session.reader.reopen()
    assert session.reader.reader.link.played == 0
