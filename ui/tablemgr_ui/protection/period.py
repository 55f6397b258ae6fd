"""The gaming days that the screen covers."""

from collections.abc import Callable
from datetime import date

from PySide6.QtCore import Signal
from PySide6.QtWidgets import QWidget

from tablemgr.i18n import _
from tablemgr.protection.survey.reading import USUAL_DAYS, days_up_to
from tablemgr.regions import day_in_figures
from tablemgr.reports.days import check_order
from tablemgr_ui.kit import Choice, Dialog
from tablemgr_ui.reports.day_field import DayField

_CHOSEN, _ASK = 0, -1


class PeriodChoice(Choice[int]):
    """Some days up to today, or any that are typed."""

    changed = Signal()

    def __init__(self, today: Callable[[], date]) -> None:
        super().__init__({})
        self._today, self._before = today, USUAL_DAYS
        self._typed: tuple[date, date] | None = None
        self.setAccessibleName(_("Period"))
        self.setSizeAdjustPolicy(Choice.SizeAdjustPolicy.AdjustToContents)
        self._offer()
        self.currentIndexChanged.connect(self._chosen)

    def days(self) -> tuple[date, date]:
        if self._typed and self._before == _CHOSEN:
            return self._typed
        return days_up_to(self._today(), self._before)

    def use_usual(self) -> None:
        self._before = USUAL_DAYS
        self._offer()

    def _offer(self) -> None:
        spans = {1: _("Today"), **{n: _("Last {count} days").format(count=n) for n in (7, USUAL_DAYS, 90)}}
        typed = {_CHOSEN: " – ".join(map(day_in_figures, self._typed))} if self._typed else {}
        self.set_options({**spans, **typed, _ASK: _("Other days…")}, self._before)

    def _chosen(self) -> None:
        if self.value() == _ASK:
            self._offer()
            DaysDialog(self, *self.days(), self._use).open()
        else:
            self._before = self.value()
            self.changed.emit()

    def _use(self, first: date, last: date) -> None:
        self._typed, self._before = (first, last), _CHOSEN
        self._offer()
        self.changed.emit()


class DaysDialog(Dialog):
    def __init__(self, over: QWidget, first: date, last: date, use: Callable[[date, date], object]) -> None:
        self.first, self.last, self._use = DayField(_("From"), first), DayField(_("To"), last), use
        super().__init__(over, _("Period"), self.first, self.last, accept=_("Update"))

    def submit(self) -> None:
        first, last = self.first.value(), self.last.value()
        check_order(first, last)
        self._use(first, last)
