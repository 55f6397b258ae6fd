"""The limits on main bets, side bets and insurance."""

from collections.abc import Iterator, Sequence

from msgspec.structs import replace

from tablemgr.errors import Refusal
from tablemgr.games.blackjack.layout import Layout, Place
from tablemgr.games.blackjack.rules import Rules
from tablemgr.games.commands import Bet, EvenMoney, Insure, SideBet
from tablemgr.games.flow import raise_unless_waived
from tablemgr.games.state import StandingBet
from tablemgr.games.words import kind_name
from tablemgr.i18n import _, ngettext
from tablemgr.money import HALF, MAX_AMOUNT, Cents, show


def most_insurance(stake: Cents, rules: Rules) -> Cents:
    return HALF.of(stake, rules.smallest_chip, "down")


def _stake_breaches(amount: Cents, rules: Rules) -> Iterator[Refusal]:
    if not 0 < amount <= MAX_AMOUNT:
        yield Refusal(_("A stake is above 0 and at most {most}").format(most=show(MAX_AMOUNT)), "amount")
    if amount % rules.smallest_chip:
        message = _("{amount} is not a whole number of {chip} chips")
        yield Refusal(
            message.format(amount=show(amount), chip=show(rules.smallest_chip)),
            "smallest_chip",
            waivable=True,
        )


def _main_breaches(table: Layout, bet: StandingBet, on_box: Cents) -> Iterator[Refusal]:
    terms = table.opening.terms
    minimum = terms.minimum_for(bet.bettor)
    if bet.amount < minimum:
        message = _("A bet is at least {minimum}, the table minimum")
        yield Refusal(message.format(minimum=show(minimum)), "minimum", waivable=True)
    yield from _stake_breaches(bet.amount, table.rules)
    if bet.amount > terms.maximum:
        message = _("A bet is at most {maximum}, the table maximum")
        yield Refusal(message.format(maximum=show(terms.maximum)), "maximum", waivable=True)
    elif table.rules.maximum_applies_to == "box" and on_box > terms.maximum:
        message = _("A box's bets together are at most {maximum}, the table maximum: these make {total}")
        yield Refusal(
            message.format(maximum=show(terms.maximum), total=show(on_box)), "maximum", waivable=True
        )


def _side_breaches(table: Layout, bet: StandingBet, kind: str) -> Iterator[Refusal]:
    side, stake = table.rules.side_bet(kind), bet.side_bets[kind]
    title = _(side.kind.title)
    if not side.prices:
        yield Refusal(_("This table has no {bet}").format(bet=title), side.kind.pays.name)
    if side.kind.open_to and side.holder_only and bet.position != table.bets_on(bet.box)[0].position:
        message = _("Only the box's holder may bet on the {bet}")
        yield Refusal(message.format(bet=title), side.kind.open_to.name, waivable=True)
    if stake > (cap := side.cap(table.opening.terms)):
        message = {
            1: _("{bet} is at most {cap}, the table minimum"),
            2: _("{bet} is at most {cap}, twice the table minimum"),
        }.get(side.times_minimum, _("{bet} is at most {cap}, {times} times the table minimum"))
        message = message.format(bet=title, cap=show(cap), times=side.times_minimum)
        yield Refusal(message, side.kind.cap.name, waivable=True)
    yield from _stake_breaches(stake, table.rules)


def standing_breach(table: Layout, bet: StandingBet, waive: Sequence[str] = ()) -> Refusal | None:
    """Why a bet on the layout may not be dealt to: the limits may have moved since it was carried over."""
    on_box = table.bets_on(bet.box)
    waived = [*waive, *bet.waived]
    total = 0 if any("maximum" in other.waived for other in on_box) else sum(other.amount for other in on_box)
    try:
        raise_unless_waived(_main_breaches(table, bet, total), waived)
        for kind in bet.side_bets:
            raise_unless_waived(_side_breaches(table, bet, kind), waived)
    except Refusal as breach:
        return breach
    return None


def check_place(rules: Rules, box: int, position: int = 1) -> None:
    if not 1 <= box <= rules.boxes:
        message = ngettext(
            "There is no box {box}: the table has {count} box",
            "There is no box {box}: the table has {count} boxes",
            rules.boxes,
        )
        raise Refusal(message.format(box=box, count=rules.boxes), "boxes")
    if not 1 <= position <= rules.bettors_per_box:
        message = ngettext(
            "A box takes at most {count} bettor", "A box takes at most {count} bettors", rules.bettors_per_box
        )
        raise Refusal(message.format(count=rules.bettors_per_box), "bettors_per_box")


