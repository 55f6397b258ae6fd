"""The sample house's people. All are made up, and their PINs are no secret."""

from typing import NamedTuple

from tablemgr.i18n import _
from tablemgr.store.events import Role
from tablemgr.store.text.words import ROLES


class SignIn(NamedTuple):
    name: str
    role: Role
    pin: str


OTHER_GAMES_DEALERS = ("Renzo Jorioz", "Valeria Cerise")
"""They work the tables that are not blackjack, so that nobody is at two tables at once."""

STAFF = (
    SignIn("Elena Ferrero", "manager", "1111"),
    SignIn("Luc Chanoux", "supervisor", "2222"),
    SignIn("Marta Rollandin", "dealer", "3333"),
    SignIn("Davide Perron", "dealer", "3333"),
    SignIn("Sofia Bionaz", "dealer", "3333"),
    SignIn("Paola Grange", "auditor", "5555"),
    SignIn("Noemi Vuillermoz", "trainee", "4444"),
    SignIn("Karim Benali", "trainee", "4444"),
    SignIn("Giulia Testa", "trainee", "4444"),
    SignIn("Théo Marguerettaz", "trainee", "4444"),
    *(SignIn(name, "dealer", "3333") for name in OTHER_GAMES_DEALERS),
)

PLAYERS = (
    "Anna Conti", "Bruno Galli", "Carla Rey", "Luca Moretti", "Mei Lin", "Paolo D'Angelo",
    "Zoë Lambert", "Иван Петров", "王芳", "Jan Dvořák", "Chiara Neri", "Hugo Favre", "Ingrid Berg",
    "Omar Haddad", "Rita Sala", "Stefano Riva", "Camille Roux", "Marco Villa", "Nadia Greco",
    "Pierre Blanc", "Teresa Fontana", "Ugo Marchetti", "Valérie Morel", "Walter Huber", "Yuki Mori",
    "Franco Serra", "Greta Keller", "Leo Bassi",
)  # fmt: skip


def sign_ins() -> list[str]:
    """A line for each role, with its people and their PIN."""
    lines = []
    for role, pin in dict.fromkeys((person.role, person.pin) for person in STAFF):
        names = ", ".join(person.name for person in STAFF if person.role == role)
        lines.append(_("{role}: {names}. PIN {pin}").format(role=_(ROLES[role]), names=names, pin=pin))
    return lines


def pins_by_role() -> str:
    """Each role's PIN. A role that one person holds names them, since a list of names does not show roles."""
    pins = []
    for role, pin in dict.fromkeys((person.role, person.pin) for person in STAFF):
        first, *others = (person.name for person in STAFF if person.role == role)
        pins.append(f"{_(ROLES[role])}\N{NO-BREAK SPACE}{pin}" + ("" if others else f" ({first})"))
    return _("Sample PINs: {pins}").format(pins=" · ".join(pins))
