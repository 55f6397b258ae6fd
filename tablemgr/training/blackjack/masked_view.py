"""The felt as a real table shows it: cards and stakes, with no total called and no result given."""

from collections.abc import Collection

from msgspec.structs import replace

from tablemgr import games
from tablemgr.games.base import Round
from tablemgr.games.commands import DEALER, Spot
from tablemgr.games.state import Wager
from tablemgr.games.view import BettorView, BoxView, FeltView, HandView, Names
from tablemgr.i18n import pgettext
from tablemgr.play.payouts import all_due
from tablemgr.play.views import with_marks

BARE_CLOTH = FeltView((), (), "")


def masked(
    state: Round,
    names: Names,
    spot: Spot | None = None,
    position: int = 0,
    *,
    settled: Collection[Wager] = (),
    totals: bool = False,
) -> FeltView:
    """The felt with a hand and a bettor lit. Only the `settled` wagers show their results."""
    game = games.game(state.opening.terms.game)
    felt = game.view(state, names)

    def hand(view: HandView, at: Spot, several: bool) -> HandView:
        caption = (
            pgettext("the bank's hand", "Dealer") if at == DEALER else "?" if at == spot and several else ""
        )
        # A round game's captions say whose cards they are, and what was called.
        if totals or not game.house_banked:
            caption = view.caption
        return HandView(view.cards, caption, "active" if at == spot else "plain", doubled=view.doubled)

    def bettor(view: BettorView, box: int) -> BettorView:
        selected = spot is not None and (box, view.position) == (spot.box, position)
        return replace(view, marks=(), selected=selected, tap="")

    boxes = tuple(
        BoxView(
            box.number,
            tuple(bettor(view, box.number) for view in box.bettors),
            tuple(hand(view, Spot(box.number, n), len(box.hands) > 1) for n, view in enumerate(box.hands, 1)),
            active=spot is not None and spot.box == box.number,
            title=box.title,
        )
        for box in felt.boxes
    )
    centre = tuple(hand(view, DEALER, False) for view in felt.centre)
    return with_marks(replace(felt, boxes=boxes, centre=centre), all_due(settled))


def unmasked(state: Round, names: Names, spot: Spot | None = None, position: int = 0) -> FeltView:
    """The felt with every total and every decided wager's result."""
    decided = [wager for wager in state.result().wagers if wager.net is not None]
    return masked(state, names, spot, position, settled=decided, totals=True)
