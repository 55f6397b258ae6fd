"""People who are at the table without a bet, in words and as answers to a question."""

from collections.abc import Sequence

from tablemgr.games import dialogue as d
from tablemgr.games.state import AwayBettor
from tablemgr.games.view import Names
from tablemgr.games.words import bettor_name
from tablemgr.i18n import _
from tablemgr.money import show


def away_name(who: AwayBettor, names: Names) -> str:
    """Their name, or a stand-in: `Bettor 1`, `Newcomer with €200`."""
    if who.sitting_out:
        return bettor_name(names, who.bettor, who.places[0].position)
    return names(who.bettor) or _("Newcomer with {amount}").format(amount=show(who.bought))


def away_label(who: AwayBettor, names: Names) -> str:
    """Their name with the boxes kept for them: `Rossi (box 3)`."""
    name, boxes = away_name(who, names), ", ".join(str(bet.box) for bet in who.places)
    return _("{name} (box {box})").format(name=name, box=boxes) if boxes else name


def away_facts(away: Sequence[AwayBettor], names: Names) -> list[str]:
    """Who is sitting out and who is waiting to bet, for the top bar."""
    if not away:
        return []
    texts = {True: _("Sitting out: {names}"), False: _("Waiting to bet: {names}")}
    lists = {
        text: ", ".join(away_label(who, names) for who in away if who.sitting_out == sitting_out)
        for sitting_out, text in texts.items()
    }
    return [text.format(names=listed) for text, listed in lists.items() if listed]


def choose_away(text: str, away: Sequence[AwayBettor], names: Names) -> d.Asking[AwayBettor]:
    return d.choose_from(text, [(away_label(who, names), who) for who in away])


def expected_at(away: Sequence[AwayBettor], box: int, position: int) -> AwayBettor | None:
    """Whose a new bet there is taken to be: the place is kept for them, or they alone wait without one."""
    for who in reversed(away):
        if any((bet.box, bet.position) == (box, position) for bet in who.places):
            return who
    placeless = [who for who in away if not who.places]
    return placeless[0] if len(placeless) == 1 else None
