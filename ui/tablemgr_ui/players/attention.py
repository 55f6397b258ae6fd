"""The people who wait for a supervisor, and the dialogs in which one sees to them."""

from collections.abc import Callable, Sequence
from functools import partial

from PySide6.QtWidgets import QWidget

from tablemgr.i18n import _
from tablemgr.overview import attention
from tablemgr.pit.access import Permission
from tablemgr.regions import day_text
from tablemgr.reports.values import time_text
from tablemgr.store.cash import CashTotal
from tablemgr.store.marks import PlayerSighting
from tablemgr.store.text.people import cash_text, mark_text
from tablemgr.store.text.timeline import joined
from tablemgr_ui.kit import (
    Button,
    Card,
    Choice,
    Dialog,
    Form,
    Label,
    ListColumn,
    NoticeBar,
    TableView,
    TextField,
    row,
)
from tablemgr_ui.players.reading import Item, for_this_user, read
from tablemgr_ui.shell.session import Session
from tablemgr_ui.system.theme import TOUCH, theme

_SHOWN = 3


class CheckDialog(Dialog):
    def __init__(self, over: QWidget, session: Session, total: CashTotal, done: Callable[[], object]) -> None:
        self._session, self._total, self._done = session, total, done
        form = Form()
        outcomes = {True: _("Their identity was checked"), False: _("It was not: they refused, or had left")}
        hint = _(
            "Where the check is on file, or why there was none. Do not copy the document's details here."
        )
        self.reference = form.add(_("Reference"), TextField(), hint=hint)
        self.checked = form.add(_("Outcome"), Choice(outcomes))
        about = joined(day_text(total.day), total.tables, cash_text(total))
        title = _("Identity check: {name}").format(name=total.who)
        super().__init__(over, title, Label(about, wrap=True), form, accept=_("Save"), width=600)

    def submit(self) -> None:
        total, reference, checked = self._total, self.reference.required(), self.checked.value()
        record = partial(self._session.pit.players.record_check, total.day, total.subject, reference)
        what = joined(_("Identity check: {name}").format(name=total.who), self.checked.currentText())
        self._session.write(self, partial(record, checked=checked), lambda _nothing: self._done(), what=what)


def check_identity(over: QWidget, session: Session, total_id: str) -> None:
    """Opens the dialog for that cash total, unless another desk has just seen to it."""

    def found(waiting: Sequence[Item]) -> None:
        for item in waiting:
            if isinstance(item, CashTotal) and item.id == total_id:
                CheckDialog(over, session, item, lambda: None).open()

    read(over, session, found, attention.waiting)


class AttentionList(Card):
    """It takes no room while nobody waits. A dealer is not shown who is marked, nor where, nor how."""

    def __init__(self, session: Session, notice: NoticeBar) -> None:
        self._session, self._notice = session, notice
        self._seen_to: set[str] = set()
        """Here, though the server may not have heard yet."""
        columns: list[ListColumn[Item]] = [
            ListColumn(_("When"), self._when),
            ListColumn(_("Table"), lambda item: self._cells(item)[0]),
            ListColumn(_("Player"), lambda item: self._cells(item)[1]),
            ListColumn(
                _("Details"), lambda item: self._cells(item)[2], stretch=True, tone=lambda _item: "warning"
            ),
        ]
        self.list = TableView(_("For a supervisor"), columns)
        self.list.horizontalHeader().hide()
        self.open_button = Button(_("See to it"), self._open, "primary")
        heading = Label(_("For a supervisor"), "strong")
        super().__init__("", row(heading, self.list, self.open_button, stretch={self.list: 1}))
        self.body.setContentsMargins(*map(theme.space, (18, 8, 18, 8)))
        self.list.opened.connect(self._open)
        if session.pit.access.reads_only:
            self.open_button.hide()
            self.list.opens = False
        self.hide()

    def show_waiting(self, waiting: Sequence[Item]) -> None:
        waiting = [item for item in for_this_user(self._session, waiting) if item.id not in self._seen_to]
        if waiting != self.list.records.rows:
            chosen, ids = self.list.current(), [item.id for item in waiting]
            self.list.records.set_rows(waiting)
            self.list.selectRow(ids.index(chosen.id) if chosen and chosen.id in ids else 0)
            self.list.setFixedHeight(theme.px(TOUCH) * min(len(waiting), _SHOWN) + 6)
        self.setVisible(bool(waiting))

    def _when(self, item: Item) -> str:
        if isinstance(item, CashTotal):
            return time_text(item.reached.at, self._session.pit.house.zone) if item.reached else ""
        may_know = self._session.pit.access.may(Permission.REPORTS)
        return time_text(item.at, self._session.pit.house.zone) if may_know else ""

    def _cells(self, item: Item) -> tuple[str, str, str]:
        if isinstance(item, CashTotal):
            return item.tables, item.who, joined(_("Identity to check"), cash_text(item))
        if not self._session.pit.access.may(Permission.REPORTS):
            return "", "", _("A message, which a supervisor's PIN opens")
        return item.shift.table_name, item.player.label, mark_text(item.mark)

    def _open(self) -> None:
        item, session = self.list.current(), self._session
        with self._notice.catching():
            if isinstance(item, CashTotal):
                CheckDialog(self, session, item, partial(self._drop, item)).open()
            elif item:
                see_to = partial(session.pit.players.see_to, item.id)
                session.write(self, see_to, lambda _nothing: self._tell(item), what=_("Read a message"))

    def _tell(self, item: PlayerSighting) -> None:
        self._drop(item)
        books = self._session.pit.books
        where = joined(item.shift.table_name, time_text(item.at, books.house().zone, dated=True))
        lines = [Label(where), Label(books.note(item.mark.note), wrap=True)]
        Dialog(self.window(), joined(item.player.label, mark_text(item.mark)), *lines).open()

    def _drop(self, item: Item) -> None:
        self._seen_to.add(item.id)
        self.show_waiting(self.list.records.rows)
