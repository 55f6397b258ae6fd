"""A seeded table keyed by basic strategy, every single slip on its keys, and who would notice each.

The table has 7 boxes, 4 back bettors and 3 Bonuses. Seating it, buy-ins, tips and names are not counted.
"""

import copy
import random
from collections import Counter
from functools import cache
from itertools import count, islice
from typing import NamedTuple

from tablemgr import cards, games
from tablemgr.games.commands import DEALER
from tablemgr.games.dialogue import NameBettor
from tablemgr.games.prompt import ENTER, UNDO
from tablemgr.games.state import Opening, StandingBet
from tablemgr.i18n import display
from tablemgr.play.keypad import Keypad
from tablemgr.play.read_back import spoken
from tablemgr.play.remedies import REMEDY_EXTRAS
from tablemgr.play.requests import LIVE_EXTRAS
from tablemgr.play.table import Table
from tablemgr_ui.system import speech
from tablemgr_ui.system.preferences import Preferences

PLACES = [(box, 1) for box in range(1, 8)] + [(2, 2), (4, 2), (4, 3), (6, 2)]
BONUSES = [(1, 1), (4, 1), (6, 2)]
STAKES = [10, 10, 15, 20, 20, 25, 25, 30, 40, 50, 50, 75, 100]
CUT_CARD = 78  # cards left behind it
NEIGHBOURS = {
    key: [{"e": ENTER, "-": UNDO}.get(other, other) for other in others]
    for key, others in {
        "/": "8*", "*": "/9-", "7": "84", "8": "795/", "9": "86*+", "4": "751", "5": "8462", "6": "953+",
        "1": "420", "2": "5130", "3": "62.e", "0": "12.", ".": "03e", "+": "-96e", ENTER: "3.+",
    }.items()
}  # fmt: skip
SECONDS_A_KEY = 0.5
SHORTEST_BET = 3  # keys from a round's last words to the next round's first
BASIC = Preferences(speech=True).spoken_topics


class Key(NamedTuple):
    """A key of a round keyed without a slip. Its words are the dealer's own call of the real table."""

    key: str
    sound: str
    words: str
    before: Keypad


def fork(keypad):
    """An independent copy. A table's rounds are immutable, so the keypad's parts are copied one deep."""
    other = copy.copy(keypad)
    vars(other).update(table=copy.copy(keypad.table), _repeat=copy.copy(keypad._repeat))
    return other


def decision(state, hand):
    """Basic strategy for Saint-Vincent, near enough: a key, or '' to hit."""
    up, total = state.up_card_value, hand.total
    values = [cards.value(card) for card in hand.cards]
    if len(values) == 2:
        splits = {1: range(2, 11), 2: range(2, 8), 3: range(2, 8), 4: (5, 6), 6: range(2, 7)}
        splits |= {7: range(2, 8), 8: range(2, 10), 9: (2, 3, 4, 5, 6, 8, 9)}
        if values[0] == values[1] and not hand.split and up in splits.get(values[0], ()):
            return "/"
        if not hand.soft and up in {9: range(3, 7), 10: range(2, 10), 11: range(2, 10)}.get(total, ()):
            return "+"
    if hand.soft:
        return ENTER if total >= (18 if 2 <= up <= 8 else 19) else ""
    return ENTER if total >= (12 if 4 <= up <= 6 else 13 if up in (2, 3) else 17) else ""


class KeyedShoe:
    """Six decks, three quarters dealt. `change` is the share of stakes that change each round."""

    def __init__(self, seed, change, quick):
        self.random, self.change, self.quick = random.Random(seed), change, quick
        self.cards = list("1234567890000" * 24)
        self.random.shuffle(self.cards)
        game = games.game("blackjack")
        opening = game.first_opening(game.terms(10_00, 500_00))
        bets = tuple(
            StandingBet(*place, str(place), self.random.choice(STAKES) * 100, 5_00 * (place in BONUSES))
            for place in PLACES
        )
        numbers = count()
        self.keypad = Keypad(
            Table.begin(Opening(opening.terms, opening.shoe, bets)),
            extras=(*LIVE_EXTRAS, *REMEDY_EXTRAS),
            new_bettor=lambda: f"new {next(numbers)}",
        )
        self.keys = []
        self.press(".", "4", "+", ".", "3", ENTER)  # shuffle and burn
        self.cards.pop()
        self.total, self.rounds = len(self.keys), []
        while len(self.cards) > CUT_CARD:
            self.keys = []
            self.bet()
            self.play()
            self.rounds.append((self.keys, self.keypad.table.shown.result))
            self.total += len(self.keys)

    def press(self, *keys):
        for key in keys:
            before = fork(self.keypad)
            response = self.keypad.press(key)
            assert response.sound != "refused", self.keypad.screen().refusal
            self.keys.append(Key(key, response.sound, spoken(response.read_back, BASIC), before))

    def bet(self):
        for (box, position), bet in self.keypad.table.state.bets.items():
            wagers = [("", STAKES, bet.amount)] + [("*", [0, 5, 10], bet.bonus)] * (
                (box, position) in BONUSES
            )
            for star, choices, now in wagers:
                if self.random.random() < self.change:
                    amount = self.random.choice([one for one in choices if one * 100 != now])
                    self.stake(f"{box}{'+' * (position - 1)}{star}", amount)
        self.press(ENTER)

    def stake(self, wager, amount):
        if not self.quick:
            self.press(*wager, *str(amount), ENTER)
            return
        self.press(*("" if self.keys else "/"), *wager)
        digits = {button.label: button.key for button in self.keypad.screen().prompt.pad}
        self.press(digits[str(amount)] if amount else "0")

    def play(self):
        table = self.keypad.table
        number = table.number
        while table.number == number:
            state = table.state
            if state.unacknowledged:
                self.press(ENTER)
            elif state.phase == "insurance":
                for box, position in state.bets:
                    if self.random.random() < 0.25:
                        self.press(*(f"{box}{position}" if len(state.bets_on(box)) > 1 else str(box)), ENTER)
                self.press(ENTER)
            elif state.phase == "dealing" or state.turn == DEALER:
                self.press(self.cards.pop())
            else:
                self.act(state)

    def act(self, state):
        hand = state.hand(state.turn)
        key = decision(state, hand) if len(hand.cards) >= 2 and not hand.doubled else ""
        self.press(key or self.cards.pop())
        for position in list(hand.stakes)[1:] if key in ("+", "/") else ():
            if self.random.random() < 0.25:
                self.press(".", str(position))


