"""From a file's bytes to statements, and from names back to words."""

import re
import unicodedata
from collections.abc import Callable, Iterator
from pathlib import Path
from typing import BinaryIO, TypeVar

from tablemgr import saved_text
from tablemgr.errors import TablemgrError, Unreadable
from tablemgr.i18n import _
from tablemgr.money import quoted
from tablemgr.regions import number_text

MAX_MEGABYTES = 50
_MAX_BYTES = MAX_MEGABYTES * 1_000_000
LONGEST_LINE = 10_000
"""Room for a ruling whose reason is the longest note, even if that is all quotes."""
LONGEST_NAME = 500
"""Well beyond a stored name's, as people have been free to write any name in a file."""
MOST_WORDS_A_ROUND = 20_000

# A line beyond the limit is cut just past it, so that refusing it copies no more.
_LINE = re.compile(rf"([^\r\n]{{0,{LONGEST_LINE + 1}}})(?:\r\n|\r|\n)?")
# Word processors turn straight quotes into curly ones.
_WORD = re.compile(r'\s*(?:"((?:[^"]|"")*+)"|[“„]([^“”]*)[”“]|([^\s"“„#][^\s"#]*))(?=\s|#|$)')
_BARE = re.compile(r'[^\s"“„#][^\s"#]*')
_PLAIN_LINE = re.compile(r"[A-Za-z0-9 .,-]*")
"""Most lines: they have no quote, comment or accent, so the spaces alone part their words."""
_INVISIBLE = "\ufeff\u200b\x1a"

T = TypeVar("T")


class NotationError(TablemgrError):
    """A statement is unreadable or illegal. `line` counts from 1."""

    def __init__(self, line: int, cause: str) -> None:
        super().__init__(f"line {line}: {cause}")  # programs look for this opening, in any language
        self.line = line
        self.cause = cause

    def __reduce__(self) -> tuple[type, tuple[int, str]]:
        return type(self), (self.line, self.cause)


def load(path: Path) -> str:
    return _within_limit(saved_text.read_bytes(path, _MAX_BYTES + 1))


def load_stream(stream: BinaryIO) -> str:
    return _within_limit(stream.read(_MAX_BYTES + 1))


def _within_limit(data: bytes) -> str:
    if len(data) > _MAX_BYTES:
        raise Unreadable(_("The file is too large: the limit is {size} MB").format(size=MAX_MEGABYTES))
    return decode(data)


def decode(data: bytes) -> str:
    try:
        return saved_text.decode(data)
    except saved_text.NotText as error:
        raise NotationError(error.line, str(error)) from None


class Statement:
    """One line's words, taken one by one."""

    def __init__(self, line: int, words: list[str]) -> None:
        self.line = line
        self.keyword = words[0].lower()
        self._words = words[:0:-1]

    def __bool__(self) -> bool:
        return bool(self._words)

    def skip(self, word: str) -> bool:
        """Takes the next word if it is `word`, and says whether it was."""
        found = bool(self._words) and self._words[-1].lower() == word
        if found:
            self._words.pop()
        return found

    def word(self, what: str) -> str:
        if not self._words:
            raise Unreadable(_("“{keyword}” needs {what}").format(keyword=self.keyword, what=what))
        return self._words.pop()

    def name(self) -> str:
        if not (name := self.word(_("a name"))).strip():
            raise Unreadable(_("A name cannot be empty"))
        if len(name) > LONGEST_NAME:
            raise Unreadable(_("A name has at most {most} characters").format(most=LONGEST_NAME))
        if any(unicodedata.category(char) == "Cc" for char in name):
            raise Unreadable(_("The name {name} holds a control character").format(name=quoted(name)))
        return name

    def number(self, what: str) -> int:
        return read_number(self.word(what), what)

    def rest(self, read: Callable[[], T]) -> list[T]:
        """Reads values up to the end of the line. There must be at least one."""
        values = [read()]
        while self:
            values.append(read())
        return values

    def end(self) -> None:
        if self._words:
            message = _("{word} does not belong in this “{keyword}” statement")
            raise Unreadable(message.format(word=quoted(self._words[-1]), keyword=self.keyword))


def read_number(text: str, what: str) -> int:
    if not (text.isascii() and text.isdigit() and len(text) < 10):
        raise Unreadable(_("{text} is not {what}").format(text=quoted(text), what=what))
    return int(text)


def line_count(record: str) -> int:
    """About how many lines there are, for showing progress."""
    return max(record.count("\n"), record.count("\r")) + 1


def statements(record: str) -> Iterator[Statement]:
    in_round = 0
    for number, line in enumerate(_LINE.finditer(record), 1):
        if words := _words(number, line[1]):
            statement = Statement(number, words)
            in_round = len(words) + (0 if statement.keyword == "round" else in_round)
            if in_round > MOST_WORDS_A_ROUND:
                message = _("There are at most {most} words from one round to the next")
                raise NotationError(number, message.format(most=number_text(MOST_WORDS_A_ROUND)))
            yield statement


def _words(number: int, line: str) -> list[str]:
    # Checked first, as the time to normalise a run of accents grows with the square of its length.
    if len(line) > LONGEST_LINE:
        message = _("A line has at most {most} characters")
        raise NotationError(number, message.format(most=number_text(LONGEST_LINE)))
    if _PLAIN_LINE.fullmatch(line):
        return line.split()
    line, words, position = line.strip().strip(_INVISIBLE), [], 0
    while match := _WORD.match(line, position):
        straight, curly, bare = match.groups()
        word = straight.replace('""', '"') if straight is not None else bare or curly
        words.append(unicodedata.normalize("NFC", word))
        position = match.end()
    if (rest := line[position:].lstrip()) and not rest.startswith("#"):
        raise NotationError(number, _("A quote is not closed, or stands inside a word"))
    return words


def tidy_name(name: str) -> str:
    """A name as it will read back: on one line, in one Unicode spelling."""
    printable = "".join(char if char.isprintable() else " " for char in name)
    return " ".join(unicodedata.normalize("NFC", printable).split())


def name_word(name: str) -> str:
    return name if _BARE.fullmatch(name) else '"' + name.replace('"', '""') + '"'
