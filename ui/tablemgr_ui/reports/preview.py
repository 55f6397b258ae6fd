"""A report on screen, with Print and Save. What is printed or saved is the very document that is shown."""

from collections.abc import Callable
from functools import partial
from pathlib import Path
from typing import ClassVar

from PySide6.QtCore import QBuffer, QLocale, QMargins, QStandardPaths, Signal
from PySide6.QtGui import QColor, QKeyEvent, QPageSize, QPalette
from PySide6.QtPdf import QPdfDocument
from PySide6.QtPdfWidgets import QPdfView
from PySide6.QtPrintSupport import QPrintDialog, QPrinter, QPrinterInfo
from PySide6.QtWidgets import QApplication, QFileDialog, QPushButton, QScroller, QStackedWidget, QWidget
from shiboken6 import isValid

from tablemgr.i18n import _, ngettext, pgettext
from tablemgr.journal.address import Address
from tablemgr.reports.document import Document
from tablemgr.reports.render import Paper, file_name, save
from tablemgr.reports.requests import ReportRequest, prepare
from tablemgr_ui.background.deliveries import deliveries
from tablemgr_ui.background.jobs import Job
from tablemgr_ui.kit import Button, Choice, Dialog, EmptyState, Label, NoticeBar, column, row
from tablemgr_ui.kit.files import file_dialog
from tablemgr_ui.reports.printing import PAGE_SIZES, PrintChoices, load, print_pdf
from tablemgr_ui.system.language import complete_translation
from tablemgr_ui.system.theme import theme

_LETTER_COUNTRIES = (QLocale.Country.UnitedStates, QLocale.Country.Canada, QLocale.Country.Mexico)


