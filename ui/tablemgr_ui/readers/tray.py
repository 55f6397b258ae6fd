"""The corner of the felt that shows the reader's state and the held cards."""

from collections.abc import Callable, Sequence
from typing import TYPE_CHECKING

from PySide6.QtCore import QEvent, QObject, QRect

from tablemgr.games.words import card_list
from tablemgr.i18n import _, labelled
from tablemgr.readers.held import HeldCard
from tablemgr.readers.messages import ReaderState
from tablemgr.readers.way_in import HELD_MENU
from tablemgr.readers.words import state_line, state_title, state_tone
from tablemgr_ui.felt.canvas import Area, Part, Shape
from tablemgr_ui.felt.pieces import CardFace, card_width
from tablemgr_ui.felt.shapes import Plate, width_of, words, wrapped
from tablemgr_ui.readers.link import ReaderLink
from tablemgr_ui.system.sounds import speaker
from tablemgr_ui.system.theme import theme
from tablemgr_ui.table.console import Console
from tablemgr_ui.table.controls import Control

if TYPE_CHECKING:
    from tablemgr_ui.readers.sample import SampleReader

_WIDE, _NARROWEST, _HIGH, _LINE, _CARD = 270, 150, 76, 22, 46
_FOR_WORDS = 100


def announce(console: Console, state: ReaderState) -> None:
    speaker.alarm()
    console.refresh(warning=state_line(state))


class ReaderTray(Control):
    """It lies over the cloth beside the dealer's cards, so that nothing else moves when it changes."""

    opaque = False

    def __init__(
        self, console: Console, link: "ReaderLink | SampleReader", held: Callable[[], Sequence[HeldCard]]
    ) -> None:
        super().__init__(_("Card reader"), console)
        self._console, self._link, self._held = console, link, held
        self._shown: object = None
        self.cards: Sequence[HeldCard] = ()
        self.stackUnder(console.menu)
        self.tapped.connect(console.press)
        console.shown.connect(self.refresh)
        link.changed.connect(self.refresh)
        console.board.felt.installEventFilter(self)
        self.refresh()

    def eventFilter(self, watched: QObject, event: QEvent) -> bool:
        if event.type() == QEvent.Type.Resize:
            self.refresh()
        return False

    def refresh(self) -> None:
        felt, state = self._console.board.felt, self._link.state
        self.cards, cloth = self._held(), felt.geometry().translated(self._console.board.pos())
        self.unit, u = max(min(cloth.width() / 913, cloth.height() / 538), 0.8), self.u
        room = self._room() if self.cards or (state.cause and state.condition != "ready") else 0
        if self._shown == (shown := (self.cards, state, self._link.in_use, cloth, room)):
            return
        self._shown = shown
        if room:
            wide, high = room, u(_HIGH)
        else:
            wide, high = min(width_of(self._title(), u(13), True) + u(20), u(_WIDE)), u(_LINE + 4)
        self.setGeometry(cloth.left() + u(16), cloth.bottom() - u(10) - high, wide, high)
        self._console.keep_menu_off(self.geometry() if self.cards else QRect())
        held = labelled(_("Held cards"), card_list(each.card for each in self.cards)) if self.cards else ""
        self.setAccessibleDescription(". ".join(filter(None, (held, self._title(), state.cause))))
        self.setVisible(self._link.in_use or bool(self.cards))
        self.recompose()

    def _room(self) -> int:
        """The width that covers none of a long dealer's hand."""
        felt, u = self._console.board.felt, self.u
        faces = (shape.area for shape in felt.shapes() if isinstance(shape, CardFace))
        beside = (face.x - u(22) for face in faces if face.bottom > felt.height() - u(_HIGH + 10))
        return max(min([u(_WIDE), *beside]), u(_NARROWEST))

    def _title(self) -> str:
        return state_title(self._link.state) if self._link.in_use else ""

    def compose(self) -> Sequence[Part]:
        palette, u, state = theme.palette, self.u, self._link.state
        whole, tone = Area(0, 0, self.width(), self.height()), state_tone(state)
        edge = palette.ink("warning") if self.cards or tone == "warning" else ""
        inner = whole.inset(u(10), u(2))
        foot = inner._replace(y=inner.bottom - u(_LINE), h=u(_LINE))
        shapes: list[Shape] = [
            Plate(whole, u(8), palette.panel, edge, u(2)),
            words(foot, self._title(), u(13), palette.ink(tone), bold=True),
        ]
        body = inner._replace(y=u(6), h=u(_CARD))
        if self.cards:
            return [Part([*shapes, *self._card_shapes(body)], [(whole, HELD_MENU)])]
        if whole.h > u(_CARD):
            lines = wrapped(state.cause, body.w, u(12), 3)
            if any(width_of(line, u(12)) > body.w for line in lines):  # Settings has it in full
                lines = wrapped(_("Key the cards, and tell a supervisor."), body.w, u(12), 3)
            for row, line in enumerate(lines):
                shapes.append(
                    words(body._replace(y=body.y + row * u(15), h=u(16)), line, u(12), palette.text)
                )
        return [Part(shapes)]

    def _card_shapes(self, room: Area) -> list[Shape]:
        palette, u, wide = theme.palette, self.u, card_width(room.h)
        shapes: list[Shape] = []
        x = room.x
        for each in self.cards[: max((room.w - u(_FOR_WORDS)) // (wide + u(3)), 1)]:
            place = Area(x, room.y, wide, room.h)
            if each.declined:
                shapes.append(Plate(place, u(4), "", palette.ink("warning"), u(2), dashed=True))
                shapes.append(words(place, "?", u(22), palette.ink("warning"), bold=True, align="centre"))
            else:
                shapes.append(CardFace(place, each.card))
            x += wide + u(3)
        rest = Area(x + u(5), room.y, room.right - x - u(5), room.h // 2)
        count = _("Held: {count}").format(count=len(self.cards))
        shapes.append(words(rest, count, u(17), palette.ink("warning"), bold=True, least=0.6))
        shapes.append(
            words(rest._replace(y=rest.bottom), _("To remove: . 3"), u(13), palette.text, least=0.7)
        )
        return shapes
