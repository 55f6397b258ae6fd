"""One person learns a round game: the product shuffles and deals, and computer players fill the seats."""

from collections.abc import Callable
from random import Random
from typing import TypeAlias

from msgspec.structs import replace

from tablemgr import cards, games
from tablemgr.computer.vingt_et_un import Company
from tablemgr.games import commands as c
from tablemgr.games import dialogue as d
from tablemgr.games.commands import DEALER, Script
from tablemgr.games.prompt import DIGITS, ENTER, PLUS, SLASH, UNDO, Prompt, PromptKey
from tablemgr.games.view import BoxView, PayList, Stage
from tablemgr.games.vingt_et_un import checks
from tablemgr.games.vingt_et_un.round import VingtEtUnRound
from tablemgr.games.vingt_et_un.rules import COUNTER
from tablemgr.games.vingt_et_un.stake_keys import call_buttons, calls_by_key
from tablemgr.games.vingt_et_un.words import counters, total_text
from tablemgr.i18n import N_, _
from tablemgr.money import MINUS, Cents, figure
from tablemgr.play.key_help import AT_ANY_TIME
from tablemgr.play.keypad import Keypad
from tablemgr.play.screen import Response, Screen
from tablemgr.play.table import Table

GAMES = tuple(name for name in games.GAME_NAMES if not games.game(name).house_banked)
OPPONENTS = ("Dora", "Bruno", "Carla", "Hugo", "Ingrid", "Luca", "Mei", "Omar", "Rita", "Walter")
_LEAST, _LARGEST = games.game(GAMES[0]).usual_limits
_MOST = _LARGEST // COUNTER
_KEY_HELP = (
    (
        N_("Practice"),
        (
            ("1 … 5", N_("Stakes so many counters")),
            ("+", N_("Takes a card. As dealer, before the deal goes on: doubles the stakes.")),
            (N_("Enter"), N_("Stands, or goes on")),
            ("/", N_("Splits a pair")),
        ),
    ),
    (AT_ANY_TIME, (("F2", N_("Rules")), ("F11", N_("Full screen")))),
)

Choices: TypeAlias = tuple[Prompt, dict[str, Callable[[], Script]]]
"""What the learner is asked, and what each key would do."""


def _outcome(net: Cents, write: Callable[[Cents], str]) -> str:
    text = _("You win {amount}") if net > 0 else _("You lose {amount}") if net else _("You break even")
    return text.format(amount=write(abs(net)))


