"""The count room: the drop boxes and tip boxes that wait. It shows no amount until one has been entered."""

from collections.abc import Callable
from functools import partial

from PySide6.QtWidgets import QWidget

from tablemgr.games.view import Tone
from tablemgr.i18n import _
from tablemgr.overview import lists
from tablemgr.regions import day_text
from tablemgr.reports.values import time_text
from tablemgr.store import count_room
from tablemgr.store.count_room import Boxes
from tablemgr.store.rows import ShiftRow
from tablemgr_ui.kit import Button, Card, Dialog, Label, ListColumn, NoticeBar, TableView, column, row
from tablemgr_ui.shell.house_list import HouseList
from tablemgr_ui.shell.session import Session
from tablemgr_ui.shift.boxes import BanknoteDialog, TipBoxDialog
from tablemgr_ui.shift.following import ServerFollower
from tablemgr_ui.shift.stray_keys import StrayKeys

_BoxDialog = Callable[[QWidget, Session, ShiftRow, NoticeBar], Dialog]
_LATEST = 100


class CountRoomPage(QWidget):
    def __init__(self, session: Session) -> None:
        super().__init__()
        self._session, self.notice = session, NoticeBar()
        self._names: dict[str, str] = {}
        self._here: dict[str, Boxes] = {}
        self._chosen = ""
        zone = session.pit.house.zone
        columns: list[ListColumn[Boxes]] = [
            ListColumn(_("Table"), lambda each: each.shift.table_name),
            ListColumn(_("Shift"), lambda each: str(each.shift.number), figures=True),
            ListColumn(_("Gaming day"), lambda each: day_text(each.shift.day)),
            ListColumn(
                _("Closed"), lambda each: time_text(each.shift.closed_at or each.shift.opened_at, zone)
            ),
            self._box_column(_("Drop box"), lambda each: each.drop_waits),
            self._box_column(_("Tip box"), lambda each: each.tips_wait),
            ListColumn(_("Close signed by"), self._signers, stretch=True),
        ]
        self.boxes = TableView(_("Boxes waiting"), columns, _("No box is waiting to be counted."))
        self.source = HouseList(self.boxes, session.pit.books, session.server)
        self.drop_button = Button(_("Count the drop box"), partial(self._count, BanknoteDialog), "primary")
        self.tips_button = Button(_("Count the tip box"), partial(self._count, TipBoxDialog))
        self.advice = Label(kind="muted", wrap=True)
        head = row(self.advice, self.tips_button, self.drop_button, stretch={self.advice: 1})
        self.setLayout(column(self.source, self.notice, Card("", head, self.boxes)))
        StrayKeys(self, session, self.notice)
        self.setFocusProxy(self.boxes)
        self.boxes.chosen.connect(self._enable_buttons)
        self.boxes.opened.connect(self._count_next)
        self.follower = ServerFollower(
            self, session, lambda: (count_room.waiting, (0, _LATEST)), self._follow
        )

    def _follow(self, latest: list[Boxes] | None) -> None:
        if latest is None or not self.source.begins_with(latest, _LATEST):
            self.refresh()

    def _box_column(self, title: str, waits: Callable[[Boxes], bool]) -> ListColumn[Boxes]:
        def tone(each: Boxes) -> Tone:
            return "active" if waits(self._as_here(each)) else "plain"

        return ListColumn(
            title, lambda each: _("Waiting") if waits(self._as_here(each)) else _("Counted"), tone=tone
        )

    def _as_here(self, listed: Boxes) -> Boxes:
        """The server may not yet have a count that was just entered at this station."""
        shift, pit = listed.shift, self._session.pit
        if shift.id not in self._here:
            held = pit.station.joined and pit.station.holds(shift.id)
            here = count_room.boxes_of(pit.books, shift) if held else listed
            self._here[shift.id] = Boxes(
                shift, listed.drop_waits and here.drop_waits, listed.tips_wait and here.tips_wait
            )
        return self._here[shift.id]

    def _signers(self, boxes: Boxes) -> str:
        signers = dict.fromkeys((boxes.shift.closed_by, boxes.shift.approver))
        return ", ".join(self._names.get(each, "") for each in signers if each)

    def refresh(self) -> None:
        self._names, self._here = self._session.pit.books.staff_names(), {}
        self._chosen = chosen.shift.id if (chosen := self.boxes.current()) else self._chosen
        self.source.fill(lists.boxes, self._filled)
        self._enable_buttons()

    def _filled(self) -> None:
        ids = [each.shift.id for each in self.boxes.records.rows]
        self.boxes.selectRow(ids.index(self._chosen) if self._chosen in ids else 0)
        self._enable_buttons()

    def _enable_buttons(self) -> None:
        boxes = (chosen := self.boxes.current()) and self._as_here(chosen)
        allowed = boxes is not None and self._session.pit.access.may_count(boxes.shift)
        self.drop_button.setEnabled(bool(boxes and allowed and boxes.drop_waits))
        self.tips_button.setEnabled(bool(boxes and allowed and boxes.tips_wait))
        self.advice.setText(self._advice(boxes.shift) if boxes else "")
        self.advice.set_tone("warning" if boxes and not allowed else "plain")

    def _advice(self, shift: ShiftRow) -> str:
        access = self._session.pit.access
        if not access.may_count(shift):
            return _("You dealt in this shift or signed its close, so another supervisor counts its boxes.")
        match access.counter_kind(shift):
            case "blind":
                return _(
                    "You dealt in this shift or signed its close. Give the keys to a dealer who did not."
                )
            case "party":
                return _("Everybody on the staff took part in this shift, so your count is an exception.")
        return _(
            "No amount is shown until the count is saved. The day's report says whether the counter "
            "could have read the buy-ins, as every supervisor can."
        )

    def _count_next(self) -> None:
        (self.drop_button if self.drop_button.isEnabled() else self.tips_button).click()

    def _count(self, dialog: _BoxDialog) -> None:
        if (boxes := self.boxes.current()) is None:
            return

        def fetched() -> None:
            self.notice.clear()
            if self.isVisible() and not Dialog.all_open(self):
                dialog(self, self._session, boxes.shift, self.notice).open()

        self.notice.say(_("Fetching the shift from the server…"), "plain")
        self._session.server.fetch(self, boxes.shift.id, done=fetched, failed=self.notice.say)
