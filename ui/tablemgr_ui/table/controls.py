"""The prompt bar and the row of touch keys."""

from collections.abc import Iterator, Sequence
from functools import lru_cache

from PySide6.QtWidgets import QWidget

from tablemgr.games.prompt import UNDO, Prompt, PromptKey
from tablemgr.games.read_back import Phrase
from tablemgr.games.view import Tone
from tablemgr.i18n import _
from tablemgr_ui.felt.canvas import Area, Canvas, Part, Shape
from tablemgr_ui.felt.pieces import BLACK, PAPER, RED
from tablemgr_ui.felt.shapes import Plate, label, scaled, width_of, words, wrapped
from tablemgr_ui.system.theme import Palette, theme

_SLOTS = 6


class Control(Canvas):
    unit = 1.0

    def u(self, length: float) -> int:
        return round(length * self.unit)


@lru_cache(maxsize=8)
def _prompt_frame(
    whole: Area,
    tone: Tone,
    links: tuple[PromptKey, ...],
    offer: PromptKey | None,
    palette: Palette,
    unit: float,
) -> Part:
    u = scaled(unit)
    shapes: list[Shape] = [Plate(whole, u(10), palette.wash(tone), palette.ink(tone), max(u(1), 1))]
    taps, right = [], whole.right - u(4)
    for link in reversed((offer,) if offer else links):
        text = f"{link.label}   {link.caption}".strip() if offer else link.label
        wide = max(width_of(text, u(14), True) + u(24) if offer else width_of(text, u(13)) + u(16), u(52))
        area = Area(right - wide, u(4), wide, whole.h - u(8))
        if offer:
            shapes.append(Plate(area, u(7), palette.accent_fill))
            shapes.append(words(area, text, u(14), palette.on_accent, bold=True, align="centre"))
        else:
            for line, top in ((text, u(9)), (link.caption, u(27))):
                shapes.append(
                    words(area._replace(y=top, h=u(18)), line, u(13), palette.muted, align="centre")
                )
        taps.append((area._replace(y=0, h=whole.h), link.key))
        right = area.x
    return Part(shapes, taps)


