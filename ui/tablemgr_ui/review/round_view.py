"""One round on the felt, with its timeline to step through and each wager explained."""

from collections.abc import Callable
from functools import partial
from itertools import pairwise
from pathlib import Path

from PySide6.QtCore import QEvent, QObject, Qt, QTimer, Signal
from PySide6.QtGui import QKeyEvent
from PySide6.QtWidgets import QHeaderView, QSlider, QWidget

from tablemgr import i18n
from tablemgr.i18n import _, labelled
from tablemgr.notation.packed import PackedRounds
from tablemgr.regions import day_text
from tablemgr.reports import file_names
from tablemgr.reports.render import write_file
from tablemgr.reports.values import time_text
from tablemgr.review import replay, round_pictures
from tablemgr.review.export import round_in_notation
from tablemgr.review.replay import Frame, Replay
from tablemgr.store.casebook import RoundHistory
from tablemgr_ui.felt import GREEN, Felt
from tablemgr_ui.kit import Button, Label, ListColumn, NoticeBar, TableView, column, row, withdraw
from tablemgr_ui.kit.files import ask_to_save
from tablemgr_ui.review import cases
from tablemgr_ui.review.pictures import StepPictures
from tablemgr_ui.review.ruling import RulingDialog
from tablemgr_ui.review.wagers import WagerList
from tablemgr_ui.shell.session import Session
from tablemgr_ui.system.keymap import table_key
from tablemgr_ui.system.theme import TOUCH, theme


