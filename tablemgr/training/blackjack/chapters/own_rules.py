"""The chapter on the rules that only some tables have."""

from tablemgr.games import commands as c
from tablemgr.games.state import THREE_SEVENS, TIP_BET
from tablemgr.i18n import _
from tablemgr.money import show
from tablemgr.training.blackjack.chapters.example import ChapterPage, ChapterPages, Example, even_money_paid
from tablemgr.training.blackjack.drills import basics
from tablemgr.training.blackjack.situations import BLACKJACK
from tablemgr.training.session.classroom import Classroom


def _surrender(one: Example) -> ChapterPage:
    one.dealt((10, 6), (9, 10)).do(c.Surrender())
    return one.page(
        _("Surrender"),
        _(
            "Before any other choice, a player may give up the hand."
            " You take half of the bet: here, {amount}."
        ),
        _("That holds for every bet on the box."),
        "" if one.rules.may_surrender_against(1) else _("There is no surrender against an ace."),
        paid=True,
        amount=one.net(),
    )


def _double_for_less(one: Example) -> ChapterPage:
    one.dealt((6, 5, 9), (8, 10)).do(c.Double())
    if (least := one.room.least_stake()) < one.stake:
        one.do(c.DoubleFor(1, least))
    one.play_out()
    return one.page(
        _("Double for less"),
        _("A player who doubles may add less than the first bet, but never more."),
        _("{name} bet {bet} and added {added}, so the win is {amount}."),
        paid=True,
        added=show(least),
        amount=one.net(),
    )


def _even_money(one: Example) -> ChapterPage:
    one.dealt(BLACKJACK, (10, 9)).do(c.EvenMoney(one.box, 1))
    return one.page(
        _("Even money against a ten"),
        _("A player with a blackjack may also ask for even money when your first card is worth 10."),
        even_money_paid(),
        paid=True,
        amount=one.net(),
    )


def _tip_bet(one: Example) -> ChapterPage:
    one.do(c.SideBet(one.box, 1, one.room.unit, TIP_BET))
    return one.played((10, 10), (8, 10)).page(
        _("Bets for the dealer"),
        _("A player may put down a small bet for you, as a tip. It wins or loses with the player's hand."),
        _("When it wins, pay it. Then put the bet and its winnings in the tip box."),
        paid=True,
    )


def _charlie(one: Example) -> ChapterPage:
    return one.page(
        _("Charlie"),
        _(
            "A hand of {count} cards that has not bust is called a Charlie."
            " It wins at once, however low it is."
        ),
        _("You pay {amount}, the same as the bet."),
        paid=True,
        count=one.rules.charlie,
        amount=one.net(),
    )


def _three_sevens(one: Example) -> ChapterPage:
    return one.page(
        _("Three 7s"),
        _("Three 7s, with no split, win a prize of {ratio} at once: here, {amount}."),
        _("The hand then plays on as an ordinary 21."),
        paid=True,
        ratio=one.rules.three_sevens,
        amount=one.net(THREE_SEVENS),
    )


def _dealer_22(one: Example) -> ChapterPage:
    return one.page(
        _("A dealer's 22"),
        _("If you make exactly 22, every hand that is still in is a push. A blackjack is still paid."),
        paid=True,
    )


def _original_bets(one: Example) -> ChapterPage:
    return one.page(
        _("Original bets only"),
        _("{name} doubled, and then you made a blackjack."),
        _("You take only the first bet, {amount}. What was added for a double or a split goes back."),
        paid=True,
        amount=one.net(),
    )


_ASKED_FOR = {
    "surrender": _surrender,
    "double-for-less": _double_for_less,
    "even-money": _even_money,
    "tip-bet": _tip_bet,
}
_DEALT = {
    "charlie": _charlie,
    "three-sevens": _three_sevens,
    "dealer-22": _dealer_22,
    "original-bets": _original_bets,
}


def own_rules(room: Classroom) -> ChapterPages:
    for kind in basics.own_rules(room.rules):
        one = Example(room)
        if kind in _DEALT:
            basics.play_own_rule(one, one.box, kind)
        yield (_ASKED_FOR | _DEALT)[kind](one)
