"""Two windows and a real server."""

from msgspec.structs import replace

from tablemgr.journal import chain
from tablemgr.server import receipts
from tablemgr.server.exchange import sync
from tablemgr.server.joining import join
from tablemgr.store import stations
from tablemgr.store.books import Books
from tests.addresses import url_with_password
from tests.pit.helpers import OPENER, PIN, WIN, deal, new_pit, table_id
from tests.postgres import STATION
from tests.server.helpers import assert_whole, give, new_station, written
from tests.ui.driving import click, console, fill, keypad, open_screen, sign_in, top_dialog


def all_sent(window):
    return receipts.load(window.database) == window.pit.station.heads()


def focus(qtbot, window):
    with qtbot.waitActive(window):
        window.activateWindow()


def test_a_house_joins_works_offline_and_hands_its_table_to_a_new_station(
    qtbot, until, window, open_window, server, postgres, tmp_path
):
    assert not window.content.server.isVisible()
    form = open_screen(window, "settings", "server").form
    fill(form.url, url_with_password(server))
    fill(form.name, "Pit A")
    click(form.accept_button)
    assert (form.url.text(), form.password.text()) == (server.url, server.password)
    until(lambda: window.content.server.text() == "✓ Server" and not window.session.server.waiting)
    assert "no key store" in form.notice.text()
    open_screen(window, "table")
    keypad(window, "1 25 e e 0 9")

    spare = open_window(tmp_path / "spare.db")
    click(spare.content.currentWidget().join_button)
    form = spare.content.currentWidget().form
    fill(form.url, url_with_password(server))
    click(form.accept_button)
    until(lambda: spare.session and spare.session.server.online and not window.session.server.waiting)
    sign_in(spare)
    page = spare.content.table_page
    assert page.elsewhere.title.text() == "BJ 1 is dealt at Pit A"
    click(page.take_button)
    keypad(spare, "e")
    until(lambda: spare.session.shift and not window.session.shift)
    assert window.content.table_page.elsewhere.title.text() == "BJ 1 is dealt at Station 2"
    assert console(spare).showing.felt == console(window).showing.felt

    focus(qtbot, window)
    keypad(window, "e e")
    assert top_dialog(window) is None
    focus(qtbot, spare)

    answers = []
    spare.session.server.ask(spare, stations.stations, done=answers.append, failed=answers.append)
    until(lambda: answers)
    heard = {each.name: each.user for each in answers.pop()}
    assert list(heard) == ["Pit A", "Station 2"] and heard["Pit A"] == window.pit.access.user.id

    until(lambda: all_sent(spare))
    postgres.stop()
    before = len(written(spare.pit.books))
    keypad(spare, "0 e 8")
    assert spare.pit.books.account(spare.session.shift.id).game == -25_00
    keyed = len(written(spare.pit.books)) - before
    until(lambda: spare.content.server.text() == f"⚠ Offline: {keyed} waiting")
    spare.session.server.ask(spare, stations.stations, done=answers.append, failed=answers.append)
    until(lambda: answers)
    assert "needs the server" in answers.pop()
    postgres.start()
    until(lambda: spare.session.server.online and not spare.session.server.waiting)

    # Somebody added at one station can sign in at another that was already locked.
    focus(qtbot, window)
    window.session.lock()
    spare.pit.staff.add("Dina", "dealer", PIN)
    until(lambda: top_dialog(window).person.count() == 2)
    sign_in(window, "Dina")
    until(lambda: all_sent(window) and all_sent(spare))
    assert_whole(server, window.pit, spare.pit)


def test_a_station_says_what_it_waits_for_and_a_manager_declares_that_one_lost(
    qtbot, until, open_window, server, postgres, server_database, tmp_path
):
    with new_pit(tmp_path / "first.db") as first:
        join(first, server, "Pit A")
        with new_station(tmp_path / "spare.db", server) as spare:
            restored = postgres.address(postgres.new_database(server_database), STATION)
            deal(first.open_shift(table_id(first)), WIN, {1: 20_00})
            sync(first, server)
            deal(shift := give(spare, table_id(first), server), WIN)
            sync(spare, server)
    window = open_window(tmp_path / "spare.db")
    sign_in(window)
    window.session.server.use(restored)
    until(lambda: window.content.server.text() == "⚠ Held up: see Settings, Server")
    page = open_screen(window, "settings", "server")
    assert page.state.text() == "Waiting for Pit A" and "declare it lost" in page.detail.text()
    with Books.open(restored) as books:
        lacking = sum(
            head - chain.head(books.database, each)[0] for each, head in window.pit.station.heads().items()
        )
    assert f"{lacking} entries are safe" in page.detail.text()
    click(page.lost_button)
    dialog = top_dialog(window)
    click(dialog.accept_button)
    assert top_dialog(window) is dialog and dialog.notice.text()
    fill(dialog.reason, "Its disk has failed")
    click(dialog.accept_button)
    until(lambda: page.state.text() == "Connected" and all_sent(window))
    assert not page.lost_button.isVisible()
    with Books.open(restored) as books:
        assert books.account(shift.id).game == -40_00


def test_the_count_room_and_the_audit_follow_what_another_station_sends_late(
    until, open_window, server, tmp_path, monkeypatch
):
    monkeypatch.setattr("tablemgr_ui.shift.following.EVERY", 50)
    with new_pit(tmp_path / "first.db") as first:
        first.staff.add("Aldo", "auditor", PIN)
        shift = first.open_shift(table_id(first), OPENER)
        shift.float.count_closer(OPENER)
        shift.close()
        first.set_house(replace(first.house, one_person=False))
        join(first, server, "Pit A")
        new_station(tmp_path / "desk.db", server).close()
        window = open_window(tmp_path / "desk.db")
        sign_in(window)
        window.session.server.use(server)
        boxes = open_screen(window, "shift", "count_room").boxes
        until(lambda: boxes.records.rows)
        first.closed_shifts.count_tips(shift.id, 0)
        sync(first, server)
        until(lambda: boxes.records.rows and not boxes.records.rows[0].tips_wait)

        window.session.lock()
        sign_in(window, "Aldo")
        page = open_screen(window, "shift", "audit")
        until(page.sign_button.isEnabled)
        click(page.sign_button)
        click(top_dialog(window).accept_button)
        until(lambda: "Aldo signed this day off" in page.status.text())
        first.closed_shifts.count_drop(shift.id, 5_00)
        sync(first, server)
        until(lambda: page.changes.records.rows and page.days.records.rows[0].amended)
