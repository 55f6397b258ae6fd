"""Ways to bet, for `betting_play`. Each takes a `Random`, and gives a function that chooses each bet."""

from math import exp, floor, sin

from tests.protection.betting_play import Bet

HI_LO = (-1, 1, 1, 1, 1, 1, 0, 0, 0, -1)
KO = (-1, 1, 1, 1, 1, 1, 1, 0, 0, -1)
RED_SEVEN = (-1, 1, 1, 1, 1, 1, 0.5, 0, 0, -1)
HI_OPT_1 = (0, 0, 1, 1, 1, 1, 0, 0, 0, -1)
HI_OPT_2 = (0, 0.5, 0.5, 1, 1, 0.5, 0.5, 0, 0, -1)
ZEN = (-0.5, 0.5, 0.5, 1, 1, 1, 0.5, 0, 0, -1)
OMEGA_2 = (0, 0.5, 0.5, 1, 1, 1, 0.5, 0, -0.5, -1)
HALVES = (-1, 0.5, 1, 1, 1.5, 1, 0.5, 0, -0.5, -1)
ACE_FIVE = (-1, 0, 0, 0, 1, 0, 0, 0, 0, 0)
FIBONACCI = (1, 1, 2, 3, 5, 8, 13, 21)


def running(tags, seen):
    return sum(tag * cards for tag, cards in zip(tags, seen, strict=True))


def true_count(tags, now, seen=None):
    seen = seen or now.before
    return running(tags, seen) * 52 / (52 * now.decks - sum(seen))


def within(units, most=8):
    return min(max(units, 1), most)


def ramp(count):
    """1 unit below +2, and 8 from +5."""
    return within(2 * floor(count) - 2)


def rule(choose):
    """A habit with no memory but its last bet."""
    return lambda random: lambda now, last, own, units: choose(now, last, own, units, random)


def by_count(tags, units=ramp):
    return rule(lambda now, *_: units(true_count(tags, now)))


def covered(cover):
    """Hi-Lo, with a `cover` that takes the bet wanted, the last bet and its result."""
    return rule(
        lambda now, _, own, units, random: cover(ramp(true_count(HI_LO, now)), units, own.net, random)
    )


def miscounting(random):
    """Loses the count a little in every round, and guesses the packs left."""
    error = 0

    def choose(now, *_):
        nonlocal error
        error = error + random.gauss(0, 1) if now.in_shoe else 0
        return ramp((running(HI_LO, now.before) + error) / max(round(now.left / 52), 1))

    return choose


def two_boxes(now, *_):
    count = true_count(HI_LO, now)
    return Bet(within(floor(count), 4), boxes=2 if count >= 2 else 1)


def insures_by_count(now):
    return bool(now.at_insurance) and true_count(HI_LO, now, now.at_insurance) >= 3


def bonus_by_count(now, *_):
    aces, tens = 4 * now.decks - now.before[0], 16 * now.decks - now.before[9]
    return Bet(1, bonus=19 * 2 * aces * tens > now.left * (now.left - 1))


def wongs(enters, leaves):
    return rule(lambda now, _, own, units, r: int(true_count(HI_LO, now) >= (leaves if units else enters)))


