"""Shares the cloth between the boxes, on their arc, and the dealer's side."""

from functools import lru_cache
from typing import NamedTuple

from tablemgr.games.view import FeltView, HandView
from tablemgr_ui.felt import colours
from tablemgr_ui.felt.boxes import ROOMY, BoxFit, draw_box, fit
from tablemgr_ui.felt.canvas import Area, Part, Shape
from tablemgr_ui.felt.hands import HandStyle, Taps, draw_hands, hand_lines, height_of, line_width
from tablemgr_ui.felt.shapes import Plate, scaled, width_of, words
from tablemgr_ui.system.theme import theme

_USUAL_HEIGHT = 272
_MOST_UNCROWDED = 12  # bettors
_EMPTY_SHARE = 0.6
_EXTRA_SHARE = (0, 0, 0.65, 1.1, 1.4)
"""By the number of hands. Widths ignore the cards, so that boxes stay still while they are dealt."""


class Centre(NamedTuple):
    part: Part
    area: Area


class BoxColumn(NamedTuple):
    x: int
    w: int
    depth: int
    bend: float
    """How far round the arc it is: 0 in the middle, and near 1 at the ends."""


def lay_out(view: FeltView, cloth: Area, unit: float) -> list[Part]:
    # A crowded table keeps one compact layout all round, so that the boxes do not jump as they fill.
    crowded = sum(len(box.bettors) for box in view.boxes) > _MOST_UNCROWDED
    shape = tuple(max(len(box.hands), bool(box.bettors)) for box in view.boxes)

    def fitted(columns: tuple[BoxColumn, ...], first: int) -> list[BoxFit]:
        return [fit(box, at.w, at.depth, unit, first) for box, at in zip(view.boxes, columns, strict=True)]

    for deep in (False,) if crowded else (True, False):
        centre = _centre(view.centre, view.motto, view.banner, cloth, deep, unit)
        columns = _columns(shape, cloth, centre.area, unit)
        fits = fitted(columns, ROOMY - 1 if crowded else 0)
        if all(one.level < ROOMY for one in fits):
            break
    # Where several boxes are cramped, all take their style, so that the row reads as one.
    levels = sorted(one.level for one in fits)
    if len(levels) > 1 and (usual := min(levels[-2], ROOMY + 3)) > max(levels[0], 1):
        fits = fitted(columns, usual)
    step, least = round(16 * unit), min(at.depth for at in columns) if crowded else 0
    needs = tuple(least if one.height <= least else -(-one.height // step) * step for one in fits)
    parts = [centre.part]
    for box, area, one in zip(view.boxes, _areas(columns, needs, cloth.y, unit), fits, strict=True):
        parts += draw_box(box, area, one.level, unit)
    return parts


@lru_cache(maxsize=32)
def _columns(hands: tuple[int, ...], cloth: Area, centre: Area, unit: float) -> tuple[BoxColumn, ...]:
    """Each box's place across the cloth, from the number of hands on it."""
    if not hands:
        return ()
    gap = round(6 * unit)
    room = cloth.w - gap * (len(hands) - 1)
    shares = [1 if count else _EMPTY_SHARE for count in hands]
    extras = [_EXTRA_SHARE[min(count, 4)] for count in hands]
    # Split boxes widen only as far as the others stay readable.
    spare = max(room / (122 * unit) - sum(shares), 0)
    given = min(spare / sum(extras), 1) if any(extras) else 0
    shares = [share + extra * given for share, extra in zip(shares, extras, strict=True)]
    each = min(room / sum(shares), 232 * unit)
    x = cloth.x + (room - each * sum(shares)) / 2
    columns = []
    for wide in (each * share for share in shares):
        # Boxes to either side of the dealer's cards may run down past them.
        clear = x + wide + gap <= centre.x or x - gap >= centre.right
        depth = (cloth.bottom if clear else centre.y) - gap - cloth.y
        columns.append(
            BoxColumn(round(x), int(wide), depth, ((x + wide / 2 - cloth.x) / cloth.w * 2 - 1) ** 2)
        )
        x += wide + gap
    return tuple(columns)


@lru_cache(maxsize=128)
def _areas(columns: tuple[BoxColumn, ...], needs: tuple[int, ...], top: int, unit: float) -> tuple[Area, ...]:
    """Each box's area: one height for all where the cloth allows, on as deep an arc as is then left."""
    tallest = max([round(_USUAL_HEIGHT * unit), *needs])
    usual = min([tallest, *(at.depth for at in columns)])
    heights = [
        usual if need <= usual else min(tallest, at.depth) for at, need in zip(columns, needs, strict=True)
    ]
    placed = list(zip(columns, heights, strict=True))
    arc = min([72 * unit, *((at.depth - height) / at.bend for at, height in placed if at.bend > 0.01)])
    return tuple(Area(at.x, top + int(arc * at.bend), at.w, height) for at, height in placed)


@lru_cache(maxsize=16)
def _centre(
    hands: tuple[HandView, ...], motto: str, banner: str, cloth: Area, deep: bool, unit: float
) -> Centre:
    u = scaled(unit)
    for card in (88, 72, 60, 50, 40) if deep else (56, 46, 36):
        style = HandStyle(
            u(card),
            u(16 * (theme.text_scale if deep else 1)),
            beside=not deep,
            spread=1.08 if len(hands) < 4 else 1,
        )
        measured = hand_lines(hands, style, cloth.w)
        if len(measured) <= 1 and all(one.rows == 1 for hand_line in measured for one in hand_line):
            break
    high = max(height_of(measured), u(130 if deep else 56))
    wide = min(
        max([u(230), *(line_width(hand_line) + u(24) * (len(hand_line) - 1) for hand_line in measured)]),
        cloth.w,
    )
    area = Area(cloth.x + (cloth.w - wide) // 2, cloth.bottom - high - u(4 if deep else 0), wide, high)
    taps: Taps = []
    shapes: list[Shape] = list(draw_hands(measured, area, taps))
    if banner or (motto and deep):
        line = Area(cloth.x, area.y - u(38), cloth.w, u(30))
        if banner:
            across = min(width_of(banner, u(16), True) + u(40), cloth.w)
            plate = line.inset((cloth.w - across) // 2, 0)
            shapes.append(Plate(plate, plate.h // 2, colours.GOLD))
            inner = plate.inset(u(10), 0)
            shapes.append(words(inner, banner, u(16), colours.ON_GOLD, bold=True, align="centre", least=0.6))
            if motto and deep:
                line = line._replace(y=line.y - u(28))
        if motto and deep:
            shapes.append(words(line, motto, u(13), colours.MOTTO, bold=True, align="centre", least=0.7))
        left = min(area.x, *(shape.area.x for shape in shapes))
        area = Area(left, line.y, area.w + 2 * (area.x - left), area.bottom - line.y)
    return Centre(Part(shapes, taps), area)


theme.changed.connect(_centre.cache_clear)
