"""What a notation file says about each person in it."""

from collections import Counter
from collections.abc import Iterable, Iterator

from tablemgr import games, i18n
from tablemgr.i18n import _, labelled, ngettext
from tablemgr.notation import WrittenRound
from tablemgr.protection import counting_words, skill_words
from tablemgr.protection.count_test import countings
from tablemgr.protection.counting import Counting
from tablemgr.protection.observations import RoundObservation
from tablemgr.protection.observing import Observer
from tablemgr.protection.skill import PlayerSkill, skills
from tablemgr.records import Record


class Assessed(Record, frozen=True):
    rounds: int
    """Those in which a bet of theirs was played out."""
    skill: PlayerSkill | None = None
    """None in a game that has no best play against a house."""
    counting: Counting | None = None


class Assessment(Record, frozen=True):
    players: dict[str, Assessed]
    rounds: int
    left_out: int
    """Void rounds, and an unfinished last one."""
    currency: str


def assess(rounds: Iterable[WrittenRound]) -> Assessment:
    observer, observed = Observer(), []
    seated: Counter[str] = Counter()
    number = left_out = 0
    currency = i18n.display().currency
    for written in rounds:
        result, currency = written.state.result(), written.currency
        played = written.state.complete and not result.void
        number, left_out = number + 1, left_out + (not played)
        if games.game(written.opening.terms.game).house_banked:
            play = written.opening, written.script, written.states
            observed.append(observer.observe(*play, after_gap=written.after_gap))
        else:
            staked = {result.bank, *(wager.bettor for wager in result.wagers)}
            seated.update({name: played and name in staked for name in written.opening.seats.values()})
    players = _at_blackjack(observed) | {name: Assessed(int(count)) for name, count in seated.items()}
    return Assessment(players, number, left_out, currency)


def _at_blackjack(observed: list[RoundObservation]) -> dict[str, Assessed]:
    found = skills((("", number), seen) for number, seen in enumerate(observed, 1))
    counted = countings(observed)
    return {name: Assessed(skill.rounds, skill, counted[name]) for name, skill in found.items()}


def as_json(assessment: Assessment) -> dict[str, object]:
    def player(assessed: Assessed) -> dict[str, object]:
        keys = {
            "rounds": assessed.rounds,
            "error_cost_percent": None,
            "follows_count": assessed.counting and assessed.counting.follows_count,
            "counting": assessed.counting and counting_words.as_json(assessed.counting),
        }
        return {**keys, **(skill_words.as_json(assessed.skill) if assessed.skill else {})}

    return {
        "players": {name: player(assessed) for name, assessed in assessment.players.items()},
        "rounds": assessment.rounds,
        "rounds_left_out": assessment.left_out,
        "notes": list(_notes(assessment)),
    }


def as_text(assessment: Assessment) -> str:
    with i18n.using(currency=assessment.currency):
        people = ["\n  ".join(_lines(name, assessed)) for name, assessed in assessment.players.items()]
        return "\n\n".join([*people, *_notes(assessment)])


def _lines(name: str, assessed: Assessed) -> Iterator[str]:
    count = assessed.rounds
    yield labelled(name, ngettext("{count} round", "{count} rounds", count).format(count=count))
    if assessed.skill and count:
        yield from skill_words.lines(assessed.skill)
    if assessed.counting and count:
        yield from counting_words.lines(assessed.counting)


def _notes(assessment: Assessment) -> Iterator[str]:
    if not assessment.rounds:
        yield _("The file has no round.")
    if any(assessed.skill is None for assessed in assessment.players.values()):
        yield _("Play is assessed at blackjack only, so this game's rounds are just counted.")
    if count := assessment.left_out:
        yield ngettext(
            "{count} void or unfinished round is left out.",
            "{count} void or unfinished rounds are left out.",
            count,
        ).format(count=count)