COUNTERS = {
    "Hi-Lo": by_count(HI_LO),
    "Hi-Lo, gentle ramp": by_count(HI_LO, lambda count: within(floor(count))),
    "Hi-Lo, late ramp": by_count(HI_LO, lambda count: within(floor(count) - 1)),
    "Hi-Lo, early ramp": by_count(HI_LO, lambda count: within(2 ** round(count))),
    "Hi-Lo, 1 or 8 at +2": by_count(HI_LO, lambda count: 8 if count >= 2 else 1),
    "Hi-Lo, 1 or 8 at +3": by_count(HI_LO, lambda count: 8 if count >= 3 else 1),
    "Hi-Lo, running count": rule(lambda now, *_: within(running(HI_LO, now.before) // 2)),
    "KO": rule(lambda now, *_: within(running(KO, now.before) - 4 * now.decks + 10)),
    "Red Seven": rule(lambda now, *_: within(floor(running(RED_SEVEN, now.before)) - 2 * now.decks + 2)),
    "Hi-Opt I": by_count(HI_OPT_1),
    "Hi-Opt II": by_count(HI_OPT_2),
    "Zen": by_count(ZEN),
    "Omega II": by_count(OMEGA_2),
    "Halves": by_count(HALVES),
    "ace-five": rule(lambda now, *_: within(2 ** (running(ACE_FIVE, now.before) - 1))),
    "ace-five, doubling": rule(
        lambda now, _, own, units, r: within(2 * units) if running(ACE_FIVE, now.before) >= 2 else 1
    ),
    "never lowers after a win": covered(lambda want, units, net, r: max(want, units) if net > 0 else want),
    "raises only after a win": covered(lambda want, units, net, r: want if net > 0 else min(want, units)),
    "at most doubles or halves": covered(lambda want, units, net, r: min(max(want, units // 2), 2 * units)),
    "a stray bet in ten": covered(lambda want, units, net, r: r.randint(1, 8) if r.random() < 0.1 else want),
    "a unit more or less": covered(lambda want, units, net, r: within(want + r.randint(-1, 1))),
    "sits out at random": covered(lambda want, units, net, r: want * (r.random() > 0.15)),
    "miscounts": miscounting,
    "two boxes": rule(two_boxes),
    "insures too": rule(lambda now, *_: Bet(ramp(true_count(HI_LO, now)), insures=insures_by_count(now))),
    "leaves bad shoes": by_count(HI_LO, lambda count: ramp(count) * (count > -1)),
    "flat, in from +1": wongs(1, 1),
    "flat, in at +2 and out below 0": wongs(2, 0),
    "flat, out below -1": wongs(-1, -1),
}

SLIGHT_COUNTERS = {
    "spreads 1 to 2": by_count(HI_LO, lambda count: 1 + (count >= 1)),
    "flat, in from +2": wongs(2, 2),
    "Bonus alone": rule(bonus_by_count),
    "insurance alone": rule(lambda now, *_: Bet(1, insures=insures_by_count(now))),
}


def stateful(step, start=0, units=lambda state: state):
    """A habit whose `step` takes its state, the round to come and its own last result."""

    def habit(random):
        state = start(random) if callable(start) else start

        def choose(now, last, own, _units):
            nonlocal state
            state = step(state, now, own.net, random)
            return units(state)

        return choose

    return habit


def oscar(state, now, net, random):
    units, profit = state
    profit += units * net
    return (1, 0) if profit >= 1 else (within(min(units + (net > 0), round(1 - profit))), profit)


def labouchere(line, now, net, random):
    line = line[1:-1] if net > 0 else [*line, line[0] + line[-1]] if net < 0 else line
    return line if 0 < len(line) < 12 else [1, 1, 2]


def after(happened, change=lambda units: 2 * units, otherwise=lambda units: 1):
    return rule(
        lambda now, last, own, units, r: within(
            change(units) if last and happened(last, own) else otherwise(units)
        )
    )


def down(units):
    return units - 1


def up(units):
    return units + 1


def table_net(last):
    return sum(box.net for box in last.boxes)


def sign(number):
    return (number > 0) - (number < 0)


INNOCENTS = {
    "flat": rule(lambda *_: 2),
    "martingale": stateful(
        lambda units, now, net, r: 1 if net > 0 else within(units * (1 + (net < 0)), 64), 1
    ),
    "martingale to 8": after(lambda last, own: own.net < 0),
    "martingale, new each shoe": stateful(
        lambda units, now, net, r: within(2 * units) if net < 0 and now.in_shoe else 1, 1
    ),
    "paroli": after(lambda last, own: own.net > 0),
    "d'Alembert": stateful(lambda units, now, net, r: within(units - sign(net), 30), 1),
    "d'Alembert, new each shoe": stateful(
        lambda units, now, net, r: within(units - sign(net)) if now.in_shoe else 1
    ),
    "reverse d'Alembert": stateful(lambda units, now, net, r: within(units + sign(net)), 1),
    "Fibonacci": stateful(
        lambda at, now, net, r: min(max(at + (net < 0) - 2 * (net > 0), 0), 7), units=FIBONACCI.__getitem__
    ),
    "Oscar's grind": stateful(oscar, (1, 0), lambda state: state[0]),
    "Labouchere": stateful(labouchere, [1, 1, 2], lambda line: line[0] + line[-1]),
    "chases the shoe's losses": stateful(
        lambda lost, now, net, r: lost - net if now.in_shoe else 0, units=lambda lost: within(round(2 * lost))
    ),
    "a share of the bankroll": stateful(
        lambda bank, now, net, r: bank + net * within(bank // 12), 50, lambda bank: within(bank // 12)
    ),
    "whim": rule(lambda now, last, own, units, r: r.randint(1, 8)),
    "a rare big bet": rule(lambda now, last, own, units, r: 20 if r.random() < 0.02 else 1),
    "random walk": rule(lambda now, last, own, units, r: within(units + r.randint(-1, 1))),
    "moods": rule(lambda now, last, own, units, r: r.choice((1, 1, 2, 4, 8)) if r.random() < 0.1 else units),
    "slow drift": stateful(
        lambda mood, now, net, r: 0.95 * mood + r.gauss(0, 0.25),
        units=lambda mood: within(round(2 * exp(mood))),
    ),
    "waves": stateful(
        lambda at, *_: at + 0.5, lambda r: 7 * r.random(), lambda at: round(4.5 + 3.5 * sin(at))
    ),
    "one big stretch": stateful(
        lambda at, *_: at - 1, lambda r: r.randint(25, 200), lambda at: 1 + 7 * (0 < at < 25)
    ),
    "grows through the evening": rule(lambda now, *_: 1 + now.number // 25 % 8),
    "grows by the shoe's rounds": rule(lambda now, *_: within(1 + now.in_shoe)),
    "grows by the shoe's depth": rule(lambda now, *_: 1 + floor(10 * now.depth)),
    "grows smoothly with depth": rule(lambda now, *_: round(exp(3 * now.depth), 1)),
    "big late in the shoe": rule(lambda now, *_: 8 if now.depth > 0.55 else 1),
    "big off the top": rule(lambda now, *_: 8 if now.in_shoe < 2 else 1),
    "presses the dealer's busts": after(lambda last, own: last.dealer > 21, up, down),
    "a dealer's bust is due": after(lambda last, own: last.dealer <= 21),
    "flees the dealer's 20s": after(lambda last, own: last.dealer not in (20, 21), up),
    "follows a hot table": after(lambda last, own: table_net(last) > 0, up, down),
    "chases a cold table": after(lambda last, own: table_net(last) < 0, up, down),
    "follows a neighbour": after(lambda last, own: last.boxes[0].net < 0),
    "a blackjack is due": after(lambda last, own: not any(box.blackjack for box in last.boxes), up),
    "raises after a bust": after(lambda last, own: own.total > 21, lambda units: 8),
    "raises after a double or split": after(lambda last, own: abs(own.net) >= 2, lambda units: 8),
    "raises after a weak upcard": after(lambda last, own: last.upcard in "23456", up, down),
    "comes and goes": rule(lambda now, last, own, units, r: int(bool(units) != (r.random() < 0.1))),
    "sits out after losses": stateful(
        lambda lost, now, net, r: 0 if lost >= 4 else lost + 1 if net < 0 or lost >= 2 else 0,
        units=lambda lost: int(lost < 2),
    ),
    "joins late in each shoe": rule(lambda now, *_: int(now.depth > 0.3)),
    "a second box after a loss": rule(lambda now, last, own, *_: Bet(1, boxes=1 + (own.net < 0))),
    "insures and bets the Bonus by whim": rule(
        lambda now, last, own, units, r: Bet(
            r.randint(1, 3), insures=r.random() < 0.3, bonus=r.random() < 0.3
        )
    ),
    "insures big bets": stateful(
        lambda units, now, net, r: within(units - sign(net)), 1, lambda units: Bet(units, insures=units > 4)
    ),
    "a Bonus is due": rule(
        lambda now, last, *_: Bet(1, bonus=bool(last) and not any(b.blackjack for b in last.boxes))
    ),
}

CARD_WATCHERS = {
    "raises after a deal with no ten or ace": after(
        lambda last, own: not {"A", "X"} & {*own.first}, up, down
    ),
}
"""They mean no harm, but they do count two cards a round."""

EVERY_HABIT = COUNTERS | SLIGHT_COUNTERS | INNOCENTS | CARD_WATCHERS
