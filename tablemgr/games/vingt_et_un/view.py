"""A round as the felt shows it."""

from msgspec.structs import replace

from tablemgr import cards
from tablemgr.cards import FACE_DOWN, RANKS, Card
from tablemgr.games.commands import DEALER, Spot
from tablemgr.games.state import Result
from tablemgr.games.taps import bettor_tap, card_taps
from tablemgr.games.view import BettorView, BoxView, FeltView, HandView, Names, PayMark, SideBetView, Tone
from tablemgr.games.vingt_et_un import outcomes
from tablemgr.games.vingt_et_un.layout import SeatHand
from tablemgr.games.vingt_et_un.round import VingtEtUnRound
from tablemgr.games.vingt_et_un.rules import CALLS, SEATS, natural_pays
from tablemgr.games.vingt_et_un.words import numbered, player_name, total_text, who
from tablemgr.games.words import tone_of
from tablemgr.i18n import _, pgettext
from tablemgr.money import Cents, figure

_USUAL_SEATS = 8
"""Shown from the start, so that a newcomer moves nobody. The rest appear when the last of these is taken."""
_CALL_SIGNS = {"sympathy": "=", "antipathy": "≠", "red": "♥", "black": "♠"}


def show_tap(box: int) -> str:
    """The key sent by touching a face-down card, which begins its owner's show."""
    return f"show:{box}"


def view(state: VingtEtUnRound, names: Names, settled: VingtEtUnRound | None) -> FeltView:
    # Until the next round is begun, the last one's hands and results stay with those who played them.
    shown = settled if settled and state.phase == "seating" else state
    result, seats = shown.result(), state.seating.seats
    focus = _focus(state)
    # By person, since a newcomer may have moved the pone along.
    titles = {shown.bettor(pone): _("Pone: gathers the cards") for pone in shown.seating.players[-1:]}
    boxes = []
    for seat in range(1, (_USUAL_SEATS if max(seats, default=0) < _USUAL_SEATS else SEATS) + 1):
        if bettor := seats.get(seat):
            box = shown.box_of(bettor) if bettor in shown.seating.seats.values() else None
            holds = box is not None and not (box == DEALER.box and shown.variation.turned)
            deals = bettor == shown.seating.dealer
            boxes.append(
                BoxView(
                    seat,
                    (_bettor(shown, result, box, player_name(names, bettor, seat), bettor_tap(seat, 1)),),
                    _hands(shown, box, focus) if box is not None and holds else (),
                    active=focus is not None and focus.box == state.box_of(bettor),
                    title=pgettext("who holds the bank", "Dealer") if deals else titles.get(bettor, ""),
                    sitter=bettor,
                    deals=deals,
                )
            )
        elif state.phase == "seating":
            boxes.append(BoxView(seat, invitation=_("+ Player"), tap=bettor_tap(seat, 1)))
        else:
            boxes.append(BoxView(seat))
    rule = _(shown.variation.line).format(pays=natural_pays(shown.opening.terms))
    banner = _banner(state, shown, names)
    return FeltView(tuple(boxes), _turned(shown, focus, names), rule, banner, SEATS, round_table=True)


def _focus(state: VingtEtUnRound) -> Spot | None:
    if spot := state.unacknowledged or state.turn:
        return spot
    waited_for = {"staking": state.unstaked, "showing": state.to_show}.get(state.phase)
    return Spot(waited_for[0]) if waited_for else None


def _bettor(table: VingtEtUnRound, result: Result, box: int | None, name: str, tap: str) -> BettorView:
    if box == DEALER.box and table.complete:
        return BettorView(1, name, "", marks=(_mark(result.bank_net),), tap=tap)
    if box is None or box not in table.stakes:
        return BettorView(1, name, "", tap=tap)
    bet, wagers = table.stakes[box], [wager for wager in result.wagers if wager.box == box]
    calls = (SideBetView(_CALL_SIGNS[bet.call], _(CALLS[bet.call]), ""),) if bet.call else ()
    stake = " + ".join(figure(wager.stake) for wager in wagers)
    decided = [wager.net for wager in wagers if wager.net is not None]
    return BettorView(1, name, stake, bet.amount, calls, (_mark(sum(decided)),) if decided else (), tap=tap)


def _mark(net: Cents) -> PayMark:
    text = _("Wins {amount}") if net > 0 else _("Loses {amount}") if net else _("Breaks even")
    return PayMark(text.format(amount=figure(abs(net))), tone_of(net))


def _hands(table: VingtEtUnRound, box: int, focus: Spot | None) -> tuple[HandView, ...]:
    views = []
    for number, hand in enumerate(table.hands.get(box, ()), 1):
        spot = Spot(box, number)
        caption, tone = _caption(table, hand)
        takes_card = spot == focus == table.turn
        if hand.cards or takes_card or hand.dead:
            tone = "active" if spot == focus and tone == "plain" else tone
            views.append(HandView(hand.cards, caption, tone, takes_card, taps=_taps(table, spot)))
    return tuple(views)


