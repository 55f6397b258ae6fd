"""A copy of a round to change, on the table's own keypad. Nothing here is recorded."""

from collections import Counter
from collections.abc import Sequence

from msgspec.structs import replace

from tablemgr.cards import Card, label
from tablemgr.errors import Refusal
from tablemgr.games.commands import Deal, Script, Spot
from tablemgr.games.prompt import ESCAPE, MENU, UNDO, Prompt, PromptKey
from tablemgr.games.state import TIP_BET, Result, Wager
from tablemgr.games.taps import tapped_bettor, tapped_card
from tablemgr.games.view import Names
from tablemgr.i18n import _
from tablemgr.money import MINUS, USUAL_CHIPS, Cents
from tablemgr.play import menus
from tablemgr.play.events import Mended, Opened
from tablemgr.play.keyed_round import KeyedRound
from tablemgr.play.keypad import ANYWAY, Keypad
from tablemgr.play.pay_marks import with_marks
from tablemgr.play.payouts import all_due
from tablemgr.play.requests import Approve
from tablemgr.play.screen import Response, Screen
from tablemgr.play.table import Table
from tablemgr.records import Record

_MEND = (MENU, menus.WRONG_CARD[0])
_STAKE = "1"


class Side(Record, frozen=True):
    net: Cents | None = 0
    """None while a wager is undecided."""
    reason: str = ""


class WagerDifference(Record, frozen=True):
    who: str
    recorded: Side
    copy: Side

    @property
    def amount(self) -> Cents | None:
        if self.copy.net is None or self.recorded.net is None:
            return None
        return self.copy.net - self.recorded.net


def _dealt(script: Script) -> Counter[tuple[int, Card]]:
    return Counter((each.at.box, each.card) for each in script if isinstance(each, Deal) and each.at)


def _placed_by(result: Result, box: int, bettor: str) -> list[Wager]:
    return [wager for wager in result.players_wagers if (wager.box, wager.bettor) == (box, bettor)]


class WhatIf:
    """A changeable copy of a round, which takes keys. While it is complete, they go to its mend menu."""

    def __init__(self, keyed: KeyedRound, names: Names, chips: Sequence[Cents] = USUAL_CHIPS) -> None:
        if not keyed.state.started:
            raise Refusal(_("That round has no card yet"), "round")
        self._keyed, self._names = keyed, names
        self._table = Table.resume([Opened(keyed.number, keyed.opening), Mended(keyed.number, keyed.script)])
        self._keypad = Keypad(self._table, names, chips)
        self._first = self._table.shown.step
        self._refusal = ""
        self._open_mend_menu()

    @property
    def script(self) -> Script:
        return self._table.shown.script

    @property
    def changed(self) -> bool:
        return self.script != self._keyed.script

    @property
    def complete(self) -> bool:
        return self._table.shown.state.complete

    @property
    def misfit(self) -> str:
        """The cards on record that the copy has no place for."""
        step = self._table.shown.step
        unused = _dealt(self._keyed.script) - _dealt(step.script + step.held)
        if not unused:
            return ""
        text = _("On record, but not in the copy: {cards}.")
        name = self._keyed.game.spot_name
        return text.format(
            cards=", ".join(f"{label(card)} ({name(Spot(box))})" for box, card in unused.elements())
        )

    @property
    def resting(self) -> bool:
        """Whether the copy is complete and no change to it has been begun."""
        return self.complete and self._keypad.line == _MEND

    def _open_mend_menu(self) -> None:
        if self.complete and self._keypad.line in ((), (MENU,)):
            for key in (ESCAPE, *_MEND):
                self._keypad.press(key)

    def press(self, key: str) -> Response:
        keypad, before = self._keypad, self._table.shown.step
        if key == UNDO and (self.resting or not keypad.line):
            if before is self._first:
                return Response("refused")
            keypad.press(ESCAPE)
        elif self.resting and (tapped_card(key) or tapped_bettor(key)):
            keypad.press(menus.WRONG_CARD[1] if tapped_card(key) else _STAKE)
        response = keypad.press(key)
        if isinstance(response.request, Approve):
            response = keypad.perform(response.request.action)
        if response.sound == "refused" and keypad.can_waive:
            # A copy may break any rule that a dealer could have let pass.
            return self.press(ANYWAY)
        self._refusal = keypad.screen().refusal
        self._open_mend_menu()
        return Response(response.sound)

    def screen(self) -> Screen:
        screen = self._keypad.screen()
        screen = replace(screen, refusal=self._refusal, offer=None)
        # No chip moves in a copy, so it shows plain results and never a correction.
        step = self._table.shown.step
        felt = with_marks(self._table.game.view(step.state, self._names), all_due(step.result.wagers))
        return replace(
            screen, felt=felt, prompt=self._mend_prompt(screen.prompt) if self.resting else screen.prompt
        )

    def _mend_prompt(self, mends: Prompt) -> Prompt:
        labels = {
            _STAKE: _("A stake"),
            menus.WRONG_CARD[1]: _("A card"),
            menus.WRONG_DECISION: _("A decision"),
        }
        changes = tuple(
            replace(each, label=labels.get(each.key, each.label)) for each in mends.choices if each.enabled
        )
        undo = PromptKey(UNDO, _("Undo"), MINUS, self._table.shown.step is not self._first)
        return Prompt(
            _("What was different?"), hint=_("Or touch a card or a stake"), pad=changes, actions=(undo,)
        )

    def waiting_for(self) -> str:
        return "" if self.complete else self._table.shown.state.waiting_for()

    def differences(self) -> list[WagerDifference]:
        """The result on record beside the copy's, for each bettor and then the bank."""
        game, results = self._keyed.game, (self._keyed.result_so_far, self._table.shown.step.result)
        places = sorted({(w.box, w.position, w.bettor) for result in results for w in result.wagers})
        found = [
            WagerDifference(
                f"{game.spot_name(Spot(box))} · {game.bettor_name(self._names, bettor, box, position)}",
                *(self._side(result, _placed_by(result, box, bettor)) for result in results),
            )
            for box, position, bettor in places
        ]
        sides = (Side(None if any(w.net is None for w in r.wagers) else r.bank_net) for r in results)
        if any(TIP_BET in result.features for result in results):
            tips = ([wager for wager in result.wagers if wager.kind == TIP_BET] for result in results)
            found.append(WagerDifference(_("Bets for the dealer"), *map(self._side, results, tips)))
        bank = results[0].bank
        return [
            *found,
            WagerDifference((self._names(bank) or _("The bank")) if bank else _("The house"), *sides),
        ]

    def _side(self, result: Result, own: list[Wager]) -> Side:
        if any(wager.net is None for wager in own):
            return Side(None)
        reasons = (self._keyed.game.reason(wager, result, self._keyed.opening.terms) for wager in own)
        return Side(sum(wager.net or 0 for wager in own), "\n".join(reasons))
