"""The table's rules, over whatever the school is showing."""

from itertools import groupby

from PySide6.QtCore import Qt
from PySide6.QtGui import QKeyEvent
from PySide6.QtWidgets import QWidget

from tablemgr import games
from tablemgr.games.prompt import ENTER, UNDO
from tablemgr.games.state import Terms
from tablemgr.i18n import _
from tablemgr_ui.kit import Button, Dialog, Label, column, row
from tablemgr_ui.system.keymap import table_key

_COLUMNS = 3
_SCROLLS = {"8": -1, "2": 1, Qt.Key.Key_Up: -1, Qt.Key.Key_Down: 1}


class RuleCardDialog(Dialog):
    def __init__(self, over: QWidget, terms: Terms) -> None:
        points = games.game(terms.game).rule_points(terms)
        whole, before = sum(len(point.text) for point in points), 0
        columns = [column(gap=5) for _column in range(_COLUMNS)]
        for title, section in groupby(points, lambda point: point.section):
            texts = [point.text for point in section]
            length = sum(map(len, texts))
            into = columns[(before + length // 2) * _COLUMNS // whole]
            into.addWidget(Label(title, "strong", tone="active"))
            for text in texts:
                into.addWidget(Label(text, wrap=True))
            into.addSpacing(8)
            before += length
        sides = row(gap=28)
        for each in columns:
            each.addStretch(1)
            sides.addLayout(each, 1)
        super().__init__(over, _("Rules of the table"), sides, width=1300)
        self._terms = terms
        self.buttons.insertWidget(0, Button(_("Print the rule card"), self._print))

    def _print(self) -> None:
        from tablemgr.reports.requests import RuleCard
        from tablemgr_ui.reports.preview import show_report

        show_report(self, None, RuleCard(self._terms))

    def keyPressEvent(self, event: QKeyEvent) -> None:
        key = table_key(event)
        if way := _SCROLLS.get(key or event.key()):
            bar = self._area.verticalScrollBar()
            bar.setValue(bar.value() + way * bar.pageStep() // 3)
        elif not event.isAutoRepeat() and (key in (ENTER, UNDO) or event.key() == Qt.Key.Key_F3):
            self.reject()
        else:
            super().keyPressEvent(event)
