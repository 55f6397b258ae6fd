"""The menus for when the table departs from the rules: the usual remedies, and a mispay."""

from collections.abc import Callable, Sequence
from functools import partial

from msgspec.structs import replace

from tablemgr import cards
from tablemgr.errors import Refusal
from tablemgr.games import commands as c
from tablemgr.games import dialogue as d
from tablemgr.games.base import with_waivers
from tablemgr.games.commands import DEALER, AnyCommand, Spot
from tablemgr.games.dialogue import Asking, Context, Dialogue, Mend, MenuItem, Play, Request
from tablemgr.games.prompt import DIGITS, PLUS, STAR
from tablemgr.games.shoe import SUIT_RULE
from tablemgr.games.state import Wager
from tablemgr.games.words import Wording, card_list, kind_name, mispay_text, pay_or_take, remedy_text
from tablemgr.i18n import _, labelled
from tablemgr.money import Cents
from tablemgr.play.keyed_round import replay
from tablemgr.play.menus import box_key, confirm_void
from tablemgr.play.missing_suits import with_exact_cards
from tablemgr.play.requests import Approve, Change, Extra, Intervene
from tablemgr.play.table import Table
from tablemgr.records import Record


class Decide(Record, frozen=True):
    """Asks for a change that management has ruled on, which needs an approval and a written reason."""

    round: int
    action: Change
    what: str


class PayByDecision(Record, frozen=True):
    round: int
    bettor: str
    amount: Cents
    what: str


class Mispaid(Record, frozen=True):
    round: int
    wager: Wager
    paid: Cents | None
    """What the dealer really paid, or below 0 took. None takes back the mispay on record."""
    put_right: bool = False

    @property
    def news(self) -> str:
        if self.paid is None:
            return _("Box {box}: the mispay is taken back").format(box=self.wager.box)
        what = mispay_text(self.wager.box, self.wager.net or 0, self.paid)
        text = (
            _("{mispay}. It has been put right.")
            if self.put_right
            else _("{mispay}. Put it right in Review.")
        )
        return text.format(mispay=what)


