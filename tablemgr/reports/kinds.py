"""The kinds of report that the command line and the Reports screen offer."""

from typing import NamedTuple

from tablemgr.i18n import N_, _


class ReportKind(NamedTuple):
    title: str
    options: tuple[str, ...] = ()
    """The options of `tablemgr report` that apply to it."""
    needs_server: bool = True
    """In a pit, it may need entries that this station does not hold."""


KINDS = {
    "shift": ReportKind(N_("Shift report"), ("shift", "every_round", "counter_value")),
    "day": ReportKind(N_("Gaming day"), ("day",)),
    "month": ReportKind(N_("Month to date"), ("day",)),
    "year": ReportKind(N_("Year to date"), ("day",)),
    "accounts": ReportKind(N_("Sheet for the accounts"), ("first", "day")),
    "player": ReportKind(N_("Player’s statement"), ("player", "first", "day")),
    "exceptions": ReportKind(N_("Exception report"), ("first", "day")),
    # The screen lists it only in a house that has had a threshold, or has marked a player.
    "identity": ReportKind(N_("Identity register"), ("first", "day")),
    # The Protection screen makes it, as that is never shown at a live table.
    "protection": ReportKind(N_("Game protection"), ("first", "day")),
    "roles": ReportKind(N_("Staff and roles"), needs_server=False),
    "rules": ReportKind(N_("Rule card"), ("table",), needs_server=False),
    # The table's help prints it.
    "keys": ReportKind(N_("The keys"), ("table",), needs_server=False),
    "slip": ReportKind(N_("Fill and credit slips"), ("slip",)),
    # The screen lists these two once the house has had a slip or a mispay.
    "slips": ReportKind(N_("Register of slips"), ("first", "day")),
    "owed": ReportKind(N_("Still owed")),
    # The screen lists it only at a station that has had a camera on trial.
    "camera": ReportKind(N_("Camera trial"), ("first", "day"), needs_server=False),
}


def title_of(kind: str) -> str:
    return _(KINDS[kind].title)