class RoundView(QWidget):
    closed = Signal()
    what_if_wanted = Signal()

    replay: Replay

    def __init__(self, session: Session) -> None:
        super().__init__()
        self.session, self.notice = session, NoticeBar(closable=True)
        self._load: Callable[[int], None] = lambda number: None
        self._number = self._box = 0
        self._house = session.pit.house
        self.title, self.subtitle = Label(kind="heading"), Label(kind="small", wrap=True)
        self.earlier, self.later = (
            Button("‹", partial(self._change_round, -1)),
            Button("›", partial(self._change_round, 1)),
        )
        self.earlier.setAccessibleName(_("The round before"))
        self.later.setAccessibleName(_("The round after"))
        self.what_if_button = Button(_("What if…"), self.what_if_wanted.emit)
        self.case_button = Button(_("Case…"), lambda: cases.open_case(self, session, self.replay, self._box))
        self.rule_button = Button(
            _("Give a ruling…"), lambda: RulingDialog(self, session, self.replay, self._box).open()
        )
        self.evidence_button = Button(_("Evidence"), self._evidence, "primary")
        self.export_button = Button(_("Export…"), self._ask_export)
        self.exercise_button = Button(_("Make an exercise"), self._exercise)
        self._need_records = (self.case_button, self.rule_button, self.export_button, self.evidence_button)
        self.subtitle.setMinimumWidth(theme.px(215))  # the buttons give way before it takes a third line
        titles = column(self.title, self.subtitle, gap=0)
        back = Button(_("Back"), self.closed.emit, "quiet")
        actions = self.exercise_button, self.what_if_button, *self._need_records
        head = row(back, self.earlier, self.later, titles, *actions, gap=8, stretch={titles: 1})
        self.felt, self.wagers = Felt(GREEN), WagerList()
        self.felt.setMinimumHeight(220)
        self.wagers.make_good.connect(lambda bettor: cases.make_good(self, session, self.replay, bettor))
        self.timeline = self._timeline()
        self.slider = QSlider(Qt.Orientation.Horizontal)
        self.slider.setAccessibleName(_("Step"))
        self.slider.valueChanged.connect(self._show_step)
        self.step_back = Button("◀", partial(self._step, -1))
        self.step_on = Button("▶", partial(self._step, 1))
        self.step_back.setAccessibleName(_("The step before"))
        self.step_on.setAccessibleName(_("The next step"))
        left = column(self.felt, self.wagers, stretch={self.felt: 3, self.wagers: 2})
        self.pictures = StepPictures()
        right = column(self.timeline, self.pictures, row(self.step_back, self.slider, self.step_on))
        self.setLayout(column(head, self.notice, row(left, right, stretch={left: 2, right: 1})))
        if session.pit.access.reads_only:
            withdraw(self, self.rule_button)
        self.setFocusProxy(self.timeline)
        self.timeline.installEventFilter(self)

    def _timeline(self) -> TableView[Frame]:
        def time(frame: Frame) -> str:
            if frame.at is None:
                return ""
            local = self._house.local(frame.at)
            first = self._house.local(self.replay.frames[0].at or frame.at)
            if local.date() == first.date():
                return f"{local:%H:%M:%S}"
            return f"{day_text(local.date(), 'd MMM')} {local:%H:%M}"

        def entry(frame: Frame) -> str:
            """Says who keyed it only where that changes, since a column of names leaves the text no room."""
            before = next((one for one, after in pairwise(self.replay.frames) if after is frame), None)
            if not frame.who or (before and before.who == frame.who):
                return frame.label
            return f"{frame.label}\n{labelled(_('Keyed by'), frame.who)}"

        columns: list[ListColumn[Frame]] = [
            ListColumn(_("Time"), time),
            ListColumn(_("Entry"), entry, stretch=True, tone=lambda f: "push" if f.undone else f.tone),
        ]
        timeline = TableView(_("Timeline"), columns)
        timeline.setWordWrap(True)
        timeline.verticalHeader().setSectionResizeMode(QHeaderView.ResizeMode.ResizeToContents)
        timeline.verticalHeader().setMinimumSectionSize(theme.space(TOUCH))
        timeline.chosen.connect(lambda: self.slider.setValue(timeline.currentIndex().row()))
        return timeline

    # What is shown

    def show_round(self, shift_id: str, number: int, box: int = 0) -> None:
        def load(number: int) -> None:
            books = self.session.pit.books
            found, self._house = replay.of_round(books, shift_id, number), books.house()
            history = found.history
            assert history is not None
            when = time_text(history.started_at, self._house.zone, dated=True) if history.started_at else ""
            dealer = books.staff_names().get(history.dealer, "")
            self.title.setText(
                _("{table} · Round {number}").format(table=history.shift.table_name, number=number)
            )
            if found.original.game.house_banked:
                about = _("Shift {shift} · {time} · dealt by {name}")
            else:
                about = _("Shift {shift} · {time} · keyed by {name}")
            self.subtitle.setText(about.format(shift=history.shift.number, time=when, name=dealer))
            self._show(found, number, books.last_round(shift_id))

        self._box = box
        self.notice.clear()
        load(number)
        self._load = load

    def show_file(self, name: str, rounds: PackedRounds) -> None:
        def load(number: int) -> None:
            self.title.setText(_("Round {number} of {count}").format(number=number, count=len(rounds)))
            self.subtitle.setText(_("{name} · not part of the books").format(name=name))
            written = rounds[number - 1]
            with i18n.using(currency=written.currency):
                self._show(replay.of_written(written, number), number, len(rounds))

        self._load, self._box = load, 0
        self.notice.clear()
        load(1)

    def reload(self) -> None:
        """Reads the round again. It stays at the same step, unless more has been recorded."""
        step, last = self.slider.value(), self.slider.maximum()
        self._load(self._number)
        if last == self.slider.maximum():
            self.slider.setValue(step)

    def _show(self, found: Replay, number: int, last: int) -> None:
        self.replay, self._number = found, number
        self.earlier.setEnabled(number > 1)
        self.later.setEnabled(number < last)
        for button in self._need_records:
            button.setVisible(found.history is not None)
        reads_only = self.session.pit.access.reads_only
        if reads_only:
            self.case_button.setVisible(bool(found.history and found.history.cases))
        self.wagers.show_round(found, self._box, reads_only)
        self._pictured = round_pictures.pictured_cards(self.session.pit.books, found)
        self.pictures.setVisible(bool(self._pictured))
        self.timeline.records.set_rows(found.frames)
        self.timeline.setColumnHidden(0, found.history is None)
        self.slider.setRange(0, len(found.frames) - 1)
        self.slider.setValue(self.slider.maximum())
        self._show_step(self.slider.maximum())
        # Rows have their wrapped heights only once they are laid out.
        QTimer.singleShot(0, self, lambda: self.timeline.scrollTo(self.timeline.currentIndex()))

    def _show_step(self, index: int) -> None:
        self.felt.show_view(self.replay.felt(index))
        self.pictures.show_cards(
            self.session.pit.books, [each for each in self._pictured if each.frame == index]
        )
        self.timeline.selectRow(index)

    def _step(self, by: int) -> None:
        self.slider.setValue(self.slider.value() + by)

    def _change_round(self, by: int) -> None:
        with self.notice.catching():
            self._load(self._number + by)

    def eventFilter(self, watched: QObject, event: QEvent) -> bool:
        """Passes up what the list would swallow: − and +, and digits, which are refused aloud."""
        if isinstance(event, QKeyEvent) and (self._turned_by(event) or table_key(event).isdigit()):
            event.ignore()
            return True
        return False

    def _turned_by(self, event: QKeyEvent) -> Button | None:
        return {"-": self.earlier, "+": self.later}.get(event.text())

    def keyPressEvent(self, event: QKeyEvent) -> None:
        if button := self._turned_by(event):
            button.click()
        else:
            event.ignore()

    # What can be done with it

    @property
    def _history(self) -> RoundHistory:
        assert self.replay.history is not None
        return self.replay.history

    def _evidence(self) -> None:
        from tablemgr_ui.review.evidence import show_evidence

        self.preview = show_evidence(self, self.session.pit.path, self.replay, self._box)

    def _ask_export(self) -> None:
        name = file_names.allowed(file_names.of_round(self._history.shift, self._number), "txt")
        ask_to_save(self, _("Export the round"), _("Round notation"), name, self.export)

    def export(self, path: Path) -> None:
        with self.notice.catching():
            text = round_in_notation(self.session.pit.books, self._history.shift.id, self._number)
            write_file(text.encode(), path)
            self.notice.say(_("Saved as {path}").format(path=path), "pay")

    def _exercise(self) -> None:
        from tablemgr_ui.training.exercise import practise_round

        with self.notice.catching():
            practise_round(self.session, self, self.replay.standing)
