"""The live table's people: shows who has no bet, and carries out what the menu asks about them."""

from collections.abc import Callable, Sequence
from functools import partial
from typing import TypeAlias

from msgspec.structs import replace

from tablemgr.games.away import with_kept_boxes
from tablemgr.games.commands import Bet
from tablemgr.games.prompt import ENTER, MENU, REDO, STAR, UNDO
from tablemgr.i18n import _
from tablemgr.money import show
from tablemgr.pit.shift import Shift
from tablemgr.play import people
from tablemgr.play.events import Played
from tablemgr.play.keyed_round import Step
from tablemgr.play.keypad import Keypad
from tablemgr.play.requests import Extra
from tablemgr.play.screen import Response, Screen
from tablemgr.store.house import House
from tablemgr.store.rows import Movement
from tablemgr.store.text.timeline import joined
from tablemgr.store.text.words import MOVEMENT_KINDS

PeopleRequest: TypeAlias = (
    people.BuyIn | people.Tip | people.ColourUp | people.SitOut | people.LeaveTable | people.TakeBack
)
_PEOPLE_MENU = (MENU, ENTER)


class ShiftKeypad(Keypad):
    """An open shift's keypad, which knows who is sitting out or waiting to bet."""

    def __init__(self, shift: Shift, house: House, extras: Sequence[Extra]) -> None:
        super().__init__(
            shift.table, shift.name_of, house.chips, house.suits_required, extras, confirms_touch=True
        )
        self.context = replace(
            self.context,
            away=shift.people.away,
            last_movement=lambda: movement_text(shift, shift.people.last_movement()),
        )
        self._shift, self._changes = shift, shift.float.changes
        self._movements_after: dict[str, Step | None] = {}
        """By movement, the step that an undo would have taken back when it was recorded."""
        self._undone_leavings: dict[Step, Movement] = {}

    def press(self, key: str) -> Response:
        self._note_movement()
        in_menu = self.line[:2] == _PEOPLE_MENU
        undoable = self.table.undoable if key == UNDO else None
        redoable = self.table.redoable if key in (REDO, STAR) else None
        response = super().press(key)
        if undoable and (undone := self.table.redoable) and undone.undone[-1] is undoable.step:
            return self._after_undo(undoable.step, response)
        if leaving := self._undone_leavings.pop(self.table.keyed.step, None):  # it has been redone
            name = self._shift.name_of(leaving.bettor) or _("The bettor")
            return replace(response, request=people.LeaveTable(leaving.bettor, name, leaving.amount))
        if (
            redoable
            and self.table.keyed.step is redoable.undone[-1]
            and (warning := self._leaving_not_redone())
        ):
            return replace(response, sound="warning", warning=warning)
        # The point is next to Enter, and the bets or cards keyed after that slip would fit this menu.
        opened_or_ended = self.line == _PEOPLE_MENU or (in_menu and not self.line)
        if response.sound in ("accepted", "warning") and (
            opened_or_ended or isinstance(response.request, PeopleRequest)
        ):
            return replace(response, sound="people")
        return response

    def _leaving_not_redone(self) -> str:
        """Only the keypad that undid a leaving knows that its step was one, and not a sitting out."""
        step = self.table.keyed.step
        commands = step.event.commands if isinstance(step.event, Played) else ()
        gone = {each.bettor for each in commands if isinstance(each, Bet) and not each.amount}
        if not (leaving := self._shift.people.voided_leaving(gone)):
            return ""
        text = _("Not redone: “{entry}”. To record it again: . Enter 8")
        return text.format(entry=movement_text(self._shift, leaving))

    def _note_movement(self) -> None:
        """Notes where in the round a movement was recorded, at the first key after it."""
        if self._changes != self._shift.float.changes:
            self._changes, keyed = self._shift.float.changes, self.table.undoable
            last = self._shift.people.last_movement()
            if last and last.id not in self._movements_after:
                self._movements_after[last.id] = keyed.step if keyed else None

    def _after_undo(self, step: Step, response: Response) -> Response:
        """Warns if the undo may have been meant for a buy-in or a tip that was recorded after that step."""
        if leaving := self._shift.people.undone_leaving():
            self._undone_leavings[step] = leaving
        elif step in self._movements_after.values():
            last = self._shift.people.last_movement()
            if last and self._movements_after.get(last.id) is step:
                text = _("− undid the key before “{entry}”. To take that back instead: * and then . Enter 9")
                warning = text.format(entry=movement_text(self._shift, last))
                return replace(response, sound="warning", warning=warning)
        return response

    def screen(self) -> Screen:
        screen = super().screen()
        if not (away := self.context.away()):
            return screen
        felt, facts = with_kept_boxes(screen.felt, away, self.context.names)
        return replace(screen, felt=felt, facts=(*screen.facts, *facts))


def movement_text(shift: Shift, movement: Movement | None) -> str:
    if movement is None:
        return ""
    return joined(
        _(MOVEMENT_KINDS[movement.kind]), show(movement.amount), shift.name_of(movement.bettor) or ""
    )


def voided_text(shift: Shift, movement: Movement | None) -> str:
    return _("Taken back: {entry}").format(entry=movement_text(shift, movement))


def write_for(shift: Shift, request: PeopleRequest) -> tuple[Callable[[], object], str]:
    """The write that a request asks for, and what to tell the dealer once it is made."""
    match request:
        case people.BuyIn(amount, bettor, box):
            news = _("Buy-in of {amount} recorded").format(amount=show(amount))
            return partial(shift.people.buy_in, amount, bettor, box), news
        case people.Tip(amount):
            return partial(shift.float.tip, amount), _("Tip of {amount} recorded").format(amount=show(amount))
        case people.ColourUp(amount, bettor):
            news = _("Colour-up of {amount} recorded").format(amount=show(amount))
            return partial(shift.float.colour_up, amount, bettor), news
        case people.SitOut(bettor, name):
            news = _("{name} sits out. The next bet in that place brings them back.").format(name=name)
            return partial(shift.people.sit_out, bettor), news
        case people.LeaveTable(bettor, name, chips):
            news = _("{name} leaves with {amount}").format(name=name, amount=show(chips))
            return partial(shift.people.leave, bettor, chips), news
        case people.TakeBack():
            last = shift.people.last_movement()
            assert last is not None
            return partial(shift.people.take_back, last.id), voided_text(shift, last)