def _taps(table: VingtEtUnRound, spot: Spot) -> tuple[str, ...]:
    """The key that touching each card sends. A shown card has none: it is mended with its show."""
    hand, show = table.hand(spot), "" if table.complete or table.hand(spot).thrown else show_tap(spot.box)
    return tuple(
        show if card == FACE_DOWN else "" if place in table.shown else tap
        for card, place, tap in zip(hand.cards, hand.places, card_taps(spot, len(hand.cards)), strict=True)
    )


def _caption(table: VingtEtUnRound, hand: SeatHand) -> tuple[str, Tone]:
    """The tone is the hand's owner's luck, the dealer's too, like the result beside it."""
    variation = table.variation
    if hand.dead:
        return _("Dead"), "push"
    if not hand.cards:
        return "", "plain"
    if variation.play == "colours":
        return _(CALLS[outcomes.colours(hand.cards)]) if len(hand.cards) == variation.cards else "", "plain"
    if variation.play == "difference":
        return str(outcomes.pips(hand.cards)), "plain"
    if hand.thrown:
        return _("Overdrawn") if hand.overdrawn else _("Thrown in"), "take"
    if hand.hidden:
        known = " + ".join(str(part) for part in (hand.start, "?", outcomes.pips(hand.cards)) if part)
        return (known if known != "?" else _("Stands") if hand.ended else ""), "plain"
    if variation.blind and not hand.ended:
        return total_text(hand), "plain"
    if hand.natural:
        return _("Natural"), "pay"
    if hand.overdrawn:
        return _("{total}, over").format(total=hand.total), "take"
    return str(hand.total) if table.complete else total_text(hand), "plain"


def _turned(table: VingtEtUnRound, focus: Spot | None, names: Names) -> tuple[HandView, ...]:
    """The cards that are turned for the whole table, which lie in its middle."""
    hands = _hands(table, DEALER.box, focus) if table.variation.turned else ()
    if not hands:
        return ()
    hand, name = hands[0], who(table, DEALER.box, names)
    if table.variation.play == "company":
        return _self_and_company(hand, table.verdict, name)
    return (replace(hand, caption=_clock(table), tone="active" if hand.takes_card else "plain"),)


def _self_and_company(turned: HandView, verdict: str, dealer: str) -> tuple[HandView, ...]:
    next_pile = min(len(turned.cards), 2) if turned.takes_card else None
    piles: tuple[tuple[slice, str, Tone], ...] = (
        (slice(0, 1), dealer, "take" if verdict in ("pair", "self") else "plain"),
        (slice(1, 2), _("Company"), "pay" if verdict == "company" else "plain"),
        (slice(2, None), _("Turned"), "plain"),
    )
    return tuple(
        HandView(
            turned.cards[part],
            caption,
            "active" if pile == next_pile else tone,
            pile == next_pile,
            taps=turned.taps[part],
        )
        for pile, (part, caption, tone) in enumerate(piles)
        if turned.cards[part] or pile == next_pile
    )


def clock_call(table: VingtEtUnRound) -> str:
    """The call for the next card: `7`, or `12, queen`."""
    count = len(table.dealer.cards) + 1
    name = cards.name(Card(RANKS[count - 1]))
    return name if name == str(count) else f"{count}, {name}"


def _clock(table: VingtEtUnRound) -> str:
    if table.verdict == "clock-struck":
        return _("The clock strikes {count}").format(count=len(table.dealer.cards))
    return _("No card as called") if table.verdict else _("Call {call}").format(call=clock_call(table))


def _banner(state: VingtEtUnRound, shown: VingtEtUnRound, names: Names) -> str:
    parts = []
    if shown.void:
        parts.append(_("Void: all stakes are returned"))
    if shown.french:
        parts.append(numbered(_("Round {number} of 8: {title}"), shown.variation))
    if state.seating.dealer and state.seating.dealer != shown.seating.dealer:
        parts.append(_("The deal passes to {name}").format(name=who(state, DEALER.box, names)))
    if state.doubled:
        parts.append(_("The stakes are doubled"))
    if state.exposed is not None and state.turn:
        exposed = cards.label(state.pack.dealt[state.exposed])
        parts.append(_("The exposed {card} is the next card").format(card=exposed))
    elif state.shoe.left <= 0 and not state.complete:
        parts.append(_("The pack is out: go on with the pone's cards"))
    elif state is shown and state.variation.play == "clock" and not state.started:
        parts.append(_("Shuffle the whole pack"))
    return "  ·  ".join(parts)
