"""The numbered menu, and where on the board it goes."""

from collections.abc import Sequence

from PySide6.QtCore import QPoint, QRect
from PySide6.QtWidgets import QWidget

from tablemgr.games.prompt import PromptKey
from tablemgr.i18n import _
from tablemgr_ui.felt.canvas import Area, Part, Shape
from tablemgr_ui.felt.cloth import Felt
from tablemgr_ui.felt.pieces import CardFace
from tablemgr_ui.felt.shapes import Plate, label, width_of, words
from tablemgr_ui.system.theme import theme
from tablemgr_ui.table.controls import Control

_MOST_ASIDE = 8
"""A longer menu has no room beside the cards, and keeps its place for the finger."""


def _cards_on(felt: Felt, corner: QPoint) -> tuple[list[QRect], int]:
    """Each card with the total under it, and the right end of the lowest hand with its caption."""
    faces = [
        (shape.area, part) for part in felt.parts for shape in part.shapes if isinstance(shape, CardFace)
    ]
    if not faces:
        return [], 0
    lowest, total = max(faces, key=lambda face: face[0].bottom)[1], round(32 * felt.unit)
    cards = [QRect(*area).adjusted(0, 0, 0, total).translated(corner) for area, _part in faces]
    return cards, corner.x() + lowest.bounds.right()


class Menu(Control):
    """A menu or a question's answers, low on the felt. All but the longest keep clear of the cards."""

    opaque = False
    _ROW, _PAD, _LEAST = 52, 10, 210

    def __init__(self, parent: QWidget) -> None:
        super().__init__(_("Menu"), parent)
        self._console = parent
        self.choices: tuple[PromptKey, ...] = ()
        self._across = 1
        self.hide()

    def show_choices(
        self, choices: tuple[PromptKey, ...], felt: Felt, board: QRect, due: QRect, held: QRect
    ) -> None:
        """`board` is where it may go. `due` is the chips to move, and `held` a reader's held cards."""
        self.choices = choices
        if choices:
            place, self._across = self._best_place(felt, board, due, held)
            self.setGeometry(place)
            self.setAccessibleDescription(
                ", ".join(f"{one.caption or one.key} {one.label}" for one in choices)
            )
            self.recompose()
        self.setVisible(bool(choices))

    def _best_place(self, felt: Felt, board: QRect, due: QRect, held: QRect) -> tuple[QRect, int]:
        """The first place that hides least: never what is due, then held cards, then the felt's."""
        u, cap = self.u, self._cap_width()
        each = max(u(150), *(width_of(one.label, u(16), True) + cap + u(44) for one in self.choices))
        corner = felt.mapTo(self._console, QPoint())
        cloth = QRect(corner, felt.size()).adjusted(u(12), 0, -u(12), -u(12))
        cards, hand_end = _cards_on(felt, corner) if len(self.choices) <= _MOST_ASIDE else ([], 0)
        rooms = self._beside(cloth, board, cards, hand_end) if cards else []
        if not held.isEmpty():
            past, above = QRect(cloth), QRect(cloth)
            past.setLeft(held.right() + u(12))
            above.setBottom(held.top() - u(12))
            rooms = [past, *rooms, above]
        places = [self._placed(cloth, each, u(340))]
        places += [self._placed(room, each, u(self._LEAST * 1.2)) for room in rooms]

        def faults(place: tuple[QRect, int]) -> tuple[bool, ...]:
            covers = place[0].intersects
            return covers(due), not board.contains(place[0]), covers(held), any(map(covers, cards))

        return min(places, key=faults)

    def _placed(self, room: QRect, each: int, least: int) -> tuple[QRect, int]:
        """The menu's rectangle at the foot of that room, and how many answers go across."""
        edges, count = self.u(2 * self._PAD - 6), len(self.choices)
        rows = -(-count // max((room.width() - edges) // min(each, least), 1))
        across = -(-count // rows)
        wide, high = min(each * across + edges, room.width()), rows * self.u(self._ROW) + edges
        return QRect(room.x() + (room.width() - wide) // 2, room.bottom() + 1 - high, wide, high), across

    def _beside(self, cloth: QRect, board: QRect, cards: Sequence[QRect], hand_end: int) -> list[QRect]:
        """Other rooms, the best first: beside the dealer's hand, under the pay list, or above the cards."""
        gap, lowest = self.u(12), max(card.bottom() for card in cards)
        dealers = [card for card in cards if card.bottom() == lowest]
        left, right, wider, side = QRect(cloth), QRect(cloth), QRect(board), QRect(board)
        left.setRight(min(card.left() for card in dealers) - 3 * gap)
        for room in (right, wider):
            room.setLeft(max(card.right() for card in dealers) + 3 * gap)
        side.setLeft(cloth.right() + 2 * gap)
        past_total, above = QRect(board), QRect(cloth)
        past_total.setLeft(hand_end + gap)
        above.setBottom(min(card.top() for card in cards) - gap)
        rooms = left, past_total, right, wider, side, above
        return [room for room in rooms if room.width() >= self.u(self._LEAST)]

    def _cap_width(self) -> int:
        widths = (width_of(one.caption or one.key, self.u(16), True) + self.u(14) for one in self.choices)
        return max([self.u(32), *widths])

    def compose(self) -> Sequence[Part]:
        palette, u = theme.palette, self.u
        shapes: list[Shape] = [
            Plate(Area(0, 0, self.width(), self.height()), u(14), palette.panel, palette.accent)
        ]
        taps, each = [], (self.width() - u(2 * self._PAD - 6)) // self._across
        for index, choice in enumerate(self.choices):
            row, side = divmod(index, self._across)
            area = Area(
                u(self._PAD) + side * each, u(self._PAD) + row * u(self._ROW), each - u(6), u(self._ROW - 6)
            )
            cap = Area(area.x + u(7), area.y + u(7), self._cap_width(), area.h - u(14))
            room = Area(cap.right + u(10), area.y, area.right - cap.right - u(16), area.h)
            on = choice.enabled
            shapes += [
                Plate(area, u(8), palette.control if on else palette.raised),
                Plate(cap, u(6), palette.accent_fill if on else palette.panel),
                words(
                    cap,
                    choice.caption or choice.key,
                    u(16),
                    palette.on_accent if on else palette.disabled,
                    bold=True,
                    align="centre",
                ),
                *label(room, choice.label, u(16), u(14), palette.text if on else palette.disabled),
            ]
            if on:
                taps.append((area, choice.key))
        return [Part(shapes, taps)]
