"""Blackjack's side bets. Each is defined here, and the rest of the product loops over `SIDE_BETS`."""

from math import comb

from tablemgr.cards import RANKS, count, is_blackjack, is_red, rank, suit, value
from tablemgr.games.settings import Setting
from tablemgr.games.side_bet_chances import of_dealer_totalling, of_deals, of_two_totalling
from tablemgr.games.side_bet_kind import Cards, SideBetKind, Win
from tablemgr.i18n import N_

BONUS = SideBetKind(
    name="bonus",
    title=N_("Bonus"),
    sign="★",
    wins=(Win("bonus-won", "18:1", is_blackjack, lambda rules: rules.blackjack_chance()),),
    rule_card=(
        N_(
            "The Bonus pays {ratio} when the box's first two cards are a blackjack."
            " It needs a main bet there."
        ),
        N_("It wins whatever the dealer holds."),
    ),
    won=N_("The first two cards are a blackjack, so the Bonus pays {ratio}: {stake} pays {net}."),
    loss=N_("The box's first two cards are not a blackjack: the Bonus of {stake} is lost."),
    open_to=Setting(
        "bonus_for",
        N_("The Bonus is open to"),
        "choice",
        "any",
        {"any": N_("Any bettor on the box"), "holder": N_("The box's holder only")},
        bet=N_("Bonus"),
    ),
)


def _one_rank(held: Cards) -> bool:
    return len(set(map(rank, held))) == 1


def _one_rank_and_colour(held: Cards) -> bool:
    return _one_rank(held) and len(set(map(is_red, held))) == 1


def _one_rank_and_suit(held: Cards) -> bool:
    return len(set(held)) == 1


def _flush(held: Cards) -> bool:
    return len(set(map(suit, held))) == 1


_STRAIGHTS = [{*(*RANKS, "A")[lowest : lowest + 3]} for lowest in range(12)]


def _straight(held: Cards) -> bool:
    return set(map(rank, held)) in _STRAIGHTS


PERFECT_PAIRS = SideBetKind(
    name="perfect-pairs",
    title=N_("Perfect Pairs"),
    sign="PP",
    wins=(
        Win("mixed-pair", "6:1", _one_rank, of_deals(2, lambda n: 52 * n**2), N_("Mixed pair")),
        Win(
            "coloured-pair", "12:1", _one_rank_and_colour,
            of_deals(2, lambda n: 26 * n**2), N_("Coloured pair"),
        ),
        Win(
            "perfect-pair", "25:1", _one_rank_and_suit,
            of_deals(2, lambda n: 52 * comb(n, 2)), N_("Perfect pair"),
        ),
    ),
    rule_card=(
        N_(
            "It wins when the box's first two cards are of one rank: of mixed colours, of one colour, or of"
            " one suit for a perfect pair. {ratio}."
        ),
    ),
    needs_suits=True,
)  # fmt: skip

TWENTY_ONE_PLUS_THREE = SideBetKind(
    name="21+3",
    title=N_("21+3"),
    sign="21+3",
    wins=(
        Win(
            "flush", "9:1", _flush,
            of_deals(3, lambda n: 4 * comb(13 * n, 3) - 48 * n**3 - 52 * comb(n, 3)), N_("Flush"),
        ),
        Win("straight", "9:1", _straight, of_deals(3, lambda n: 12 * 60 * n**3), N_("Straight")),
        Win(
            "three-of-a-kind", "9:1", _one_rank,
            of_deals(3, lambda n: 13 * comb(4 * n, 3) - 52 * comb(n, 3)), N_("Three of a kind"),
        ),
        Win(
            "straight-flush", "9:1", lambda held: _straight(held) and _flush(held),
            of_deals(3, lambda n: 48 * n**3), N_("Straight flush"),
        ),
        Win(
            "suited-three-of-a-kind", "9:1", _one_rank_and_suit,
            of_deals(3, lambda n: 52 * comb(n, 3)), N_("Suited three of a kind"),
        ),
    ),
    rule_card=(
        N_(
            "It goes by the box's first two cards and the dealer's first. In a straight an ace is high or"
            " low, but not both. {ratio}."
        ),
    ),
    cards="box-and-upcard",
    needs_suits=True,
)  # fmt: skip


