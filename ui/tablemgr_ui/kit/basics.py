"""Labels, buttons, cards, notices and the layouts that hold them."""

from collections.abc import Callable, Iterator
from contextlib import contextmanager
from itertools import pairwise
from typing import Literal, TypeAlias, TypeVar

from PySide6.QtCore import QMargins, QSize, Qt
from PySide6.QtGui import QKeyEvent, QPaintEvent
from PySide6.QtWidgets import (
    QBoxLayout,
    QFrame,
    QHBoxLayout,
    QLabel,
    QLayout,
    QPushButton,
    QScrollArea,
    QScroller,
    QSizePolicy,
    QStyle,
    QStyleOptionButton,
    QStylePainter,
    QVBoxLayout,
    QWidget,
)

from tablemgr.errors import TablemgrError
from tablemgr.games.view import Tone
from tablemgr.i18n import _
from tablemgr_ui.kit.wrapping import on_two_lines
from tablemgr_ui.system import fonts
from tablemgr_ui.system.theme import TOUCH, theme

Item: TypeAlias = QWidget | QLayout | int | None
"""In a row or a column, a number is a gap and None stretches."""
Stretch: TypeAlias = dict[Item, int] | None
"""The items that take the spare room, and the share of each."""
LabelKind: TypeAlias = Literal["body", "title", "heading", "figure", "strong", "muted", "small", "badge"]
ButtonKind: TypeAlias = Literal["normal", "primary", "danger", "quiet", "tab", "key"]
ENTER_KEYS = (Qt.Key.Key_Return, Qt.Key.Key_Enter)

L = TypeVar("L", bound=QBoxLayout)


def _filled(layout: L, items: tuple[Item, ...], gap: int, margin: int, stretch: Stretch) -> L:
    layout.setSpacing(theme.space(gap))
    layout.setContentsMargins(QMargins() + theme.space(margin))
    for item in items:
        if item is None:
            layout.addStretch(1)
        elif isinstance(item, int):
            layout.addSpacing(theme.space(item))
        elif isinstance(item, QLayout):
            layout.addLayout(item)
        else:
            layout.addWidget(item)
    for index, item in enumerate(items):
        if stretch and item in stretch:
            layout.setStretch(index, stretch[item])
    return layout


def row(*items: Item, gap: int = 10, margin: int = 0, stretch: Stretch = None) -> QHBoxLayout:
    return _filled(QHBoxLayout(), items, gap, margin, stretch)


def column(*items: Item, gap: int = 10, margin: int = 0, stretch: Stretch = None) -> QVBoxLayout:
    return _filled(QVBoxLayout(), items, gap, margin, stretch)


def clear(layout: QLayout) -> None:
    while (item := layout.takeAt(0)) is not None:
        if (widget := item.widget()) is not None:
            widget.hide()
            widget.deleteLater()
        elif (inner := item.layout()) is not None:
            clear(inner)


def scrolled(layout: QLayout) -> QScrollArea:
    """The layout in an area that scrolls by wheel, by finger and by following the focus."""
    inner = QWidget()
    inner.setObjectName("scrolled")
    inner.setLayout(layout)
    area = QScrollArea()
    area.setWidgetResizable(True)
    area.setFocusPolicy(Qt.FocusPolicy.NoFocus)
    # To hand over a widget that Qt made, PySide first sets up every widget class, which slows the start.
    viewport = QWidget()
    viewport.setObjectName("scrolled")
    area.setViewport(viewport)
    area.setWidget(inner)
    QScroller.grabGesture(viewport, QScroller.ScrollerGestureType.TouchGesture)
    return area


