"""The live table's felt on the training cloth, with the instructor's panel beside it."""

from collections.abc import Sequence

from PySide6.QtCore import Qt
from PySide6.QtGui import QResizeEvent
from PySide6.QtWidgets import QWidget

from tablemgr.games.view import FeltView, PayList
from tablemgr.i18n import _
from tablemgr.training.session import wording
from tablemgr.training.session.sitting import Sitting
from tablemgr.training.session.tasks import Advice, TaskView
from tablemgr_ui.felt import TRAINING, Board, colours
from tablemgr_ui.felt.canvas import Area, Canvas, Part, Shape
from tablemgr_ui.felt.shapes import Plate, words
from tablemgr_ui.system.theme import theme
from tablemgr_ui.table.controls import Control
from tablemgr_ui.training import chips
from tablemgr_ui.training.text_shapes import bar, draw_advice

_SIDE, _HEAD, _FOOT, _LEAST_PAYS = 350, 98, 70, 190


def _is_advice_on_cloth(view: TaskView) -> bool:
    """Whether the advice goes on the cloth, as it does when nothing else is there."""
    return not (view.screen.felt.boxes or view.stacks or view.tray)


class InstructorPanel(Control):
    def __init__(self, parent: QWidget, sitting: Sitting) -> None:
        super().__init__(_("Instructor"), parent)
        self.sitting, self.advice = sitting, Advice()

    def _inner(self, width: int, height: int) -> Area:
        return Area(self.u(16), self.u(_HEAD), width - self.u(32), height - self.u(_HEAD + _FOOT))

    def height_for(self, width: int, most: int) -> int:
        return draw_advice(self.advice, self._inner(width, most), self.unit)[1] + self.u(_FOOT)

    def compose(self) -> Sequence[Part]:
        palette, u, sitting, step = theme.palette, self.u, self.sitting, self.sitting.step
        inner = self._inner(self.width(), self.height())
        line = inner._replace(y=u(10), h=u(24))
        head: list[Shape] = [
            Plate(Area(0, 0, self.width(), self.height()), u(12), palette.panel),
            words(line, sitting.course.title, u(17), palette.text, bold=True),
            words(line._replace(y=u(33), h=u(18)), "  ·  ".join(sitting.facts), u(13), palette.muted),
            words(line._replace(y=u(54), h=u(20)), step.place if step else "", u(14), palette.push),
            *bar(line._replace(y=u(78), h=u(5)), step.done if step else 1, palette.push),
        ]
        body, _bottom = draw_advice(self.advice, inner, self.unit)
        return [Part(head), Part(body), self._foot(line._replace(y=self.height() - u(_FOOT - 4)))]

    def _foot(self, line: Area) -> Part:
        """How the last answer went, and the clock against the standard."""
        palette, u, sitting = theme.palette, self.u, self.sitting
        shapes: list[Shape] = []
        if last := sitting.last:
            shapes.append(words(line, last.heading, u(15), palette.ink(last.tone), bold=True, least=0.7))
        if standard := sitting.standard:
            elapsed, line = sitting.elapsed, line._replace(y=line.y + u(28))
            ink = palette.pay if elapsed <= standard else palette.warning
            text = _("{time} of {standard}").format(
                time=wording.seconds(int(elapsed)), standard=wording.seconds(int(standard))
            )
            shapes.append(words(line, text, u(13), palette.muted, align="right"))
            shapes.extend(bar(Area(line.x, line.y + u(8), line.w - u(104), u(8)), elapsed / standard, ink))
        return Part(shapes)


class ClothOverlay(Canvas):
    """Chips, or the instructor's card, on a bare cloth."""

    opaque = False

    def __init__(self, felt: QWidget, view: TaskView) -> None:
        super().__init__(_("On the cloth"), felt)
        self.view, self.unit = view, 1.0

    def compose(self) -> Sequence[Part]:
        view, unit = self.view, self.unit
        cloth = Area(0, 0, self.width(), self.height()).inset(round(22 * unit), round(18 * unit))
        foot = cloth._replace(y=cloth.bottom - round(14 * unit), h=round(20 * unit))
        parts = [Part([words(foot, _("TRAINING"), 15 * unit, colours.SOFT, bold=True)])]
        if view.tray:
            deep = round(190 * unit)
            parts.append(chips.tray(view.tray, cloth._replace(y=foot.y - deep - foot.h // 2, h=deep), unit))
            cloth = cloth._replace(h=cloth.h - deep - foot.h)
        if view.stacks:
            parts.append(chips.piles(view.stacks, cloth, unit))
        if _is_advice_on_cloth(view):
            pad = round(26 * unit)
            room = cloth.inset(max((cloth.w - round(480 * unit)) // 2, pad), pad)
            high = draw_advice(view.advice, room, unit * 1.15)[1] - room.y
            room = room._replace(y=room.y + max(room.h - high, 0) // 2, h=high)
            card = Plate(room.inset(-pad, -pad * 3 // 4), pad // 2, theme.palette.panel)
            parts.append(Part([card, *draw_advice(view.advice, room, unit * 1.15)[0]]))
        return parts


class SchoolBoard(Board):
    def __init__(self, sitting: Sitting) -> None:
        super().__init__(TRAINING)
        self.instructor = InstructorPanel(self, sitting)
        self.overlay = ClothOverlay(self.felt, sitting.view())
        self.overlay.tapped.connect(self.felt.tapped)

    def show_views(self, felt: FeltView, pays: PayList, last_entry: str = "") -> None:
        view = self.overlay.view = self.instructor.sitting.view()
        self.instructor.advice = Advice() if _is_advice_on_cloth(view) else view.advice
        self.instructor.setAccessibleDescription(" ".join((view.advice.heading, *view.advice.lines)))
        self.overlay.setAttribute(Qt.WidgetAttribute.WA_TransparentForMouseEvents, not view.tray)
        self.felt.show_view(felt)
        self.pay_panel.show_pays(pays, last_entry)
        self._arrange()
        self.instructor.recompose()
        self.overlay.recompose()

    def resizeEvent(self, event: QResizeEvent) -> None:
        self._arrange()

    def _arrange(self) -> None:
        self.pay_panel.unit = self.instructor.unit = self.overlay.unit = unit = self.unit
        wide, gap, high = round(_SIDE * unit), round(10 * unit), self.height()
        left = self.width() - wide
        self.felt.setGeometry(0, 0, left - gap, high)
        self.overlay.setGeometry(self.felt.rect())
        lists = bool(self.pay_panel.pays.by_wager)
        top = self.instructor.height_for(wide, high - round(_LEAST_PAYS * unit)) if lists else high
        self.instructor.setGeometry(left, 0, wide, top)
        self.pay_panel.setVisible(lists)
        if lists:
            self.pay_panel.setGeometry(left, top + gap, wide, high - top - gap)
