"""What F1 shows over a page or a question, where the live table's keys do not apply."""

from tablemgr.games.prompt import KeyHelp
from tablemgr.i18n import N_
from tablemgr.play.key_help import AT_ANY_TIME

SCHOOL_KEYS: KeyHelp = (
    (
        N_("Answering"),
        (
            (N_("25  Enter"), N_("Gives a total or an amount")),
            (N_("7  /  17  Enter"), N_("Calls a soft total both ways")),
            ("1 … 9", N_("Chooses an answer, or takes a chip from the tray")),
            ("+", N_("Pays the bet, or the amount just keyed")),
            ("/", N_("Takes the bet, or the amount just keyed")),
            ("*", N_("Calls a push")),
        ),
    ),
    (
        AT_ANY_TIME,
        (
            (N_("−  or  ⌫"), N_("Takes back a key. With nothing keyed, it goes back or stops.")),
            ("F2", N_("Stops")),
            ("F3", N_("Shows the rules of the table")),
            ("F11", N_("Full screen")),
        ),
    ),
)
