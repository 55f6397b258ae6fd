"""The keys that stand for a touch on the felt."""

from functools import lru_cache

from tablemgr.games.commands import Spot


def bettor_tap(box: int, position: int) -> str:
    return f"bettor:{box}:{position}"


@lru_cache(maxsize=256)
def card_taps(spot: Spot, count: int) -> tuple[str, ...]:
    return tuple(f"card:{spot.box}:{spot.hand}:{index}" for index in range(count))


def tapped_bettor(key: str) -> tuple[int, int] | None:
    """The box and position that a key touched, if it is a touch on a bettor."""
    kind, *numbers = key.split(":")
    return (int(numbers[0]), int(numbers[1])) if kind == "bettor" else None


def tapped_card(key: str) -> tuple[Spot, int] | None:
    """The hand and the card's index in it that a key touched, if it is a touch on a card."""
    kind, *numbers = key.split(":")
    return (Spot(int(numbers[0]), int(numbers[1])), int(numbers[2])) if kind == "card" else None
