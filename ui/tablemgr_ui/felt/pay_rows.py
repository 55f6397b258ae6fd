"""Lays out one heading or one group of the pay list, in a given style."""

from collections.abc import Iterator
from functools import lru_cache
from operator import attrgetter
from typing import NamedTuple, get_args

from tablemgr.games.view import STAGE_SIGNS, TO_MOVE, PayLine, Stage, Tone
from tablemgr.play.pay_sections import Brevity, PayGroup, PaySection
from tablemgr_ui.felt.canvas import Area, Part, Shape
from tablemgr_ui.felt.shapes import Fill, Plate, elided, fitted, text_at, width_of, wrapped
from tablemgr_ui.system.theme import Palette

_MOST_ROWS = 9
"""For one piece of text that wraps."""
_LEAST_NAME = 5
"""In ems. With less room than this, a bettor's position stands for a name that does not fit."""


class PayStyle(NamedTuple):
    size: int
    pitch: int
    columns: int = 1
    brevity: Brevity = Brevity.FULL
    beside: bool = False
    """The reason stands to the left of its bettors, and not above them."""
    small: int = 0
    """The size of reasons, chips and notes. `at_size` works out this and the fields after it."""
    pad: int = 0
    gap: int = 0
    between: int = 0
    """The room between one group and the next."""
    heading_size: int = 0
    heading_row: int = 0

    def at_size(self, unit: float, least: int) -> "PayStyle":
        """The style on a panel of that scale, with no text smaller than `least`."""
        size = max(round(self.size * unit), least)
        pitch, small = size + round((self.pitch - self.size) * unit), max(round(size * 0.86), least)
        pad, heading = max(pitch - size - 2, 0) // 2, max(round(size * 0.92), small + 1)
        return self._replace(
            size=size,
            pitch=pitch,
            small=small,
            pad=pad,
            gap=size // 2,
            between=max(pad, 2),
            heading_size=heading,
            heading_row=max(pitch + 2 * pad + 3, round(heading * 1.4)),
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


class BettorRow(NamedTuple):
    """What a line shows of its bettor. It leaves out the reason, so it recurs from round to round."""

    who: str
    position: int
    action: str
    stage: Stage
    tone: Tone
    chips: str
    if_moved: tuple[tuple[str, str], ...]
    is_sentence: bool


_SHOWN = attrgetter(*BettorRow._fields)


@lru_cache(maxsize=512)
def measure_group(group: PayGroup, style: PayStyle, width: int) -> GroupLayout:
    gap, small, first = style.gap, style.small, group.lines[0]
    left, right = gap + 2, width - gap // 2 - 1
    beside = style.beside and bool(first.who)
    ink = "muted" if first.stage == "done" else "active"
    place = PayCell(left, 0, str(first.box) if beside else group.place, style.size, ink, True)
    start = left + width_of(place.text, style.size, True) + gap
    cells, end, reason, row = [place], right, group.reason, 0
    if beside:
        end = round(width * 0.3)
        left = end + gap
    elif not first.who:
        action = _action(first, style, right)
        if action.x < start:  # a long list of boxes has its row to itself
            start, row = left, 1
        cells.append(action._replace(row=row))
        end = action.x - gap
    if not beside and width_of(reason, small) > end - start:
        # What does not fit beside the place runs on under it.
        opening = wrapped(reason, end - start, small, 2)[0]
        if width_of(opening, small) <= end - start:
            cells.append(PayCell(start, row, opening, small, "muted"))
            reason = reason.removeprefix(opening).lstrip()
        start, end, row = left, right, row + 1
    for text in wrapped(reason, end - start, small, _MOST_ROWS):
        # Above its bettors a reason takes about one row, so beside them it may not take more.
        if beside and (width_of(text, small) > end - start or row > len(group.lines)):
            return measure_group(group, style._replace(beside=False), width)
        cells.append(PayCell(start, row, text, small, "muted"))
        row += 1
    if first.who:
        rows = tuple([BettorRow(*_SHOWN(line)) for line in group.lines])
        bettors = _bettor_cells(rows, style, left, right, 0 if beside else row)
        cells += bettors
        row = max(row, bettors[-1].row + 1)
    return GroupLayout(tuple(cells), row * style.pitch + 2 * style.pad)


def _action(line: PayLine | BettorRow, style: PayStyle, right: int) -> PayCell:
    due = line.stage in TO_MOVE
    size = round(style.size * 1.12) if due and not style.beside and style.pad > 1 else style.size
    ink = line.tone if due else "muted" if line.stage == "done" else "active"
    return PayCell(right - width_of(line.action, size, due), 0, line.action, size, ink, due)


@lru_cache(maxsize=1024)
def _bettor_cells(
    bettors: tuple[BettorRow, ...], style: PayStyle, left: int, right: int, row: int
) -> tuple[PayCell, ...]:
    """A row for each bettor. Chips that do not fit beside the amount go under it."""
    size, small, gap = style.size, style.small, style.gap
    actions = [_action(bettor, style, right) for bettor in bettors]
    lined_up = min(action.x for action in actions) - gap
    cells = []
    for bettor, action in zip(bettors, actions, strict=True):
        end = action.x - gap
        ink = "muted" if action.tone == "muted" else "plain"
        if bettor.is_sentence:
            parts = _sentence_rows(action, right - left)
            cells += [part._replace(x=left, row=row + index) for index, part in enumerate(parts)]
            row, cut = row + len(parts) - 1, ""
        else:
            who, who_size, cut = _name_and_chips(bettor, style, end - left)
            cells += [PayCell(left, row, who, who_size, ink), action._replace(row=row)]
        if cut:
            wide = width_of(cut, small)
            end = lined_up if left + width_of(who, who_size) + gap + wide <= lined_up else end
            cells.append(PayCell(end - wide, row, cut, small, ink))
        elif bettor.chips:
            for part in wrapped(bettor.chips, right - left, small, _MOST_ROWS):
                row += 1
                cells.append(PayCell(right - width_of(part, small), row, part, small, ink))
        for condition, instead in bettor.if_moved:
            row += 1
            cells.append(PayCell(left + size, row, condition, small, "warning"))
            start = left + size + width_of(condition, small) + gap
            row += start + width_of(instead, small, True) > right
            for index, part in enumerate(wrapped(instead, right - left, small, _MOST_ROWS, True)):
                row += bool(index)
                cells.append(PayCell(right - width_of(part, small, True), row, part, small, "warning", True))
        row += 1
    return tuple(cells)


def _sentence_rows(action: PayCell, room: int) -> list[PayCell]:
    rows = wrapped(action.text, room, action.size, _MOST_ROWS, action.bold)
    fits = (fitted(row, room, action.size, action.bold, action.size * 3 // 4) for row in rows)
    return [action._replace(text=text, size=size) for text, size, _width in fits]


def _name_and_chips(bettor: BettorRow, style: PayStyle, room: int) -> tuple[str, int, str]:
    """The fullest name, its size, and the chips that fit on one row. No chips means that they go under it."""
    number, cuts = f"{bettor.position}.", (bettor.chips, bettor.chips.replace(" + ", "+"))
    names = list(_shorter_names(bettor.who, style))
    beside = [*names, (number, style.size)] if style.brevity else names
    for who, size in beside:
        for cut in cuts:
            if width_of(who, size) + (style.gap + width_of(cut, style.small) if cut else 0) <= room:
                return who, size, cut
    if whole := next((name for name in names if width_of(*name) <= room), None):
        return *whole, ""
    if room < _LEAST_NAME * style.small:
        return number, style.size, ""
    return elided(bettor.who, room, style.small), style.small, ""


def _shorter_names(name: str, style: PayStyle) -> Iterator[tuple[str, int]]:
    """`Omar Haddad`, the same in the small size, and `O. Haddad`."""
    yield name, style.size
    yield name, style.small
    first, _space, rest = name.partition(" ")
    if first.isalpha() and rest[:1].isalpha():
        yield f"{first[0]}. {rest}", style.small


@lru_cache(maxsize=4)
def _inks(palette: Palette, past: bool) -> dict[str, str]:
    return {tone: palette.muted if past else palette.ink(tone) for tone in (*get_args(Tone), "muted")}


@lru_cache(maxsize=256)
def draw_group(group: PayGroup, style: PayStyle, area: Area, palette: Palette, past: bool) -> Part:
    """Only what is newly due has a coloured ground. A `past` group, of the last round, is all dim."""
    shapes: list[Shape] = []
    x, y, w, h = area
    stage = group.lines[0].stage
    if stage in TO_MOVE and not past:
        wins = any(line.tone == "pay" for line in group.lines)
        if stage != "earlier":
            shapes.append(Fill(area, palette.pay_wash if wins else palette.raised))
        shapes.append(
            Fill(Area(x, y, max(style.size // 5, 2), h), palette.ink("pay" if wins else group.lines[0].tone))
        )
    top, pitch = y + style.pad + style.pitch // 2, style.pitch
    inks = _inks(palette, past)
    for left, row, text, size, tone, bold in measure_group(group, style, w).cells:
        shapes.append(text_at(x + left, top + row * pitch, text, size, bold, inks[tone]))
    return Part(shapes)


class HeadingLayout(NamedTuple):
    """A section's heading, with each cell's `row` as its distance from the top."""

    cells: tuple[PayCell, ...]
    plate: int
    """The height of its ground, under which the notes stand."""
    height: int


@lru_cache(maxsize=128)
def measure_heading(section: PaySection, style: PayStyle, width: int) -> HeadingLayout:
    size, small, gap, high = style.heading_size, style.small, style.gap, style.heading_row
    title = section.title if section.past else f"{STAGE_SIGNS[section.stage]} {section.title}"
    room, cells, top = width - 2 * gap, [], -high
    for text in wrapped(title, room, size, _MOST_ROWS, True):
        top += high
        cells.append(PayCell(gap, top + high // 2, text, size, "", True))
    if width_of(cells[-1].text, size, True) + gap + width_of(section.summary, size, True) > room:
        top += high
    for index, text in enumerate(_in_rows(section.summary, room, size)):
        top += high * bool(index)
        cells.append(PayCell(gap + room - width_of(text, size, True), top + high // 2, text, size, "", True))
    plate = bottom = top + high
    for note in section.notes:
        for text in wrapped(note, room, small, _MOST_ROWS):
            cells.append(
                PayCell(gap, bottom + small * 2 // 3 + 1, text, small, "muted" if section.past else "plain")
            )
            bottom += small * 4 // 3
    return HeadingLayout(tuple(cells), plate, bottom)


def _in_rows(summary: str, room: int, size: int) -> list[str]:
    return [summary] if width_of(summary, size, True) <= room else summary.split(" · ")


@lru_cache(maxsize=64)
def draw_heading(section: PaySection, style: PayStyle, area: Area, palette: Palette) -> Part:
    fill, edge, ink = {
        "correction": (palette.take, "", palette.panel),
        "changed": (palette.warning, "", palette.panel),
        "due": (palette.accent_fill, "", palette.on_accent),
        "earlier": (palette.accent_wash, palette.accent, palette.accent),
    }.get(section.stage, ("", "", palette.muted))
    if section.past:
        fill, edge, ink = palette.control, "", palette.text
    cells, plate, _height = measure_heading(section, style, area.w)
    x, y, w, _h = area
    ground = Plate(Area(x, y, w, plate), style.size // 3, fill, edge)
    shapes: list[Shape] = [ground if fill else Fill(Area(x, y, w, 1), palette.edge)]
    for left, down, text, size, tone, bold in cells:
        shapes.append(text_at(x + left, y + down, text, size, bold, palette.ink(tone) if tone else ink))
    return Part(shapes)
