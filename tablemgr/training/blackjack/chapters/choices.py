"""The chapters on what a player may do and bet: doubles, splits, insurance, side bets and back bets."""

from tablemgr.games import commands as c
from tablemgr.games.blackjack.rule_card import pays_on
from tablemgr.games.blackjack.rules import INSURANCE_PAYS, SideBetRules
from tablemgr.games.commands import DEALER, AnyCommand, Spot
from tablemgr.games.side_bets import BONUS
from tablemgr.i18n import _
from tablemgr.money import Cents, show
from tablemgr.training.blackjack import explanations, round_questions
from tablemgr.training.blackjack.chapters.example import (
    ChapterPages,
    Example,
    how_to_allow,
    how_to_key_an_amount,
    your_turn,
)
from tablemgr.training.blackjack.situations import BLACKJACK, own_name
from tablemgr.training.session.classroom import Classroom
from tablemgr.training.session.question import Answering


def _request(example: Example, command: AnyCommand) -> Answering:
    return your_turn(round_questions.permission(example.state, command, own_name), how_to_allow())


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
    yield _request(Example(room).dealt((7, 5), (6, 10)), c.Double())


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
    yield _request(Example(room).dealt((9, 10), (6, 10)), c.Split())


def _insured(room: Classroom, second_card: int) -> Example:
    example = Example(room, max(Example(room).stake, room.least_insurable)).dealt((10, 10), (1, second_card))
    example.do(c.Insure(example.box, 1))
    return example


def insurance(room: Classroom) -> ChapterPages:
    rules, won, lost = room.rules, _insured(room, 10), _insured(room, 8)
    most = won.state.insurance[won.box, 1]
    yield won.page(
        _("You show an ace"),
        _("With an ace, you may get a blackjack. So before anyone plays, you offer insurance."),
        _("It is a separate bet that your second card is worth 10."),
        _("It may be up to half of the main bet, rounded down to a chip. On {bet}, that is {most}."),
        lit="insurance",
        most=show(most),
    )
    won.play_out()
    yield won.page(
        _("Insurance wins"),
        _("Your second card comes after the boxes have played.")
        if not rules.peeks_under(1)
        else _("Once insurance is closed, you peek at your hole card. A blackjack ends the round."),
        _("You have a blackjack, so you take the bet of {bet}."),
        _("Insurance pays {ratio}: {most} wins {amount}."),
        paid=True,
        ratio=INSURANCE_PAYS,
        lit="insurance",
        most=show(most),
        amount=won.net("insurance"),
    )
    lost.play_out()
    yield lost.page(
        _("Insurance loses"),
        _("You have no blackjack, so you take the insurance of {most}."),
        _("The main bet is settled as usual: {total} beats your {yours}."),
        paid=True,
        lit="insurance",
        most=show(most),
    )
    if rules.even_money_against(1):
        even = Example(room).dealt(BLACKJACK, (1, 10))
        even.do(c.EvenMoney(even.box, 1))
        yield even.page(
            _("Even money"),
            _("A player with a blackjack may ask for even money instead of insurance."),
            _(
                "You pay {amount} at once, the same as the bet."
                " Your second card no longer matters to that player."
            ),
            paid=True,
            amount=even.net(),
        )
    asked = Example(room, max(won.round_stake(3), room.least_insurable)).dealt((10, 9), (1,))
    yield your_turn(
        round_questions.most_insurance(asked.state, asked.box, 1, own_name), how_to_key_an_amount()
    )


def _with_side_bet(room: Classroom, side: SideBetRules, stake: Cents = 0) -> Example:
    example = Example(room)
    small = min(2 * room.unit, room.least_stake())
    example.do(c.SideBet(example.box, 1, stake or small, side.name))
    return example


def _cap(room: Classroom, side: SideBetRules) -> str:
    text = _("The most allowed is called the cap. It is {times} × the table minimum, so here it is {cap}.")
    return text.format(times=side.times_minimum, cap=show(side.cap(room.terms)))


