"""Opens a shift's report or a slip in the preview, whose modules are slow to import."""

from PySide6.QtWidgets import QWidget

from tablemgr.money import Cents
from tablemgr.store.rows import Movement
from tablemgr_ui.shell.session import Session


def show_shift_report(over: QWidget, session: Session, shift_id: str, counter: Cents | None = None) -> None:
    from tablemgr.reports.requests import ShiftReport
    from tablemgr_ui.reports.preview import show_report

    session.pit.access.require_to_read(session.pit.books.shift(shift_id))
    show_report(over, session.pit.path, ShiftReport(shift_id, counter_value=counter))


def show_closing_report(over: QWidget, session: Session, shift_id: str) -> None:
    """The report of a shift that has just closed, which its dealer signs too, under what it waits for."""
    from tablemgr.reports.requests import ShiftReport
    from tablemgr.store.text.waiting import still_waiting
    from tablemgr_ui.reports.preview import show_report

    waiting = " ".join(still_waiting(session.pit.books, shift_id))
    show_report(over, session.pit.path, ShiftReport(shift_id), note=waiting)


def show_slip(over: QWidget, session: Session, slip: Movement) -> None:
    from tablemgr.reports.requests import SlipReport
    from tablemgr_ui.reports.preview import show_report

    show_report(over, session.pit.path, SlipReport(slip.id))
