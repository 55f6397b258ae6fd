"""A chapter's page, and the example round that it shows."""

from collections.abc import Iterator
from random import Random
from typing import NamedTuple, TypeAlias

from msgspec.structs import replace

from tablemgr.games.commands import DEALER, AnyCommand, Spot
from tablemgr.games.state import Wager
from tablemgr.games.view import FeltView
from tablemgr.i18n import _
from tablemgr.money import Cents, Cut, show
from tablemgr.training.blackjack import round_questions
from tablemgr.training.blackjack.masked_view import BARE_CLOTH, masked, whole_table
from tablemgr.training.blackjack.situations import Situation, Values, own_name
from tablemgr.training.session.classroom import Classroom
from tablemgr.training.session.question import Answering, Question
from tablemgr.training.session.tasks import Task


class ChapterPage(NamedTuple):
    heading: str
    lines: tuple[str, ...]
    felt: FeltView = BARE_CLOTH
    stacks: Cut = ()


class TitledTask(NamedTuple):
    title: str
    task: Task


ChapterPages: TypeAlias = Iterator[ChapterPage | TitledTask | Task]


def your_turn(question: Question, how: str) -> Answering:
    story = (_("Your turn. This one does not count."), how)
    return Answering(replace(question, story=story, waits_for_enter=True))


def how_to_key_an_amount() -> str:
    return _("Key the amount, then Enter.")


def how_to_allow() -> str:
    return _("Press 1 to allow it, or 2 to refuse it.")


def how_to_settle() -> str:
    return _("Press + to pay the bet, / to take it, or * for a push.")


class Example(Situation):
    """A round with the same cards at every reading. Its first bet is on the middle box."""

    def __init__(self, room: Classroom, stake: Cents = 0) -> None:
        super().__init__(room, Random(0))
        self.box = (self.rules.boxes + 1) // 2
        self.stake = stake or self.round_stake(2)
        self.bet(self.box, self.stake)
        self.name = self.state.bets[self.box, 1].bettor

    def round_stake(self, times: int) -> Cents:
        """So many times the minimum, if that leaves room for a back bet."""
        least = self.room.least_stake()
        return least * times if least * (times + 1) <= self.room.terms.maximum else least

    def dealt(self, own: Values, dealers: Values) -> "Example":
        """Deals the first cards. The rest of each list is drawn as the hand is played."""
        self.deal({self.box: own, DEALER.box: dealers})
        return self

    def played(self, own: Values, dealers: Values) -> "Example":
        self.dealt(own, dealers).play_out()
        return self

    @property
    def spot(self) -> Spot:
        return Spot(self.box)

    def wager(self, kind: str = "main") -> Wager:
        return next(one for one in self.state.result().wagers if (one.box, one.kind) == (self.box, kind))

    def net(self, kind: str = "main") -> str:
        """What that wager wins or loses, without its sign."""
        return show(abs(self.wager(kind).net or 0))

    def fill(self, text: str, **values: object) -> str:
        """The text, with the player's name and bet, both totals and any other values put in."""
        hands = self.state.hands.get(self.box)
        known = {
            "name": self.name,
            "bet": show(self.stake),
            "total": hands[0].total if hands else 0,
            "yours": self.state.dealer.total,
        }
        return text.format_map(known | values)

    def page(
        self,
        heading: str,
        *lines: str,
        at: Spot | None = None,
        paid: bool = False,
        lit: str = "main",
        **values: object,
    ) -> ChapterPage:
        """The round as it stands, with its results if `paid`. Empty lines are left out.

        `lit` is the kind of stake that the page is about, which is drawn large.
        """
        due = [wager for wager in self.state.result().wagers if paid and wager.net is not None]
        position = int(bool(lit) and at is None)
        felt = masked(
            self.state, own_name, at or self.spot, position, kinds=(lit,), due=due, totals=True, counted=True
        )
        if len(felt.boxes) > 1:
            felt = whole_table(felt)
        return ChapterPage(heading, tuple(self.fill(line, **values) for line in lines if line), felt)

    def settling(self) -> Answering:
        return your_turn(next(round_questions.settlement(self.state, own_name)), how_to_settle())


def your_request(example: Example, command: AnyCommand) -> Answering:
    """A chapter's closing question, on whether that is allowed."""
    return your_turn(round_questions.permission(example.state, command, own_name), how_to_allow())


def even_money_paid() -> str:
    """A line for `Example.page`, which fills in the amount."""
    return _(
        "You pay {amount} at once, the same as the bet. Your second card no longer matters to that player."
    )
