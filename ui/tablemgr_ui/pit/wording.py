"""A table's figures in the few words that a tile has room for."""

from datetime import datetime
from typing import NamedTuple

from tablemgr import games, money
from tablemgr.games.state import Terms
from tablemgr.games.view import Tone
from tablemgr.games.words import tone_of
from tablemgr.i18n import _, ngettext
from tablemgr.money import Cents
from tablemgr.overview.alerts import Alert
from tablemgr.overview.tables import Overview, TableStatus
from tablemgr.reports.values import UNDEFINED, time_text
from tablemgr.store.books_only import game_title
from tablemgr.store.membership import SILENCE
from tablemgr.store.stations import StationRow
from tablemgr.store.text.timeline import joined
from tablemgr.store.text.words import rated_text
from tablemgr_ui.shell.server_badge import IN_TRANSIT

ALERT_TONES: dict[str, Tone] = dict.fromkeys(("excluded", "call", "unsent", "recount", "variance"), "take")


class Caption(NamedTuple):
    """All that a tile shows. While it is equal, the tile is not drawn again."""

    table_id: str
    name: str
    game: str
    limits: str
    contact: str
    """When the table was last heard from."""
    contact_tone: Tone
    alert: str
    alert_tone: Tone
    is_open: bool
    has_shift: bool = False
    dealer: str = ""
    players: str = ""
    pace: str = ""
    rounds: str = ""
    result: str = ""
    result_tone: Tone = "plain"
    drop: str = ""
    """Empty where the bank is a player."""
    in_float: str = ""
    named: str = ""
    curve: tuple[Cents, ...] = ()
    books_only: bool = False

    @property
    def has_rounds(self) -> bool:
        return self.has_shift and not self.books_only


def limits_text(terms: Terms) -> str:
    """The limits with the unit once, on the side where the language puts it: `€10–500` or `10–500 €`."""
    amount, least = games.game(terms.game).amount, money.figure(terms.minimum)
    if amount(terms.minimum).startswith(least):
        return f"{least}–{amount(terms.maximum)}"
    return f"{amount(terms.minimum)}–{money.figure(terms.maximum)}"


def result_text(result: Cents | None) -> str:
    return UNDEFINED if result is None else money.show(result, signed=True)


def alert_tone(alert: Alert) -> Tone:
    return ALERT_TONES.get(alert.kind, "warning")


def answer_label(alert: Alert | None) -> str:
    if alert and alert.kind == "identity":
        return _("See to it")
    return _("Give a ruling…") if alert and alert.kind == "unsent" else _("Acknowledge")


def span_text(seconds: float) -> str:
    for least, text in ((172_800, _("{days} d")), (3600, _("{hours} h")), (60, _("{minutes} min"))):
        if seconds >= least:
            return text.format(
                days=int(seconds // 86_400), hours=int(seconds // 3600), minutes=int(seconds // 60)
            )
    return _("{seconds} s").format(seconds=int(seconds))


def station_state(station: StationRow, stale: float = 0) -> tuple[str, Tone]:
    if station.silent + stale > SILENCE:
        return _("Silent {span}").format(span=span_text(station.silent + stale)), "take"
    if not station.saved:
        return _("Not saving"), "take"
    if station.waiting > IN_TRANSIT:
        return _("{count} not sent").format(count=station.waiting), "warning"
    return _("● Live"), "pay"


def _contact(status: TableStatus, now: datetime, stale: float) -> tuple[str, Tone]:
    if status.station:
        text, tone = station_state(status.station, stale)
        return text, tone if status.is_open else "plain"
    if status.keyed_at is None:
        return "", "plain"
    quiet = (now - status.keyed_at).total_seconds() + stale
    if status.is_open and quiet < 60 and not stale:
        return _("● Live"), "pay"
    return _("{span} ago").format(span=span_text(max(quiet, 0))), "plain"


def caption(status: TableStatus, overview: Overview, stale: float) -> Caption:
    """One table's tile in words. `stale` is the overview's age in seconds, or 0 while it is fresh."""
    table, shift, figures = status.table, status.shift, status.figures
    game = games.game(table.terms.game)
    alert = next((alert for alert in overview.waiting if alert.table_id == table.id), None)
    bare = Caption(
        table.id,
        table.name,
        _(game.title),
        limits_text(table.terms),
        *_contact(status, overview.at, stale),
        alert.title if alert else "",
        alert_tone(alert) if alert else "plain",
        status.is_open,
    )
    if shift.books_only if shift else table.books_only:
        title = game_title(shift.game if shift else table.books_only)
        bare = bare._replace(game=title, limits="", books_only=True)
    if shift is None or figures is None:
        return bare._replace(dealer=_("No shift yet. Open one at the table."))
    takings = figures.takings
    players = ngettext("{count} player", "{count} players", figures.players).format(count=figures.players)
    played = bare._replace(
        has_shift=True,
        dealer=status.dealer,
        players=players,
        pace=_("{rounds}/h").format(rounds=round(figures.pace)) if figures.pace else "",
        rounds=ngettext("{count} round", "{count} rounds", takings.rounds).format(count=takings.rounds),
        named=", ".join(figures.named),
    )
    if shift.books_only:
        played = played._replace(players=rated_text(figures.players), rounds=_("Books only"))
    if shift.closed_at:
        today = (overview.at - shift.closed_at).days < 1
        closed = _("Closed {time}").format(time=time_text(shift.closed_at, overview.zone, dated=not today))
        played = played._replace(dealer=closed, players="")
    if not shift.has_float:
        return played
    uncounted = _("Hidden") if figures.blind else UNDEFINED
    result = takings.if_keyed(takings.win_by_wagers) if takings.win is None else takings.win
    return played._replace(
        result=_("Hidden") if figures.blind else result_text(result),
        result_tone="plain" if figures.blind else tone_of(result or 0),
        drop=money.figure(takings.drop),
        in_float=uncounted if figures.in_float is None else money.figure(figures.in_float),
        curve=figures.curve,
    )


def no_alerts_text(overview: Overview) -> str:
    """What to say when no alert waits. It names the tables whose alerts cannot arrive."""
    names = [
        status.table.name
        for status in overview.tables
        if status.is_open and status.station and station_state(status.station)[1] == "take"
    ]
    if not names:
        count = len(overview.approvals)
        waiting = ngettext("{count} exception awaits approval", "{count} exceptions await approval", count)
        return waiting.format(count=count) if count else _("Nothing needs attention")
    return _("No alert is waiting, but no entries are arriving from {tables}").format(tables=", ".join(names))


def description(shown: Caption) -> str:
    """A tile's whole text in one line, for a screen reader and the tooltip."""
    money_lines = (
        _("Result {amount}").format(amount=shown.result),
        _("Drop {amount}").format(amount=shown.drop),
        _("Float {amount}").format(amount=shown.in_float),
    )
    return joined(
        *(shown.name, shown.alert, shown.game, shown.limits, shown.dealer, shown.players, shown.pace),
        *(money_lines if shown.drop else (shown.rounds,)),
        shown.contact,
    )
