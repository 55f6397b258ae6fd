"""Shares the cloth between the boxes, on their arc, and the dealer's side."""

from collections.abc import Sequence
from functools import lru_cache
from typing import NamedTuple

from tablemgr.games.view import BoxView, FeltView, HandView
from tablemgr_ui.felt import inks
from tablemgr_ui.felt.boxes import ROOMY, Fit, draw_box, fit
from tablemgr_ui.felt.canvas import Area, Part, Shape
from tablemgr_ui.felt.hands import HandStyle, Taps, draw_hands, height_of, shelf_width, shelves
from tablemgr_ui.felt.shapes import Plate, width_of, words

_EMPTY_SHARE = 0.6
_EXTRA_SHARE = (0, 0, 0.65, 1.1, 1.4)
"""By the number of hands. Widths ignore the cards, so that boxes stay still while they are dealt."""


class Centre(NamedTuple):
    part: Part
    area: Area


def lay_out(view: FeltView, cloth: Area, unit: float) -> list[Part]:
    gap = round(6 * unit)
    columns = _columns(view.boxes, cloth, gap, unit)
    for deep in (True, False):
        centre = _centre(view.centre, view.motto, view.banner, cloth, deep, unit)
        shallowest = centre.area.y - gap - cloth.y
        # Boxes to either side of the dealer's cards may run down past them.
        depths = [
            cloth.h - gap if x + w + gap <= centre.area.x or x - gap >= centre.area.right else shallowest
            for x, w in columns
        ]
        fits = [
            fit(box, w, most, unit) for box, (_x, w), most in zip(view.boxes, columns, depths, strict=True)
        ]
        if all(one.level < ROOMY for one in fits):
            break
    fits = _evened(view.boxes, columns, depths, fits, unit)
    step = round(16 * unit)
    tallest = max([round(256 * unit), *(-(-one.height // step) * step for one in fits)])
    usual = min(tallest, shallowest)
    heights = [
        usual if one.height <= usual else min(tallest, most) for one, most in zip(fits, depths, strict=True)
    ]
    bends = [((x + w / 2 - cloth.x) / cloth.w * 2 - 1) ** 2 for x, w in columns]
    arc = min(
        [
            72 * unit,
            *((most - h) / bend for most, h, bend in zip(depths, heights, bends, strict=True) if bend > 0.01),
        ]
    )
    parts = [centre.part]
    for box, (x, w), one, height, bend in zip(view.boxes, columns, fits, heights, bends, strict=True):
        parts.append(draw_box(box, Area(x, cloth.y + int(arc * bend), w, height), one.level, unit))
    return parts


def _evened(
    boxes: Sequence[BoxView],
    columns: Sequence[tuple[int, int]],
    depths: Sequence[int],
    fits: list[Fit],
    unit: float,
) -> list[Fit]:
    """Where several boxes are crowded, all take their style, so that the row reads as one."""
    levels = sorted(one.level for box, one in zip(boxes, fits, strict=True) if box.bettors)
    usual = min(levels[-2], ROOMY + 3) if len(levels) > 1 else 0
    if usual < ROOMY - 1:
        return fits
    return [fit(box, w, most, unit, usual) for box, (_x, w), most in zip(boxes, columns, depths, strict=True)]


def _columns(boxes: Sequence[BoxView], cloth: Area, gap: int, unit: float) -> list[tuple[int, int]]:
    if not boxes:
        return []
    room = cloth.w - gap * (len(boxes) - 1)
    shares = [1 if box.bettors or box.hands else _EMPTY_SHARE for box in boxes]
    extras = [_EXTRA_SHARE[min(len(box.hands), 4)] for box in boxes]
    # Split boxes widen only as far as the others stay readable.
    spare = max(room / (122 * unit) - sum(shares), 0)
    given = min(spare / sum(extras), 1) if any(extras) else 0
    shares = [share + extra * given for share, extra in zip(shares, extras, strict=True)]
    each = min(room / sum(shares), 232 * unit)
    x = cloth.x + (room - each * sum(shares)) / 2
    columns = []
    for share in shares:
        columns.append((round(x), int(each * share)))
        x += each * share + gap
    return columns


@lru_cache(maxsize=16)
def _centre(
    hands: tuple[HandView, ...], motto: str, banner: str, cloth: Area, deep: bool, unit: float
) -> Centre:
    def u(length: float) -> int:
        return round(length * unit)

    for card in (88, 72, 60, 50, 40) if deep else (56, 46, 36):
        style = HandStyle(u(card), u(16), beside=not deep, spread=1.08 if len(hands) < 4 else 1)
        stack = shelves(hands, style, cloth.w)
        if len(stack) <= 1 and all(one.rows == 1 for shelf in stack for one in shelf):
            break
    high = max(height_of(stack), u(130 if deep else 56))
    wide = min(max([u(230), *(shelf_width(shelf) + u(24) * (len(shelf) - 1) for shelf in stack)]), cloth.w)
    area = Area(cloth.x + (cloth.w - wide) // 2, cloth.bottom - high - u(4 if deep else 0), wide, high)
    taps: Taps = []
    shapes: list[Shape] = list(draw_hands(stack, area, taps))
    if banner or (motto and deep):
        line = Area(cloth.x, area.y - u(38), cloth.w, u(30))
        if banner:
            across = min(width_of(banner, u(16), True) + u(40), cloth.w)
            plate = line.inset((cloth.w - across) // 2, 0)
            shapes.append(Plate(plate, plate.h // 2, inks.GOLD))
            shapes.append(
                words(
                    plate.inset(u(10), 0), banner, u(16), inks.ON_GOLD, bold=True, align="centre", least=0.6
                )
            )
            if motto and deep:
                line = line._replace(y=line.y - u(28))
        if motto and deep:
            shapes.append(words(line, motto, u(13), inks.MOTTO, bold=True, align="centre", least=0.7))
        left = min(area.x, *(shape.area.x for shape in shapes))
        area = Area(left, line.y, area.w + 2 * (area.x - left), area.bottom - line.y)
    return Centre(Part(shapes, taps), area)
