"""A reader in the window, through a real socket: at the table, in Settings and at the school."""

import subprocess
import sys
import threading

import pytest
from PySide6.QtCore import QRect, Qt
from PySide6.QtTest import QTest

from tablemgr.cards import PACK, rank
from tablemgr.games.commands import Deal
from tablemgr.games.prompt import ENTER
from tablemgr.readers import codes, settings
from tablemgr.readers.settings import ReaderSettings
from tablemgr.review import replay
from tablemgr.training.blackjack.keying import Keying
from tablemgr_ui.felt.pieces import CardFace
from tablemgr_ui.kit import Dialog
from tablemgr_ui.readers.tray import ReaderTray
from tablemgr_ui.shell.window import Window
from tablemgr_ui.training.page import school_of
from tests.pit.helpers import OPENER, PIN, terms
from tests.readers.wires import SerialServer
from tests.training.trainee import next_keys
from tests.ui.driving import (
    PATIENCE,
    Key,
    click,
    console,
    fill,
    keypad,
    open_screen,
    press,
    sign_in,
    tap,
    texts,
    top_dialog,
)


class Wired:
    def __init__(self, qtbot, window):
        self.qtbot, self.window, self.link = qtbot, window, window.session.reader
        self.wire, self.told = SerialServer(None), []
        self.link.told.connect(self.told.append)

    def wait_for(self, condition):
        self.qtbot.waitUntil(lambda: self.link.state.condition == condition, timeout=PATIENCE)

    def scan(self, text):
        count = len(self.told) + len(text.split())
        self.wire.send("".join(f"{code}\r\n" for code in text.split()).encode())
        self.qtbot.waitUntil(lambda: len(self.told) >= count, timeout=PATIENCE)
        self.qtbot.wait(1)


@pytest.fixture
def wired(qtbot, window):
    wired = Wired(qtbot, window)
    wired.link.use(ReaderSettings("serial", wired.wire.port))
    wired.wait_for("ready")
    yield wired
    wired.link.close()
    wired.wire.unplug()


def hands(window):
    return [" ".join(hand.cards) for hand in window.session.shift.table.shown.step.result.hands]


def on_record(window):
    return [row.event for row in window.pit.books.exceptions() if row.kind == "reader"]


def tray(window):
    return console(window).findChild(ReaderTray)


def test_a_round_is_read_and_its_replay_says_where_each_card_came_from(window, wired):
    keypad(window, "1 10e")
    wired.scan("Ks")
    assert {"Held: 1", "✓ Reader ready"} <= set(texts(tray(window)))
    assert console(window).prompt_bar.message == "K♠ is held"
    keypad(window, "e 9")
    wired.scan("Qh")
    keypad(window, "e")
    wired.scan("8d 4c")
    assert hands(window) == ["Ks Qh", "9 8d"]
    tap(tray(window), "held")
    keypad(window, "/")
    shift = window.session.shift
    frames = [frame.text for frame in replay.of_round(window.pit.books, shift.id, 1).frames]
    assert [text.partition(" · ")[2] for text in frames if " gets " in text] == [
        "serial reader",
        "keyed",
        "serial reader",
        "serial reader",
    ]
    assert frames[-1] == "Discarded after reading: 4♣"
    assert [row.kind for row in window.pit.books.exceptions(shift.id)] == ["discard"]


def test_the_card_that_reveals_a_new_shoe_keeps_its_source(window, wired):
    keypad(window, "1 10e")
    for _burn in range(6):
        keypad(window, ".3")
        wired.scan("7s")
    keypad(window, "e")
    wired.scan("7s")
    keypad(window, "+")
    last = replay.of_round(window.pit.books, window.session.shift.id, 1).frames[-1]
    assert last.text == "New shoe; Box 1 gets 7♠ · serial reader"


def test_cards_wait_behind_a_lock_and_another_page_and_are_no_part_of_a_pin(qtbot, window, wired):
    keypad(window, "1 10e e")
    window.session.lock()
    keypad(window, PIN[:3])
    wired.scan("7s 9d")
    assert window.notice.text() == "Held for the table: 7♠ 9♦"
    keypad(window, PIN[3:] + "e")
    qtbot.waitUntil(lambda: hands(window) == ["7s", "9d"] and not window.notice.text(), timeout=PATIENCE)
    open_screen(window, "settings", "reader")
    wired.scan("2c")
    assert (hands(window), window.notice.text()) == (["7s", "9d"], "Held for the table: 2♣")
    open_screen(window, "table")
    qtbot.waitUntil(lambda: hands(window) == ["7s 2c", "9d"], timeout=PATIENCE)
    assert console(window).prompt_bar.message == "Held cards placed: 2♣"


def test_cards_behind_a_lock_do_not_all_hit_one_hand(qtbot, window, wired):
    keypad(window, "1 10e e 2 9 3")
    window.session.lock()
    wired.scan("7s 8d")
    sign_in(window)
    qtbot.waitUntil(lambda: "while you were away" in console(window).prompt_bar.message, timeout=PATIENCE)
    assert hands(window) == ["2 3", "9"]
    keypad(window, "7e 8")
    assert hands(window) == ["2 3 7s", "9 8d"]


