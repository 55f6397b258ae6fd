"""Blackjack's keys at a table with given rules, explained."""

from functools import lru_cache

from tablemgr.games.blackjack import wager_choice
from tablemgr.games.blackjack.rules import Rules
from tablemgr.games.prompt import STAR, KeyHelp
from tablemgr.games.side_bets import BONUS
from tablemgr.games.words import kind_title
from tablemgr.i18n import N_

_Rows = list[tuple[str, str]]


def _other_bets(rules: Rules) -> _Rows:
    kinds = wager_choice.other_kinds(rules)
    if kinds == [BONUS.name]:
        return [(STAR, N_("After the box: the Bonus"))]
    if wager_choice.is_listed(rules):
        return [(STAR, N_("After the box: lists the side bets. Key one's number, then the amount."))]
    return [("3  " + " ".join((*wager_choice.keys_to(kind, rules), "…")), kind_title(kind)) for kind in kinds]


def _suits(rules: Rules) -> _Rows:
    if not rules.may_need_suits:
        return []
    return [
        ("0 … 3", N_("After 0, on a side bet's cards: 10, jack, queen, king")),
        ("1 … 4", N_("Then, on a side bet's cards: ♣ ♦ ♥ ♠")),
    ]


def _other_decisions(rules: Rules) -> _Rows:
    rows = []
    if rules.double_for_less:
        text = N_("Doubles for 5. On a shared box, key the position before the amount.")
        rows.append((N_("+  /  5  Enter"), text))
    if rules.even_money_against(10):
        rows.append((".  1  3", N_("Even money for box 3 against a ten, straight after the deal")))
    return rows


@lru_cache(maxsize=8)
def key_help(rules: Rules) -> KeyHelp:
    return (
        (
            N_("Between rounds"),
            (
                (N_("3  25  Enter"), N_("Bets 25 on box 3. An amount of 0 removes the bet.")),
                ("+", N_("After the box: its next bettor")),
                *_other_bets(rules),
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
                *_suits(rules),
                (N_("Enter"), N_("Ends every hand, even a bust or a blackjack")),
                ("+    /", N_("Doubles; splits")),
                (".  2", N_("After a double or split: bettor 2 declines")),
                *_other_decisions(rules),
            ),
        ),
        (
            N_("Insurance"),
            (
                (
                    N_("3  Enter"),
                    N_("Insures box 3. Add the position if there are several, and any lesser amount."),
                ),
                *([(STAR, N_("Even money"))] if rules.even_money_against(1) else []),
                (N_("Enter"), N_("On an empty line: closes insurance")),
            ),
        ),
    )
