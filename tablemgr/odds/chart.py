"""Basic strategy by totals, as a chart prints it and a computer player follows it."""

from collections.abc import Container, Sequence
from enum import StrEnum
from typing import TypeAlias

from tablemgr.cards import Card, count, value
from tablemgr.records import Record


class Action(StrEnum):
    STAND = "stand"
    HIT = "hit"
    DOUBLE = "double"
    SPLIT = "split"
    SURRENDER = "surrender"


Play: TypeAlias = tuple[Action, ...]
"""The actions in order of merit: the first one that is allowed is taken."""

Rows: TypeAlias = dict[int, tuple[Play, ...]]

UPCARDS = (2, 3, 4, 5, 6, 7, 8, 9, 10, 1)
"""The chart's columns, and the order of its pairs. An ace is 1."""
HARD_TOTALS = range(5, 21)
SOFT_TOTALS = range(13, 21)


class Totals(Record, frozen=True):
    hard: Rows
    soft: Rows


class Chart(Record, frozen=True):
    """Basic strategy: a row for each total or pair, with a play for each of `UPCARDS`."""

    hard: Rows
    soft: Rows
    pairs: Rows
    near_charlie: dict[int, Totals]
    """By their number of cards, the rows for hands that are one or two cards short of a Charlie."""

    def play(self, cards: Sequence[Card], upcard: Card) -> Play:
        total, soft = count(cards)
        if total >= 21:
            return (Action.STAND,)
        if len(cards) < 2:
            return (Action.HIT,)
        if len(cards) == 2 and value(cards[0]) == value(cards[1]):
            row = self.pairs[value(cards[0])]
        else:
            rows = self.soft if soft else self.hard
            if near := self.near_charlie.get(len(cards)):
                rows = rows | (near.soft if soft else near.hard)
            row = rows[total]
        return row[UPCARDS.index(value(upcard))]

    def advice(self, cards: Sequence[Card], upcard: Card, allowed: Container[Action]) -> Action:
        return next((action for action in self.play(cards, upcard) if action in allowed), Action.STAND)
