"""The back of the rule card: the edges, and the basic strategy chart for those very rules."""

from decimal import Decimal
from fractions import Fraction

from tablemgr.games.words import kind_name
from tablemgr.i18n import _, labelled, pgettext
from tablemgr.odds import Odds, wording
from tablemgr.reports.document import (
    Block,
    Coded,
    Column,
    Facts,
    Figure,
    Grid,
    Heading,
    Headlines,
    PageBreak,
    Paragraph,
    SideBySide,
)

_MOST_HEADLINES = 5


def edge(key: str, label: str, share: float | Fraction) -> Figure:
    return Figure(key, label, Decimal(f"{float(share) * 100:.2f}"), "percent")


def house_edge(odds: Odds) -> Figure:
    return edge("house_edge_percent", _("House edge"), odds.house_edge)


def strategy_page(odds: Odds) -> list[Block]:
    sides = (
        edge(f"{kind}_edge_percent", _("On the {bet}").format(bet=kind_name(kind)), share)
        for kind, share in odds.side_bet_edges.items()
    )
    edges = (house_edge(odds), *sides, edge("insurance_edge_percent", _("On insurance"), odds.insurance_edge))
    columns = (Column("hand", _("Dealer’s")), *(Column(card, card) for card in wording.columns()))
    names = ("hard", "soft", "pairs", "near_charlie", "nearer_charlie")
    hard, soft, pairs, *near_charlie = (
        Grid(
            f"strategy_{name}",
            section.title,
            columns,
            [
                (hand, *(Coded(cell.action.value, cell.code) for cell in cells))
                for hand, cells in section.rows
            ],
        )
        for name, section in zip(names, wording.sections(odds.chart), strict=False)
    )
    legend = (Paragraph(labelled(cell.code, cell.meaning)) for cell in wording.legend(odds.chart))
    key = (Heading(pgettext("a chart's legend", "Key")), *legend)
    how = _(
        "Find your hand on the left and the dealer’s card along the top. A soft total counts an ace as 11."
        " Basic strategy never insures or takes even money."
    )
    basis = _("The house edge is the share of the opening bet that best play loses in the long run.")
    return [
        PageBreak(),
        (Headlines if len(edges) <= _MOST_HEADLINES else Facts)("edges", edges, _("The house’s edge")),
        Paragraph(basis, "note"),
        *(Paragraph(text, "notice") for text in wording.warnings(odds)),
        Heading(_("Basic strategy for these rules")),
        Paragraph(how),
        SideBySide(
            ((hard, soft, *key), (pairs, *near_charlie)) if near_charlie else ((hard, soft), (pairs, *key))
        ),
    ]
