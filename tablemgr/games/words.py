"""Words that every game uses."""

from collections.abc import Iterable

from tablemgr import cards, money
from tablemgr.cards import FACE_DOWN, Card
from tablemgr.games import commands as c
from tablemgr.games.commands import DEALER, AnyCommand, Spot
from tablemgr.games.side_bets import SIDE_BETS
from tablemgr.games.state import THREE_SEVENS, TIP_BET
from tablemgr.games.view import Names, Tone
from tablemgr.i18n import N_, _, pgettext
from tablemgr.money import Cents

# The outcomes that any game has: a few words for the pay list, and a sentence for a dispute.
COMMON_REASONS = {
    "dead": (N_("Dead hand"), N_("The hand is dead: the stake of {stake} is returned.")),
    "void": (N_("Void"), N_("The round is void: the stake of {stake} is returned.")),
    "by-hand": (
        N_("Management's ruling"),
        N_("Management settled this wager of {stake} at {signed}, in place of the rules."),
    ),
}
# The wagers that are neither a main bet nor a side bet: each one's title and sign.
_OTHER_KINDS = {
    "insurance": (N_("Insurance"), "◆"),
    THREE_SEVENS: (N_("Three 7s"), "777"),
    TIP_BET: (N_("Tip bet"), "⚑"),
}


def nobody(_bettor: str) -> None:
    """The `Names` of a table where nobody has one."""


def bettor_name(names: Names, bettor: str, position: int) -> str:
    return names(bettor) or _("Bettor {position}").format(position=position)


def spot_name(spot: Spot, *, several: bool = False) -> str:
    if spot == DEALER:
        return pgettext("the bank's hand", "Dealer")
    if several or spot.hand > 1:
        return _("Box {box}, hand {hand}").format(box=spot.box, hand=spot.hand)
    return _("Box {box}").format(box=spot.box)


def wager_kinds() -> dict[str, str]:
    """Every `Wager.kind` and its title, in the order in which they are listed."""
    return {kind: kind_name(kind) for kind in ("main", *SIDE_BETS, *_OTHER_KINDS)}


def kind_name(kind: str) -> str:
    return _(kind_title(kind))


def kind_title(kind: str) -> str:
    """The catalogue key for a kind of wager."""
    if kind in SIDE_BETS:
        return SIDE_BETS[kind].title
    return N_("Main bet") if kind == "main" else _OTHER_KINDS[kind][0]


def kind_sign(kind: str) -> str:
    """What stands for a kind of wager on the felt. The main bet has none."""
    return SIDE_BETS[kind].sign if kind in SIDE_BETS else "" if kind == "main" else _OTHER_KINDS[kind][1]


def card_list(held: Iterable[Card]) -> str:
    labels = list(map(cards.label, held))
    if cards.SPELLED_OUT.get() and len(labels) > 1:
        return _("{first} and {second}").format(first=", ".join(labels[:-1]), second=labels[-1])
    return " ".join(labels)


def tone_of(net: Cents) -> Tone:
    return "pay" if net > 0 else "take" if net < 0 else "push"


def pay_or_take(net: Cents) -> str:
    if not net:
        return _("Push")
    return (_("Pay {amount}") if net > 0 else _("Take {amount}")).format(amount=money.figure(abs(net)))


def paid_or_taken(net: Cents) -> str:
    if not net:
        return _("Push")
    return (_("Paid {amount}") if net > 0 else _("Took {amount}")).format(amount=money.figure(abs(net)))


def _outcome(net: Cents) -> str:
    if not net:
        return _("a push")
    text = _("{amount} to the bettor") if net > 0 else _("{amount} from the bettor")
    return text.format(amount=money.show(abs(net)))


def mispay_text(box: int, due: Cents, paid: Cents) -> str:
    if due > 0 and paid > 0:
        return _("Box {box} was due {due}, and was paid {paid}").format(
            box=box, due=money.show(due), paid=money.show(paid)
        )
    text = _("Box {box}: the result was {due}, but it was settled as {paid}")
    return text.format(box=box, due=_outcome(due), paid=_outcome(paid))


def ruling_text(verdict: str, fault: str) -> str:
    return rulings()[verdict, fault]


def rulings() -> dict[tuple[str, str], str]:
    """Each ruling in words, by its verdict and by what was wrong."""
    return {
        ("stands", ""): _("The result stands"),
        ("corrected", "record"): _("Corrected: the record was wrong, and no chips move"),
        ("corrected", "payment"): _("Corrected: the payment was wrong, and chips move"),
        ("void", "record"): _("Void: the stakes were returned at the time, and no chips move"),
        ("void", "payment"): _("Void: what was paid and taken goes back"),
        ("payment", ""): _("The result stands, with a payment by management's decision"),
    }


