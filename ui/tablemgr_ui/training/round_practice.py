"""Practice at a round game, against computer players."""

from PySide6.QtCore import QTimer
from PySide6.QtGui import QHideEvent, QShowEvent
from PySide6.QtWidgets import QWidget

from tablemgr import games
from tablemgr.i18n import _
from tablemgr.training.round_practice import GAMES, OPPONENTS, RoundPractice
from tablemgr_ui.felt import TRAINING
from tablemgr_ui.kit import Button, Choice, column, row
from tablemgr_ui.shell.session import Session
from tablemgr_ui.system.sounds import speaker
from tablemgr_ui.table.console import Console

_USUAL_PEOPLE = 4
# Milliseconds: slow enough to follow a decision, and brisk for the deal.
_PAUSE, _DEALING_PAUSE = 750, 260


class RoundPracticePage(QWidget):
    def __init__(self, session: Session | None) -> None:
        super().__init__()
        user = session.pit.access.user if session else None
        self._learner = user.name.split()[0] if user else _("Learner")
        self.game = Choice({name: _(games.game(name).title) for name in GAMES})
        self.game.setAccessibleName(_("Game"))
        sizes = {count: _("{count} people").format(count=count) for count in range(2, len(OPPONENTS) + 1)}
        self.people = Choice(sizes, _USUAL_PEOPLE)
        self.people.setAccessibleName(_("People at the table"))
        self.practice = self._new_practice()
        self.console = Console(self.practice, TRAINING)
        self.console.add_link("F2", _("Rules"), self._show_rules)
        self.again_button = Button(_("Start again"), self.start)
        self._pause = QTimer(self, singleShot=True)
        self._pause.timeout.connect(self._advance)
        for choice in (self.game, self.people):
            choice.setSizeAdjustPolicy(Choice.SizeAdjustPolicy.AdjustToContents)
            choice.activated.connect(self.start)
        self.console.shown.connect(self._shown)
        tools = row(self.game, self.people, None, self.again_button, gap=12)
        self.setLayout(column(tools, self.console, gap=0))
        self.setFocusProxy(self.console)
        self._shown()

    def _new_practice(self) -> RoundPractice:
        return RoundPractice(self.game.value(), self._learner, self.people.value())

    def start(self) -> None:
        self.console.keys = self.practice = self._new_practice()
        self.console.refresh()
        self.console.setFocus()

    def _shown(self) -> None:
        self._pause.stop()
        if self.isVisible() and not self.practice.waiting:
            self._pause.start(_DEALING_PAUSE if self.practice.dealing else _PAUSE)

    def _advance(self) -> None:
        speaker.play(self.practice.advance().sound)
        self.console.refresh()

    def _show_rules(self) -> None:
        from tablemgr.reports.requests import RuleCard
        from tablemgr_ui.reports.preview import show_report

        show_report(self, None, RuleCard(self.practice.table.terms))

    def showEvent(self, event: QShowEvent) -> None:
        self._shown()

    def hideEvent(self, event: QHideEvent) -> None:
        self._pause.stop()
