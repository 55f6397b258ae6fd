"""Turns keys into entries at a table, and the table into a `Screen`."""

import secrets
from collections.abc import Callable, Sequence
from functools import partial
from typing import TypeAlias

from msgspec.structs import replace

from tablemgr.errors import Refusal, Unreadable
from tablemgr.games import commands as c
from tablemgr.games import dialogue as d
from tablemgr.games.dialogue import Context, Dialogue, Mend, MenuItem, NameBettor, Play, Request
from tablemgr.games.prompt import DOT, ESCAPE, MENU, PLUS, REDO, STAR, UNDO, KeyHelp, Prompt, PromptKey
from tablemgr.games.shoe import SHOE_RULE
from tablemgr.games.taps import tapped_bettor, tapped_card
from tablemgr.games.view import FeltView, Names
from tablemgr.games.words import command_text, nobody
from tablemgr.i18n import _
from tablemgr.money import MINUS, USUAL_CHIPS, Cents
from tablemgr.play import mending, menus
from tablemgr.play.keyed_round import KeyedRound, Step
from tablemgr.play.origins import with_origins
from tablemgr.play.read_back import read_back, requested, undone
from tablemgr.play.repeat import Repeat
from tablemgr.play.requests import Approve, Change, Extra, Intervene
from tablemgr.play.screen import Response, Screen, Sound
from tablemgr.play.table import Table, flag_for
from tablemgr.play.views import TableViews
from tablemgr.play.words import dropped_text, moved_text, rereading_text, step_text

Line: TypeAlias = tuple[str, ...]

ANYWAY = "anyway"
NEW_SHOE = "new-shoe"  # begins the line while that question stands


def new_bettor() -> str:
    return secrets.token_hex(6)


