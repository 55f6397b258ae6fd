"""What the records' kinds and settings are called. The tables hold catalogue keys: pass them through `_`."""

from collections.abc import Iterator
from datetime import UTC

from tablemgr import money
from tablemgr.games import game
from tablemgr.games.state import Terms
from tablemgr.i18n import N_, _, labelled, ngettext
from tablemgr.journal.columns import from_milliseconds
from tablemgr.regions import region_name
from tablemgr.store import events
from tablemgr.store.books import Books
from tablemgr.store.house import House, time_zone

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


def before_and_after(what: str, before: str, after: str) -> str:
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
            yield before_and_after(_(title), _house_value(before, name), _house_value(after, name))


def terms_changes(before: Terms, after: Terms) -> Iterator[str]:
    old, new = game(before.game), game(after.game)
    if old is not new:
        yield before_and_after(_("Game"), _(old.title), _(new.title))
    for title, name in ((_("Minimum"), "minimum"), (_("Maximum"), "maximum")):
        if getattr(before, name) != getattr(after, name):
            yield before_and_after(title, old.amount(getattr(before, name)), new.amount(getattr(after, name)))
    for setting in new.settings if old is new else ():
        was, now = before.settings.get(setting.name), after.settings.get(setting.name)
        if was and now and was != now:
            yield before_and_after(setting.title, setting.label(was), setting.label(now))
    if count := len(after.kept_minimums):
        text = ngettext("{count} bettor keeps a lower minimum", "{count} bettors keep a lower minimum", count)
        yield text.format(count=count)
