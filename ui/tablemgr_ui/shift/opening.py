"""Opens a shift, from the Table screen or the Shift screen."""

from PySide6.QtWidgets import QWidget

from tablemgr_ui.session import Session


def open_shift(session: Session, over: QWidget) -> None:
    session.write(
        over,
        lambda: session.pit.open_shift(session.table.id),
        lambda _shift: session.screen_wanted.emit("table"),
    )
