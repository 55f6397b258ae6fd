"""The felt and the pay list for any round, live or not."""

from collections.abc import Collection, Sequence
from functools import cache
from itertools import groupby

from tablemgr import games
from tablemgr.games.commands import Spot
from tablemgr.games.state import Result, Terms, Wager, netted
from tablemgr.games.view import Names, PayLine, PayList
from tablemgr.games.words import pay_or_take, tone_of
from tablemgr.i18n import _, display
from tablemgr.money import Cents, cut_text, figure
from tablemgr.play.events import Mended
from tablemgr.play.keyed_round import KeyedRound, Step


class PayLister:
    """The pay list of a round in play. Most keys decide nothing, and then the last list stands."""

    def __init__(self) -> None:
        self._made: tuple[object, PayList] = None, PayList()

    def __call__(self, keyed: KeyedRound, names: Names, chips: Sequence[Cents]) -> PayList:
        step = _deciding_step(keyed.step)
        result, settled = keyed.result or step.result, keyed.state.complete
        key = step, result, settled, [names(wager.bettor) for wager in result.wagers], chips, display()
        if key != self._made[0]:
            fresh = step.decided - step.before.decided if step.before else None
            pays = pay_list(result, keyed.opening.terms, names, chips, settled=settled, fresh=fresh or None)
            self._made = key, pays
        return self._made[1]


def _deciding_step(step: Step) -> Step:
    """The latest step that decided a wager, or that may have changed why."""
    while step.before and not isinstance(step.event, Mended) and step.decided == step.before.decided:
        step = step.before
    return step


def pay_list(
    result: Result,
    terms: Terms,
    names: Names,
    chips: Sequence[Cents],
    *,
    settled: bool,
    fresh: Collection[Wager] | None = None,
) -> PayList:
    game = games.game(terms.game)

    def bettor_line(own: Sequence[Wager]) -> PayLine:
        # With no hole card, insurance is decided as the round settles, so this line may be its only mention.
        due = [wager for wager in own if fresh and wager in fresh] or own
        counted = netted(due) or due
        insured = (w.net or 0 for w in due if w.kind == "insurance" and w not in counted)
        return line(
            tuple(counted), *(_("Insurance: {result}").format(result=pay_or_take(net)) for net in insured)
        )

    @cache  # a bettor's line is often a single wager's
    def line(wagers: tuple[Wager, ...], *besides: str) -> PayLine:
        first, net = wagers[0], sum(wager.net or 0 for wager in wagers)
        return PayLine(
            first.box,
            game.bettor_name(names, first.bettor, first.box, first.position),
            pay_or_take(net),
            tone_of(net),
            " · ".join((*besides, *(reasons[wager] for wager in wagers))),
            cut_text(net, chips) if net > 0 and game.house_banked else "",
            fresh is None or any(wager in fresh for wager in wagers),
            game.spot_name(Spot(first.box)),
        )

    wagers = sorted((w for w in result.wagers if w.net is not None), key=lambda w: (-w.box, w.position))
    reasons = {wager: game.reason(wager, result, terms) for wager in wagers}
    by_bettor = [list(own) for _place, own in groupby(wagers, lambda w: (w.box, w.position))]
    summary = ""
    if settled:
        nets = [wager.net or 0 for wager in wagers]
        summary = _("Pay {paid} · Take {taken}").format(
            paid=figure(sum(net for net in nets if net > 0)),
            taken=figure(-sum(net for net in nets if net < 0)),
        )
    return PayList(
        tuple(line((wager,)) for wager in wagers),
        tuple(map(bettor_line, by_bettor)) if settled else (),
        settled,
        summary,
    )
