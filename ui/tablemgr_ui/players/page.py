"""The Players screen: who waits for a supervisor, the list of players, and what can be done about one."""

from collections.abc import Callable
from functools import partial

from PySide6.QtCore import QTimer
from PySide6.QtGui import QHideEvent, QShowEvent
from PySide6.QtWidgets import QWidget

from tablemgr.i18n import _
from tablemgr.overview.players import PlayersNow, players_now
from tablemgr.pit.access import Permission
from tablemgr.store import cash
from tablemgr.store.rows import Player
from tablemgr_ui.importing.button import ImportButton
from tablemgr_ui.kit import Button, Card, Choice, Label, NoticeBar, column, row, withdraw
from tablemgr_ui.players.attention import AttentionList, CheckDialog
from tablemgr_ui.players.details import PlayerDetails
from tablemgr_ui.players.dialogs import EraseDialog, MarkDialog, PlayerDialog
from tablemgr_ui.players.listing import PlayerList
from tablemgr_ui.players.merging import MergeDialog, SeparateDialog
from tablemgr_ui.players.reading import read
from tablemgr_ui.players.references import ReferencesDialog
from tablemgr_ui.players.search import PlayerSearch
from tablemgr_ui.shell.session import Session

_EVERY = 2000  # milliseconds


class PlayersPage(QWidget):
    def __init__(self, session: Session) -> None:
        super().__init__()
        self._session, self.notice, self._asking = session, NoticeBar(), False
        self.waiting = AttentionList(session, self.notice)
        self.players, self.details = PlayerList(session), PlayerDetails(session)
        self.search, self.view = PlayerSearch(self.players), Choice(self.players.views())
        self.view.setAccessibleName(_("Which players"))
        self.view.setSizeAdjustPolicy(Choice.SizeAdjustPolicy.AdjustToContents)
        self.add_button = Button(
            _("Add a player"), lambda: PlayerDialog(self, session, None, self._find).open()
        )
        self.import_button = ImportButton(self, session, "players", self.notice)
        self.references_button = Button(_("References"), lambda: ReferencesDialog(self, session).open())
        self.offline = Label(
            _("The server is out of reach, so play and cash at other stations are missing here."),
            tone="warning",
            wrap=True,
        )
        top = row(self.search, self.view, stretch={self.search: 1})
        below = row(self.add_button, self.import_button, None, self.references_button, gap=6)
        listed = Card("", top, self.offline, self.players, below)
        self._add_actions()
        sides = row(listed, self.details, stretch={listed: 8, self.details: 5})
        self.setLayout(column(self.notice, self.waiting, sides, margin=12, stretch={sides: 1}))
        self.setFocusProxy(self.search)
        self.search.textChanged.connect(self._fill)
        self.view.currentIndexChanged.connect(self._fill)
        self.players.chosen.connect(self._show)
        self.players.opened.connect(self.statement_button.click)
        self._timer = QTimer(self, interval=_EVERY)
        self._timer.timeout.connect(self._ask)

    def _add_actions(self) -> None:
        session = self._session

        def opening(
            dialog: type[PlayerDialog | MarkDialog | MergeDialog | SeparateDialog],
        ) -> Callable[[], None]:
            return partial(self._do, lambda player: dialog(self, session, player, self._find).open())

        self.statement_button = Button(_("Statement"), partial(self._do, self._statement), "primary")
        self.correct_button = Button(_("Correct"), opening(PlayerDialog))
        self.erase_button = Button(_("Erase"), partial(self._do, self._erase), "danger")
        self.mark_button = Button(_("Exclude or watch"), opening(MarkDialog))
        self.merge_button = Button(_("Merge"), opening(MergeDialog))
        self.separate_button = Button(_("Separate"), opening(SeparateDialog))
        self.check_button = Button(_("Identity check"), partial(self._do, self._check))
        first = self.correct_button, self.merge_button, self.separate_button, self.erase_button
        self.details.body.addLayout(row(self.statement_button, self.mark_button, self.check_button, gap=6))
        self.details.body.addLayout(row(*first, gap=6))
        if session.pit.access.reads_only:
            withdraw(self, self.add_button, self.mark_button, self.check_button, *first)

    def showEvent(self, event: QShowEvent) -> None:
        self._timer.start()

    def hideEvent(self, event: QHideEvent) -> None:
        self._timer.stop()

    def refresh(self) -> None:
        self.view.set_options(self.players.views(), self.view.value())
        self.players.forget()
        self._ask()
        self._fill()

    def _ask(self) -> None:
        server = self._session.server
        self.offline.setVisible(server.joined and not (server.online or server.connecting))
        if not self._asking:
            self._asking = server.online
            read(self, self._session, self._show_now, players_now)

    def _show_now(self, now: PlayersNow) -> None:
        before, self.players.now, self._asking = self.players.now, now, False
        self.waiting.show_waiting(now.waiting)
        changed = {"playing": before.playing != now.playing, "cash": before.cash_today != now.cash_today}
        if changed.get(self.view.value()):
            self._fill()
        elif any(changed.values()):
            self.players.refit()
            self._show_today()

    def _fill(self) -> None:
        manages = self._session.pit.access.may(Permission.MANAGE)
        self.references_button.setVisible(manages and self.view.value() == "cash")
        self.players.fill(self.view.value(), self.search.text())
        if not self.players.records.rows:
            self._show(None)

    def _find(self, player: Player) -> None:
        if player not in self.players.records.rows:
            self.view.set_value("everyone")
            self.search.setText(player.card or player.name)
        if player in self.players.records.rows:
            self.players.selectRow(self.players.records.rows.index(player))

    def _show(self, player: Player | None) -> None:
        pit = self._session.pit
        self.statement_button.setEnabled(player is not None and pit.access.may(Permission.REPORTS))
        self.correct_button.setEnabled(player is not None)
        for button in (self.mark_button, self.merge_button):
            button.setEnabled(player is not None and pit.access.may(Permission.SUPERVISE))
        merged = player and pit.access.may(Permission.SUPERVISE) and pit.books.duplicates_of(player.id)
        self.separate_button.setVisible(bool(merged))
        self.erase_button.setEnabled(player is not None and pit.access.may(Permission.MANAGE))
        self.details.show_player(player, self.players.mark_of(player) if player else None)
        self._show_today()

    def _show_today(self) -> None:
        player, pit = self.players.current(), self._session.pit
        total = self.players.now.cash_today.get(player.id) if player else None
        self.details.show_today(total)
        offered = total and cash.is_used(pit.books) and pit.access.may(Permission.SUPERVISE)
        self.check_button.setVisible(bool(offered))

    def _do(self, action: Callable[[Player], object]) -> None:
        with self.notice.catching():
            if player := self.players.current():
                action(player)

    def _statement(self, player: Player) -> None:
        from tablemgr.reports.requests import PlayerStatement
        from tablemgr_ui.reports.preview import show_report

        self._session.pit.access.require(Permission.REPORTS)
        show_report(
            self,
            self._session.server.best_source,
            PlayerStatement(player.id, reader=self._session.pit.access.reader),
        )

    def _check(self, player: Player) -> None:
        if total := self.players.now.cash_today.get(player.id):
            CheckDialog(self, self._session, total, self._ask).open()

    def _erase(self, player: Player) -> None:
        EraseDialog(self, self._session, player, self.search.clear).open()
