"""Keying a round on the live table's keypad, as it is called out."""

from collections.abc import Sequence
from itertools import accumulate

from msgspec.structs import replace

from tablemgr import cards
from tablemgr.cards import Card
from tablemgr.errors import Refusal
from tablemgr.games import commands as c
from tablemgr.games import dialogue as d
from tablemgr.games.blackjack.layout import Hand
from tablemgr.games.blackjack.round import BlackjackRound
from tablemgr.games.blackjack.words import hand_name
from tablemgr.games.commands import AnyCommand
from tablemgr.games.prompt import DOT, ESCAPE, MENU, UNDO
from tablemgr.games.taps import tapped_card
from tablemgr.games.view import BettorView, PayList, Tone
from tablemgr.i18n import _, ngettext
from tablemgr.play.keypad import Keypad
from tablemgr.play.menus import WRONG_CARD
from tablemgr.play.screen import Screen, Sound
from tablemgr.play.table import Table
from tablemgr.records import Record
from tablemgr.training.blackjack import cues, slip_repair
from tablemgr.training.session.classroom import Classroom
from tablemgr.training.session.tasks import Advice, Stop, TaskView, Verdict

SLIPS_FORGIVEN = 1


class KeyingSlip(Record, frozen=True):
    """The round starts with `keyed` of its entries made, and the one at `index` is this wrong card."""

    index: int
    card: Card
    keyed: int


