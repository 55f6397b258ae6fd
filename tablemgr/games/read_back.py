"""The phrases in which an entry is read back, to be compared with the dealer's own call.

Spoken words are numbers and the catalogue's own, never a name. A comma always parts two numbers: without
it, box 4's bet of 20 is "quatre-vingts".
"""

from typing import Literal, TypeAlias

from tablemgr import cards
from tablemgr.cards import Card
from tablemgr.i18n import _, pgettext
from tablemgr.money import Cents, figure
from tablemgr.records import Record

Topic: TypeAlias = Literal["basic", "card", "payout", "alarm"]
"""`basic` is the bets, totals and decisions. A listener may ask for more, and an `alarm` is always said."""


class Phrase(Record, frozen=True):
    spoken: str
    shown: str = ""
    """The same for the screen, where it stands under `about`."""
    about: str = ""
    """`Box 4, hand 2`."""
    topic: Topic = "basic"
    is_stake: bool = False
    opens_round: bool = False
    """It is the round's first card."""


def word_phrase(word: str, about: str = "") -> Phrase:
    """A phrase that is shown as it is spoken."""
    return Phrase(word, word[:1].upper() + word[1:], about)


def card_phrase(card: Card) -> Phrase:
    if card == cards.FACE_DOWN:
        return Phrase(pgettext("read-back", "down"), topic="card")
    return Phrase("10" if cards.rank(card) == cards.TEN_VALUE else cards.name(card), topic="card")


def stake_phrase(place: str, about: str, amount: Cents, label: str = "") -> Phrase:
    """A stake as it now stands, at a `spoken_place`. `label` names any but a main bet."""
    if not amount:
        gone = (
            pgettext("read-back", "no {bet}").format(bet=label) if label else pgettext("read-back", "no bet")
        )
        return Phrase(f"{place}, {gone}", word_phrase(gone).shown, about, is_stake=True)
    if label:
        # `Dealer 20 5` would be heard as 25.
        label += ", " if label[-1].isdigit() else " "
    shown = label.replace(", ", " · ") + figure(amount)
    return Phrase(f"{place}, {label}{spoken_amount(amount)}", shown, about, is_stake=True)


def spoken_amount(amount: Cents) -> str:
    """`1250` or `12 point 50`. Synthesisers read separators and decimals each in their own way."""
    whole, cents = divmod(amount, 100)
    if not cents:
        return str(whole)
    return pgettext("read-back", "{whole} point {cents}").format(whole=whole, cents=f"{cents:02}")


def spoken_place(box: int, position: int = 1) -> str:
    """`4` for a box's first position, and `4 second` for the one behind it."""
    return str(box) if position == 1 else f"{box} {spoken_position(position)}"


def spoken_position(position: int) -> str:
    ordinals = {
        2: pgettext("read-back", "second"),
        3: pgettext("read-back", "third"),
        4: pgettext("read-back", "fourth"),
        5: pgettext("read-back", "fifth"),
    }
    return ordinals.get(position) or _("Bettor {position}").format(position=position)
