"""The skills that the school drills, and the standard for each. Their names and kinds are stored."""

from collections.abc import Callable, Sequence
from contextlib import suppress
from random import Random
from typing import NamedTuple

from tablemgr.errors import Refusal
from tablemgr.games.blackjack.rules import Rules
from tablemgr.games.side_bets import BONUS
from tablemgr.i18n import N_, _
from tablemgr.records import Record
from tablemgr.training.blackjack.chip_felt import GESTURES
from tablemgr.training.blackjack.drills import (
    basics,
    dealing,
    hands,
    requests,
    signals,
    speed,
    spotting,
    sums,
    supervisor,
)
from tablemgr.training.blackjack.situations import NoSuchSituation, Situation
from tablemgr.training.session.classroom import Classroom
from tablemgr.training.session.question import Question, as_task
from tablemgr.training.session.tasks import Task

_TRIES = 200


class Skill(NamedTuple):
    name: str
    title: str
    short_title: str
    """For a column's head. The titles, `brief` and `standard` are catalogue keys."""
    brief: str
    seconds: int
    """The standard for one answer, or for one keyed entry."""
    length: int
    """How many items a drill has."""
    auditioned: int
    """How many the audition has."""
    kinds: tuple[str, ...]
    """Empty where they depend on the rules: see `kinds_of`."""
    make: Callable[[Situation, str], Sequence[Question | Task]]
    standard: str = N_("{time} an answer")

    def under(self, rules: Rules) -> "Skill":
        """The skill as a house with those rules calls it."""
        if self.name != "bonus" or not has_other_side_bets(rules):
            return self
        brief = N_("Settle each side bet, and know its cap.")
        return self._replace(title=N_("Side bets"), short_title=N_("Side bets"), brief=brief)


class Item(Record, frozen=True):
    """Enough to set the same task again, in the same classroom."""

    skill: str
    kind: str = ""
    seed: int = 0
    """0 for a question that arose in a round, and cannot be set by itself."""


