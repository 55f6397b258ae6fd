"""The pit's records in words. The values of the tables here are catalogue keys: pass them through `_`."""

from collections.abc import Iterator
from datetime import UTC
from typing import assert_never

from tablemgr import money
from tablemgr.games import game
from tablemgr.games.state import Terms
from tablemgr.games.words import mispay_text, ruling_text
from tablemgr.i18n import N_, _, labelled, ngettext
from tablemgr.journal.columns import from_milliseconds
from tablemgr.play.events import Flagged, RoundEvent
from tablemgr.regions import region_name
from tablemgr.store import checks, events
from tablemgr.store.books import Books
from tablemgr.store.books_only import game_title
from tablemgr.store.house import House, time_zone
from tablemgr.store.rows import ExceptionRow
from tablemgr.store.stations import station_name

ROLES = {
    "trainee": N_("Trainee"),
    "dealer": N_("Dealer"),
    "supervisor": N_("Supervisor"),
    "manager": N_("Manager"),
    "auditor": N_("Auditor"),
}
COUNT_KINDS = {"opener": N_("Opener"), "spot": N_("Spot count"), "closer": N_("Closer")}
_ADJUSTMENTS = {
    "mispay": N_("Mispay"),
    "repayment": N_("Repayment"),
    "recovery": N_("Recovery"),
    "payment": N_("Management's payment"),
}
MOVEMENT_KINDS = {
    "buy-in": N_("Buy-in"),
    "fill": N_("Fill"),
    "credit": N_("Credit"),
    "tip": N_("Tip"),
    "colour-up": N_("Colour-up"),
    "left": N_("Left with"),
    **_ADJUSTMENTS,
}
FIGURES = {
    "opener": N_("Opener"),
    "fills": N_("Fills"),
    "credits": N_("Credits"),
    "buy_ins": N_("Buy-ins"),
    "tips": N_("Tips"),
    "game": N_("Win by wagers"),
    "outside": N_("Mispays and other payments"),
    "closer": N_("Closer"),
    "counted_drop": N_("Counted drop"),
}
EXCEPTION_KINDS = {
    "mend": N_("Mend"),
    "reopened": N_("Round reopened"),
    "override": N_("Override"),
    "void": N_("Void round"),
    "remedy": N_("Remedy"),
    "discard": N_("Cards discarded"),
    "not-keyed": N_("Not keyed"),
    "call": N_("Supervisor called"),
    "clock": N_("Clock set back"),
    "opener": N_("Opener"),
    "variance": N_("Over or short"),
    "recount": N_("Recount"),
    "dealer": N_("Dealer change"),
    "drop": N_("Counted drop"),
    "tip-box": N_("Tip box"),
    "own-count": N_("Count not independent"),
    "voided": N_("Voided entry"),
    "amendment": N_("Amendment"),
    "reversal": N_("Taken back"),
    "ruling": N_("Ruling"),
    "pin-recovered": N_("PIN recovered"),
    "settings": N_("Settings"),
    "terms": N_("Rules and limits"),
    "staff": N_("Staff"),
    "player": N_("Player"),
    "note": N_("Note"),
    "station": N_("Station"),
    "lost": N_("Entries lost"),
    "camera": N_("Camera"),
    "reader": N_("Card reader"),
    "rating": N_("Rating"),
    **_ADJUSTMENTS,
}
COUNTERS: dict[events.CounterKind, str] = {
    "blind": N_("Yes"),
    "reader": N_("No: sees reports"),
    "party": N_("No: took part"),
}
"""Whether the count of a box was blind."""
READER_KINDS: dict[events.ReaderKind, str] = {
    "none": N_("None: cards are keyed"),
    "serial": N_("A serial reader: barcode or RFID"),
    "wedge": N_("A scanner that acts as a keyboard"),
    "angel-eye": N_("An Angel Eye shoe (untried)"),
    "camera": N_("A camera beside the shoe"),
}
MARKS: dict[events.MarkKind, str] = {"watched": N_("Watched"), "excluded": N_("Excluded")}
CASE_STATUSES = {
    "open": N_("Open"),
    "surveillance": N_("With surveillance"),
    "withdrawn": N_("Withdrawn"),
    "ruled": N_("Ruled"),
}
HOUSE_SETTINGS = {
    "name": N_("Name"),
    "zone": N_("Time zone"),
    "currency": N_("Currency"),
    "chips": N_("Chips"),
    "language": N_("Language"),
    "region": N_("Numbers and CSV"),
    "day_starts": N_("Gaming day starts"),
    "one_person": N_("One-person house"),
    "variance_threshold": N_("Over or short that needs explaining"),
    "fill_warning": N_("Fill warning"),
    "large_payout": N_("Large payout"),
    "identity_threshold": N_("Threshold for identity checks"),
    "protection_alerts": N_("Game protection alerts"),
    "idle_lock": N_("Minutes before an idle screen locks"),
    "suits_required": N_("Suits required"),
    "picture_days": N_("Days to keep pictures of cards"),
}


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