def keyed_rounds(rounds, quick, change=0.3):
    """Each round's keys and its result."""
    every = (one for seed in count(1000) for one in KeyedShoe(seed, change, quick).rounds)
    return list(islice(every, rounds))


# Speech

seconds = cache(speech.seconds)


def finished(words):
    """Of the words for each key, those that are said to their end at two keys a second.

    Words may start as much as `sounds.GRACE` late, and may overrun the next words' key by as much.
    """
    starts = [index for index, said in enumerate(words) if said]
    ends = [*starts[1:], len(words) - 1 + SHORTEST_BET]
    return [
        words[start]
        for start, end in zip(starts, ends, strict=False)
        if seconds(words[start], display().language) <= (end - start) * SECONDS_A_KEY
    ]


# Slips


def slips_at(keys, index, chance):
    """The keys struck from each slip on, each with the intended key whose sound it should have."""
    rest = [(key.key, key) for key in keys[index + 1 :]]
    own = keys[index]
    yield rest
    yield [(own.key, own), (own.key, own), *rest]
    if rest and rest[0][0] != own.key:
        yield [(rest[0][0], own), (own.key, rest[0][1]), *rest[1:]]
    yield [(chance.choice(NEIGHBOURS[own.key]), own), *rest]


def money(result):
    nets = Counter()
    for wager in result.wagers:
        nets[wager.box, wager.position] += wager.net or 0
    return {place: net for place, net in nets.items() if net}


def follow(slipped, struck, truth):
    """The words for each key struck, and whether a bust was out of place.

    None if the money came out right, or if any sound but a bust's was not the expected one.
    """
    keypad, naming, words, odd_bust = fork(slipped.before), False, [], False
    number = keypad.table.number
    for key, intended in struck:
        if naming:  # the name dialog takes the keys, up to an Enter
            naming = key != ENTER
            words.append("")
            continue
        response = keypad.press(key)
        naming = isinstance(response.request, NameBettor)
        if response.sound != intended.sound:
            if {response.sound, intended.sound} != {"bust", "accepted"}:
                return None
            odd_bust = True
        words.append(spoken(response.read_back, BASIC))
    if keypad.table.number == number:  # the settling chime never came
        return None
    return None if money(keypad.table.shown.result) == money(truth) else (words, odd_bust)


def agrees(heard, calls):
    """Whether all that was heard was called, in that order. What was not heard goes unmissed."""
    remaining = iter(calls)
    return all(words in remaining for words in heard)


LISTENERS = ("deaf", "bust", "every word", "finished words", "finished words and silences")


def unnoticed(rounds):
    """How many slips there are, and the share that changes the money unnoticed by each of `LISTENERS`.

    All notice any unexpected sound, but to the first a bust sounds like any card.
    """
    chance, slips, missed = random.Random(0), 0, Counter()
    for keys, truth in rounds:
        for index, key in enumerate(keys):
            calls = [later.words for later in keys[index:] if later.words]
            for struck in slips_at(keys, index, chance):
                slips += 1
                if outcome := follow(key, struck, truth):
                    words, odd_bust = outcome
                    missed["deaf"] += 1
                    if not odd_bust:
                        said = [one for one in words if one]
                        heard_no_slip = agrees(finished(words), calls)
                        missed["bust"] += 1
                        missed["every word"] += agrees(said, calls)
                        missed["finished words"] += heard_no_slip
                        missed["finished words and silences"] += heard_no_slip and len(said) == len(calls)
    return slips, {listener: missed[listener] / slips for listener in LISTENERS}
