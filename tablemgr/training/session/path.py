"""The school's path: its chapters in order, the steps of each, and how far one person has come."""

from collections.abc import Iterable, Mapping
from typing import Literal, NamedTuple, TypeAlias

from tablemgr.i18n import N_, _
from tablemgr.training.progress.levels import Level, level_passed, shoe_passed
from tablemgr.training.progress.skills import SKILLS, Skill, has_other_side_bets, kinds_of
from tablemgr.training.progress.standing import Attempt, Grade, SkillTally
from tablemgr.training.session.classroom import Classroom

StepKind: TypeAlias = Literal["chapter", "drill", "shoe", "audition"]

GAME, CHOICES, TABLE, TEST = N_("The game"), N_("Choices and bets"), N_("At the table"), N_("All together")


class Topic(NamedTuple):
    """One place on the path: usually a chapter and its drill."""

    name: str
    """Stored, as the start of its steps' names."""
    part: str
    title: str
    about: str
    """These three are catalogue keys."""
    skill: str = ""
    chapter: int | None = None
    """Stored, as the seed of a sitting that reads it. The keys have 0, as the first lesson always had."""
    covered_by: str = ""
    """A wider skill that includes its own. Whoever has passed that is spared it."""


TOPICS = (
    Topic("aim", GAME, N_("The aim of the game"),
          N_("What the cards count, how a round goes, and who wins."), "winner", 1, "settle"),
    Topic("chips", GAME, N_("The chips"),
          N_("What each chip is worth, and how to count a pile."), "stacks", 2),
    Topic("soft", GAME, N_("Aces and soft hands"),
          N_("An ace counts 1 or 11, so some hands have two totals."), "totals", 3),
    Topic("dealer", GAME, N_("The dealer's hand"),
          N_("You never choose: a fixed rule says when you draw."), "dealer", 4),
    Topic("blackjack", GAME, N_("A blackjack"),
          N_("The best hand, and how to work out what it pays."), "blackjack", 5),
    Topic("doubling", CHOICES, N_("Doubling"),
          N_("Twice the bet, for exactly one more card."), "doubling", 6, "allowed"),
    Topic("splitting", CHOICES, N_("Splitting"),
          N_("A pair becomes two hands, each with its own bet."), "splitting", 7, "allowed"),
    Topic("insurance", CHOICES, N_("Insurance"),
          N_("The extra bet that you offer when you show an ace."), "insurance", 8),
    Topic("side-bets", CHOICES, N_("The Bonus"),
          N_("A small extra bet, with its own price and its own cap."), "bonus", 9),
    Topic("own-rules", CHOICES, N_("This table's own rules"),
          N_("The rules here that many other tables do not have."), "own-rules", 10),
    Topic("bets", CHOICES, N_("Limits and back bets"),
          N_("Who may bet on a box, how much, and until when."), "allowed", 11),
    Topic("signals", TABLE, N_("Hand signals"),
          N_("How players show you what they want."), "signals", 16),
    Topic("paying", TABLE, N_("The order of paying"),
          N_("What you settle at once, and where you start at the end."), "settle", 12),
    Topic("buy-ins", TABLE, N_("Buy-ins and the tray"),
          N_("Changing cash for chips, and making up any amount."), "tray", 13),
    Topic("supervisor", TABLE, N_("Calling the supervisor"),
          N_("What you put right yourself, and when you stop and call."), "supervisor", 14),
    Topic("keys", TABLE, N_("The keys"),
          N_("Key a few rounds, with each key shown to you."), "rounds", 0, "keying"),
    Topic("mend", TABLE, N_("Undo and Mend"),
          N_("Put a wrong key right, even many keys later."), "keying", 15),
    Topic("shoe", TEST, N_("Deal a shoe"),
          N_("Deal to computer players, from buy-in to colour-up.")),
    Topic("spotting", TEST, N_("Spot the error"),
          N_("For supervisors: check a dealer's rounds"), "spotting"),
    Topic("audition", TEST, N_("Audition"),
          N_("Every drill, against the clock and the pass mark")),
)  # fmt: skip
_FOR_SUPERVISORS = "spotting"
_FEWEST_ANSWERS = 10
"""Short of a finished drill, it takes this many to pass a level."""


