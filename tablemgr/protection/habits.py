"""The kinds of error that a player can make a habit of, and their words."""

from tablemgr.i18n import N_, _
from tablemgr.protection.observations import Decision

CARRIED = "carried"

TITLES = {
    "stands-too-soon": N_("Stands too soon"),
    "stands-on-soft": N_("Stands too soon on a soft hand"),
    "hits-too-far": N_("Hits when standing is better"),
    "misses-double": N_("Misses doubles"),
    "misses-split": N_("Misses splits"),
    "misses-surrender": N_("Misses surrenders"),
    "wrong-double": N_("Doubles the wrong hands"),
    "wrong-split": N_("Splits the wrong pairs"),
    "splits-tens": N_("Splits tens"),
    "wrong-surrender": N_("Surrenders the wrong hands"),
    "insure": N_("Takes insurance"),
    "even-money": N_("Takes even money"),
    "misses-even-money": N_("Refuses even money where it pays"),
    "double-for-less": N_("Doubles for less"),
    "decline-double": N_("Stays out of doubles"),
    "decline-split": N_("Stays out of splits"),
    CARRIED: N_("Bets behind a holder who makes errors"),
}


def kind_of(decision: Decision) -> str:
    """A key of `TITLES`, for a decision that was not the best."""
    made, best = decision.made, decision.best
    if not decision.own:
        return CARRIED
    if best == "even-money":
        return "misses-even-money"
    if made in TITLES:
        return made
    if made == "split" and decision.cards[0] == 10:
        return "splits-tens"
    if made in ("double", "split", "surrender"):
        return f"wrong-{made}"
    if best in ("double", "split", "surrender"):
        return f"misses-{best}"
    if made == "hit":
        return "hits-too-far"
    return "stands-on-soft" if 1 in decision.cards and sum(decision.cards) <= 11 else "stands-too-soon"


def title(kind: str) -> str:
    return _(TITLES[kind])


def hand_text(cards: tuple[int, ...], upcard: int) -> str:
    """A hand at a decision: `A-7 against 9`."""
    *held, shown = ("A" if card == 1 else str(card) for card in (*cards, upcard))
    return _("{cards} against {upcard}").format(cards="-".join(held), upcard=shown)
