"""Hand-made views, from an ordinary table to the most crowded that the rules allow."""

from tablemgr.games.view import BettorView, BoxView, FeltView, HandView, PayLine, PayList, SideBetView

NAMES = ("Carla", "Bettor 2", "Dvořák", "王芳", "<b>R&D")
MOTTO = "BLACKJACK PAYS 3 TO 2  ·  DEALER STANDS ON 17  ·  BONUS PAYS 18 TO 1"


def hand(cards, caption="", tone="plain", **more):
    return HandView(tuple(cards.split()), caption, tone, **more)


def crowded(boxes=7, bettors=3, hands=2):
    side_bets = (SideBetView("★", "Bonus", "−20", "take"), SideBetView("◆", "Insurance", "−12.50", "take"))
    people = tuple(
        BettorView(at + 1, NAMES[at], " + ".join(["25"] * hands), 25_00, side_bets, "Pay 117.50", "pay")
        for at in range(bettors)
    )
    dealt = (
        hand("8s 3h 9d", "20", doubled=True),
        hand("8d 6c 10h", "Bust 24", "take"),
        hand("8h Ac", "9 / 19"),
        hand("8c 2d 4s 5h", "19"),
    )
    seats = tuple(BoxView(number + 1, people, dealt[:hands]) for number in range(boxes))
    return FeltView(seats, (hand("Ah 5c 10d 2s", "Dealer 18"),), MOTTO)


def long_hand():
    view = crowded(hands=1)
    long = BoxView(4, view.boxes[3].bettors, (hand("A A A A 2 2 2 2 3 3 3", "21"),), active=True)
    return FeltView((*view.boxes[:3], long, *view.boxes[4:]), view.centre, MOTTO)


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
    return FeltView(seats, (clock,), "The dealer counts from one to thirteen", "Round 8 of 8: Clock")


def pays(boxes, bettors, wagers, settled=True, fresh_box=None):
    def lines(each):
        return tuple(
            PayLine(box, NAMES[at], "Pay 117.50", "pay", "Blackjack, 3:2", "100 + 10 + 5 + 2.50", fresh)
            if (box + at) % 2
            else PayLine(box, NAMES[at], "Take 25", "take", "18 beats 17", "", fresh)
            for box in range(boxes, 0, -1)
            for fresh in [fresh_box in (None, box)]
            for at in range(bettors)
            for _ in range(each)
        )

    return PayList(lines(wagers), lines(1), settled, "Pay 1,145 · Take 255" if settled else "")