def test_a_short_break_in_a_round_is_told_until_the_dealers_next_key(qtbot, window, wired):
    keypad(window, "1 10e e")
    wired.scan("2h")
    wired.wire.hang_up()
    qtbot.waitUntil(lambda: "was cut off" in console(window).prompt_bar.message, timeout=PATIENCE)
    wired.scan("3h")
    assert "was cut off" in console(window).prompt_bar.message
    keypad(window, "2")
    assert console(window).prompt_bar.message == ""


def test_held_cards_outlast_the_window_even_without_the_reader(qtbot, window, wired, open_window, records):
    wired.scan("7s")
    window.close()
    settings.save(ReaderSettings())
    again = open_window(records)
    sign_in(again)
    keypad(again, "1 10e e")
    assert hands(again) == ["7s", ""]


def test_closing_the_shift_discards_held_cards_on_the_record(window, wired):
    shift = window.session.shift
    wired.scan("7s")
    shift.float.count_closer(OPENER)
    window.session.write(window, shift.close)
    assert window.notice.text() == "The shift closed with cards held. Discarded after reading: 7♠"
    assert [row.event.before[0].card for row in window.pit.books.exceptions(shift.id)] == ["7s"]
    assert not settings.held_path(window.pit.path, shift.id).exists()
    wired.scan("8s")
    assert window.notice.text() == "No shift is open here, so 8♠ was not recorded"


def test_trouble_is_shown_and_the_keypad_goes_on(window, wired):
    keypad(window, "1 10e e 2 9 2")
    assert "⚠ Reader silent" in texts(tray(window))
    wired.scan("zz")
    assert "Unknown code “zz”" in console(window).prompt_bar.message
    wired.wire.unplug()
    wired.wait_for("unplugged")
    assert "⚠ Reader not connected" in texts(tray(window))
    keypad(window, "3")
    wired.wire.plug()
    wired.wait_for("ready")
    wired.scan("4h")
    assert (hands(window), texts(tray(window))) == (["2 2 3 4h", "9"], ["✓ Reader ready"])


def test_a_lost_reading_is_told_until_the_dealers_next_key(window, wired):
    keypad(window, "1 10e e")
    wired.scan("2h zz 3h 4h")
    assert "A reading was lost" in console(window).prompt_bar.message
    keypad(window, "2")
    wired.scan("2c")
    assert console(window).prompt_bar.message == ""


def test_no_menu_covers_the_held_cards(window, wired):
    keypad(window, "1 10e e 0 6 0 e 0 0 .")
    wired.scan("2h 3h")
    menu = console(window).menu
    for keys in ("", ".3", ".5", ".e"):
        keypad(window, keys)
        assert menu.isVisible() and "Held: 2" in texts(tray(window)), keys
        assert not menu.geometry().intersects(tray(window).geometry()), keys
        press(window, Key.Key_Escape)


def test_the_held_cards_cover_none_of_a_long_dealers_hand(window, wired):
    keypad(window, "1 10e e 0 2 0 e 2 2 2 2 3 4")
    wired.scan("2h 3h 4h 5h 6h")
    board = console(window).board
    corner = tray(window).geometry().translated(-board.pos() - board.felt.pos())
    faces = [QRect(*shape.area) for shape in board.felt.shapes() if isinstance(shape, CardFace)]
    assert (len(faces), any(map(corner.intersects, faces))) == (9, False)
    assert "Held: 5" in texts(tray(window))


def test_a_supervisor_sets_up_tests_and_teaches_a_reader(qtbot, window):
    wired, page = Wired(qtbot, window), open_screen(window, "settings", "reader")
    page.kind.set_value("serial")
    page.kind.activated.emit(0)
    panel = page.panels["serial"]
    fill(panel.port, "tcp://x")
    keypad(window, "e")
    assert "is not a port" in panel.notice.text()
    fill(panel.port, wired.wire.port)
    keypad(window, "e")
    wired.wait_for("ready")
    wired.scan("10h")
    assert page.test.latest.text() == "10♥"
    codes.save({"other pack": "Ac"})
    click(panel.teach_button)
    wired.scan(" ".join(str(1000 + number) for number in range(len(PACK))))
    assert top_dialog(window).wanted.text() == "The pack is finished"
    keypad(window, "e")
    assert panel.taught.text() == "53 codes are taught, for 52 of the 52 cards."
    wired.wire.hang_up()
    wired.wait_for("ready")
    wired.scan("1051")
    assert (page.test.latest.text(), wired.link.live_table.way_in.waiting) == ("K♠", ())
    assert settings.load() == ReaderSettings("serial", wired.wire.port)
    assert [(each.setup.codes, each.recoded, each.found) for each in on_record(window)] == [
        (0, False, False),
        (53, True, False),
    ]
    wired.link.close()
    wired.wire.unplug()


