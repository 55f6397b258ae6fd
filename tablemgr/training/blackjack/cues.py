"""What a keyer sees happen at the table, and the keys that record it."""

from tablemgr import cards, money
from tablemgr.cards import Card
from tablemgr.games import commands as c
from tablemgr.games.blackjack.even_money_keys import MENU_KEY
from tablemgr.games.blackjack.game import GAME
from tablemgr.games.blackjack.keys import card_detail
from tablemgr.games.blackjack.round import BlackjackRound
from tablemgr.games.blackjack.wager_choice import keys_to
from tablemgr.games.blackjack.words import hand_name
from tablemgr.games.commands import DEALER, AnyCommand
from tablemgr.games.dialogue import key_of
from tablemgr.games.prompt import DOT, ENTER, PLUS, SLASH, STAR, UNDO
from tablemgr.games.view import Names
from tablemgr.games.words import kind_name
from tablemgr.i18n import _

_TEN_RANKS = ("10", "J", "Q", "K")


def keys_for(command: AnyCommand, state: BlackjackRound, suits: bool) -> tuple[str, ...]:
    match command:
        case c.Deal():
            rank, suit = card_detail(state)
            return _card_keys(command.card, rank, suit or suits)
        case c.Peek() if command.card:
            return (PLUS, *_card_keys(command.card, False, suits))
        case c.Bet() | c.SideBet():
            return (
                str(command.box),
                *[PLUS] * (command.position - 1),
                *(keys_to(command.kind, state.rules) if isinstance(command, c.SideBet) else ()),
                *money.plain(command.amount),
                ENTER,
            )
        case c.DoubleFor() if state.turn:
            position = _position_keys(state, state.turn.box, command.position)
            return SLASH, *position, *money.plain(command.amount), ENTER
        case c.EvenMoney() if state.phase != "insurance":
            return DOT, MENU_KEY, str(command.box), *_position_keys(state, command.box, command.position)
        case c.Insure() | c.EvenMoney():
            position = _position_keys(state, command.box, command.position)
            return (str(command.box), *position, *([STAR] if isinstance(command, c.EvenMoney) else []), ENTER)
        case c.Decline():
            return DOT, str(command.position)
    decisions: dict[type, tuple[str, ...]] = {c.Double: (PLUS,), c.Split: (SLASH,), c.Surrender: (DOT, "2")}
    return decisions.get(type(command), (ENTER,))


def _position_keys(state: BlackjackRound, box: int, position: int) -> tuple[str, ...]:
    return (str(position),) if len(state.bets_on(box)) > 1 else ()


def _card_keys(card: Card, rank: bool, suit: bool) -> tuple[str, ...]:
    keys = [key_of(card)]
    if cards.value(card) == 10 and (rank or suit):
        keys.append(str(_TEN_RANKS.index(cards.rank(card))))
    if suit:
        keys.append(str(cards.SUITS.index(cards.suit(card)) + 1))
    return tuple(keys)


def key_names(keys: tuple[str, ...]) -> tuple[str, ...]:
    return tuple({ENTER: _("Enter"), UNDO: money.MINUS}.get(key, key) for key in keys)


def event_text(command: AnyCommand, state: BlackjackRound, names: Names) -> str:
    match command:
        case c.Start():
            return _("No more bets")
        case c.Deal() if state.turn:
            return _("{hand} gets this card").format(hand=hand_name(state, state.turn))
        case c.Acknowledge() if state.unacknowledged:
            return _("{hand} is finished").format(hand=hand_name(state, state.unacknowledged))
        case c.Bet() if command.amount and (command.box, command.position) not in state.bets:
            if command.position == 1:
                text = _("A player bets {amount} on box {box}")
            else:
                text = _("Bettor {position} bets {amount} behind box {box}")
            return text.format(amount=money.show(command.amount), box=command.box, position=command.position)
    return GAME.describe(state.routed(command), state, names)


def why_those_keys(command: AnyCommand, state: BlackjackRound, suits: bool) -> str:
    match command:
        case c.Deal() if len(keys_for(command, state, suits)) > 1:
            if state.turn and (side := state.suit_needed_by(state.turn)):
                return _("Key its value. {bet} then needs its exact rank and suit.").format(bet=_(side.title))
            return _("Key its value. This table then asks for the exact rank or the suit.")
        case c.Deal() if cards.value(command.card) == 10:
            return _("A 10, jack, queen or king is the 0 key. Never key 1 and then 0.")
        case c.Deal() if cards.value(command.card) == 1:
            return _("An ace is the 1 key.")
        case c.Deal() if state.phase == "dealing":
            return _("One key for each card. The felt shows where it goes.")
        case c.Deal() if state.turn == DEALER:
            return _("Key the dealer's cards. The round settles by itself.")
        case c.Deal() if state.turn and state.hand(state.turn).split:
            return _("Each split hand gets its second card, and is played out, in turn.")
        case c.Deal():
            return _("A hit needs no key of its own: just key the card.")
        case c.Bet() if command.position > 1:
            return _("The box, then + for its next bettor, then the amount and Enter.")
        case c.SideBet():
            keys = " ".join(keys_to(command.kind, state.rules))
            text = _("The box, then {keys} for the {bet}, then the amount and Enter.")
            return text.format(keys=keys, bet=kind_name(command.kind))
    return {
        c.Bet: _("The box, then the amount, then Enter."),
        c.Start: _("Enter on an empty line starts the deal."),
        c.Stand: _("Every hand ends with Enter."),
        c.Acknowledge: _("Even a bust or a blackjack ends with Enter, so a slip never reaches the next box."),
        c.Double: _("+ doubles. The hand then gets one card."),
        c.Split: _("/ splits. Back bettors follow, unless you say otherwise."),
        c.Decline: _("The point, then the bettor's position. They keep one stake, on the first hand."),
        c.DoubleFor: _("/ straight after the double, then the amount added and Enter."),
        c.EvenMoney: _("The point, 1 and the box, straight after the deal."),
        c.Surrender: _("The point, then 2. It is a box's first decision."),
        c.Insure: _("The box, then Enter, insures for the most allowed: half of the bet."),
        c.CloseInsurance: _("Enter on an empty line closes insurance."),
        c.Peek: _("Enter if there is no blackjack. If there is one, + and the hole card."),
    }.get(type(command), "")