class ReportPreview(QWidget):
    shown = Signal()
    delivered = Signal()
    """A save or a print has ended, well or badly. `notice` says which."""

    # The next report starts with the paper and the folder of the last.
    _last_paper: ClassVar[Paper | None] = None
    _last_folder: ClassVar[Path | None] = None

    def __init__(self) -> None:
        super().__init__()
        self.document: Document | None = None
        self._pdf = b""
        self._asked: tuple[Path | Address | None, ReportRequest] | None = None
        self._job: Job | None = None
        self._buffer: QBuffer | None = None

        usual: Paper = "letter" if QLocale.system().territory() in _LETTER_COUNTRIES else "a4"
        self.paper = Choice[Paper]({"a4": _("A4"), "letter": _("Letter")}, self._last_paper or usual)
        self.paper.setAccessibleName(pgettext("size of paper", "Paper"))
        self.paper.setMinimumContentsLength(5)
        self.paper.currentIndexChanged.connect(self._paper_changed)
        self.whole_page = Button(_("Whole page"), self._zoom, "tab")
        self.whole_page.setCheckable(True)
        self.print_button = Button(_("Print…"), self.ask_printer, "primary")
        self.save_buttons = {
            form: Button(_("Save {form}").format(form=form.upper()), partial(self.ask_file, form))
            for form in ("pdf", "xlsx", "csv")
        }
        self.page_count, self.notice = Label(kind="muted"), NoticeBar(closable=True)
        self.pages = QPdfDocument(self)
        self.view, self.message = self._new_view(), EmptyState("")
        self._stack = QStackedWidget()
        self._stack.addWidget(self.message)
        self._stack.addWidget(self.view)
        self.tools = row(
            self.print_button, *self.save_buttons.values(), None, self.page_count, self.whole_page, self.paper
        )
        self.setLayout(column(self.tools, self.notice, self._stack, stretch={self._stack: 1}))
        self.show_message("")

    def _new_view(self) -> QPdfView:
        view = QPdfView(self)
        view.setAccessibleName(_("Report preview"))
        view.setDocument(self.pages)
        view.setPageMode(QPdfView.PageMode.MultiPage)
        view.setZoomMode(QPdfView.ZoomMode.FitToWidth)
        view.setDocumentMargins(QMargins(14, 14, 14, 14))
        view.setPageSpacing(14)
        view.setFrameShape(QPdfView.Shape.NoFrame)
        palette = view.palette()
        palette.setColor(QPalette.ColorRole.Dark, QColor(theme.palette.control))
        view.setPalette(palette)
        QScroller.grabGesture(view.viewport(), QScroller.ScrollerGestureType.TouchGesture)
        return view

    def show_message(self, title: str, text: str = "") -> None:
        """Shows this in place of the report, so that an earlier one cannot be printed by mistake."""
        if self._job:
            self._job.cancel()
        self._job = self._asked = self.document = None
        self.message.title.setText(title)
        self.message.text.setText(text)
        self.page_count.setText("")
        self.notice.clear()
        self._stack.setCurrentWidget(self.message)
        self._enable()

    def show_request(self, database: Path | Address | None, request: ReportRequest) -> None:
        self.show_message(_("Making the report…"))
        self._asked = database, request
        failed = partial(self.show_message, _("The report could not be made"))
        self._job = Job(self, prepare, *self._asked, self.paper.value(), done=self._prepared, failed=failed)

    def _prepared(self, result: tuple[Document, bytes]) -> None:
        self.document, self._pdf = result
        earlier, self._buffer = self._buffer, load(self.pages, self._pdf)
        if earlier:
            earlier.deleteLater()
        count = self.pages.pageCount()
        self.page_count.setText(ngettext("{count} page", "{count} pages", count).format(count=count))
        self.view.verticalScrollBar().setValue(0)
        self._stack.setCurrentWidget(self.view)
        self._enable()
        self.shown.emit()

    def _enable(self) -> None:
        for button in (self.print_button, self.whole_page, *self.save_buttons.values()):
            button.setEnabled(self.document is not None)

    def _zoom(self) -> None:
        whole = self.whole_page.isChecked()
        self.view.setZoomMode(QPdfView.ZoomMode.FitInView if whole else QPdfView.ZoomMode.FitToWidth)

    def _paper_changed(self) -> None:
        ReportPreview._last_paper = self.paper.value()
        if self._asked:
            self.show_request(*self._asked)

    def ask_file(self, form: str) -> None:
        if self.document is None:
            return
        documents = QStandardPaths.writableLocation(QStandardPaths.StandardLocation.DocumentsLocation)
        folder = self._last_folder or (Path(documents) if Path(documents).is_dir() else Path.home())
        dialog = file_dialog(self, _("Save the report"), self.save_as, f"{form.upper()} (*.{form})", folder)
        dialog.setAcceptMode(QFileDialog.AcceptMode.AcceptSave)
        dialog.setDefaultSuffix(form)
        dialog.selectFile(file_name(self.document, form))
        dialog.open()

    def save_as(self, path: Path) -> None:
        ReportPreview._last_folder = path.parent
        self._deliver(_("Saved as {path}").format(path=path), save, self.document, path, self.paper.value())

    def ask_printer(self) -> None:
        if self.document is None:
            return
        # On Windows, the dialog would then close at once and without a word.
        if not QPrinterInfo.availablePrinterNames():
            self.notice.say(_("This computer has no printer. Add one, or save the report as a PDF."))
            return
        printer = QPrinter(QPrinter.PrinterMode.HighResolution)
        printer.setDocName(Path(file_name(self.document, "pdf")).stem)
        printer.setPageSize(QPageSize(PAGE_SIZES[self.paper.value()]))
        dialog = QPrintDialog(printer, self)
        complete_translation(dialog)
        dialog.setMinMax(1, self.pages.pageCount())
        # Where Qt draws the dialog itself, it would squeeze our larger buttons and clip their words.
        for button in dialog.findChildren(QPushButton):
            button.setMinimumWidth(button.sizeHint().width())
        dialog.setMinimumWidth(theme.px(640))
        # The native dialogs on Windows and macOS can only be run modally.
        if dialog.exec():
            self.print_on(printer)
        dialog.deleteLater()

    def print_on(self, printer: QPrinter) -> None:
        choices = PrintChoices.of(printer, self.pages.pageCount())
        done = _("Sent to {printer}").format(printer=choices.file or choices.printer)
        self._deliver(done, print_pdf, self._pdf, choices)

    def _deliver(self, done: str, function: Callable[..., None], *arguments: object) -> None:
        def ended(text: str, well: bool) -> None:
            if isValid(self):
                self.notice.say(text, "pay" if well else "take")
                self.delivered.emit()
            elif not well and (window := QApplication.activeWindow()):
                Dialog(window, _("The report was not delivered"), Label(text, wrap=True)).open()

        self.notice.say(_("Working…"), "plain")
        deliveries.start(
            partial(function, *arguments), partial(ended, done, True), partial(ended, well=False)
        )


class PreviewDialog(Dialog):
    def take_focus(self) -> None:
        self.setFocus()  # while the report is being made, the list of papers would swallow −

    def keyPressEvent(self, event: QKeyEvent) -> None:
        if event.text() == "-":
            self.reject()  # a keypad has no Esc
        else:
            super().keyPressEvent(event)


def show_report(
    over: QWidget,
    database: Path | Address | None,
    request: ReportRequest,
    title: str = "",
    *,
    note: str = "",
    chooser: QWidget | None = None,
) -> ReportPreview:
    """Opens a preview in a dialog, under any `note` or `chooser`. Only a rule card needs no database."""
    preview = ReportPreview()
    above: list[QWidget] = [Label(note, "strong", tone="warning", wrap=True)] if note else []
    above += [chooser] if chooser else []
    dialog = PreviewDialog(over, title or _("Preview"), *above, preview, width=980, tall=True)
    dialog.body.setStretchFactor(preview, 1)
    preview.tools.addWidget(dialog.cancel_button)  # a row of its own would take the page's room
    made_before = False

    def ready() -> None:
        nonlocal made_before
        if preview.document:
            dialog.title.setText(title or preview.document.title)
        if Dialog.all_open(dialog)[-1:] == [dialog] and not (made_before and chooser and chooser.hasFocus()):
            preview.view.setFocus()
        made_before = True

    preview.shown.connect(ready)
    dialog.open()
    preview.show_request(database, request)
    return preview
