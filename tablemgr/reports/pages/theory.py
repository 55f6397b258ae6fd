"""Results against the odds, in the shift report and the player's statement."""

from collections.abc import Iterable

from tablemgr.games.side_bets import SIDE_BETS
from tablemgr.i18n import _, pgettext
from tablemgr.reports.document import Block, Coded, Column, Figure, Headlines, Listing, Paragraph, Row
from tablemgr.reports.figures.theory import ROUNDS_FOR_A_RANGE, Theory


def _verdict(theory: Theory) -> Coded:
    if theory.within_luck is None:
        return Coded(None, _("Too few rounds"))
    return Coded(True, _("Within luck")) if theory.within_luck else Coded(False, _("Beyond luck"))


def _method(theory: Theory) -> Paragraph:
    text = _(
        "Theoretical win is opening bets, {side_bets} and insurance, each times its edge under the rules of"
        " the round. If everyone plays basic strategy, 19 results in 20 fall in the range; mistakes raise the"
        " house’s win. The range needs {count} rounds."
    )
    placed = (side for side in SIDE_BETS.values() if side.name in theory.kinds)
    sides = ", ".join(pgettext("in a list of wagers", "the {bet}").format(bet=_(s.title)) for s in placed)
    sides = sides or pgettext("in a list of wagers", "any side bets")
    return Paragraph(text.format(side_bets=sides, count=ROUNDS_FOR_A_RANGE), "note")


def against_the_odds(theory: Theory, *, players_side: bool = False) -> list[Block]:
    if not theory.rounds:
        return []
    sign, luck = -1 if players_side else 1, theory.luck
    low, high = sorted(sign * end for end in luck) if luck else (None, None)
    if players_side:
        first = Figure("theoretical_result", _("Theoretical result"), -theory.win, "expected")
        actual = Figure("result_by_wagers", _("Result by wagers"), -theory.actual, "result")
    else:
        first = Figure("theoretical_win", _("Theoretical win"), theory.win, "expected")
        actual = Figure("win_by_wagers", _("Win by wagers"), theory.actual, "result")
    figures = (
        first,
        actual,
        Figure("luck_low", _("Lowest by luck"), low, "expected"),
        Figure("luck_high", _("Highest by luck"), high, "expected"),
        Figure("within_luck", _("The result is"), _verdict(theory), "text"),
    )
    return [Headlines("odds", figures, _("Compared with the odds")), _method(theory)]


def by_player(theories: Iterable[tuple[str, Theory]]) -> Listing:
    columns = (
        Column("player", _("Player")),
        Column("rounds", _("Rounds"), "number"),
        Column("theoretical_win", _("Theoretical win"), "expected"),
        Column("win_by_wagers", _("House’s win"), "result"),
        Column("luck_low", _("Lowest by luck"), "expected"),
        Column("luck_high", _("Highest by luck"), "expected"),
        Column("within_luck", _("The result is")),
    )
    rows: list[Row] = [
        (name, theory.rounds, theory.win, theory.actual, *(theory.luck or (None, None)), _verdict(theory))
        for name, theory in theories
        if theory.rounds
    ]
    return Listing("odds_by_player", _("By player, compared with the odds"), columns, rows)
