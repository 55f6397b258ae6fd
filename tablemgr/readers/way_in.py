"""The one way in for every reader: its cards become keys at the keypad, or are held until they can."""

from collections.abc import Sequence
from typing import Protocol

from msgspec.structs import replace

from tablemgr import cards
from tablemgr.cards import Card
from tablemgr.errors import Refusal
from tablemgr.games import commands as c
from tablemgr.games import dialogue as d
from tablemgr.games.prompt import DOT, ESCAPE, MENU, PLUS, REDO, SLASH, UNDO, Prompt, PromptKey
from tablemgr.games.read_back import Phrase
from tablemgr.games.read_keys import card_read, read_key
from tablemgr.i18n import _, labelled, pgettext
from tablemgr.money import MINUS
from tablemgr.play import menus
from tablemgr.play.events import Mended, Played
from tablemgr.play.keyed_round import Step
from tablemgr.play.keypad import Keypad
from tablemgr.play.screen import Response, Screen, Sound
from tablemgr.play.words import discarded_text
from tablemgr.readers.held import HeldCard, HeldCards, as_script, held_text, read_in
from tablemgr.readers.messages import CardMessage
from tablemgr.readers.words import sentences
from tablemgr.records import Record

HELD_MENU = "held"
"""The key that opens the question about held cards, as a touch on them does."""


class _Host(Protocol):
    def press(self, key: str) -> Response: ...

    def screen(self) -> Screen: ...


class _Removal(Record, frozen=True):
    held: tuple[HeldCard, ...]
    burn: bool = False


