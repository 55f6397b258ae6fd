"""A report as typed values, in no file's format. All text is plain, and already in the report's language.

A `key` is a stable English name: it is what JSON carries, so it must never change.
"""

from collections.abc import Iterator, Sequence
from datetime import date, datetime
from decimal import Decimal
from typing import Literal, NamedTuple, TypeAlias

from tablemgr.cards import Card
from tablemgr.i18n import Display
from tablemgr.records import Record

Kind: TypeAlias = Literal[
    "text",
    "money",  # cents
    "result",  # cents, shown with a sign
    "average",  # cents that were never paid, so shown without a minor unit that the currency lacks
    "expected",  # likewise, shown with a sign
    "counters",  # hundredths of a counter: not money, so never shown with a currency
    "score",  # counters, shown with a sign
    "number",  # an int, or a Decimal shown with its own places
    "percent",  # a Decimal: 12.5 is 12.5%
    "duration",  # seconds
    "date",
    "time",  # an aware datetime, printed as the time of day
    "moment",  # an aware datetime, printed with its date
]
AMOUNTS: tuple[Kind, ...] = ("money", "result", "counters", "score", "average", "expected")
SIGNED: tuple[Kind, ...] = ("result", "score", "expected")
ESTIMATES: tuple[Kind, ...] = ("average", "expected")


class Coded(NamedTuple):
    """Text that programs read as `code` and people as `label`."""

    code: str | int | None
    label: str


Value: TypeAlias = str | Coded | int | Decimal | date | datetime | None
"""None is a figure that is undefined or not known: a dash on paper, and never 0."""
Row: TypeAlias = tuple[Value, ...]


class Figure(Record, frozen=True):
    key: str
    label: str
    value: Value
    kind: Kind = "money"
    note: str = ""
    sign: str = ""
    """In `FigureLines`: `+`, `−`, or `=` for a total."""


class Block(Record, frozen=True):
    """A part of a document. Each kind registers its PDF layout with `render.pdf.strips.lay_out`.

    Spreadsheets and JSON carry only `Figures`, `Listing` and `Paragraph`.
    """


class Figures(Block, frozen=True):
    """A group of figures. Groups that share a key are one object in JSON."""

    key: str
    figures: tuple[Figure, ...]
    title: str = ""


class Headlines(Figures, frozen=True):
    """A row of large figures."""


class Facts(Figures, frozen=True):
    """Labelled values, several to a line."""

    across: int = 4


class FigureLines(Figures, frozen=True):
    """One figure a line."""


class UnprintedFigures(Figures, frozen=True):
    """Figures that only spreadsheets and JSON have."""


class Column(Record, frozen=True):
    key: str
    label: str
    kind: Kind = "text"
    own_line: bool = False
    """On paper its text goes under the rest of the row, where it has the page's width."""


class Listing(Block, frozen=True):
    key: str
    title: str
    columns: tuple[Column, ...]
    rows: Sequence[Row]
    total: Row | None = None
    empty: str = ""
    """Printed in place of a table with no rows. Without it, such a table is left off the page."""
    on_paper: bool = True
    """If not, only spreadsheets and JSON have it."""

    def part(self, title: str, *keys: str) -> "Listing":
        """Some of its columns, for a listing that is too wide to print whole."""
        places = [[column.key for column in self.columns].index(key) for key in keys]
        columns = tuple(self.columns[place] for place in places)
        rows = [tuple(row[place] for place in places) for row in self.rows]
        total = tuple(self.total[place] for place in places) if self.total else None
        return Listing(self.key, title, columns, rows, total, self.empty)


class Grid(Listing, frozen=True):
    """A strategy chart. Each row is a label, and cells whose codes are actions."""


class KeyList(Listing, frozen=True):
    """Each row is a key and its meaning."""


class Heading(Block, frozen=True):
    text: str


class Paragraph(Block, frozen=True):
    text: str
    style: Literal["body", "note", "notice"] = "body"
    """A notice is framed: the reader must not miss it."""
    key: str = ""
    bullet: str = ""


class LineChart(Block, frozen=True):
    """A line of amounts, in cents, against a count such as the round's number."""

    title: str
    points: Sequence[tuple[int, int]]
    x_label: str
    may_move: bool = False
    """It moves after the first page break if the first page would otherwise overflow."""


class Hands(Block, frozen=True):
    """Cards as pictures: each hand's title, its cards, and a caption."""

    title: str
    hands: Sequence[tuple[str, Sequence[Card], str]]


class Picture(Record, frozen=True):
    title: str
    caption: str
    jpeg: bytes
    absence: str
    """Printed in its place, if there is no JPEG."""


class Pictures(Block, frozen=True):
    title: str
    pictures: Sequence[Picture]


class Signatures(Block, frozen=True):
    lines: tuple[tuple[str, str], ...]
    """A role, and the name of whoever is to sign, if that is known."""


class SideBySide(Block, frozen=True):
    """Columns of equal width. They are kept on one page if they fit on one."""

    columns: tuple[tuple[Block, ...], ...]
    may_move: bool = False
    """As for a `LineChart`."""


class PaperOnly(Block, frozen=True):
    """Blocks that arrange for the page what spreadsheets and JSON have in a `Listing` that is not printed."""

    blocks: tuple[Block, ...]


class PageBreak(Block, frozen=True):
    pass


class Letterhead(Record, frozen=True):
    """Whose report it is, and so how its numbers and times are written."""

    house: str
    zone: str = "UTC"
    language: str = "en"
    currency: str = "EUR"
    sample: bool = False
    region: str = ""

    @property
    def display(self) -> Display:
        return Display(self.language, self.currency, self.region)


class Document(Record, frozen=True):
    kind: str
    title: str
    subtitle: str
    letterhead: Letterhead
    made: datetime
    blocks: tuple[Block, ...]
    name: str = ""
    """What to call its file, without the extension. If it is empty, the title is used."""
    stamp: str = ""
    """A word in a frame beside the title: `Open`, `Void`, `Amended`."""
    seal: str = ""
    flat: bool = False
    """As a spreadsheet it is its one `Listing` and nothing else, for another program to read."""

    def flattened(self) -> Iterator[Block]:
        """Its blocks in reading order, with each `SideBySide` replaced by its contents."""
        return _flattened(self.blocks)


def _flattened(blocks: Sequence[Block]) -> Iterator[Block]:
    for block in blocks:
        if isinstance(block, SideBySide):
            for column in block.columns:
                yield from _flattened(column)
        else:
            yield block
