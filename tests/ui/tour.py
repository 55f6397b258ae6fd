"""Walks through every screen, tab and main dialog, and stops at each so that it can be looked at."""

import time
from contextlib import contextmanager

from PySide6.QtCore import QEvent
from PySide6.QtWidgets import QApplication

from tablemgr.demo.people import STAFF
from tablemgr.i18n import ngettext
from tablemgr_ui.kit import Dialog, Pages, TableView
from tablemgr_ui.shift.current import ACTIONS
from tests.ui.driving import PATIENCE, Key, console, keypad, press, sign_in, top_dialog

MANAGER = STAFF[0]
_DIALOGS = {
    "shift/current": ("expected_button",),
    "shift/approvals": ("approve_button",),
    "shift/past": ("report_button", "timeline_button", "drop_button", "amend_button"),
    "players": ("add_button", "correct_button", "erase_button", "mark_button", "merge_button"),
    "pit": ("alerts_button",),
    "training/class": ("open_button", "mark_button", "misses_button", "assign_button", "paper_button"),
    "settings/staff": ("add_button", "change_button", "pin_button"),
}


def settle():
    """Layouts ask each other for room, one turn of the loop at a time."""
    for _turn in range(3):
        QApplication.processEvents()
    QApplication.sendPostedEvents(None, QEvent.Type.DeferredDelete)


def wait_for(condition, seconds=PATIENCE / 1000):
    end = time.monotonic() + seconds
    while not condition():
        assert time.monotonic() < end, "waited in vain"
        QApplication.processEvents()
        time.sleep(0.005)


def _stop(window, name):
    """Any dialog that is open is closed afterwards."""
    settle()
    yield name
    for dialog in reversed(Dialog.all_open(window)):
        dialog.finish()


def _dialog(window, name, button):
    if button.isVisible() and button.isEnabled():
        button.click()
        yield from _stop(window, name)


def _choose_first_rows(page):
    for table in page.findChildren(TableView):
        if table.isVisible() and table.records.rows and table.current() is None:
            table.selectRow(0)


def screens(window, pages=None, path=()):
    """Each tab and each tab within it: its name, and its page."""
    pages = pages or window.content.pages
    for name in pages.buttons:
        page = pages.open(name)
        if isinstance(getattr(page, "pages", None), Pages):
            yield from screens(window, page.pages, (*path, name))
        else:
            if name == "pit":
                wait_for(lambda page=page: page.overview)
            settle()
            yield "/".join((*path, name)), page


def sample_pit(window):
    """Yields the name of each stop. Nothing is saved but the keys of part of a round."""
    settle()
    yield "sign in"
    sign_in(window, MANAGER.name, "0000")
    settle()
    yield "sign in: wrong PIN"
    sign_in(window, MANAGER.name, MANAGER.pin)
    for name, page in screens(window):
        _choose_first_rows(page)
        yield from _stop(window, name)
        for button in _DIALOGS.get(name, ()):
            yield from _dialog(window, f"{name}: {button.removesuffix('_button')}", getattr(page, button))
        if name in _FURTHER:
            yield from _FURTHER[name](window, page)
    window.content.pages.open("table")
    yield from _table(window)


def _shift(window, page):
    for key in ACTIONS:
        page.setFocus()
        keypad(window, key)
        if top_dialog(window):
            yield from _stop(window, f"shift/current: {key}")
            window.content.pages.open("shift")


def _review(window, finder):
    page = window.content.pages.currentWidget()
    finder.open_button.click()
    yield from _stop(window, "review/round")
    for button in ("case", "rule"):
        yield from _dialog(window, f"review/round: {button}", getattr(page.round, f"{button}_button"))
    yield from _dialog(window, "review/what if", page.round.what_if_button)
    page.go_back()
    page.go_back()


def _pit(window, page):
    page.grid.watch_wanted.emit(window.session.table.id)
    wait_for(lambda: page.watch.showing)
    yield from _stop(window, "pit/watch")
    page.back_button.click()


def _reports(window, page):
    for index in range(1, page.kind.count()):
        page.kind.setCurrentIndex(index)
        yield from _stop(window, f"reports/{page.kind.value()}")


def _rules(window, page):
    for tick in ("perfect-pairs", "21+3", "dealer-blackjack"):
        page.editor.side_bets.ticks[tick].click()
    for index in range(1, len(page.editor.group_buttons)):
        page.editor.open_group(index)
        yield from _stop(window, f"settings/rules: group {index}")
    yield from _dialog(window, "settings/rules: own presets", page.own_button)


def _school(window, page):
    yield from _dialog(window, "training/school: rules", window.content.pages.currentWidget().rules_button)
    for name, step in (("lesson", "keys"), ("drill", "soft:3"), ("shoe", "shoe")):
        page.open_step(page.progress.step(step))
        keypad(window, "e")
        yield from _stop(window, f"training/{name}")
        training = window.content.pages.currentWidget()
        press(window, Key.Key_F2)
        if training.sitting_console:
            keypad(window, "+")
        assert not training.sitting_console
    page.press("*")
    yield from _stop(window, "training/school: audition")


def _table(window):
    for name, key in (("keys", Key.Key_F1), ("dealer", Key.Key_F4)):
        press(window, key)
        yield from _stop(window, f"table: {name}")
    for name, keys in (("menu", "."), ("irregularity", ".+"), ("mend", ".5"), ("mend a card", ".53")):
        keypad(window, keys)
        yield from _stop(window, f"table/{name}")
        console(window).press("escape")
    keypad(window, "e 8")
    yield from _stop(window, "table/dealing")
    with troubled(window):
        yield from _stop(window, "table/every badge")


@contextmanager
def troubled(window):
    """The top bar at its fullest."""
    main_view = window.content
    main_view.fill_due.show()
    window.session.set_saved(False)
    main_view.server.setText(
        ngettext("⚠ Offline: {count} waiting", "⚠ Offline: {count} waiting", 120).format(count=120)
    )
    main_view.server.show()
    yield
    window.session.set_saved(True)
    main_view.server.refresh()


_FURTHER = {
    "settings/rules": _rules,
    "shift/current": _shift,
    "review/find": _review,
    "pit": _pit,
    "reports": _reports,
    "training/school": _school,
}


def first_start(window):
    for name in ("welcome", "sample", "form", "join", "evening", "school"):
        window.content.open(name)
        yield from _stop(window, f"start/{name}")


def new_house(window):
    """A house with no shift yet, and its manager signed in."""
    for name, _page in screens(window):
        yield f"new/{name}"
    yield from _dialog(window, "new/table: open", window.content.pages.open("table").open_button)
