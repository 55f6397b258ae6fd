"""The live table's speed and memory, each against a baseline taken in the same run. Run with `-s`."""

import time
from statistics import median

import pytest

from tablemgr.demo import building
from tablemgr.pit.gateway import Pit

SMALL, LARGE = 10_000, 100_000
KEYS = 3000
RUNS = 9


def say_latency(title, figures):
    key, baseline = figures["key"], figures["baseline"]
    ratio = key["median_ms"] / baseline["median_ms"]
    print(
        f"\n{title}: median {key['median_ms']:.2f} ms, p99 {key['p99_ms']:.2f} ms over {key['keys']} keys;"
        f" baseline {baseline['median_ms']:.2f} ms, p99 {baseline['p99_ms']:.2f} ms; {ratio:.2f} times"
    )
    return ratio


def test_key_to_saved_and_painted(probe, copy_of_store):
    figures = {rounds: probe("keying", "latency", copy_of_store(rounds), KEYS) for rounds in (SMALL, LARGE)}
    ratios = {
        rounds: say_latency(f"Keys, {rounds:,} rounds stored", each) for rounds, each in figures.items()
    }
    print(f"Large against small: {ratios[LARGE] / ratios[SMALL]:.2f} times")
    assert max(each["key"]["p99_ms"] for each in figures.values()) <= 16
    assert max(ratios.values()) <= 3
    assert ratios[LARGE] / ratios[SMALL] <= 1.5


@pytest.mark.parametrize("game", ["vingt-et-un", "french"])
def test_keys_at_a_round_game(probe, copy_of_store, game):
    figures = probe("round_keying", game, copy_of_store(SMALL), KEYS)
    ratio = say_latency(f"Keys at {game}, ten people", figures)
    assert figures["key"]["p99_ms"] <= 16
    assert ratio <= 3


def test_keys_with_one_bettor_on_each_box(probe, copy_of_store):
    figures = probe("keying", "latency", copy_of_store(SMALL), KEYS, 1)
    ratio = say_latency("Keys, seven bettors", figures)
    assert figures["key"]["p99_ms"] <= 16
    assert ratio <= 3


def test_keys_while_a_report_is_made(probe, copy_of_store):
    figures = probe("keying", "reporting", copy_of_store(SMALL), KEYS)
    ratio = say_latency(f"Keys during {figures['reports']} reports", figures)
    assert figures["reports"]
    assert figures["key"]["p99_ms"] <= 16
    assert ratio <= 3


def test_start_to_dealable(probe, copy_of_store):
    def seconds(*database):
        start = time.time()
        return probe("starting", *database) - start

    def take_back_the_key(path):
        with Pit.open(path) as pit:
            pit.access.sign_in(next(one.id for one in pit.books.staff() if one.role == "dealer"), "3333")
            pit.shift_at(pit.books.tables()[0].id).table.undo()

    stores = {rounds: copy_of_store(rounds) for rounds in (SMALL, LARGE)}
    times = {None: [], SMALL: [], LARGE: []}
    for path in stores.values():
        building.open_tonight(path)
    for _run in range(RUNS):
        times[None].append(seconds())
        for rounds, path in stores.items():
            times[rounds].append(seconds(path))
            take_back_the_key(path)
    empty, small, large = map(median, times.values())
    print(
        f"\nStart: empty window {empty:.2f} s; {small:.2f} s ({small / empty:.2f} times) on the small store,"
    )
    print(f"{large:.2f} s ({large / empty:.2f} times) on the large one")
    assert max(small, large) / empty <= 2
    assert large / small <= 1.5


def test_memory_over_2000_rounds(probe, copy_of_store):
    megabytes = probe("keying", "memory", copy_of_store(SMALL), 2000)
    print("\nResident MB by round:", ", ".join(f"{mark}: {size:.0f}" for mark, size in megabytes.items()))
    assert max(megabytes.values()) < 200
    assert megabytes["2000"] <= 1.05 * megabytes["400"]


def test_a_600_round_shifts_pdf(probe, store):
    runs = [{rounds: probe("reporting", store(rounds)) for rounds in (SMALL, LARGE)} for _run in range(5)]
    small, large = (median(run[rounds]["pdf_s"] for run in runs) for rounds in (SMALL, LARGE))
    imports = median(run[SMALL]["imports_s"] for run in runs)
    print(
        f"\nPDF: {small:.2f} s on the small store, {large:.2f} s on the large; imports {imports:.2f} s more"
    )
    assert runs[0][SMALL]["rounds"] == runs[0][LARGE]["rounds"] == 600
    assert max(small, large) <= 1
    assert large / small <= 1.5


def test_bytes_a_round(store):
    small, large = (store(rounds).stat().st_size / rounds for rounds in (SMALL, LARGE))
    print(f"\nBytes a round: {small:,.0f} in the small store, {large:,.0f} in the large")
    assert large <= 1.1 * small
