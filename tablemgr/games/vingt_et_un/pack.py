"""The pack through one round. It may run out, and a face-down card is checked only when it is shown."""

from msgspec.structs import replace

from tablemgr.cards import FACE_DOWN, Card
from tablemgr.games.shoe import Shoe
from tablemgr.records import Record


class RoundPack(Record, frozen=True):
    shoe: Shoe
    dealt: tuple[Card, ...] = ()
    """This round's cards, burns included. A card's index here is its place."""
    gathered: int = 0
    """How many of `dealt` have gone back into the pack."""
    spent: tuple[tuple[Shoe, range], ...] = ()
    """This round's earlier packs, each with the places that count against it."""

    def shuffled(self, *, gather: bool = False) -> "RoundPack":
        """A new pack of every card but those of this round; with `gather`, of those too."""
        spent = (*self.spent, (self.shoe, range(self.gathered, len(self.dealt))))
        gathered = len(self.dealt) if gather else self.gathered
        return RoundPack(self.shoe.shuffled(self.dealt[gathered:]), self.dealt, gathered, spent)

    @property
    def ready(self) -> "RoundPack":
        """The pack to draw from: this one, or the pone's gathered cards once it is empty."""
        return self.shuffled() if self.shoe.left <= 0 else self

    def draw(self, card: Card, waive: tuple[str, ...]) -> "RoundPack":
        pack = self.ready
        return replace(pack, shoe=pack.shoe.draw(card, waive), dealt=(*pack.dealt, card))

    def turn(self, place: int, card: Card, waive: tuple[str, ...]) -> "RoundPack":
        """Names a face-down card, which must fit every pack that has been without it."""

        def named(shoe: Shoe, places: range) -> Shoe:
            if place not in places:
                return shoe
            drawn = {**shoe.drawn, FACE_DOWN: shoe.drawn[FACE_DOWN] - 1}
            return replace(shoe, drawn={key: n for key, n in drawn.items() if n}).draw(card, waive)

        return replace(
            self,
            spent=tuple((named(shoe, places), places) for shoe, places in self.spent),
            shoe=named(self.shoe, range(self.gathered, len(self.dealt))),
            dealt=(*self.dealt[:place], card, *self.dealt[place + 1 :]),
        )
