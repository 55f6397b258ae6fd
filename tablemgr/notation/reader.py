"""Reads a record of play by playing it. Nothing is repaired, skipped or guessed."""

import re
from collections.abc import Iterator
from typing import Any

from msgspec.structs import replace

from tablemgr import games, i18n, money
from tablemgr.errors import Refusal, Unreadable
from tablemgr.games.base import Game, Round, with_waivers
from tablemgr.games.commands import AnyCommand, Script, Shuffle, Start
from tablemgr.games.shoe import SHOE_RULE
from tablemgr.games.state import Opening, Terms
from tablemgr.games.words import IRREGULARITIES
from tablemgr.i18n import _
from tablemgr.money import Cents, quoted
from tablemgr.notation import after_play
from tablemgr.notation.dialect import Dialect, read_stake
from tablemgr.notation.dialects import FORMAT, dialect_for
from tablemgr.notation.text import NotationError, Statement, decode, line_count, statements
from tablemgr.progress import Progress, no_progress
from tablemgr.records import Record

_HEADING = ("rules", "set", "limits", "keep-minimum", "currency")


class WrittenRound(Record, frozen=True):
    line: int
    opening: Opening
    script: Script
    state: Round
    currency: str
    remarks: tuple[after_play.Remark, ...] = ()
    original: "WrittenRound | None" = None
    """As it was first recorded, if this is its correction."""
    after_gap: bool = False
    """Rounds were dealt and not keyed just before it, with no shuffle since."""
    states: tuple[Round, ...] = ()
    """The round after each command of the script, for a caller that asked to keep them."""


def rounds(
    record: str | bytes,
    progress: Progress = no_progress,
    *,
    keep_states: bool = False,
) -> Iterator[WrittenRound]:
    """A record's rounds, each as soon as it has been read. `progress` counts in lines.

    Raises `NotationError` at the first statement that is unreadable or illegal.
    """
    text = decode(record) if isinstance(record, bytes) else record
    reader, line, lines = _Reader(keep_states), 1, line_count(text)
    try:
        for words in statements(text):
            line = words.line
            if words.keyword == "round" and reader.line:
                progress(line, lines)
                yield reader.written()
            if reader.currency == i18n.display().currency:
                reader.take(words)
            else:
                with i18n.using(currency=reader.currency):
                    reader.take(words)
        reader.finish()
    except (Refusal, Unreadable) as error:
        raise NotationError(line, str(error)) from error
    progress(lines, lines)
    if reader.line:
        yield reader.written()


class _Heading:
    """The terms as stated so far."""

    def __init__(self, game: Game[Any]) -> None:
        self.game = game
        self.preset = ""
        self.changes: dict[str, str] = {}
        self.limits: tuple[Cents, Cents] | None = None
        self.kept: dict[str, Cents] = {}
        self._terms: Terms | None = None

    def take(self, words: Statement) -> None:
        self._terms = None
        if words.keyword == "rules":
            self.preset = words.word(_("a preset's name")).lower()
            self.game.preset(self.preset)
        elif words.keyword == "set":
            setting = self.game.setting(words.word(_("a setting")))
            self.changes[setting.name] = setting.read(words.word(_("a value")))
        elif words.keyword == "limits":
            what = _("a minimum and a maximum")
            self.limits = money.read_amount(words.word(what)), money.read_amount(words.word(what))
            self.game.check_limits(*self.limits)
            self.kept = {}
        else:
            name = words.name()
            self.kept = {**self.kept, name: read_stake(words)}

    def terms(self) -> Terms:
        if self.limits is None:
            raise Unreadable(_("The table's limits must be given before play, as in “limits 10 500”"))
        if self._terms is None:
            terms = self.game.terms(*self.limits, self.changes, self.preset)
            self._terms = replace(terms, kept_minimums=self.kept)
        return self._terms


