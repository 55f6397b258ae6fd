"""How a school teaches each sum. The answers themselves come from the engine."""

from collections.abc import Sequence
from fractions import Fraction
from itertools import accumulate, combinations

from tablemgr import cards
from tablemgr.games.blackjack.decisions import hard_total, total_text
from tablemgr.games.blackjack.layout import Hand
from tablemgr.games.blackjack.rules import Rules
from tablemgr.i18n import _
from tablemgr.money import HALF, Cents, Cut, Ratio, cut_text, figure, show


def parts(amount: Cents) -> list[Cents]:
    """579.50 is 500, 70, 9 and 0.50."""
    digits = str(amount // 1_00)
    places = [int(digit) * 10**place * 1_00 for place, digit in enumerate(reversed(digits))]
    return [part for part in (*reversed(places), amount % 1_00) if part]


def addition(amounts: Sequence[Cents]) -> str:
    return f"{' + '.join(map(figure, amounts))} = {figure(sum(amounts))}"


def counted(stake: Cents) -> str:
    return _("The chips come to {stake}.").format(stake=show(stake))


def payout(stake: Cents, ratio: Ratio, paid: Cents, rules: Rules) -> list[str]:
    if ratio.to == 1 and ratio.pays > 10 and ratio.pays % 10 >= 8:
        lines = _from_round_odds(stake, ratio.pays)
    elif _has_exact_parts(stake, ratio):
        lines = _by_parts(stake, ratio, _("{part} pays {amount}"))
        if ratio == Ratio(3, 2):
            lines.insert(0, _("At 3:2, each part of the bet pays itself and half again."))
    else:
        lines = [f"{figure(stake)} × {ratio.pays} = {figure(stake * ratio.pays)}"]
        lines.append(_division(stake * ratio.pays, ratio.to))
    return lines + _rounding(stake, ratio, paid, rules)


def half(stake: Cents, most: Cents, rules: Rules) -> list[str]:
    if _has_exact_parts(stake, HALF):
        lines = [_("Insurance is at most half of the bet. Halve it by parts.")]
        lines += _by_parts(stake, HALF, _("Half of {part} is {amount}"))
    else:
        lines = [_("Insurance is at most half of the bet."), _division(stake, 2)]
    return lines + _rounding(stake, HALF, most, rules)


def _has_exact_parts(stake: Cents, ratio: Ratio) -> bool:
    """Whether each part pays whole cents. Parts cut to a cent would not add up to the whole."""
    return not any(part * ratio.pays % ratio.to for part in parts(stake))


def _division(amount: Cents, by: int) -> str:
    share, rest = divmod(amount, by)
    text = _("{amount} ÷ {by} is just over {share}") if rest else "{amount} ÷ {by} = {share}"
    return text.format(amount=figure(amount), by=by, share=figure(share))


def _by_parts(stake: Cents, ratio: Ratio, line: str) -> list[str]:
    shares = [ratio.of(part) for part in parts(stake)]
    lines = [line.format(part=figure(part), amount=figure(ratio.of(part))) for part in parts(stake)]
    return [*lines, addition(shares)] if len(shares) > 1 else lines


def _from_round_odds(stake: Cents, times: int) -> list[str]:
    over = -times % 10
    more, less = stake * (times + over), stake * over
    return [
        _("{times} times is {round} times, less {over} times.").format(
            times=times, round=times + over, over=over
        ),
        f"{times + over} × {figure(stake)} = {figure(more)}",
        f"{over} × {figure(stake)} = {figure(less)}",
        f"{figure(more)} − {figure(less)} = {figure(more - less)}",
    ]


def _rounding(stake: Cents, ratio: Ratio, result: Cents, rules: Rules) -> list[str]:
    exact = stake * Fraction(*ratio)
    if result == exact:
        return []
    if result > exact:
        text = _("The smallest chip is {chip}, so round up to {amount}.")
    else:
        text = _("The smallest chip is {chip}, so round down to {amount}.")
    return [text.format(chip=show(rules.smallest_chip), amount=figure(result))]


def total(hand: Hand) -> list[str]:
    values = [cards.value(card) for card in hand.cards]
    running = ", ".join(map(str, accumulate(values)))
    start = (
        _("Count an ace as 1, and add card by card: {totals}.")
        if 1 in values
        else _("Add card by card: {totals}.")
    )
    lines = [start.format(totals=running)]
    pair = next((pair for pair in combinations(values, 2) if sum(pair) == 10), None)
    if pair and len(values) > 2:
        text = _("Quicker: {first} and {second} make ten, and the rest is {rest}.")
        lines.append(text.format(first=pair[0], second=pair[1], rest=hard_total(hand) - 10))
    if hand.soft and hand.total < 21 and not (hand.doubled or hand.charlie):
        lines.append(
            _("One ace can also count 11, so call it both ways: {call}.").format(call=total_text(hand))
        )
    elif hand.soft:
        lines.append(_("One ace counts 11, which makes {total}.").format(total=hand.total))
        lines.append(_("The hand takes no more cards, so call only that total."))
    elif hand.ace_stays_one:
        lines.append(_("The ace counted 1 for the double, and it stays 1."))
    elif 1 in values and not hand.bust:
        lines.append(_("An ace at 11 would bust the hand, so it is a hard {total}.").format(total=hand.total))
    if hand.charlie:
        lines.append(_("{count} cards without a bust are a Charlie.").format(count=len(values)))
    return [*lines, _("That is over 21: a bust.")] if hand.bust else lines


def dealers_rule(rules: Rules) -> str:
    if rules.dealer_hits_soft_17:
        return _("The dealer draws on 16 or less and on soft 17, and stands on anything more.")
    return _("The dealer draws on 16 or less, and stands on every 17, soft 17 too.")


def from_tray(amount: Cents, chips: Sequence[Cents]) -> str:
    return _("Take the highest chips first: {chips}.").format(chips=cut_text(amount, chips))


def tray_keys() -> str:
    return _("Each key takes one chip from the tray, and − puts the last one back.")


def stacks(cut: Cut) -> list[str]:
    lines = [f"{count} × {figure(chip)} = {figure(chip * count)}" for chip, count in cut]
    return [*lines, addition([chip * count for chip, count in cut])] if len(cut) > 1 else lines
