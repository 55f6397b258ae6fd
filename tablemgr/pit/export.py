"""A shift in the notation."""

from tablemgr import notation
from tablemgr.pit.books import Books


def shift_in_notation(books: Books, shift_id: str) -> str:
    with books.snapshot():
        named = {bettor: player.label for bettor, player in books.players_of(shift_id).items()}
        return notation.export(list(books.sheets(shift_id)), named.get, currency=books.house().currency)