def tab_stops(within: QWidget | QLayout) -> Iterator[QWidget]:
    """What Tab can reach, in the order in which it is laid out and not that in which it was made."""
    if isinstance(within, QLayout):
        for index in range(within.count()):
            if (item := within.itemAt(index)) and (inner := item.widget() or item.layout()) is not None:
                yield from tab_stops(inner)
    elif isinstance(within, QScrollArea) and (content := within.widget()) is not None:
        yield from tab_stops(content)
    elif within.focusPolicy().value & Qt.FocusPolicy.TabFocus.value and not within.focusProxy():
        yield within
    elif (layout := within.layout()) is not None:
        yield from tab_stops(layout)


def order_tabs(page: QWidget) -> None:
    """Makes Tab follow the layout. `Pages` does this for a new page; call it again after adding fields."""
    for first, second in pairwise(tab_stops(page)):
        QWidget.setTabOrder(first, second)


def step_focus(window: QWidget, forward: bool) -> bool:
    """Moves the focus as Tab should. Qt's own jumps to a page's focus proxy, past the fields before it."""
    start = stop = window.focusWidget() or window
    while (
        stop := (stop.nextInFocusChain() if forward else stop.previousInFocusChain()) or start
    ) is not start:
        takes_tab = stop.focusPolicy().value & Qt.FocusPolicy.TabFocus.value and not stop.focusProxy()
        if takes_tab and stop.window() is window and stop.isVisible() and stop.isEnabled():
            stop.setFocus(Qt.FocusReason.TabFocusReason if forward else Qt.FocusReason.BacktabFocusReason)
            return True
    return False


def restyle(widget: QWidget, name: str, value: object) -> None:
    """Sets a property that the style sheet selects on."""
    if widget.property(name) != value:
        widget.setProperty(name, value)
        widget.style().unpolish(widget)
        widget.style().polish(widget)


class Label(QLabel):
    def __init__(
        self, text: str = "", kind: LabelKind = "body", *, tone: Tone = "plain", wrap: bool = False
    ) -> None:
        super().__init__()
        self.setTextFormat(Qt.TextFormat.PlainText)
        self.setProperty("kind", kind)
        self.setProperty("tone", tone)
        self.setWordWrap(wrap)
        if kind == "badge":
            self.setSizePolicy(QSizePolicy.Policy.Fixed, QSizePolicy.Policy.Fixed)
        self.setText(text)

    def setText(self, text: str) -> None:
        super().setText(fonts.covered(text))

    def set_tone(self, tone: Tone) -> None:
        restyle(self, "tone", tone)


class Button(QPushButton):
    """A button that, short of room, gives up its padding and then takes two lines."""

    def __init__(
        self, text: str, action: Callable[[], object] | None = None, kind: ButtonKind = "normal"
    ) -> None:
        super().__init__()
        self.setProperty("kind", kind)
        # A touch leaves the keyboard's focus where it was.
        self.setFocusPolicy(Qt.FocusPolicy.TabFocus)
        self.setSizePolicy(QSizePolicy.Policy.Preferred, QSizePolicy.Policy.Fixed)
        self.setText(text)
        if action:
            self.clicked.connect(lambda: action())

    def setText(self, text: str) -> None:
        super().setText(fonts.covered(text).replace("&", "&&"))
        self.setAccessibleName(text)

    def _width_of(self, text: str) -> int:
        return self.fontMetrics().size(Qt.TextFlag.TextShowMnemonic, text).width() + theme.space(14)

    def sizeHint(self) -> QSize:
        return super().sizeHint().expandedTo(QSize(TOUCH, TOUCH))

    def minimumSizeHint(self) -> QSize:
        usual = self.sizeHint()
        return QSize(
            min(max(self._width_of(on_two_lines(self.text())), TOUCH), usual.width()), usual.height()
        )

    def paintEvent(self, event: QPaintEvent) -> None:
        if self.width() >= self.sizeHint().width():
            super().paintEvent(event)
            return
        option = QStyleOptionButton()
        self.initStyleOption(option)
        if self.width() < self._width_of(self.text()):
            option.text = on_two_lines(self.text())
        painter = QStylePainter(self)
        with painter:
            painter.drawControl(QStyle.ControlElement.CE_PushButtonBevel, option)
            painter.drawControl(QStyle.ControlElement.CE_PushButtonLabel, option)

    def keyPressEvent(self, event: QKeyEvent) -> None:
        if event.key() not in ENTER_KEYS:
            super().keyPressEvent(event)
        elif not event.isAutoRepeat():
            self.click()


