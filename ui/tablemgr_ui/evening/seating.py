"""The start of an evening: names typed as people sit, beside the table that they are filling."""

from collections.abc import Callable, Sequence

from msgspec.structs import replace
from PySide6.QtWidgets import QWidget

from tablemgr import games
from tablemgr.evening.party import LONGEST_NAME, check_room, checked_name
from tablemgr.games.state import Terms
from tablemgr.games.view import BoxView
from tablemgr.i18n import _
from tablemgr_ui.evening.terms_form import EveningTermsForm, usual_terms
from tablemgr_ui.felt import Felt
from tablemgr_ui.kit import Button, Card, Form, Label, NoticeBar, TextField, column, row, scrolled
from tablemgr_ui.system.theme import theme


class SeatingPage(QWidget):
    def __init__(self, begin: Callable[[Terms, Sequence[str]], object]) -> None:
        super().__init__()
        self._begin = begin
        self.names: list[str] = []
        self.felt, self.notice, who = Felt(), NoticeBar(), Form()
        hint = _("Enter after each name, going round to the left. The first deals. Enter again starts.")
        self.name = who.add(_("Who sits next?"), TextField(longest=LONGEST_NAME), hint=hint)
        self.name.returnPressed.connect(self._entered)
        self.seat_button = Button(_("Take a seat"), self._seat)
        self.remove_button = Button(_("Remove the last"), self._remove)
        self.terms = EveningTermsForm(usual_terms())
        self.start_button = Button(_("Start the evening"), self._start, "primary")
        fields = scrolled(column(who, row(self.seat_button, self.remove_button), 6, self.terms, None))
        self.replaces = Label(
            _("Starting ends the last evening, and the score goes back to 0."), wrap=True, tone="warning"
        )
        card = Card("", fields, self.replaces, self.notice, self.start_button)
        card.setFixedWidth(theme.px(440))
        self.setLayout(row(self.felt, card, margin=10, stretch={self.felt: 1}))
        self.replaces.hide()
        self.setFocusProxy(self.name)
        self._show()

    def offer(self, names: Sequence[str]) -> None:
        """Seats the last evening's company, who may well be the next one's."""
        self.names = list(names)
        self.replaces.show()
        self._show()

    def _entered(self) -> None:
        (self._seat if self.name.text().strip() else self._start)()

    def _add_typed(self) -> None:
        check_room(self.names)
        self.names.append(checked_name(self.name.text(), self.names))
        self.name.clear()
        self._show()

    def _seat(self) -> None:
        with self.notice.catching():
            self._add_typed()
        self.name.setFocus()

    def _remove(self) -> None:
        self.names.pop()
        self.notice.clear()
        self.name.setFocus()
        self._show()

    def _start(self) -> None:
        with self.notice.catching():
            if self.name.text().strip():
                self._add_typed()
            self._begin(self.terms.terms(), self.names)

    def _show(self) -> None:
        terms, seats = usual_terms(), dict(enumerate(self.names, 1))
        game = games.game(terms.game)
        opening = replace(game.first_opening(terms), seats=seats, dealer=seats.get(1, ""))
        view = game.view(game.open(opening), str)
        coming = len(seats) + 1
        boxes = (
            box if box.bettors else BoxView(box.number, active=box.number == coming, invitation=_("Free"))
            for box in view.boxes
        )
        about = _(
            "The pone sits on the dealer's right, gathers the used cards and shuffles them for the dealer."
        )
        self.felt.show_view(replace(view, boxes=tuple(boxes), motto=about))
        self.remove_button.setEnabled(bool(self.names))
