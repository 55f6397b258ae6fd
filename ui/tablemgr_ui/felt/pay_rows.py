"""Fits the whole pay list on its panel without scrolling, in the largest style that holds it."""

from collections.abc import Iterator, Sequence
from functools import lru_cache
from typing import NamedTuple

from tablemgr.games.view import STAGE_SIGNS, PayLine, PayList
from tablemgr.i18n import Display
from tablemgr.play.pay_sections import Brevity, PayGroup, PaySection, sections
from tablemgr_ui.felt.canvas import Area, Part, Shape
from tablemgr_ui.felt.shapes import LEAST_LEGIBLE, Fill, Plate, text_at, width_of, words, wrapped
from tablemgr_ui.system.theme import Palette

_USUAL_SIZE = 17
_NAME_EMS = 4.2
"""A name that cannot have this much room gives way to the bettor's position."""


class PayStyle(NamedTuple):
    size: int
    pitch: int
    columns: int = 1
    brevity: Brevity = Brevity.FULL
    beside: bool = False
    """The reason stands to the left of its bettors, and not above them."""

    @property
    def small(self) -> int:
        return self.size if self.size < 12 else round(self.size * 0.86)

    @property
    def pad(self) -> int:
        return max(self.pitch - self.size - 2, 0) // 2

    @property
    def gap(self) -> int:
        return self.size // 2


class ListStyle(NamedTuple):
    """What is done gives up its room first, so that what is due stays large."""

    due: PayStyle
    done: PayStyle

    def of(self, section: PaySection) -> PayStyle:
        return self.done if section.stage == "done" else self.due


def _alike(style: PayStyle) -> ListStyle:
    return ListStyle(style, style)


def _columns(size: int, columns: int) -> PayStyle:
    return PayStyle(size, size + 1, columns, _WINS)


_FULL, _LOSSES, _WINS = Brevity
_STYLES = (
    *(_alike(PayStyle(size, round(size * 1.5))) for size in (22, 19, 17)),
    ListStyle(PayStyle(16, 22), PayStyle(13, 17, beside=True)),
    ListStyle(PayStyle(15, 23, beside=True), PayStyle(13, 17, beside=True)),
    *(
        ListStyle(PayStyle(size, pitch, beside=True), PayStyle(12, 15, beside=True))
        for size, pitch in ((14, 19), (13, 17), (12, 15))
    ),
    *(_alike(PayStyle(size, pitch, 1, _LOSSES, True)) for size, pitch in ((13, 17), (12, 15))),
    _alike(PayStyle(12, 15, 2, _LOSSES)),
    _alike(PayStyle(12, 15, 1, _WINS, True)),
    _alike(PayStyle(12, 14, 2, _WINS)),
    *(
        ListStyle(_columns(size, columns), _columns(done, done_columns))
        for size, done in ((12, 11), (12, 10), (11, 10), (10, 10), (10, 9), (9, 9), (9, 8))
        for columns, done_columns in ((2, 2), (2, 3), (3, 3))
    ),
    # For a small window, or a void of the fullest table.
    *(_alike(_columns(size, columns)) for size in (8, 7, 6, 5) for columns in (3, 4)),
)


class PayCell(NamedTuple):
    """Words at a place within their group."""

    x: int
    row: int
    text: str
    size: int
    tone: str
    bold: bool = False


class GroupLayout(NamedTuple):
    cells: tuple[PayCell, ...]
    height: int


@lru_cache(maxsize=8)
def _styles(unit: float, text_scale: float) -> tuple[ListStyle, ...]:
    return tuple(
        ListStyle(*(one._replace(size=round(one.size * unit), pitch=round(one.pitch * unit)) for one in pair))
        for pair in _STYLES
        if pair.due.size <= _USUAL_SIZE * text_scale
    )