class WayIn:
    """Stands in front of a keypad, and takes both its keys and a reader's cards.

    A card stops being held only once its reading's id stands in the table's script, or it is discarded.
    """

    def __init__(self, keypad: Keypad, held: HeldCards, host: _Host | None = None) -> None:
        """`host` takes the keys in the keypad's stead, as the school does to mark them."""
        self.keypad, self.held, self._host = keypad, held, host or keypad
        self.keyed_in_a_row = 0
        """Cards keyed since the reader last sent one."""
        self._asking: tuple[tuple[HeldCard, ...], tuple[str, ...]] | None = None
        """While the question about held cards stands: those that it is about, and the keys so far."""
        self._refusal = ""
        self._catching_up = False
        """The dealer has been asked to key the unattended cards, so none may now go by itself."""

    @property
    def waiting(self) -> tuple[HeldCard, ...]:
        """The held cards, less any in a line that is not yet finished, such as a show."""
        self._forget_placed()
        if not self.held.cards:
            return ()
        in_line = _readings(self.keypad.line)
        return tuple(each for each in self.held.cards if each.origin.id not in in_line)

    def _forget_placed(self) -> None:
        if self.held.cards:
            steps = self.keypad.table.shown.step, self.keypad.table.keyed.step
            self.held.remove({each.origin.id for step in steps for each in _standing(step)})

    def _save(self) -> None:
        self._forget_placed()
        self.held.save()

    # Cards

    def offer(self, message: CardMessage, *, attended: bool = True) -> Response:
        """Places or holds a card. While the dealer is not `attended` at the felt, it is only held."""
        self.keyed_in_a_row, card = 0, HeldCard.of(message)
        first = next(iter(self.waiting), None)
        is_again = first and first.paused and not first.declined and first.card == card.card
        if first and is_again and attended and self.has_room:
            return self._show_again(first)
        card = replace(card, unattended=not attended or any(each.unattended for each in self.waiting))
        self.held.cards += (card,)
        try:
            placed = self.place(arriving=card) if attended else None
        finally:
            self._save()
        if placed and (placed.sound == "refused" or placed.request or card not in self.waiting):
            return placed
        if card.declined:
            text = _("A card was not read: key it in its turn")
            said = Phrase(pgettext("read-back", "not read"), topic="alarm")
        else:
            text = _("{card} is held").format(card=cards.label(card.card))
            said = Phrase(pgettext("read-back", "held"))
        if first and attended and self.has_room:
            text = sentences(text, how_to_place(self.waiting[0].card))
        return Response("warning", warning=text, read_back=(said,))

    def _show_again(self, held: HeldCard) -> Response:
        """A dealer who undoes a card and then shows it again means one card. It is said, in case not."""
        response = self._pass_on(read_key(held.card, held.origin))
        text = _("{card} was shown again, and counts once").format(card=cards.label(held.card))
        response = _joined(Response("accepted", warning=text), response)
        return self.place(response) or response

    @property
    def has_room(self) -> bool:
        """Whether the prompt asks for a card that may be the next from the shoe. A mend's never is."""
        mending = self.keypad.line[:2] == (MENU, menus.MEND)
        return self._asking is None and not mending and self.keypad.prompt().pad == d.CARD_PAD

    def needs_key(self, card: HeldCard) -> bool:
        """Whether the card would stay held even with room. After a mend, an earlier card may be due."""
        if card.declined or card.paused or _is_mending(self.keypad.table.keyed.step):
            return True
        return card.unattended and (self._catching_up or _offers_decision(self.keypad.screen().prompt))

    def place(self, response: Response | None = None, arriving: HeldCard | None = None) -> Response | None:
        """Places held cards while there is room, and adds what that did to the response.

        It names them, since they land without the dealer's doing. A card just `arriving` needs no word.
        """
        before = self.waiting
        while (waiting := self.waiting) and not self.needs_key(waiting[0]) and self.has_room:
            if response and (response.sound == "refused" or response.request is not None):
                break
            response = _joined(response, self._pass_on(read_key(waiting[0].card, waiting[0].origin)))
        self._save()
        waiting = self.waiting
        next_needs_key = bool(waiting) and self.has_room
        self._catching_up = any(e.unattended for e in waiting) and (self._catching_up or next_needs_key)
        left = {each.origin.id for each in waiting}
        if response and (placed := [e for e in before if e.origin.id not in left and e != arriving]):
            news = _("Held cards placed: {cards}").format(cards=held_text(placed))
            how = how_to_place(waiting[0].card) if next_needs_key else ""
            return replace(response, warning=sentences(news, response.warning, how))
        return response

    # Keys

    def press(self, key: str) -> Response:
        self._refusal = ""
        waiting = self.waiting
        if waiting and (key == HELD_MENU or (*self.keypad.line, key) == (MENU, menus.BURN)):
            if self.keypad.line:
                self._pass_on(ESCAPE)
            self._asking = self.waiting, ()
            return Response("accepted")
        if self._asking:
            response = self._answer(key, *self._asking)
        else:
            response = self._key(self._for_held_card(key, waiting[0]) if waiting else key)
        return self.place(response) or response

    def _for_held_card(self, key: str, first: HeldCard) -> str:
        """A card's key stands for the first held card, if that was declined or is such a card."""
        if not (d.is_card(key) and self.has_room):
            return key
        keyed = d.card_of(key)
        if first.declined:
            return key if _is_mending(self.keypad.table.keyed.step) else read_key(keyed, first.origin)
        return read_key(first.card, first.origin) if cards.could_be(keyed, first.card) else key

    def _key(self, key: str) -> Response:
        table, line = self.keypad.table, self.keypad.line
        before = table.shown.step, table.keyed.step
        undone = table.undoable if key == UNDO and not line else None
        redone = table.redoable.undone[-1] if table.redoable else None
        if undone:
            # Saved first, so that no crash can fall between the undo and the holding.
            self._hold_again(undone.step, undone.step.before)
            self.held.save()
        response = self._pass_on(key)
        made = [step for step in (table.shown.step, table.keyed.step) if step not in before]
        if key in (UNDO, ESCAPE) or redone in made or response.sound == "refused":
            return response
        if made and line[:3] == (MENU, menus.MEND, menus.WRONG_DECISION):
            self._hold_again(before[0], table.shown.step)
        if MENU in (*line[:1], *self.keypad.line[:1]):
            return response
        self.keyed_in_a_row += any(map(_keys_a_card, made))
        keyed = not _readings((*line, key))
        if not any(map(_names_a_card, made)):
            if made or (self.keypad.line and not d.is_card(key)):
                self.held.set_paused(False)
        elif (first := next(iter(self.waiting), None)) and (first.paused or first.unattended) and keyed:
            # Whether that card replaces the held one or goes before it, only the dealer knows.
            text = response.warning or _("{card} is still held").format(card=cards.label(first.card))
            return replace(response, sound=_louder(response.sound, "warning"), warning=text)
        return response

    def _hold_again(self, before: Step, after: Step | None) -> None:
        """Holds the read cards that a change takes off the felt, and lets the dealer say what comes next."""
        stay = _standing(after)
        self.held.cards = (*(each for each in _standing(before) if each not in stay), *self.held.cards)
        self.held.set_paused(True)

    def _pass_on(self, key: str) -> Response:
        """Presses the key. A read card that it leaves neither recorded nor in the line is paused."""
        tried = _readings((*self.keypad.line, key))
        try:
            return self._host.press(key)
        finally:
            self.held.set_paused(True, tried - _readings(self.keypad.line))

    # Burning and discarding

    def _answer(self, key: str, held: tuple[HeldCard, ...], line: tuple[str, ...]) -> Response:
        if key in (UNDO, ESCAPE, DOT, MENU):
            self._asking = (held, line[:-1]) if key == UNDO and line else None
            return Response("undone")
        try:
            outcome = d.run(_ask_removal(held), (*line, key))
            self._asking = (held, (*line, key)) if isinstance(outcome, Prompt) else None
            return Response("accepted") if isinstance(outcome, Prompt) else self._remove(outcome)
        except Refusal as refusal:
            self._refusal = str(refusal)
            return Response("refused")

    def _remove(self, removal: _Removal) -> Response:
        if removal.burn:
            return self.keypad.perform(d.play(*(c.Burn(e.card, origins=(e.origin,)) for e in removal.held)))
        script = as_script(removal.held)
        self.keypad.table.discard(script)
        self.held.remove({each.origin.id for each in removal.held})
        said = Phrase(pgettext("read-back", "discarded"))
        return Response("undone", warning=discarded_text(script), read_back=(said,))

    # The screen

    def screen(self) -> Screen:
        screen = self._host.screen()
        if not (waiting := self.waiting):
            self._asking = None
            return screen
        prompt = screen.prompt
        if self._asking:
            held, line = self._asking
            asked = d.run(_ask_removal(held), line)
            assert isinstance(asked, Prompt)
            prompt = replace(asked, actions=(PromptKey(UNDO, _("Back"), MINUS),))
            return replace(screen, prompt=prompt, refusal=self._refusal, offer=None)
        if self.keypad.line == (MENU,):
            item = PromptKey(menus.BURN, _("Held cards"), menus.BURN)
            prompt = replace(prompt, choices=tuple(item if e.key == item.key else e for e in prompt.choices))
        elif self.needs_key(waiting[0]) and self.has_room:
            prompt = replace(prompt, hint=how_to_place(waiting[0].card), tone="warning")
        return replace(screen, prompt=prompt, refusal=self._refusal or screen.refusal)


