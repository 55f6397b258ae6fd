from html import escape

import pytest
from PySide6.QtCore import QEvent, QLocale, QModelIndex, QPoint, Qt
from PySide6.QtGui import QHelpEvent
from PySide6.QtWidgets import QApplication, QToolTip

from tablemgr.errors import Unreadable
from tablemgr_ui.kit import AmountField, Button, Dialog, Form, Label, ListColumn, TableView
from tablemgr_ui.kit.keyboard import TouchKeyboard
from tablemgr_ui.kit.tables import PagedModel
from tablemgr_ui.system.theme import theme
from tests.ui.driving import Key, Modifier, click, console, fill, keypad, press, top_dialog
from tests.ui.tour import settle


@pytest.mark.parametrize("locale", ["it_IT", "en_GB"])
@pytest.mark.parametrize("text", ["12.50", "12,50"])
def test_an_amount_is_the_same_in_every_locale(locale, text):
    field = AmountField()
    field.setLocale(QLocale(locale))
    fill(field, text)
    assert field.value() == 12_50


def test_a_narrow_list_keeps_its_figures_whole_and_tells_the_rest_under_the_pointer(qtbot):
    long = "<b>A remark</b> that goes on and on, far past the edge of the list"
    columns = [
        ListColumn("Remark", lambda row: long),
        ListColumn("Amount", lambda row: "1,234,567.50", figures=True),
    ]
    view = TableView("Remarks", columns)
    qtbot.addWidget(view)
    view.records.set_rows([1])
    view.resize(300, 200)
    view.show()
    QApplication.processEvents()
    assert view.horizontalScrollBar().maximum() == 0
    assert view.columnWidth(1) >= view.sizeHintForColumn(1)
    QApplication.sendEvent(view.viewport(), QHelpEvent(QEvent.Type.ToolTip, QPoint(20, 20), QPoint(20, 20)))
    assert QToolTip.text() == f"<p>{escape(long)}</p>"
    QToolTip.hideText()


def test_a_bad_amount_names_its_field():
    form = Form()
    field = form.add("Maximum", AmountField())
    fill(field, "1,000")
    with pytest.raises(Unreadable, match=r"Maximum: .* is ambiguous"):
        field.value()


def test_names_stay_text():
    assert Label("<b>R&D").textFormat() == Qt.TextFormat.PlainText
    assert Button("R&D").shortcut().isEmpty()


def test_a_list_fetches_only_the_pages_asked_for():
    model = PagedModel([ListColumn("Round", str)])
    model.set_source(lambda rows, limit: range(250)[len(rows) :][:limit])
    sizes = [model.rowCount()]
    while model.canFetchMore(QModelIndex()):
        model.fetchMore(QModelIndex())
        sizes.append(model.rowCount())
    assert sizes == [100, 200, 250]


def test_a_dialog_keeps_its_error_and_the_focus_then_gives_it_back(window):
    field, got = AmountField(), []
    dialog = Dialog(window, "Tip", field, accept="Save", on_accept=lambda: got.append(field.value()))
    dialog.open()
    keypad(window, "e")
    assert dialog.notice.text() == "This is needed"
    for stop in (dialog.cancel_button, dialog.accept_button, field):
        press(window, Key.Key_Tab)
        assert window.focusWidget() is stop
    press(window, Key.Key_End, Modifier.KeypadModifier)
    keypad(window, "5e")
    assert got == [15_00]
    assert top_dialog(window) is None
    assert window.focusWidget() is console(window)


def test_a_dialog_s_error_goes_when_its_field_is_retyped_and_nothing_moves(window):
    field = AmountField()
    dialog = Dialog(window, "Tip", field, accept="Save", on_accept=field.value)
    dialog.open()
    keypad(window, "e")
    settle()
    places = [one.mapTo(window, QPoint()) for one in (field, dialog.accept_button)]
    assert dialog.notice.isVisible()
    keypad(window, "5")
    settle()
    assert not dialog.notice.isVisible()
    assert [one.mapTo(window, QPoint()) for one in (field, dialog.accept_button)] == places
    field.clear()
    keypad(window, "e")
    assert dialog.notice.isVisible()


def test_an_amount_can_be_typed_by_touch(window):
    field = AmountField()
    Dialog(window, "Tip", field).open()
    field.keyboard_action.trigger()
    keys = {button.text(): button for button in TouchKeyboard.of(window).findChildren(Button)}
    for sign in "79⌫.5":
        click(keys[sign])
    assert field.value() == 7_50
    assert min(min(key.width(), key.height()) for key in keys.values()) >= 44
    press(window, Key.Key_Escape)
    assert not TouchKeyboard.is_open(window)


def test_a_hidden_list_takes_a_new_text_size_only_when_it_is_shown(qtbot):
    read = []
    columns = [ListColumn("Name", lambda name: read.append(name) or name), ListColumn("", str, stretch=True)]
    qtbot.addWidget(listed := TableView("People", columns))
    listed.resize(900, 200)
    listed.records.set_rows(["Marie-Françoise de La Rochefoucauld"])
    narrow = listed.columnWidth(0)
    read.clear()
    theme.apply(scale=1.3)
    assert not read
    listed.show()
    assert listed.columnWidth(0) > 1.2 * narrow
