"""A blackjack round as the felt shows it."""

from collections import defaultdict
from functools import lru_cache

from tablemgr import cards
from tablemgr.games.blackjack.betting import standing_breach
from tablemgr.games.blackjack.decisions import total_text
from tablemgr.games.blackjack.layout import Hand
from tablemgr.games.blackjack.round import BlackjackRound
from tablemgr.games.blackjack.rules import Rules
from tablemgr.games.commands import DEALER, Spot
from tablemgr.games.side_bets import SIDE_BETS
from tablemgr.games.state import StandingBet, Wager, netted
from tablemgr.games.taps import bettor_tap, card_taps
from tablemgr.games.view import BettorView, BoxCache, BoxView, FeltView, HandView, Names, SideBetView, Tone
from tablemgr.games.words import bettor_name, kind_name, pay_or_take, tone_of
from tablemgr.i18n import Display, _, display, pgettext
from tablemgr.money import figure

_SIGNS = {name: side.sign for name, side in SIDE_BETS.items()} | {"insurance": "◆"}
_NO_STAKE = "—"


def view(
    state: BlackjackRound, names: Names, settled: BlackjackRound | None = None, cache: BoxCache | None = None
) -> FeltView:
    cache = {} if cache is None else cache
    # Until the first card, the last round's hands and results stay beside the new bets.
    shown = settled if settled and not state.started else state
    wagers: defaultdict[int, list[Wager]] = defaultdict(list)
    for wager in shown.result().wagers:
        wagers[wager.box].append(wager)
    called: defaultdict[int, list[str | None]] = defaultdict(list)
    for bet in state.bets.values() if shown is state else (*state.bets.values(), *shown.bets.values()):
        called[bet.box].append(names(bet.bettor))
    ended = state.unacknowledged
    focus = ended or state.turn
    stage = shown is state, state.phase == "betting", shown.up_card_value in (1, 10)
    table = state.opening, shown.opening, state.bets, shown.bets, stage, display()
    boxes = []
    for box in range(1, state.rules.boxes + 1):
        turn = (focus, ended) if focus and focus.box == box else None
        sources = table, shown.hands.get(box), wagers[box], called[box], turn
        last = cache.get(box)
        if last is None or last[0] != sources:
            last = cache[box] = sources, _box(state, shown, box, wagers[box], focus, names)
        boxes.append(last[1])
    return FeltView(
        tuple(boxes), _hands(state, shown, DEALER.box, focus), _motto(state.rules, display()), _banner(shown)
    )


def _box(
    state: BlackjackRound,
    shown: BlackjackRound,
    box: int,
    wagers: list[Wager],
    focus: Spot | None,
    names: Names,
) -> BoxView:
    bettors = tuple(
        _bettor(state, shown, bet, [wager for wager in wagers if wager.position == position], names)
        for position in range(1, max(state.rules.bettors_per_box, shown.rules.bettors_per_box) + 1)
        if (bet := state.bets.get((box, position)) or shown.bets.get((box, position)))
    )
    free = [p for p in range(1, state.rules.bettors_per_box + 1) if (box, p) not in state.bets]
    invites = bool(free) and state.phase == "betting"
    return BoxView(
        box,
        bettors,
        _hands(state, shown, box, focus),
        active=focus is not None and focus.box == box,
        invitation=_("+ Bet") if invites else "",
        tap=bettor_tap(box, free[0]) if invites else "",
    )


def _bettor(
    state: BlackjackRound, shown: BlackjackRound, bet: StandingBet, wagers: list[Wager], names: Names
) -> BettorView:
    staying = (bet.box, bet.position) in state.bets
    return _bettor_view(
        bet,
        names(bet.bettor),
        tuple(wagers) if wagers and wagers[0].bettor == bet.bettor else (),
        (len(state.hands.get(bet.box, ())) or 1) if shown is state else 0,
        staying,
        staying and state.phase == "betting" and standing_breach(state, bet) is not None,
        shown.up_card_value in (1, 10),
        display(),
    )


