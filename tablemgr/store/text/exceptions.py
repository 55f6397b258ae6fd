"""Each kind of exception in a sentence."""

from typing import assert_never

from tablemgr import money
from tablemgr.games import game
from tablemgr.games.words import mispay_text, ruling_text
from tablemgr.i18n import _, labelled, ngettext
from tablemgr.play.events import Flagged, RoundEvent
from tablemgr.play.words import flag_text
from tablemgr.store import checks, events
from tablemgr.store.books import Books
from tablemgr.store.books_only import game_title
from tablemgr.store.rows import ExceptionRow
from tablemgr.store.stations import station_name
from tablemgr.store.text.changes import between_text, is_void, voided_text
from tablemgr.store.text.words import (
    EXCEPTION_KINDS,
    FIGURES,
    MARKS,
    MOVEMENT_KINDS,
    ROLES,
    before_and_after,
    house_changes,
    lost_text,
    rating_text,
    reader_text,
    terms_changes,
)


def exception_text(row: ExceptionRow, books: Books) -> str:
    """What happened, without its note, time or signers."""
    if isinstance(row.event, Flagged):
        text = flag_text(row.event, game(books.shift(row.shift).game).wording)
        returned = voided_text(row, books) if is_void(row.event) else ""
        return f"{text}. {returned}" if returned else text
    return _event_text(row.event, books) or _(EXCEPTION_KINDS[row.kind])


def refusal_text(row: ExceptionRow, books: Books) -> str:
    """Who would not approve it, and why. Empty unless somebody refused."""
    if not row.declined_at:
        return ""
    return _("Not approved by {name}: {reason}").format(
        name=books.person(row.declined_by).name, reason=books.note(row.decline_note) or _("Erased")
    )


