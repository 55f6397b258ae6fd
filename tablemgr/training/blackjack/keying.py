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
from tablemgr.i18n import _, ngettext
from tablemgr.play.keypad import Keypad
from tablemgr.play.menus import WRONG_CARD
from tablemgr.play.screen import Sound
from tablemgr.play.table import Table
from tablemgr.records import Record
from tablemgr.training.blackjack import cues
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
            raise Refusal(_("Put the felt right first: − undoes the last entry"), "key")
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
        return Verdict(right, headline, TaskView(self.keypad.screen(), advice), waits_for_enter=True)

    def keys_wanted(self) -> tuple[str, ...]:
        if (place := self.place) is None:
            return (UNDO,)
        return cues.keys_for(self.script[place], self._states[place], self.room.suits)

    def view(self) -> TaskView:
        screen = replace(self.keypad.screen(), offer=None)
        if (place := self.place) is None:
            return TaskView(screen, self._mismatch_advice(), next_key=self._next_key())
        command, state = self.script[place], self._states[place]
        advice = Advice(cues.event_text(command, state, self._names.get), card=getattr(command, "card", None))
        if self._lesson:
            why = cues.why_those_keys(command, state, self.room.suits)
            advice = replace(advice, lines=(why,), keys=cues.key_names(self.keys_wanted()))
        return TaskView(screen, advice, next_key=self._next_key())

    def _next_key(self) -> str:
        keys, line = self.keys_wanted(), tuple(DOT if key == MENU else key for key in self.keypad.line)
        if not self._lesson:
            return ""
        return keys[len(line)] if keys[:-1][: len(line)] == line else UNDO

    def _mismatch_advice(self) -> Advice:
        command, state = self.script[self._reached], self._states[self._reached]
        undo = cues.key_names((UNDO,))
        if not (self._planted and self.slip and isinstance(command, c.Deal) and state.turn):
            what = _("At the table: {what}.").format(what=cues.event_text(command, state, self._names.get))
            card = getattr(command, "card", None)
            return Advice(_("That is not what happened"), (what,), "take", card, undo)
        text = _("{hand} shows {wrong}, but the card on the table is this one.").format(
            hand=hand_name(state, state.turn), wrong=cards.face(self.slip.card)
        )
        if self.slip.index + 1 == self.slip.keyed:
            return Advice(_("A key slipped"), (text,), "warning", command.card, undo if self._lesson else ())
        how = _("Touch the wrong card, or mend it with these keys:")
        return Advice(_("An earlier key slipped"), (text, how), "warning", command.card, (DOT, *WRONG_CARD))


def _stop_item(table: Table, context: d.Context) -> d.MenuItem:
    return d.MenuItem("0", _("Stop training"), lambda: d.at_once(d.Request(Stop)))
