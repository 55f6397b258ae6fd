"""Search in 100,000 rounds, and how verification grows."""

import statistics
import time
from contextlib import suppress
from datetime import timedelta

import psutil
from sqlalchemy import func, select

from tablemgr.review.filters import read_cards
from tablemgr.review.search import ANY_FLAG, Query, find
from tablemgr.store.books import Books
from tablemgr.store.derived import bettors, wagers
from tests.benchmarks.trees import CHECKOUT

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


def verified(path, tree=CHECKOUT):
    """The command's seconds, and the peak resident megabytes of all its processes."""
    start, peak = time.perf_counter(), 0
    process = psutil.Popen(**tree.python("-m", "tablemgr", "verify", "--database", path))
    while process.poll() is None:
        with suppress(psutil.NoSuchProcess):
            peak = max(peak, sum(each.memory_info().rss for each in (process, *process.children())))
        time.sleep(0.1)
    assert process.returncode == 0
    return time.perf_counter() - start, peak / 1e6


def test_verification_takes_half_the_time_that_it_did_in_the_release(release, copy_of_released_store):
    path = copy_of_released_store(10_000)
    turns = [[verified(path, tree)[0] for tree in (release, CHECKOUT)] for _ in range(3)]
    then, now = map(statistics.median, zip(*turns, strict=True))
    print(f"10,000 rounds: {then:.1f} s in the release, {now:.1f} s now ({now / then:.2f})")
    assert now <= then / 2


def test_verification_takes_linear_time_and_flat_memory(store):
    (small, small_peak), (large, large_peak) = verified(store(10_000)), verified(store(100_000))
    print(f"10,000 rounds: {small:.0f} s, {small_peak:.0f} MB; 100,000: {large:.0f} s, {large_peak:.0f} MB")
    assert large / 10 < 1.5 * small
    assert large_peak < 1.5 * small_peak