def how_to_place(card: Card) -> str:
    if card == cards.FACE_DOWN:
        return _("Key the card that was not read")
    text = _("{key} puts the held {card} here")
    return text.format(key=d.key_of(card), card=cards.label(card))


def _ask_removal(held: tuple[HeldCard, ...]) -> d.Asking[_Removal]:
    first = cards.label(held[0].card)
    options: list[tuple[str, str, _Removal | None]] = [
        (PLUS, _("Burn {card}: it left the shoe").format(card=first), _Removal(held[:1], burn=True)),
        (SLASH, _("Discard a false reading"), None if held[1:] else _Removal(held)),
    ]
    text = labelled(_("Held cards"), held_text(held))
    if removal := (yield from d.choose(text, options, _("+ burns, / discards, − goes back"))):
        return removal
    each = [(cards.label(one.card), _Removal((one,))) for one in held]
    return (yield from d.choose_from(_("Discard which?"), [(_("All of them"), _Removal(held)), *each]))


def _offers_decision(prompt: Prompt) -> bool:
    """Whether a key other than a card's could come next, such as the Enter that ends the hand."""
    return any(each.enabled and each.key not in (MENU, UNDO, REDO) for each in prompt.actions)


def _standing(step: Step | None) -> list[HeldCard]:
    return read_in(step.script + step.held) if step else []


def _readings(keys: Sequence[str]) -> set[str]:
    return {found[1].id for key in keys if (found := card_read(key))}


def _is_mending(step: Step) -> bool:
    """Whether a mend has gone back in the round, so that the card due may have left the shoe long ago."""
    if step.held or step.state.phase != "dealing":
        return bool(step.held)
    mended = (one.before for one in step.back() if isinstance(one.event, Mended) and one.before)
    return any(one.state.phase not in ("dealing", "staking") for one in mended)


def _names_a_card(step: Step) -> bool:
    own = step.event.commands[:1] if isinstance(step.event, Played) else ()
    return any(card != cards.FACE_DOWN for command in own for card, _origin in c.cards_of(command))


def _keys_a_card(step: Step) -> bool:
    """Whether the step's card was keyed though it could have been read."""
    if not (isinstance(step.event, Played) and step.before and _names_a_card(step)):
        return False
    return not step.event.commands[0].origins and not _is_mending(step.before)


def _louder(one: Sound, other: Sound) -> Sound:
    """The first sound, unless that only says that a key was accepted."""
    return other if one == "accepted" else one


def _joined(first: Response | None, then: Response) -> Response:
    """One response for a key and the card that it made room for."""
    if first is None:
        return then
    return Response(
        _louder(then.sound, first.sound),
        then.request,
        sentences(first.warning, then.warning),
        (*first.read_back, *then.read_back),
    )
