"""The training cloth, with the live felt or a close-up on it, and the instructor's panel beside it."""

from collections.abc import Sequence

from PySide6.QtCore import Qt
from PySide6.QtGui import QResizeEvent
from PySide6.QtWidgets import QWidget

from tablemgr.games.view import FeltView, PayList
from tablemgr.i18n import _
from tablemgr.training.blackjack.chip_felt import ChipFelt
from tablemgr.training.blackjack.masked_view import BARE_CLOTH
from tablemgr.training.session import wording
from tablemgr.training.session.sitting import Sitting
from tablemgr.training.session.tasks import Advice, TaskView
from tablemgr_ui.felt import TRAINING, Board, colours
from tablemgr_ui.felt.canvas import Area, Canvas, Part, Shape
from tablemgr_ui.felt.shapes import Plate, scaled, words
from tablemgr_ui.system.accessibility import text_of
from tablemgr_ui.system.theme import theme
from tablemgr_ui.table.controls import Control
from tablemgr_ui.training import chips
from tablemgr_ui.training.close_up import CloseUp
from tablemgr_ui.training.text_shapes import bar, draw_advice

_SIDE, _HEAD, _FOOT, _LEAST_PAYS, _TRAY = 350, 98, 62, 190, 150


def _is_advice_on_cloth(view: TaskView) -> bool:
    """Whether the advice goes on the cloth, as it does when nothing else is there."""
    felt = view.screen.felt
    pictured = isinstance(felt, ChipFelt) and (felt.legend or felt.notes or felt.loose)
    return not (felt.boxes or pictured or view.stacks or view.tray)


class InstructorPanel(Control):
    """Its `unit` is that of its head and foot. They grow less than the advice, to leave it the room."""

    def __init__(self, parent: QWidget, sitting: Sitting) -> None:
        super().__init__(_("Instructor"), parent)
        self.sitting, self.advice = sitting, Advice()

    def _inner(self, width: int, height: int) -> Area:
        return Area(self.u(16), self.u(_HEAD), width - self.u(32), height - self.u(_HEAD) - self._foot_height)

    @property
    def _foot_height(self) -> int:
        return self.u(_FOOT if self.sitting.standard else _FOOT - 24 if self.sitting.score else 10)

    def _draw_advice(self, inner: Area) -> tuple[list[Shape], int]:
        return draw_advice(self.advice, inner, self.unit * theme.text_scale**0.5)

    def height_for(self, width: int, most: int) -> int:
        return self._draw_advice(self._inner(width, most))[1] + self._foot_height

    def compose(self) -> Sequence[Part]:
        palette, u, sitting, step = theme.palette, self.u, self.sitting, self.sitting.step
        inner = self._inner(self.width(), self.height())
        line = inner._replace(y=u(10), h=u(24))
        head: list[Shape] = [
            Plate(Area(0, 0, self.width(), self.height()), u(12), palette.panel),
            words(line, sitting.course.title, u(17), palette.text, bold=True),
            words(line._replace(y=u(33), h=u(18)), "  ·  ".join(sitting.facts), u(13), palette.muted),
            words(line._replace(y=u(54), h=u(20)), step.place if step else "", u(14), palette.push),
            *bar(line._replace(y=u(78), h=u(5)), sitting.done, palette.push),
        ]
        body, _bottom = self._draw_advice(inner)
        return [Part(head), Part(body), self._foot(line._replace(y=self.height() - self._foot_height + u(4)))]

    def _foot(self, line: Area) -> Part:
        """The sitting's count of answers, and the clock against the standard."""
        palette, u, sitting = theme.palette, self.u, self.sitting
        shapes: list[Shape] = (
            [words(line, sitting.score, u(14), palette.muted, least=0.7)] if sitting.score else []
        )
        if standard := sitting.standard:
            elapsed, line = sitting.elapsed, line._replace(y=line.y + u(24))
            ink = palette.pay if elapsed <= standard else palette.warning
            text = _("{time} of {standard}").format(
                time=wording.seconds(int(elapsed)), standard=wording.seconds(int(standard))
            )
            shapes.append(words(line, text, u(13), palette.muted, align="right"))
            shapes.extend(bar(Area(line.x, line.y + u(8), line.w - u(104), u(8)), elapsed / standard, ink))
        return Part(shapes)