def _bonus(room: Classroom, side: SideBetRules) -> ChapterPages:
    one = _with_side_bet(room, side)
    stake, (ratio,) = one.wager(side.name).stake, side.prices
    yield one.page(
        _("The Bonus"),
        _(
            "Before the deal, a player may add a Bonus:"
            " a bet that the box's first two cards will be a blackjack."
        ),
        _("It needs a main bet beside it. {name} bets {bet}, and {stake} on the Bonus."),
        lit=side.name,
        stake=show(stake),
    )
    one.dealt(BLACKJACK, (7,))
    yield one.page(
        _("It pays {ratio}").format(ratio=ratio),
        _("The Bonus of {stake} wins {amount}, whatever your cards are. The blackjack is paid as well."),
        *explanations.payout(stake, ratio, one.wager(side.name).net or 0, room.rules),
        paid=True,
        lit=side.name,
        stake=show(stake),
        amount=one.net(side.name),
    )
    yield (
        _with_side_bet(room, side)
        .dealt((10, 9), (7,))
        .page(
            _("Any other cards lose it"),
            _("Take a losing Bonus as soon as the deal is over. The main bet plays on."),
            lit=side.name,
            paid=True,
        )
    )
    cap = side.cap(room.terms)
    yield _with_side_bet(room, side, cap - cap % room.rules.smallest_chip).page(
        _("The cap"),
        _cap(room, side),
        _("If a player puts down more, hand back the rest before you deal."),
        _("Only the first player on a box may bet it.") if side.holder_only else "",
        lit=side.name,
    )
    asked = _with_side_bet(room, side, min(room.unit, stake)).dealt(BLACKJACK, (7,))
    text = _("What does this Bonus pay?")
    question = round_questions.payment(asked.state, [asked.wager(side.name)], text, own_name)
    yield your_turn(question, how_to_key_an_amount())


def _other_side_bet(room: Classroom, side: SideBetRules) -> ChapterPages:
    one = _with_side_bet(room, side)
    one.deal(one.plans_for(side, one.box, side.kind.wins[0]))
    if side.kind.cards == "dealer":
        one.play_out()
    yield one.page(
        _(side.kind.title),
        pays_on(side),
        _("Here {stake} wins {amount}."),
        _cap(room, side),
        paid=True,
        lit=side.name,
        stake=show(one.wager(side.name).stake),
        amount=one.net(side.name),
    )


def side_bets(room: Classroom) -> ChapterPages:
    others = [side for side in room.rules.offered if side.kind is not BONUS]
    if others:
        yield _with_side_bet(room, others[0]).page(
            _("Side bets"),
            _("Before the deal, a player may add a small bet beside the main one."),
            _("A side bet is settled by its own cards, whatever becomes of the main bet."),
            _("If a player puts down more than its limit, hand back the rest before you deal."),
        )
    for side in others:
        yield from _other_side_bet(room, side)
    if (bonus := room.rules.side_bet(BONUS.name)).prices:
        yield from _bonus(room, bonus)


def bets(room: Classroom) -> ChapterPages:
    rules, terms, one = room.rules, room.terms, Example(room)
    yield one.page(
        _("The table's limits"),
        _("Each bet must be at least {minimum}, and at most {maximum}."),
        _("Check every bet before you deal. From the first card on, nobody may add, change or remove one."),
        minimum=show(terms.minimum),
        maximum=show(terms.maximum),
    )
    least, per_box = room.least_stake(), rules.maximum_applies_to == "box"
    if rules.bettors_per_box > 1 and not (per_box and one.stake + least > terms.maximum):
        one.bet(one.box, least)
        other = one.state.bets[one.box, 2].bettor
        yield one.page(
            _("A back bet"),
            _(
                "{other} bets behind {name}, on the same box. That is a back bet."
                " A box takes up to {count} bets."
            ),
            _("All the bets on one box together must not pass {maximum}.")
            if per_box
            else _("The maximum applies to each bet by itself."),
            lit="",
            other=other,
            count=rules.bettors_per_box,
            maximum=show(terms.maximum),
        )
        one.deal({one.box: (6, 5, 9), DEALER.box: (8, 10)})
        yield one.page(
            _("The first player decides"),
            _("{name} holds the box and makes every choice. {other} wins or loses with the same cards."),
            _("On a double or a split, a back bettor may follow with a second bet, or decline."),
            lit="",
            other=other,
        )
        one.do(c.Double(), c.Decline(2))
        one.play_out()
        yield one.page(
            _("Follow or decline"),
            _("{name} doubled, and wins {amount}. {other} declined, and wins only {less}."),
            _("A back bettor who declines a split keeps one bet, on the first hand.")
            if rules.max_hands > 1
            else "",
            paid=True,
            lit="",
            other=other,
            amount=one.net(),
            less=show(one.state.result().wagers[1].net or 0),
        )
    if not rules.surrender:
        yield (
            Example(room)
            .dealt((10, 6), (10, 9))
            .page(
                _("No surrender"),
                _(
                    "At some tables, a player may give up a poor hand and keep half of the bet."
                    " That is called surrender."
                ),
                _("This table does not allow it, so refuse."),
            )
        )
    late = Example(room).dealt((10, 10), (6, 10))
    yield _request(late, c.Bet(late.box, 1, late.name, 2 * late.stake))
