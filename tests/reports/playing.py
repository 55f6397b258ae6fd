"""Shifts to report on."""

from tablemgr.cards import Card
from tablemgr.errors import Refusal
from tablemgr.games import commands
from tablemgr.games.shoe import SHOE_RULE
from tests.pit.helpers import OPENER, PIN, chips_for, deal, table_id


def close_true(shift):
    # The dealer may not ask for the expected float.
    shift.float.count_closer(chips_for(shift.float._account().expected))
    shift.close()


def short_shift(pit, clock, cards, *, opener=OPENER, table=None, hours=1):
    """One round for €20, after a buy-in of €100."""
    shift = pit.open_shift(table or table_id(pit), opener)
    shift.float.buy_in(100_00, "box1")
    deal(shift, cards, {1: 20_00})
    clock.advance(hours=hours)
    if opener:
        close_true(shift)
    else:
        shift.float.count_closer(OPENER)
        shift.close()
    return shift.id


def play_by_hand(pit, clock):
    """Two hours, left open. The house's win by wagers is −45 +70 +5 −90 = −60, of 280 wagered."""
    luca = pit.staff.add("Luca", "dealer", PIN)
    shift = pit.open_shift(table_id(pit), OPENER)
    play = shift.table.play
    shift.float.buy_in(200_00, "box1")
    shift.float.buy_in(100_00, "box2")
    shift.name_bettor("box1", pit.players.add("Ann", "C-17").id)

    # Box 1 has a blackjack for 30, and its back bettor one for 15. Box 2 pushes on 19.
    play(commands.Bet(1, 1, "box1", 20_00), commands.Bet(1, 2, "back", 10_00))
    clock.advance(minutes=10)
    deal(shift, "A K 9 K 9 s s Q", {2: 25_00})

    # Everybody loses to 20: 20, 10, 25, and a Bonus of 15.
    play(commands.SideBet(2, 1, 15_00))
    clock.advance(minutes=10)
    deal(shift, "K K K 8 7 s s Q")

    # Ann moves behind box 2 as well. Box 1 wins 20 and 10; box 2 loses 25 and her 10.
    play(commands.SideBet(2, 1, 0), commands.Bet(2, 2, "ann-behind", 10_00))
    shift.name_bettor("ann-behind", pit.players.named("Ann").id)
    shift.set_dealer(luca.id)
    clock.advance(minutes=10)
    deal(shift, "K K 9 Q 7 s s Q")

    # Alone, Ann doubles 45 on 11 and wins 90.
    play(commands.Bet(1, 2, "back", 0), commands.Bet(2, 2, "ann-behind", 0), commands.Bet(2, 1, "box2", 0))
    clock.advance(minutes=10)
    deal(shift, "6 8 5", {1: 45_00})
    play(commands.Double())
    deal(shift, "9 s K")

    deal(shift, "5")
    play(commands.Void())
    shift.float.fill({100_00: 5})
    shift.float.void(shift.float.fill({100_00: 9}).id, "Wrong table")
    shift.float.credit({25_00: 8})
    shift.float.tip(12_50)
    shift.float.adjust("mispay", 5_00, "box1", "Paid 95 for 90", round=4)
    clock.advance(minutes=80)
    return shift


def close_by_hand(shift):
    """3,550 + 500 − 200 − 300 − 60 − 5 = 3,485 is expected, and it is 10 short."""
    shift.float.count_closer({100_00: 20, 25_00: 37, 5_00: 100, 50: 100})
    shift.close("Two chips not found")


def random_round(shift, random):
    """Any cards and decisions that the rules allow, with undo here and there."""
    table = shift.table
    box, position = random.randint(1, 7), random.choice((1, 1, 2))
    _try(table, commands.Bet(box, position, f"b{box}.{position}", random.randint(20, 200) * 50))
    _try(table, commands.SideBet(box, position, random.choice((0, 0, 5_00))))
    table.play(commands.Start())
    number = table.number
    while table.number == number:
        card = commands.Deal(Card(random.choice("A23456789XXXX")))
        decisions = (commands.Stand(), commands.Stand(), commands.Double(), commands.Split())
        others = (commands.Insure(box, position), commands.CloseInsurance(), commands.Acknowledge())
        accepted = _try(table, random.choice((card, card, card, *decisions, *others)))
        if accepted and random.random() < 0.08:
            table.undo()
    if random.random() < 0.2:
        table.play(commands.Shuffle())


def _try(table, command):
    try:
        table.play(command)
    except Refusal as refusal:
        if isinstance(command, commands.Deal) and refusal.rule == SHOE_RULE:
            table.play(commands.Shuffle())
        return False
    return True