def exception_text(row: ExceptionRow, books: Books) -> str:
    """What happened, without its note, time or signers."""
    if isinstance(row.event, Flagged):
        from tablemgr.play.words import flag_text
        from tablemgr.store.text.changes import is_void, voided_text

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


def lost_text(count: int, until: int, books: Books) -> str:
    """A loss of entries, the last of which was keyed `until` milliseconds after 1970."""
    zone = time_zone(books.house().zone) if books.is_set_up else UTC
    text = ngettext(
        "At least {count} entry, keyed at {time}, was lost: the records' -wal file was missing or damaged",
        "At least {count} entries, keyed up to {time}, were lost: "
        "the records' -wal file was missing or damaged",
        count,
    )
    return text.format(count=count, time=f"{from_milliseconds(until).astimezone(zone):%Y-%m-%d %H:%M %Z}")


def set_back_text(seconds: int) -> str:
    hours, minutes = divmod(seconds // 60, 60)
    text = _("The clock went back by at least {hours} h {minutes} min")
    return text.format(hours=hours, minutes=f"{minutes:02}")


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
            return set_back_text(event.seconds)
        case events.StationClockSetBack():
            return labelled(station_name(books, event.number), set_back_text(event.seconds))
        case events.Counted(earlier_variance=int(earlier), expected=int(expected)):
            from tablemgr.store.text.changes import between_text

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
            return _change(_(FIGURES[event.figure]), was, now)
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


def _change(what: str, before: str, after: str) -> str:
    return _("{what}: {before} → {after}").format(what=what, before=before, after=after)


def rated_text(count: int) -> str:
    return ngettext("{count} rated", "{count} rated", count).format(count=count)


def rating_text(play: events.RatedPlay, books: Books) -> str:
    local = books.house().local
    text = (
        _("{name}, {time_in} to {time_out}, average bet {amount}")
        if play.time_out
        else _("{name}, from {time_in}, average bet {amount}")
    )
    return text.format(
        name=books.player(play.player).label,
        time_in=f"{local(play.time_in):%H:%M}",
        time_out=play.time_out and f"{local(play.time_out):%H:%M}",
        amount=money.show(play.average_bet),
    )


def _rating_change(event: events.Rated, books: Books) -> str:
    now = rating_text(event.play, books)
    if event.before:
        return _change(_("Mended"), rating_text(event.before, books), now)
    return labelled(_("Void") if event.void else _("Added after the close"), now)


def _house_value(house: House, name: str) -> str:
    match name, getattr(house, name):
        case "chips", chips:
            return " · ".join(map(money.figure, chips))
        case "variance_threshold" | "large_payout", amount:
            return money.show(amount)
        case "identity_threshold", amount:
            return money.show(amount) if amount else _("Off")
        case "region", region:
            return region_name(region)
        case "day_starts", hour:
            return f"{hour:02}:00"
        case "fill_warning", share:
            return _("{number}%").format(number=share)
        case (str(), bool(value)):
            return _("Yes") if value else _("No")
    return str(getattr(house, name))


def reader_text(event: events.ReaderSet) -> str:
    setup = event.setup
    parts = [_(READER_KINDS[setup.kind])]
    if setup.port:
        title = _("A video stands in for the camera") if setup.kind == "camera" else _("Port")
        parts.append(labelled(title, setup.port))
    if setup.linger is not None:
        span = _("Any code, within {time} ms").format(time=setup.linger) if setup.linger else _("Never")
        parts.append(labelled(_("A repeated code is one card"), span))
    if setup.codes is not None:
        parts.append(labelled(_("Taught codes"), str(setup.codes)))
    if event.recoded:
        parts.append(_("The codes have changed"))
    if event.found:
        parts.append(_("Found in use, not chosen by the person signed in"))
    return ". ".join(parts)


def house_changes(before: House, after: House) -> Iterator[str]:
    for name, title in HOUSE_SETTINGS.items():
        if getattr(before, name) != getattr(after, name):
            yield _change(_(title), _house_value(before, name), _house_value(after, name))


def terms_changes(before: Terms, after: Terms) -> Iterator[str]:
    old, new = game(before.game), game(after.game)
    if old is not new:
        yield _change(_("Game"), _(old.title), _(new.title))
    for title, name in ((_("Minimum"), "minimum"), (_("Maximum"), "maximum")):
        if getattr(before, name) != getattr(after, name):
            yield _change(title, old.amount(getattr(before, name)), new.amount(getattr(after, name)))
    for setting in new.settings if old is new else ():
        was, now = before.settings.get(setting.name), after.settings.get(setting.name)
        if was and now and was != now:
            yield _change(setting.title, setting.label(was), setting.label(now))
    if count := len(after.kept_minimums):
        text = ngettext("{count} bettor keeps a lower minimum", "{count} bettors keep a lower minimum", count)
        yield text.format(count=count)
