"""A blackjack round as the felt shows it."""

from collections import defaultdict
from collections.abc import Iterator
from functools import lru_cache

from tablemgr import cards
from tablemgr.games.blackjack.betting import standing_breach
from tablemgr.games.blackjack.decisions import total_text
from tablemgr.games.blackjack.layout import Hand
from tablemgr.games.blackjack.round import BlackjackRound
from tablemgr.games.blackjack.rules import Rules, SideBetRules
from tablemgr.games.commands import DEALER, Spot
from tablemgr.games.state import StandingBet
from tablemgr.games.taps import bettor_tap, card_taps
from tablemgr.games.view import BettorView, BoxCache, BoxView, FeltView, HandView, Names, SideBetView, Tone
from tablemgr.games.words import bettor_name, kind_name, kind_sign
from tablemgr.i18n import Display, _, display, labelled, pgettext
from tablemgr.money import Cents, figure

_NO_STAKE = "—"
_MOST_PRICED = 3


def view(
    state: BlackjackRound, names: Names, settled: BlackjackRound | None = None, cache: BoxCache | None = None
) -> FeltView:
    cache = {} if cache is None else cache
    shown = settled or state
    called: defaultdict[int, list[str | None]] = defaultdict(list)
    for bet in shown.bets.values():
        called[bet.box].append(names(bet.bettor))
    ended = state.unacknowledged
    focus = ended or state.turn
    table = state.opening, state.bets, shown.bets, shown.insurance, state.phase == "betting", display()
    boxes = []
    for box in range(1, state.rules.boxes + 1):
        turn = (focus, ended) if focus and focus.box == box else None
        sources = table, shown.hands.get(box), called[box], turn
        last = cache.get(box)
        if last is None or last[0] != sources:
            last = cache[box] = sources, _box(state, shown, box, focus, names)
        boxes.append(last[1])
    return FeltView(
        tuple(boxes),
        _hands(state, shown, DEALER.box, focus),
        _motto(state.rules, display()),
        _banner(shown),
        state.rules.boxes * state.rules.bettors_per_box,
    )


def _box(state: BlackjackRound, shown: BlackjackRound, box: int, focus: Spot | None, names: Names) -> BoxView:
    free = [p for p in range(1, state.rules.bettors_per_box + 1) if (box, p) not in state.bets]
    invites = bool(free) and state.phase == "betting"
    return BoxView(
        box,
        tuple(_bettor(shown, bet, names) for bet in shown.bets_on(box)),
        _hands(state, shown, box, focus),
        active=focus is not None and focus.box == box,
        invitation=_("+ Bet") if invites else "",
        tap=bettor_tap(box, free[0]) if invites else "",
    )


def _bettor(shown: BlackjackRound, bet: StandingBet, names: Names) -> BettorView:
    return _bettor_view(
        bet,
        names(bet.bettor),
        tuple(hand.stakes.get(bet.position, 0) for hand in shown.hands.get(bet.box, ())) or (bet.amount,),
        shown.insurance.get((bet.box, bet.position), 0),
        shown.phase == "betting" and standing_breach(shown, bet) is not None,
        display(),
    )


@lru_cache(maxsize=256)
def _bettor_view(
    bet: StandingBet,
    name: str | None,
    stakes: tuple[Cents, ...],
    insurance: Cents,
    breached: bool,
    _style: Display,
) -> BettorView:
    beside = {**bet.beside, "insurance": insurance}
    return BettorView(
        bet.position,
        bettor_name(lambda _bettor: name, bet.bettor, bet.position),
        " + ".join(figure(stake) if stake else _NO_STAKE for stake in stakes),
        bet.amount,
        tuple(
            SideBetView(kind_sign(kind), kind_name(kind), figure(stake))
            for kind, stake in beside.items()
            if stake
        ),
        tone="warning" if breached else "plain",
        tap=bettor_tap(bet.box, bet.position),
    )


