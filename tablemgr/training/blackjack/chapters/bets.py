"""The chapters on what a player may bet: insurance, side bets, limits and back bets."""

from tablemgr.games import commands as c
from tablemgr.games.blackjack.rule_card import pays_on
from tablemgr.games.blackjack.rules import INSURANCE_PAYS, SideBetRules
from tablemgr.games.commands import DEALER
from tablemgr.games.side_bets import BONUS
from tablemgr.i18n import _
from tablemgr.money import Cents, show
from tablemgr.training.blackjack import explanations, round_questions
from tablemgr.training.blackjack.chapters.example import (
    ChapterPages,
    Example,
    even_money_paid,
    how_to_key_an_amount,
    your_request,
    your_turn,
)
from tablemgr.training.blackjack.situations import BLACKJACK, own_name
from tablemgr.training.session.classroom import Classroom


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
            even_money_paid(),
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
    yield your_request(late, c.Bet(late.box, 1, late.name, 2 * late.stake))