class Keying:
    """The task of keying a round. It is judged by the felt, so undo, mending and touch all count."""

    wants_undo = True

    def __init__(
        self,
        room: Classroom,
        start: BlackjackRound,
        script: Sequence[AnyCommand],
        slip: KeyingSlip | None = None,
        lesson: str = "",
    ) -> None:
        """`lesson` is a lesson's closing words. With it, each entry's keys are shown and explained."""
        self.room, self.script, self.slip, self._lesson = room, tuple(script), slip, lesson
        self._states = list(accumulate(script, BlackjackRound.apply, initial=start))
        # The boxes whose first cards a side bet needs exactly. The dealer's is 0.
        self._suited = {
            state.turn.box for state in self._states if state.turn and state.suit_needed_by(state.turn)
        }
        self._places = {self._as_keyed(state): index for index, state in enumerate(self._states)}
        self._names = {bet.bettor: bet.bettor for bet in start.bets.values()}
        table = Table.begin(start.next_opening(room.terms))
        for index, command in enumerate(script[: slip.keyed] if slip else ()):
            table.play(c.Deal(slip.card) if slip and index == slip.index else command)
        self.keypad = Keypad(table, self._names.get, room.chips, room.suits, (_stop_item,))
        self.verdict: Verdict | None = None
        self.slips = 0
        self._planted = slip is not None
        self._reached = slip.index if slip else 0
        # Putting a planted slip right is given the time of a few entries.
        self.entries = len(script) - (slip.keyed - 4 if slip else 0)

    def _as_keyed(self, state: BlackjackRound) -> object:
        """All that a keyer records. A suit, or a ten's rank, counts only where the keypad asks for it."""
        rules = state.rules
        by_rank = rules.split_by == "rank" and rules.max_hands > 1

        def seen(box: int, hand: Hand) -> object:
            first = 1 if box == c.DEALER.box else 2
            suited = len(hand.cards) if self.room.suits else first * (box in self._suited and not hand.split)
            ranked = 2 * (by_rank and box != c.DEALER.box)
            held = tuple(
                card if index < suited else cards.rank(card) if index < ranked else cards.value(card)
                for index, card in enumerate(hand.cards)
            )
            return held, tuple(hand.stakes.items()), hand.doubled, hand.ended, hand.acknowledged

        return (
            tuple((place, bet.amount, *bet.beside.items()) for place, bet in state.bets.items()),
            tuple((spot, seen(spot.box, hand)) for spot, hand in state.each_hand()),
            seen(c.DEALER.box, state.dealer),
            (frozenset(state.insurance.items()), state.even_money, state.phase, state.void, state.shoe.left),
        )

    @property
    def place(self) -> int | None:
        """How many entries have been made. None while the felt differs from the table."""
        state = self.keypad.table.shown.state
        assert isinstance(state, BlackjackRound)
        return self._places.get(self._as_keyed(state))

    def press(self, key: str) -> Sound:
        before, line = self.place, self.keypad.line
        if key == ESCAPE and not line:
            raise Stop
        if before is None and not line and key not in (UNDO, DOT, MENU) and not tapped_card(key):
            raise Refusal(self._repair().instruction, "key")
        response = self.keypad.press(key)
        if response.request is Stop:
            raise Stop
        if (place := self.place) is None:
            self.slips += before is not None
            return "refused" if before is not None else response.sound
        self._planted, self._reached = False, place
        if place == len(self.script):
            self.verdict = self._mark()
        return response.sound

    def _mark(self) -> Verdict:
        right = bool(self._lesson) or self.slips <= SLIPS_FORGIVEN
        slips = ngettext("{count} slip, put right", "{count} slips, put right", self.slips)
        headline = slips.format(count=self.slips) if self.slips else _("Keyed without a slip")
        if self._lesson:
            advice = Advice(_("Well done"), (self._lesson,), "pay")
        else:
            hint = _("Slow down until it is clean: a slip costs more time than haste saves.")
            advice = Advice(headline, () if right else (hint,), "pay" if right else "take")
        return Verdict(right, headline, TaskView(self._screen(), advice), waits_for_enter=True)

    def keys_wanted(self) -> tuple[str, ...]:
        if (place := self.place) is None:
            return self._repair().keys
        return cues.keys_for(self.script[place], self._states[place], self.room.suits)

    def _screen(self) -> Screen:
        """The live table's screen, with each stake marked by a chip that this house has."""
        screen = self.keypad.screen()

        def marked(bettor: BettorView) -> BettorView:
            return replace(
                bettor,
                chip=max(
                    (one for one in self.room.chips if one <= bettor.chip), default=min(self.room.chips)
                ),
            )

        boxes = tuple(replace(box, bettors=tuple(map(marked, box.bettors))) for box in screen.felt.boxes)
        return replace(screen, felt=replace(screen.felt, boxes=boxes), offer=None)

    def view(self) -> TaskView:
        screen = self._screen()
        if (place := self.place) is None:
            return self._mismatch_view(screen)
        command, state = self.script[place], self._states[place]
        advice = Advice(cues.event_text(command, state, self._names.get), card=getattr(command, "card", None))
        if self._lesson:
            why = cues.why_those_keys(command, state, self.room.suits)
            advice = replace(advice, lines=(why,), keys=cues.key_names(self.keys_wanted()))
        return TaskView(screen, advice, next_key=self._next_key())

    def _next_key(self) -> str:
        keys, line = self.keys_wanted(), tuple(DOT if key == MENU else key for key in self.keypad.line)
        if not self._lesson and self.place is not None:
            return ""
        if line[: len(WRONG_CARD) + 1] == keys[:3] and len(line) > 3 and tapped_card(line[3]):
            line = (*keys[:5], *line[4:])  # a touch stands for the box and the card's number
        return keys[len(line)] if keys[:-1][: len(line)] == line else UNDO

    def _planted_card(self) -> int | None:
        """Where the planted slip's card is among the entries, while it is what has to be put right."""
        return slip_repair.wrong_card(self.keypad.table.shown.script, self.script) if self._planted else None

    def _repair(self) -> slip_repair.Repair:
        keyed, index = self.keypad.table.shown.script, self._planted_card()
        if index is None or index + 1 == len(keyed) or not isinstance(right := self.script[index], c.Deal):
            return slip_repair.by_undo(keyed)
        return slip_repair.by_mend(keyed, index, right, self._states[index], self.room.suits)

    def _mismatch_view(self, screen: Screen) -> TaskView:
        repair, index = self._repair(), self._planted_card()
        at = self._reached if index is None else index
        command, state = self.script[at], self._states[at]
        tone: Tone = "take" if index is None else "warning"
        if (
            index is not None
            and state.turn
            and isinstance(wrong := self.keypad.table.shown.script[index], c.Deal)
        ):
            heading = _("A key slipped") if repair.keys == (UNDO,) else _("An earlier key slipped")
            what = _("{hand} shows {wrong}, but the card on the table is this one.").format(
                hand=hand_name(state, state.turn), wrong=cards.face(wrong.card)
            )
        else:
            heading = _("That is not what happened")
            what = _("At the table: {what}.").format(what=cues.event_text(command, state, self._names.get))
        card = getattr(command, "card", None)
        keys = repair.keys if self._lesson else repair.keys[:3]
        advice = Advice(heading, (what, repair.instruction), tone, card, cues.key_names(keys))
        screen = replace(screen, felt=slip_repair.lit_at(screen.felt, repair.spot), pays=PayList())
        if not self.keypad.line:
            screen = replace(
                screen, prompt=replace(screen.prompt, text=repair.instruction, hint="", tone=tone)
            )
        return TaskView(screen, advice, next_key=self._next_key())


def _stop_item(table: Table, context: d.Context) -> d.MenuItem:
    return d.MenuItem("0", _("Stop training"), lambda: d.at_once(d.Request(Stop)))
