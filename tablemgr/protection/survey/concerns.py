"""Every kind of finding in one shape, ranked by what deserves attention."""

from collections.abc import Iterator
from typing import get_args

from tablemgr.i18n import _, labelled
from tablemgr.protection import habits, skill_words
from tablemgr.protection.dealing import words as dealing_words
from tablemgr.protection.survey import words
from tablemgr.protection.survey.results import Concern, ConcernKind, Survey
from tablemgr.store.books import Books

_HABITS_CITED, _LAPSES_CITED = 3, 5


def ranked(books: Books, survey: Survey) -> tuple[Concern, ...]:
    """What could be theft comes before what only costs the player. Within a kind, the least likely luck."""
    found = (*_of_pairs(books, survey), *_of_players(survey), *_of_dealers(survey))
    return tuple(sorted(found, key=lambda each: (get_args(ConcernKind).index(each.kind), each.chance)))


def _of_players(survey: Survey) -> Iterator[Concern]:
    for person in survey.people:
        about, skill = (person.id, "", person.name), person.play.skill
        if person.counts:
            text, bets = " ".join(words.counting_lines(survey, person)), words.largest_bets(survey, person)
            title = words.counting_title(person)
            yield Concern("counting", "", *about, title, text, person.counting_chance or 0, bets)
        if person.plays_poorly:
            lapses = tuple(
                each._replace(what=labelled(habits.title(kind), each.what))
                for kind, habit in skill.costliest_habits()[:_HABITS_CITED]
                for each in words.lapses(survey, habit)[:_LAPSES_CITED]
            )
            title, text = skill_words.grade_text(skill), skill_words.cost_text(skill)
            yield Concern("poor-play", "", *about, title, text, person.poor_chance or 0, lapses)


def _of_pairs(books: Books, survey: Survey) -> Iterator[Concern]:
    for pair in survey.dealing.pairs:
        who = _("{dealer} and {player}").format(
            dealer=survey.staff.get(pair.dealer, ""), player=dealing_words.player_name(books, pair)
        )
        about = pair.measure, pair.player or pair.bettor, pair.dealer, who
        said = dealing_words.pair_title(pair), dealing_words.pair_text(pair)
        yield Concern("pair", *about, *said, pair.chance, words.cited(survey, pair.evidence))


def _of_dealers(survey: Survey) -> Iterator[Concern]:
    for each in survey.dealing.about_dealers:
        about = each.measure, "", each.dealer, survey.staff.get(each.dealer, "")
        said = dealing_words.dealer_title(each), dealing_words.dealer_text(each)
        yield Concern("dealer", *about, *said, each.chance or 0, words.cited(survey, each.evidence))