class ClothOverlay(Canvas):
    """What the school puts on a bare cloth: a close-up of the table, chips, or the instructor's card."""

    opaque = False

    def __init__(self, felt: QWidget, sitting: Sitting) -> None:
        super().__init__(_("On the cloth"), felt)
        self.view, self.unit, self._sitting = sitting.view(), 1.0, sitting

    def compose(self) -> Sequence[Part]:
        view, felt, u, text = (
            self.view,
            self.view.screen.felt,
            scaled(self.unit),
            self.unit * theme.text_scale,
        )
        cloth = Area(0, 0, self.width(), self.height()).inset(u(16), u(14))
        foot = Area(cloth.x + u(6), cloth.bottom - u(16), cloth.w - u(12), u(20))
        training = words(foot, _("TRAINING"), 14 * text, colours.SOFT, bold=True)
        parts = [Part([training])]
        cloth = cloth._replace(h=cloth.h - u(24))
        if _is_advice_on_cloth(view):
            return [*parts, self._card(cloth, text)]
        if view.tray:
            tray = cloth._replace(y=cloth.bottom - u(_TRAY), h=u(_TRAY))
            parts.append(chips.tray(view.tray, tray, self.unit, theme.text_scale))
            cloth = cloth._replace(h=cloth.h - u(_TRAY + 10))
        if isinstance(felt, ChipFelt):
            motto = foot._replace(x=training.area.right + u(20), w=foot.right - training.area.right - u(20))
            said = words(motto, felt.motto, 13 * text, colours.MOTTO, bold=True, align="right", least=0.55)
            scene = cloth._replace(w=cloth.w * 3 // 5) if view.tray or view.stacks else cloth
            parts += [
                Part([said]),
                *CloseUp(felt, self._sitting.chips, self.unit, theme.text_scale).parts(scene),
            ]
            cloth = cloth._replace(x=scene.right + u(12), w=cloth.w - scene.w - u(12))
            if view.tray or view.stacks:
                parts.append(Part([Plate(cloth, u(13), "", colours.EDGE, max(u(1), 1), True)]))
                cloth = cloth.inset(u(10), u(10))
        if view.stacks:
            parts.append(chips.piles(view.stacks, cloth, self.unit))
        return parts

    def _card(self, cloth: Area, text: float) -> Part:
        pad = round(22 * self.unit)
        room = cloth.inset(max((cloth.w - round(560 * text)) // 2, pad), pad * 3 // 4)
        high = draw_advice(self.view.advice, room, text * 1.15)[1] - room.y
        room = room._replace(y=room.y + max(room.h - high, 0) // 2, h=high)
        card = Plate(room.inset(-pad, -pad * 3 // 4), pad // 2, theme.palette.panel)
        return Part([card, *draw_advice(self.view.advice, room, text * 1.15)[0]])


class SchoolBoard(Board):
    def __init__(self, sitting: Sitting) -> None:
        super().__init__(TRAINING)
        self.instructor = InstructorPanel(self, sitting)
        self.overlay = ClothOverlay(self.felt, sitting)
        self.overlay.tapped.connect(self.felt.tapped)

    @property
    def unit(self) -> float:
        """By the console's size. The board's own shrinks as larger text takes room for the prompt."""
        console = self.parentWidget() or self
        return round(max(min(console.width() / 1366, console.height() / 716), 0.75), 2)

    def show_views(self, felt: FeltView, pays: PayList, last_entry: str = "") -> None:
        view = self.overlay.view = self.instructor.sitting.view()
        close_up = isinstance(felt, ChipFelt)
        self.instructor.advice = Advice() if _is_advice_on_cloth(view) else view.advice
        self.instructor.setAccessibleDescription(" ".join((view.advice.heading, *view.advice.lines)))
        self.overlay.setAttribute(
            Qt.WidgetAttribute.WA_TransparentForMouseEvents, not (view.tray or close_up)
        )
        self.felt.show_view(BARE_CLOTH if close_up else felt)
        self.pay_panel.show_pays(pays, last_entry)
        self._arrange()
        self.instructor.recompose()
        self.overlay.recompose()
        self.overlay.setAccessibleDescription(
            ". ".join(filter(None, (text_of(p.shapes) for p in self.overlay.parts)))
        )

    def resizeEvent(self, event: QResizeEvent) -> None:
        self._arrange()

    def _arrange(self) -> None:
        self.pay_panel.unit = self.overlay.unit = unit = self.unit
        self.instructor.unit = unit * theme.text_scale**0.5
        wide, gap, high = round(_SIDE * unit * theme.text_scale**0.75), round(10 * unit), self.height()
        left = self.width() - wide
        self.felt.setGeometry(0, 0, left - gap, high)
        self.overlay.setGeometry(self.felt.rect())
        lists = bool(self.pay_panel.pays.by_wager)
        top = self.instructor.height_for(wide, high - round(_LEAST_PAYS * unit)) if lists else high
        self.instructor.setGeometry(left, 0, wide, top)
        self.pay_panel.setVisible(lists)
        if lists:
            self.pay_panel.setGeometry(left, top + gap, wide, high - top - gap)
