"""The protection report's parts on dealers, and on pairs of dealer and player."""

from collections.abc import Mapping, Sequence
from decimal import Decimal

from tablemgr.i18n import _, labelled
from tablemgr.protection.chances import luck_text
from tablemgr.protection.dealing import words
from tablemgr.protection.dealing.findings import (
    CitedPlay,
    DealerComparison,
    DealerRecord,
    DealingFindings,
    PairFinding,
)
from tablemgr.reports.document import Block, Coded, Column, Heading, Listing, PaperOnly, Paragraph, Row
from tablemgr.reports.pages.findings import chance_cell, chance_column, cut_short_note, round_columns
from tablemgr.store import checks
from tablemgr.store.books import Books

_PRINTED_EVIDENCE = 25


def dealer_blocks(books: Books, found: DealingFindings) -> list[Block]:
    names = books.staff_names()
    blocks: list[Block] = [Heading(_("Dealers"))]
    if not found.dealers:
        return [*blocks, Paragraph(_("No blackjack was keyed in these days."), key="no_dealers")]
    dealers = sorted(found.dealers, key=lambda each: checks.natural(names.get(each.dealer, "")))
    about = [((names.get(each.dealer, ""),), each) for each in found.about_dealers]
    if len(dealers) == 1:
        blocks.append(Paragraph(_("Only one dealer dealt, so there is nobody to compare with."), key="alone"))
    elif not about:
        blocks.append(Paragraph(_("No dealer stands out from the others."), key="no_dealer_findings"))
    titles = _("Findings about dealers"), _("Dealers’ evidence")
    blocks += _findings("dealer", titles, (Column("dealer", _("Dealer")),), about)
    note = _(
        "“Usual” is what the other dealers would have had with the same rounds, tables and shifts. The"
        " chance of luck allows for honest dealers differing, and for how many dealers and measures were"
        " compared. A shift’s over or short is shared among its dealers by rounds dealt."
    )
    small = _("A shift is not counted as over or short for an amount that is common in this house.")
    blocks += [_totals(dealers, names), _measures(dealers, names)]
    return [*blocks, Paragraph(f"{note} {small}", "note")]


def pair_blocks(books: Books, found: DealingFindings) -> list[Block]:
    if not found.dealers:
        return []
    names = books.staff_names()
    blocks: list[Block] = [Heading(_("Dealers and players together"))]
    if not found.pairs_looked_at:
        text = _("Too few rounds: no dealer has dealt enough to any one player.")
        return [*blocks, Paragraph(text, key="no_pairs")]
    if not found.pairs:
        text = _("No pair’s corrections or results are beyond luck.")
        blocks.append(Paragraph(text, key="no_pair_findings"))
    about = [((names.get(each.dealer, ""), words.player_name(books, each)), each) for each in found.pairs]
    titles = _("Findings about pairs"), _("Pairs’ evidence")
    who = Column("dealer", _("Dealer")), Column("player", _("Player"))
    blocks += _findings("pair", titles, who, about)
    note = _("The chance of luck allows for how many pairs were looked at: {count}.")
    return [*blocks, Paragraph(note.format(count=found.pairs_looked_at), "note", "pairs_looked_at")]


def _findings(
    key: str,
    titles: tuple[str, str],
    who: tuple[Column, ...],
    about: Sequence[tuple[tuple[str, ...], DealerComparison | PairFinding]],
) -> list[Block]:
    """On paper each finding stands with its evidence. Programs get a table of each."""
    cited = (*round_columns(), Column("kind", _("What")), Column("amount", _("Amount"), "result"))
    printed: list[Block] = []
    rows: list[Row] = []
    evidence: list[Row] = []
    for names, each in about:
        if isinstance(each, PairFinding):
            title, text = words.pair_title(each), words.pair_text(each)
        else:
            title, text = words.dealer_title(each), words.dealer_text(each)
        finding, own = Coded(each.measure, title), [_cited_row(play) for play in each.evidence]
        rows.append((*names, finding, text, chance_cell(each.chance)))
        evidence += [(*names, finding, *row) for row in own]
        luck = luck_text(each.chance or 0)
        printed.append(Paragraph(f"{labelled(' · '.join(names), title)}. {text} {luck}.", "notice"))
        printed.append(Listing(f"{key}_evidence", _("Rounds to replay"), cited, own[:_PRINTED_EVIDENCE]))
        if len(own) > _PRINTED_EVIDENCE:
            printed.append(cut_short_note(_PRINTED_EVIDENCE, len(own)))
    head = (*who, Column("finding", _("Finding")))
    figures = (Column("figures", _("Figures")), chance_column())
    return [
        PaperOnly(tuple(printed)),
        Listing(f"{key}_findings", titles[0], (*head, *figures), rows, on_paper=False),
        Listing(f"{key}_evidence", titles[1], (*head, *cited), evidence, on_paper=False),
    ]


def _cited_row(play: CitedPlay) -> Row:
    kind = Coded(play.kind, _(words.CITED[play.kind]))
    return play.day, play.table, play.shift_number, play.round, kind, play.amount


def _totals(dealers: Sequence[DealerRecord], names: Mapping[str, str]) -> Listing:
    columns = (
        Column("dealer", _("Dealer")),
        Column("shifts", _("Shifts"), "number"),
        Column("rounds", _("Rounds"), "number"),
        Column("to_players", _("Corrected to players"), "money"),
        Column("to_house", _("Corrected to the house"), "money"),
        Column("variance", _("Over or short"), "result"),
    )
    rows = [
        (names.get(each.dealer), each.shifts, each.rounds, each.to_players, each.to_house, each.variance)
        for each in dealers
    ]
    return Listing("dealers", _("Each dealer’s totals"), columns, rows)


def _measures(dealers: Sequence[DealerRecord], names: Mapping[str, str]) -> Listing:
    columns = (
        Column("dealer", _("Dealer")),
        Column("measure", _("Measure")),
        Column("observed", _("This dealer"), "number"),
        Column("out_of", _("Out of"), "number"),
        Column("usual", _("Usual"), "number"),
        Column("verdict", _("Verdict")),
    )
    rows: list[Row] = []
    for dealer in dealers:
        for measure, title in words.MEASURES.items():
            each = dealer.measures[measure]
            observed = None if measure == "pace" and not each.out_of else round(each.observed)
            usual = None if each.usual is None else round(Decimal(each.usual), int(measure != "pace"))
            code = each.not_compared or ("finding" if each.is_finding else "usual")
            verdict = Coded(code, words.verdict_text(each))
            figures = observed, None if measure == "pace" else each.out_of, usual
            rows.append((names.get(dealer.dealer), Coded(measure, _(title)), *figures, verdict))
    return Listing("dealer_measures", _("Each dealer against the others"), columns, rows)
