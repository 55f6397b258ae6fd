"""The house's takings, as headlines and as columns."""

from tablemgr.i18n import _
from tablemgr.reports.document import Column, Figure, Headlines, Row
from tablemgr.reports.figures.takings import Takings


def headlines(takings: Takings, drop_note: str) -> Headlines:
    variance = takings.over_short
    verdict = _("Balanced") if variance == 0 else _("Over") if (variance or 0) > 0 else _("Short")
    return Headlines(
        "summary",
        (
            Figure("win", _("Win"), takings.win, "result", _("By count")),
            Figure("drop", _("Drop"), takings.drop, note=drop_note),
            Figure("hold_percent", _("Hold"), takings.hold, "percent", _("Win ÷ drop")),
            Figure("win_by_wagers", _("Win by wagers"), takings.win_by_wagers, "result", _("As settled")),
            Figure(
                "over_short",
                _("Over or short"),
                variance,
                "result",
                _("Not counted") if variance is None else verdict,
            ),
        ),
    )


def columns() -> tuple[Column, ...]:
    return (
        Column("rounds", _("Rounds"), "number"),
        Column("wagered", _("Wagered"), "money"),
        Column("drop", _("Drop"), "money"),
        Column("win", _("Win"), "result"),
        Column("hold_percent", _("Hold"), "percent"),
        Column("win_by_wagers", _("Win by wagers"), "result"),
        Column("over_short", _("Over or short"), "result"),
    )


def cells(takings: Takings | None) -> Row:
    if takings is None:
        return (None,) * len(columns())
    return (
        takings.if_keyed(takings.rounds),
        takings.if_keyed(takings.wagered),
        takings.drop,
        takings.win,
        takings.hold,
        takings.if_keyed(takings.win_by_wagers),
        takings.over_short,
    )
