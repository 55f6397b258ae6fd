"""A document as a PDF: the masthead, the pages and their footers."""

import io

from reportlab import rl_config
from reportlab.lib.pagesizes import A4, LETTER
from reportlab.pdfgen.canvas import Canvas

from tablemgr.i18n import _, labelled
from tablemgr.reports.document import Document
from tablemgr.reports.render import Paper
from tablemgr.reports.render.pdf import blocks, chart, grid, hands, pictures, tables
from tablemgr.reports.render.pdf.blocks import NOTE
from tablemgr.reports.render.pdf.strips import (
    Offset,
    PageFrame,
    Shade,
    Strip,
    Stroke,
    TextMark,
    lay_out_all,
    paginate,
    rule,
    stacked,
    text_strips,
)
from tablemgr.reports.render.pdf.typesetting import (
    ACCENT,
    INK,
    QUIET,
    REGULAR,
    PdfPage,
    Style,
    font,
    measure,
    shrunk,
)
from tablemgr.reports.values import sample_notice, time_text

# ASCII85 makes the file a quarter larger, and reportlab encodes it slowly.
rl_config.useA85 = 0

_SIZES = {"a4": A4, "letter": LETTER}
_SIDE, _TOP, _BOTTOM = 46, 38, 28
_CLEARANCE = 10


def to_pdf(document: Document, paper: Paper) -> bytes:
    page_width, page_height = _SIZES[paper]
    width = page_width - 2 * _SIDE
    masthead, running_head = _masthead(document, width), _running_head(document, width)
    footer = _footer(document, width)
    room = page_height - _TOP - _BOTTOM - footer.height - _CLEARANCE
    frame = PageFrame(width, room - running_head.height, document.letterhead.zone)
    pages = paginate(lay_out_all(document.blocks, frame), frame.height, room - masthead.height)

    content = io.BytesIO()
    canvas = Canvas(
        content,
        _SIZES[paper],
        initialFontName=font(REGULAR).fontName,  # type: ignore[arg-type]
        lang=document.letterhead.language,
    )
    canvas.setTitle(labelled(document.title, document.subtitle))
    canvas.setAuthor(document.letterhead.house)
    canvas.setSubject(document.subtitle)
    canvas.setCreator("tablemgr")
    for number, strips in enumerate(pages, 1):
        page, head = PdfPage(canvas), masthead if number == 1 else running_head
        Offset(0, 0, head.marks).draw(page, _SIDE, page_height - _TOP)
        Offset(0, head.height, stacked(strips).marks).draw(page, _SIDE, page_height - _TOP)
        folio = _("Page {page} of {pages}").format(page=number, pages=len(pages))
        marks = [*footer.marks, TextMark(width, 4 + NOTE.size, folio, NOTE._replace(colour=INK), "right")]
        Offset(0, 0, marks).draw(page, _SIDE, _BOTTOM + footer.height)
        page.finish()
    canvas.save()
    return content.getvalue()


def _sample_band(document: Document, width: float) -> list[Strip]:
    if not document.letterhead.sample:
        return []
    text = sample_notice()
    style = shrunk(text, Style(8, True, (1, 1, 1)), width - 12)
    return [Strip(21, [Shade(0, 0, width, 14, INK), TextMark(width / 2, 10, text, style, "centre")])]


def _masthead(document: Document, width: float) -> Strip:
    stamp, stamp_style = document.stamp.upper(), Style(11, bold=True)
    stamp_width = measure(stamp, stamp_style) + 20 if stamp else 0
    room = width - stamp_width - 10
    titles = stacked(
        [
            *text_strips(document.letterhead.house, Style(10, True, ACCENT), room),
            *text_strips(document.title, Style(20, bold=True), room),
            *text_strips(document.subtitle, Style(10, colour=QUIET), room),
        ]
    )
    if stamp:
        left, right = width - stamp_width, width - 0.7
        titles.marks += [
            Stroke(((left, 16), (right, 16), (right, 39), (left, 39), (left, 16), (right, 16)), 1.4, INK),
            TextMark(width - stamp_width / 2, 31.5, stamp, stamp_style, "centre"),
        ]
    return stacked([*_sample_band(document, width), titles, Strip(16, [rule(width, 6, 1.6, ACCENT)])])


def _running_head(document: Document, width: float) -> Strip:
    parts = (document.letterhead.house, document.title, document.subtitle, document.stamp)
    lines = text_strips(" · ".join(filter(None, parts)), NOTE, width)
    return stacked([*_sample_band(document, width), *lines, Strip(14, [rule(width, 3)])])


def _footer(document: Document, width: float) -> Strip:
    head = document.letterhead
    made = _("Made {time} · Times in {zone} · Amounts in {currency}").format(
        time=time_text(document.made, head.zone, dated=True),
        zone=head.zone.replace("_", " "),
        currency=head.currency,
    )
    seal = _("Journal seal {seal}").format(seal=document.seal) if document.seal else ""
    return stacked(
        [
            Strip(4, [rule(width, 0)]),
            *text_strips(made, NOTE, width - 90),
            *text_strips(seal, NOTE._replace(colour=INK), width),
        ]
    )
