"""The path as a picture: what comes next, every topic in its order, and the steps of the one chosen."""

from collections.abc import Iterator, Sequence
from itertools import groupby
from typing import NamedTuple

from PySide6.QtCore import Qt
from PySide6.QtGui import QFocusEvent

from tablemgr.games.prompt import ENTER
from tablemgr.games.view import Tone
from tablemgr.i18n import _
from tablemgr.training.blackjack.cues import key_names
from tablemgr_ui.felt import TRAINING, colours
from tablemgr_ui.felt.canvas import Area, Canvas, Part, Shape
from tablemgr_ui.felt.shapes import Plate, words, wrapped
from tablemgr_ui.system.theme import theme
from tablemgr_ui.training.text_shapes import bar, cap_width, key_cap

_BANNER, _STRIP, _HINT, _HEAD, _GAP = 92, 118, 26, 34, 10


class Banner(NamedTuple):
    title: str = ""
    text: str = ""
    place: str = ""
    share: float = 0


class StepView(NamedTuple):
    name: str
    title: str
    note: str
    done: bool


class TopicView(NamedTuple):
    name: str
    part: str
    title: str
    about: str
    status: str
    tone: Tone
    key: str
    """The key that opens its drill, if one does."""
    steps: tuple[StepView, ...]
    complete: bool
    is_next: bool


