"""Blocks are laid out as full-width strips. A page may end between any two that are not kept together.

Pages are thus known before anything is drawn, which gives "page x of y" and long tables in a single pass.

This is not Platypus, for speed. There a cell wraps, or changes font for a Chinese name, only as a
`Paragraph`, and with those in its text columns a list of 600 rounds takes about three times as long.
"""

from collections.abc import Iterable, Iterator, Sequence
from dataclasses import dataclass, field
from functools import singledispatch
from itertools import zip_longest
from typing import NamedTuple, Protocol

from tablemgr.reports.document import Block
from tablemgr.reports.render.pdf.typesetting import ACCENT, HAIRLINE, Align, Colour, PdfPage, Style, wrap

HEADING = Style(10, bold=True, colour=ACCENT)
BLOCK_GAP = 14


class Mark(Protocol):
    """Something drawn. Its own x and y run right and down from the top left corner of its strip."""

    def draw(self, page: PdfPage, left: float, top: float) -> None: ...


class TextMark(NamedTuple):
    x: float
    baseline: float
    text: str
    style: Style
    align: Align = "left"

    def draw(self, page: PdfPage, left: float, top: float) -> None:
        page.write(left + self.x, top - self.baseline, self.text, self.style, self.align)


class Stroke(NamedTuple):
    points: Sequence[tuple[float, float]]
    weight: float = 0.4
    colour: Colour = HAIRLINE

    def draw(self, page: PdfPage, left: float, top: float) -> None:
        path = page.canvas.beginPath()
        for index, (x, y) in enumerate(self.points):
            (path.lineTo if index else path.moveTo)(left + x, top - y)
        page.set_pen(self.weight, self.colour)
        page.canvas.drawPath(path)


class Shade(NamedTuple):
    x: float
    y: float
    width: float
    height: float
    colour: Colour

    def draw(self, page: PdfPage, left: float, top: float) -> None:
        page.canvas.setFillColorRGB(*self.colour)
        page.canvas.rect(left + self.x, top - self.y, self.width, -self.height, stroke=0, fill=1)


class Offset(NamedTuple):
    x: float
    y: float
    marks: Sequence[Mark]

    def draw(self, page: PdfPage, left: float, top: float) -> None:
        for mark in self.marks:
            mark.draw(page, left + self.x, top - self.y)


def rule(width: float, y: float, weight: float = 0.4, colour: Colour = HAIRLINE, x: float = 0) -> Stroke:
    return Stroke(((x, y), (x + width, y)), weight, colour)


@dataclass
class Strip:
    height: float
    marks: list[Mark] = field(default_factory=list)
    before: float = 0
    """Space above it, dropped at the top of a page."""
    keep: bool = False
    """It stays with the next strip."""
    follows: bool = False
    """It stays with the strip before."""
    head: Sequence["Strip"] = ()
    """Repeated above it if it begins a page."""
    ends_page: bool = False
    may_move: bool = False


class PageFrame(NamedTuple):
    width: float
    height: float
    zone: str


@singledispatch
def lay_out(block: Block, frame: PageFrame) -> list[Strip]:
    raise TypeError(f"{type(block).__name__} has no layout")


def lay_out_all(blocks: Iterable[Block], frame: PageFrame) -> list[Strip]:
    return [strip for block in blocks for strip in lay_out(block, frame)]


def spaced(strips: list[Strip], before: float = BLOCK_GAP) -> list[Strip]:
    if strips:
        strips[0].before = before
    return strips


def text_strips(text: str, style: Style, width: float, *, x: float = 0, keep: bool = False) -> list[Strip]:
    lines = wrap(text, style, width) if text else []
    return [Strip(style.leading, [TextMark(x, style.size, line, style)], keep=keep) for line in lines]


def heading_strips(text: str, width: float) -> list[Strip]:
    return [*text_strips(text, HEADING, width, keep=True), Strip(3, keep=True)] if text else []


def stacked(strips: Iterable[Strip]) -> Strip:
    """The strips as one, with no space above the first."""
    whole = Strip(0)
    for strip in strips:
        whole.height += strip.before if whole.marks else 0
        whole.marks.append(Offset(0, whole.height, strip.marks))
        whole.height += strip.height
    return whole


def side_by_side(columns: Sequence[Sequence[Strip]], pitch: float) -> Strip:
    stacks = [stacked(column) for column in columns]
    marks: list[Mark] = [Offset(index * pitch, 0, stack.marks) for index, stack in enumerate(stacks)]
    return Strip(max(stack.height for stack in stacks), marks)


def paginate(strips: Sequence[Strip], height: float, first_height: float) -> list[list[Strip]]:
    pages: list[list[Strip]] = [[]]
    room = first_height
    for group in _groups(_moved_off_first_page(strips, first_height), height / 2):
        if group[0].ends_page:
            room = 0 if pages[-1] else room
            continue
        needed = sum(strip.before + strip.height for strip in group)
        if needed > room and pages[-1]:
            pages.append(list(group[0].head))
            room = height - sum(strip.height for strip in group[0].head)
        room -= needed - (0 if pages[-1] else group[0].before)
        pages[-1] += group
    return pages


def _moved_off_first_page(strips: Sequence[Strip], height: float) -> Sequence[Strip]:
    end = next((index for index, strip in enumerate(strips) if strip.ends_page), None)
    if end is None or stacked(strips[:end]).height <= height:
        return strips
    return [*sorted(strips[: end + 1], key=lambda strip: strip.may_move), *strips[end + 1 :]]


def _groups(strips: Sequence[Strip], tallest: float) -> Iterator[list[Strip]]:
    """Strips that stay together. A very tall run, such as a row with a long note, has to be divided."""
    group: list[Strip] = []
    for strip, after in zip_longest(strips, strips[1:]):
        if group and (strip.ends_page or sum(each.height for each in group) + strip.height > tallest):
            yield group
            group = []
        group.append(strip)
        if strip.ends_page or not (strip.keep or (after and after.follows)):
            yield group
            group = []
    if group:
        yield group
