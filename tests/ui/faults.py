"""What may be wrong with a screen. Each check yields a line for each fault in what is on show."""

from functools import cache
from unittest.mock import patch

from PySide6.QtCore import QPoint, QRect, Qt
from PySide6.QtGui import QColor, QPalette
from PySide6.QtTest import QTest
from PySide6.QtWidgets import (
    QAbstractScrollArea,
    QComboBox,
    QLabel,
    QLineEdit,
    QScrollArea,
    QSlider,
    QWidget,
)

from tablemgr_ui.felt import Felt
from tablemgr_ui.felt.canvas import Canvas
from tablemgr_ui.felt.shapes import Text
from tablemgr_ui.kit import Button, Choice, Label, TableView, Tick
from tablemgr_ui.system.theme import TOUCH, theme
from tablemgr_ui.table.console import Console
from tests.ui.driving import top_dialog

AA = 4.5


def contrast(*colours):
    def luminance(colour):
        parts = QColor(colour).getRgbF()[:3]
        red, green, blue = (c / 12.92 if c <= 0.04045 else ((c + 0.055) / 1.055) ** 2.4 for c in parts)
        return 0.2126 * red + 0.7152 * green + 0.0722 * blue

    darker, lighter = sorted(map(luminance, colours))
    return (lighter + 0.05) / (darker + 0.05)


def found(window, *checks):
    """Looks afresh, and runs these checks."""
    _on_show.cache_clear()
    faults = [fault for check in checks for fault in check(window)]
    _on_show.cache_clear()
    return faults


@cache
def _on_show(window):
    """What the user can reach: an open dialog hides the rest."""
    return [widget for widget in (top_dialog(window) or window).findChildren(QWidget) if widget.isVisible()]


def shown(window, *kinds):
    return [widget for widget in _on_show(window) if isinstance(widget, kinds or QWidget)]


def _picture(widget):
    """A tour is quicker with painting switched off."""
    painting = widget.window().updatesEnabled()
    widget.window().setUpdatesEnabled(True)
    picture = widget.grab().toImage()
    widget.window().setUpdatesEnabled(painting)
    return picture


def called(widget):
    text = widget.text() if isinstance(widget, QLabel) else widget.accessibleName()
    return f"{type(widget).__name__} {text!r}"


def focusable(window):
    return [
        widget
        for widget in shown(window)
        if widget.focusPolicy().value & Qt.FocusPolicy.TabFocus.value
        and widget.isEnabled()
        and not widget.focusProxy()
    ]


def deserted(window):
    """A widget that is shown before it has a parent flashes up as a window, and takes the keys away."""
    if not window.isActiveWindow():
        yield "the window has lost the focus"


def unnamed(window):
    return (f"{called(one)} has no name" for one in focusable(window) if not one.accessibleName().strip())


def unreachable(window):
    """The table keeps Tab to itself on purpose."""
    if shown(window, Console):
        return
    start, missed = window.focusWidget(), set(focusable(window))
    for _press in range(len(missed) + 1):
        QTest.keyClick(window.focusWidget(), Qt.Key.Key_Tab)
        missed.discard(window.focusWidget())
    start.setFocus()
    yield from (f"Tab does not reach {called(widget)}" for widget in missed)


def unseen_focus(window, seen):
    """One of each kind of control, since they share their looks. The table's prompt stands for its focus."""
    start = window.focusWidget()
    for widget in focusable(window):
        kind = type(widget), widget.property("kind")
        if kind not in seen and not isinstance(widget, Console):
            seen.add(kind)
            window.setFocus()
            without = _picture(widget)
            widget.setFocus(Qt.FocusReason.TabFocusReason)
            if _picture(widget) == without:
                yield f"{called(widget)} looks the same with the focus"
    start.setFocus()


def too_small(window):
    for widget in shown(window, Button, Tick, QLineEdit, QComboBox, QSlider):
        if min(widget.width(), widget.height()) < TOUCH:
            yield f"{called(widget)} is {widget.width()}×{widget.height()}"
    for table in shown(window, TableView):
        if table.records.rows and table.rowHeight(0) < TOUCH:
            yield f"{called(table)} has rows of {table.rowHeight(0)}"
    # The felt's rows and cards are as large as a crowded table allows. Each can be reached another way too.
    for canvas in shown(window, Canvas):
        for part in () if isinstance(canvas, Felt) else canvas.parts:
            yield from (
                f"{called(canvas)}: {key} is {area.w}×{area.h}"
                for area, key in part.taps
                if min(area.w, area.h) < TOUCH
            )


def _cut_off(widget):
    """By a parent's edge. What scrolls may run off the foot."""
    rect = widget.rect()
    while (parent := widget.parentWidget()) is not None:
        rect = rect.translated(widget.pos())
        if isinstance(parent.parentWidget(), QScrollArea):
            return rect.right() > parent.width()
        if not parent.rect().contains(rect):
            return True
        widget = parent
    return False


def clipped(window, users_words=()):
    """A line with a user's own words in it, such as a name, may be cut short."""
    for widget in shown(window, Label, Button, Tick, QComboBox, QLineEdit):
        if isinstance(widget, Label) and not widget.text():
            continue
        least = widget.minimumSizeHint()
        wraps = isinstance(widget, Label) and widget.wordWrap()
        high = widget.heightForWidth(widget.width()) if wraps else least.height()
        if isinstance(widget, Choice):
            text = widget.fontMetrics().size(0, widget.text_shown()).width()
            least.setWidth(text + widget.width() - widget.text_room())
        if widget.width() < least.width() or widget.height() < high or _cut_off(widget):
            yield f"{called(widget)} has {widget.width()}×{widget.height()} of {least.width()}×{high}"
    for area in shown(window, QAbstractScrollArea):
        if area.horizontalScrollBar().maximum() > 0:
            yield f"{called(area)} scrolls {area.horizontalScrollBar().maximum()} px sideways"
    if dialog := top_dialog(window):
        area = dialog.findChild(QScrollArea)
        if area.verticalScrollBar().maximum() and area.parentWidget().height() < dialog.height() - TOUCH:
            yield f"{called(dialog)} scrolls though the window has room"
    for canvas in shown(window, Canvas):
        for text in _texts(canvas):
            if text.text.endswith("…") and not any(word in text.text for word in users_words):
                yield f"{called(canvas)} cuts {text.text!r} short"


def _texts(canvas):
    return [shape for shape in canvas.shapes() if isinstance(shape, Text) and shape.text]


def faint(window):
    """Each label's and each painted word's ink, against the pixel that lies under it."""
    with patch.object(Text, "paint", lambda *arguments: None):
        picture = _picture(window)
    inked = [
        (
            label,
            QPoint(label.width() // 2, 0),
            label.text(),
            label.palette().color(QPalette.ColorRole.WindowText),
        )
        for label in shown(window, Label)
        if label.text() and label.isEnabled()
    ]
    for canvas in shown(window, Canvas):
        inked += [(canvas, QRect(*one.area).center(), one.text, QColor(one.ink)) for one in _texts(canvas)]
    for widget, point, text, ink in inked:
        at = widget.mapTo(window, point)
        if window.childAt(at) is widget and ink != QColor(theme.palette.disabled):
            ratio = contrast(ink, picture.pixelColor(at))
            if ratio < AA:
                yield f"{text!r} is {ink.name()} on {picture.pixelColor(at).name()}, {ratio:.1f} to 1"


def silent(window):
    return (
        f"{called(table)} is empty and says nothing"
        for table in shown(window, TableView)
        if not table.records.rows and not table.empty
    )
