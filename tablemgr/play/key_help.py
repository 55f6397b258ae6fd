"""The keys, explained: for F1 and for the printed key card."""

from tablemgr import games
from tablemgr.games.prompt import KeyHelp
from tablemgr.i18n import N_

AT_ANY_TIME = N_("At any time")
"""Away from a house's table, the help brings its own section of this title in place of the house's."""
_AT_A_HOUSES_TABLE: KeyHelp = (
    (
        AT_ANY_TIME,
        (
            (N_("−  or  ⌫"), N_("Undoes")),
            ("*", N_("On an empty line: redoes")),
            (N_("*  or  Page Down"), N_("Turns the page of a long pay list")),
            (".", N_("Opens the menu")),
            (N_("Esc"), N_("Drops the line being keyed")),
            ("F4", N_("Hands the table to other staff")),
            (N_(".  Enter"), N_("People and tips: sit out, move box, colour up, leave")),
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


def is_for_a_house(own: KeyHelp) -> bool:
    return all(title != AT_ANY_TIME for title, _keys in own)


def in_two_columns(own: KeyHelp = ()) -> tuple[KeyHelp, KeyHelp]:
    """The help in two columns of like length. Without `own`, a table's, it gives the usual keys."""
    if not own:
        blackjack = games.game("blackjack")
        own = blackjack.key_help(blackjack.preset(blackjack.default_preset).settings)
    every = (*own, *_AT_A_HOUSES_TABLE) if is_for_a_house(own) else own
    splits = [(every[:at], every[at:]) for at in range(1, len(every))]
    return min(splits, key=lambda sides: max(sum(len(keys) + 1 for _title, keys in side) for side in sides))