@lru_cache(maxsize=256)
def _bettor_view(
    bet: StandingBet,
    name: str | None,
    wagers: tuple[Wager, ...],
    hands: int,
    staying: bool,
    breached: bool,
    waited_for_dealer: bool,
    _style: Display,
) -> BettorView:
    """A bettor's row on a box. With no `hands`, the wagers are the last round's."""
    paid = [w for w in wagers if wagers[0].net is not None and _paid_first(w, waited_for_dealer)]
    if hands:
        stakes = {wager.hand: figure(wager.stake) for wager in wagers if wager.kind == "main"}
        stake = " + ".join(stakes.get(hand, _NO_STAKE) for hand in range(1, hands + 1))
        side_bets = [_side_bet(wager, wager in paid) for wager in wagers if wager.kind != "main"]
    else:
        stake = figure(bet.amount) if staying else _NO_STAKE
        # The last round's result stays on a side bet until its stake is changed.
        last = {wager.kind: wager for wager in wagers}
        side_bets = []
        for kind, sign in _SIGNS.items():
            old, now = last.get(kind), bet.side_bets.get(kind)
            if old and (not staying or kind == "insurance" or old.stake == now):
                side_bets.append(_side_bet(old, old in paid))
            elif staying and now:
                side_bets.append(SideBetView(sign, kind_name(kind), figure(now)))
    result = ""
    tone: Tone = "plain"
    if own := netted(wager for wager in wagers if wager not in paid):
        net = sum(wager.net or 0 for wager in own)
        result, tone = pay_or_take(net), tone_of(net)
    return BettorView(
        bet.position,
        bettor_name(lambda _bettor: name, bet.bettor, bet.position),
        stake,
        bet.amount if staying else 0,
        tuple(side_bets),
        result,
        "warning" if breached else tone,
        tap=bettor_tap(bet.box, bet.position),
    )


def _paid_first(wager: Wager, waited_for_dealer: bool) -> bool:
    """Whether it is a side bet that was paid before its main bet was decided, so is not due again."""
    if not wager.side_win:
        return False
    side = SIDE_BETS[wager.kind]
    return waited_for_dealer if side.on_blackjack else side.cards != "dealer"


def _side_bet(wager: Wager, paid: bool) -> SideBetView:
    sign, label = _SIGNS[wager.kind], kind_name(wager.kind)
    if wager.net is None:
        return SideBetView(sign, label, figure(wager.stake))
    amount = figure(wager.net, signed=True) if paid or not wager.side_win else figure(wager.stake)
    return SideBetView(sign, label, amount, tone_of(wager.net))


def _hands(
    state: BlackjackRound, shown: BlackjackRound, box: int, focus: Spot | None
) -> tuple[HandView, ...]:
    if shown is not state and focus and focus.box == box:
        return (HandView((), takes_card=True, tone="active"),)
    views = []
    for number, hand in enumerate((shown.dealer,) if box == DEALER.box else shown.hands.get(box, ()), 1):
        spot = Spot(box, number)
        caption, tone = _dealer_caption(shown) if spot == DEALER else _caption(shown, box, hand)
        in_turn = spot == focus and shown is state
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
    return table.rules.hole_card == "peek" and len(table.dealer.cards) == 1 and not table.queue


def _caption(table: BlackjackRound, box: int, hand: Hand) -> tuple[str, Tone]:
    if hand.ended == "dead":
        return _("Dead"), "push"
    if hand.ended == "surrendered":
        return _("Surrender"), "take"
    if hand.blackjack:
        return _("Blackjack"), "pay"
    if hand.bust:
        return _("Bust {total}").format(total=hand.total), "take"
    if not hand.cards:
        return "", "plain"
    return str(hand.total) if table.is_over(box, hand) else total_text(hand), "plain"


def _dealer_caption(table: BlackjackRound) -> tuple[str, Tone]:
    hand = table.dealer
    if hand.blackjack:
        return _("Dealer blackjack"), "take"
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
    for side in rules.offered:
        prices = " / ".join(_("{pays} TO {to}").format(**price._asdict()) for price in side.prices)
        parts.append(_("{bet} PAYS {prices}").format(bet=_(side.kind.title).upper(), prices=prices))
    return "  ·  ".join(parts)


def _banner(table: BlackjackRound) -> str:
    if table.void:
        return _("Void: all stakes are returned")
    if table.exposed:
        text = (
            _("The exposed {card} is burned") if table.complete else _("The exposed {card} is the next card")
        )
        return text.format(card=cards.label(table.exposed))
    return _("Insurance is open") if table.phase == "insurance" else ""
