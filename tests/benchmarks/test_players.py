"""Naming a bettor and finding a player, with 50,000 players against 50."""

import statistics
import time
from random import Random

from PySide6.QtTest import QTest

from tablemgr.games.dialogue import NameBettor
from tablemgr.journal.columns import new_id
from tablemgr.journal.schema import players
from tablemgr.store.checks import folded
from tablemgr_ui.shell.window import Window
from tablemgr_ui.system.theme import theme
from tablemgr_ui.table.naming import NameDialog
from tests.pit.helpers import OPENER, PIN, new_pit, table_id

SYLLABLES = ["an", "be", "ca", "do", "fé", "gi", "lu", "ma", "no", "pi", "ro", "sa", "ti", "vo", "zo"]


def house_with(path, count):
    """The rows are written directly, since only reading them is timed. Gives ten of the players."""
    random, rows = Random(0), []
    for number in range(count):
        name = " ".join("".join(random.choices(SYLLABLES, k=size)).title() for size in (2, 4))
        card = f"{number:06}"
        rows.append({"id": new_id(), "name": name, "card": card, "folded": folded(f"{name} {card}")})
    with new_pit(path) as pit:
        pit.open_shift(table_id(pit), OPENER)
        with pit.books.database.transaction() as connection:
            connection.execute(players.insert().values(erased=False), rows)
    return rows[:10]


def test_naming_and_finding_among_50_000_players(qtbot, qapp, tmp_path):
    theme.apply()
    windows, times = {}, {}
    for count in (50, 50_000):
        some = house_with(tmp_path / f"{count}.db", count)
        windows[count] = window = Window(tmp_path / f"{count}.db")
        qtbot.addWidget(window)
        window.show()
        window.session.pit.access.sign_in(window.pit.books.staff()[0].id, PIN)
        window.session.reload()

    def timed(what, count, action, *arguments):
        qapp.processEvents()
        start = time.process_time()
        action(*arguments)
        for _turn in range(3):  # the repaint, and then the figures that it asks for
            qapp.processEvents()
        times.setdefault(what, {}).setdefault(count, []).append(time.process_time() - start)

    for player in some:
        typed = f"{player['folded'].split()[1]} {player['card']}"
        for count, window in windows.items():
            session = window.session
            window.content.pages.open("table")
            dialog = NameDialog(window, session, session.shift, NameBettor(player["card"], 1, 1))
            timed("opening the name", count, dialog.open)
            for letter in typed:
                timed("a letter of the name", count, QTest.keyClicks, dialog.name, letter)
            timed("saving the name", count, dialog.accept)
            assert session.shift.name_of(player["card"]) == player["name"]
            timed("opening Players", count, window.content.pages.open, "players")
            search = window.content.pages.currentWidget().search
            for letter in typed:
                timed("a letter in Players", count, QTest.keyClicks, search, letter)
            search.clear()
    ratios = {}
    for what, by_count in times.items():
        few, many = map(statistics.median, by_count.values())
        ratios[what] = many / few
        print(f"{what}: {many * 1000:.1f} ms against {few * 1000:.1f} ms, {many / few:.2f}×")
    assert max(ratios.values()) <= 2