DRILLS = (
    Skill(
        "totals",
        N_("Totals"), N_("Totals"),
        N_("Call each hand's total, and a soft total both ways. This drill deals no cards worth 10."),
        4, 15, 6, tuple(hands.TOTALS), hands.totals,
    ),
    Skill(
        "blackjack",
        N_("Paying a blackjack"), N_("Blackjack"),
        N_("Pay a blackjack on awkward stakes. Split the stake into parts, and pay each part."),
        10, 12, 5, sums.STAKES, sums.blackjack,
    ),
    Skill(
        "insurance",
        N_("Maximum insurance"), N_("Insurance"),
        N_("Work out the largest insurance allowed: half of the bet, rounded down to a chip."),
        10, 10, 4, sums.STAKES, sums.insurance,
    ),
    Skill(
        "bonus",
        N_("The Bonus"), N_("Bonus"),
        N_("Pay the Bonus, and know its cap."),
        30, 10, 4, (), sums.side_bets,
    ),
    Skill(
        "stacks",
        N_("Reading chips"), N_("Chips"),
        N_("Say what up to 20 chips are worth."),
        10, 10, 4, sums.STACKS, sums.stacks,
    ),
    Skill(
        "tray",
        N_("Paying from the tray"), N_("Tray"),
        N_("Build each payment from the tray, highest chips first."),
        20, 10, 4, sums.PAYOUTS, sums.tray,
    ),
    Skill(
        "allowed",
        N_("Is this allowed?"), N_("Allowed"),
        N_("Allow or refuse each request, by this table's rules and limits."),
        8, 15, 6, (), requests.allowed,
    ),
    Skill(
        "dealer",
        N_("Must the dealer draw?"), N_("Draw"),
        N_("Say whether the dealer draws or stands. Watch the aces."),
        4, 15, 5, tuple(hands.DEALER_HANDS), hands.dealer,
    ),
    Skill(
        "settle",
        N_("Settling a table"), N_("Settling"),
        N_("Settle every wager on a full table: + pays, / takes and * pushes. Key any other amount first."),
        8, 2, 1, (), hands.full_table, N_("{time} a wager"),
    ),
    Skill(
        "keying",
        N_("Keying speed"), N_("Keying"),
        N_("Key each round as it is called here, and put any slip right. One slip of your own is forgiven."),
        2, 4, 3, speed.ROUNDS, speed.keying, N_("{time} an entry"),
    ),
)  # fmt: skip
SPOTTING = Skill(
    "spotting",
    N_("Spot the error"), N_("Spot the error"),
    N_("Check each round as the dealer settled it. Some have one error and some have none: both count."),
    30, 10, 0, (), spotting.spot, N_("{time} a round"),
)  # fmt: skip
# Each of these follows one chapter. They have no key of their own, and are not in the audition.
CHAPTER_DRILLS = (
    Skill(
        "winner",
        N_("Who wins?"), N_("Who wins?"),
        N_("Compare the player's hand with yours. Then + pays, / takes, and * is a push."),
        6, 10, 0, basics.OUTCOMES, basics.winner,
    ),
    Skill(
        "doubling",
        N_("Doubling"), N_("Doubling"),
        N_("Allow or refuse each double, and call the total of each doubled hand."),
        8, 10, 0, basics.DOUBLES, basics.doubling,
    ),
    Skill(
        "splitting",
        N_("Splitting"), N_("Splitting"),
        N_("Allow or refuse each split, and what the player asks for after it."),
        8, 10, 0, (), requests.allowed,
    ),
    Skill(
        "own-rules",
        N_("This table's own rules"), N_("This table's own rules"),
        N_("Allow, refuse or settle by the rules that are special to this table."),
        10, 10, 0, (), basics.own_rule,
    ),
    Skill(
        "supervisor",
        N_("Calling the supervisor"), N_("Calling the supervisor"),
        N_("Read what has happened. Do you put it right yourself, or stop and call?"),
        12, 10, 0, tuple(supervisor.INCIDENTS), supervisor.who_puts_it_right,
    ),
    Skill(
        "rounds",
        N_("Keying a round"), N_("Keying a round"),
        N_("Key each bet and each card as it is called here. One slip of your own is forgiven."),
        2, 3, 0, speed.ROUNDS[:1], speed.keying, N_("{time} an entry"),
    ),
)  # fmt: skip
# A shoe asks for these as well. Hand signals also have a chapter.
SHOE_SKILLS = (
    Skill(
        "dealing",
        N_("Dealing in order"), N_("Dealing in order"),
        N_("Close the bets, then deal the first cards, one at a time."),
        2, 4, 0, ("any", "ace-or-ten"), dealing.deal_in_order, N_("{time} an entry"),
    ),
    Skill(
        "signals",
        N_("Hand signals"), N_("Hand signals"),
        signals.HOW_TO_ANSWER,
        4, 10, 0, tuple(GESTURES), signals.read_signal,
    ),
)  # fmt: skip
SKILLS = {skill.name: skill for skill in (*DRILLS, SPOTTING, *CHAPTER_DRILLS, *SHOE_SKILLS)}


def kinds_of(skill: Skill, room: Classroom) -> tuple[str, ...]:
    """The kinds of item that this table's rules allow. One that is listed twice comes twice as often."""
    if skill is SPOTTING:
        return (*spotting.errors(room), *[spotting.CLEAN] * 4)
    if skill.name == "insurance" and room.terms.maximum < room.least_insurable:
        return ()
    by_rules = {
        "bonus": sums.side_bet_kinds,
        "allowed": requests.kinds,
        "settle": hands.tables,
        "splitting": basics.splits,
        "own-rules": basics.own_rules,
    }
    return skill.kinds or by_rules[skill.name](room.rules)


def has_other_side_bets(rules: Rules) -> bool:
    return any(side.kind is not BONUS for side in rules.offered)


def drills_for(room: Classroom) -> list[Skill]:
    return [skill.under(room.rules) for skill in DRILLS if kinds_of(skill, room)]


def tasks_for(item: Item, room: Classroom) -> list[Task]:
    room.least_stake()
    random = Random(f"{item.skill} {item.kind} {item.seed}")
    for _try in range(_TRIES):
        with suppress(NoSuchSituation, Refusal):
            made = SKILLS[item.skill].make(Situation(room, random), item.kind)
            return list(map(as_task, made))
    raise Refusal(_("This table's rules and limits leave no room for that drill."), "drill")
