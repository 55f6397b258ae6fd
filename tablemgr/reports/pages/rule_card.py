"""The rule card that stands on a table."""

from datetime import UTC, datetime

from tablemgr import games, i18n
from tablemgr.games.state import Terms
from tablemgr.i18n import _
from tablemgr.odds import remembered_odds
from tablemgr.reports.document import (
    Block,
    Coded,
    Document,
    Figure,
    FigureLines,
    Heading,
    Headlines,
    Letterhead,
    Paragraph,
    SideBySide,
)
from tablemgr.reports.pages.strategy import house_edge, strategy_page

_ASSUMED = "\N{NO-BREAK SPACE}†"
_DEEPEST = 62  # lines that fit under the limits on Letter paper, as `depth` counts them


def rule_card(letterhead: Letterhead, terms: Terms, table: str = "", draft: bool = False) -> Document:
    with i18n.using(*letterhead.display):
        game = games.game(terms.game)
        headlines = [
            Figure("minimum", _("Minimum"), terms.minimum, "money" if game.house_banked else "counters"),
            Figure("maximum", _("Maximum"), terms.maximum, "money" if game.house_banked else "counters"),
        ]
        if odds := remembered_odds(terms):
            headlines.append(house_edge(odds))
        settings = _settings(terms)
        if len(settings) == 1:
            headlines.append(settings.pop())
        blocks = [Headlines("limits", tuple(headlines)), *rule_points(terms)]
        if any(point.assumed for point in game.rule_points(terms)) or game.preset(terms.preset).assumed:
            text = _("† Assumed: the published rules leave this point open, so the house should confirm it.")
            blocks.append(Paragraph(f"{text} {game.preset(terms.preset).caution}".strip(), "note"))
        if settings:
            blocks.append(_in_two_columns(settings))
        title = _("Draft rules: not in force") if draft else _("Rules of the table")
        return Document(
            "rule_card",
            title,
            " · ".join(filter(None, (table, _(game.title)))),
            letterhead,
            datetime.now(UTC),
            (*blocks, *(strategy_page(odds) if odds else [])),
            name=f"{title} {table}",
        )


def rule_points(terms: Terms) -> list[Block]:
    sections: dict[str, list[Block]] = {}
    for point in games.game(terms.game).rule_points(terms):
        text = point.text + (_ASSUMED if point.assumed else "")
        sections.setdefault(point.section, [Heading(point.section)]).append(Paragraph(text, bullet="•"))
    groups = list(sections.values())

    def depth(part: list[list[Block]]) -> int:
        """About how many lines those sections take."""
        return sum(len(getattr(block, "text", "")) // 50 + 2 for group in part for block in group)

    half = min(range(len(groups), -1, -1), key=lambda at: max(depth(groups[:at]), depth(groups[at:])))
    if max(depth(groups[:half]), depth(groups[half:])) > _DEEPEST:
        # Columns cannot run over a page's end, so they would leave the first page empty.
        return [block for group in groups for block in group]
    columns = (tuple(block for group in part for block in group) for part in (groups[:half], groups[half:]))
    return [SideBySide(tuple(columns))]


def _settings(terms: Terms) -> list[Figure]:
    game = games.game(terms.game)
    preset = game.preset(terms.preset)
    figures = []
    for setting in game.settings_in_use(terms.settings):
        value = terms.settings[setting.name]
        if setting.name in game.rare_settings and value == setting.default:
            continue
        label = setting.title + (_ASSUMED if setting.name in preset.assumed else "")
        figures.append(Figure(setting.name, label, Coded(value, setting.label(value)), "text"))
    return figures


def _in_two_columns(figures: list[Figure]) -> Block:
    half = (len(figures) + 1) // 2
    return SideBySide(
        (
            (FigureLines("settings", tuple(figures[:half]), _("Settings")),),
            (FigureLines("settings", tuple(figures[half:]), " "),),
        ),
        may_move=True,
    )