@lru_cache(maxsize=8)
def _read_back_plate(phrase: Phrase, area: Area, palette: Palette, unit: float) -> Part:
    u = scaled(unit)
    inner = area.inset(u(10), 0)
    places = phrase.about.replace(", ", " · ").split(" · ") if phrase.about else []
    wide = min(max((width_of(place, u(15)) for place in places), default=0), inner.w // 2)
    shapes: list[Shape] = [Plate(area, u(7), palette.window, palette.line)]
    for row, place in enumerate(places):
        high = (area.h - u(8)) // len(places)
        shapes.append(
            words(Area(inner.x, area.y + u(4) + row * high, wide, high), place, u(15), palette.text)
        )
    rest = inner._replace(x=inner.x + wide + u(8), w=inner.w - wide - u(8))
    shapes.append(words(rest, phrase.shown, u(34), palette.text, bold=True, align="right", least=0.35))
    return Part(shapes)


@lru_cache(maxsize=256)
def _prompt_line(prompt: Prompt, room: Area, palette: Palette, unit: float) -> Part:
    u = scaled(unit)
    keyed = width_of(prompt.line, u(23), True) + u(32) if prompt.line else 0
    hinted = width_of(prompt.hint, u(14)) + u(18) if prompt.hint else 0
    below = bool(hinted) and width_of(prompt.text, u(23), True) + keyed + hinted > room.w
    line = room._replace(y=u(3), h=u(30)) if below else room
    size, ink = u(20 if below else 23), palette.ink(prompt.tone)
    text = words(line._replace(w=line.w - keyed), prompt.text, size, ink, bold=True, least=0.6)
    shapes: list[Shape] = [text]
    x = text.area.right + u(12)
    if keyed:
        field = Area(x, line.y + line.h // 2 - size * 3 // 4, keyed - u(12), size * 3 // 2)
        shapes.append(Plate(field, u(6), palette.window, ink))
        shapes.append(words(field, prompt.line, size, palette.text, bold=True, align="centre"))
        x += keyed
    if below:
        shapes.append(words(room._replace(y=u(32), h=u(18)), prompt.hint, u(13), palette.muted))
    elif hinted:
        shapes.append(words(Area(x + u(6), u(2), room.right - x, room.h), prompt.hint, u(14), palette.muted))
    return Part(shapes)


class PromptBar(Control):
    """What the table asks for, and the read-back. A message, such as a refusal, takes the room of both."""

    def __init__(self, parent: QWidget) -> None:
        super().__init__(_("Prompt"), parent)
        self.prompt, self.message = Prompt(""), ""
        self._tone: Tone = "take"
        self.offer: PromptKey | None = None
        self.read_back: Phrase | None = None
        self.links: tuple[PromptKey, ...] = ()

    def show_prompt(self, prompt: Prompt, message: str, tone: Tone, offer: PromptKey | None) -> None:
        self.prompt, self.message, self._tone, self.offer = prompt, message, tone, offer
        self.setAccessibleDescription(message or prompt.text)
        self.recompose()

    def compose(self) -> Sequence[Part]:
        palette, prompt, u = theme.palette, self.prompt, self.u
        whole, tone = Area(0, 0, self.width(), self.height()), self._tone if self.message else prompt.tone
        frame = _prompt_frame(whole, tone, self.links, self.offer, palette, self.unit)
        right = min([whole.right, *(area.x for area, _key in frame.taps)])
        plates = []
        if self.read_back and not self.message:
            wide = min(u(290), whole.w // 4)
            right -= wide + u(4)
            plates = [
                _read_back_plate(self.read_back, Area(right, u(3), wide, whole.h - u(6)), palette, self.unit)
            ]
        room = Area(u(16), 0, right - u(24), whole.h)
        if self.message:
            return [frame, Part(self._message_shapes(room))]
        return [frame, _prompt_line(prompt, room, palette, self.unit), *plates]

    def _message_shapes(self, room: Area) -> Iterator[Shape]:
        palette, u = theme.palette, self.u
        lines = wrapped(self.message, room.w, u(16), 2, True)
        upper, lower = room._replace(y=u(5), h=u(24)), room._replace(y=u(29), h=u(19))
        size = u(18 if len(lines) == 1 else 16)
        alone = len(lines) == 1 and self.prompt.text in self.message
        yield words(room if alone else upper, lines[0], size, palette.ink(self._tone), bold=True)
        if alone:
            return
        if len(lines) == 1:
            yield words(lower, f"{self.prompt.text}  {self.prompt.line}", u(14), palette.text)
        else:
            yield words(lower, lines[1], size, palette.ink(self._tone), bold=True, least=0.65)


@lru_cache(maxsize=256)
def _key(button: PromptKey, area: Area, palette: Palette, unit: float) -> Part:
    u = scaled(unit)
    card, action = button.style == "card", button.style == "action"
    fill, ink, faint = (PAPER, BLACK, "#5d6166") if card else (palette.control, palette.text, palette.muted)
    if card and button.label[:1] in ("♥", "♦"):
        ink = RED
    if not button.enabled:
        fill, ink, faint = palette.idle, palette.disabled, palette.disabled
    inner = area.inset(u(4), 0)
    caption = "" if button.style == "digit" and button.caption == button.label else button.caption
    face = inner._replace(y=area.y + u(4), h=round(area.h * 0.62)) if caption else inner
    shapes: list[Shape] = [Plate(area, u(8), fill, palette.line if card else "")]
    if action or len(button.label) > 3:
        shapes += label(face, button.label, u(17), u(15), ink, "centre")
    else:
        shapes.append(words(face, button.label, u(27), ink, bold=True, align="centre", least=0.7))
    # Typing "10" would be an ace and a ten, so that key's 0 must catch the eye.
    loud = card and caption == "0" and button.enabled
    sign = len(set(caption)) == 1 and not caption.isalnum()
    foot = inner._replace(y=area.y + round(area.h * 0.64), h=round(area.h * 0.3))
    shapes.append(
        words(
            foot,
            caption,
            u(23 if loud else 18 if sign else 13),
            "#a8430f" if loud else faint,
            bold=loud or sign,
            align="centre",
        )
    )
    return Part(shapes, [(area, button.key)] if button.enabled else [])


class KeyRow(Control):
    def __init__(self, parent: QWidget) -> None:
        super().__init__(_("Touch keys"), parent)
        self.pad: tuple[PromptKey, ...] = ()
        self.actions_: tuple[PromptKey, ...] = ()
        self.suggested = ""

    def suggest(self, key: str) -> None:
        """Rings a key, for someone who is learning."""
        self.suggested = key
        self.recompose()

    def show_keys(self, pad: tuple[PromptKey, ...], actions: tuple[PromptKey, ...]) -> None:
        if (pad, actions) != (self.pad, self.actions_):
            self.pad, self.actions_ = pad, actions
            self.recompose()

    def compose(self) -> Sequence[Part]:
        whole = Area(0, 0, self.width(), self.height())
        return _key_row(self.pad, self.actions_, self.suggested, whole, theme.palette, self.unit)


@lru_cache(maxsize=64)
def _key_row(
    pad: tuple[PromptKey, ...],
    actions: tuple[PromptKey, ...],
    suggested: str,
    whole: Area,
    palette: Palette,
    unit: float,
) -> tuple[Part, ...]:
    u = scaled(unit)
    gap, across = u(5), round(whole.w * 0.43)
    each = min((whole.w - across - gap) / max(len(pad), 1), u(200))
    places = [(button, index * each, each) for index, button in enumerate(pad)]
    slot, x = (across + gap) / max(_SLOTS, len(actions)), float(whole.w + gap)
    for button, slots in reversed(list(zip(actions, _slots(actions), strict=True))):
        x -= slots * slot
        places.append((button, x, slots * slot))
    parts, ring = [], []
    for button, left, wide in places:
        area = Area(round(left), 0, int(wide) - gap, whole.h)
        parts.append(_key(button, area, palette, unit))
        if button.key == suggested:
            ring.append(Plate(area, u(8), "#38f2c75c", "#e0a010", u(5)))
    return *parts, Part(ring)


def _slots(actions: tuple[PromptKey, ...]) -> list[int]:
    """How many slots each action takes. Enter and Undo widen to stay where the finger has learnt them."""
    slots = [1] * len(actions)
    if 0 < len(actions) < _SLOTS and actions[-1].key == UNDO:
        slots[-1] = 2
    if len(actions) > 1:
        slots[0] += max(_SLOTS - sum(slots), 0)
    return slots
