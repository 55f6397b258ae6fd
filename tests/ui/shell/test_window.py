import logging
import sys

from PySide6.QtCore import Qt
from PySide6.QtWidgets import QAbstractButton, QComboBox, QLineEdit

from tablemgr import home
from tablemgr_ui.system import errors, preferences
from tests.pit.helpers import PIN
from tests.ui.driving import Key, Modifier, click, console, keypad, open_screen, press, sign_in, top_dialog


def test_a_pin_never_becomes_cards(window):
    keypad(window, "1 10e e 5")
    open_screen(window, "settings")
    press(window, Key.Key_L, Modifier.ControlModifier)
    assert list(window.content.pages.built) == ["table"]
    press(window, Key.Key_Escape)
    keypad(window, "1111e")
    assert "PIN" in top_dialog(window).notice.text()
    assert window.pit.access.user is None
    sign_in(window)
    keypad(window, "6")
    felt = console(window).showing.felt
    assert (felt.boxes[0].hands[0].cards, felt.centre[0].cards) == (("5",), ("6",))


def test_signing_in_by_touch(open_window, records):
    window = open_window(records)
    prompt = top_dialog(window)
    keys = {button.text(): button for button in prompt.findChildren(QAbstractButton)}
    for label in (*PIN, "Sign in"):
        click(keys[label])
    assert window.pit.access.user.name == "Marta"
    assert window.focusWidget() is console(window)


def test_a_second_copy_says_so_until_the_first_closes(window, open_window):
    second = open_window(window.database)
    assert "Another copy of tablemgr" in second.content.text.text()
    window.close()
    keypad(second, "e")
    assert top_dialog(second).title.text() == "Sign in"
    assert not second.failed


def test_a_file_that_is_not_ours_is_left_alone(open_window, tmp_path):
    path = tmp_path / "notes.db"
    path.write_bytes(b"not a database" * 100)
    window = open_window(path)
    assert "It was not changed" in window.content.text.text()
    assert window.failed
    assert path.read_bytes() == b"not a database" * 100


def test_an_unexpected_error_is_logged_and_shown_and_the_round_survives(window, monkeypatch):
    keypad(window, "1 10e e 5")
    handler = errors.start_log()
    with monkeypatch.context() as broken:
        broken.setattr(sys, "excepthook", errors.hook(window.notice.say))
        broken.setattr(console(window).keys, "press", lambda key: 1 / 0)
        try:
            keypad(window, "6")
        except ZeroDivisionError:
            sys.excepthook(*sys.exc_info())  # as the event loop does
    logging.getLogger().removeHandler(handler)
    handler.close()
    assert "Something went wrong (ZeroDivisionError" in window.notice.text()
    assert "Traceback" in errors.log_path().read_text()
    keypad(window, "6 7")
    assert console(window).showing.felt.boxes[0].hands[0].cards == ("5", "7")


def test_the_keyboard_goes_round_the_screens(window):
    press(window, Key.Key_Backtab, Modifier.ControlModifier | Modifier.ShiftModifier)
    assert window.content.pages.name == "settings"
    press(window, Key.Key_Tab, Modifier.ControlModifier)
    assert window.focusWidget() is console(window)
    open_screen(window, "settings")
    press(window, Key.Key_Escape)
    assert window.focusWidget() is console(window)


def test_f11_is_remembered(window):
    press(window, Key.Key_F11)
    assert window.windowState() & Qt.WindowState.WindowFullScreen
    assert preferences.load().full_screen


def test_preferences_survive_an_editor():
    path = home.settings_folder() / "station.json"
    path.write_bytes(b'\xef\xbb\xbf{\r\n"sounds": false}\r\n')
    assert preferences.load().sounds is False


def test_unusable_preferences_are_reported_and_left_alone(open_window, records):
    path = home.settings_folder() / "station.json"
    path.write_bytes(spoilt := b'{"palette": "light", "text_scale": 900}')
    window = open_window(records)
    assert "station.json" in window.notice.text()
    assert "“text_scale” has a value that is not allowed" in window.notice.text()
    sign_in(window)
    press(window, Key.Key_F11)
    assert window.windowState() & Qt.WindowState.WindowFullScreen
    assert path.read_bytes() == spoilt
    for news in ("The backup failed", ""):
        window.session.scheduler.warned.emit(news)
        assert "station.json" in window.notice.text()


def test_every_control_in_settings_has_a_name_and_room_for_a_finger(window, qapp):
    for name in ("rules", "house", "station"):
        open_screen(window, "settings", name)
        qapp.processEvents()
        controls = [
            one for kind in (QAbstractButton, QComboBox, QLineEdit) for one in window.findChildren(kind)
        ]
        shown = [one for one in controls if one.isVisible() and not isinstance(one.parent(), QLineEdit)]
        assert len(shown) > 10
        assert all(one.accessibleName() and one.height() >= 44 for one in shown)
