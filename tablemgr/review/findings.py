"""What verification can find wrong."""

from typing import Literal

from tablemgr.records import Record


class Finding(Record, frozen=True):
    kind: Literal["file", "entry", "figure", "seal", "staff", "guards", "lost"]
    text: str
    stream: str = ""
    sequence: int = 0


class Unsound(Exception):
    """Ends a verification at its first finding."""

    def __init__(self, finding: Finding) -> None:
        self.finding = finding
