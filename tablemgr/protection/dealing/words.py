"""The findings about dealers and pairs in a supervisor's words."""

from typing import get_args

from tablemgr import money
from tablemgr.i18n import N_, _, ngettext
from tablemgr.protection.dealing.findings import (
    CitedKind,
    DealerComparison,
    DealerMeasure,
    NotCompared,
    PairFinding,
    PairMeasure,
)
from tablemgr.protection.dealing.work import CorrectionKind
from tablemgr.regions import number_text
from tablemgr.store.books import Books
from tablemgr.store.text.words import EXCEPTION_KINDS

MEASURES: dict[DealerMeasure, str] = {
    "pace": N_("Rounds an hour"),
    "mends": N_("Rounds mended"),
    "voids": N_("Rounds voided"),
    "mispays": N_("Mispays"),
    "direction": N_("Corrections in the players’ favour"),
    "shorts": N_("Shifts short"),
    "overs": N_("Shifts over"),
}
PAIR_MEASURES: dict[PairMeasure, str] = {
    "corrections": N_("Corrections favour one player"),
    "results": N_("One player wins with this dealer"),
}
CITED: dict[CitedKind, str] = {
    **{kind: EXCEPTION_KINDS[kind] for kind in get_args(CorrectionKind)},
    "win": N_("Winning round"),
    "count": N_("Over or short"),
    "pace": N_("First round of the turn"),
}
_TITLES: dict[DealerMeasure, tuple[str, str]] = {
    "pace": (N_("Faster than the other dealers"), N_("Slower than the other dealers")),
    "mends": (N_("More mends than the other dealers"),) * 2,
    "voids": (N_("More void rounds than the other dealers"),) * 2,
    "mispays": (N_("More mispays than the other dealers"),) * 2,
    "direction": (N_("Corrections favour the players"), N_("Corrections favour the house")),
    "shorts": (N_("Short more often than the other dealers"),) * 2,
    "overs": (N_("Over more often than the other dealers"),) * 2,
}
"""For a figure above the usual one, and for one below it."""
_TOO_FEW: dict[DealerMeasure, str] = {
    "direction": N_("Too few corrections"),
    "shorts": N_("Too few counted shifts"),
    "overs": N_("Too few counted shifts"),
}


def not_compared_text(measure: DealerMeasure, why: NotCompared) -> str:
    if why == "too-few":
        return _(_TOO_FEW.get(measure, N_("Too few rounds")))
    if measure in ("shorts", "overs"):
        return _("Too few counted shifts without this dealer")
    return _("No other dealer to compare with")


def verdict_text(compared: DealerComparison) -> str:
    if compared.not_compared:
        return not_compared_text(compared.measure, compared.not_compared)
    return _("Worth a look") if compared.is_finding else _("Luck could explain it")


def dealer_title(found: DealerComparison) -> str:
    return _(_TITLES[found.measure][found.observed < (found.usual or 0)])


def dealer_text(found: DealerComparison) -> str:
    """A finding's figures beside the other dealers'."""
    if found.measure == "pace":
        text = _("{count} rounds an hour over {out_of} rounds. At tables as full, the others deal {usual}.")
    elif found.measure == "direction":
        text = _(
            "Of {out_of} corrections that moved money, the players gained by {count}. For another dealer,"
            " {usual} would be usual."
        )
    elif found.measure in ("shorts", "overs"):
        text = _(
            "Out by more than {amount} in {count} of {out_of} counted shifts. For another dealer, {usual}"
            " would be usual."
        )
    else:
        text = _("{count} in {out_of} rounds. For another dealer, {usual} would be usual.")
    return text.format(
        count=number_text(found.observed),
        out_of=number_text(found.out_of),
        usual=_usual(found.usual or 0),
        amount=money.show(found.beyond),
    )


def pair_title(found: PairFinding) -> str:
    return _(PAIR_MEASURES[found.measure])


def pair_text(found: PairFinding) -> str:
    if found.measure == "corrections":
        text = _(
            "In {rounds} rounds together, {count} corrections fell the player’s way, where {usual} would be"
            " usual. They came to {amount}."
        )
        elsewhere = ngettext(
            "In {rounds} round with other dealers, corrections gave them {amount}.",
            "In {rounds} rounds with other dealers, corrections gave them {amount}.",
            found.rounds_elsewhere,
        )
    else:
        text = _("In {rounds} rounds together, the player won {amount} on main bets of {staked}.")
        elsewhere = ngettext(
            "In {rounds} round with other dealers, their result was {amount}.",
            "In {rounds} rounds with other dealers, their result was {amount}.",
            found.rounds_elsewhere,
        )
    together = text.format(
        rounds=number_text(found.rounds),
        count=len(found.evidence),
        amount=money.show(found.amount),
        usual=_usual(found.usual),
        staked=money.show(found.staked),
    )
    if not found.rounds_elsewhere:
        return together + " " + _("The player had no other dealer.")
    amount = money.show(found.amount_elsewhere, signed=found.measure == "results")
    return f"{together} {elsewhere.format(rounds=number_text(found.rounds_elsewhere), amount=amount)}"


def player_name(books: Books, found: PairFinding) -> str:
    player = books.find_player(found.player)
    return player.label if player else _("Unnamed bettor")


def _usual(figure: float) -> str:
    return number_text(figure, 1 if figure < 10 else 0)
