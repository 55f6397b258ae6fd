"""A copy of a round to change, with both settlements side by side."""

from PySide6.QtCore import QEvent, QObject, Qt, Signal
from PySide6.QtGui import QKeyEvent, QResizeEvent
from PySide6.QtWidgets import QFrame, QGridLayout, QWidget

from tablemgr.games.view import FeltView, PayList, Tone
from tablemgr.games.words import tone_of
from tablemgr.i18n import _
from tablemgr.money import Cents
from tablemgr.review.replay import Replay
from tablemgr.review.what_if import WhatIf
from tablemgr_ui.felt import TRAINING, Board
from tablemgr_ui.kit import Button, Label, clear, column, row, scrolled
from tablemgr_ui.review.ruling import RulingDialog
from tablemgr_ui.shell.session import Session
from tablemgr_ui.table.console import Console


class _Comparison(Board):
    """A board on the training cloth, with the comparison in place of the pay list."""

    def __init__(self) -> None:
        super().__init__(TRAINING)
        self.pay_panel.hide()
        self.panel, self.body = QFrame(self), column(gap=8)
        self.panel.setObjectName("card")
        self.panel.setLayout(column(scrolled(self.body), margin=12))

    def show_views(self, felt: FeltView, pays: PayList, last_entry: str = "") -> None:
        self.felt.show_view(felt)

    def resizeEvent(self, event: QResizeEvent) -> None:
        wide = round(self.width() * 0.42)
        self.felt.setGeometry(0, 0, self.width() - wide - 10, self.height())
        self.panel.setGeometry(self.width() - wide, 0, wide, self.height())


class WhatIfView(QWidget):
    closed = Signal()

    def __init__(self, session: Session, replay: Replay) -> None:
        super().__init__()
        self._session, self._replay = session, replay
        self.copy = WhatIf(replay.standing, replay.names, session.pit.house.chips)
        self._board = _Comparison()
        self.console = Console(self.copy, board=self._board)
        self.console.shown.connect(self._compare)
        self.console.installEventFilter(self)
        self.rule_button = Button(_("Rule that this is what happened…"), self._rule, "primary")
        title = Label(_("What if: a copy of round {number}").format(number=replay.standing.number), "heading")
        head = row(
            Button(_("Back"), self.closed.emit, "quiet"), title, Label(_("Nothing here is recorded"), "muted")
        )
        head.addStretch(1)
        if replay.history and not session.pit.access.reads_only:
            head.addWidget(self.rule_button)
        self.setLayout(column(head, self.console, gap=0))
        self.setFocusProxy(self.console)
        self._compare()

    def eventFilter(self, watched: QObject, event: QEvent) -> bool:
        escapes = isinstance(event, QKeyEvent) and event.key() == Qt.Key.Key_Escape
        if escapes and event.type() == QEvent.Type.KeyPress and self.copy.resting:
            self.closed.emit()
            return True
        return False

    def _compare(self) -> None:
        copy, body = self.copy, self._board.body
        self.rule_button.setEnabled(copy.changed and copy.complete)
        clear(body)
        if copy.misfit:
            body.addWidget(Label(copy.misfit, tone="warning", wrap=True))
        if waiting := copy.waiting_for():
            text = _("The copy is waiting for {what}. Key it: no card is made up.").format(what=waiting)
            body.addWidget(Label(text, "strong", tone="warning", wrap=True))
        grid = QGridLayout()
        grid.setHorizontalSpacing(12)
        grid.setVerticalSpacing(6)
        for side, title in enumerate((_("Bettor"), _("On record"), _("What if"), _("Difference"))):
            grid.addWidget(Label(title, "small"), 0, side)
            grid.setColumnStretch(side, 0 if side == 3 else 1)
        for line, each in enumerate(copy.differences(), 1):
            tone: Tone = "active" if each.amount else "plain"
            who = Label(each.who.replace(" · ", "\n", 1), "strong", tone=tone, wrap=True)
            grid.addLayout(column(who, None), line, 0)
            for side, half in enumerate((each.recorded, each.copy), 1):
                reason = Label(half.reason, "small", wrap=True)
                grid.addLayout(column(self._amount(half.net), reason, None, gap=0), line, side)
            grid.addLayout(
                column(self._amount(each.amount) if each.amount != 0 else Label("="), None), line, 3
            )
        body.addLayout(grid)
        body.addStretch(1)

    def _amount(self, net: Cents | None) -> Label:
        if net is None:
            return Label("…", "muted")
        return Label(self._replay.standing.game.amount(net, signed=True), "strong", tone=tone_of(net))

    def _rule(self) -> None:
        RulingDialog(self, self._session, self._replay, script=self.copy.script, done=self.closed.emit).open()