class RoundPractice:
    """A learner's table. Cards that they may not see are face down in the round, so no screen has them."""

    def __init__(self, game_name: str, learner: str, people: int = 4, seed: int | None = None) -> None:
        game, self._learner = games.game(game_name), learner
        # The learner sits on the first dealer's left, and so is the second to deal French.
        first, *others = [name for name in OPPONENTS if name != learner][: people - 1]
        opening = game.first_opening(game.terms(_LEAST, _LARGEST))
        seats = dict(enumerate([first, learner, *others], 1))
        self.table = Table.begin(replace(opening, seats=seats, dealer=first))
        self._keypad = Keypad(self.table, str, reader=learner)
        self._company = Company(Random(seed), frozenset([learner]))
        self._staked: Cents = 0
        """The stake keyed, while the learner has yet to call."""
        self._refusal = ""

    @property
    def _state(self) -> VingtEtUnRound:
        assert isinstance(self.table.state, VingtEtUnRound)
        return self.table.state

    @property
    def waiting(self) -> bool:
        """Whether it is the learner's turn. Otherwise `advance` plays the next step."""
        return self._question() is not None

    @property
    def dealing(self) -> bool:
        return self._state.phase == "dealing" and self._state.variation.drawing

    def advance(self) -> Response:
        return self._play(self._company.next_commands(self._state))

    def press(self, key: str) -> Response:
        self._refusal = ""
        if (question := self._question()) is None:
            while not self.waiting:
                response = self.advance()
            return response
        prompt, meanings = question
        if key in DIGITS[:_MOST] and self._state.phase == "staking":
            self._staked = int(key) * COUNTER
            return Response("accepted") if self._state.variation.calls else self._play(self._stake(""))
        if key == UNDO and self._staked:
            self._staked = 0
            return Response("undone")
        if key not in meanings:
            self._refusal = str(d.unexpected(prompt))
            return Response("refused")
        return self._play(meanings[key]())

    def _play(self, commands: Script) -> Response:
        response = self._keypad.perform(d.Play(commands))
        self._staked = 0
        return Response(response.sound)

    def screen(self) -> Screen:
        screen, question = self._keypad.screen(), self._question()
        waiting = _("The others are playing") if self._state.variation.drawing else _("The cards are dealt")
        return replace(
            screen,
            felt=replace(
                screen.felt, boxes=tuple(self._marked(box) for box in screen.felt.boxes if box.bettors)
            ),
            pays=self._without_warning(screen.pays),
            prompt=question[0]
            if question
            else Prompt(waiting, hint=_("Press any key to speed it up"), tone="plain"),
            refusal=self._refusal or screen.refusal,
            offer=None,
            key_help=_KEY_HELP,
        )

    def _without_warning(self, pays: PayList) -> PayList:
        """No counters change hands, so there is no need to warn against paying twice."""
        stage: Stage = "done" if pays.settled and self._state.phase != "seating" else "due"
        lines = (replace(line, stage=stage) if line.stage == "earlier" else line for line in pays.by_wager)
        return replace(pays, by_wager=tuple(lines))

    def _marked(self, box: BoxView) -> BoxView:
        if box.number != self._state.seating.seat_of(self._learner):
            return box
        own = box.bettors[0]
        if own.marks:
            net = self.table.shown.step.result.nets().get(self._learner, 0)
            own = replace(own, marks=(replace(own.marks[0], text=_outcome(net, figure)),))
        return replace(box, bettors=(replace(own, name=_("You")),))

    # What the learner is asked

    def _question(self) -> Choices | None:
        state = self._state
        own = state.box_of(self._learner)
        if state.unacknowledged:
            return None
        if state.phase == "seating":
            return self._between_rounds(), {ENTER: lambda: (c.Start(),)}
        if state.phase == "staking" and state.unstaked[0] == own:
            return self._staking()
        if state.may_double and own == DEALER.box:
            actions = d.enter_button(_("Go on dealing")), PromptKey(PLUS, _("Double"), PLUS)
            prompt = Prompt(_("You deal: will you double the stakes?"), actions=actions)
            return prompt, {ENTER: lambda: self._company.deal(state), PLUS: lambda: (c.Double(),)}
        return self._deciding() if state.phase == "playing" and state.turn and state.turn.box == own else None

    def _between_rounds(self) -> Prompt:
        actions, keyed = (d.enter_button(_("Next round")),), self.table.shown
        if (result := keyed.result) is None:
            return Prompt(_("Press Enter to be dealt in"), actions=(d.enter_button(_("Deal")),))
        net = result.nets()[self._learner]
        own = [wager for wager in result.wagers if wager.bettor == self._learner]
        why = keyed.game.explain(own[0], result, keyed.opening.terms) if len(own) == 1 else ""
        return Prompt(_outcome(net, counters), hint=why, actions=actions)

    def _stake(self, call: str) -> Script:
        return (c.Stake(self._learner, self._staked, call),)

    def _staking(self) -> Choices:
        variation = self._state.variation
        pad = d.DIGIT_PAD[:_MOST]
        if not self._staked:
            text = _("Your stake: 1 to {most} counters").format(most=_MOST)
            return Prompt(text, pad=pad), {}
        actions = (*call_buttons(variation), PromptKey(UNDO, _("Back"), MINUS))
        text = _("You stake {amount}: your call?").format(amount=counters(self._staked))
        calls = calls_by_key(variation)
        return Prompt(text, pad=pad, actions=actions), {
            PLUS: lambda: self._stake(calls[PLUS]),
            SLASH: lambda: self._stake(calls[SLASH]),
        }

    def _deciding(self) -> Choices | None:
        state = self._state
        assert state.turn is not None
        hand = state.hand(state.turn)
        if hand.size < 2:
            return None
        text = _("You may not look: another card?") if hand.hidden else _("You have {total}: another card?")
        meanings: dict[str, Callable[[], Script]] = {ENTER: lambda: (c.Stand(),), SLASH: lambda: (c.Split(),)}
        # Drawing blind has no end of its own, but the pack has.
        if may_draw := hand.start + sum(map(cards.value, hand.cards)) <= 21:
            meanings[PLUS] = lambda: self._company.deal(state)
        actions = (
            d.enter_button(_("Stand")),
            PromptKey(PLUS, _("Card"), PLUS, may_draw),
            PromptKey(SLASH, _("Split"), SLASH, not any(checks.against_split(state, state.turn))),
        )
        return Prompt(text.format(total=total_text(hand)), actions=actions), meanings