def bet_at(table: Layout, box: int, position: int) -> StandingBet:
    if (box, position) not in table.bets:
        raise Refusal(
            _("Box {box} has no bet in position {position}").format(box=box, position=position), "bet"
        )
    return table.bets[box, position]


def place_bet(table: Layout, command: Bet) -> dict[Place, StandingBet]:
    box, position = place = command.box, command.position
    others = {key: bet for key, bet in table.bets.items() if key != place}
    neighbours = [bet for bet in others.values() if bet.box == box]
    if any(bet.bettor == command.bettor for bet in neighbours):
        raise Refusal(_("One person bets only once on a box"), "once_on_a_box")
    check_place(table.rules, box, position)
    if command.amount == 0:
        bet_at(table, box, position)
        return others
    old = table.bets.get(place)
    if old is None or old.bettor != command.bettor:
        old = StandingBet(box, position, command.bettor, 0)
    bet = replace(old, amount=command.amount, waived=(*old.waived, *command.waive))
    # Lowering a bet always helps, even if the box is still over a maximum that has just come down.
    on_box = 0 if bet.amount < old.amount else bet.amount + sum(other.amount for other in neighbours)
    raise_unless_waived(_main_breaches(table, bet, on_box), command.waive)
    return dict(sorted({**others, place: bet}.items()))


def place_side_bet(table: Layout, command: SideBet) -> dict[Place, StandingBet]:
    check_place(table.rules, command.box)
    kind, old = command.kind, table.bets.get((command.box, command.position))
    if old is None:
        message = _("The {bet} needs the same bettor's main bet on that box")
        raise Refusal(message.format(bet=kind_name(kind)), f"{kind}_needs_bet")
    bet = replace(old, waived=(*old.waived, *command.waive)).with_side_bets(
        {**old.side_bets, kind: command.amount}
    )
    if command.amount:
        raise_unless_waived(_side_breaches(table, bet, kind), command.waive)
    elif kind not in old.side_bets:
        raise Refusal(_("There is no {bet} to remove").format(bet=kind_name(kind)), "bet")
    return {**table.bets, (bet.box, bet.position): bet}


def place_tip_bet(table: Layout, command: SideBet) -> dict[Place, StandingBet]:
    check_place(table.rules, command.box)
    if not table.rules.tip_bets:
        raise Refusal(_("This table takes no bets for the dealer"), "tip_bets")
    if (old := table.bets.get((command.box, command.position))) is None:
        raise Refusal(_("A tip bet needs the same bettor's main bet on that box"), "bet")
    if command.amount:
        raise_unless_waived(_stake_breaches(command.amount, table.rules), command.waive)
    elif not old.tip:
        raise Refusal(_("There is no tip bet to remove"), "bet")
    return {**table.bets, (old.box, old.position): replace(old, tip=command.amount)}


def _live_bet(table: Layout, box: int, position: int) -> StandingBet:
    bet = bet_at(table, box, position)
    if table.is_dead(box):
        raise Refusal(_("Box {box}'s hand is dead").format(box=box), "dead")
    return bet


def _not_both() -> Refusal:
    return Refusal(_("A bettor takes insurance or even money, not both"), "even_money")


def insurance_stake(table: Layout, command: Insure) -> Cents:
    bet = _live_bet(table, command.box, command.position)
    place = bet.box, bet.position
    if command.amount == 0:
        if place not in table.insurance and place not in table.even_money:
            raise Refusal(_("There is no insurance to remove"), "bet")
        return 0
    if place in table.even_money:
        raise _not_both()
    most = most_insurance(bet.amount, table.rules)
    amount = most if command.amount is None else command.amount
    if not amount:
        message = _("Half of {stake} is less than the smallest chip, so it cannot be insured")
        raise Refusal(message.format(stake=show(bet.amount)), "amount")
    if amount > most and "insurance" not in command.waive:
        message = _("Insurance is at most {most}, half of the {stake} bet")
        raise Refusal(message.format(most=show(most), stake=show(bet.amount)), "insurance", waivable=True)
    raise_unless_waived(_stake_breaches(amount, table.rules), command.waive)
    return amount


def check_even_money(table: Layout, command: EvenMoney) -> None:
    bet = _live_bet(table, command.box, command.position)
    if table.rules.even_money == "none":
        raise Refusal(_("This table has no even money, but a blackjack may insure"), "even_money")
    if not table.hands[bet.box][0].blackjack:
        raise Refusal(_("Even money is only for a blackjack"), "even_money")
    if (bet.box, bet.position) in table.insurance:
        raise _not_both()
    if (bet.box, bet.position) in table.even_money:
        raise Refusal(_("Even money is already taken"), "even_money")
