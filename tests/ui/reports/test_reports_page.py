from datetime import date

import pytest
from pypdf import PdfReader
from PySide6.QtCore import Qt
from PySide6.QtPrintSupport import QPrinter, QPrinterInfo
from PySide6.QtWidgets import QFileDialog, QWidget

from tablemgr import i18n
from tablemgr.errors import TablemgrError
from tablemgr.reports.kinds import KINDS
from tablemgr.reports.requests import KeyCard, RuleCard
from tablemgr.store.trial_log import Coverage, TrialLog
from tablemgr_ui.kit import Dialog
from tablemgr_ui.reports.choosers import CHOOSERS
from tablemgr_ui.reports.day_field import DayField
from tablemgr_ui.reports.page import ReportsPage
from tablemgr_ui.reports.preview import show_report
from tablemgr_ui.reports.printing import PrintChoices
from tests.pit.helpers import PIN, Clock, new_pit, terms
from tests.reports.playing import close_by_hand, play_by_hand
from tests.ui.driving import PATIENCE, click, fill


@pytest.fixture
def pit(tmp_path):
    clock = Clock()
    with new_pit(tmp_path / "records.db", clock) as opened:
        close_by_hand(play_by_hand(opened, clock))
        yield opened


@pytest.fixture
def page(qtbot, pit):
    page = ReportsPage(pit)
    qtbot.addWidget(page)
    page.resize(1366, 700)
    page.show()
    page.refresh()
    return page


def shown_text(qtbot, preview):
    qtbot.waitUntil(lambda: preview.document is not None, timeout=PATIENCE)
    return preview.pages.getAllText(0).text()


def test_the_latest_shift_is_previewed_saved_and_printed(qtbot, page, tmp_path):
    preview = page.preview
    assert not preview.print_button.isEnabled()
    assert "3,475.00" in shown_text(qtbot, preview)

    click(preview.save_buttons["csv"])
    dialog = preview.findChild(QFileDialog)
    assert dialog.selectedFiles()[0].endswith("2026-03-14-shift-1-bj-1.csv")
    with qtbot.waitSignal(preview.delivered, timeout=PATIENCE):
        dialog.findChild(QWidget, "fileNameEdit").setText(str(tmp_path / "shift"))
        dialog.accept()
    assert "Closer,3475.00" in (tmp_path / "shift.csv").read_text(encoding="utf-8-sig")
    assert "Saved as" in preview.notice.text()

    printer = QPrinter()
    printer.setOutputFileName(str(tmp_path / "printed.pdf"))
    printer.setFromTo(1, 1)
    with qtbot.waitSignal(preview.delivered, timeout=PATIENCE):
        preview.print_on(printer)
    (printed,) = PdfReader(tmp_path / "printed.pdf").pages
    assert len(printed.images) == 1


def test_every_kind_has_a_chooser():
    assert set(CHOOSERS) == set(KINDS) - {"protection", "keys"}


def test_every_kind_can_be_chosen_by_keyboard_and_made(qtbot, page, pit):
    kinds = []
    for _kind in range(page.kind.count()):
        kinds.append(page.chooser.request().document(pit.books).kind)
        qtbot.keyClick(page.kind, Qt.Key.Key_Down)
    assert kinds == [
        "shift",
        "day",
        "month",
        "year",
        "accounts",
        "player",
        "exceptions",
        "roles",
        "credit",
        "slips",
        "owed",
        "rule_card",
    ]


def test_the_camera_s_trial_is_listed_once_there_has_been_one(page, pit):
    assert page.kind.findText("Camera trial") == -1
    TrialLog(pit.path).add(pit.books.shifts()[0].id, Coverage(1, True))
    page.refresh()
    page.kind.setCurrentText("Camera trial")
    assert page.chooser.request().document(pit.books).kind == "camera_trial"


def test_a_bad_date_is_named_and_leaves_nothing_to_print(qtbot, page):
    page.kind.set_value("day")
    day = page.chooser.day
    click(day.earlier)
    assert day.field.text() == "13/03/2026"
    fill(day.field, "31/02/2026")
    qtbot.keyClick(day.field, Qt.Key.Key_Return)
    qtbot.waitUntil(lambda: "is not a date" in page.preview.message.text.text(), timeout=PATIENCE)
    assert not page.preview.print_button.isEnabled()


@pytest.mark.parametrize(
    ("region", "shown"), [("", "03/04/2026"), ("IT", "03/04/2026"), ("US", "2026-04-03")]
)
def test_a_typed_date_is_shown_as_its_region_cannot_misread_it(qtbot, region, shown):
    i18n.use("en", "EUR", region)
    qtbot.addWidget(day := DayField("Day", None))
    fill(day.field, "3/4/2026")
    qtbot.keyClick(day.field, Qt.Key.Key_Return)
    assert (day.field.text(), day.value()) == (shown, date(2026, 4, 3))


def test_a_dealer_is_shown_no_report(qtbot, page, pit):
    pit.access.sign_in(pit.staff.add("Sara", "dealer", PIN).id, PIN)
    page.refresh()
    qtbot.waitUntil(lambda: "supervisors and managers" in page.preview.message.text.text(), timeout=PATIENCE)
    assert page.preview.document is None


def test_a_rule_card_needs_no_records(qtbot):
    window = QWidget()
    qtbot.addWidget(window)
    window.resize(1366, 768)
    window.show()
    preview = show_report(window, None, RuleCard(terms()))
    assert "Blackjack pays" in shown_text(qtbot, preview)
    assert Dialog.all_open(window)[-1].title.text() == "Rules of the table"


@pytest.fixture
def preview(qtbot, window):
    preview = show_report(window, None, KeyCard())
    shown_text(qtbot, preview)
    return preview


def test_a_closing_window_waits_for_the_report_being_saved(qtbot, window, preview, tmp_path):
    preview.save_as(tmp_path / "card.pdf")
    assert not window.close()
    assert "closes once the report is saved" in window.notice.text()
    qtbot.waitUntil(window.isHidden, timeout=PATIENCE)
    assert preview.document.title in PdfReader(tmp_path / "card.pdf").pages[0].extract_text()


def test_a_closing_window_stays_open_to_say_that_the_report_failed(qtbot, window, preview, tmp_path):
    with qtbot.waitSignal(preview.delivered, timeout=PATIENCE):
        preview.save_as(tmp_path / "absent" / "card.pdf")
        window.close()
    assert window.notice.text().startswith("The report could not be saved")
    with qtbot.waitSignal(preview.delivered, timeout=PATIENCE):
        preview.save_as(tmp_path / "card.pdf")
    assert window.isVisible()


def test_closing_twice_gives_the_report_up(window, preview, tmp_path, caplog):
    preview.save_as(tmp_path / "card.pdf")
    assert [window.close(), window.close()] == [False, True]
    assert "stopped before it was saved" in caplog.text


def test_with_no_printer_print_says_so(preview, monkeypatch):
    monkeypatch.setattr(QPrinterInfo, "availablePrinterNames", list)
    click(preview.print_button)
    assert "has no printer" in preview.notice.text()


def test_a_printer_that_has_gone_is_named_and_no_other_is_used():
    choices = PrintChoices.of(QPrinter(), 1)._replace(printer="Old cage printer", file="")
    with pytest.raises(TablemgrError, match="Old cage printer is no longer there"):
        choices.set_up()