class _Remedies:
    def __init__(self, table: Table, context: Context) -> None:
        self.table, self.context, self.game = table, context, table.game
        self.wording, state = table.game.wording, table.state
        self.dealing = not state.complete and (state.started or state.turn is not None)
        # A remedy is for the round being dealt, or else for the one still on the felt.
        self.keyed = table.keyed if self.dealing else table.mendable

    def menu(self) -> Dialogue:
        on_felt = self.keyed is not None and not self.keyed.step.result.void
        missed = c.Defer(DEALER)
        rows: dict[str, tuple[Callable[[], Asking[Change]], bool]] = {
            "face-up": (self._face_up, True),
            "drawn-in-error": (self._drawn_in_error, True),
            "dealer-overdrew": (self._dealer_overdrew, on_felt),
            "dealer-missed": (lambda: d.at_once(self._change(missed)), self._allows(missed)),
            "no-cards": (partial(self._on_a_hand, c.KillHand, _("Which got no cards?")), on_felt),
            "one-card": (partial(self._on_a_hand, c.Defer, _("Which was passed over?")), self.dealing),
            "shoe-ran-out": (self._shoe_ran_out, self.dealing),
            "outside-limits": (self._outside_limits, True),
            "cannot-rebuild": (self._void, on_felt),
        }
        items = [
            MenuItem(key, _(self.wording.irregularities[cause]), partial(self._approved, cause, ask), enabled)
            for key, (cause, (ask, enabled)) in zip(DIGITS, rows.items(), strict=False)
        ]
        items.append(MenuItem("0", _("Anything else: management's ruling"), self._management, on_felt))
        return d.menu(_("What happened?"), items)

    def _approved(self, cause: str, ask: Callable[[], Asking[Change]]) -> Dialogue:
        return Request(Approve(*_caused_by(cause, (yield from ask()), self.wording)))

    def _change(self, command: AnyCommand) -> Change:
        return Play((command,)) if self.dealing or self.keyed is None else Intervene((command,))

    def _allows(self, command: AnyCommand) -> bool:
        refusal = self._refusal(command)
        return self.keyed is not None and (refusal is None or refusal.waivable)

    def _refusal(self, command: AnyCommand) -> Refusal | None:
        try:
            if self.keyed:
                self.keyed.state.apply(command)
        except Refusal as refusal:
            return refusal
        return None

    # The irregularities

    def _face_up(self) -> Asking[Change]:
        return d.play(c.Burn((yield from d.ask_card(_(self.wording.face_up), self.context))))

    def _drawn_in_error(self) -> Asking[Change]:
        rank, suit = self.game.card_detail(self.table.state)
        card = yield from d.ask_card(_("Drawn in error: which card?"), self.context, rank=rank, suit=suit)
        usable = self.dealing and self._allows(c.Expose(card))
        return self._change(c.Expose(card) if usable else c.Burn(card))

    def _dealer_overdrew(self) -> Asking[Change]:
        return self._change(c.Burn((yield from d.ask_card(_("The dealer's extra card"), self.context))))

    def _shoe_ran_out(self) -> Asking[Change]:
        return d.confirm(
            _("Shuffle the discards?"), _("Yes, and finish the round"), self._change(c.Shuffle())
        )

    def _void(self) -> Asking[Change]:
        assert self.keyed is not None
        return confirm_void(self.keyed.number, self._change(c.Void()))

    def _outside_limits(self) -> Asking[Change]:
        keyed, state = self.table.mendable, self.table.state
        dealt = state.started
        if keyed and not dealt and not self.dealing:
            options = [
                ("1", _("The coming round"), False),
                ("2", _("Round {number}, on the felt").format(number=keyed.number), True),
            ]
            dealt = yield from d.choose(_("In which round?"), options)
        if keyed and dealt:
            change = yield from self.game.mends(keyed.state, keyed.script, self.context)[0].dialogue()
            change = yield from with_exact_cards(change, keyed)
            if isinstance(change, Mend):
                state = replay(keyed.opening, keyed.script[: change.index])
        else:
            change = yield from self.game.keys(state, self.context)
        if not isinstance(change, Request) and change.commands:
            command = with_waivers(state, change.commands[0])[0]
            if command.waive:
                return replace(change, commands=(command, *change.commands[1:]))
        raise Refusal(_("That is within the limits: key it as usual"), "limits")

    def _management(self) -> Dialogue:
        close = partial(self._on_a_hand, c.CloseHand, _("Which hand takes no more cards?"))
        kill = partial(self._on_a_hand, c.KillHand, _("Which hand is dead?"))
        rulings: list[tuple[str, Callable[[], Asking[Change]]]] = [
            (_("Give a card to a hand"), self._deal_to),
            (_("A hand takes no more cards"), close),
            (_("A hand is dead"), kill),
            (_("Settle a wager by hand"), self._settle_by_hand),
        ]
        items = [
            MenuItem(key, label, partial(self._decided, ask))
            for key, (label, ask) in zip(DIGITS, rulings, strict=False)
        ]
        items.append(MenuItem("5", _("Pay an amount"), self._pay, self.game.house_banked))
        return d.menu(_("Management's ruling"), items)

    def _decided(self, ask: Callable[[], Asking[Change]]) -> Dialogue:
        assert self.keyed is not None
        return Request(Decide(self.keyed.number, *_caused_by("management", (yield from ask()), self.wording)))

    def _deal_to(self) -> Asking[Change]:
        spot = yield from self._ask_hand(_("Which hand gets the card?"), lambda spot: True)
        command = c.DealTo(spot, (yield from d.ask_card(_("Which card?"), self.context)))
        if (refusal := self._refusal(command)) and refusal.rule == SUIT_RULE:
            command = c.DealTo(spot, (yield from d.complete_card(command.card, rank=True, suit=True)))
        return self._change(command)

    def _settle_by_hand(self) -> Asking[Change]:
        wager = yield from self._ask_wager(_("Which wager?"), decided=False)
        net = yield from _ask_net((yield from d.choose(_("What does management decide?"), _signs())))
        return self._change(c.SettleByHand(wager.spot, wager.bettor, wager.kind, net))

    def _pay(self) -> Dialogue:
        assert self.keyed is not None
        wager = yield from self._ask_wager(_("Who is paid?"), decided=False)
        amount = yield from d.ask_amount(_("The amount to pay"))
        what = _("Pay {amount} to {who}").format(amount=self.game.amount(amount), who=self._who(wager))
        return Request(PayByDecision(self.keyed.number, wager.bettor, amount, what))

    def mispay(self) -> Dialogue:
        assert self.keyed is not None
        wager = yield from self._ask_wager(_("Mispay: which wager?"), decided=True)
        question = _("{who}: {due} was due. What did the dealer do?")
        question = question.format(who=self._who(wager), due=pay_or_take(wager.net or 0))
        sign = yield from d.choose(question, [*_signs(), ("4", _("Take back its mispay"), None)])
        if sign is None:
            return Request(Mispaid(self.keyed.number, wager, None))
        paid = yield from _ask_net(sign)
        options = [("1", _("Yes, the chips have moved"), True), ("2", _("No, not yet"), False)]
        question = _("Has it been put right?")
        if owed := (wager.net or 0) - paid:
            question = f"{labelled(_('Difference'), pay_or_take(owed))}. {question}"
        put_right = yield from d.choose(question, options)
        return Request(Mispaid(self.keyed.number, wager, paid, put_right))

    # Questions

    def _on_a_hand(self, remedy: Callable[[Spot], AnyCommand], text: str) -> Asking[Change]:
        def applies(spot: Spot) -> bool:
            # The dealer's missed card has its own menu item.
            return self._allows(remedy(spot)) and (spot != DEALER or remedy is c.CloseHand)

        return self._change(remedy((yield from self._ask_hand(text, applies))))

    def _ask_hand(self, text: str, applies: Callable[[Spot], bool]) -> Asking[Spot]:
        assert self.keyed is not None
        held = {Spot(hand.box, hand.hand): hand.cards for hand in self.keyed.step.result.hands}
        spots = [spot for spot in held if applies(spot)]

        def label(spot: Spot) -> str:
            shown = card_list(card for card in held[spot] if card != cards.FACE_DOWN)
            return f"{self.game.spot_name(spot)}  {shown}".strip()

        box = yield from self._ask_box(text, [spot.box for spot in spots])
        own = [(label(spot), spot) for spot in spots if spot.box == box]
        return own[0][1] if len(own) == 1 else (yield from d.choose_from(text, own))

    def _ask_box(self, text: str, boxes: Sequence[int]) -> Asking[int]:
        if not boxes:
            raise Refusal(_("That applies to no hand at this point of the round"), "order")
        options = [(box_key(box), self.game.spot_name(Spot(box)), box) for box in dict.fromkeys(boxes)]
        return d.choose(text, options)

    def _ask_wager(self, text: str, *, decided: bool) -> Asking[Wager]:
        assert self.keyed is not None
        wagers = [wager for wager in self.keyed.step.result.wagers if wager.net is not None or not decided]
        box = yield from self._ask_box(text, [wager.box for wager in wagers])
        own = [wager for wager in wagers if wager.box == box]
        several = any(wager.hand > 1 for wager in own)

        def label(wager: Wager) -> str:
            hand = _("Hand {hand}").format(hand=wager.hand) if several and wager.kind == "main" else ""
            outcome = "" if wager.net is None else pay_or_take(wager.net)
            return " · ".join(filter(None, (self._who(wager), hand or kind_name(wager.kind), outcome)))

        return own[0] if len(own) == 1 else (yield from d.choose_from(text, [(label(w), w) for w in own]))

    def _who(self, wager: Wager) -> str:
        return self.game.bettor_name(self.context.names, wager.bettor, wager.box, wager.position)


def _signs() -> list[tuple[str, str, int]]:
    return [("1", _("Pay"), 1), ("2", _("Take"), -1), ("3", _("Push"), 0)]


def _ask_net(sign: int) -> Asking[Cents]:
    if not sign:
        return 0
    question = _("The amount paid, without the stake") if sign > 0 else _("The amount taken")
    return sign * (yield from d.ask_amount(question))


def _caused_by(cause: str, change: Change, wording: Wording) -> tuple[Change, str]:
    """The change marked with its irregularity, and both in words."""
    first = replace(change.commands[0], cause=cause)
    return replace(change, commands=(first, *change.commands[1:])), remedy_text(first, wording)


def irregularity(table: Table, context: Context) -> MenuItem:
    return MenuItem(PLUS, _("Irregularity"), _Remedies(table, context).menu)


def mispay(table: Table, context: Context) -> MenuItem:
    remedies = _Remedies(table, context)
    remedies.keyed = table.mendable  # even after Deal, the round that was paid is the one on the felt
    return MenuItem(
        STAR, _("Mispay"), remedies.mispay, table.game.house_banked and remedies.keyed is not None
    )


REMEDY_EXTRAS: tuple[Extra, ...] = (irregularity, mispay)