class PathStep(NamedTuple):
    topic: Topic
    kind: StepKind
    skill: Skill | None = None
    level: Level | None = None

    @property
    def name(self) -> str:
        """`soft` for a chapter, and `soft:0` to `soft:3` for its drill. It may be stored."""
        return self.topic.name if self.level is None else f"{self.topic.name}:{self.level.value}"

    @property
    def title(self) -> str:
        if self.skill is None or self.level is None:
            return _(self.topic.title)
        return f"{_(self.skill.title)} · {self.level.title}"

    @property
    def is_required(self) -> bool:
        """Whether a dealer's course includes it."""
        return self.topic.name != _FOR_SUPERVISORS


def topics_for(room: Classroom) -> list[Topic]:
    """The topics that this table's rules have a use for."""
    topics = [topic for topic in TOPICS if not topic.skill or kinds_of(SKILLS[topic.skill], room)]
    if has_other_side_bets(room.rules):
        return [one._replace(title=N_("Side bets")) if one.name == "side-bets" else one for one in topics]
    return topics


def steps_of(topic: Topic, room: Classroom) -> list[PathStep]:
    if not topic.skill:
        return [PathStep(topic, "shoe" if topic.name == "shoe" else "audition")]
    skill = SKILLS[topic.skill].under(room.rules)
    drills = [PathStep(topic, "drill", skill, level) for level in Level]
    return drills if topic.chapter is None else [PathStep(topic, "chapter"), *drills]


def steps_for(room: Classroom) -> list[PathStep]:
    """Every step of this table's path, topic by topic."""
    return [step for topic in topics_for(room) for step in steps_of(topic, room)]


class PathProgress:
    """What one person has done of the path. It is worked out from their sittings, and never stored."""

    def __init__(
        self,
        room: Classroom,
        attempts: Iterable[Attempt],
        standing: Mapping[str, SkillTally],
        pass_mark: int,
    ) -> None:
        self.topics, self.steps = topics_for(room), steps_for(room)
        self._read: set[int] = set()
        self._passed: set[str] = set()
        self._levels = {
            name: Level.STANDARD
            for name, tally in standing.items()
            if tally.asked >= _FEWEST_ANSWERS and tally.meets(SKILLS[name], pass_mark)
        }
        for attempt in attempts:
            self._count(attempt)

    def _count(self, attempt: Attempt) -> None:
        if not attempt.finished:
            return
        if attempt.mode == "lesson":
            self._read.add(attempt.seed)
        elif (level := level_passed(attempt)) is not None:
            skill = attempt.answers[0].skill
            self._levels[skill] = max(level, self._levels.get(skill, level))
        elif attempt.mode == "audition" and Grade.of(attempt).passed:
            self._passed.add("audition")
        elif shoe_passed(attempt):
            self._passed.add("shoe")

    def step(self, name: str) -> PathStep:
        return next(step for step in self.steps if step.name == name)

    def steps_of(self, topic: Topic) -> list[PathStep]:
        return [step for step in self.steps if step.topic == topic]

    def is_done(self, step: PathStep) -> bool:
        if step.kind == "chapter":
            return step.topic.chapter in self._read
        if step.level is None:
            return step.kind in self._passed
        return (level := self._levels.get(step.topic.skill)) is not None and level >= step.level

    def is_needed(self, step: PathStep) -> bool:
        """Whether the course still asks for it. Whoever has passed a drill need not read its chapter."""
        levels = (self._levels.get(skill) for skill in (step.topic.skill, step.topic.covered_by))
        known = any(level is not None and level >= (step.level or 0) for level in levels)
        return step.is_required and not (known or self.is_done(step))

    @property
    def share(self) -> float:
        required = [step for step in self.steps if step.is_required]
        return 1 - sum(map(self.is_needed, required)) / len(required)

    @property
    def next(self) -> PathStep | None:
        """The whole game comes before any clock: each chapter and its untimed drill, then level by level."""

        def turn(step: PathStep) -> int:
            return len(Level) if step.kind in ("shoe", "audition") else step.level or 0

        return min(filter(self.is_needed, self.steps), key=turn, default=None)

    def towards(self, goal: PathStep) -> PathStep:
        """What to do next in order to reach that step: its chapter and lower levels come first."""
        if goal.kind in ("shoe", "audition"):
            before = [self.next] if self.next and self.next.kind in ("chapter", "drill") else []
        else:
            steps = self.steps_of(goal.topic)
            before = [step for step in steps[: steps.index(goal)] if self.is_needed(step)]
        return before[0] if before else goal
