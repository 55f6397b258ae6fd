"""The one source of chance for everything that is drawn."""

import cmath
import math
import random

import numpy as np

Colour = tuple[float, ...]


class Chance(random.Random):
    def __init__(self, seed: int) -> None:
        super().__init__(seed)
        self.arrays = np.random.default_rng(seed)

    def happens(self, share: float) -> bool:
        return self.random() < share

    def size(self, least: float, most: float) -> float:
        """A number that is as likely to lie in one doubling as in another."""
        return math.exp(self.uniform(math.log(least), math.log(most)))

    def direction(self) -> complex:
        return cmath.rect(1, self.uniform(0, math.tau))

    def point(self, width: float, height: float) -> complex:
        return complex(self.uniform(0, width), self.uniform(0, height))

    def scatter(self, real: float, imaginary: float) -> complex:
        return complex(self.gauss(0, real), self.gauss(0, imaginary))

    def colour(self) -> Colour:
        return self.near((self.uniform(10, 240),) * 3, self.choice((10, 40, 120)))

    def near(self, colour: Colour, spread: float) -> Colour:
        return tuple(min(255, max(0, value + self.uniform(-spread, spread))) for value in colour)
