"""When a hand may hit, double, split or surrender. Each function yields every rule that stands in the way."""

from collections.abc import Iterator

from tablemgr import cards
from tablemgr.errors import Refusal
from tablemgr.games.blackjack.layout import Hand, Layout
from tablemgr.i18n import _, ngettext
from tablemgr.money import Cents, show


def hard_total(hand: Hand) -> int:
    return sum(map(cards.value, hand.cards))


def against_hit(table: Layout, hand: Hand) -> Iterator[Refusal]:
    if hand.split_ace and len(hand.cards) >= 2 and not table.rules.hit_split_aces:
        yield Refusal(_("Split aces get one card each: split again or stand"), "split_aces", waivable=True)


def against_double(table: Layout, hand: Hand) -> Iterator[Refusal]:
    rules = table.rules
    if len(hand.cards) != 2:
        yield Refusal(_("Only a hand of two cards may double"), "two_cards", waivable=True)
    if hand.split_ace:
        yield Refusal(_("Split aces may not double"), "split_aces", waivable=True)
    if hand.split and not rules.double_after_split:
        yield Refusal(_("This table has no doubling after a split"), "double_after_split", waivable=True)
    if not rules.may_double_on(hard_total(hand)):
        message = (
            _("Only 9, 10 and 11 may double, and this hand is {total}")
            if rules.double_on == "9-11"
            else _("Only 10 and 11 may double, and this hand is {total}")
        )
        yield Refusal(message.format(total=total_text(hand)), "double_on", waivable=True)


def against_doubling_for(table: Layout, stake: Cents, added: Cents) -> Iterator[Refusal]:
    chip = table.rules.smallest_chip
    if not table.rules.double_for_less:
        yield Refusal(_("This table has no doubling for less"), "double_for_less")
    if not 0 < added <= stake:
        message = _("A double adds from {chip} up to the stake of {stake}")
        yield Refusal(message.format(chip=show(chip), stake=show(stake)), "amount")
    if added % chip and added != stake:
        message = _("{amount} is not a whole number of {chip} chips")
        yield Refusal(message.format(amount=show(added), chip=show(chip)), "smallest_chip")


def against_split(table: Layout, box: int, hand: Hand) -> Iterator[Refusal]:
    rules = table.rules
    if len(hand.cards) != 2:
        yield Refusal(_("Only a hand of two cards may split"), "two_cards")
    first, second = hand.cards
    pair = {"first": cards.label(first), "second": cards.label(second)}
    if cards.value(first) != cards.value(second):
        message = _("Only a pair may split, and {first} and {second} are not one")
        yield Refusal(message.format(**pair), "split_by", waivable=True)
    elif rules.split_by == "rank" and cards.TEN_VALUE in (cards.rank(first), cards.rank(second)):
        message = _("Pairs go by rank here, so a ten-value card of unknown rank cannot be split")
        yield Refusal(message, "split_by", waivable=True)
    elif rules.split_by == "rank" and cards.rank(first) != cards.rank(second):
        message = _("Pairs go by rank here, and {first} and {second} differ")
        yield Refusal(message.format(**pair), "split_by", waivable=True)
    if hand.split_ace and not rules.resplit_aces:
        yield Refusal(_("Aces may not be split again at this table"), "resplit_aces", waivable=True)
    if len(table.hands[box]) >= rules.max_hands:
        message = ngettext(
            "A box plays at most {count} hand", "A box plays at most {count} hands", rules.max_hands
        )
        yield Refusal(message.format(count=rules.max_hands), "max_hands", waivable=True)


def against_surrender(table: Layout, hand: Hand) -> Iterator[Refusal]:
    if not table.rules.surrender:
        yield Refusal(_("This table has no surrender"), "surrender", waivable=True)
    elif not table.rules.may_surrender_against(table.up_card_value):
        yield Refusal(_("This table has no surrender against an ace"), "surrender_against", waivable=True)
    if len(hand.cards) != 2 or hand.split:
        yield Refusal(_("Surrender is only a box's first decision"), "first_decision", waivable=True)


def total_text(hand: Hand) -> str:
    """A hand's total as it is called: a soft one both ways, as in `8 / 18`."""
    return f"{hand.total - 10} / {hand.total}" if hand.soft and hand.total < 21 else str(hand.total)
