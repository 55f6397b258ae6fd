"""The keys, explained."""

from PySide6.QtWidgets import QGridLayout, QWidget

from tablemgr.games.prompt import KeyHelp
from tablemgr.i18n import N_, _
from tablemgr_ui.kit import Dialog, Label, column, row

SECTIONS = (
    (
        N_("Between rounds"),
        (
            (N_("3  25  Enter"), N_("Bets 25 on box 3. An amount of 0 removes the bet.")),
            ("+", N_("After the box: its next bettor")),
            ("*", N_("After the box: the Bonus")),
            (N_("Enter"), N_("On an empty line: starts dealing")),
        ),
    ),
    (
        N_("Cards and hands"),
        (
            ("1 … 9", N_("Ace to 9")),
            ("0", N_("Any ten-value card. Never key 1 then 0.")),
            ("A T J Q K", N_("An exact rank")),
            (N_("Enter"), N_("Ends every hand, even a bust or a blackjack")),
            ("+    /", N_("Doubles; splits")),
            (".  2", N_("After a double or split: bettor 2 declines")),
        ),
    ),
    (
        N_("Insurance"),
        (
            (
                N_("3  Enter"),
                N_("Insures box 3. Add the position if there are several, and any lesser amount."),
            ),
            ("*", N_("Even money")),
            (N_("Enter"), N_("On an empty line: closes insurance")),
        ),
    ),
    (
        N_("At any time"),
        (
            (N_("−  or  ⌫"), N_("Undoes")),
            ("*", N_("On an empty line: redoes")),
            (".", N_("Opens the menu")),
            (N_("Esc"), N_("Drops the line being keyed")),
            ("F4", N_("Changes the dealer")),
            (".  +", N_("An irregularity and its remedy")),
            (".  *", N_("A mispay")),
            ("F8", N_("Replays the last round")),
            ("F9", N_("Calls the supervisor")),
            ("F11", N_("Full screen")),
            (N_("Ctrl+Tab"), N_("Next screen")),
            (N_("Ctrl+L"), N_("Locks the screen")),
        ),
    ),
)


def show_keys(over: QWidget, own: KeyHelp = ()) -> None:
    """`own` takes the place of all but the last section."""
    every = (*own, SECTIONS[-1]) if own else SECTIONS
    half = len(every) // 2
    sides = row(gap=32)
    for sections in (every[:half], every[half:]):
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
    Dialog(over, _("The keys"), sides, width=1040).open()