def test_a_pack_that_ran_out_early_is_not_saved_without_a_question(window, wired):
    click(open_screen(window, "settings", "reader").panels["serial"].teach_button)
    wired.scan("1000 \x01")
    assert "Scan the same card again" in top_dialog(window).notice.text()
    wired.scan("Kd")
    assert top_dialog(window).notice.text() == "“Kd” meant K♦ until now, and will mean 2♣"
    keypad(window, "e")
    assert (top_dialog(window).title.text(), codes.load()) == ("Save an unfinished pack?", {})
    click(top_dialog(window).accept_button)
    assert (Dialog.all_open(window), codes.load()) == ([], {"1000": "Ac", "Kd": "2c"})


def test_codes_edited_between_two_runs_go_on_the_record(window, wired, open_window, records):
    window.close()
    for taught in ({"1010": "As"}, {"1010": "As"}, {"1010": "Ks"}):
        codes.save(taught)
        again = open_window(records)
        sign_in(again)
        noted = [(each.recoded, each.found) for each in on_record(again)]
        again.close()
    assert noted == [(False, False), (True, True), (True, True)]


def test_the_sample_table_of_a_first_start_takes_the_command_lines_reader(qtbot, tmp_path):
    wire = SerialServer(None)
    window = Window(tmp_path / "none.db", reader_port=wire.port)
    qtbot.addWidget(window)
    window.show()
    page = window.content.open("sample")
    qtbot.waitUntil(lambda: "✓ Reader ready" in texts(page.findChild(ReaderTray)), timeout=PATIENCE)
    wire.send(b"AS\n")
    qtbot.waitUntil(lambda: page.console.prompt_bar.message == "A♠ is held", timeout=PATIENCE)
    page.console.press(ENTER)
    assert page.sample.keypad.table.shown.script[-1].card == "As"
    click(page.leave_button)
    qtbot.waitUntil(
        lambda: all(each.name != "card reader" for each in threading.enumerate()), timeout=PATIENCE
    )
    wire.unplug()


def test_a_wedge_types_into_neither_a_stake_nor_a_pin(qtbot, window):
    def scan(code):
        with qtbot.waitSignal(window.session.reader.offered, timeout=PATIENCE):
            for key in [*f"|{code}", Qt.Key.Key_Return]:
                QTest.keyClick(window.windowHandle(), key)

    codes.save({"1010": "As", "2090": "9d"})
    window.session.reader.use(ReaderSettings("wedge"))
    keypad(window, "1 2")
    scan("1010")
    keypad(window, "5e e")
    window.session.lock()
    scan("2090")
    assert top_dialog(window).pin.text() == top_dialog(window).notice.text() == ""
    sign_in(window)
    qtbot.waitUntil(lambda: hands(window) == ["As", "9d"], timeout=PATIENCE)
    assert window.session.shift.table.state.bets[1, 1].amount == 25_00


def test_the_school_takes_cards_for_a_keyed_round_and_the_table_gets_none(window, wired):
    page = open_screen(window, "training")
    page.begin(school_of(window.session).path().step("keys"))
    sitting_console = page.sitting_console
    sitting = sitting_console.sitting
    wired.scan("7s")
    assert "No card is wanted here" in sitting_console.prompt_bar.message
    wired.scan("zz")
    assert "Unknown code" in sitting_console.prompt_bar.message
    while not isinstance(sitting.step.task, Keying):
        sitting_console.press(next_keys(sitting)[0])
    task, read = sitting.step.task, 0
    while not task.verdict:
        if isinstance(command := task.script[task.place], Deal):
            wired.scan(rank(command.card) + "h")
            read += 1
        else:
            for key in next_keys(sitting):
                sitting_console.press(key)
    assert (task.slips, read > 3, wired.link.live_table.way_in.waiting) == (0, True, ())


def test_a_house_with_no_reader_shows_and_loads_none_of_it(window):
    assert (tray(window), console(window).keys) == (None, window.content.table_page.keypad)
    program = "import sys, tablemgr_ui.app; print(*sys.modules)"
    loaded = subprocess.run([sys.executable, "-c", program], capture_output=True, text=True, check=True)
    assert not {"serial", "tablemgr.readers.way_in"} & set(loaded.stdout.split())


def test_turning_to_a_books_only_table_records_no_reader_there(window, wired):
    pit = window.pit
    roulette = pit.set_books_only(pit.add_table("RO 1", terms()).id, "roulette")
    window.session.move_to(roulette.id)
    assert [each.found for each in on_record(window)] == [False]


def test_the_live_test_forgets_its_cards_with_their_reader(window, wired):
    page = open_screen(window, "settings", "reader")
    wired.scan("As 10h")
    assert (page.test.latest.text(), page.test.earlier.text()) == ("10♥", "A♠")
    page.kind.set_value("wedge")
    page.kind.activated.emit(0)
    assert (page.test.latest.text(), page.test.earlier.text()) == ("", "")