@lru_cache(maxsize=8)
def draw_list(
    pays: PayList, area: Area, palette: Palette, unit: float, text_scale: float, _language: Display
) -> tuple[Sequence[Part], int]:
    """The list, and how far down it reaches."""
    forms: dict[Brevity, tuple[PaySection, ...]] = {}
    *usual, last = _styles(unit, text_scale)
    for styles in (*usual, last):
        brevity = styles.due.brevity
        if brevity not in forms:
            forms[brevity] = sections(pays, brevity)
        listed = forms[brevity]
        if styles is last or sum(_least_height(one, styles.of(one)) for one in listed) <= area.h:
            placed = list(_placed(listed, styles, area))
            bottom = max(at.bottom for _what, _style, at in placed)
            if bottom <= area.bottom:
                break
    return [
        _draw_group(what, style, at, palette)
        if isinstance(what, PayGroup)
        else _draw_heading(what._replace(groups=()), style, at, palette)
        for what, style, at in placed
    ], bottom


def _least_height(section: PaySection, style: PayStyle) -> int:
    """A count that rules most styles out before any word is measured."""
    rows = sum(len(group.lines) + bool(group.lines[0].who and not style.beside) for group in section.groups)
    body = rows * style.pitch + len(section.groups) * (_between(style) + 2 * style.pad)
    return _heading_row(style) + body // style.columns


def _between(style: PayStyle) -> int:
    return max(style.pad, 2 if style.size > 10 else 1)


def _heading_row(style: PayStyle) -> int:
    return max(style.pitch + 2 * style.pad + 3, round(_heading_size(style) * 1.4))


def _heading_size(style: PayStyle) -> int:
    return max(round(style.size * 0.92), min(style.size + 3, 13))


def _title(section: PaySection) -> str:
    return section.title if section.past else f"{STAGE_SIGNS[section.stage]} {section.title}"


def _placed(
    listed: Sequence[PaySection], styles: ListStyle, area: Area
) -> Iterator[tuple[PaySection | PayGroup, PayStyle, Area]]:
    """Each heading across the panel, and its groups in columns of about equal length under it."""
    y = area.y
    for section in listed:
        style = styles.of(section)
        between, size = _between(style), _heading_size(style)
        wide = (area.w - style.gap * (style.columns - 1)) // style.columns
        across = width_of(_title(section), size, True) + width_of(section.summary, size, True) * 0.9
        heading = Area(area.x, y, area.w, _heading_row(style) * (1 + (across + 4 * style.gap > area.w)))
        yield section, style, heading
        heights = [_measured(group, style, wide).height + between for group in section.groups]
        depth, top = _column_depth(heights, style.columns), heading.bottom + between
        x, y = area.x, top
        for group, high in zip(section.groups, heights, strict=True):
            if y + high > top + depth:
                x, y = x + wide + style.gap, top
            yield group, style, Area(x, y, wide, high - between)
            y += high
        y = top + depth + style.pad * 2


