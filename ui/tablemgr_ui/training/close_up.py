"""Lays out a `ChipFelt`: the hand in question as large as the cloth allows, and the rest around it."""

from collections.abc import Iterator, Sequence

from msgspec.structs import replace

from tablemgr.games.commands import Spot
from tablemgr.games.view import HandView
from tablemgr.games.words import spot_name
from tablemgr.i18n import _
from tablemgr.money import Cents
from tablemgr.training.blackjack.chip_felt import GESTURES, ChipBox, ChipFelt
from tablemgr_ui.felt import colours
from tablemgr_ui.felt.canvas import Area, Part, Shape
from tablemgr_ui.felt.hands import HandStyle, draw_hands, hand_lines, height_of, place_hands, sizes_of
from tablemgr_ui.felt.shapes import Plate, scaled, width_of, words, wrapped
from tablemgr_ui.training.signals import SignalPicture
from tablemgr_ui.training.stakes import draw_notes, draw_stakes, span_of

_LARGEST_CARD, _LARGEST_CHIP, _LESSER_CHIP = 250, 128, 64
_WIDEST_BOX = 300


def _shares(area: Area, weights: Sequence[float], gap: int) -> list[Area]:
    """The area in columns of those proportions. One of no weight has no width."""
    each = (area.w - gap * (sum(map(bool, weights)) - 1)) / (sum(weights) or 1)
    columns, x = [], area.x
    for weight in weights:
        columns.append(area._replace(x=x, w=int(weight * each)))
        x += columns[-1].w + gap * bool(weight)
    return columns


