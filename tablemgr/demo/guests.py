"""The sample's marked players, duplicates and identity checks. None of it draws on the sample's chance."""

from datetime import timedelta

from tablemgr.demo.house import PINS, SampleHouse
from tablemgr.i18n import _
from tablemgr.store import cash


def add_records(casino: SampleHouse) -> None:
    """Adds an excluded player and two duplicates, of which one is left to merge."""
    pit, players = casino.pit, casino.pit.players
    with pit.bulk():
        casino.sign_in("supervisor")
        players.merge(players.add("A. Conti").id, players.named("Anna Conti").id)
        players.add("Galli Bruno")
        players.mark(players.add("Sergio Vidal", "41200").id, "excluded", _("At his own request."))


def check_identities(casino: SampleHouse) -> None:
    """Has the supervisor check whoever has just reached the threshold."""
    pit = casino.pit
    day = pit.house.gaming_day(casino.now)
    for number, total in enumerate(cash.totals(pit.books, day), 1):
        if not total.check:
            pit.players.record_check(day, total.subject, f"Reception {day:%m%d}-{number:02}")


def add_tonight(casino: SampleHouse, table_id: str) -> None:
    """Leaves a watched player at that table, and a buy-in there that waits for its check."""
    pit, shift = casino.pit, casino.pit.shift_at(table_id)
    assert shift is not None
    bettors = [bettor for _box, _position, bettor in shift.table.seated()]
    casino.now += timedelta(seconds=5)
    with pit.bulk():
        pit.access.sign_in(shift.row.dealer, PINS["dealer"])
        for bettor, player in list(pit.books.players_behind(bettors).items())[:1]:
            with casino.approved():
                pit.players.mark(player.id, "watched", _("Has added to a bet after the first card."))
            shift.name_bettor(bettor, player.id)
        shift.float.buy_in(pit.house.identity_threshold, bettors[-1] if bettors else None)
