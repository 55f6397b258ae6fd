"""The chapter on undo and Mend. Each slip is put right on the live table's keypad, key by key."""

from collections.abc import Sequence
from typing import NamedTuple

from msgspec.structs import replace

from tablemgr import cards, money
from tablemgr.errors import Refusal
from tablemgr.games import commands as c
from tablemgr.games.commands import AnyCommand
from tablemgr.games.prompt import DOT, ENTER, ESCAPE, MENU, UNDO
from tablemgr.games.taps import tapped_card
from tablemgr.i18n import _
from tablemgr.play.keypad import Keypad
from tablemgr.play.menus import LEFT_OUT, MEND, WRONG_CARD, box_key
from tablemgr.play.screen import Sound
from tablemgr.play.table import Table
from tablemgr.training.blackjack import cues
from tablemgr.training.blackjack.chapters.example import ChapterPage, ChapterPages, Example
from tablemgr.training.blackjack.situations import own_name
from tablemgr.training.session.classroom import Classroom
from tablemgr.training.session.tasks import Advice, Stop, TaskView, Verdict

_WRONG_STAKE = "1"


class ShownKey(NamedTuple):
    key: str
    why: str


class GuidedMend:
    """A round that was keyed wrongly. It takes only the key that it shows, or a touch on the wrong card."""

    entries, wants_undo = 1, True

    def __init__(
        self,
        example: Example,
        keyed: Sequence[AnyCommand],
        slip: Advice,
        keys: Sequence[ShownKey],
        closing: str,
        touch: int | None = None,
    ) -> None:
        """`touch` is the wrong card's place in its hand, if touching it may stand for the first keys."""
        room = example.room
        table = Table.begin(room.open().opening)
        for command in keyed:
            table.play(command)
        self.keypad = Keypad(table, own_name, room.chips, room.suits)
        self.verdict: Verdict | None = None
        self._slip, self._keys, self._closing = slip, tuple(keys), closing
        self._touch = None if touch is None else (example.spot, touch)
        self._at = 0

    def press(self, key: str) -> Sound:
        wanted = self._keys[self._at].key
        if key == ESCAPE and not self.keypad.line:
            raise Stop
        if key in (UNDO, ESCAPE) and self.keypad.line and self._keys[0].key == DOT:
            self._at = 0
            return self.keypad.press(ESCAPE).sound
        if not self._at and self._touch and tapped_card(key) == self._touch:
            self._at = len((DOT, *WRONG_CARD, "box"))
        elif key != wanted and (key, wanted) != (MENU, DOT):
            raise Refusal(_("Press {key} next").format(key=cues.key_names((wanted,))[0]), "key")
        sound, self._at = self.keypad.press(key).sound, self._at + 1
        if self._at == len(self._keys):
            view = TaskView(self.keypad.screen(), Advice(_("Well done"), (self._closing,), "pay"))
            self.verdict = Verdict(True, "", view, waits_for_enter=True)
        return sound

    def view(self) -> TaskView:
        key, why = self._keys[self._at]
        advice = replace(self._slip, lines=(*self._slip.lines, why), keys=cues.key_names((key,)))
        screen = replace(self.keypad.screen(), offer=None)
        if not self._at:  # the table's own prompt would ask for the next card
            screen = replace(screen, prompt=replace(screen.prompt, text=why, hint="", tone="warning"))
        return TaskView(screen, advice, next_key=key)


def _into_mend(choice: str, why: str) -> list[ShownKey]:
    return [
        ShownKey(DOT, _("Press the point, or touch More, to open the menu.")),
        ShownKey(MEND, _("Choose Mend.")),
        ShownKey(choice, why),
    ]


def _card_keys(example: Example, index: int) -> list[ShownKey]:
    state = example.room.open()
    for command in example.script[:index]:
        state = state.apply(command)
    keys = cues.keys_for(example.script[index], state, example.room.suits)
    return [ShownKey(key, _("Key the card that is really on the table.")) for key in keys]


def _with_hit(room: Classroom) -> Example:
    """Its box has 9, 4 and 5 and has stood, and the dealer is still to draw."""
    example = Example(room).dealt((9, 4, 5), (7, 10))
    example.play_boxes()
    return example


