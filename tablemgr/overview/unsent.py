"""What a station keyed after its table had been moved, in words, for the supervisor who must rule on it."""

from datetime import datetime

from tablemgr import games, money
from tablemgr.games.words import Wording, command_text
from tablemgr.i18n import N_, _
from tablemgr.play import events as rounds
from tablemgr.play.words import flag_text
from tablemgr.records import Event, Record
from tablemgr.store import checks, events, stations
from tablemgr.store.books import Books, NotFound
from tablemgr.store.stations import Unsent
from tablemgr.store.text import words

_OTHER = N_("Another entry")
_TITLES: dict[type, str] = {
    rounds.Opened: N_("Round opened"),
    rounds.Undone: N_("Undone"),
    rounds.Redone: N_("Redone"),
    rounds.Mended: N_("Mended"),
    rounds.Unsettled: N_("Settlement withdrawn"),
    events.ShiftOpened: N_("Shift opened"),
    events.ShiftClosed: N_("Shift closed"),
    events.DealerChanged: N_("Dealer change"),
    events.BettorNamed: N_("Bettor named"),
    events.BettorAway: N_("Sitting out or waiting to bet"),
    events.SupervisorCalled: N_("Supervisor called"),
    events.ClockSetBack: N_("Clock set back"),
    events.NotKeyed: N_("Rounds not keyed"),
    events.TermsSet: N_("Rules and limits"),
    events.Voided: N_("Voided"),
    events.Approved: N_("Approved"),
    events.Declined: N_("Approval refused"),
    events.Rated: N_("Rating"),
    events.Noted: N_("Note"),
    events.NoteChanged: _OTHER,
    events.DropCounted: _OTHER,
    events.TipsCounted: _OTHER,
    events.Amended: _OTHER,
    events.CaseOpened: _OTHER,
    events.CaseUpdated: _OTHER,
    events.Ruled: _OTHER,
}


class UnsentLine(Record, frozen=True):
    at: datetime
    keyed_by: str
    round: int | None
    text: str
    amount: str
    """Empty unless chips moved or were counted."""


class UnsentEntries(Record, frozen=True):
    group: Unsent
    table: str
    lines: tuple[UnsentLine, ...]


def _text_and_amount(event: Event, wording: Wording) -> tuple[str, str]:
    """The words for a `TableEvent` or a `DeskEvent`. No other kind is ever set aside."""
    match event:
        case rounds.Played():
            return "; ".join(command_text(command, wording=wording) for command in event.commands), ""
        case rounds.Settled(result=result) if not result.void:
            if result.bank:
                return _("Settled: the bank's result"), money.figure(result.bank_net, signed=True)
            return _("Settled: the house's result"), money.show(result.bank_net, signed=True)
        case rounds.Settled():
            return _("Void"), ""
        case rounds.Flagged():
            return flag_text(event, wording), ""
        case events.BoughtIn():
            return _(words.MOVEMENT_KINDS["buy-in"]), money.show(event.amount)
        case events.Tipped():
            return _(words.MOVEMENT_KINDS["tip"]), money.show(event.amount)
        case events.ColouredUp():
            return _(words.MOVEMENT_KINDS["colour-up"]), money.show(event.amount)
        case events.ChipsTaken():
            return _(words.MOVEMENT_KINDS["left"]), money.show(event.amount)
        case events.Adjusted():
            return _(words.MOVEMENT_KINDS[event.kind]), money.show(event.amount, signed=True)
        case events.SlipWritten():
            total = checks.total(event.chips)
            return f"{_(words.MOVEMENT_KINDS[event.kind])} {event.slip}", money.show(total)
        case events.Counted():
            return _(words.COUNT_KINDS[event.kind]), money.show(checks.total(event.chips))
    return _(_TITLES[type(event)]), ""


def evidence(books: Books, unsent_id: str) -> UnsentEntries:
    with books.snapshot():
        group = next((each for each in stations.unsent(books) if each.id == unsent_id), None)
        if group is None:
            raise NotFound(_("More entries have just arrived from that station. Open the alert again."))
        names, table = books.staff_names(), books.table(group.table_id)
        wording = games.game(table.terms.game).wording
        lines = (
            UnsentLine(
                at, names.get(keyed_by, ""), getattr(event, "round", None), *_text_and_amount(event, wording)
            )
            for _stream, _sequence, at, keyed_by, _shift, event in stations.unsent_entries(books, group)
        )
        return UnsentEntries(group, table.name, tuple(lines))
