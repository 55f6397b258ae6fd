"""Writes rounds so that reading them gives the same results."""

from collections.abc import Callable, Iterable, Iterator, Mapping
from itertools import count
from typing import Protocol

from msgspec.structs import replace

from tablemgr import games, money
from tablemgr.games.base import Round, run, with_waivers
from tablemgr.games.commands import Deal, Script
from tablemgr.games.state import Opening, Result, Terms
from tablemgr.games.view import Names
from tablemgr.games.words import nobody
from tablemgr.i18n import _, display
from tablemgr.money import Cents
from tablemgr.notation import after_play
from tablemgr.notation.after_play import AfterPlay
from tablemgr.notation.dialect import Dialect
from tablemgr.notation.dialects import FORMAT, dialect_for
from tablemgr.notation.text import name_word, tidy_name

_LINE = 72


class Recorded(Protocol):
    @property
    def opening(self) -> Opening: ...

    @property
    def script(self) -> Script: ...

    @property
    def state(self) -> Round: ...


class Labels:
    """A name for each bettor that no other person in the file has."""

    def __init__(self, names: Names, people: Callable[[str], object]) -> None:
        self._names, self._people = names, people
        self._of_person: dict[object, str] = {}
        self._taken: set[str] = set()
        self._of_bettor: dict[str, str] = {}
        self._seated: set[str] = set()

    def __call__(self, bettor: str) -> str:
        return name_word(self.name(bettor))

    def name(self, bettor: str) -> str:
        if bettor not in self._of_bettor:
            self._of_bettor[bettor] = self._label(bettor, _("Guest"), set())
        return self._of_bettor[bettor]

    def seat(self, result: Result) -> None:
        """Labels a round's bettors. Those on one box must differ, even if they were given one name."""
        boxes: dict[int, dict[str, int]] = {}
        for wager in result.wagers:
            boxes.setdefault(wager.box, {})[wager.bettor] = wager.position
        for box, bettors in boxes.items():
            text = _("Box {box} bettor {position}")
            self._tell_apart({one: text.format(box=box, position=place) for one, place in bettors.items()})

    def seat_round_table(self, seats: dict[int, str]) -> None:
        """Labels the people at a round game, who must all differ. Whoever stays seated keeps their label."""
        staying_first = sorted(seats.items(), key=lambda seat: seat[1] not in self._seated)
        self._tell_apart({bettor: _("Player {seat}").format(seat=seat) for seat, bettor in staying_first})
        self._seated = set(seats.values())

    def by_bettor(self, by_name: Mapping[str, Cents]) -> dict[str, Cents]:
        """Amounts by label, as they fall to each bettor who has that label."""
        return {bettor: by_name[name] for bettor, name in self._of_bettor.items() if name in by_name}

    def _tell_apart(self, stand_ins: dict[str, str]) -> None:
        beside: set[str] = set()
        for bettor, stand_in in stand_ins.items():
            if self._of_bettor.get(bettor) in (None, *beside):
                self._of_bettor[bettor] = self._label(bettor, stand_in, beside)
            beside.add(self._of_bettor[bettor])

    def _label(self, bettor: str, stand_in: str, beside: set[str]) -> str:
        person = self._people(bettor) or ("bettor", bettor)
        if (label := self._of_person.get(person)) and label not in beside:
            return label
        name = tidy_name(self._names(bettor) or "") or stand_in
        labels = (f"{name} ({number})" if number > 1 else name for number in count(1))
        label = next(label for label in labels if label not in self._taken)
        self._taken.add(label)
        self._of_person.setdefault(person, label)
        return label