def _first_two_total(name: str, title: str, sign: str, totals: range, rule: str) -> SideBetKind:
    return SideBetKind(
        name,
        title,
        sign,
        (Win(f"{name}-won", "1:1", lambda held: sum(map(value, held)) in totals, of_two_totalling(totals)),),
        (rule,),
        won=N_("{cards} is {hard_total}, with an ace as 1. {bet} pays {ratio}: {stake} pays {net}."),
        loss=N_("{cards} is {hard_total}, with an ace as 1. {bet} loses: {stake} is lost."),
    )


OVER_13 = _first_two_total(
    "over-13", N_("Over 13"), ">13", range(14, 21),
    N_("It pays {ratio} when the box's first two cards total more than 13, with an ace as 1."),
)  # fmt: skip
UNDER_13 = _first_two_total(
    "under-13", N_("Under 13"), "<13", range(2, 13),
    N_("It pays {ratio} when the box's first two cards total less than 13, with an ace as 1."),
)  # fmt: skip


def _dealers_result(name: str, title: str, sign: str, win: Win, rule: str) -> SideBetKind:
    won = N_("The dealer ends on {total} with {cards}. {bet} pays {ratio}: {stake} pays {net}.")
    loss = N_("The dealer ends on {total} with {cards}. {bet} loses: {stake} is lost.")
    return SideBetKind(name, title, sign, (win,), (rule,), won, loss, cards="dealer")


def _dealers_total(name: str, title: str, sign: str, price: str, totals: range, rule: str) -> SideBetKind:
    def fits(held: Cards) -> bool:
        return count(held)[0] in totals and not is_blackjack(held)

    win = Win(f"{name}-won", price, fits, of_dealer_totalling(totals))
    return _dealers_result(name, title, sign, win, rule)


_ON_THAT_TOTAL = N_("It pays {ratio} when the dealer ends on that total.")
ON_THE_DEALER = (
    _dealers_total("dealer-17", N_("Dealer 17"), "=17", "4:1", range(17, 18), _ON_THAT_TOTAL),
    _dealers_total("dealer-18", N_("Dealer 18"), "=18", "5:1", range(18, 19), _ON_THAT_TOTAL),
    _dealers_total("dealer-19", N_("Dealer 19"), "=19", "5:1", range(19, 20), _ON_THAT_TOTAL),
    _dealers_total("dealer-20", N_("Dealer 20"), "=20", "4:1", range(20, 21), _ON_THAT_TOTAL),
    _dealers_total(
        "dealer-21", N_("Dealer 21"), "=21", "10:1", range(21, 22),
        N_("It pays {ratio} when the dealer ends on 21 without a blackjack."),
    ),
    _dealers_result(
        "dealer-blackjack", N_("Dealer Blackjack"), "BJ",
        Win("dealer-blackjack-won", "19:1", is_blackjack, lambda rules: rules.blackjack_chance()),
        N_("It pays {ratio} when the dealer has a blackjack."),
    ),
    # A supervisor's remedy can give a dealer who is bust a further card.
    _dealers_total(
        "dealer-bust", N_("Dealer Bust"), ">21", "2:1", range(22, 1000),
        N_("It pays {ratio} when the dealer ends on 22 or more."),
    ),
)  # fmt: skip

SIDE_BETS = {
    side.name: side
    for side in (BONUS, PERFECT_PAIRS, TWENTY_ONE_PLUS_THREE, OVER_13, UNDER_13, *ON_THE_DEALER)
}
"""In the order of the keys and of every list."""
