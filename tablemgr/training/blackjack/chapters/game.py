"""The first chapters: the aim, the chips, soft hands, the dealer's hand, and a blackjack."""

from random import Random

from tablemgr.games.commands import DEALER
from tablemgr.i18n import _
from tablemgr.money import Cents, Cut, Ratio, show
from tablemgr.training.blackjack import explanations, round_questions
from tablemgr.training.blackjack.chapters.example import (
    ChapterPage,
    ChapterPages,
    Example,
    how_to_key_an_amount,
    your_turn,
)
from tablemgr.training.blackjack.drills import sums
from tablemgr.training.blackjack.situations import BLACKJACK, Situation, own_name
from tablemgr.training.session.classroom import Classroom


def aim(room: Classroom) -> ChapterPages:
    one = Example(room)
    yield one.page(
        _("You are the dealer"),
        _("In blackjack, each player plays against you, and not against the others."),
        _("A player bets by putting chips on a numbered place, called a box."),
        _("Here {name} bets {bet} on box {box}."),
        box=one.box,
    )
    one.dealt((10, 4, 5), (8, 10))
    yield one.page(
        _("Dealing the cards"),
        _(
            "You deal from a case called the shoe: one card to each box,"
            " one to yourself, and a second to each box."
        ),
        _("Your own second card comes later.")
        if room.rules.hole_card == "none"
        else _("You also take a second card, face down. It is called the hole card."),
    )
    yield one.page(
        _("Close to 21, but not over"),
        _(
            "The cards 2 to 10 count as their number. A jack, a queen and a king count 10."
            " Aces have their own chapter."
        ),
        _("The jack, the queen and the king are marked J, Q and K."),
        _("Add the cards up: {name} has {total}."),
        _("The aim is to get closer to 21 than the dealer, without going over."),
    )
    one.draw()
    yield one.page(
        _("Hit or stand"),
        _("To hit is to ask for another card. The player taps the table."),
        _("To stand is to stop. The player waves a flat hand."),
        _("{name} hits, now has {total}, and stands."),
    )
    one.play_out()
    yield one.page(
        _("The higher hand wins"),
        _("You play last. You have {yours}, and {name} has {total}, which is higher."),
        _("A win pays as much as the bet. So you pay {amount}, and the player keeps the bet too."),
        paid=True,
        amount=one.net(),
    )
    yield (
        Example(room)
        .played((10, 7), (9, 10))
        .page(
            _("The lower hand loses"),
            _("This time you have {yours}, and {name} has only {total}."),
            _("You take the bet of {bet}."),
            paid=True,
        )
    )
    yield (
        Example(room)
        .played((10, 8), (8, 10))
        .page(
            _("A tie is a push"),
            _("You both have {total}. That is called a push."),
            _("Nobody wins. The bet stays where it is."),
            paid=True,
        )
    )
    yield (
        Example(room)
        .played((10, 6, 8), (7, 10))
        .page(
            _("Over 21 is a bust"),
            _("{name} hit, and now has {total}. That is over 21: a bust."),
            _("A bust loses at once, whatever you draw later."),
            _("If you bust, every player who is still in wins."),
            paid=True,
        )
    )
    yield Example(room).played((10, 10), (7, 10)).settling()


