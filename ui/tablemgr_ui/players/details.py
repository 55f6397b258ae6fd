"""One player: their mark, today's cash, and their play."""

from functools import partial

from PySide6.QtWidgets import QGridLayout

from tablemgr import money
from tablemgr.i18n import N_, _
from tablemgr.pit.access import Permission
from tablemgr.regions import day_in_figures, day_text
from tablemgr.reports.document import Kind
from tablemgr.reports.figures.player import PlayerFigures, player_figures
from tablemgr.reports.figures.wagers import PersonTotals
from tablemgr.reports.values import written
from tablemgr.store import ratings
from tablemgr.store.cash import CashTotal
from tablemgr.store.rows import Player, PlayerMark, ShiftRow
from tablemgr.store.text.people import cash_text, check_status, mark_text
from tablemgr.store.text.timeline import joined
from tablemgr_ui.kit import Card, Label, ListColumn, Stat, TableView, column, scrolled
from tablemgr_ui.players.listing import mark_tone
from tablemgr_ui.players.reading import read
from tablemgr_ui.players.search import name_and_card
from tablemgr_ui.shell.session import Session
from tablemgr_ui.system.theme import TOUCH, theme

_ROUNDS_COLUMN = 2
_FIGURES: dict[str, tuple[str, Kind]] = {
    "seconds": (N_("Time played"), "duration"),
    "rounds": (N_("Rounds"), "number"),
    "average_bet": (N_("Average bet"), "average"),
    "wagered": (N_("Wagered"), "money"),
    "buy_ins": (N_("Buy-ins"), "money"),
    "result": (N_("Player’s result"), "result"),
}


class PlayerDetails(Card):
    def __init__(self, session: Session) -> None:
        self._session, self._zone = session, session.pit.house.zone
        self._player: Player | None = None
        self.name, self.about = Label(kind="title", wrap=True), Label(kind="muted", wrap=True)
        self.mark, self.today, self.rated = Label(wrap=True), Label(wrap=True), Label(wrap=True)
        self.figures = {name: Stat(_(title)) for name, (title, _kind) in _FIGURES.items()}
        grid, across = QGridLayout(), 3 if theme.text_scale == 1 else 2
        grid.setHorizontalSpacing(theme.space(16))
        for index, figure in enumerate(self.figures.values()):
            grid.addWidget(figure, *divmod(index, across))
        visits: list[ListColumn[tuple[ShiftRow, PersonTotals]]] = [
            ListColumn(_("Day"), lambda visit: day_in_figures(visit[0].day), figures=True),
            ListColumn(_("Table"), lambda visit: visit[0].table_name, stretch=True),
            ListColumn(_("Rounds"), lambda visit: self._written(visit[1], "rounds"), figures=True),
            ListColumn(_("Result"), lambda visit: self._written(visit[1], "result"), figures=True),
        ]
        self.visits = TableView(_("Their shifts"), visits)
        self.visits.setMinimumHeight(theme.px(TOUCH) * 3)
        parts = self.mark, self.today, self.about, grid, self.rated, self.visits, None
        # Those who wait for a supervisor can take a third of the screen.
        super().__init__("", self.name, scrolled(column(*parts, gap=6, stretch={self.visits: 100})))
        self.body.setSpacing(6)

    def show_player(self, player: Player | None, mark: PlayerMark | None) -> None:
        pit, self._player = self._session.pit, player
        reports = player is not None and pit.access.may(Permission.REPORTS)
        self.name.setText(player.label if player else _("No player chosen"))
        self.rated.hide()
        self.mark.setVisible(mark is not None)
        if mark:
            since = day_text(pit.house.gaming_day(mark.at))
            self.mark.setText(joined(mark_text(mark), since, pit.books.note(mark.note)))
            self.mark.set_tone(mark_tone(mark))
        for part in (*self.figures.values(), self.visits):
            part.setVisible(reports)
        if player is None or not reports:
            self.about.setText(_("A player's figures are for supervisors and managers.") if player else "")
            return
        merged = ", ".join(map(name_and_card, pit.books.duplicates_of(player.id)))
        about = _("Merged with: {names}").format(names=merged) + "\n" if merged else ""
        self.about.setText(about + _("Over every shift, back bets included."))
        self.visits.empty = ""
        self.visits.records.set_rows([])
        for figure in self.figures.values():
            figure.set("…")
        read(
            self,
            self._session,
            partial(self._show_figures, player),
            player_figures,
            player.id,
            None,
            None,
            pit.access.reader,
        )

    def show_today(self, total: CashTotal | None) -> None:
        shown = total if self._session.pit.access.may(Permission.REPORTS) else None
        self.today.setVisible(shown is not None)
        if shown:
            self.today.setText(joined(_("Today"), cash_text(shown), check_status(shown)[1]))

    def _show_figures(self, player: Player, figures: PlayerFigures) -> None:
        if player != self._player:
            return
        if figures.withheld and figures.withheld_text not in self.about.text():
            self.about.setText(f"{self.about.text()} {figures.withheld_text}")
        self.visits.empty = "" if figures.withheld else _("No play is recorded under this name.")
        self.visits.showColumn(_ROUNDS_COLUMN)
        self.visits.records.set_rows(list(reversed(figures.by_shift.items())))
        self.visits.setColumnHidden(_ROUNDS_COLUMN, self.visits.is_cramped)
        self.visits.refit()
        for name, figure in self.figures.items():
            figure.set(self._written(figures.total, name))
        seconds, bet = ratings.add_up(rating for _shift, rating in figures.ratings)
        if bet is not None:
            time, average = written(seconds, "duration", self._zone), money.show(bet)
            self.rated.setText(_("Rated: {time}, average bet {amount}").format(time=time, amount=average))
            self.rated.show()

    def _written(self, play: PersonTotals, name: str) -> str:
        """At a books-only table only the buy-ins are known."""
        value = play.buy_ins if name == "buy_ins" else play.if_keyed(getattr(play, name))
        return written(value, _FIGURES[name][1], self._zone, symbol=True)
