"""What a table's sign tells its players. It is made from the terms alone, so it can hold no name or card."""

from tablemgr.records import Record


class SignLine(Record, frozen=True):
    text: str
    price: str = ""


class SignSection(Record, frozen=True):
    title: str
    lines: tuple[SignLine, ...]
    cap: str = ""


class Sign(Record, frozen=True):
    title: str
    limits: tuple[tuple[str, str], ...]
    """A caption and an amount, for the minimum and then the maximum."""
    sections: tuple[SignSection, ...] = ()