class _Reader:
    def __init__(self, keep_states: bool) -> None:
        self.currency = self._round_currency = i18n.display().currency
        self.line = 0
        """Where the round being read began; 0 before the first."""
        self._game: tuple[_Heading, Dialect] | None = None
        self._state: Round | None = None
        self._script: list[AnyCommand] = []
        self._keep_states = keep_states
        self._states: list[Round] = []
        self._waiver: tuple[str, ...] = ()
        self._unused: set[str] = set()
        self._cause = ""
        self._remarks: list[after_play.Remark] = []
        self._original: WrittenRound | None = None
        self._gap = self._after_gap = False

    @property
    def state(self) -> Round:
        assert self._state is not None
        return self._state

    def do(self, command: AnyCommand) -> None:
        if self._waiver:
            command = with_waivers(self.state, command, self._waiver)[0]
            self._unused -= set(command.waive)
        if self._cause and not isinstance(command, Start):
            command, self._cause = replace(command, cause=self._cause), ""
        command = self.state.routed(command)
        self._state = self.state.apply(command)
        self._script.append(command)
        if self._keep_states:
            self._states.append(self._state)
        self._gap = self._gap and not isinstance(command, Shuffle)

    def written(self) -> WrittenRound:
        played = self.state.opening, tuple(self._script), self.state
        afterwards = tuple(self._remarks), self._original, self._after_gap
        return WrittenRound(self.line, *played, self._round_currency, *afterwards, tuple(self._states))

    def take(self, words: Statement) -> None:
        if words.keyword == "format":
            if (version := words.number(_("a format's number"))) != FORMAT:
                message = _("This is format {version}, and this version of tablemgr reads format {known}")
                raise Unreadable(message.format(version=version, known=FORMAT))
        elif words.keyword == "game":
            if self._game:
                raise Unreadable(_("A file is about one game, and names it once"))
            game = games.game(words.word(_("a game's name")).lower())
            self._game = _Heading(game), dialect_for(game.name)
        else:
            self._take(words, *self._named_game())
        words.end()

    def finish(self) -> None:
        self._named_game()[0].terms()
        self._require_no_waiver()

    def _named_game(self) -> tuple[_Heading, Dialect]:
        if self._game is None:
            raise Unreadable(_("The game must be named first, as in “game blackjack”"))
        return self._game

    def _take(self, words: Statement, heading: _Heading, dialect: Dialect) -> None:
        if words.keyword == "round":
            self._require_between_rounds(words)
            self._open(heading, dialect)
            self.line, self._round_currency = words.line, self.currency
            self._after_gap, self._gap = self._gap, False
        elif words.keyword in _HEADING:
            self._require_between_rounds(words)
            if words.keyword == "currency":
                self.currency = _read_currency(words)
            else:
                heading.take(words)
        elif dialect.read_heading(words):
            self._require_between_rounds(words)
        elif words.keyword == "not-keyed":
            words.number(_("a number of rounds"))
            self._gap = True
        elif words.keyword == "waive":
            self._waiver += tuple(words.rest(lambda: words.word(_("a rule's name")).lower()))
        elif words.keyword == "irregularity":
            self._cause = words.word(_("what happened")).lower()
            if self._cause not in IRREGULARITIES:
                raise Unreadable(
                    _("An irregularity is one of {names}").format(names=", ".join(IRREGULARITIES))
                )
        elif words.keyword in ("correction", *after_play.KEYWORDS):
            self._afterwards(words, heading)
        elif act := dialect.read(words):
            words.end()
            if not self.line:
                if words.keyword not in ("shuffle", "burn"):
                    raise Unreadable(_("Play begins with a “round” statement"))
                self._open(heading, dialect)
            # A file may begin in mid-shoe, where its own cards would not have used the shoe up.
            self._unused = set(self._waiver) - {SHOE_RULE}
            act(self)
            if self._unused:
                message = _("This statement does not break the rule that was waived, {rule}")
                raise Unreadable(message.format(rule=quoted(min(self._unused))))
            self._waiver = ()
        else:
            message = _("{word} is not a statement of {game}")
            raise Unreadable(message.format(word=quoted(words.keyword), game=_(heading.game.title)))

    def _afterwards(self, words: Statement, heading: _Heading) -> None:
        self._require_no_waiver()
        if not self.line:
            raise Unreadable(_("Play begins with a “round” statement"))
        if words.keyword != "correction":
            states = (self._original.state, self.state) if self._original else (self.state,)
            self._remarks.append(after_play.read(words, [state.result() for state in states]))
            return
        self._require_between_rounds(words)
        if self._original or self._remarks:
            raise Unreadable(_("A round has one “correction”, straight after its play"))
        self._original = self.written()
        self._state, self._script, self._states = heading.game.open(self.state.opening), [], []

    def _open(self, heading: _Heading, dialect: Dialect) -> None:
        terms = heading.terms()
        if self._original:
            # The table went on from the round as it was dealt.
            self._state = self._original.state
        self._original, self._remarks = None, []
        opening = self._state.next_opening(terms) if self._state else heading.game.first_opening(terms)
        self._state, self._script, self._states = heading.game.open(dialect.opening(opening)), [], []

    def _require_between_rounds(self, words: Statement) -> None:
        self._require_no_waiver()
        if self.line and not self.state.complete:
            message = _("“{keyword}” must wait until the round is complete: it is waiting for {what}")
            raise Refusal(message.format(keyword=words.keyword, what=self.state.waiting_for()), "order")

    def _require_no_waiver(self) -> None:
        if self._cause:
            raise Unreadable(_("“irregularity” must be followed by its remedy"))
        if self._waiver:
            raise Unreadable(_("“waive” must be followed by the statement that it lets pass"))


def _read_currency(words: Statement) -> str:
    code = words.word(_("a currency's code")).upper()
    if not re.fullmatch("[A-Z]{3}", code):
        raise Unreadable(_("{text} is not a currency's code, such as EUR").format(text=quoted(code)))
    return code
