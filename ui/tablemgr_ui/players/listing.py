"""The list of players. Figures are read only for the rows that come into view."""

from collections.abc import Callable
from functools import partial
from typing import Literal, TypeAlias

from PySide6.QtCore import QTimer
from PySide6.QtGui import QResizeEvent

from tablemgr import money
from tablemgr.games.view import Tone
from tablemgr.i18n import N_, _, pgettext
from tablemgr.overview.players import PlayersNow, PlayerSummary, summaries
from tablemgr.pit.access import Permission
from tablemgr.regions import day_in_figures
from tablemgr.store import cash, marks, player_search
from tablemgr.store.cash import CashTotal
from tablemgr.store.rows import Player, PlayerMark
from tablemgr.store.text.people import check_status, mark_text
from tablemgr_ui.kit import ListColumn, TableView
from tablemgr_ui.players.reading import read
from tablemgr_ui.shell.session import Session

View: TypeAlias = Literal["everyone", "playing", "marked", "cash"]
_VIEWS: dict[View, str] = {
    "everyone": N_("Everyone"),
    "playing": N_("Playing now"),
    "marked": N_("Excluded or watched"),
    "cash": N_("Cash today"),
}
_FOR_DEALERS = ("name", "card", "last")
_OF_CASH = ("cash_in", "chips_out", "check")
_OF_PLAY = ("card", "visits", "buy_ins", "result")
_SPARE = ("visits", "buy_ins", "result", "last")
"""The order in which columns give way, rather than have a card number or a status cut short."""


class PlayerList(TableView[Player]):
    def __init__(self, session: Session) -> None:
        self._session, self.now = session, PlayersNow({}, {}, [])
        self._marks: dict[str, PlayerMark] = {}
        self._summaries: dict[str, PlayerSummary | None] = {}
        """None while it is on its way."""
        self._wanted: list[str] = []
        self._view: View = "everyone"
        self._offered: list[str] = []
        figure, of_cash = self._figure, self._of_cash
        self._named: dict[str, ListColumn[Player]] = {
            "name": ListColumn(_("Name"), lambda player: player.name, stretch=True),
            "card": ListColumn(pgettext("a player's card", "Card"), lambda player: player.card),
            "mark": ListColumn(_("Status"), lambda one: mark_text(self._marks.get(one.id)), tone=self._tone),
            "last": ListColumn(_("Last visit"), self._last_visit, figures=True, tone=self._last_tone),
            "visits": ListColumn(_("Visits"), figure(lambda own: str(own.visits)), figures=True),
            "buy_ins": ListColumn(_("Buy-ins"), figure(lambda own: money.show(own.buy_ins)), figures=True),
            "result": ListColumn(_("Result"), figure(_result), figures=True),
            "cash_in": ListColumn(_("Cash in"), of_cash(lambda own: money.show(own.cash_in)), figures=True),
            "chips_out": ListColumn(
                _("Chips out"), of_cash(lambda own: money.show(own.chips_out)), figures=True
            ),
            "check": ListColumn(_("Identity"), of_cash(lambda own: check_status(own)[1])),
        }
        super().__init__(_("Players"), list(self._named.values()))
        self._reading = QTimer(self, singleShot=True)
        self._reading.timeout.connect(self._read_wanted)

    @property
    def _may_read(self) -> bool:
        return self._session.pit.access.may(Permission.REPORTS)

    def views(self) -> dict[View, str]:
        """Those that this house and this person have a use for."""
        books = self._session.pit.books
        used = {
            "marked": self._may_read and marks.are_used(books),
            "cash": self._may_read and cash.is_used(books),
        }
        return {view: _(title) for view, title in _VIEWS.items() if used.get(view, True)}

    def forget(self) -> None:
        """For when the records may have changed."""
        self._summaries, self._wanted = {}, []
        self._marks = marks.standing(self._session.pit.books) if self._may_read else {}

    def fill(self, view: View, text: str) -> None:
        books, chosen = self._session.pit.books, self.current() if view == self._view else None
        self._view = view
        hidden = {*(_OF_PLAY if view == "cash" else _OF_CASH), *(() if self._marks else ("mark",))}
        self._offered = [
            name for name in (self._named if self._may_read else _FOR_DEALERS) if name not in hidden
        ]
        self.empty = _("No player matches") if text or view != "everyone" else _nobody_yet()
        if view == "everyone":
            find = self._session.pit.players.find
            self.records.set_source(lambda listed, limit: find(text, len(listed) + limit)[len(listed) :])
        elif view == "cash":
            self.records.set_rows(self._by_cash(text))
        else:
            among = self.now.playing if view == "playing" else self._marks
            self.records.set_rows(player_search.matching(books.database, text, None, among))
        self.refit()
        ids = [player.id for player in self.records.rows]
        self.selectRow(ids.index(chosen.id) if chosen and chosen.id in ids else 0)

    def refit(self) -> None:
        for given_up in range(len(_SPARE) + 1):
            for index, name in enumerate(self._named):
                self.setColumnHidden(index, name not in self._offered or name in _SPARE[:given_up])
            super().refit()
            if not self.is_cramped:
                break

    def resizeEvent(self, event: QResizeEvent) -> None:
        super().resizeEvent(event)
        self.refit()

    def _by_cash(self, text: str) -> list[Player]:
        """The day's named players, the largest amount first."""
        today = self.now.cash_today
        found = player_search.matching(self._session.pit.books.database, text, None, today)
        return sorted(found, key=lambda one: -max(today[one.id].cash_in, today[one.id].chips_out))

    def mark_of(self, player: Player) -> PlayerMark | None:
        return self._marks.get(player.id)

    def _tone(self, player: Player) -> Tone:
        return mark_tone(self.mark_of(player))

    def _last_visit(self, player: Player) -> str:
        if tables := self.now.playing.get(player.id):
            return _("Now at {table}").format(table=tables)
        return self._figure(_last_day)(player)

    def _last_tone(self, player: Player) -> Tone:
        return "pay" if player.id in self.now.playing else "plain"

    def _of_cash(self, text: Callable[[CashTotal], str]) -> Callable[[Player], str]:
        return lambda player: text(total) if (total := self.now.cash_today.get(player.id)) else ""

    def _figure(self, text: Callable[[PlayerSummary], str]) -> Callable[[Player], str]:
        def cell(player: Player) -> str:
            if player.id not in self._summaries and self._may_read:
                self._summaries[player.id] = None
                self._wanted.append(player.id)
                self._reading.start()
            summary = self._summaries.get(player.id)
            return text(summary) if summary and summary.visits else ""

        return cell

    def _read_wanted(self) -> None:
        wanted, self._wanted = self._wanted, []
        if wanted:
            read(
                self,
                self._session,
                partial(self._show_summaries, self._summaries),
                summaries,
                wanted,
                self._session.pit.access.reader,
            )

    def _show_summaries(self, held: dict[str, PlayerSummary | None], found: dict[str, PlayerSummary]) -> None:
        held.update(found)
        self.refit()


def mark_tone(mark: PlayerMark | None) -> Tone:
    return "take" if mark and mark.kind == "excluded" else "warning"


def _nobody_yet() -> str:
    return _("Nobody is listed. Add a player here, or touch a bettor on the felt to name them.")


def _last_day(summary: PlayerSummary) -> str:
    return day_in_figures(summary.last_day) if summary.last_day else ""


def _result(summary: PlayerSummary) -> str:
    return "" if summary.result is None else money.show(summary.result, signed=True, cents=True)