def _column_depth(heights: Sequence[int], columns: int) -> int:
    """The least depth at which that many columns hold the groups in order, each one whole."""
    depth = max(-(-sum(heights) // columns), *heights)
    while True:
        used, filled, overflows = 1, 0, []
        for high in heights:
            if filled + high > depth:
                overflows.append(filled + high)
                used, filled = used + 1, 0
            filled += high
        if used <= columns:
            return depth
        depth = min(overflows)


@lru_cache(maxsize=256)
def _measured(group: PayGroup, style: PayStyle, width: int) -> GroupLayout:
    left, right, first = style.gap + 2, width - style.gap // 2 - 1, group.lines[0]
    beside = style.beside and bool(first.who)
    ink = "muted" if first.stage == "done" else "active"
    place = PayCell(left, 0, str(first.box) if beside else group.place, style.size, ink, True)
    start = left + width_of(place.text, style.size, True) + style.gap
    cells, end, reason, row = [place], right, group.reason, 0
    if beside:
        end = left = round(width * 0.33)
        left += style.gap
    elif not first.who:
        action = _action(first, 0, style, right)
        if action.x < start:  # a long list of boxes has its row to itself
            start, row = left, 1
        cells.append(action._replace(row=row))
        end = action.x - style.gap
    if not beside and width_of(reason, style.small) > end - start:
        # What does not fit beside the place runs on under it.
        opening = wrapped(reason, end - start, style.small, 2)[0]
        if width_of(opening, style.small) <= end - start:
            cells.append(PayCell(start, row, opening, style.small, "muted"))
            reason = reason.removeprefix(opening).lstrip()
        start, end, row = left, right, row + 1
    for text in wrapped(reason, end - start, style.small, 9):
        cells.append(PayCell(start, row, text, style.small, "muted"))
        row += 1
    if first.who:
        bettors = list(_bettor_cells(group.lines, style, left, right, 0 if beside else row))
        cells += bettors
        row = max(row, bettors[-1].row + 1)
    return GroupLayout(tuple(cells), row * style.pitch + 2 * style.pad)


def _action(line: PayLine, row: int, style: PayStyle, right: int) -> PayCell:
    due = line.stage in ("due", "correction")
    size = round(style.size * 1.12) if due and style.pad > 1 and not style.beside else style.size
    x = right - width_of(line.action, size, due)
    ink = line.tone if due else "muted" if line.stage == "done" else "active"
    return PayCell(x, row, line.action, size, ink, due)


def _bettor_cells(
    lines: Sequence[PayLine], style: PayStyle, left: int, right: int, row: int
) -> Iterator[PayCell]:
    """A row for each bettor. Chips that do not fit beside the amount go under it."""
    size, small, gap = style.size, style.small, style.gap
    actions = [_action(line, 0, style, right) for line in lines]
    end = lined_up = min(action.x for action in actions) - gap
    least = round(size * _NAME_EMS)
    cuts = [line.chips for line in lines]
    if any(width_of(cut, small) + gap + least > end - left for cut in cuts):
        cuts = [cut.replace(" + ", "+") for cut in cuts]
    crowded = any(width_of(cut, small) + gap + least > end - left for cut in cuts)
    numbered = (crowded and style.columns > 1) or least > end - left
    for line, action, cut in zip(lines, actions, cuts, strict=True):
        ink = "muted" if line.stage == "done" else "plain"
        who = f"{line.position}." if numbered else line.who
        needs = left + min(width_of(who, size), least) + gap + width_of(cut, small)
        end = lined_up if needs <= lined_up else action.x - gap
        under = needs > end
        room = end - left - (width_of(cut, small) + gap if cut and not under else 0)
        name = words(Area(0, 0, room, 0), who, size, "") if width_of(who, size) > room else None
        if name and name.size < min(size, LEAST_LEGIBLE):
            who, name = f"{line.position}.", None
        yield PayCell(left, row, name.text if name else who, name.size if name else size, ink)
        yield action._replace(row=row)
        if cut and not under:
            yield PayCell(end - width_of(cut, small), row, cut, small, ink)
        elif cut:
            for part in wrapped(line.chips, right - left, small, 9):
                row += 1
                yield PayCell(right - width_of(part, small), row, part, small, ink)
        row += 1


@lru_cache(maxsize=128)
def _draw_group(group: PayGroup, style: PayStyle, area: Area, palette: Palette) -> Part:
    shapes: list[Shape] = []
    if group.lines[0].stage in ("due", "correction"):
        tone = "pay" if any(line.tone == "pay" for line in group.lines) else group.lines[0].tone
        shapes.append(Fill(area, palette.pay_wash if tone == "pay" else palette.raised))
        shapes.append(Fill(area._replace(w=max(style.size // 5, 2)), palette.ink(tone)))
    top = area.y + style.pad + style.pitch // 2
    for x, row, text, size, ink, bold in _measured(group, style, area.w).cells:
        shapes.append(text_at(area.x + x, top + row * style.pitch, text, size, bold, palette.ink(ink)))
    return Part(shapes)


@lru_cache(maxsize=32)
def _draw_heading(section: PaySection, style: PayStyle, area: Area, palette: Palette) -> Part:
    fill, ink = {
        "correction": (palette.take, palette.panel),
        "due": (palette.accent_fill, palette.on_accent),
    }.get(section.stage, ("", palette.muted))
    if section.past:
        fill, ink = palette.control, palette.text
    ground: Shape = Plate(area, style.size // 3, fill) if fill else Fill(area._replace(h=1), palette.edge)
    size, inner = _heading_size(style), area.inset(style.gap, 0)._replace(h=_heading_row(style))
    title = words(inner, _title(section), size, ink, bold=True)
    start = title.area.right + style.gap if area.h == inner.h else inner.x
    rest = Area(start, area.bottom - inner.h, inner.right - start, inner.h)
    return Part([ground, title, words(rest, section.summary, size, ink, bold=True, align="right", least=0.6)])