class CloseUp:
    def __init__(self, felt: ChipFelt, chips: Sequence[Cents], unit: float, text_scale: float) -> None:
        self._felt, self._chips = felt, chips
        self._u, self._text = scaled(unit), scaled(unit * text_scale)
        self._boxes = [box for box in felt.boxes if isinstance(box, ChipBox)]

    def parts(self, cloth: Area) -> Iterator[Part]:
        felt, u = self._felt, self._u
        if felt.legend:
            yield from self._legend(cloth)
        elif felt.notes:
            yield Part(draw_notes(felt.notes, cloth))
        elif felt.loose:
            yield Part(draw_stakes([felt.loose], self._chips, cloth, u(_LARGEST_CHIP), self._text(18)))
        else:
            yield from self._table(cloth)

    def _table(self, cloth: Area) -> Iterator[Part]:
        felt, u = self._felt, self._u
        lit = None if felt.whole else next((box for box in self._boxes if box.active), None)
        draws = not felt.whole and any(hand.tone == "active" for hand in felt.centre)
        if felt.whole or any(hand.cards for hand in felt.centre):
            deep = round(cloth.h * (0.52 if draws else 0.25 if lit and len(self._boxes) == 1 else 0.2))
            row = cloth._replace(y=cloth.bottom - deep, h=deep)
            yield self._hands(felt.centre, row, 22 if draws else 16, beside=True)
            cloth = cloth._replace(h=cloth.h - deep - u(10))
        if felt.banner:
            yield self._banner(cloth._replace(y=cloth.bottom - self._text(28), h=self._text(28)))
            cloth = cloth._replace(h=cloth.h - self._text(28) - u(6))
        if lit is None:
            few = len(self._boxes) < 4 and all(len(box.stakes) < 3 for box in self._boxes)
            yield from self._columns(cloth, stakes=few or not draws)  # the dealer's hand takes their room
            return
        if len(self._boxes) > 1:
            strip = cloth._replace(h=u(84))
            yield from self._columns(strip, stakes=False)
            cloth = cloth._replace(y=strip.bottom + u(8), h=cloth.h - strip.h - u(8))
        yield from self._lit_box(lit, cloth)

    def _banner(self, line: Area) -> Part:
        text, size = self._felt.banner, self._text(17)
        plate = line.inset(max((line.w - width_of(text, size, True)) // 2 - size, 0), 0)
        said = words(plate, text, size, colours.ON_GOLD, bold=True, align="centre", least=0.6)
        return Part([Plate(plate, plate.h // 2, colours.GOLD), said])

    def _frame(self, box: ChipBox, area: Area, title: str, size: int) -> Part:
        u, ink = self._u, colours.GOLD if box.active else colours.SOFT
        plate = Plate(
            area, u(13), colours.BOX, ink if box.active else colours.EDGE, u(2.4 if box.active else 1)
        )
        head = Area(area.x + u(10), area.y + u(3), area.w - u(20), size * 3 // 2)
        return Part([plate, words(head, title, size, ink, bold=True)], [(area, box.tap)])

    def _lit_box(self, box: ChipBox, area: Area) -> Iterator[Part]:
        u, signal = self._u, self._felt.signal
        yield self._frame(box, area, spot_name(Spot(box.number)), self._text(16))
        inner = area.inset(u(16), u(12))
        lit, others = [one for one in box.stakes if one.lit], [one for one in box.stakes if not one.lit]
        cards = sum(len(hand.cards) for hand in box.hands)
        weights = (
            min(1.2 + 0.35 * span_of(others, self._chips), 4) if others else 0,
            min(1.2 + 0.8 * span_of(lit, self._chips), 5.5) if lit else 0,
            2.4 if signal else 0,
            min(2.4 + (0.35 if lit or signal else 1.2) * cards, 8) if cards else 0,
        )
        lesser, chief, gesture, hands = _shares(inner, weights, u(14))
        head = self._text(16)
        for stakes, room, chip, text in ((others, lesser, _LESSER_CHIP, 14), (lit, chief, _LARGEST_CHIP, 19)):
            below = room._replace(y=room.y + head, h=room.h - head)
            yield Part(draw_stakes(stakes, self._chips, below, u(chip), self._text(text)))
        if signal:
            yield Part([SignalPicture(gesture, signal)])
        if cards:
            yield self._hands(box.hands, hands, 19)

    def _columns(self, area: Area, *, stakes: bool) -> Iterator[Part]:
        """Every box in play, side by side."""
        u, count = self._u, len(self._boxes)
        row = area.inset(max((area.w - count * u(_WIDEST_BOX if stakes else 190)) // 2, 0), 0)
        weights = [2 + min(len(box.stakes), 4) * 0.6 if stakes else 1 for box in self._boxes]
        for box, place in zip(self._boxes, _shares(row, weights, u(6)), strict=True):
            yield self._frame(box, place, str(box.number), self._text(15) if stakes else u(15))
            inner = place.inset(u(6), u(6))
            cards = inner._replace(y=inner.y + u(18), h=inner.h - u(18))
            if stakes:
                dealt = box.hands or self._felt.whole  # room is kept, so that nothing moves during the deal
                deep = min(round(inner.h * 0.42), u(112 if len(box.stakes) < 3 else 84)) if dealt else 0
                cards = inner._replace(y=inner.bottom - deep, h=deep)
                head = self._text(15)  # below the box's number
                above = inner._replace(y=inner.y + head, h=inner.h - deep - head - u(4))
                yield Part(draw_stakes(box.stakes, self._chips, above, u(_LESSER_CHIP + 12), self._text(15)))
            if box.hands:
                hands = box.hands if stakes else [replace(hand, caption="") for hand in box.hands]
                yield self._hands(hands, cards, 13, beside=True)

    def _hands(self, hands: Sequence[HandView], room: Area, text: int, *, beside: bool = False) -> Part:
        """The hands in the largest cards that fit, in the middle of the room."""
        sizes, card = sizes_of(hands), min(room.h, self._u(_LARGEST_CARD))
        text *= any(hand.caption for hand in hands)  # or an empty line is kept for one
        while True:
            style = HandStyle(
                card, min(self._text(text), card // 2), beside, 1.06 if len(hands) == 1 else 0.66
            )
            lines = hand_lines(sizes, style, room.w)
            wraps = any(one.rows > 1 for line in lines for one in line)
            if card < 20 or (height_of(lines) <= room.h and not (wraps and card > self._u(44))):
                break
            card = card * 15 // 16
        return draw_hands(
            hands, tuple(place_hands(lines, room._replace(y=room.y + (room.h - height_of(lines)) // 2)))
        )

    def _legend(self, cloth: Area) -> Iterator[Part]:
        u, legend, size = self._u, self._felt.legend, self._text(15)
        row = cloth.inset(0, max((cloth.h - u(180) - 8 * size) // 2, 0))
        for (signal, meaning), place in zip(legend, _shares(row, [1] * len(legend), u(8)), strict=True):
            inner = place.inset(u(10), u(16))
            picture = inner._replace(h=min(inner.w, inner.h - 8 * size))
            line = inner._replace(y=picture.bottom + u(8), h=2 * size)
            shapes: list[Shape] = [
                Plate(place, u(13), colours.BOX, colours.EDGE),
                SignalPicture(picture, signal),
                words(line, meaning, size * 1.25, colours.GOLD, bold=True, align="centre", least=0.55),
            ]
            for index, text in enumerate(wrapped(_(GESTURES[signal]), inner.w, size, 5)):
                below = line._replace(y=line.bottom + index * size * 4 // 3, h=size * 4 // 3)
                shapes.append(words(below, text, size, colours.WHITE, align="centre"))
            yield Part(shapes)
