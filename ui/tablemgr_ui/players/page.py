"""The house's players: find one, see their play, and correct or erase their name."""

from collections.abc import Callable
from functools import partial

from PySide6.QtCore import QEvent, QObject, Qt
from PySide6.QtGui import QKeyEvent
from PySide6.QtWidgets import QGridLayout, QWidget

from tablemgr import money
from tablemgr.i18n import N_, _
from tablemgr.pit.access import Permission
from tablemgr.reports.document import Kind
from tablemgr.reports.figures.player import player_figures
from tablemgr.reports.figures.wagers import PersonTotals
from tablemgr.reports.values import day_text, written
from tablemgr.store.rows import Player, ShiftRow
from tablemgr_ui.kit import (
    Button,
    Card,
    Label,
    ListColumn,
    NoticeBar,
    Stat,
    TableView,
    TextField,
    column,
    row,
)
from tablemgr_ui.players.dialogs import EraseDialog, PlayerDialog
from tablemgr_ui.shell.session import Session

_FIGURES: dict[str, tuple[str, Kind]] = {
    "seconds": (N_("Time played"), "duration"),
    "rounds": (N_("Rounds"), "number"),
    "average_bet": (N_("Average bet"), "average"),
    "wagered": (N_("Wagered"), "money"),
    "buy_ins": (N_("Buy-ins"), "money"),
    "result": (N_("Player’s result"), "result"),
}


class PlayersPage(QWidget):
    def __init__(self, session: Session) -> None:
        super().__init__()
        self._session, self.notice = session, NoticeBar()
        self.search = TextField(placeholder=_("Find a name or a card number"))
        self.search.setAccessibleName(self.search.placeholderText())
        columns: list[ListColumn[Player]] = [
            ListColumn(_("Name"), lambda player: player.name, stretch=True),
            ListColumn(_("Card number"), lambda player: player.card),
        ]
        empty = _("Nobody is listed. Add a player here, or touch a bettor on the felt to name them.")
        self.players = TableView(_("Players"), columns, empty)
        self.name, self.about = Label(kind="title", wrap=True), Label(kind="muted", wrap=True)
        self.figures = {name: Stat(_(title)) for name, (title, _kind) in _FIGURES.items()}
        grid = QGridLayout()
        grid.setVerticalSpacing(12)
        for index, figure in enumerate(self.figures.values()):
            grid.addWidget(figure, *divmod(index, 3))
        self.add_button = Button(
            _("Add a player"), lambda: PlayerDialog(self, session, None, self._find).open()
        )
        self.statement_button = Button(_("Statement"), partial(self._do, self._statement), "primary")
        self.correct_button = Button(_("Correct"), partial(self._do, self._correct))
        self.erase_button = Button(_("Erase"), partial(self._do, self._erase), "danger")
        buttons = row(self.statement_button, self.correct_button, None, self.erase_button)
        visits: list[ListColumn[tuple[ShiftRow, PersonTotals]]] = [
            ListColumn(_("Gaming day"), lambda visit: day_text(visit[0].day)),
            ListColumn(_("Table"), lambda visit: visit[0].table_name, stretch=True),
            ListColumn(_("Rounds"), lambda visit: str(visit[1].rounds), figures=True),
            ListColumn(
                _("Result"), lambda visit: money.show(visit[1].result, signed=True, cents=True), figures=True
            ),
        ]
        self.visits = TableView(_("Their shifts"), visits, _("No play is recorded under this name."))
        details = Card("", self.name, self.about, grid, self.visits, None, buttons)
        details.body.setStretch(3, 100)
        sides = row(Card("", row(self.search, self.add_button), self.players), details)
        sides.setStretch(0, 1)
        sides.setStretch(1, 1)
        self.setLayout(column(self.notice, sides))
        self.setFocusProxy(self.search)
        self.search.textChanged.connect(self.refresh)
        self.search.installEventFilter(self)
        self.players.chosen.connect(self._show)
        self.players.opened.connect(self.statement_button.click)

    def refresh(self) -> None:
        books, text, chosen = self._session.pit.books, self.search.text(), self.players.current()
        self.players.records.set_source(
            lambda listed, limit: books.players(text, len(listed) + limit)[len(listed) :]
        )
        ids = [player.id for player in self.players.records.rows]
        self.players.selectRow(ids.index(chosen.id) if chosen and chosen.id in ids else 0)
        if not ids:
            self._show(None)

    def _find(self, player: Player) -> None:
        if player not in self.players.records.rows:
            self.search.setText(player.label)
        if player in self.players.records.rows:
            self.players.selectRow(self.players.records.rows.index(player))

    def _show(self, player: Player | None) -> None:
        pit = self._session.pit
        reports = player is not None and pit.access.may(Permission.REPORTS)
        self.name.setText(player.label if player else _("No player chosen"))
        self.statement_button.setEnabled(reports)
        self.correct_button.setEnabled(player is not None)
        self.erase_button.setEnabled(player is not None and pit.access.may(Permission.MANAGE))
        for part in (*self.figures.values(), self.visits):
            part.setVisible(reports)
        if player is None or not reports:
            self.about.setText(_("A player's figures are for supervisors and managers.") if player else "")
            return
        self.about.setText(_("Over every shift, back bets included."))
        figures = player_figures(pit.books, player.id, None, None)
        self.visits.records.set_rows(list(reversed(figures.by_shift.items())))
        for name, (_title, kind) in _FIGURES.items():
            self.figures[name].set(written(getattr(figures.total, name), kind, pit.house.zone, symbol=True))

    def _do(self, action: Callable[[Player], object]) -> None:
        with self.notice.catching():
            if player := self.players.current():
                action(player)

    def _statement(self, player: Player) -> None:
        from tablemgr.reports.requests import PlayerStatement
        from tablemgr_ui.reports.preview import show_report

        self._session.pit.access.require(Permission.REPORTS)
        show_report(self, self._session.server.best_source, PlayerStatement(player.id))

    def _correct(self, player: Player) -> None:
        PlayerDialog(self, self._session, player, self._find).open()

    def _erase(self, player: Player) -> None:
        EraseDialog(self, self._session, player, self.search.clear).open()

    def eventFilter(self, watched: QObject, event: QEvent) -> bool:
        """The list follows the arrows and Enter while the search keeps the focus."""
        wanted = (Qt.Key.Key_Down, Qt.Key.Key_Up, Qt.Key.Key_Return, Qt.Key.Key_Enter)
        if isinstance(event, QKeyEvent) and event.type() == QEvent.Type.KeyPress and event.key() in wanted:
            self.players.keyPressEvent(event)
            return True
        return False
