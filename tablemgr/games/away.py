"""People who are at the table without a bet, in words and as answers to a question."""

from collections.abc import Sequence

from msgspec.structs import replace

from tablemgr.games import dialogue as d
from tablemgr.games.state import AwayBettor
from tablemgr.games.view import FeltView, Names
from tablemgr.games.words import bettor_name
from tablemgr.i18n import N_, _, labelled
from tablemgr.money import show

_STATES = {True: N_("Sits out"), False: N_("Waits")}
_MOST_LISTED = 2


def away_name(who: AwayBettor, names: Names) -> str:
    """Their name, or a stand-in: `Bettor 1`, `Newcomer with €200`."""
    if who.sitting_out:
        return bettor_name(names, who.bettor, who.places[0].position)
    return names(who.bettor) or _("Newcomer with {amount}").format(amount=show(who.bought))


def _short_name(who: AwayBettor, names: Names) -> str:
    return away_name(who, names) if who.sitting_out else names(who.bettor) or show(who.bought)


def away_label(who: AwayBettor, names: Names) -> str:
    """Their name with the boxes kept for them: `Rossi (box 3)`."""
    name, boxes = away_name(who, names), ", ".join(str(bet.box) for bet in who.places)
    return _("{name} (box {box})").format(name=name, box=boxes) if boxes else name


def with_kept_boxes(felt: FeltView, away: Sequence[AwayBettor], names: Names) -> tuple[FeltView, list[str]]:
    """The felt with each empty box saying who it is kept for, and the top bar's words for everyone else."""
    kept = {bet.box: who for who in away for bet in who.places}
    shown = {box.number: kept[box.number] for box in felt.boxes if box.number in kept and not box.bettors}
    boxes = tuple(
        replace(box, title=_(_STATES[who.sitting_out]), invitation=_short_name(who, names))
        if (who := shown.get(box.number))
        else box
        for box in felt.boxes
    )
    others = [who for who in away if who not in shown.values()]
    facts = []
    for sitting_out, state in _STATES.items():
        if labels := [away_label(who, names) for who in others if who.sitting_out == sitting_out]:
            more = f" +{len(labels) - _MOST_LISTED}" if len(labels) > _MOST_LISTED else ""
            facts.append(labelled(_(state), ", ".join(labels[:_MOST_LISTED]) + more))
    return replace(felt, boxes=boxes), facts


def choose_away(text: str, away: Sequence[AwayBettor], names: Names) -> d.Asking[AwayBettor]:
    return d.choose_from(text, [(away_label(who, names), who) for who in away])


def expected_at(away: Sequence[AwayBettor], box: int, position: int) -> AwayBettor | None:
    """Whose a new bet there is taken to be: the place is kept for them, or they alone wait without one."""
    for who in reversed(away):
        if any((bet.box, bet.position) == (box, position) for bet in who.places):
            return who
    placeless = [who for who in away if not who.places]
    return placeless[0] if len(placeless) == 1 else None
