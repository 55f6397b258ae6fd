"""An evening with friends: seating a new one, playing it, or practising alone."""

from collections.abc import Callable, Sequence
from pathlib import Path

from PySide6.QtWidgets import QStackedWidget, QWidget

from tablemgr.evening.party import Evening
from tablemgr.games.state import Terms
from tablemgr.i18n import _
from tablemgr.play.screen import Screen
from tablemgr_ui.evening.seating import SeatingPage
from tablemgr_ui.evening.table import EveningConsole
from tablemgr_ui.kit import Button, row
from tablemgr_ui.shell.session import Session
from tablemgr_ui.shell.top_bar import TopBarFacts
from tablemgr_ui.start.houseless import HouselessFrame


def evening_place(records: Path, leave: Callable[[], object]) -> QWidget:
    page = EveningPage(records, TopBarFacts(), offers_practice=True)
    return HouselessFrame(_("With friends"), page, leave, page.tools)


def evening_tab(session: Session) -> QWidget:
    """The same evening from inside a house, whose stations no longer show the first screen."""
    return EveningPage(session.pit.path, TopBarFacts("window"), offers_practice=False)


class EveningPage(QStackedWidget):
    """It carries on the latest evening, if there is one. The caller lays out `tools`."""

    def __init__(self, records: Path, facts: TopBarFacts, *, offers_practice: bool) -> None:
        super().__init__()
        self._records, self._facts, self._offers_practice = records, facts, offers_practice
        self.console: EveningConsole | None = None
        self._practice: QWidget | None = None
        self.seating = SeatingPage(self._begin)
        self.addWidget(self.seating)
        self.new_button = Button(_("New evening"), self._seat_afresh, "quiet")
        self.practice_button = Button(_("Practise alone"), self._practise, "quiet")
        self.back_button = Button(_("Back to the evening"), self._carry_on, "quiet")
        self.tools = QWidget()
        self.tools.setLayout(row(facts, self.back_button, self.new_button, self.practice_button))
        with self.seating.notice.catching():
            if evening := Evening.latest(records):
                self._play(evening).refresh(news=_("The last evening carries on"))
        self._carry_on()

    def _begin(self, terms: Terms, names: Sequence[str]) -> None:
        self._play(Evening.begin(self._records, terms, names))
        self._carry_on()

    def _play(self, evening: Evening) -> EveningConsole:
        if self.console is not None:
            self.removeWidget(self.console)
            self.console.deleteLater()
        self.console = EveningConsole(evening, self._seat_afresh)
        self.console.shown.connect(self._shown)
        self.addWidget(self.console)
        return self.console

    def _shown(self, screen: Screen) -> None:
        self._facts.show_facts(screen.facts)

    def _carry_on(self) -> None:
        self._open(self.console or self.seating)

    def _seat_afresh(self) -> None:
        if self.console is not None:
            self.seating.offer(self.console.evening.seated)
        self._open(self.seating)

    def _practise(self) -> None:
        from tablemgr_ui.training.round_practice import RoundPracticePage

        if self._practice is None:
            self._practice = RoundPracticePage(None)
            self._practice.setContentsMargins(10, 8, 10, 0)
            self.addWidget(self._practice)
        self._open(self._practice)

    def _open(self, page: QWidget) -> None:
        self.setCurrentWidget(page)
        self.setFocusProxy(page)
        page.setFocus()
        self._facts.show_facts(self.console.showing.facts if self.console and page is self.console else ())
        self.back_button.setVisible(page is not (self.console or self.seating))
        self.new_button.setVisible(page is self.console)
        self.practice_button.setVisible(self._offers_practice and page is not self._practice)
