"""Dealing the first cards in the table's order, and knowing what comes before and after them."""

from collections.abc import Sequence
from itertools import accumulate, takewhile

from msgspec.structs import replace

from tablemgr.games import dialogue as d
from tablemgr.games.blackjack.round import BlackjackRound
from tablemgr.games.commands import DEALER, AnyCommand, Spot
from tablemgr.games.prompt import ENTER, Prompt, PromptKey
from tablemgr.games.view import FeltView, Names
from tablemgr.games.words import spot_name
from tablemgr.i18n import _
from tablemgr.play.menus import box_key
from tablemgr.play.screen import Sound
from tablemgr.training.blackjack.masked_view import BARE_CLOTH, masked, whole_table
from tablemgr.training.blackjack.situations import Situation, own_name
from tablemgr.training.session.forms import NO, YES, Pick, yes_or_no
from tablemgr.training.session.question import Question
from tablemgr.training.session.tasks import Advice, Task, TaskView, Verdict, screen_of

_DEALERS_KEY = "0"
_TO_READ = 3
"""A question in words is given the time of this many cards."""


def _order() -> str:
    return _(
        "One card to each box with a bet, lowest number first. Then one to you, and a second to each box."
    )


def _key(box: int) -> str:
    return _DEALERS_KEY if box == DEALER.box else box_key(box)


class FirstCards:
    """The task of closing the bets and sending each card to its place. A wrong place takes no card."""

    wants_undo = False

    def __init__(self, start: BlackjackRound, script: Sequence[AnyCommand], names: Names) -> None:
        """`script` begins with the start of the deal, and may run on past its end."""
        states = list(accumulate(script, BlackjackRound.apply, initial=start))
        self.entries = 1 + len(list(takewhile(lambda state: state.phase == "dealing", states[1:])))
        self._states, self._names = states, names
        self._made = 0
        self._misdealt, self._refusal = False, ""
        self.verdict: Verdict | None = None

    def keys_wanted(self) -> tuple[str, ...]:
        turn = self._states[self._made].turn
        return (_key(turn.box) if turn else ENTER,)

    def press(self, key: str) -> Sound:
        if (key,) != self.keys_wanted():
            prompt = self._prompt()
            if all(button.key != key for button in prompt.pad):
                raise d.unexpected(prompt)
            self._misdealt = True
            # Not raised: it is part of the answer, whose keys are kept to be shown again.
            self._refusal = _order() if self._made else _("Say “No more bets” before the first card")
            return "refused"
        self._made, self._refusal = self._made + 1, ""
        if self._made == self.entries:
            heading = _("A card went to the wrong place") if self._misdealt else _("Dealt in order")
            advice = Advice(heading, (_order(),), "take" if self._misdealt else "pay")
            self.verdict = Verdict(not self._misdealt, heading, TaskView(screen_of(self._felt()), advice))
        return "accepted"

    def _felt(self) -> FeltView:
        felt = whole_table(masked(self._states[self._made], self._names))
        return replace(felt, banner="", boxes=tuple(replace(box, tap=_key(box.number)) for box in felt.boxes))

    def _prompt(self) -> Prompt:
        boxes = (*self._states[1].hands, DEALER.box)
        pad = tuple(PromptKey(_key(box), spot_name(Spot(box)), _key(box)) for box in boxes)
        if not self._made:
            return Prompt(
                _("The bets are down. Close them"), pad=pad, actions=(d.enter_button(_("No more bets")),)
            )
        return Prompt(_("Who gets the next card?"), hint=_("The box's number, or 0 for yourself"), pad=pad)

    def view(self) -> TaskView:
        advice = Advice(lines=(_("Close the bets, then deal the first cards, one at a time."),))
        return TaskView(replace(screen_of(self._felt(), self._prompt()), refusal=self._refusal), advice)


def before_first_deal(state: BlackjackRound) -> Question:
    return Question(
        _("What comes first?"),
        yes_or_no(_("Deal"), _("Burn a card")),
        NO,
        (_("The first card of a new shoe may have been seen, so it is put aside face down."),),
        BARE_CLOTH,
        state,
        story=(_("The shoe has been shuffled and cut."),),
        entries=_TO_READ,
    )


def after_the_deal(state: BlackjackRound, names: Names) -> Question | None:
    """Asked under an ace or a ten-value card, where play may have to wait."""
    if state.up_card_value not in (1, 10) or state.offers_even_money:
        return None
    options = [(YES, _("Start with the first box")), (NO, _("Offer insurance"))]
    if state.rules.hole_card != "none":
        options.append(("3", _("Check the hole card")))
    answer, why = {
        "insurance": (NO, _("Under your ace, insurance is offered before anything else happens.")),
        "peek": ("3", _("This table checks for a blackjack under that card before the boxes play.")),
    }.get(state.phase, (YES, _("Insurance is offered only under an ace, so the boxes play at once.")))
    felt = replace(
        whole_table(masked(state, names, DEALER)), banner=""
    )  # it would say that insurance is open
    return Question(
        _("The first cards are out. What comes next?"),
        Pick(tuple(options)),
        answer,
        (why,),
        felt,
        state,
        entries=_TO_READ,
    )


def deal_in_order(situation: Situation, kind: str) -> list[Question | Task]:
    situation.crowd(situation.boxes(situation.random.randint(2, 5)))
    start, placed = situation.state, len(situation.script)
    situation.deal({DEALER.box: (situation.random.choice((1, 10)),)} if kind == "ace-or-ten" else {})
    following = after_the_deal(situation.state, own_name)
    return [FirstCards(start, situation.script[placed:], own_name), *([following] if following else [])]