IRREGULARITIES = {
    "face-up": N_("Card found face up in the shoe"),
    "drawn-in-error": N_("Card drawn in error and seen"),
    "dealer-overdrew": N_("Dealer draws on 17 or more"),
    "dealer-missed": N_("Dealer misses their own card"),
    "no-cards": N_("A box gets no cards"),
    "one-card": N_("A box gets one card only"),
    "shoe-ran-out": N_("The shoe runs out"),
    "outside-limits": N_("A bet outside the limits was accepted"),
    "cannot-rebuild": N_("The round cannot be rebuilt"),
    "management": N_("Management's ruling"),
}
"""A `Command.cause`, and what happened in the table's words."""


class Wording:
    """What a game calls the things on its table, where not boxes and a shoe. Texts are catalogue keys."""

    irregularities = IRREGULARITIES
    limits = N_("Table minimum"), N_("Table maximum")
    shuffled = N_("New shoe")
    face_up = N_("Face up in the shoe: which card?")
    not_held = N_("Recorded though the shoe could not hold it: {what}")
    spot_name = staticmethod(spot_name)


USUAL_WORDING = Wording()


def remedy_text(command: AnyCommand, wording: Wording) -> str:
    return _("{irregularity}. {remedy}").format(
        irregularity=_(wording.irregularities[command.cause]), remedy=command_text(command, wording=wording)
    )


def command_text(command: AnyCommand, hand: str = "", wording: Wording = USUAL_WORDING) -> str:
    """A command in words, from itself alone. `Game.describe` says more, as it knows the round."""
    if isinstance(command, c.Shuffle):
        return _(wording.shuffled)
    values: dict[str, object] = {name: getattr(command, name) for name in command.__struct_fields__}
    if spot := getattr(command, "spot", command.at):
        values["hand"] = wording.spot_name(spot)
    if hand:
        values["hand"] = hand
    if card := getattr(command, "card", None):
        values["card"] = cards.label(card)
    if amount := getattr(command, "amount", None):
        values["amount"] = money.figure(amount)
    if isinstance(command, c.SettleByHand):
        values |= {"kind": kind_name(command.kind), "net": pay_or_take(command.net)}
    if isinstance(command, c.SideBet):
        values["bet"] = kind_name(command.kind)
    if isinstance(command, c.Show):
        values["cards"] = card_list(command.cards)
    values.setdefault("hand", _("The hand"))
    return _template(command).format(**values)


def _template(command: AnyCommand) -> str:
    match command:
        case c.Bet(amount=0):
            return _("Box {box}, position {position}: bet removed")
        case c.SideBet(amount=0):
            return _("Box {box}, position {position}: {bet} removed")
        case c.Insure(amount=0):
            return _("Box {box}, position {position}: insurance removed")
        case c.Insure(amount=None):
            return _("Box {box}, position {position}: full insurance")
        case c.Peek(card=None):
            return _("Dealer peeks: no blackjack")
        case c.Burn(card=card) if card == FACE_DOWN:
            return _("A card is burned unseen")
        case c.Deal(card=card) if card == FACE_DOWN:
            return _("{hand} gets a card face down")
        case c.ThrowIn(overdrawn=True):
            return _("{hand} is overdrawn")
        case c.Double(at=None):
            return _("The stakes are doubled")
    return {
        c.Start: _("Dealing starts"),
        c.Deal: _("{hand} gets {card}"),
        c.Stand: _("{hand} stands"),
        c.Acknowledge: _("{hand} is finished"),
        c.Double: _("{hand} doubles"),
        c.Split: _("{hand} splits"),
        c.Burn: _("{card} is burned"),
        c.Void: _("The round is void"),
        c.Bet: _("Box {box}, position {position}: bet of {amount}"),
        c.SideBet: _("Box {box}, position {position}: {bet} of {amount}"),
        c.Insure: _("Box {box}, position {position}: insurance of {amount}"),
        c.EvenMoney: _("Box {box}, position {position}: even money"),
        c.CloseInsurance: _("Insurance is closed"),
        c.Peek: _("Dealer peeks: {card} makes blackjack"),
        c.Decline: _("{hand}: position {position} declines"),
        c.DoubleFor: _("{hand}: position {position} doubles for {amount}"),
        c.Surrender: _("{hand} surrenders"),
        c.Join: _("A player takes seat {seat}"),
        c.Leave: _("A player leaves"),
        c.PassDeal: _("The deal is handed over"),
        c.Stake: _("A stake of {amount}"),
        c.Show: _("{cards} shown"),
        c.ThrowIn: _("{hand} throws the cards in"),
        c.DealTo: _("{hand} gets {card} out of turn"),
        c.Defer: _("{hand} was passed over, and gets a card last"),
        c.Expose: _("{card} is exposed, and is the next card"),
        c.CloseHand: _("{hand} takes no more cards"),
        c.KillHand: _("{hand} is dead"),
        c.SettleByHand: _("{hand}, {kind}, by management's decision: {net}"),
    }[type(command)]
