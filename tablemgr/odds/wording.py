"""The odds in words, for the command line, the rule editor and the rule card."""

from decimal import Decimal
from fractions import Fraction
from itertools import groupby
from typing import NamedTuple

from tablemgr.games.words import kind_name
from tablemgr.i18n import N_, _, pgettext
from tablemgr.money import MINUS
from tablemgr.odds.chart import UPCARDS, Action, Chart, Play, Rows
from tablemgr.odds.figures import Odds
from tablemgr.regions import number_text


class ChartCell(NamedTuple):
    code: str
    meaning: str
    action: Action
    """The first choice, for a colour."""


class Section(NamedTuple):
    title: str
    rows: list[tuple[str, tuple[ChartCell, ...]]]
    """A label, and a cell for each of `columns()`."""


_MEANINGS: dict[Play, str] = {
    (Action.HIT,): N_("Hit"),
    (Action.STAND,): N_("Stand"),
    (Action.DOUBLE, Action.HIT): N_("Double, or hit if that is not allowed"),
    (Action.DOUBLE, Action.STAND): N_("Double, or stand if that is not allowed"),
    (Action.SPLIT,): N_("Split"),
    (Action.SURRENDER, Action.HIT): N_("Surrender, or hit if that is not allowed"),
    (Action.SURRENDER, Action.STAND): N_("Surrender, or stand if that is not allowed"),
    (Action.SURRENDER, Action.SPLIT): N_("Surrender, or split if that is not allowed"),
}


def percent(share: float | Fraction, places: int = 2) -> str:
    text = _("{number}%").format(number=number_text(100 * Decimal(str(abs(float(share)))), places))
    return (MINUS if share < 0 else "") + text


def changes(before: Odds, after: Odds) -> list[str]:
    """What a change of rules does to the edges: always the main bet's, and any side bet's that moves."""
    old, new = percent(before.house_edge), percent(after.house_edge)
    if old == new:
        sentences = [_("This change leaves the house edge at {edge}.").format(edge=new)]
    else:
        sentences = [_("This change moves the house edge from {old} to {new}.").format(old=old, new=new)]
    for kind, edge in after.side_bet_edges.items():
        bet, was = kind_name(kind), before.side_bet_edges.get(kind)
        if was is None:
            sentences.append(_("The edge on the {bet} is {edge}.").format(bet=bet, edge=percent(edge)))
        elif was != edge:
            text = _("It moves the edge on the {bet} from {old} to {new}.")
            sentences.append(text.format(bet=bet, old=percent(was), new=percent(edge)))
    return sentences


def warnings(odds: Odds) -> list[str]:
    """A sentence for each bet that favours the player."""
    on_main = _("These rules favour the player: with best play, the house loses {edge} of bets.")
    on_side = _("The {bet} favours the player: the house loses {edge} of its stakes.")
    return [
        (on_main if kind == "main" else on_side).format(bet=kind_name(kind), edge=percent(-edge))
        for kind, edge in odds.favouring_the_player.items()
    ]


def columns() -> list[str]:
    return [_card(value) for value in UPCARDS]


def sections(chart: Chart) -> list[Section]:
    """The chart as it is printed. Neighbouring totals that are played alike share a row."""
    pairs = [(f"{_card(value)},{_card(value)}", _cells(row)) for value, row in chart.pairs.items()]
    return [
        Section(_("Hard totals"), _merged(chart.hard)),
        Section(_("Soft totals"), _merged(chart.soft)),
        Section(_("Pairs"), pairs),
        *filter(lambda section: section.rows, (_near_charlie(chart, cards) for cards in chart.near_charlie)),
    ]


def _near_charlie(chart: Chart, cards: int) -> Section:
    """The totals that so many cards play otherwise than the first sections say."""

    def differing(rows: Rows, usual: Rows, label: str) -> list[tuple[str, tuple[ChartCell, ...]]]:
        def drawing(total: int) -> list[Action]:
            return [next(a for a in play if a in (Action.HIT, Action.STAND)) for play in usual[total]]

        changed = {total: row for total, row in rows.items() if [play[0] for play in row] != drawing(total)}
        return [(label.format(total=totals), cells) for totals, cells in _merged(changed)]

    near = chart.near_charlie[cards]
    rows = differing(near.hard, chart.hard, "{total}") + differing(near.soft, chart.soft, _("soft {total}"))
    return Section(_("With {count} cards").format(count=cards), rows)


def legend(chart: Chart) -> list[ChartCell]:
    """The cells that this chart uses."""
    used = {cell for section in sections(chart) for _label, row in section.rows for cell in row}
    return [cell for cell in _cells(tuple(_MEANINGS)) if cell in used]


def _card(value: int) -> str:
    return "A" if value == 1 else str(value)


def _merged(rows: Rows) -> list[tuple[str, tuple[ChartCell, ...]]]:
    merged = []
    for cells, alike in groupby(rows, lambda total: _cells(rows[total])):
        first, *others = alike
        merged.append((f"{first}–{others[-1]}" if others else str(first), cells))
    return merged


def _cells(row: tuple[Play, ...]) -> tuple[ChartCell, ...]:
    return tuple(_cell(play) for play in row)


def _cell(play: Play) -> ChartCell:
    letters = {
        Action.HIT: pgettext("chart letter for hit", "H"),
        Action.STAND: pgettext("chart letter for stand", "S"),
        Action.DOUBLE: pgettext("chart letter for double", "D"),
        Action.SPLIT: pgettext("chart letter for split", "P"),
        Action.SURRENDER: pgettext("chart letter for surrender", "R"),
    }
    candidates = [play[:1], *((play[0], otherwise) for otherwise in play[1:])]
    shown = next(candidate for candidate in candidates if candidate in _MEANINGS)
    code = letters[shown[0]] + "".join(letters[action].lower() for action in shown[1:])
    return ChartCell(code, _(_MEANINGS[shown]), play[0])
