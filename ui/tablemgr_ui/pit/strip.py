"""The most urgent alerts, across the top. Its height never changes, so no table moves under a finger."""

from collections.abc import Sequence

from PySide6.QtCore import QSize, Signal
from PySide6.QtWidgets import QSizePolicy

from tablemgr.i18n import _
from tablemgr.overview.alerts import Alert
from tablemgr.reports.values import time_text
from tablemgr.store.text.timeline import joined
from tablemgr_ui.felt.canvas import Area, Canvas, Part, Shape
from tablemgr_ui.felt.shapes import Plate, width_of, words
from tablemgr_ui.pit.wording import alert_tone, answer_label
from tablemgr_ui.system.theme import theme

_HEIGHT, _LEAST_WIDTH, _GAP = 52, 400, 8


class AlertStrip(Canvas):
    answered = Signal(object)
    opened = Signal(object)

    def __init__(self, reads_only: bool = False) -> None:
        super().__init__(_("Alerts"))
        self._reads_only = reads_only
        self.alerts: Sequence[Alert] = ()
        self._zone, self._empty = "UTC", ""
        self.setSizePolicy(QSizePolicy.Policy.Expanding, QSizePolicy.Policy.Fixed)
        self.tapped.connect(self._act)
        theme.changed.connect(self.updateGeometry)

    def sizeHint(self) -> QSize:
        return QSize(theme.px(_LEAST_WIDTH), theme.px(_HEIGHT))

    def show_alerts(self, alerts: Sequence[Alert], zone: str, empty: str) -> None:
        """Shows as many alerts as fit, or the text `empty` if there are none."""
        if (alerts, zone, empty) != (self.alerts, self._zone, self._empty):
            self.alerts, self._zone, self._empty = alerts, zone, empty
            self.setAccessibleDescription(
                "; ".join(joined(each.table, each.title) for each in alerts) or empty
            )
            self.recompose()

    def compose(self) -> Sequence[Part]:
        whole, palette = Area(0, 0, self.width(), self.height()), theme.palette
        if not self.alerts:
            empty = words(whole, self._empty, theme.px(14), palette.muted, align="centre")
            return [Part([Plate(whole, 10, edge=palette.line, dashed=True), empty])]
        places = max((whole.w + _GAP) // theme.px(_LEAST_WIDTH), 1)
        step = (whole.w + _GAP) // places
        return [
            self._card(alert, place, whole._replace(x=place * step, w=step - _GAP))
            for place, alert in enumerate(self.alerts[:places])
        ]

    def _card(self, alert: Alert, place: int, area: Area) -> Part:
        px, palette, tone = theme.px, theme.palette, alert_tone(alert)
        label = _("Look into it") if self._reads_only else answer_label(alert)
        wide = width_of(label, px(13), True) + px(32)
        touch = Area(area.right - wide, area.y, wide, area.h)
        button = touch.inset(px(6), px(7))
        line = Area(area.x + px(12), area.y + px(6), touch.x - area.x - px(14), px(21))
        detail = joined(time_text(alert.at, self._zone), alert.detail)
        shapes: list[Shape] = [
            Plate(area, 10, palette.wash(tone), palette.ink(tone)),
            words(line, joined(alert.table, alert.title), px(15), palette.ink(tone), bold=True),
            words(line._replace(y=line.bottom, h=px(19)), detail, px(13), palette.text),
            Plate(button, 8, palette.control),
            words(button, label, px(13), palette.text, bold=True, align="centre"),
        ]
        return Part(shapes, [(area, f"open {place}"), (touch, f"answer {place}")])

    def _act(self, tap: str) -> None:
        action, place = tap.split()
        (self.opened if action == "open" or self._reads_only else self.answered).emit(self.alerts[int(place)])
