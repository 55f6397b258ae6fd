"""The felt as a real table shows it: cards and chips, with no total called and no result given."""

from collections.abc import Collection, Iterator

from msgspec.structs import replace

from tablemgr import games
from tablemgr.games.base import Round
from tablemgr.games.blackjack.round import BlackjackRound
from tablemgr.games.commands import DEALER, Spot
from tablemgr.games.state import Wager
from tablemgr.games.view import BettorView, BoxView, FeltView, HandView, Names
from tablemgr.games.words import bettor_name, kind_name, paid_or_taken, pay_or_take, tone_of
from tablemgr.i18n import _, pgettext
from tablemgr.training.blackjack.chip_felt import ChipBox, ChipFelt, StakeView, place_of

BARE_CLOTH = FeltView((), (), "")


def masked(
    state: Round,
    names: Names,
    spot: Spot | None = None,
    position: int = 0,
    *,
    kinds: Collection[str] = ("main",),
    settled: Collection[Wager] = (),
    due: Collection[Wager] = (),
    offered: StakeView | None = None,
    totals: bool = False,
    counted: bool = False,
) -> FeltView:
    """The felt with a hand lit, and those `kinds` of one bettor's stakes on it.

    Only the `settled` and `due` wagers show a result. `offered` is put down at that hand's box, and not yet
    accepted. `totals` calls the hands, and `counted` prints what each stack is worth.
    """
    felt = _cards_only(state, names, spot, position, totals=totals)
    if not isinstance(state, BlackjackRound):
        return felt  # a round game is played for counters
    to_pay, paid = ({wager.key: wager.net or 0 for wager in each} for each in (due, settled))

    def stakes(box: BoxView) -> Iterator[StakeView]:
        for wager in state.result().wagers:
            lit = (wager.spot, wager.position) == (spot, position) and wager.kind in kinds
            if wager.box != box.number or not (wager.stake or lit or wager.key in to_pay | paid):
                continue
            stake = replace(_stake(state, wager, names), lit=lit, counted=counted, place=place_of(wager))
            if (net := to_pay.get(wager.key)) is not None:
                stake = replace(stake, mark=pay_or_take(net), tone=tone_of(net))
            elif (net := paid.get(wager.key)) is not None:
                stake = replace(stake, mark=paid_or_taken(net), tone="plain" if position else tone_of(net))
            yield stake
        if offered and box.active:
            yield replace(offered, lit=True, counted=counted)

    boxes = tuple(
        ChipBox(box.number, box.bettors, box.hands, box.active, stakes=tuple(stakes(box)))
        for box in felt.boxes
        if box.bettors or box.active
    )
    return ChipFelt(boxes, felt.centre, felt.motto, felt.banner, felt.places)


def _stake(state: BlackjackRound, wager: Wager, names: Names) -> StakeView:
    who, bet = bettor_name(names, wager.bettor, wager.position), state.bets[wager.box, wager.position]
    if wager.kind != "main":
        return StakeView(f"{who} · {kind_name(wager.kind)}", (wager.stake,) if wager.stake else ())
    if len(state.hands.get(wager.box, ())) > 1:
        who = _("{who} · hand {hand}").format(who=who, hand=wager.hand)
    return StakeView(who, tuple(filter(None, (bet.amount, wager.stake - bet.amount))))


def _cards_only(state: Round, names: Names, spot: Spot | None, position: int, *, totals: bool) -> FeltView:
    game = games.game(state.opening.terms.game)
    felt = game.view(state, names)

    def hand(view: HandView, at: Spot, several: bool) -> HandView:
        caption = (
            pgettext("the bank's hand", "Dealer") if at == DEALER else "?" if at == spot and several else ""
        )
        # A round game's captions say whose cards they are, and what was called.
        if totals or not game.house_banked:
            caption = view.caption
        return HandView(view.cards, caption, "active" if at == spot else "plain", doubled=view.doubled)

    def bettor(view: BettorView, box: int) -> BettorView:
        selected = spot is not None and (box, view.position) == (spot.box, position)
        return replace(view, marks=(), selected=selected, tap="")

    boxes = tuple(
        replace(
            box,
            bettors=tuple(bettor(view, box.number) for view in box.bettors),
            hands=tuple(
                hand(view, Spot(box.number, n), len(box.hands) > 1) for n, view in enumerate(box.hands, 1)
            ),
            active=spot is not None and spot.box == box.number,
            invitation="",
            tap="",
        )
        for box in felt.boxes
    )
    return replace(felt, boxes=boxes, centre=tuple(hand(view, DEALER, False) for view in felt.centre))


def with_settled(felt: FeltView, settled: Collection[Wager]) -> FeltView:
    """The felt with those wagers marked as paid or taken, so that they do not look still in play."""
    nets = {place_of(wager): wager.net or 0 for wager in settled}

    def marked(stake: StakeView) -> StakeView:
        if stake.place is None or stake.place not in nets:
            return stake
        return replace(stake, mark=paid_or_taken(nets[stake.place]), tone="plain")

    boxes = (
        replace(box, stakes=tuple(map(marked, box.stakes))) if isinstance(box, ChipBox) else box
        for box in felt.boxes
    )
    return replace(felt, boxes=tuple(boxes))


def whole_table(felt: FeltView) -> FeltView:
    """The felt with every box in play drawn alike, even if one is lit."""
    return replace(felt, whole=True) if isinstance(felt, ChipFelt) else felt
