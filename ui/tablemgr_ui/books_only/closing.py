"""What the close of a books-only shift says in place of an over or short."""

from tablemgr.i18n import _
from tablemgr.store import ratings
from tablemgr.store.books import Books
from tablemgr_ui.kit import Label


def closing_remarks(books: Books, shift_id: str) -> list[Label]:
    if books.account(shift_id).opener is None:
        remarks = [Label(_("No opener was counted, so there is no win by count."), tone="warning", wrap=True)]
    else:
        text = _("A books-only shift has no expected float, so nothing checks this count: look it over.")
        remarks = [Label(text, "muted", wrap=True)]
    if names := [books.player(each.player).label for each in ratings.at_the_table(books, shift_id)]:
        text = _(
            "Still playing: {names}. Their ratings end at the close, and begin again if the next shift is"
            " opened on this count."
        )
        remarks.append(Label(text.format(names=", ".join(names)), tone="warning", wrap=True))
    return remarks
