"""The house's rules, limits and chips, as the school uses them."""

from math import gcd, lcm
from random import Random

from tablemgr.errors import Refusal
from tablemgr.games.blackjack.game import GAME
from tablemgr.games.blackjack.round import BlackjackRound
from tablemgr.games.blackjack.rules import Rules, rules_of
from tablemgr.games.state import Terms
from tablemgr.i18n import _
from tablemgr.money import USUAL_CHIPS, Cents, show
from tablemgr.records import Record

NAMES = (
    "Anna", "Bruno", "Carla", "Dario", "Elif", "Femi", "Greta", "Hugo", "Ines", "Jonas", "Kofi", "Lena",
    "Mei", "Nico", "Olga", "Paolo", "Rosa", "Sami", "Tomas", "Uma", "Vera", "Wei", "Yara", "Zoë",
)  # fmt: skip
_TRAY_SLOTS = 10  # one for each digit on the keypad


class Classroom(Record, frozen=True):
    terms: Terms
    chips: tuple[Cents, ...] = USUAL_CHIPS
    suits: bool = False
    """The house keys every card's rank and suit."""

    @property
    def rules(self) -> Rules:
        return rules_of(self.terms.settings)

    @property
    def tray(self) -> tuple[Cents, ...]:
        return tuple(sorted(self.chips)[:_TRAY_SLOTS])

    @property
    def unit(self) -> Cents:
        """What a player thinks of as one: a whole euro, unless the smallest chip is more."""
        return lcm(self.rules.smallest_chip, 1_00)

    @property
    def least_insurable(self) -> Cents:
        """The smallest bet of which half is a chip."""
        return 2 * self.rules.smallest_chip

    def open(self) -> BlackjackRound:
        return GAME.open(GAME.first_opening(self.terms))

    def least_stake(self) -> Cents:
        chip = self.rules.smallest_chip
        least = -(-self.terms.minimum // chip) * chip
        if least > self.terms.maximum:
            message = _("No bet in chips of {chip} lies within this table's limits, so nothing can be dealt.")
            raise Refusal(message.format(chip=show(chip)), "limits")
        return least

    def stake(self, random: Random, step: Cents = 0, low: Cents = 0, high: Cents = 0) -> Cents:
        """A legal bet. It is a multiple of `step` between `low` and `high` if the limits leave one."""
        least, most, chip = self.least_stake(), self.terms.maximum, self.rules.smallest_chip
        real = lcm(chip, gcd(*self.chips))
        for size, start, end in ((lcm(step or real, real), low, high or most), (real, 0, most)):
            first, last = -(-max(start, least) // size), min(end, most) // size
            if first <= last:
                return random.randint(first, last) * size
        return least

    def usual_stake(self, random: Random) -> Cents:
        step = self.unit * random.choice((1, 5, 5))
        return self.stake(random, step, high=self.terms.minimum * random.choice((2, 4, 10)))


def is_taught(terms: Terms) -> bool:
    """Whether the school's drills are about that table's game."""
    return terms.game == GAME.name


def usual_terms() -> Terms:
    """The rules and limits for a house that has no blackjack table."""
    return GAME.terms(10_00, 500_00)
