"""A table's felt as its dealer sees it, read from the books."""

from functools import cache

from msgspec.structs import replace

from tablemgr.pit.shift import latest_events
from tablemgr.play.keypad import Keypad
from tablemgr.play.screen import Screen
from tablemgr.play.table import Table
from tablemgr.store.books import Books


def felt_of(books: Books, table_id: str) -> Screen | None:
    """The table's screen, or None with no keyed shift open. No box invites a bet: a watcher places none."""
    name_of = cache(books.bettor_name)
    with books.snapshot():
        if (shift := books.open_shift_at(table_id)) is None or shift.books_only:
            return None
        screen = Keypad(Table.resume(latest_events(books, shift.id)), name_of, books.house().chips).screen()
    boxes = tuple(replace(box, invitation="") for box in screen.felt.boxes)
    return replace(screen, felt=replace(screen.felt, boxes=boxes))
