"""Hand-made views, from an ordinary table to the most crowded that the rules allow."""

from tablemgr.games.view import BettorView, BoxView, FeltView, HandView, PayMark, SideBetView

NAMES = ("Carla", "Bettor 2", "Dvořák", "王芳", "<b>R&D")
MOTTO = "BLACKJACK PAYS 3 TO 2  ·  DEALER STANDS ON 17  ·  BONUS PAYS 18 TO 1"


def hand(cards, caption="", tone="plain", **more):
    return HandView(tuple(cards.split()), caption, tone, **more)


def crowded(boxes=7, bettors=3, hands=2):
    side_bets = (SideBetView("★", "Bonus", "20"), SideBetView("◆", "Insurance", "12.50"))
    marks = (
        PayMark("Took 20", "take", "done", "★", "−20"),
        PayMark("Take 12.50", "take", "due", "◆"),
        PayMark("Pay 117.50", "pay"),
    )
    people = tuple(
        BettorView(at + 1, NAMES[at], " + ".join(["25"] * hands), 25_00, side_bets, marks)
        for at in range(bettors)
    )
    dealt = (
        hand("8s 3h 9d", "20", doubled=True),
        hand("8d 6c 10h", "Bust 24", "take"),
        hand("8h Ac", "9 / 19"),
        hand("8c 2d 4s 5h", "19"),
    )
    seats = tuple(BoxView(number + 1, people, dealt[:hands]) for number in range(boxes))
    return FeltView(seats, (hand("Ah 5c 10d 2s", "Dealer 18"),), MOTTO, places=boxes * bettors)


def long_hand():
    view = crowded(hands=1)
    long = BoxView(4, view.boxes[3].bettors, (hand("A A A A 2 2 2 2 3 3 3", "21"),), active=True)
    return FeltView((*view.boxes[:3], long, *view.boxes[4:]), view.centre, MOTTO, places=view.places)


def parlour():
    seats = tuple(
        BoxView(
            number,
            (BettorView(1, NAMES[number % 5], "3", 3_00),),
            (hand("? ? 7", takes_card=number == 4),),
            active=number == 4,
            title={1: "Dealer", 2: "Pone"}.get(number, ""),
        )
        for number in range(1, 11)
    )
    clock = hand("2 3h 4 5 6 7 8s 9 10 Jd Q K A", "Thirteen")
    return FeltView(seats, (clock,), "The dealer counts from one to thirteen", "Round 8 of 8: Clock", 10)
