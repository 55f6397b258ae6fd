"""How a bet line moves from the main bet to another kind: by stars if they are few, or else from a list."""

from tablemgr.games import dialogue as d
from tablemgr.games.blackjack.rules import Rules
from tablemgr.games.dialogue import Asking
from tablemgr.games.prompt import DIGITS, STAR, PromptKey
from tablemgr.games.state import TIP_BET
from tablemgr.games.words import kind_name
from tablemgr.i18n import _

_MOST_STARS = 3
_TOUCH = "wager:"


def other_kinds(rules: Rules) -> list[str]:
    """What may be staked beside a main bet."""
    return [side.name for side in rules.offered] + ([TIP_BET] if rules.tip_bets else [])


def is_listed(rules: Rules) -> bool:
    return len(other_kinds(rules)) > _MOST_STARS


def keys_to(kind: str, rules: Rules) -> tuple[str, ...]:
    """The keys that lead from the main bet to that kind."""
    index = other_kinds(rules).index(kind)
    if not is_listed(rules):
        return (STAR,) * (index + 1)
    page, row = divmod(index, d.PAGE)
    return STAR, *d.NEXT_PAGE * page, DIGITS[row]


def buttons(rules: Rules, kind: str) -> dict[PromptKey, str | None]:
    """The buttons on a line about that kind, and the kind that each leads to. None opens the list."""
    if is_listed(rules):
        return {PromptKey(STAR, _("Side bets"), STAR): None}
    # Where nothing is offered, the first side bet is there for its refusal.
    kinds = ["main", *(other_kinds(rules) or [rules.side_bets[0].name])]
    found: dict[PromptKey, str | None] = {}
    # Each keeps its place for the finger, and the main bet takes that of the one in hand.
    for target in ("main" if other == kind else other for other in kinds[1:]):
        stars = (kinds.index(target) - kinds.index(kind)) % len(kinds)
        found[PromptKey(STAR if stars == 1 else _TOUCH + target, kind_name(target), STAR * stars)] = target
    return found


def ask_kind(rules: Rules, kind: str, where: str) -> Asking[str]:
    kinds = other_kinds(rules) + ([] if kind == "main" else ["main"])
    text = _("{place}: which bet?").format(place=where)
    return d.choose_from(text, [(kind_name(each), each) for each in kinds])