def export(
    rounds: Iterable[Recorded],
    names: Names = nobody,
    *,
    people: Callable[[str], object] = nobody,
    currency: str | None = None,
    terms: Terms | None = None,
    after_plays: Mapping[int, AfterPlay] | None = None,
    not_keyed: Mapping[int, int] | None = None,
) -> str:
    """The notation for some rounds of one game, in order. Those that never had a card are left out.

    `people` tells which bettors are one person, and so share a label. `terms` heads a file with no round.
    `after_plays` are by round number, and `not_keyed` counts the rounds missing before each number.
    """
    lines: list[str] = []
    label = Labels(names, people)
    previous: Round | None = None
    stated: Terms | None = None
    dialect: Dialect | None = None
    gaps = dict(not_keyed or {})
    for recorded in rounds:
        state, opening = recorded.state, recorded.opening
        if not (state.started or state.complete):
            continue
        if dialect is None:
            dialect = dialect_for(opening.terms.game)
            lines += _title(opening.terms, currency)
        opening, script = dialect.as_written(opening, recorded.script)
        label.seat_round_table(opening.seats)
        label.seat(state.result())
        expected = previous.next_opening(opening.terms) if previous else None
        before, stated = stated, _by_label(opening.terms, label)
        heading = [*_terms(stated, before), *dialect.write_heading(opening, expected, label)]
        lines += ["", *heading] if heading and previous else heading
        number = getattr(recorded, "number", None)
        if missing := sum(gaps.pop(before) for before in list(gaps) if before <= (number or 0)):
            lines += ["", f"not-keyed {missing}"]
        lines += ["", f"round  # {number}" if number else "round"]
        shuffle = ["shuffle"] if expected and dialect.needs_shuffle(opening, expected) else []
        lines += shuffle + _play(dialect, opening, script, label, stated)
        after = (after_plays or {}).get(number or 0, AfterPlay())
        if after.correction:
            label.seat(run(games.game(opening.terms.game).open(recorded.opening), after.correction).result())
            corrected = dialect.as_written(recorded.opening, after.correction)
            lines += ["correction", *shuffle, *_play(dialect, *corrected, label, stated)]
        lines += (after_play.statement(remark, label) for remark in after.remarks)
        # A card burned before a change of seats is written as gone, and so goes back into the next new pack.
        previous = state if opening is recorded.opening else _as_read(opening, script)
    if dialect is None and terms:
        lines += [*_title(terms, currency), *_terms(terms, None)]
    if gaps:
        lines += ["", f"not-keyed {sum(gaps.values())}"]
    return "".join(f"{line}\n" for line in lines)


def _title(terms: Terms, currency: str | None) -> Iterator[str]:
    yield f"format {FORMAT}"
    yield f"game {terms.game}"
    if games.game(terms.game).house_banked:
        yield f"currency {currency or display().currency}"


def _terms(terms: Terms, old: Terms | None) -> Iterator[str]:
    if afresh := old is None or old.preset != terms.preset:
        yield f"rules {terms.preset}"
    game, values = games.game(terms.game), terms.settings
    # A file states every setting in use, so that it means the same if its preset changes.
    in_use = {setting.name for setting in game.settings_in_use(values)}
    preset, before = game.preset(terms.preset).settings, old.settings if old else values
    for setting, value in values.items():
        if value != before[setting] or (afresh and (setting in in_use or value != preset[setting])):
            yield f"set {setting} {value}"
    if old is None or _limits(old) != _limits(terms):
        yield f"limits {money.plain(terms.minimum)} {money.plain(terms.maximum)}"
        for name, minimum in terms.kept_minimums.items():
            yield f"keep-minimum {name_word(name)} {money.plain(minimum)}"


def _limits(terms: Terms) -> object:
    return terms.minimum, terms.maximum, terms.kept_minimums


def _by_label(terms: Terms, label: Labels) -> Terms:
    """The terms as the file states them. One person on two boxes has one label, and the lower minimum."""
    highest_first = sorted(terms.kept_minimums.items(), key=lambda kept: -kept[1])
    return replace(terms, kept_minimums={label.name(bettor): minimum for bettor, minimum in highest_first})


def _as_read(opening: Opening, script: Script) -> Round:
    state: Round = games.game(opening.terms.game).open(opening)
    for command in script:
        state = with_waivers(state, command)[1]
    return state


def _play(dialect: Dialect, opening: Opening, script: Script, label: Labels, stated: Terms) -> list[str]:
    if stated.kept_minimums:
        # A stake needs a waiver by the minimum that a reader will give its label.
        kept = label.by_bettor(stated.kept_minimums)
        opening = replace(opening, terms=replace(stated, kept_minimums=kept))
    lines: list[str] = []
    joins = False
    for statement, command in dialect.write(opening, script, label):
        is_plain_card = isinstance(command, Deal) and not (command.waive or command.cause)
        if command.cause:
            lines.append(f"irregularity {command.cause}")
        if command.waive:
            lines.append(f"waive {' '.join(command.waive)}")
        if is_plain_card and joins and len(lines[-1]) < _LINE:
            lines[-1] += statement.removeprefix("cards")
        else:
            lines.append(statement)
        joins = is_plain_card
    return lines
