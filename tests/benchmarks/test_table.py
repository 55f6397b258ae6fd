"""The live table's speed and memory, each against a baseline taken in the same run. Run with `-s`."""

import json
import subprocess
import time
from contextlib import ExitStack
from pathlib import Path
from statistics import median

import pytest

from tablemgr.demo import building
from tablemgr.pit.gateway import Pit
from tablemgr_ui.system import preferences
from tests.benchmarks.trees import CHECKOUT, RELEASE

SMALL, LARGE = 10_000, 100_000
KEYS = 3000
RUNS = 15
START_TARGET = 1.8


def say_latency(title, figures):
    key, baseline = figures["key"], figures["baseline"]
    ratio = key["median_ms"] / baseline["median_ms"]
    print(
        f"\n{title}: median {key['median_ms']:.2f} ms, p99 {key['p99_ms']:.2f} ms over {key['keys']} keys;"
        f" baseline {baseline['median_ms']:.2f} ms, p99 {baseline['p99_ms']:.2f} ms; {ratio:.2f} times"
    )
    return ratio


def key_in_turns(stores, screen):
    """The figures of each tree, keying on its own store while the others wait."""
    script, pipes = Path(__file__).with_name("keying_in_turns.py"), subprocess.PIPE
    with ExitStack() as running:
        sides = []
        for row, (tree, path) in enumerate(stores.items()):
            command = tree.python("-P", script, path, KEYS, row, environment=screen)
            sides.append(running.enter_context(subprocess.Popen(**command, stdin=pipes, stdout=pipes)))
        lines = [side.stdout.readline() for side in sides]
        while all(line.isspace() for line in lines):
            for index, side in enumerate(sides):
                side.stdin.write(b"\n")
                side.stdin.flush()
                lines[index] = side.stdout.readline()
    return [json.loads(line) for line in lines]


def test_keys_against_the_release(release, copy_of_released_store, screen):
    stores = {tree: copy_of_released_store(SMALL) for tree in (release, CHECKOUT)}
    Pit.open(stores[CHECKOUT]).close()  # or its window would begin by upgrading it
    before, now = key_in_turns(stores, screen)
    say_latency(f"Keys at {RELEASE}, 21 bettors", before)
    to_baseline = say_latency("Keys now, 21 bettors", now)
    p99, middle = (now["key"][figure] / before["key"][figure] for figure in ("p99_ms", "median_ms"))
    print(f"Against the release: p99 {p99:.2f} times, median {middle:.2f} times")
    assert p99 <= 0.6
    assert middle <= 0.8
    assert to_baseline <= 3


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


def start_ratios(probe, screen, stores):
    """For each store, the median time from launch to a first key, over the empty window's."""

    def seconds(*database):
        start = time.time()
        return probe("starting", *database, screen=screen) - start

    def take_back_the_key(path):
        with Pit.open(path) as pit:
            pit.access.sign_in(next(one.id for one in pit.books.staff() if one.role == "dealer"), "3333")
            pit.shift_at(pit.books.tables()[0].id).table.undo()

    preferences.save(preferences.Preferences())  # a real station has this file
    times = {path: [] for path in (None, *stores)}
    for path in stores:
        building.open_tonight(path)
    for _run in range(RUNS):
        times[None].append(seconds())
        for path in stores:
            times[path].append(seconds(path))
            take_back_the_key(path)
    empty, *starts = map(median, times.values())
    for path, start in zip(stores, starts, strict=True):
        print(f"\nStart on {path.name}: {start:.2f} s; empty window {empty:.2f} s; {start / empty:.2f} times")
    return [start / empty for start in starts]


def test_start_against_the_empty_window(probe, one_window_screen, copy_of_store):
    (ratio,) = start_ratios(probe, one_window_screen, [copy_of_store(SMALL)])
    assert ratio <= START_TARGET


def test_start_on_a_large_store(probe, one_window_screen, copy_of_store):
    small, large = start_ratios(probe, one_window_screen, [copy_of_store(SMALL), copy_of_store(LARGE)])
    assert large <= START_TARGET
    assert large / small <= 1.5


def test_memory_over_2000_rounds(probe, one_window_screen, copy_of_store):
    preferences.save(preferences.Preferences())
    megabytes = probe("memory", copy_of_store(SMALL), 2000, screen=one_window_screen)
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