def _dealing_of(example: Example, value: int) -> tuple[int, cards.Card]:
    return next(
        (index, command.card)
        for index, command in enumerate(example.script)
        if isinstance(command, c.Deal) and cards.value(command.card) == value
    )


def _undo(room: Classroom) -> GuidedMend:
    one = _with_hit(room)
    index, card = _dealing_of(one, 5)
    slip = Advice(
        _("The last key was wrong"), (_("You dealt this card, but you keyed a 2."),), "warning", card
    )
    keys = [ShownKey(UNDO, _("Press − to take back the last entry.")), *_card_keys(one, index)]
    closing = _("That is undo. Use it when you see a slip at once.")
    return GuidedMend(one, [*one.script[:index], c.Deal(one.card(2))], slip, keys, closing)


def _wrong_card(room: Classroom) -> GuidedMend:
    one = _with_hit(room)
    index, card = _dealing_of(one, 4)
    keyed = [*one.script[:index], c.Deal(one.card(2)), *one.script[index + 1 :]]
    slip = Advice(
        _("An earlier card was wrong"), (_("You dealt this card, but you keyed a 2."),), "warning", card
    )
    keys = [
        *_into_mend(WRONG_CARD[1], _("Say what was wrong: a card.")),
        ShownKey(box_key(one.box), _("Choose the box.")),
        ShownKey("2", _("Choose the wrong card. It is the second.")),
        *_card_keys(one, index),
    ]
    closing = _("Only that card changed, and the later keys were kept. Touching a wrong card is a short cut.")
    return GuidedMend(one, keyed, slip, keys, closing, touch=1)


def _left_out(room: Classroom) -> GuidedMend:
    one = _with_hit(room)
    index, card = _dealing_of(one, 5)
    slip = Advice(
        _("A card was left out"), (_("You dealt this card, but you never keyed it."),), "warning", card
    )
    keys = [
        *_into_mend(LEFT_OUT, _("Say what was wrong: a card was left out.")),
        ShownKey(box_key(one.box), _("Choose the box.")),
        ShownKey("3", _("The card came before the Enter that ended the hand.")),
        *_card_keys(one, index),
    ]
    closing = _("The card is in its place, and the total is right again.")
    return GuidedMend(one, [*one.script[:index], *one.script[index + 1 :]], slip, keys, closing)


def _wrong_stake(room: Classroom) -> GuidedMend:
    one = _with_hit(room)
    keyed = [c.Bet(one.box, 1, one.name, room.least_stake()), *one.script[1:]]
    text = one.fill(_("{name} bet {bet}, but you keyed {wrong}."), wrong=money.show(room.least_stake()))
    keys = [
        *_into_mend(_WRONG_STAKE, _("Say what was wrong: a bet.")),
        ShownKey(str(one.box), _("Choose the box.")),
        *(ShownKey(key, _("Key the amount, then Enter.")) for key in (*money.plain(one.stake), ENTER)),
    ]
    closing = _("The bet is right, and no card had to be keyed again.")
    return GuidedMend(one, keyed, Advice(_("A bet was wrong"), (text,), "warning"), keys, closing)


def mending(room: Classroom) -> ChapterPages:
    yield ChapterPage(
        _("Everyone slips"),
        (
            _("Sometimes the screen will differ from the real table. The real table is always right."),
            _(
                "Undo takes back your last entry. Mend changes an earlier one,"
                " and keeps all that came after it."
            ),
            _("Try each one now. Press the key that is shown."),
        ),
    )
    yield _undo(room)
    yield _wrong_card(room)
    yield _left_out(room)
    if Example(room).stake > room.least_stake():
        yield _wrong_stake(room)
    yield ChapterPage(
        _("Always the point, then 5"),
        (
            _("The same menu mends a key too many, a wrong decision, or wrong insurance."),
            _("If a mend changes a payment, the list beside the table says what to give or take back."),
            _("If the wrong chips have already moved, call the supervisor before you touch them."),
            _("You may mend until the next round's first card. After that, call the supervisor."),
        ),
    )
