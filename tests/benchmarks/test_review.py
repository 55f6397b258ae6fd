"""Search in 100,000 rounds, and how verification grows."""

import statistics
import time
import tracemalloc
from datetime import timedelta

from sqlalchemy import func, select

from tablemgr.pit.books import Books
from tablemgr.pit.derived import bettors, wagers
from tablemgr.review.filters import read_cards
from tablemgr.review.proof import verify
from tablemgr.review.search import ANY_FLAG, Query, find

PAGE = 100


def queries(books):
    """Each filter alone, and mixes that match nothing, which must pass over every round."""
    newest, oldest = books.shifts()[0], books.shifts()[-1]
    busiest = select(bettors.c.player).join(wagers, wagers.c.bettor == bettors.c.bettor)
    player = (books.database.value(busiest.group_by(bettors.c.player).order_by(func.count().desc())),)
    return {
        "everything": Query(),
        "the oldest evening": Query(oldest.opened_at, oldest.opened_at + timedelta(minutes=20), box=4),
        "table": Query(table=newest.table_id),
        "dealer": Query(dealer=newest.dealer),
        "player": Query(players=player),
        "player on a box": Query(players=player, box=4),
        "amount": Query(amount=25_00),
        "cards": Query(cards=read_cards("7 7 7")),
        "Bonus win": Query(event="bonus-win"),
        "undo": Query(event="undo"),
        "flag": Query(flag=ANY_FLAG),
        "no such void": Query(event="void"),
        "no such box": Query(box=9),
        "no such amount": Query(box=4, amount=12_34),
        "no such hand": Query(cards=read_cards("K K K K")),
        "no such mix": Query(
            table=newest.table_id, players=player, amount=25_00, cards=read_cards("K K K K")
        ),
    }


def seconds(work):
    start = time.perf_counter()
    work()
    return time.perf_counter() - start


def search_times(books):
    return {
        name: statistics.median(seconds(lambda query=query: find(books, query, limit=PAGE)) for _ in range(5))
        for name, query in queries(books).items()
    }


def test_a_search_of_100_000_rounds_takes_under_100_ms(store):
    with Books.open(store(100_000)) as books:
        assert len(find(books, Query(), limit=PAGE)) == PAGE
        times = search_times(books)
    for name, taken in times.items():
        print(f"{name}: {taken * 1000:.0f} ms")
    assert max(times.values()) < 0.1


def test_verification_takes_linear_time_and_flat_memory(store):
    each, peak = {}, {}
    for rounds in (1000, 10_000):
        with Books.open(store(rounds)) as books:
            each[rounds] = seconds(lambda books=books: verify(books)) / rounds
            tracemalloc.start()
            assert verify(books).finding is None
            peak[rounds] = tracemalloc.get_traced_memory()[1]
            tracemalloc.stop()
        print(f"{rounds} rounds: {each[rounds] * 1000:.2f} ms a round, peak {peak[rounds] / 1e6:.1f} MB")
    assert each[10_000] < 1.5 * each[1000]
    assert peak[10_000] < 1.5 * peak[1000]
