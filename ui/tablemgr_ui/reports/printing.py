"""Sending a PDF to a printer. A job's process draws the pages, since each is slower than a key may be."""

from typing import NamedTuple

from PySide6.QtCore import QBuffer, QByteArray, QRect, Qt
from PySide6.QtGui import QGuiApplication, QPageSize, QPainter
from PySide6.QtPdf import QPdfDocument
from PySide6.QtPrintSupport import QPrinter, QPrinterInfo

from tablemgr.errors import TablemgrError
from tablemgr.i18n import _

PAGE_SIZES = {"a4": QPageSize.PageSizeId.A4, "letter": QPageSize.PageSizeId.Letter}
_DOTS_AN_INCH = 300


class PrintChoices(NamedTuple):
    """What was chosen in the print dialog, in a form that pickles."""

    title: str
    printer: str
    file: str
    page_size: int
    pages: tuple[int, ...]
    copies: int
    collate: bool
    duplex: int
    colour: int
    tray: int

    @classmethod
    def of(cls, printer: QPrinter, page_count: int) -> "PrintChoices":
        ranges = printer.pageRanges()
        pages = [page for page in range(page_count) if ranges.isEmpty() or ranges.contains(page + 1)]
        if printer.pageOrder() == QPrinter.PageOrder.LastPageFirst:
            pages.reverse()
        return cls(
            printer.docName(),
            printer.printerName(),
            printer.outputFileName(),
            printer.pageLayout().pageSize().id().value,
            tuple(pages),
            printer.copyCount(),
            printer.collateCopies(),
            printer.duplex().value,
            printer.colorMode().value,
            printer.paperSource().value,
        )

    def set_up(self) -> QPrinter:
        printer = QPrinter(QPrinter.PrinterMode.HighResolution)
        if self.file:
            printer.setOutputFileName(self.file)
        elif self.printer in QPrinterInfo.availablePrinterNames():
            printer.setPrinterName(self.printer)
        else:
            # Qt would send the report to the default printer, wherever that stands.
            gone = _("The printer {printer} is no longer there, so nothing was printed")
            raise TablemgrError(gone.format(printer=self.printer))
        printer.setDocName(self.title)
        printer.setPageSize(QPageSize(QPageSize.PageSizeId(self.page_size)))
        printer.setFullPage(True)
        printer.setCopyCount(self.copies)
        printer.setCollateCopies(self.collate)
        printer.setDuplex(QPrinter.DuplexMode(self.duplex))
        printer.setColorMode(QPrinter.ColorMode(self.colour))
        printer.setPaperSource(QPrinter.PaperSource(self.tray))
        return printer


def load(document: QPdfDocument, pdf: bytes) -> QBuffer:
    """Opens the PDF in `document`, and returns the buffer that must last as long as it is open."""
    buffer = QBuffer(document)
    buffer.setData(QByteArray(pdf))
    buffer.open(QBuffer.OpenModeFlag.ReadOnly)
    document.load(buffer)
    return buffer


def print_pdf(pdf: bytes, choices: PrintChoices) -> None:
    if not choices.pages:
        raise TablemgrError(_("The report has none of the pages that were chosen"))
    document = QPdfDocument(QGuiApplication.instance() or QGuiApplication([]))
    load(document, pdf)
    printer, painter = choices.set_up(), QPainter()
    failure = _("The report could not be sent to {printer}").format(printer=choices.file or choices.printer)
    if not painter.begin(printer):
        raise TablemgrError(failure)
    paper = printer.pageLayout().fullRectPixels(printer.resolution())
    for index, page in enumerate(choices.pages):
        if index:
            printer.newPage()
        image = document.render(page, (document.pagePointSize(page) * (_DOTS_AN_INCH / 72)).toSize())
        fitted = image.size().scaled(paper.size(), Qt.AspectRatioMode.KeepAspectRatio)
        painter.setRenderHint(QPainter.RenderHint.LosslessImageRendering)
        painter.drawImage(QRect(paper.topLeft(), fitted), image)
    if not painter.end() or printer.printerState() == QPrinter.PrinterState.Error:
        raise TablemgrError(failure)
