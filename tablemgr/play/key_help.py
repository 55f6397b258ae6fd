"""The keys, explained: for F1 and for the printed key card."""

from tablemgr.games.prompt import KeyHelp
from tablemgr.i18n import N_

_USUAL: KeyHelp = (
    (
        N_("Between rounds"),
        (
            (N_("3  25  Enter"), N_("Bets 25 on box 3. An amount of 0 removes the bet.")),
            ("+", N_("After the box: its next bettor")),
            ("*", N_("After the box: the Bonus")),
            ("/  3  4", N_("Quick stakes: box 3, the fourth usual stake. More boxes may follow.")),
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
)
_AT_ANY_TIME: KeyHelp = (
    (
        N_("At any time"),
        (
            (N_("−  or  ⌫"), N_("Undoes")),
            ("*", N_("On an empty line: redoes")),
            (N_("*  or  Page Down"), N_("Turns the page of a long pay list")),
            (".", N_("Opens the menu")),
            (N_("Esc"), N_("Drops the line being keyed")),
            ("F4", N_("Changes the dealer")),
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


def in_two_columns(own: KeyHelp = ()) -> tuple[KeyHelp, KeyHelp]:
    """The help's sections in two columns of like length. A game's `own` replace blackjack's."""
    every = (*(own or _USUAL), *_AT_ANY_TIME)
    splits = [(every[:at], every[at:]) for at in range(1, len(every))]
    return min(splits, key=lambda sides: max(sum(len(keys) + 1 for _title, keys in side) for side in sides))