def _hands(
    state: BlackjackRound, shown: BlackjackRound, box: int, focus: Spot | None
) -> tuple[HandView, ...]:
    views = []
    for number, hand in enumerate((shown.dealer,) if box == DEALER.box else shown.hands.get(box, ()), 1):
        spot = Spot(box, number)
        caption, tone = _dealer_caption(shown) if spot == DEALER else _caption(shown, box, hand)
        in_turn = spot == focus
        held = hand.cards
        if spot == DEALER and _has_hole_card(shown) and not in_turn:
            held = (*held, cards.FACE_DOWN)
        views.append(
            HandView(
                held,
                caption,
                "active" if in_turn and tone == "plain" else tone,
                takes_card=in_turn and not state.unacknowledged,
                doubled=bool(hand.doubled),
                taps=card_taps(spot, len(hand.cards)) + ("",) * (len(held) - len(hand.cards)),
            )
        )
    return tuple(views)


def _has_hole_card(table: BlackjackRound) -> bool:
    return table.rules.hole_card != "none" and len(table.dealer.cards) == 1 and not table.queue


def _caption(table: BlackjackRound, box: int, hand: Hand) -> tuple[str, Tone]:
    if hand.ended == "dead":
        return _("Dead"), "push"
    if hand.ended == "surrendered":
        return _("Surrender"), "take"
    if hand.blackjack:
        return _("Blackjack"), "pay"
    if hand.charlie:
        return _("Charlie"), "pay"
    if hand.three_sevens and table.rules.three_sevens:
        return _("Three 7s"), "pay"
    if hand.bust:
        return _("Bust {total}").format(total=hand.total), "take"
    if not hand.cards:
        return "", "plain"
    return str(hand.total) if table.is_over(box, hand) else total_text(hand), "plain"


def _dealer_caption(table: BlackjackRound) -> tuple[str, Tone]:
    hand = table.dealer
    if hand.blackjack:
        return _("Dealer blackjack"), "take"
    if table.rules.dealer_pushes(hand.total):
        return _("Dealer's 22 pushes"), "push"
    if hand.bust:
        return _("Dealer bust {total}").format(total=hand.total), "pay"
    if not hand.cards:
        return pgettext("the bank's hand", "Dealer"), "plain"
    return _("Dealer {total}").format(total=hand.total if table.complete else total_text(hand)), "plain"


@lru_cache(maxsize=8)
def _motto(rules: Rules, _style: Display) -> str:
    parts = [
        _("BLACKJACK PAYS {pays} TO {to}").format(**rules.blackjack_pays._asdict()),
        _("DEALER DRAWS ON SOFT 17") if rules.dealer_hits_soft_17 else _("DEALER STANDS ON 17"),
    ]
    if rules.dealer_22 == "push":
        parts.append(_("Dealer's 22 pushes").upper())
    return "  ·  ".join([*parts, *_side_bet_prices(rules.offered)])


def _side_bet_prices(offered: list[SideBetRules]) -> Iterator[str]:
    """As much of the prices as one line of the cloth holds. The rule card has them all."""
    for side in offered if len(offered) <= _MOST_PRICED else ():
        title = _(side.kind.title).upper()
        if len(offered) == len(side.prices) == 1:
            price = _("{pays} TO {to}").format(**side.prices[0]._asdict())
            yield _("{bet} PAYS {prices}").format(bet=title, prices=price)
        else:
            prices = side.prices if len(set(side.prices)) > 1 else side.prices[:1]
            yield labelled(title, " / ".join(map(str, prices)))


def _banner(table: BlackjackRound) -> str:
    if table.void:
        return _("Void: all stakes are returned")
    if table.exposed:
        text = (
            _("The exposed {card} is burned") if table.complete else _("The exposed {card} is the next card")
        )
        return text.format(card=cards.label(table.exposed))
    if table.offers_even_money:
        return _("Even money is open")
    return _("Insurance is open") if table.phase == "insurance" else ""