class PathView(Canvas):
    """Touching it sends Enter, `topic:` and a topic's name, or `step:` and a step's."""

    def __init__(self) -> None:
        super().__init__(_("Dealer school"))
        self.banner, self.topics, self.hint = Banner(), tuple[TopicView, ...](), ""
        self.chosen, self.cursor_at = 0, -1
        """The topic whose steps are shown, and the step that Enter opens. With -1, Enter is the banner's."""
        self.setMinimumSize(600, 330)
        self.setFocusPolicy(Qt.FocusPolicy.StrongFocus)

    def focusInEvent(self, event: QFocusEvent) -> None:
        self.recompose()

    def focusOutEvent(self, event: QFocusEvent) -> None:
        self.recompose()

    def u(self, length: float) -> int:
        return round(length * max(min(self.width() / 1342, self.height() / 636), 0.7))

    def t(self, size: float) -> int:
        """A size of text. The whole path stays in view, so it grows less than other text does."""
        return self.u(size * theme.text_scale**0.5)

    def compose(self) -> Sequence[Part]:
        if not self.topics:
            return ()
        u, whole = self.u, Area(0, 0, self.width(), self.height())
        top = whole._replace(h=u(_BANNER))
        hint = whole._replace(y=whole.h - u(_HINT - 4), h=u(_HINT - 4))
        strip = whole._replace(y=whole.h - u(_HINT + _STRIP), h=u(_STRIP))
        middle = whole._replace(y=top.h + u(_GAP), h=strip.y - top.h - u(2 * _GAP))
        return [
            Part(self._banner(top), [(top, "next")]),
            *self._parts(middle),
            *self._strip(self.topics[self.chosen], strip),
            Part([words(hint, self.hint, self.t(13), theme.palette.muted, align="centre", least=0.7)]),
        ]

    def _banner(self, area: Area) -> Iterator[Shape]:
        u, t, banner, name = self.u, self.t, self.banner, key_names((ENTER,))[0]
        has_enter = self.cursor_at < 0
        ring = theme.palette.focus if has_enter and self.hasFocus() else ""
        yield Plate(area, u(12), TRAINING.middle, ring, u(3))
        yield from key_cap(name, u(20), u(24), u(44), lit=has_enter)
        left = u(40) + cap_width(name, u(44))
        line = Area(left, u(13), area.w - left - u(350), u(36))
        yield words(line, banner.title, t(24), colours.WHITE, bold=True, least=0.7)
        yield words(line._replace(y=u(51), h=u(26)), banner.text, t(16), colours.WHITE, least=0.7)
        side = Area(area.right - u(324), u(22), u(300), u(24))
        yield words(side, banner.place, t(16), colours.WHITE, bold=True, least=0.7)
        yield from bar(side._replace(y=u(56), h=u(9)), banner.share, colours.GOLD)

    def _parts(self, area: Area) -> Iterator[Part]:
        u, palette = self.u, theme.palette
        parts = [(title, list(topics)) for title, topics in groupby(self.topics, lambda topic: topic.part)]
        wide = (area.w + u(_GAP)) // len(parts)
        high = min((area.h - u(_HEAD + 4)) // max(len(topics) for _title, topics in parts), u(78))
        for index, (title, topics) in enumerate(parts):
            panel = area._replace(x=index * wide, w=wide - u(_GAP))
            first = Area(panel.x + u(6), panel.y + u(_HEAD), panel.w - u(12), high)
            head = Area(panel.x + u(16), panel.y + u(6), panel.w - u(32), u(_HEAD - 8))
            title = _("Part {number}: {title}").format(number=index + 1, title=title)
            heading = words(head, title, self.t(14), palette.muted, bold=True)
            yield Part([Plate(panel, u(12), palette.panel), heading], hollow=True)
            for number, topic in enumerate(topics):
                line = first._replace(y=first.y + number * high)
                shapes = self._topic(topic, line, above=number > 0, below=topic is not topics[-1])
                yield Part(shapes, [(line, f"topic:{topic.name}")])

    def _topic(self, topic: TopicView, area: Area, *, above: bool, below: bool) -> Iterator[Shape]:
        u, t, palette, index = self.u, self.t, theme.palette, self.topics.index(topic)
        if index == self.chosen:
            yield Plate(area, u(9), palette.raised, palette.edge)
        size, middle = u(28), area.y + area.h // 2
        ring = Area(area.x + u(10), middle - size // 2, size, size)
        start, end = area.y if above else middle, area.bottom if below else middle
        yield Plate(Area(ring.x + size // 2 - u(1), start, u(2), end - start), 0, palette.edge)
        if topic.is_next:
            fill, edge, ink = palette.accent_fill, "", palette.on_accent
        elif topic.complete:
            fill, edge, ink = palette.pay, "", palette.panel
        else:
            begun = any(step.done for step in topic.steps)
            fill, edge, ink = palette.panel, palette.pay if begun else palette.edge, palette.text
        yield Plate(ring, size // 2, fill, edge, u(2))
        sign = "▶" if topic.is_next else "✓" if topic.complete else ""  # a number would be taken for a key
        yield words(ring, sign, u(14), ink, bold=True, align="centre")
        text = Area(ring.right + u(10), area.y, area.right - ring.right - u(46 if topic.key else 14), area.h)
        rise = (t(16) + t(13)) // 3 if topic.status else 0
        yield words(text._replace(y=text.y - rise), topic.title, t(16), palette.text, bold=True, least=0.7)
        if topic.status:
            status = text._replace(y=text.y + rise + u(1))
            tone = palette.muted if topic.tone == "plain" else palette.ink(topic.tone)
            yield words(status, topic.status, t(13), tone, least=0.8)
        if topic.key:
            yield from key_cap(topic.key, area.right - u(34), middle - u(13), u(26), lit=False)

    def _strip(self, topic: TopicView, area: Area) -> Iterator[Part]:
        u, t, palette = self.u, self.t, theme.palette
        text = Area(area.x + u(18), area.y + u(12), area.w * 3 // 10, u(30))
        lines = wrapped(topic.about, text.w, t(14), 3)
        about = (
            words(text._replace(y=text.bottom + u(2) + n * t(17), h=t(17)), line, t(14), palette.muted)
            for n, line in enumerate(lines)
        )
        title = words(text, topic.title, t(19), palette.text, bold=True, least=0.7)
        yield Part([Plate(area, u(12), palette.panel), title, *about], hollow=True)
        left = text.right + u(14)
        wide = (area.right - u(4) - left) // max(len(topic.steps), 3)
        for index, step in enumerate(topic.steps):
            button = Area(left + index * wide, area.y + u(14), wide - u(_GAP), area.h - u(28))
            yield Part(self._step(step, button, index == self.cursor_at), [(button, f"step:{step.name}")])

    def _step(self, step: StepView, area: Area, has_enter: bool) -> Iterator[Shape]:
        u, t, palette = self.u, self.t, theme.palette
        edge, thickness = (palette.focus, u(3)) if has_enter else (palette.edge, 1)
        yield Plate(area, u(10), palette.pay_wash if step.done else palette.raised, edge, thickness)
        line = Area(area.x + u(8), area.y + u(16), area.w - u(16), u(28))
        title, ink = (f"✓ {step.title}", palette.pay) if step.done else (step.title, palette.text)
        yield words(line, title, t(17), ink, bold=True, align="centre", least=0.7)
        yield words(
            line._replace(y=area.y + u(48)), step.note, t(13), palette.text, align="centre", least=0.7
        )
