"""The keys, explained."""

from PySide6.QtWidgets import QGridLayout, QWidget

from tablemgr.games.prompt import KeyHelp
from tablemgr.i18n import _
from tablemgr.play.key_help import in_two_columns, is_for_a_house
from tablemgr_ui.kit import Button, Dialog, Label, column, row


def show_keys(over: QWidget, own: KeyHelp = ()) -> Dialog:
    sides = row(gap=32)
    for sections in in_two_columns(own):
        grid = QGridLayout()
        grid.setHorizontalSpacing(16)
        grid.setVerticalSpacing(9)
        grid.setColumnStretch(1, 1)
        for title, keys in sections:
            if grid.count():
                grid.setRowMinimumHeight(grid.rowCount(), 10)
            grid.addWidget(Label(_(title), "strong"), grid.rowCount(), 0, 1, 2)
            for key, meaning in keys:
                line = grid.rowCount()
                grid.addWidget(Label(_(key), "strong", tone="active"), line, 0)
                grid.addWidget(Label(_(meaning), wrap=True), line, 1)
        sides.addLayout(column(grid, None), 1)
    speech = Label(_("To hear each bet and total in an earpiece, go to Settings › This station."), "small")
    dialog = Dialog(over, _("The keys"), sides, speech, width=1040)
    speech.setVisible(is_for_a_house(own))
    dialog.buttons.insertWidget(0, Button(_("Print the key card"), lambda: _print_card(dialog, own)))
    dialog.open()
    return dialog


def _print_card(over: QWidget, own: KeyHelp) -> None:
    from tablemgr.reports.requests import KeyCard
    from tablemgr_ui.reports.preview import show_report

    show_report(over, None, KeyCard(own))
