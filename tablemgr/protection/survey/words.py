"""A survey in a supervisor's words, for the screen and the report alike."""

from collections.abc import Iterable, Iterator

from tablemgr.i18n import _, ngettext
from tablemgr.protection import counting_words, habits, skill_words
from tablemgr.protection.dealing import words as dealing_words
from tablemgr.protection.dealing.findings import CitedPlay
from tablemgr.protection.skill import FEWEST_ROUNDS, Habit
from tablemgr.protection.survey.results import Exhibit, Survey, Surveyed
from tablemgr.regions import number_text


def caution() -> str:
    return _("A finding is a reason to look, and never proof.")


def rounds_text(count: int) -> str:
    return ngettext("{count} round", "{count} rounds", count).format(count=number_text(count))


def no_findings(survey: Survey) -> tuple[str, str]:
    """A title and a sentence. Nothing found is not the same as nothing that could be judged."""
    if not survey.rounds:
        return _("No blackjack was keyed in these days."), ""
    if not any(person.play.skill.grade != "too-few" for person in survey.people):
        text = _("No player has the {fewest} rounds that a verdict takes.")
        return _("Too few rounds"), text.format(fewest=FEWEST_ROUNDS)
    return _("Nothing stands out"), _("No player, dealer or pair is beyond what luck explains.")


def counting_title(person: Surveyed) -> str:
    if person.counts:
        return _("Betting follows the count")
    if person.counting_chance is not None:
        return _("Seems to follow the count, but it could be luck")
    return counting_words.verdict_text(person.play.counting)


def counting_lines(survey: Survey, person: Surveyed) -> Iterator[str]:
    yield from counting_words.details(person.play.counting)
    if person.counting_chance is not None and not person.counts:
        text = _("But {count} players were looked at, and among so many luck could well do this for one.")
        yield text.format(count=number_text(survey.judged))


def blind_text(survey: Survey) -> str:
    text = ngettext(
        "{count} open shift that you dealt is left out until it closes.",
        "{count} open shifts that you dealt are left out until they close.",
        survey.blind,
    )
    return text.format(count=survey.blind) if survey.blind else ""


def unread_text(survey: Survey) -> str:
    text = _("These findings may change: {count} rounds have yet to be read.")
    return text.format(count=number_text(survey.unread)) if survey.unread else ""


def shoes_text(survey: Survey) -> str:
    in_play = any(shift.closed_at is None for shift in survey.shifts.values())
    return _("Shoes in play are left out.") if in_play else ""


def passing_text(survey: Survey) -> str:
    text = ngettext(
        "{count} unnamed bettor had too few rounds to be listed.",
        "{count} unnamed bettors had too few rounds to be listed.",
        survey.passing,
    )
    return text.format(count=number_text(survey.passing)) if survey.passing else ""


def lapses(survey: Survey, habit: Habit) -> tuple[Exhibit, ...]:
    return tuple(
        Exhibit(
            survey.shifts[each.round[0]],
            each.round[1],
            each.box,
            habits.hand_text(each.cards, each.upcard),
            round(each.cost),
        )
        for each in habit.lapses
    )


def largest_bets(survey: Survey, person: Surveyed) -> tuple[Exhibit, ...]:
    what = _("One of their largest bets")
    return tuple(
        Exhibit(survey.shifts[bet.shift], bet.round, bet.box, what, bet.stake) for bet in person.play.largest
    )


def cited(survey: Survey, plays: Iterable[CitedPlay]) -> tuple[Exhibit, ...]:
    return tuple(
        Exhibit(survey.shifts[play.shift], play.round, 0, _(dealing_words.CITED[play.kind]), play.amount)
        for play in plays
    )


def in_brief(person: Surveyed) -> str:
    """The one thing to say of somebody in a list."""
    if person.counts:
        return counting_title(person)
    if person.may_count:
        return _("May follow the count")
    skill = person.play.skill
    return _("Too few rounds") if skill.grade == "too-few" else skill_words.grade_text(skill)
