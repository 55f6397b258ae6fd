"""The school's front page: the path, with one key for what comes next and one for each drill."""

from collections.abc import Callable

from PySide6.QtCore import Qt
from PySide6.QtGui import QKeyEvent
from PySide6.QtWidgets import QWidget

from tablemgr.games.prompt import DOT, ENTER, ESCAPE, UNDO
from tablemgr.i18n import _
from tablemgr.training.session import wording
from tablemgr.training.session.learner import Learner
from tablemgr.training.session.path import PathProgress, PathStep
from tablemgr.training.session.school import LAST_PAPER, any_paper
from tablemgr_ui.kit import Dialog, Form, Label, NoticeBar, NumberField, column
from tablemgr_ui.system.keymap import table_key
from tablemgr_ui.training.page import training_page
from tablemgr_ui.training.path_text import PathText, key_of
from tablemgr_ui.training.path_view import PathView

_ARROWS: dict[int, str] = {
    Qt.Key.Key_Up: "8",
    Qt.Key.Key_Down: "2",
    Qt.Key.Key_Left: "4",
    Qt.Key.Key_Right: "6",
}
_MOVES = {"8": (-1, 0), "2": (1, 0), "4": (0, -1), "6": (0, 1)}
"""Along the path, and across a topic's steps, as the arrows on a keypad's digits point."""


class HomePage(QWidget):
    progress: PathProgress
    coming: PathStep
    has_charts = False
    """Whether there is a My progress page beside it."""

    def __init__(self, learner: Callable[[], Learner]) -> None:
        super().__init__()
        self._learner = learner
        self.path, self.notice = PathView(), NoticeBar()
        self.path.tapped.connect(self._tapped)
        self.rows = column(self.notice, self.path, stretch={self.path: 1})
        self.setLayout(self.rows)
        self.setFocusProxy(self.path)

    def refresh(self) -> None:
        learner, view = self._learner(), self.path
        self.progress = progress = learner.path()
        text = PathText(progress, learner.assigned())
        self.coming, view.banner = text.coming, text.banner()
        view.topics = tuple(map(text.topic, progress.topics))
        self._choose(progress.topics.index(self.coming.topic), -1)
        warning = _("You can train, but your progress is not being saved. {cause}")
        self.notice.say(warning.format(cause=learner.error) if learner.error else "", "warning")

    @property
    def is_choosing(self) -> bool:
        return self.path.cursor_at >= 0

    def _choose(self, topic: int, step: int | None = None) -> None:
        """Shows a topic's steps. Enter then opens `step`: by default its first that is not done."""
        view = self.path
        steps = view.topics[topic].steps
        if step is None:
            step = next((index for index, one in enumerate(steps) if not one.done), len(steps) - 1)
        view.chosen, view.cursor_at = topic, min(step, len(steps) - 1)
        if step >= 0:
            view.hint = _(
                "8 and 2 move along the path, and 4 and 6 choose a step. Enter opens it, and − goes back."
            )
        else:
            view.hint = _(
                "Touch any topic, or press the point key to choose. A key beside a topic opens its drill."
            )
            if self.has_charts:
                view.hint += " " + _("− shows your progress.")
        said = (view.topics[topic].title, steps[view.cursor_at].title) if step >= 0 else (view.banner.title,)
        view.setAccessibleDescription(", ".join(said))
        view.recompose()

    def _tapped(self, what: str) -> None:
        kind, _colon, name = what.partition(":")
        self.path.setFocus()
        if kind == "topic":
            self._choose([topic.name for topic in self.path.topics].index(name))
        else:
            self.open_step(self.progress.step(name) if name else self.coming)

    def open_step(self, step: PathStep) -> None:
        with self.notice.catching():
            if step.kind == "audition":
                self._ask_paper()
            else:
                training_page(self).begin(step)

    def _ask_paper(self) -> None:
        learner, form = self._learner(), Form()
        field = NumberField(any_paper(), least=1, most=LAST_PAPER)
        form.add(_("Paper number"), field, hint=_("The same number sets the same tasks again."))
        text = _("Every drill in turn, against the clock and with no help. The pass mark is {mark}.")
        about = Label(text.format(mark=wording.percent(learner.pass_mark)), wrap=True)
        set_paper = learner.paper()

        def begin() -> None:
            paper = set_paper or field.value()
            learner.audition(paper)  # a refusal belongs in the dialog
            dialog.finish()
            training_page(self).sit(lambda: learner.audition(paper))

        choice = Label(_("Your instructor has chosen the paper."), "muted", wrap=True) if set_paper else form
        dialog = Dialog(self, _("Audition"), about, choice, accept=_("Begin"), on_accept=begin)
        dialog.open()

    def press(self, key: str) -> bool:
        """Returns whether the key means anything here."""
        view, topics = self.path, self.progress.topics
        choosing = self.is_choosing
        if choosing and key in _MOVES:
            self._move(key)
        elif choosing and key in (UNDO, ESCAPE, DOT):
            self._choose(topics.index(self.coming.topic), -1)
        elif key == ENTER:
            steps = self.progress.steps_of(topics[view.chosen])
            self.open_step(steps[view.cursor_at] if choosing else self.coming)
        elif key == DOT:
            self._choose(topics.index(self.progress.step("keys").topic), 0)
        elif key == UNDO and self.has_charts:
            training_page(self).pages.open("progress")
        elif topic := next((topic for topic in topics if key and key_of(topic) == key), None):
            self.open_step(self.progress.steps_of(topic)[-1])
        else:
            return False
        return True

    def _move(self, key: str) -> None:
        (along, across), view = _MOVES[key], self.path
        if along or view.cursor_at < 0:
            self._choose((view.chosen + along) % len(view.topics))
        else:
            self._choose(view.chosen, max(view.cursor_at + across, 0))

    def keyPressEvent(self, event: QKeyEvent) -> None:
        key = table_key(event)
        if not key and event.key() in _ARROWS:
            self._move(_ARROWS[event.key()])
        elif not event.isAutoRepeat() and not self.press(key):
            event.ignore()
