"""The shift report of a table where a player is the bank: the score, and who pays whom."""

from tablemgr import money
from tablemgr.i18n import _, pgettext
from tablemgr.money import Cents
from tablemgr.reports.document import Block, Column, Figure, FigureLines, Listing, Row
from tablemgr.reports.figures.score import Score, in_money, payments

_PEOPLE_ACROSS = 10


def _worth(value: Cents | None, counters: Cents) -> Row:
    return (in_money(counters, value),) if value else ()


def score_table(score: Score, value: Cents | None) -> Listing:
    columns = (
        Column("player", _("Player")),
        Column("rounds", _("Rounds"), "number"),
        Column("rounds_dealt", _("As dealer"), "number"),
        Column("counters", _("Counters"), "score"),
        *([Column("worth", _("At {value} each").format(value=money.show(value)), "result")] if value else []),
    )
    totals = score.totals
    rows = [
        (name, score.rounds_played(name), score.rounds_dealt(name), net, *_worth(value, net))
        for name, net in totals.items()
    ]
    net = sum(totals.values())
    total = (_("Total"), "", len(score.rounds), net, *_worth(value, net))
    return Listing("score", _("The score"), columns, rows, total, _("No round has been settled yet."))


def payments_table(score: Score, value: Cents | None) -> Listing:
    columns = (
        Column("payer", _("Who")),
        Column("payee", _("Pays whom")),
        Column("counters", _("Counters"), "counters"),
        *([Column("worth", _("Amount"), "money")] if value else []),
    )
    rows = [(*payment, *_worth(value, payment.counters)) for payment in payments(score.totals)]
    return Listing("payments", _("Who pays whom"), columns, rows, empty=_("Nobody owes anything."))


def counter_value(value: Cents | None) -> list[Block]:
    return (
        [FigureLines("summary", (Figure("counter_value", _("Value of a counter"), value),))] if value else []
    )


def running_tables(score: Score) -> list[Block]:
    """The score after each round. A dash stands for someone who was not at the table."""
    people = list(dict.fromkeys(name for line in score.rounds for name in line.nets))
    running, totals = score.running, score.totals
    tables: list[Block] = []
    for page, start in enumerate(range(0, len(people), _PEOPLE_ACROSS), 1):
        names = people[start : start + _PEOPLE_ACROSS]
        columns = (
            Column("round", _("Round"), "number"),
            Column("dealer", pgettext("who holds the bank", "Dealer")),
            *(Column(f"score of {name}", name, "score") for name in names),
        )
        rows = [
            (line.number, line.dealer, *(scores[name] if name in line.nets else None for name in names))
            for line, scores in zip(score.rounds, running, strict=True)
        ]
        tables.append(
            Listing(
                "running_score" if page == 1 else f"running_score_{page}",
                _("Running score") if page == 1 else _("Running score of later arrivals"),
                columns,
                rows,
                (_("Final"), "", *(totals[name] for name in names)),
            )
        )
    return tables
