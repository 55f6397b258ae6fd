"""The house's takings, as headlines and as columns."""

from tablemgr.i18n import _
from tablemgr.money import MINUS
from tablemgr.reports.document import Column, Figure, Headlines, Row
from tablemgr.reports.figures.takings import Takings
from tablemgr.store.rows import FloatAccount


def drop_basis(account: FloatAccount) -> str:
    return _("From buy-ins") if account.counted_drop is None else _("As counted")


def count_headlines(takings: Takings, drop_note: str) -> tuple[Figure, ...]:
    return (
        Figure("win", _("Win"), takings.win, "result", _("By count")),
        Figure("drop", _("Drop"), takings.drop, note=drop_note),
        Figure("hold_percent", _("Hold"), takings.hold, "percent", _("Win ÷ drop")),
    )


def headlines(takings: Takings, drop_note: str) -> Headlines:
    variance = takings.over_short
    verdict = _("Balanced") if variance == 0 else _("Over") if (variance or 0) > 0 else _("Short")
    by_wagers = takings.if_keyed(takings.win_by_wagers)
    keyed = _("Keyed tables") if takings.books_only_shifts else ""
    return Headlines(
        "summary",
        (
            *count_headlines(takings, drop_note),
            Figure("win_by_wagers", _("Win by wagers"), by_wagers, "result", keyed or _("As settled")),
            Figure(
                "over_short",
                _("Over or short"),
                variance,
                "result",
                keyed or (_("Not counted") if variance is None else verdict),
            ),
        ),
    )


def win_by_count(account: FloatAccount, takings: Takings) -> tuple[Figure, ...]:
    drop = _("Drop, from buy-ins") if account.counted_drop is None else _("Drop, as counted")
    return (
        Figure("closer", _("Closer"), account.closer),
        Figure("credits", _("Credits"), account.credits, sign="+"),
        Figure("drop", drop, takings.drop, sign="+"),
        Figure("opener", _("Opener"), account.opener, sign=MINUS),
        Figure("fills", _("Fills"), account.fills, sign=MINUS),
        Figure("win", _("Win"), takings.win, "result", sign="="),
    )


def cash_and_tips(account: FloatAccount) -> tuple[Figure, ...]:
    return (
        Figure("buy_ins", _("Buy-ins recorded"), account.buy_ins),
        Figure("counted_drop", _("Drop counted"), account.counted_drop),
        Figure("tips", _("Tips, outside the float and the win"), account.tips),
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
