"""The chapters on doubling and splitting."""

from tablemgr.games import commands as c
from tablemgr.games.commands import Spot
from tablemgr.i18n import _
from tablemgr.training.blackjack.chapters.example import (
    ChapterPages,
    Example,
    your_request,
)
from tablemgr.training.session.classroom import Classroom


def doubling(room: Classroom) -> ChapterPages:
    rules, one = room.rules, Example(room).dealt((6, 5, 9), (8, 10))
    when = {
        "9-11": _("At this table, the first two cards must make 9, 10 or 11."),
        "10-11": _("At this table, the first two cards must make 10 or 11."),
        "any": _("At this table, any two cards may double, unless they make 21."),
    }
    yield one.page(
        _("Twice the bet"),
        _("{name} has {total}, which one good card would make strong."),
        _("The player may double: put down a second bet, the same as the first."),
        when[rules.double_on],
    )
    one.do(c.Double())
    one.play_out()
    yield one.page(
        _("Exactly one card"),
        _("A doubled hand gets one card, and no more, even if that card is poor. Here it is marked ×2."),
        _("The hand is then finished, so call one total, even if it has an ace."),
        _("{name} has {total} against your {yours}, so you pay both bets: {amount}."),
        paid=True,
        amount=one.net(),
    )
    if rules.dealer_blackjack_takes == "all" and not rules.peeks_under(10):
        late = Example(room).dealt((6, 5, 9), (10, 1))
        late.do(c.Double())
        late.play_out()
        yield late.page(
            _("A double can lose twice"),
            _("Here you make a blackjack after {name} has doubled. You take both bets: {amount}."),
            paid=True,
            amount=late.net(),
        )
    soft = Example(room).dealt((1, 9, 2) if rules.double_on == "10-11" else (1, 8, 2), (7, 10))
    if rules.double_on != "any":
        yield soft.page(
            _("Doubling with an ace"),
            _("This hand is {low} or {total}. Only {low} may double."),
            _("So the player may double it, but only by counting the ace as 1."),
            low=soft.state.hand(soft.spot).total - 10,
        )
    soft.do(c.Double())
    soft.play_out()
    if soft.state.hand(soft.spot).ace_stays_one:
        yield soft.page(
            _("That ace stays 1"),
            _("{name} doubles and gets a 2. The ace was counted as 1, and it cannot go back to 11."),
            _("So the hand is {total}, and it loses to your {yours}."),
            _("An ace that comes as the doubling card is different: it counts 11 if it fits."),
            paid=True,
        )
    else:
        yield soft.page(
            _("Doubling with an ace"),
            _("At this table an ace in a doubled hand still counts 1 or 11. This hand is {total}."),
            paid=True,
        )
    yield your_request(Example(room).dealt((7, 5), (6, 10)), c.Double())


def splitting(room: Classroom) -> ChapterPages:
    rules, one = room.rules, Example(room).dealt((8, 8, 10, 9), (7, 10))
    yield one.page(
        _("A pair"),
        _("When the first two cards are a pair, the player may split them into two hands."),
        _("At this table, any two cards of the same value are a pair, even a king and a 10.")
        if rules.split_by == "value"
        else _(
            "At this table, the two cards must be alike: two kings are a pair, but a king and a 10 are not."
        ),
    )
    one.do(c.Split())
    one.draw()
    yield one.page(
        _("Two hands, two bets"),
        _("{name} puts down another {bet} for the second hand."),
        _("Give the first hand its second card, and play it to the end. Only then start the second hand."),
        lit="",
    )
    one.do(c.Stand())
    one.play_out()
    yield one.page(
        _("Each hand stands alone"),
        _("You have {yours}. The first hand has {total} and wins. The second has {second} and is a push."),
        _("A box plays at most {count} hands.").format(count=rules.max_hands),
        _("A split hand may double.") if rules.double_after_split else _("A split hand may not double."),
        paid=True,
        lit="",
        second=one.state.hand(Spot(one.box, 2)).total,
    )
    aces = Example(room).dealt((1, 1, 10, 8), (8, 10))
    aces.do(c.Split())
    aces.play_out()
    yield aces.page(
        _("Split aces"),
        _("Split aces may hit, but never double.")
        if rules.hit_split_aces
        else _("Each split ace gets one card, and no more."),
        _("Aces may be split again.") if rules.resplit_aces else _("Aces may not be split again."),
        _("After a split, an ace and a ten are 21 and not a blackjack. They win only {amount}."),
        paid=True,
        lit="",
        amount=aces.net(),
    )
    yield your_request(Example(room).dealt((9, 10), (6, 10)), c.Split())
