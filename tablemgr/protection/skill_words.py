"""A player's skill, in words and for programs."""

from collections.abc import Iterator

from tablemgr import money
from tablemgr.i18n import N_, _, labelled, ngettext
from tablemgr.odds.wording import percent
from tablemgr.protection import habits
from tablemgr.protection.skill import FEWEST_ROUNDS, Grade, Habit, PlayerSkill

_HABITS_TOLD = 3
_ROUNDS_TOLD = 5
_GRADES: dict[Grade, str] = {
    "too-few": N_("Too few rounds to judge their play: it takes {fewest}"),
    "sound": N_("Sound play"),
    "ordinary": N_("Some errors"),
    "poor": N_("Poor play"),
}


def grade_text(skill: PlayerSkill) -> str:
    return _(_GRADES[skill.grade]).format(fewest=FEWEST_ROUNDS)


def cost_text(skill: PlayerSkill) -> str:
    if (cost := round(skill.cost - skill.excused)) <= 0:
        return _("They lose nothing to errors, on opening stakes of {stakes}.").format(
            stakes=money.show(skill.stakes)
        )
    text = _("Errors cost {amount}, which is {share} of opening stakes of {stakes}.")
    # The margin is that of every departure, so it says nothing of the errors where most were right.
    if skill.grade != "too-few" and skill.margin_percent >= 0.005 and skill.excused < cost:
        text = _(
            "Errors cost {amount}, which is {share} of opening stakes of {stakes}, give or take {margin}."
        )
    return text.format(
        amount=money.show(cost),
        share=percent(skill.poor_play_percent / 100),
        stakes=money.show(skill.stakes),
        margin=percent(skill.margin_percent / 100),
    )


def excused_text(skill: PlayerSkill) -> str:
    """Empty unless some habit was right for the shoe."""
    if skill.percent(skill.excused) < 0.005:
        return ""
    text = _("Not counted as errors: departures from basic strategy that suited the cards left ({share}).")
    return text.format(share=percent(skill.percent(skill.excused) / 100))


def habit_text(kind: str, habit: Habit) -> str:
    times = ngettext("{count} time, costing {amount}", "{count} times, costing {amount}", habit.times)
    return labelled(habits.title(kind), times.format(count=habit.times, amount=money.show(round(habit.cost))))


def lines(skill: PlayerSkill) -> Iterator[str]:
    """For a file, whose rounds are known by their numbers alone."""
    yield f"{grade_text(skill)}. {cost_text(skill)}"
    if excused := excused_text(skill):
        yield excused
    yield _(
        "The house's theoretical win is {standard} with basic strategy, and {true} with their play."
    ).format(
        standard=money.show(round(skill.theoretical_win)), true=money.show(round(skill.true_theoretical_win))
    )
    for kind, habit in skill.costliest_habits()[:_HABITS_TOLD]:
        yield habit_text(kind, habit)
        for lapse in habit.lapses[:_ROUNDS_TOLD]:
            place = _("Round {number}, box {box}").format(number=lapse.round[1], box=lapse.box)
            yield "  " + labelled(place, habits.hand_text(lapse.cards, lapse.upcard))


def as_json(skill: PlayerSkill) -> dict[str, object]:
    def amount(cents: float) -> str:
        return money.exact(round(cents))

    def share(figure: float) -> float | None:
        return round(figure, 4) + 0.0 if skill.stakes else None  # never -0.0

    return {
        "error_cost_percent": share(skill.error_cost_percent),
        "error_cost": amount(skill.cost),
        "margin_percent": share(skill.margin_percent),
        "right_for_shoe_percent": share(skill.percent(skill.excused)),
        "grade": skill.grade,
        "opening_stakes": amount(skill.stakes),
        "net": amount(skill.net),
        "theoretical_win": amount(skill.theoretical_win),
        "true_theoretical_win": amount(skill.true_theoretical_win),
        "habits": [
            {
                "habit": kind,
                "times": habit.times,
                "cost": amount(habit.cost),
                "rounds": list(dict.fromkeys(lapse.round[1] for lapse in habit.lapses)),
            }
            for kind, habit in skill.costliest_habits()
        ],
    }