class Card(QFrame):
    """A rounded panel. More can be added to `body`."""

    def __init__(self, title: str = "", *items: Item) -> None:
        super().__init__()
        self.setObjectName("card")
        self.setAccessibleName(title)
        self.body = column(*([Label(title, "heading")] if title else []), *items, gap=12, margin=18)
        self.setLayout(self.body)


class Stat(QWidget):
    """A large figure under its caption."""

    def __init__(self, caption: str, value: str = "", tone: Tone = "plain") -> None:
        super().__init__()
        self.caption, self.value = Label(caption, "small"), Label(value, "figure", tone=tone)
        self.setLayout(column(self.caption, self.value, None, gap=2))

    def set(self, value: str, tone: Tone = "plain") -> None:
        self.value.setText(value)
        self.value.set_tone(tone)


class EmptyState(QWidget):
    """A message in place of content that does not exist yet, saying what to do next."""

    def __init__(self, title: str, text: str = "", *buttons: QWidget) -> None:
        super().__init__()
        self.title, self.text = Label(title, "title", wrap=True), Label(text, "muted", wrap=True)
        for label in (self.title, self.text):
            label.setAlignment(Qt.AlignmentFlag.AlignCenter)
        words = column(None, self.title, self.text, 8, row(None, *buttons, None), None, gap=12)
        self.setLayout(row(None, words, None, margin=24, stretch={words: 2}))
        if buttons:
            self.setFocusProxy(buttons[0])


class NoticeBar(QFrame):
    """A message in the flow of a screen. It takes no room until it has something to say."""

    def __init__(self, *, closable: bool = False) -> None:
        super().__init__()
        self.setObjectName("notice")
        self._standing: dict[str, str] = {}
        self.label = Label(wrap=True)
        self.label.setMinimumHeight(theme.px(34))
        self.buttons = [Button("", self.clear, "quiet")] if closable else []
        layout = row(self.label, *self.buttons)
        layout.setContentsMargins(QMargins(14, 4, 6, 4) * theme.growth)
        layout.setStretch(0, 1)
        self.setLayout(layout)
        self.setSizePolicy(QSizePolicy.Policy.Preferred, QSizePolicy.Policy.Maximum)
        self.hide()

    def say(self, text: str, tone: Tone = "take", about: str = "") -> None:
        """Replaces what was last said `about` that subject. Messages on other subjects stay."""
        self._standing[about] = text
        text = "\n".join(filter(None, self._standing.values()))
        self.label.setText(text)
        self.setAccessibleName(text)
        for button in self.buttons:
            button.setText(_("Dismiss"))  # the window's bar outlives a change of language
        restyle(self, "tone", tone)
        self._keep_room(False)
        self.setVisible(bool(text))

    def hide_error(self) -> None:
        """Hides an error that is being put right. Its room stays, so that nothing moves under a finger."""
        if self.text() and self.property("tone") == "take":
            self._keep_room(True)
            self.hide()

    def _keep_room(self, keep: bool) -> None:
        policy = self.sizePolicy()
        policy.setRetainSizeWhenHidden(keep)
        self.setSizePolicy(policy)

    def clear(self) -> None:
        self._standing.clear()
        self.say("")

    def text(self) -> str:
        return self.label.text()

    @contextmanager
    def catching(self) -> Iterator[None]:
        """Shows a user's error raised inside, and skips the rest of the block."""
        self.say("")
        try:
            yield
        except TablemgrError as error:
            self.say(str(error))