def chips(room: Classroom) -> ChapterPages:
    yield ChapterPage(
        _("The house's chips"),
        (
            _("Players bet with chips, and not with cash. Each value has its own colour."),
            _(
                "These go from {least} to {most}. Learn the colours: in a pile, you see only the edges."
            ).format(least=show(room.tray[0]), most=show(room.tray[-1])),
        ),
        stacks=tuple((chip, 1) for chip in reversed(room.tray)),
    )
    low, *higher = [chip for chip in room.tray if chip >= room.terms.minimum // 2][:2] or room.tray[-1:]
    one_colour: Cut = ((low, 13),)
    yield ChapterPage(
        _("Count in fives"),
        (
            _(
                "Never guess at a tall pile. Break it into piles of five,"
                " side by side, so that everyone can check."
            ),
            _("Two piles of five and three more make 13 chips."),
            *explanations.stacks(one_colour),
        ),
        stacks=one_colour,
    )
    if higher:
        mixed: Cut = ((higher[0], 3), (low, 6))
        lines = (_("Count each colour by itself, the highest first. Then add."), *explanations.stacks(mixed))
        yield ChapterPage(_("Several colours"), lines, stacks=mixed)
    (question,) = sums.stacks(Situation(room, Random(0)), "one-colour")
    yield your_turn(question, how_to_key_an_amount())


def soft_hands(room: Classroom) -> ChapterPages:
    one = Example(room).dealt((1, 6, 8), (9, 10))
    yield one.page(
        _("An ace is 1 or 11"),
        _("An ace is marked A. It counts 11, unless that takes the hand over 21. Then it counts 1."),
        _("An ace and a 6 make 7 or 17. A hand with two totals is called soft."),
        _("Call it both ways: “seven or seventeen”."),
    )
    one.draw()
    yield one.page(
        _("A soft hand turns hard"),
        _("{name} hits and gets an 8. With the ace as 11, that would be a bust."),
        _("So the ace counts 1, and the total is {total}. A hand with only one total is called hard."),
    )
    two = Example(room).dealt((1, 1, 3), (9, 10))
    two.draw()
    yield two.page(
        _("An easy way to count"),
        _("Count every ace as 1, and add up. Here that makes 5."),
        _("If there is an ace and 10 more still fits, the hand is soft: 5 or {total}."),
        _("A player who stands gets the higher total."),
        _("A hand that reaches 21 takes no more cards. Call it just “twenty-one”."),
    )
    asked = Example(room).dealt((1, 7), (9, 10))
    how = _("Key the low total, then /, then the high total, then Enter.")
    yield your_turn(round_questions.total(asked.state, asked.spot, own_name), how)


def _at_dealers_turn(room: Classroom, *dealers: int) -> Example:
    example = Example(room).dealt((10, 8), dealers)
    example.play_boxes()
    example.play_dealer(planned_only=True)
    return example


def dealers_hand(room: Classroom) -> ChapterPages:
    rules = room.rules
    yield _at_dealers_turn(room, 6, 10).page(
        _("On 16 or less, you draw"),
        _("When every box has played, you play your own hand. You have no choices."),
        _("You have {yours}, so you must draw another card."),
        at=DEALER,
    )
    yield _at_dealers_turn(room, 6, 7, 4).page(
        _("On 17 or more, you stand"),
        _("You have {yours}, so you stop, even though {name} has {total} and beats you."),
        _("The players' cards never change what you do."),
        at=DEALER,
    )
    yield _at_dealers_turn(room, 6, 1).page(
        _("Soft 17"),
        _("An ace and a 6 make 7 or 17. Houses differ on this hand."),
        _("At this table you draw on soft 17. You stand on soft 18 or more.")
        if rules.dealer_hits_soft_17
        else _("At this table you stand on soft 17, as on any other 17."),
        at=DEALER,
    )
    yield _at_dealers_turn(room, 6, 10, 9).page(
        _("When you bust"),
        _("You had to draw on 16, and now you have {yours}."),
        _("You pay every hand that is still in, however low it is."),
        _("At this table, exactly 22 is the exception: it is a push.") if rules.dealer_pushes(22) else "",
        at=DEALER,
        paid=True,
    )
    question = round_questions.dealer_draws(_at_dealers_turn(room, 4, 5, 7).state, own_name)
    yield your_turn(question, _("Press 1 to draw, or 2 to stand."))


def _working(example: Example) -> list[str]:
    rules = example.rules
    return explanations.payout(example.stake, rules.blackjack_pays, example.wager().net or 0, rules)


def _with_blackjack(room: Classroom, stake: Cents = 0) -> Example:
    return Example(room, stake).dealt(BLACKJACK, (7,))


def blackjack(room: Classroom) -> ChapterPages:
    rules, one = room.rules, _with_blackjack(room)
    ratio: Ratio = rules.blackjack_pays
    yield one.page(
        _("An ace and a ten"),
        _("An ace and any card worth 10, as the first two cards, are a blackjack."),
        _("It is the best hand. It beats a 21 made of three cards or more."),
    )
    yield one.page(
        _("It pays {ratio}").format(ratio=ratio),
        _("{ratio} means that you pay {pays} for every {to} that was bet."),
        _("So a bet of {bet} wins {amount}."),
        paid=True,
        ratio=ratio,
        pays=ratio.pays,
        to=ratio.to,
        amount=one.net(),
    )
    awkward = _with_blackjack(room, sums.awkward_stake(one, "odd"))
    if awkward.stake != one.stake:
        yield awkward.page(_("An awkward bet"), _("{name} bets {bet}."), *_working(awkward), paid=True)
    small = _with_blackjack(room, sums.awkward_stake(one, "small-change"))
    if ratio.of(small.stake) % rules.smallest_chip:
        yield small.page(_("When no chip fits"), _("{name} bets {bet}."), *_working(small), paid=True)
    yield (
        Example(room)
        .played(BLACKJACK, (10, 1))
        .page(
            _("You can have one too"),
            _(
                "If your first card is an ace or is worth 10,"
                " do not pay a blackjack until you know your second card."
            ),
            _("Your own blackjack beats every hand that is still in. Two blackjacks are a push."),
            paid=True,
        )
    )
    asked = _with_blackjack(room, one.round_stake(3))
    text = _("What does this blackjack pay?")
    yield your_turn(
        round_questions.payment(asked.state, [asked.wager()], text, own_name), how_to_key_an_amount()
    )
