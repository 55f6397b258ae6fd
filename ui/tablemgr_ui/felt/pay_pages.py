"""Fits the pay list on its panel in the largest style that holds it, or else on pages."""

from collections.abc import Iterator, Sequence
from functools import lru_cache
from typing import NamedTuple

from tablemgr.games.view import TO_MOVE, PayList
from tablemgr.i18n import Display
from tablemgr.play.pay_sections import Brevity, PayGroup, PaySection, part_of, sections
from tablemgr_ui.felt.canvas import Area, Part
from tablemgr_ui.felt.pay_rows import PayStyle, draw_group, draw_heading, measure_group, measure_heading
from tablemgr_ui.system.theme import Palette

_USUAL_SIZE = 17
_COLUMN_EMS = 20
"""The least width of one of several columns."""


class ListStyle(NamedTuple):
    """What is done gives up its room first, so that what is due stays large."""

    due: PayStyle
    done: PayStyle

    def of(self, section: PaySection) -> PayStyle:
        return self.done if section.stage == "done" else self.due


def _alike(style: PayStyle) -> ListStyle:
    return ListStyle(style, style)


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
)


class ListRoom(NamedTuple):
    """All that the list's layout depends on, apart from its lines."""

    area: Area
    pager: int
    """The height that a list of several pages leaves free at the foot of the area."""
    unit: float
    text_scale: float
    least: int
    """No text is smaller."""


class PlacedSection(NamedTuple):
    section: PaySection
    style: PayStyle
    heading: Area
    groups: tuple[Area, ...]
    bottom: int


class PayPage(NamedTuple):
    parts: tuple[Part, ...]
    bottom: int
    due_bottom: int
    """The foot of the last section whose chips may have to move, or 0 if the page has none."""


@lru_cache(maxsize=8)
def _styles(width: int, unit: float, text_scale: float, least: int) -> tuple[ListStyle, ...]:
    usable = (
        ListStyle(due.at_size(unit, least), done.at_size(unit, least))
        for due, done in _STYLES
        if due.size <= _USUAL_SIZE * text_scale
    )
    return tuple(
        pair
        for pair in dict.fromkeys(usable)
        if pair.due.columns == 1 or pair.due.columns * pair.due.size * _COLUMN_EMS <= width
    )


@lru_cache(maxsize=8)
def pages_of(pays: PayList, room: ListRoom, palette: Palette, _language: Display) -> tuple[PayPage, ...]:
    return tuple(_drawn(page, palette) for page in _laid_out(pays, room))


def _drawn(page: Sequence[PlacedSection], palette: Palette) -> PayPage:
    parts = []
    for section, style, heading, areas, _bottom in page:
        parts.append(draw_heading(section._replace(groups=()), style, heading, palette))
        for group, area in zip(section.groups, areas, strict=True):
            parts.append(draw_group(group, style, area, palette, section.past))
    due_bottom = max((one.bottom for one in page if one.section.stage in TO_MOVE), default=0)
    return PayPage(tuple(parts), page[-1].bottom, due_bottom)


def _laid_out(pays: PayList, room: ListRoom) -> list[list[PlacedSection]]:
    """One page if any style allows it. If not, what may have to move is kept on the first if it can be."""
    area, choices = room.area, _styles(room.area.w, room.unit, room.text_scale, room.least)
    forms: dict[Brevity, tuple[PaySection, ...]] = {}
    for styles in choices:
        brevity = styles.due.brevity
        if brevity not in forms:
            forms[brevity] = sections(pays, brevity)
        if page := _one_page(forms[brevity], styles, area):
            return [page]
    area = area._replace(h=area.h - room.pager)
    for styles in choices:
        listed = forms[styles.due.brevity]
        if _one_page([one for one in listed if one.stage in TO_MOVE], styles, area):
            break
    return list(_paged(listed, styles, area))


def _one_page(listed: Sequence[PaySection], styles: ListStyle, area: Area) -> list[PlacedSection]:
    """The sections on one page, or nothing if they do not fit."""
    page: list[PlacedSection] = []
    if sum([_least_height(one, styles.of(one)) for one in listed]) <= area.h:
        for section in listed:
            page.append(_placed(section, styles.of(section), area, page))
            if page[-1].bottom > area.bottom:
                return []
    return page


def _least_height(section: PaySection, style: PayStyle) -> int:
    """A count that rules most styles out before any word is measured."""
    rows = sum([len(group.lines) for group in section.groups])
    if not style.beside:
        rows += sum([bool(group.lines[0].who) for group in section.groups])
    body = rows * style.pitch + len(section.groups) * (style.between + 2 * style.pad)
    return style.heading_row + body // style.columns


def _placed(
    section: PaySection, style: PayStyle, area: Area, above: Sequence[PlacedSection]
) -> PlacedSection:
    """The heading across the panel, and its groups in columns of about equal length under it."""
    y = above[-1].bottom + above[-1].style.between + 2 * above[-1].style.pad if above else area.y
    between, gap = style.between, style.gap
    wide = (area.w - gap * (style.columns - 1)) // style.columns
    heading = Area(area.x, y, area.w, measure_heading(section._replace(groups=()), style, area.w).height)
    heights = [measure_group(group, style, wide).height + between for group in section.groups]
    depth, top = _column_depth(heights, style.columns), heading.bottom + between
    x, y, areas = area.x, top, []
    for high in heights:
        if y + high > top + depth:
            x, y = x + wide + gap, top
        areas.append(Area(x, y, wide, high - between))
        y += high
    return PlacedSection(section, style, heading, tuple(areas), top + depth - between)


def _column_depth(heights: Sequence[int], columns: int) -> int:
    """The least depth at which that many columns hold the groups in order, each one whole."""
    if columns == 1:
        return sum(heights)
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


def _paged(listed: Sequence[PaySection], styles: ListStyle, area: Area) -> Iterator[list[PlacedSection]]:
    """Fills each page in turn. A group is divided only if it is longer than a whole page."""
    page: list[PlacedSection] = []
    for section in listed:
        groups, style = section.groups, styles.of(section)
        while groups:
            fitting = _most_that_fit(section, groups, style, area, page)
            if not (fitting or page) and len(groups[0].lines) > 1:
                groups = (*_halves(groups[0]), *groups[1:])
                continue
            if fitting or not page:
                page.append(fitting or _placed(part_of(section, groups[:1]), style, area, page))
                groups = groups[len(page[-1].groups) :]
            if groups:
                yield page
                page = []
    yield page


def _most_that_fit(
    section: PaySection,
    groups: tuple[PayGroup, ...],
    style: PayStyle,
    area: Area,
    above: Sequence[PlacedSection],
) -> PlacedSection | None:
    for count in range(len(groups), 0, -1):
        if _least_height(section._replace(groups=groups[:count]), style) <= area.h:
            placed = _placed(part_of(section, groups[:count]), style, area, above)
            if placed.bottom <= area.bottom:
                return placed
    return None


def _halves(group: PayGroup) -> tuple[PayGroup, PayGroup]:
    half = len(group.lines) // 2
    return group._replace(lines=group.lines[:half]), group._replace(lines=group.lines[half:])
