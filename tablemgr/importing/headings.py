"""What a list's headings and roles mean, in English, Italian and French."""

import re
from collections.abc import Sequence
from itertools import islice
from typing import Literal, NamedTuple, TypeAlias

from tablemgr.store.checks import LONGEST_NAME, folded
from tablemgr.store.events import Role

ListKind: TypeAlias = Literal["players", "staff"]
Field: TypeAlias = Literal["full", "first", "last", "name", "person", "card", "number", "role", "licence"]
"""A `name` may be the whole or a part. A `person` column, such as Player, is read for want of any other name,
and a `number`, such as ID, for want of a card."""

# The patterns are for text without case, accents, spaces or punctuation.
_OF = "of|the|s|d|di|del|della|dello|dell|de|du|la|l"
_NUMBER = "number|numero|num|nbr|nro|nr|no|n|id|identifiant|code|codice|cod"
_SCHEME = (
    "loyalty|membership|club|casino|fidelity|fedelta|fidelite|vip|gaming|gioco|jeu"
    "|rewards?|account|conto|compte"
)
_PERSON: dict[ListKind, str] = {
    "players": "player|customer|client[ei]?|guest|member|patron|giocator[ei]|ospit[ei]|socio?|joueur|membre"
    "|adherent|(card)?holder|titolare|intestatario|titulaire",
    "staff": "staff|employee?|member|dipendent[ei]|impiegat[oi]|personale|personnel|salarie|membre"
    "|collaborat(ore|eur)|operatore",
}
_FIRST = "firstnames?|givennames?|forenames?|christianname|first|prenom|nomedibattesimo"
_LAST = "lastname|surname|familyname|last|cognom[ei]|nomdefamille"
_NAME = "name|nom[ei]?"
_PART = f"({_FIRST}|{_LAST}|{_NAME})s?"
_OF_NAMES: list[tuple[Field, str]] = [
    ("first", _FIRST),
    ("last", _LAST),
    ("full", f"fullname|nomecompleto|nomcomplet|nominativ[oi]|{_PART}(and|et|e)?{_PART}"),
    ("name", _NAME),
]
_CARDS: list[tuple[Field, str]] = [("card", "card|tesser[ae]|tesserino|cart[ae]"), ("card", "badge")]
_OF_KIND: dict[ListKind, list[tuple[Field, str]]] = {
    "players": _CARDS,
    "staff": [
        ("licence", "licen[cs]e|licenza|agrement"),
        ("licence", "patentino|permit"),
        ("role", "role|ruolo"),
        ("role", "position|job|jobtitle|function|mansione|qualifica|funzione|incarico|fonction|poste"),
        *_CARDS,
    ],
}
_ROLES: dict[Role, str] = {
    "trainee": "trainee|apprentice|alliev[oa]|apprendista|tirocinante|stagiaire|apprentie?|eleve",
    "dealer": "(senior|junior)?(dealer|croupier)|croupiere|mazziere",
    "supervisor": "(floor|pit|table)?supervisor|inspector|pitboss|ispettore|ispettrice|supervisore|capotavolo"
    "|chef(fe)?de(table|partie)|superviseur|superviseuse|inspecteur|inspectrice",
    "manager": "manager|director|direttore|direttrice|directeur|directrice",
    "auditor": "auditor|revisor[ea]|auditeur|auditrice",
}


class KnownHeading(NamedTuple):
    rank: int
    """Of two columns for one field, the lower is read."""
    column: int
    field: Field


def _patterns(kind: ListKind) -> list[tuple[Field, re.Pattern[str]]]:
    """The surest first."""
    person = _PERSON[kind]
    whose, which = f"({_OF}|{person}){{0,4}}", f"({_OF}|{person}|{_SCHEME}|{_NUMBER}){{0,5}}"
    found: list[tuple[Field, str]] = [(field, f"{whose}({words}){whose}") for field, words in _OF_NAMES]
    found += [("person", f"(titolare|intestatario|titulaire)({_OF}){{0,2}}(tessera|cart[ae])|cardholder")]
    for field, words in _OF_KIND[kind]:
        numbered = f"{which}({_NUMBER}){which}({words}){which}|{which}({words}){which}({_NUMBER}){which}"
        found += [(field, numbered), (field, f"{which}({words}){which}")]
    found += [
        ("person", "(display|legal|contact|account)name"),
        ("person", f"({person}){{1,2}}(?<!i)"),
        ("person", f"({person}){{1,2}}s?"),
    ]  # a plural may be a title
    if kind == "players":
        owner = f"({person}|{_SCHEME})"
        found += [
            ("card", f"({_NUMBER})({_OF})?{owner}{{1,2}}|{owner}{{1,2}}({_NUMBER})"),
            ("number", _NUMBER),
        ]
    return [(field, re.compile(pattern)) for field, pattern in found]


_PATTERNS = {kind: _patterns(kind) for kind in _PERSON}
_IDENTITY_CARD = re.compile("idcard.*")


def _letters(text: str) -> str:
    return (
        re.sub(r"\(.*\)|\[.*\]|[\W_]", "", folded(text.replace("#", "no")))
        if len(text) <= LONGEST_NAME
        else ""
    )


def headings(cells: Sequence[str], kind: ListKind) -> list[KnownHeading]:
    """The cells that are known headings, the surest first."""
    found: list[KnownHeading] = []
    for column, text in enumerate(cells):
        # A heading may be given in several languages, as in “Card / Tessera”.
        wordings = dict.fromkeys((text, text.partition("/")[0]))
        found += islice(
            (
                KnownHeading(rank, column, field)
                for letters in map(_letters, wordings)
                if letters and not _IDENTITY_CARD.match(letters)
                for rank, (field, pattern) in enumerate(_PATTERNS[kind])
                if pattern.fullmatch(letters)
            ),
            1,
        )
    return sorted(found)


def is_about(title: str, kind: ListKind) -> bool:
    """Whether a sheet's title names that kind of people."""
    return bool(re.search(_PERSON[kind], _letters(title)))


def role_called(text: str) -> Role | None:
    return next((role for role, words in _ROLES.items() if re.fullmatch(words, _letters(text))), None)
