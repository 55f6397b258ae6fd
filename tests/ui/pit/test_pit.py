"""The Pit screen, on one station's own tables and on a server's."""

import pytest
from PySide6.QtCore import QPoint, Qt
from PySide6.QtTest import QTest

from tablemgr import games, i18n
from tablemgr.server.exchange import sync
from tablemgr.server.joining import join
from tablemgr.store import stations
from tablemgr.store.books import Books
from tablemgr_ui.pit.unsent import UnsentDialog
from tablemgr_ui.pit.wording import limits_text
from tests.pit.helpers import LOSE, OPENER, WIN, deal, new_pit, table_id, terms
from tests.server.helpers import new_station
from tests.ui.driving import Key, click, keypad, open_screen, press, sign_in, tap, texts, top_dialog, type_in


def touch(canvas, key):
    area = next(area for part in canvas.parts for area, each in part.taps if each == key)
    QTest.mouseClick(
        canvas, Qt.MouseButton.LeftButton, pos=QPoint(area.x + area.w // 2, area.y + area.h // 2)
    )


@pytest.mark.parametrize(("language", "text"), [("en", "€10–500"), ("it", "10–500\xa0€")])
def test_a_tiles_limits_have_the_currency_on_the_languages_side(language, text):
    with i18n.using(language=language, currency="EUR"):
        assert limits_text(games.game("blackjack").terms(10_00, 500_00, {})) == text


def test_a_station_watches_its_own_table_and_acknowledges_its_call(until, window):
    session = window.session
    keypad(window, "125e e 0 0 8 e 0")
    press(window, Key.Key_F9)
    page = open_screen(window, "pit")
    until(lambda: "BJ 1 · Supervisor called" in texts(page.strip))
    assert {"BJ 1", "Marta", "+€25", "3,575", "1 round"} <= set(texts(page.grid))
    touch(page.strip, "answer 0")
    assert texts(page.strip) == ["1 exception awaits approval"]
    until(lambda: page.overview.alerts[0].seen_by == "Marta")
    click(page.approvals_button)
    keypad(window, "e e")
    press(window, Key.Key_Escape)
    until(lambda: texts(page.strip) == ["Nothing needs attention"])
    assert not page.approvals_button.isVisible()

    press(window, Key.Key_Enter)
    until(page.watch.board.isVisible)
    deal(session.shift, "7")
    until(lambda: "7" in page.watch.showing.last_entry)
    keypad(window, "5")
    assert len(session.shift.table.keyed.script) == 2
    press(window, Key.Key_Escape)
    touch(page.grid, f"review {session.table.id}")
    review = window.content.pages.currentWidget()
    assert review.finder.table.value() == session.table.id
    assert review.finder.results.records.rows


def test_nothing_is_asked_while_the_table_is_on_show(until, window, monkeypatch):
    page, asked = open_screen(window, "pit"), []
    until(lambda: page.overview)
    press(window, Key.Key_Escape)
    monkeypatch.setattr(window.session.server, "ask", lambda *question, **answers: asked.append(question))
    QTest.qWait(700)
    assert asked == []
    open_screen(window, "pit")
    assert len(asked) == 1


def test_forty_tables_fit_with_no_figure_cut_short(until, window):
    pit = window.session.pit
    with pit.bulk():
        for number in range(2, 41):
            shift = pit.open_shift(pit.add_table(f"BJ {number}", terms(25_00, 25_000_00)).id, {1000_00: 250})
            shift.set_dealer(pit.books.staff()[0].id)
            shift.float.buy_in(123_450_00)
            deal(shift, LOSE, {1: 12_345_50})
    page = open_screen(window, "pit")
    until(lambda: page.overview)
    QTest.qWait(20)
    assert page.grid.visibleRegion().boundingRect() == page.grid.rect()
    assert [text for text in texts(page.grid) if text.endswith("…") and "Bla" not in text] == []
    assert texts(page.grid).count("+€12,345.50") == 39
    assert page.result.value.text() == "+€481,474.50"


@pytest.fixture
def table(tmp_path, server):
    """Another computer, which deals the house's one table."""
    with new_pit(tmp_path / "table.db") as pit:
        deal(pit.open_shift(table_id(pit), OPENER), WIN, {1: 20_00})
        join(pit, server, "Pit A")
        yield pit


@pytest.fixture
def main_view(until, open_window, tmp_path, server, table):
    new_station(tmp_path / "desk.db", server, "Desk").close()
    window = open_window(tmp_path / "desk.db")
    window.session.server.use(server)
    sign_in(window)
    until(lambda: window.session.server.online)
    return window


def test_a_desk_sees_a_table_takes_it_over_and_rules_on_what_was_left(until, main_view, table, server):
    page, shift = open_screen(main_view, "pit"), table.shift_at(table_id(table))
    shift.call_supervisor()
    sync(table, server)
    until(lambda: page.strip.alerts)
    touch(page.strip, "answer 0")
    until(lambda: page.overview.alerts[0].seen_by == "Marta")

    shift.float.buy_in(300_00)
    tap(page.grid, f"watch {shift.table_id}")
    click(page.move_button)
    assert top_dialog(main_view).station.currentText().startswith("This station · Spare")
    press(main_view, Key.Key_Return)
    until(lambda: main_view.session.shift)
    assert main_view.session.shift.id == shift.id

    sync(table, server)
    until(lambda: "BJ 1 · Entries after a move" in texts(page.strip))
    touch(page.strip, "answer 0")
    until(lambda: isinstance(top_dialog(main_view), UnsentDialog))
    assert [(line.text, line.amount) for line in top_dialog(main_view).list.records.rows] == [
        ("Buy-in", "€300")
    ]
    press(main_view, Key.Key_Return)
    assert top_dialog(main_view).notice.text()
    type_in(main_view, "Keyed again")
    press(main_view, Key.Key_Return)
    until(lambda: not page.strip.alerts)
    assert page.drop.value.text() == "€0"
    with Books.open(server) as books:
        assert books.note(stations.unsent(books)[0].note) == "Keyed again"


def test_review_and_reports_span_the_tables_and_say_when_the_server_is_away(
    until, main_view, table, postgres
):
    floor = open_screen(main_view, "pit")
    until(lambda: floor.overview)
    reports = open_screen(main_view, "reports")
    until(lambda: reports.preview.document)
    assert "BJ 1" in reports.preview.document.subtitle + reports.preview.document.title
    review = open_screen(main_view, "review")
    until(review.finder.results.current)
    click(review.finder.open_button)
    until(review.round.isVisible)
    assert review.round.replay.original.result.bank_net == -20_00

    postgres.stop()
    until(lambda: not main_view.session.server.online)
    press(main_view, Key.Key_Escape)
    until(lambda: "Only what this station holds" in review.finder.source.text())
    assert review.finder.results.current()
    assert "out of reach" in open_screen(main_view, "review", "protection").message.text.text()
    open_screen(main_view, "pit")
    until(lambda: "out of reach" in floor.stale_notice.text())
    assert "−€20" in texts(floor.grid)
