"""The chapters on running the table: the order of paying, buy-ins, and calling the supervisor."""

from random import Random

from tablemgr import money
from tablemgr.games import commands as c
from tablemgr.games.commands import DEALER, Spot
from tablemgr.i18n import _, display
from tablemgr.money import Cents, show
from tablemgr.store.banknotes import banknotes_of
from tablemgr.training.blackjack import explanations, round_questions
from tablemgr.training.blackjack.chapters.example import (
    ChapterPage,
    ChapterPages,
    Example,
    how_to_settle,
    your_turn,
)
from tablemgr.training.blackjack.chip_felt import ChipFelt
from tablemgr.training.blackjack.drills import signals, sums
from tablemgr.training.blackjack.situations import BLACKJACK, Situation, Values, own_name
from tablemgr.training.session.classroom import Classroom


def hand_signals(room: Classroom) -> ChapterPages:
    lines = (
        _("Players decide by hand, so that the camera sees it. Act on the signal, never on words alone."),
        _("A double and a split both add a bet. Look at the fingers: one doubles, and two split."),
        _(signals.HOW_TO_ANSWER),
    )
    yield ChapterPage(_("Hand signals"), lines, signals.legend())
    one = Example(room).dealt((6, 5), (7, 10))
    for command in (c.Deal(one.card()), c.Double()):
        yield your_turn(signals.signal_question(one.state, command, own_name), _(signals.HOW_TO_ANSWER))


def paying(room: Classroom) -> ChapterPages:
    one = Example(room)
    hands: dict[int, Values] = {one.box: (10, 6, 8)}
    for box, hand in ((one.box - 1, (10, 7)), (one.box + 1, (10, 10))):
        if 1 <= box <= room.rules.boxes:
            one.bet(box, one.round_stake(1))
            hands[box] = hand
    yield one.page(
        _("Before the first card"),
        _("After a shuffle, put the shoe's first card aside, face down. That is called burning a card.")
        if room.rules.shuffler != "continuous"
        else "",
        _("Before each round, check the bets. Then say “No more bets”."),
        at=Spot(min(hands)),
    )
    one.deal({**hands, DEALER.box: (9, 10)})
    yield one.page(
        _("Cards: from left to right"),
        _("Box 1 is on your left. You deal, and the boxes play, from the lowest number to the highest."),
        at=Spot(min(hands)),
    )
    one.play_boxes()
    yield one.page(
        _("Some bets do not wait"),
        _("Take a bust at once, before the next box plays."),
        _("Pay a blackjack in its turn, unless you could have one too."),
        _("Settle a side bet as soon as its cards are known.") if room.rules.offered else "",
        paid=True,
    )
    one.play_dealer()
    yield one.page(
        _("Chips: from right to left"),
        _("When your hand is finished, start on your right, at the highest box. Work down to the lowest."),
        _("Finish each box before the next: first its holder, then each back bettor."),
        _("Put winnings beside the bet, and never on top of it."),
        at=Spot(max(hands)),
        paid=True,
    )
    questions = list(round_questions.settlement(one.state, own_name))
    yield from (your_turn(question, how_to_settle()) for question in questions)
    natural = Example(room).played(BLACKJACK, (7,))
    how = _("When the payment is not the same as the bet, key the amount first. Then press +.")
    yield your_turn(next(round_questions.settlement(natural.state, own_name)), how)


def _playable(room: Classroom, cash: Cents) -> money.Cut:
    """That amount in chips with which the minimum can be bet, with about half in larger ones."""
    small = max((chip for chip in room.tray if chip <= room.least_stake()), default=room.tray[0])
    larger = next((chip for chip in room.tray if chip > small and not cash // 2 % chip), None)
    if larger and not cash // 2 % small:
        return (larger, cash // 2 // larger), (small, cash // 2 // small)
    return money.cut(cash, [chip for chip in room.tray if chip <= small]) or ((small, 10),)


def buy_ins(room: Classroom) -> ChapterPages:
    cut = _playable(room, 10 * room.least_stake())
    cash = sum(chip * count for chip, count in cut)
    notes = money.cut(cash, banknotes_of(display().currency)) or ()
    yield ChapterPage(
        _("A buy-in"),
        (
            _("Changing a player's cash for chips is called a buy-in. Do it between rounds."),
            _("Never take cash from a player's hand. Let them put it on the table."),
            _("Spread the notes out, count them, and say the amount aloud."),
        ),
        ChipFelt((), (), "", notes=tuple(note for note, count in notes for _note in range(count))),
    )
    yield ChapterPage(
        _("Count out the chips"),
        (
            _("Your chips are in the tray. For {cash}, set these out where everyone can check them.").format(
                cash=show(cash)
            ),
            *explanations.stacks(cut),
            _("Push the chips to the player. Then put the cash into the locked drop box."),
            _("At a live table, you record it with the point key, then 6."),
        ),
        stacks=cut,
    )
    if (fewest := money.cut(cash, room.tray)) and fewest != cut:
        yield ChapterPage(
            _("Colouring up"),
            (
                _("A player who leaves may change small chips for large ones. That is called colouring up."),
                _("The value stays the same: this is still {cash}.").format(cash=show(cash)),
                _("You never give cash. The player gets that from the cashier."),
            ),
            stacks=fewest,
        )
    (question,) = sums.tray(Situation(room, Random(1)), "amount")
    yield ChapterPage(
        _("Making up an amount"),
        (
            _(
                "To pay {amount}, take the highest chip that fits, as often as it fits. Then go to the next."
            ).format(amount=show(int(question.answer))),
            *explanations.stacks(question.right_stacks),
        ),
        stacks=question.right_stacks,
    )
    yield your_turn(question, _("Touch each chip in the tray, or press its key. Then press Enter."))


def supervisor(room: Classroom) -> ChapterPages:
    yield ChapterPage(
        _("What you deal with yourself"),
        (
            _("The supervisor watches over several tables, and decides whatever the rules do not."),
            _("You need no help to refuse a bet or a request that the rules forbid."),
            _(
                "At a live table, you key each bet and card into this screen."
                " A wrong key is yours to put right, until the next round starts."
            ),
        ),
    )
    one = Example(room).played((10, 9), (8, 10))
    yield one.page(
        _("When the cards go wrong"),
        _("Call if a card is face up in the shoe, if you miss a box, or if you draw a card too many."),
        _("Stop, and leave every card where it lies. Never put one back in the shoe."),
    )
    yield one.page(
        _("When the chips go wrong"),
        _(
            "Call if you have paid or taken the wrong amount,"
            " or if a player says that you have. Do not argue."
        ),
        _("Call too when your tray needs more chips."),
        paid=True,
    )
    yield ChapterPage(
        _("How to call"),
        (
            _("Call aloud, and keep your eyes on the table."),
            _("At a live table, also press F9, or the point and 7. That marks the round for the supervisor."),
            _("If in doubt, call. A mistake that you report is easy to put right."),
        ),
    )