class Keypad:
    def __init__(
        self,
        table: Table,
        names: Names = nobody,
        chips: Sequence[Cents] = USUAL_CHIPS,
        suits: bool = False,
        extras: Sequence[Extra] = (),
        new_bettor: Callable[[], str] = new_bettor,
        confirms_touch: bool = False,
        reader: str = "",
    ) -> None:
        self.table, self.chips, self.extras = table, chips, extras
        self.context = Context(names, new_bettor, suits, confirms_touch, tuple(chips))
        self._views = TableViews(reader)
        self._help: tuple[object, KeyHelp] = None, ()
        self._line: Line = ()
        self._repeat = Repeat()
        self._refusal = ""
        self._notice = ""
        self._refused: tuple[Change, str] | None = None
        """The last change refused by a rule that can be waived, and that rule."""
        self._seen = table.keyed.step

    @property
    def line(self) -> Line:
        """The keys of an entry not yet finished."""
        self._drop_stale_line()
        return self._line

    @property
    def can_waive(self) -> bool:
        """Whether what was last refused can be recorded anyway."""
        return self._refused is not None

    def press(self, key: str) -> Response:
        return self._respond(partial(self._press, key))

    def perform(self, change: Change) -> Response:
        """Makes a change that did not come straight from a key, such as one that has just been approved."""
        return self._respond(partial(self._perform, change))

    def _respond(self, act: Callable[[], Response]) -> Response:
        self._drop_stale_line()
        self._repeat.follow(self._line, refused=bool(self._refusal))
        self._refusal = ""
        try:
            return act()
        except (Refusal, Unreadable) as error:
            self._refusal = self.table.game.with_names(str(error), self.table.state, self.context.names)
            return Response("refused")

    def _drop_stale_line(self) -> None:
        """Forgets a half-keyed line once the table has changed, perhaps from elsewhere."""
        if self._seen is not self.table.keyed.step:
            self._seen, self._line, self._refused, self._notice = self.table.keyed.step, (), None, ""

    # Keys

    def _press(self, key: str) -> Response:
        key = self._meaning(key)
        self._repeat.check(self._line, key)
        if key == UNDO and self._repeat.can_undo(self._line):
            response = self._undo()
            self._line = self._repeat.undone()
            return response
        if key == ESCAPE or (key == UNDO and self._line) or (key == MENU and self._line[:1] == (MENU,)):
            self._line = self._line[:-1] if key == UNDO else ()
            return Response("undone")
        if key in (UNDO, REDO):
            return self._undo() if key == UNDO else self._redo()
        if key == ANYWAY:
            return self._act(self._waived())
        line = self._line_with(key)
        self._line = self._repeat.if_refused(self._line, key)
        outcome = self._run(line)
        if isinstance(outcome, Prompt):
            self._line = line
            if outcome.repeats:
                self._repeat = Repeat(line)
            if line[0] != MENU and line[0] != NEW_SHOE:
                self._refused = None
            return Response("accepted")
        return self._act(with_origins(outcome, line))

    def _meaning(self, key: str) -> str:
        """A dot opens the menu and a star redoes, wherever the prompt has no other use for them."""
        if key not in (DOT, STAR):
            return key
        prompt = self.prompt()
        if any(button.key == key for button in (*prompt.pad, *prompt.actions, *prompt.choices)):
            return key
        return MENU if key == DOT else key if self._line else REDO

    def _line_with(self, key: str) -> Line:
        if key == MENU:
            return (MENU,)
        if self._line[:1] != (MENU,) and tapped_card(key):
            return (MENU, *menus.WRONG_CARD, key)
        if self._line[:1] != (MENU,) and tapped_bettor(key):
            return (*self._repeat.line, key)
        return (*self._line, key)

    def _run(self, line: Line) -> Prompt | d.Action:
        try:
            return self._run_dialogue(line)
        except Refusal:
            # Where the game has no use for a touch on a bettor, it asks for the name.
            place = tapped_bettor(line[0]) if len(line) == 1 else None
            for box, position, bettor in self.table.seated() if place else ():
                if (box, position) == place:
                    return Request(NameBettor(bettor, box, position))
            raise

    def _run_dialogue(self, line: Line) -> Prompt | d.Action:
        if line[:1] == (MENU,):
            dialogue, line = d.menu(_("More"), self._menu()), line[1:]
        elif line[:1] == (NEW_SHOE,):
            dialogue, line = self._new_shoe(), line[1:]
        else:
            dialogue = self.table.game.keys(self.table.state, self.context)
        return d.run(dialogue, line)

    def prompt(self) -> Prompt:
        prompt = self._run_dialogue(self.line)
        assert isinstance(prompt, Prompt)
        return prompt

    def _menu(self) -> list[MenuItem]:
        table = self.table
        return [
            *table.game.menu(table.state, self.context),
            *menus.common_items(table, self.context),
            MenuItem(
                "9", _("Record it anyway"), lambda: d.at_once(self._waived()), self._refused is not None
            ),
            *(extra(table, self.context) for extra in self.extras),
        ]

    def _new_shoe(self) -> Dialogue:
        assert self._refused is not None
        _item, question, answer = self.table.game.shuffle_words(self.table.state)
        options: list[tuple[str, str, d.Action]] = [
            (PLUS, answer, Play((c.Shuffle(), *self._refused[0].commands))),
            (STAR, _("No, but that is the card: record it"), self._waived()),
        ]
        return d.choose(question, options, _("+ for yes, − if it was the wrong key"))

    def _waived(self) -> d.Action:
        if self._refused is None:
            raise Refusal(_("Nothing has been refused"), "key")
        change, rule = self._refused
        *others, last = change.commands
        change = replace(change, commands=(*others, replace(last, waive=(*last.waive, rule))))
        if flag_for(change.commands[-1]) == "remedy":
            what = command_text(self.table.state.routed(last), wording=self.table.game.wording)
            return Request(Approve(change, what))
        return Request(change) if isinstance(change, Intervene) else change

    # Changes

    def _act(self, action: d.Action) -> Response:
        if not isinstance(action, Request):
            return self._perform(action)
        if isinstance(action.what, Intervene):
            return self._perform(action.what)
        self._line = ()
        return Response("accepted", action.what, read_back=requested(action.what, self.table))

    def _perform(self, change: Change) -> Response:
        table, before = self.table, self.table.shown.step
        changed = table.keyed if isinstance(change, Play) else table.mendable or table.keyed
        # A refused line is over: the next keys begin another, as a typist who is not looking expects.
        self._line, self._refused = self._repeat.line, None
        try:
            if isinstance(change, Mend):
                dropped = table.mend(change)
            else:
                dropped = (table.play if isinstance(change, Play) else table.intervene)(*change.commands)
        except Refusal as refusal:
            if refusal.waivable and change.commands:
                self._refused = change, refusal.rule
                if refusal.rule == SHOE_RULE and isinstance(change, Play):
                    self._line = (NEW_SHOE,)
            raise
        self._drop_stale_line()
        self._notice = dropped_text(dropped, table.game.wording) if dropped else ""
        sound = self._sound(before, change)
        if self._repeat.line and not any(isinstance(each, c.Start) for each in change.commands):
            self._line, sound = self._repeat.entered(), "quick-stake"
        phrases = read_back(self._now(changed), self.context.names, change.commands)
        if isinstance(change, Play) and change.warning:
            return Response("warning", warning=change.warning, read_back=phrases)
        moved = moved_text(table.shown.step, self.context.names) if sound == "settled" else ""
        doubt = rereading_text(table.shown.step) if isinstance(change, Mend) else ""
        request = change.then if isinstance(change, Play) else None
        return Response(sound, request, ". ".join(filter(None, (doubt, self._notice, moved))), phrases)

    def _now(self, changed: KeyedRound) -> KeyedRound:
        """That round after its change, which may have ended it."""
        return self.table.keyed if self.table.number == changed.number else self.table.shown

    def _sound(self, before: Step, change: Change) -> Sound:
        now = self.table.shown.step
        if now is before:
            return "accepted"
        if now.state.complete and not now.state.unacknowledged:
            return "settled"
        if now.opening is before.opening and _naturals(now) > _naturals(before):
            return "blackjack"
        if now.opening is before.opening and _busts(now) > _busts(before):
            return "bust"
        ends_hand = any(isinstance(command, c.Stand | c.Acknowledge) for command in change.commands)
        return "next-hand" if ends_hand else "accepted"

    def _undo(self) -> Response:
        step = self.table.undo()
        self._drop_stale_line()
        self._notice = _("Undone: {what}").format(what=step_text(step, self.context.names))
        return Response("undone", read_back=undone())

    def _redo(self) -> Response:
        changed, step = self.table.redoable, self.table.redo()
        assert changed is not None
        self._drop_stale_line()
        self._notice = _("Redone: {what}").format(what=step_text(step, self.context.names))
        return Response("accepted", read_back=read_back(self._now(changed), self.context.names))

    # The screen

    def screen(self) -> Screen:
        self._drop_stale_line()
        table, names, shown = self.table, self.context.names, self.table.shown
        prompt = self._with_buttons(self.prompt())
        felt = self._views.felt(table, names, self._line, refused=self._refused is not None)
        latest = table.keyed if table.keyed.step.before else shown
        offered = self._refused and self._line in ((), self._repeat.line)
        return Screen(
            _highlighted(felt, *prompt.about) if prompt.about else felt,
            self._views.pays(table, names, self.chips),
            prompt,
            (*table.game.facts(table.state), _("Round {number}").format(number=table.number)),
            self._notice or step_text(latest.step, names),
            self._refusal,
            PromptKey(ANYWAY, _("Record anyway"), ". 9") if offered else None,
            self._key_help(),
        )

    def _key_help(self) -> KeyHelp:
        terms = self.table.terms
        if terms is not self._help[0]:
            self._help = terms, self.table.game.key_help(terms.settings)
        return self._help[1]

    def _with_buttons(self, prompt: Prompt) -> Prompt:
        actions = [replace(button, enabled=self._allows(button.key)) for button in prompt.actions]
        if not self._line and all(button.key != DOT for button in actions):
            actions.append(PromptKey(MENU, _("More"), DOT))
        if self._line:
            back = _("Undo") if self._repeat.can_undo(self._line) else _("Back")
            actions.append(PromptKey(UNDO, back, MINUS))
        else:
            actions.append(PromptKey(UNDO, _("Undo"), MINUS, self.table.undoable is not None))
            actions.append(PromptKey(REDO, _("Redo"), STAR, self.table.redoable is not None))
        return replace(prompt, actions=tuple(actions))

    def _allows(self, key: str) -> bool:
        """Whether a key's button is enabled: the rules accept it, or it is a stake that can be waived."""
        try:
            outcome = self._run_dialogue((*self._line, key))
            if isinstance(outcome, Play):
                mending.apply_all(self.table.state, outcome.commands)
        except Refusal as refusal:
            return refusal.waivable and (bool(self._line) or not self.table.state.started)
        except Unreadable:
            return False
        return True


def _naturals(step: Step) -> int:
    return sum(hand.natural for hand in step.result.hands)


def _busts(step: Step) -> int:
    return sum(hand.total > 21 for hand in step.result.hands)


def _highlighted(felt: FeltView, number: int, position: int) -> FeltView:
    """Lights the box and the bettor that the line is about."""
    boxes = tuple(
        replace(
            box,
            active=box.number == number,
            bettors=tuple(
                replace(b, selected=(box.number, b.position) == (number, position)) for b in box.bettors
            ),
        )
        for box in felt.boxes
    )
    return replace(felt, boxes=boxes)
