"""`tablemgr odds`: the house edge and basic strategy of a set of blackjack rules."""

import json
from collections.abc import Iterator
from fractions import Fraction

import click

from tablemgr import money
from tablemgr.cli._options import json_option
from tablemgr.cli._speed import quickly
from tablemgr.errors import Unreadable
from tablemgr.games import game
from tablemgr.games.blackjack.rules import rules_of
from tablemgr.games.side_bets import BONUS
from tablemgr.games.state import Terms
from tablemgr.games.words import kind_name
from tablemgr.i18n import _, labelled
from tablemgr.odds import Odds, odds_of, wording
from tablemgr.odds.chart import UPCARDS, Rows


@click.command(help=_("Works out the house edge and basic strategy of a set of blackjack rules."))
@click.option(
    "--rules",
    "preset",
    default="",
    metavar="NAME",
    help=_("The preset to start from, or the .toml file of a house's own."),
)
@click.option(
    "--set", "changes", multiple=True, metavar="SETTING=VALUE", help=_("Changes a setting. May be repeated.")
)
@json_option
@quickly()
def command(preset: str, changes: tuple[str, ...], as_json: bool) -> None:
    preset, settings = _starting_point(preset.strip())
    # The limits do not bear on the odds.
    terms = game("blackjack").terms(1, money.MAX_AMOUNT, settings | dict(map(_change, changes)), preset)
    odds = odds_of(rules_of(terms.settings))
    click.echo(json.dumps(_data(terms, odds), indent=2) if as_json else "\n".join(_lines(terms, odds)))


def _starting_point(name: str) -> tuple[str, dict[str, str]]:
    """A built-in preset, and the settings of the house's own if `name` is its file."""
    if not name.lower().endswith(".toml"):
        return name, {}
    from tablemgr import home, own_presets  # slow to import

    own = own_presets.read(home.typed_path(name))
    if own.game != "blackjack":
        raise Unreadable(_("The odds are worked out for blackjack only"))
    return own.rules, own.settings


def _change(text: str) -> tuple[str, str]:
    name, equals, value = text.partition("=")
    if not equals:
        raise Unreadable(
            _("{text} needs a setting and its value, such as decks=8").format(text=money.quoted(text))
        )
    return name.strip().lower(), value


def _data(terms: Terms, odds: Odds) -> dict[str, object]:
    def percent(edge: float | Fraction | None) -> float | None:
        return None if edge is None else round(float(100 * edge), 6)

    def plays(rows: Rows) -> dict[int, dict[int, str]]:
        return {
            total: {upcard: " ".join(play) for upcard, play in zip(UPCARDS, row, strict=True)}
            for total, row in rows.items()
        }

    chart = odds.chart
    strategy: dict[str, object] = {key: plays(getattr(chart, key)) for key in ("hard", "soft", "pairs")}
    if chart.near_charlie:
        strategy["near_charlie"] = {
            cards: {"hard": plays(rows.hard), "soft": plays(rows.soft)}
            for cards, rows in chart.near_charlie.items()
        }
    return {
        "rules": terms.preset,
        "settings": terms.settings,
        "house_edge_percent": percent(odds.house_edge),
        "bonus_edge_percent": percent(odds.side_bet_edges.get(BONUS.name)),
        "side_bet_edges_percent": {kind: percent(edge) for kind, edge in odds.side_bet_edges.items()},
        "insurance_edge_percent": percent(odds.insurance_edge),
        "standard_deviation": round(odds.bets["main"].variance ** 0.5, 3),
        "strategy": strategy,
    }


def _lines(terms: Terms, odds: Odds) -> Iterator[str]:
    blackjack = game(terms.game)
    preset = blackjack.preset(terms.preset)
    yield _("Rules: {name}").format(name=_(preset.title))
    if preset.caution:
        yield preset.caution
    for setting in blackjack.settings:
        if (value := terms.settings[setting.name]) != preset.settings[setting.name]:
            yield "  " + labelled(setting.title, setting.label(value))
    yield ""
    yield _("House edge: {edge}").format(edge=wording.percent(odds.house_edge, 4))
    for kind, edge in odds.side_bet_edges.items():
        yield _("Edge on the {bet}: {edge}").format(bet=kind_name(kind), edge=_exactly(edge))
    yield _("Edge on insurance: {edge}").format(edge=_exactly(odds.insurance_edge))
    yield from wording.warnings(odds)
    yield ""
    yield _("Basic strategy, by the dealer's card")
    sections = wording.sections(odds.chart)
    width = max(len(section.title) for section in sections) + 2

    def row(label: str, cells: list[str]) -> str:
        return (label.ljust(width) + "".join(cell.ljust(4) for cell in cells)).rstrip()

    for section in sections:
        yield ""
        yield row(section.title, wording.columns())
        yield from (row(label, [cell.code for cell in cells]) for label, cells in section.rows)
    yield ""
    yield from (f"{cell.code:4}{cell.meaning}" for cell in wording.legend(odds.chart))


def _exactly(edge: Fraction | float) -> str:
    if not isinstance(edge, Fraction) or edge.denominator >= 10**9:
        return wording.percent(edge, 4)
    return f"{wording.percent(edge, 4)} ({edge})".replace("-", money.MINUS)
