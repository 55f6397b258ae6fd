"""Sets each scene of the manual in the sample pit, and saves its picture in the folder given."""

import sys
from collections.abc import Callable, Iterator
from pathlib import Path
from typing import Any

from PySide6.QtCore import QSize, Qt
from PySide6.QtGui import QCursor, QImage, QPainter
from PySide6.QtWidgets import QApplication

from tablemgr.cards import read_card
from tablemgr.demo import building
from tablemgr.demo.house import PINS
from tablemgr.games import commands as c
from tablemgr.store.rows import Staff
from tablemgr_ui.kit import Dialog
from tablemgr_ui.shell.session import Session
from tablemgr_ui.shell.window import Window
from tablemgr_ui.sign.board import SignBoard, sign_of
from tablemgr_ui.system import preferences

from .screen import wait_for

# Box, position, player, euros on the hand and on the Bonus.
_BETS = (
    (1, 1, "Anna Conti", 10, 5),
    (2, 1, "Bruno Galli", 25, 0),
    (2, 2, "Leo Bassi", 10, 0),
    (4, 1, "Carla Rey", 20, 0),
    (4, 2, "Mei Lin", 15, 0),
    (4, 3, "Hugo Favre", 10, 0),
    (5, 1, "Yuki Mori", 50, 0),
    (6, 1, "Rita Sala", 75, 20),
)
_PLAY = "As 10c 8s 9h Ad 6h Kh 6d 8d 2c 7c done Ks done split decline 6c Kd done"
_DECISIONS: dict[str, c.AnyCommand] = {
    "done": c.Acknowledge(),
    "split": c.Split(),
    "decline": c.Decline(3),
}


def _until(what: str, has_come: Callable[[], object] = lambda: True) -> None:
    def turn() -> object:
        QApplication.processEvents()
        return has_come()

    wait_for(what, turn)
    for _turn in range(5):
        turn()


def _sign_in(session: Session, window: Window, person: Staff) -> None:
    session.pit.access.sign_in(person.id, PINS[person.role])
    for prompt in Dialog.all_open(window):
        prompt.finish()
    session.reload()


def _deal(session: Session) -> None:
    shift = session.shift
    assert shift is not None
    table, players = shift.table, {player.name: player.id for player in session.pit.books.players(limit=None)}
    for box, position, bettor in reversed(list(table.seated())):
        table.play(c.Bet(box, position, bettor, 0))
    table.play(c.Shuffle())
    for box, position, name, stake, bonus in _BETS:
        bettor = f"picture-{box}-{position}"
        table.play(c.Bet(box, position, bettor, stake * 100))
        if bonus:
            table.play(c.SideBet(box, position, bonus * 100))
        shift.name_bettor(bettor, players[name])
    table.play(c.Start())
    for word in _PLAY.split():
        table.play(_DECISIONS.get(word) or c.Deal(read_card(word)))
    session.reload()


def _open(window: Window, *tabs: str) -> Any:
    page: Any = window.content
    for tab in tabs:
        page = page.pages.open(tab)
    return page


def _scenes(window: Window) -> Iterator[tuple[str, QImage]]:
    session = window.session
    assert session is not None and session.shift is not None
    books = session.pit.books

    def picture(name: str) -> tuple[str, QImage]:
        _until(name)
        return name, window.screen().grabWindow(window.winId()).toImage()

    _sign_in(session, window, books.person(session.shift.row.dealer))
    _deal(session)
    yield picture("table")
    _open(window, "shift")
    yield picture("shift")

    _open(window, "training", "school").press("9")
    sitting_console = _open(window, "training").sitting_console
    sitting_console.press("enter")
    yield picture("training")

    _sign_in(session, window, next(person for person in books.staff() if person.role == "supervisor"))
    pit = _open(window, "pit")
    _until("the pit", lambda: pit.overview)
    yield picture("pit")

    cases = _open(window, "review", "cases").cases
    cases.selectRow(len(cases.records.rows) - 1)
    cases.opened.emit(cases.current())
    yield picture("review")

    _open(window, "review").go_back()
    protection = _open(window, "review", "protection")
    _until("the findings", lambda: protection.survey)
    protection.pages.currentWidget().list.selectRow(1)
    yield picture("protection")

    reports = _open(window, "reports")
    shifts = reports.chooser.shifts
    shifts.selectRow(next(index for index, row in enumerate(shifts.records.rows) if row.closed_at))
    _until("the report", lambda: reports.preview.document)
    page = (
        reports.preview.pages.pagePointSize(0)
        .toSize()
        .scaled(QSize(827, 9999), Qt.AspectRatioMode.KeepAspectRatio)
    )
    yield "report", reports.preview.pages.render(0, page)

    sign = SignBoard(sign_of(session))
    sign.resize(window.size())
    yield "sign", sign.grab().toImage()

    _sign_in(session, window, next(person for person in books.staff() if person.role == "trainee"))
    _open(window, "training", "school")
    yield picture("path")


def _save(image: QImage, path: Path) -> None:
    """On white, since a PDF's page is clear. Fewer colours would be smaller, but would band the cloth."""
    flat = QImage(image.size(), QImage.Format.Format_RGB888)
    flat.fill(Qt.GlobalColor.white)
    with QPainter(flat) as painter:
        painter.drawImage(0, 0, image)
    if not flat.save(str(path), quality=0):
        sys.exit(f"{path} could not be written")


def main(folder: Path) -> None:
    database = building.default_database()
    building.build(database, 540)
    building.open_tonight(database)
    preferences.save(preferences.Preferences(sounds=False))
    app = QApplication([])
    window = Window(database)
    window.show()
    window.activateWindow()
    QCursor.setPos(0, 0)
    _until("the window", window.isActiveWindow)
    folder.mkdir(parents=True, exist_ok=True)
    for name, image in _scenes(window):
        _save(image, folder / f"{name}.png")
        print(folder / f"{name}.png")
    window.close()
    app.quit()


if __name__ == "__main__":
    main(Path(sys.argv[1]))
