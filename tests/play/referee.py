"""A second settlement of blackjack, from the cards, the stakes and the settings' text alone."""

from collections import Counter
from fractions import Fraction
from math import ceil, floor

from tablemgr.cards import value


def total(cards, ace_stays_one=False):
    values = [value(card) for card in cards]
    soft = 1 in values[2 if ace_stays_one else 0 :] and sum(values) <= 11
    return sum(values) + 10 * soft


def is_natural(cards):
    return sorted(map(value, cards)) == [1, 10]


def chips_moved(state):
    """What each bettor is up, and what the tray is: all stakes go into it, and all returns come out."""
    settings, dealer = state.opening.terms.settings, state.dealer.cards
    chip, rounded = Fraction(settings["smallest_chip"]) * 100, ceil if settings["rounding"] == "up" else floor

    def at(ratio, stake):
        return rounded(stake * Fraction(ratio.replace(":", "/")) / chip) * chip

    def returned(hand, stake, opening, natural, even_money):
        own = total(hand.cards, hand.ace_stays_one)
        if even_money or (own <= 21 and str(len(hand.cards)) == settings["charlie"]):
            return 2 * stake
        if hand.ended == "surrendered":
            return at("1:2", stake)
        if natural:
            return stake if is_natural(dealer) else stake + at(settings["blackjack_pays"], stake)
        if own <= 21 and is_natural(dealer) and settings["dealer_blackjack_takes"] == "original":
            return stake - opening
        if own > 21 or is_natural(dealer) or own < total(dealer) <= 21:
            return 0
        pushes = own == total(dealer) or (total(dealer), settings["dealer_22"]) == (22, "push")
        return stake if pushes else 2 * stake

    down, back, tips_lost = Counter(), Counter(), 0
    for place, bet in state.bets.items():
        hands, insured = state.hands[bet.box], state.insurance.get(place, 0)
        natural = len(hands) == 1 and is_natural(hands[0].cards)
        down[bet.bettor] += bet.bonus + insured
        if natural and bet.bonus:
            back[bet.bettor] += bet.bonus + at(settings["bonus_pays"], bet.bonus)
        if is_natural(dealer):
            back[bet.bettor] += 3 * insured
        tip = bet.beside.get("tip-bet", 0)
        tips_lost += tip - returned(hands[0], tip, tip, natural, place in state.even_money)
        for hand in hands:
            stake = hand.stakes.get(bet.position, 0)
            down[bet.bettor] += stake
            opening = bet.amount if hand is hands[0] else 0
            back[bet.bettor] += returned(hand, stake, opening, natural, place in state.even_money)
    return {bettor: back[bettor] - down[bettor] for bettor in down}, down.total() - back.total() + tips_lost
