"""A shift in the notation."""

from tablemgr import notation
from tablemgr.pit.books import Books


def shift_in_notation(books: Books, shift_id: str) -> str:
    with books.snapshot():
        players, sheets = books.players_of(shift_id), list(books.sheets(shift_id))
        labels = {bettor: player.label for bettor, player in players.items()}
        currency = books.house().currency
    return notation.export(
        sheets, labels.get, people=players.get, currency=currency, terms=sheets[0].opening.terms
    )
