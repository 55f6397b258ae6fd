"""What the felt paints, in no game's terms. All text is ready to show, and all of it is plain text.

A `tap` is the key to press when that part is touched; an empty one means that touching does nothing.
The felt looks up its drawings by these values at every key, so each keeps its hash.
"""

from collections.abc import Callable
from typing import Literal, TypeAlias, get_args

from tablemgr.cards import Card
from tablemgr.money import Cents
from tablemgr.records import Record

Tone: TypeAlias = Literal["plain", "pay", "take", "push", "active", "warning"]
Stage: TypeAlias = Literal["correction", "changed", "due", "earlier", "waiting", "done"]
"""Where a wager stands in the paying, in the order of the pay list's headings."""
STAGE_SIGNS: dict[Stage, str] = dict(zip(get_args(Stage), "⚠↶▶▷◷✓", strict=True))
TO_MOVE: frozenset[Stage] = frozenset(("correction", "changed", "due", "earlier"))
"""The stages at which chips may still have to move."""
Verb: TypeAlias = Literal["settle", "more", "back"]
"""Whether chips move for the first time, add to those that moved, or return."""
Names: TypeAlias = Callable[[str], str | None]
"""A bettor's name, or None for one who has none."""


class HandView(Record, frozen=True, cache_hash=True):
    cards: tuple[Card, ...]
    caption: str = ""
    """`8 / 18`, `Bust 26`, `Blackjack`."""
    tone: Tone = "plain"
    """`active` on the hand in turn."""
    takes_card: bool = False
    """The next card goes here."""
    doubled: bool = False
    taps: tuple[str, ...] = ()
    """One for each card."""


class SideBetView(Record, frozen=True, cache_hash=True):
    sign: str
    """What stands for the label where there is no room for it."""
    label: str
    amount: str


class PayMark(Record, frozen=True, cache_hash=True):
    """Chips to move, or already moved, as the felt shows them beside a bettor."""

    text: str
    """`Pay 15`, `Give back 25`, `Paid 90`."""
    tone: Tone
    stage: Stage = "due"
    sign: str = ""
    """The side bet's, whose stake it replaces. Empty for the main bet."""
    short: str = ""
    """`+90`, for where there is no room for the words."""


class BettorView(Record, frozen=True, cache_hash=True):
    position: int
    name: str
    """An unnamed bettor has a stand-in, such as `Bettor 2`."""
    stake: str
    """`20`, or `20 + 20`, or `10 + —` for one who declined a split."""
    chip: Cents = 0
    """The opening stake, for the colour of the chip."""
    side_bets: tuple[SideBetView, ...] = ()
    marks: tuple[PayMark, ...] = ()
    """A game's view has none: `play.pay_marks.with_marks` adds them."""
    tone: Tone = "plain"
    """`warning` for a bet that must be changed before dealing."""
    selected: bool = False
    """The line being keyed is about this bettor."""
    tap: str = ""


class BoxView(Record, frozen=True, cache_hash=True):
    number: int
    bettors: tuple[BettorView, ...] = ()
    hands: tuple[HandView, ...] = ()
    active: bool = False
    title: str = ""
    """Beside the number: `Dealer`, `Pone`."""
    invitation: str = ""
    """`+ Bet`, where there is room for one more."""
    tap: str = ""
    sitter: str = ""
    """At a round table, the bettor in this seat."""
    deals: bool = False
    score: Cents | None = None
    """The sitter's counters so far. A game's view has none: `play.running_score` adds it."""


BoxCache: TypeAlias = dict[int, tuple[object, BoxView]]
"""By box: all that its last view was made from, and that view."""


class FeltView(Record, frozen=True, cache_hash=True):
    boxes: tuple[BoxView, ...]
    centre: tuple[HandView, ...]
    """On the dealer's side: the dealer's hand, and any cards that belong to no box."""
    motto: str
    """The line printed on the cloth."""
    banner: str = ""
    """Something about this round that all must see: `Void`, `Round 3 of 8: Blind`."""
    places: int = 0
    """The most bettors that the table takes. The layout goes by this, so that no key moves a box."""
    round_table: bool = False
    """The boxes are seats round a table. The dealer has one of them, and each has its result as a mark."""


class PayLine(Record, frozen=True, cache_hash=True):
    box: int
    who: str
    """The bettor's name or stand-in. Empty on a line that sums several bettors' losses."""
    action: str
    """`Pay 15`, `Take 25`, `Push`, `Give back 25`, `Paid 15`."""
    tone: Tone
    reason: str
    chips: str = ""
    """The chips to cut for a payment, `3×25 + 10 + 5`, and after a correction what it comes to in all."""
    stage: Stage = "due"
    place: str = ""
    """What the game calls the box: `Seat 3`."""
    hand: int = 1
    position: int = 1
    kind: str = "main"
    amount: Cents = 0
    """To the bettor, or below 0 from the bettor."""
    whole_stake: bool = False
    """The stake is simply taken or left, so the line may be summed with others like it."""
    verb: Verb = "settle"
    if_moved: tuple[tuple[str, str], ...] = ()
    """For each figure listed before an undo, what to do instead: `If you paid 25:`, `Pay 10 more`."""
    is_sentence: bool = False
    """The action names both people, as `Enzo pays Dora 20`, so it stands alone and is never summed."""


class PayList(Record, frozen=True, cache_hash=True):
    """What to pay and take, highest box first. `play.pay_sections` puts it under headings."""

    by_wager: tuple[PayLine, ...] = ()
    settled: bool = False
    last_round: bool = False
    """The next round's bets are being changed."""
    chips: tuple[Cents, ...] = ()
    """Those that payments are cut from. A game played for counters has none."""
    for_counters: bool = False
