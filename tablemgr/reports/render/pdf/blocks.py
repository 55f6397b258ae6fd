"""The layout of figures, prose and signature lines."""

from tablemgr.reports.document import (
    Facts,
    FigureLines,
    Heading,
    Headlines,
    PageBreak,
    PaperOnly,
    Paragraph,
    SideBySide,
    Signatures,
    UnprintedFigures,
)
from tablemgr.reports.render.pdf.strips import (
    Offset,
    PageFrame,
    Shade,
    Strip,
    TextMark,
    heading_strips,
    lay_out,
    lay_out_all,
    rule,
    side_by_side,
    spaced,
    stacked,
    text_strips,
)
from tablemgr.reports.render.pdf.typesetting import ACCENT, INK, QUIET, TINT, Style, measure, shrunk
from tablemgr.reports.values import written

BODY = Style(8.5)
NOTE = Style(7.2, colour=QUIET)
_HEADLINE = Style(15, bold=True)
_GUTTER = 22


@lay_out.register
def _headlines(block: Headlines, frame: PageFrame) -> list[Strip]:
    padding = 10
    pitch = frame.width / len(block.figures)
    inner = pitch - 2 * padding
    texts = [written(figure.value, figure.kind, frame.zone, symbol=True) for figure in block.figures]
    style = min(shrunk(text, _HEADLINE, inner) for text in texts)
    tiers = [
        [text_strips(figure.label, Style(7.5, True, ACCENT), inner) for figure in block.figures],
        [[Strip(21, [TextMark(0, 16, text, style)])] for text in texts],
        [text_strips(figure.note, NOTE, inner) for figure in block.figures],
    ]
    content = stacked(side_by_side(tier, pitch) for tier in tiers)
    height = content.height + 15
    panel = Strip(height, [Shade(0, 0, frame.width, height, TINT), Offset(padding, 8, content.marks)])
    panel.marks += [Shade(index * pitch - 1, 0, 2, height, (1, 1, 1)) for index in range(1, len(texts))]
    return spaced([*heading_strips(block.title, frame.width), panel], 12)


@lay_out.register
def _facts(block: Facts, frame: PageFrame) -> list[Strip]:
    pitch = frame.width / block.across
    strips = heading_strips(block.title, frame.width)
    for start in range(0, len(block.figures), block.across):
        figures = block.figures[start : start + block.across]
        labels = side_by_side([text_strips(figure.label, NOTE, pitch - 8) for figure in figures], pitch)
        labels.keep, labels.before = True, 5 if start else 0
        texts = [written(figure.value, figure.kind, frame.zone, symbol=True) for figure in figures]
        columns = [text_strips(text, BODY, pitch - 8) for text in texts]
        strips.append(labels)
        for line in range(max(map(len, columns))):
            strips.append(side_by_side([column[line : line + 1] for column in columns], pitch))
    return spaced(strips, 10)


@lay_out.register
def _figure_lines(block: FigureLines, frame: PageFrame) -> list[Strip]:
    indent = 12 if any(figure.sign for figure in block.figures) else 0
    strips = heading_strips(block.title, frame.width)
    for index, figure in enumerate(block.figures):
        total = figure.sign == "="
        style = BODY._replace(bold=total)
        text = written(figure.value, figure.kind, frame.zone)
        value_style = shrunk(text, style, frame.width / 2)
        room = frame.width - indent - measure(text, value_style) - 8
        label = stacked(text_strips(figure.label, style, room, x=indent))
        label.marks = [
            TextMark(0, style.size, figure.sign, style._replace(colour=QUIET)),
            *label.marks,
            TextMark(frame.width, style.size, text, value_style, "right"),
        ]
        label = stacked([label, *text_strips(figure.note, NOTE, frame.width - indent, x=indent)])
        above = rule(frame.width, 0, 0.7, INK) if total or not index else rule(frame.width, 0)
        strips.append(Strip(label.height + 3.6, [above, Offset(0, 2, label.marks)], keep=True))
    return spaced([*strips, Strip(0)])


@lay_out.register
def _heading(block: Heading, frame: PageFrame) -> list[Strip]:
    underline = Strip(0, [rule(frame.width, 0, 0.7, INK)], keep=True)
    return spaced([*heading_strips(block.text, frame.width), underline])


@lay_out.register
def _paragraph(block: Paragraph, frame: PageFrame) -> list[Strip]:
    if block.style == "notice":
        lines = text_strips(block.text, BODY, frame.width - 18, x=11, keep=True)
        strips = [Strip(4, keep=True), *lines, Strip(4)]
        for strip in strips:
            # Overlapped a little, so that no viewer shows a seam between lines.
            height = strip.height + 0.3
            strip.marks[:0] = [Shade(0, 0, frame.width, height, TINT), Shade(0, 0, 3, height, INK)]
        return spaced(strips, 7)
    style = NOTE if block.style == "note" else BODY
    indent = 11 if block.bullet else 0
    strips = text_strips(block.text, style, frame.width - indent, x=indent)
    if strips:
        strips[0].marks.insert(0, TextMark(0, style.size, block.bullet, style))
        strips[0].keep = len(strips) > 1
    return spaced(strips, 4)


@lay_out.register
def _signatures(block: Signatures, frame: PageFrame) -> list[Strip]:
    pitch = (frame.width + _GUTTER) / len(block.lines)
    width = pitch - _GUTTER
    columns = [
        [
            Strip(31, [rule(width, 28, 0.6, INK)]),
            *text_strips(role, NOTE, width),
            *text_strips(name, BODY, width),
        ]
        for role, name in block.lines
    ]
    strip = side_by_side(columns, pitch)
    strip.follows = True  # nobody should sign a page that has nothing above the lines
    return spaced([strip], 8)


@lay_out.register
def _columns(block: SideBySide, frame: PageFrame) -> list[Strip]:
    pitch = (frame.width + _GUTTER) / len(block.columns)
    narrow = frame._replace(width=pitch - _GUTTER)
    strip = side_by_side([lay_out_all(column, narrow) for column in block.columns], pitch)
    if strip.height > frame.height:
        return lay_out_all((each for column in block.columns for each in column), frame)
    strip.may_move = block.may_move
    return spaced([strip]) if strip.height else []


@lay_out.register
def _paper_only(block: PaperOnly, frame: PageFrame) -> list[Strip]:
    return lay_out_all(block.blocks, frame)


@lay_out.register
def _unprinted(block: UnprintedFigures, frame: PageFrame) -> list[Strip]:
    return []


@lay_out.register
def _page_break(block: PageBreak, frame: PageFrame) -> list[Strip]:
    return [Strip(0, ends_page=True)]
