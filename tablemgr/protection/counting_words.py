"""Whether a player follows the count, in words and for programs."""

from collections.abc import Iterator

from tablemgr import money
from tablemgr.games.side_bets import SIDE_BETS
from tablemgr.i18n import N_, _, labelled, ngettext
from tablemgr.odds.wording import percent
from tablemgr.protection.chances import RAREST, WORTH_A_LOOK, luck_text
from tablemgr.protection.counting import (
    BETS,
    ENTRIES,
    FEWEST_DEALT_IF_VARIED,
    FEWEST_PLAYED,
    INSURANCE,
    Band,
    CountEvidence,
    Counting,
    Verdict,
)

_VERDICTS: dict[Verdict, str] = {
    "follows": N_("Their betting follows the count, which is a reason to look"),
    "no-sign": N_("No sign of counting"),
    "too-few": N_("Too few rounds to tell whether they count: it takes {fewest}"),
    "continuous": N_("No verdict on counting: the cards came from a continuous shuffler"),
    "not-keyed": N_("No verdict on counting: not every card of their shoes was keyed"),
}
_FINDINGS = {
    BETS: N_("Their bets rise and fall with the count."),
    ENTRIES: N_("They come in when the count rises, or sit out when it falls."),
    INSURANCE: N_("They insure when the shoe is rich in ten-value cards."),
}


def verdict_text(counting: Counting) -> str:
    return _(_VERDICTS[counting.verdict]).format(
        fewest=FEWEST_DEALT_IF_VARIED if counting.links else FEWEST_PLAYED
    )


def evidence_text(evidence: CountEvidence) -> str:
    if evidence.kind in _FINDINGS:
        return _(_FINDINGS[evidence.kind])
    finding = _("They play the {bet} when the cards left favour it.")
    return finding.format(bet=_(SIDE_BETS[evidence.kind].title))


def findings(counting: Counting) -> list[CountEvidence]:
    evidence = counting.evidence() if counting.follows_count else ()
    return [each for each in evidence if each.chance_of_luck < WORTH_A_LOOK]


def gain_text(counting: Counting) -> str:
    """To stand beside a counter's theoretical win, which would otherwise make them look a good customer."""
    if counting.gain <= 0 or not any(each.kind in (BETS, ENTRIES) for each in findings(counting)):
        return ""
    text = _("The theoretical win leaves out their counting, which is worth about {amount} to them.")
    return text.format(amount=money.show(money.estimate(round(counting.gain))))


def details(counting: Counting) -> Iterator[str]:
    """The sentences that stand behind the verdict."""
    found = findings(counting)
    for evidence in found:
        yield evidence_text(evidence)
        if side := counting.side_bets.get(evidence.kind):
            text = _("Their edge on it is {edge}, on stakes of {stakes}.")
            yield text.format(edge=_signed(side.edge), stakes=money.show(side.stakes))
    on_main_bet = any(evidence.kind in (BETS, ENTRIES) for evidence in found)
    if on_main_bet and counting.edge is not None and counting.flat_edge is not None:
        yield from _part_text(_("With the shoe in their favour"), counting.part(favourable=True))
        yield from _part_text(_("With the shoe against them"), counting.part(favourable=False))
        yield _(
            "With basic strategy, their edge on these main bets is {edge}. "
            "The same bet in every round would have had {flat}."
        ).format(edge=_signed(counting.edge), flat=_signed(counting.flat_edge))
    if counting.follows_count is not None and (count := counting.continuous + counting.not_keyed):
        yield ngettext(
            "{count} round is left out of this, because its shoe could not be followed.",
            "{count} rounds are left out of this, because their shoes could not be followed.",
            count,
        ).format(count=count)


def _part_text(label: str, part: Band) -> Iterator[str]:
    bet = money.show(money.estimate(part.average_bet))
    if part.played == part.dealt > 0:
        text = ngettext(
            "an average bet of {bet}, in {played} round.",
            "an average bet of {bet}, in {played} rounds.",
            part.played,
        )
        yield labelled(label, text.format(bet=bet, played=part.played))
    elif part.played:
        text = ngettext(
            "an average bet of {bet}, in {played} round of {dealt}.",
            "an average bet of {bet}, in {played} rounds of {dealt}.",
            part.played,
        )
        yield labelled(label, text.format(bet=bet, played=part.played, dealt=part.dealt))
    elif part.dealt:
        yield labelled(label, _("no bet at all."))


def _signed(share: float) -> str:
    return ("+" if round(share, 4) > 0 else "") + percent(share)


def lines(counting: Counting) -> Iterator[str]:
    yield f"{verdict_text(counting)}."
    if found := findings(counting):
        yield f"  {luck_text(found[0].chance_of_luck)}."
    yield from (f"  {line}" for line in (*details(counting), gain_text(counting)) if line)


def as_json(counting: Counting) -> dict[str, object]:
    def in_percent(share: float | None) -> float | None:
        return None if share is None else round(100 * share, 3) + 0.0  # never -0.0

    def chance(figure: float | None) -> float | None:
        return None if figure is None else float(f"{max(figure, RAREST):.2g}")

    return {
        "verdict": counting.verdict,
        "chance_of_luck": chance(counting.chance_of_luck),
        "shoes": counting.shoes,
        "rounds_followed": counting.total.played,
        "edge_percent": in_percent(counting.edge),
        "flat_edge_percent": in_percent(counting.flat_edge),
        "side_bet_edges_percent": {name: in_percent(side.edge) for name, side in counting.side_bets.items()},
        "evidence": [
            {
                "kind": each.kind,
                "chance_of_luck": chance(each.chance_of_luck),
                "correlation": round(each.correlation, 2) + 0.0,
            }
            for each in counting.evidence()
            if counting.follows_count is not None
        ],
        "chart": [
            {
                "advantage_percent": in_percent(advantage),
                "rounds_dealt": band.dealt,
                "rounds_played": band.played,
                "average_bet": money.exact(band.average_bet),
            }
            for advantage, band in counting.points()
        ],
    }
