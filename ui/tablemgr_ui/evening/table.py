"""An evening's felt and keys, with its score, its names and its change of game."""

from collections.abc import Callable

from PySide6.QtWidgets import QWidget

from tablemgr import money
from tablemgr.errors import TablemgrError
from tablemgr.evening.keys import EveningKeys
from tablemgr.evening.party import LONGEST_NAME, Evening
from tablemgr.games.dialogue import NameBettor
from tablemgr.i18n import _
from tablemgr.play.screen import Response
from tablemgr_ui.evening.terms_form import EveningTermsForm
from tablemgr_ui.kit import Button, Dialog, Form, Label, TextField
from tablemgr_ui.shift.score import ScoreSheet
from tablemgr_ui.table.console import Console


class EveningConsole(Console):
    def __init__(self, evening: Evening, new_evening: Callable[[], object]) -> None:
        super().__init__(EveningKeys(evening))
        self.evening, self._new_evening = evening, new_evening
        self.add_link("F2", _("Rules"), self._show_rules)
        self.add_link("F3", _("The score"), self.show_score)
        self.add_link("F5", _("Game and stakes"), self._change_terms)
        self.answered.connect(self._serve)
        self.refresh()

    def _serve(self, response: Response) -> None:
        if isinstance(seat := response.request, NameBettor):
            evening, form = self.evening, Form()
            known = evening.name_of(seat.bettor) if evening.is_named(seat.bettor) else ""
            hint = _("Someone who comes back under the same name carries on with their score.")
            name = form.add(_("Name"), TextField(known, longest=LONGEST_NAME), hint=hint)
            title = _("Who sits in seat {seat}?").format(seat=seat.box)
            self._ask(title, form, on_accept=lambda: evening.name(seat.bettor, name.text()))

    def _ask(self, title: str, *items: QWidget, on_accept: Callable[[], object]) -> None:
        dialog = Dialog(self, title, *items, accept=_("Save"), on_accept=on_accept)
        dialog.closed.connect(self.refresh)
        dialog.open()

    def _change_terms(self) -> None:
        if not self.evening.table.between_rounds:
            self.refresh(failure=_("A round is in play: finish or void it first"))
            return
        form = EveningTermsForm(self.evening.table.terms)
        text = _(
            "The seats, the dealer and the score carry on, but the last round can no longer be undone. "
            "Another game starts from a full pack."
        )
        note = Label(text, "muted", wrap=True)
        self._ask(_("Game and stakes"), form, note, on_accept=lambda: self.evening.change_terms(form.terms()))

    def show_score(self) -> None:
        # With no house there is no currency, so an amount is a bare figure.
        in_play = not self.evening.table.between_rounds
        sheet = ScoreSheet(self, self.evening.totals, money.figure, in_play=in_play)
        sheet.value.set_value(self.evening.counter_value)
        sheet.closed.connect(lambda: self._keep_value(sheet.value.so_far()))

        def start_afresh() -> None:
            sheet.finish()
            self._new_evening()

        sheet.buttons.insertWidget(0, Button(_("New evening"), start_afresh))
        sheet.open()

    def _keep_value(self, value: money.Cents | None) -> None:
        try:
            self.evening.value_counter(value)
        except TablemgrError as error:
            self.fail(error)

    def _show_rules(self) -> None:
        from tablemgr.reports.requests import RuleCard
        from tablemgr_ui.reports.preview import show_report

        show_report(self, None, RuleCard(self.evening.table.terms))