def _event_text(event: events.AnyEvent, books: Books) -> str:
    if isinstance(event, RoundEvent | events.RoutineEvent):
        return ""
    show = money.show
    match event:
        case events.NotKeyed(rounds=count):
            text = ngettext(
                "{count} round was dealt but not keyed", "{count} rounds were dealt but not keyed", count
            )
            return text.format(count=count)
        case events.SupervisorCalled():
            return _("A supervisor was called to the table")
        case events.ClockSetBack() | events.StationClockSetBack(number=0):
            return _set_back_text(event.seconds)
        case events.StationClockSetBack():
            return labelled(station_name(books, event.number), _set_back_text(event.seconds))
        case events.Counted(earlier_variance=int(earlier), expected=int(expected)):
            text = _("The closer was counted again, and its over or short went from {before} to {after}")
            if event.kind == "spot":
                text = _("At a spot count, the over or short went from {before} to {after}")
            after = checks.total(event.chips) - expected
            text = text.format(before=show(earlier, signed=True), after=show(after, signed=True))
            return f"{text}. {between_text(event.between, books)}" if event.between else text
        case events.DealerChanged():
            text = _("The dealer gave the table to {name} without their PIN, and kept the keys")
            return text.format(name=books.person(event.dealer).name)
        case events.DropCounted() | events.TipsCounted():
            own = _("Counted by somebody who dealt or signed the close, since nobody else could")
            return f"{_box_text(event)}. {own}" if event.counter == "party" else _box_text(event)
        case events.Counted():
            opener = show(checks.total(event.chips) - event.moved)
            if event.replaces is not None:
                text = _("The opener was changed from {before} to {after} after play began")
                return text.format(before=show(event.replaces), after=opener)
            if event.expected in (None, checks.total(event.chips) - event.moved):
                return _("The dealer counted an opener of {opener} alone").format(opener=opener)
            text = _("The opener is {opener}, but the last closer was {closer}")
            return text.format(opener=opener, closer=show(event.expected or 0))
        case events.ShiftClosed(closer=int(closer), expected=int(expected)):
            text = (
                _("The closer is {amount} over") if closer > expected else _("The closer is {amount} short")
            )
            text = text.format(amount=show(abs(closer - expected)))
            unseen = _("{difference}. It was closed with no supervisor who had not dealt")
            return unseen.format(difference=text) if event.unseen else text
        case events.ShiftClosed():
            return _("The shift was closed with no opener counted, so it has no over or short")
        case events.Voided():
            movement = books.movement(event.target)
            text = _("Voided: {kind} {slip}, {amount}") if movement.slip else _("Voided: {kind}, {amount}")
            return text.format(
                kind=_(MOVEMENT_KINDS[movement.kind]), slip=movement.slip, amount=show(movement.amount)
            )
        case events.Ruled():
            return ruling_text(event.verdict, event.fault)
        case events.Adjusted(payment=events.WagerPayment() as payment):
            return mispay_text(payment.box, payment.due, payment.paid)
        case events.Adjusted(amount=amount):
            if event.kind == "mispay":
                gained, lost = _("A bettor was overpaid by {amount}"), _("A bettor was left {amount} short")
            else:
                gained, lost = _("{amount} was paid to a bettor"), _("{amount} was collected from a bettor")
            return (gained if amount > 0 else lost).format(amount=show(abs(amount)))
        case events.Amended():
            was, now = (_("not counted") if one is None else show(one) for one in (event.before, event.after))
            return before_and_after(_(FIGURES[event.figure]), was, now)
        case events.HouseSet():
            return "; ".join(house_changes(event.before or event.house, event.house))
        case events.TermsSet():
            changes = "; ".join(terms_changes(event.before or event.terms, event.terms))
            return _("{table}. {changes}").format(table=books.table(event.table).name, changes=changes)
        case events.TableSet(added=True):
            return _("{table} was added").format(table=event.name)
        case events.TableSet(active=True):
            return _("A table is now in use as {table}").format(table=event.name)
        case events.TableSet():
            return _("{table} was taken out of use").format(table=event.name)
        case events.BooksOnlySet(game=""):
            return _("{table} is now keyed card by card").format(table=books.table(event.table).name)
        case events.BooksOnlySet():
            text = _("{table} is now books only: {game}")
            return text.format(table=books.table(event.table).name, game=game_title(event.game))
        case events.Rated():
            return _rating_change(event, books)
        case events.CameraSet(live=True):
            text = _("The camera at {table} went live. Cards compared: {compared}; disagreements: {faults}")
            return text.format(
                table=books.table(event.table).name, compared=event.compared, faults=event.faults
            )
        case events.CameraSet():
            return _("The camera at {table} went back on trial").format(table=books.table(event.table).name)
        case events.ReaderSet():
            return f"{books.table(event.table).name}. {reader_text(event)}"
        case events.StationJoined():
            return _("{station} joined the server").format(station=station_name(books, event.number))
        case events.EntriesLost():
            return lost_text(event.count, event.until, books)
        case events.StationLost():
            return _("{station} was declared lost").format(station=station_name(books, event.number))
        case events.TableMoved():
            return _("{table} was given to {station}").format(
                table=books.table(event.table).name, station=station_name(books, event.station)
            )
        case events.UnsentRuled():
            return _("A ruling was made on entries that arrived after their table had been moved")
        case events.StaffSet():
            text = _("{name} now has the role {role}") if event.active else _("{name} was deactivated")
            return text.format(name=books.person(event.staff).name, role=_(ROLES[event.role]))
        case events.StaffRenamed():
            return _("A member of staff was renamed, and is now {name}").format(
                name=books.person(event.staff).name
            )
        case events.PinSet():
            recovered = _("The PIN of {name} was replaced from the command line, with nobody signed in")
            text = recovered if event.recovered else _("The PIN of {name} was changed")
            return text.format(name=books.person(event.staff).name)
        case events.BettorNamed():
            was, now = (
                books.player(one).label if one else _("nobody") for one in (event.before, event.player)
            )
            text = _("A bettor's settled wagers were moved from {before} to {after}")
            return text.format(before=was, after=now)
        case events.PlayerChanged(change="erased"):
            return _("A player's name and card number were erased")
        case events.PlayerChanged():
            return _("A player's details were corrected: {name}").format(
                name=books.player(event.player).label
            )
        case events.PlayersImported(corrected=True):
            return ngettext(
                "An imported list corrected the details of {count} player",
                "An imported list corrected the details of {count} players",
                len(event.players),
            ).format(count=len(event.players))
        case events.PlayersImported():
            text = ngettext(
                "{count} player was imported", "{count} players were imported", len(event.players)
            )
            return text.format(count=len(event.players))
        case events.LicenceSet():
            return _("The licence number of {name} was changed").format(name=books.person(event.staff).name)
        case events.PlayerMerged(player=""):
            return _("{name} is a separate player again").format(name=books.player(event.duplicate).label)
        case events.PlayerMerged():
            return _("{duplicate} was merged into {name}").format(
                duplicate=books.player(event.duplicate).label, name=books.player(event.player).label
            )
        case events.PlayerMarked():
            mark = _(MARKS[event.kind]) if event.kind else _("Neither watched nor excluded")
            return labelled(books.player(event.player).label, mark)
        case events.NoteChanged():
            return _("A note was erased") if event.erased else _("A note was corrected")
    assert_never(event)


def _box_text(count: events.DropCounted | events.TipsCounted) -> str:
    amount = money.show(count.amount)
    match count:
        case events.DropCounted(buy_ins=int(buy_ins)):
            text = _("The counted drop is {drop}, but the recorded buy-ins are {buy_ins}")
            return text.format(drop=amount, buy_ins=money.show(buy_ins))
        case events.TipsCounted(short=True):
            text = _("The tip box held {amount}, but {keyed} was keyed")
            return text.format(amount=amount, keyed=money.show(count.keyed))
    return labelled(_("Counted drop") if isinstance(count, events.DropCounted) else _("Tip box"), amount)


def _set_back_text(seconds: int) -> str:
    hours, minutes = divmod(seconds // 60, 60)
    text = _("The clock went back by at least {hours} h {minutes} min")
    return text.format(hours=hours, minutes=f"{minutes:02}")


def _rating_change(event: events.Rated, books: Books) -> str:
    now = rating_text(event.play, books)
    if event.before:
        return before_and_after(_("Mended"), rating_text(event.before, books), now)
    return labelled(_("Void") if event.void else _("Added after the close"), now)
