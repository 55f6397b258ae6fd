"""The memory that `settle` needs for a file at the size limit."""

import subprocess
import sys
import time
from concurrent.futures import ThreadPoolExecutor
from contextlib import suppress
from random import Random

import psutil
import pytest

from tablemgr import games, notation
from tablemgr.computer.blackjack import Croupier, Players
from tablemgr.notation.text import MAX_MEGABYTES
from tablemgr.play.table import Table


def evening(rounds=500):
    """A record's heading and its rounds, which can be repeated. One name has an emoji, the widest text."""
    random, game, played = Random(1), games.game("blackjack"), []
    table = Table.begin(game.first_opening(game.terms(10_00, 500_00)))
    croupier = Croupier(random, table.state.rules.decks, Players(random, crowd=9))
    for _round in range(rounds):
        for commands, _state in croupier.round(table.state):
            table.play(*commands)
        played.append(table.shown)
    first = played[0].result.wagers[0].bettor
    heading, play = notation.export(played, {first: "Zoë🂡"}.get).encode().split(b"\nround", 1)
    return heading, b"\nround\nshuffle" + play[play.index(b"\n") :]


def settled(path, status=0):
    """The lines printed, the seconds of processor time, and the peak memory in megabytes."""
    command, peak = [sys.executable, "-m", "tablemgr", "settle", "--json", str(path)], 0
    with psutil.Popen(command, stdout=subprocess.PIPE) as process, ThreadPoolExecutor() as pool:
        counting = pool.submit(lambda: sum(1 for _line in process.stdout))
        while process.poll() is None:
            with suppress(psutil.NoSuchProcess):
                peak, seconds = max(peak, process.memory_info().rss), process.cpu_times().user
            time.sleep(0.005)
        lines = counting.result()
    assert process.returncode == status
    return lines, seconds, peak / 1e6


def test_a_file_at_the_limit_settles_within_300_mb(tmp_path):
    heading, play = evening()
    copies = (MAX_MEGABYTES * 1_000_000 - len(heading)) // len(play)
    (small := tmp_path / "small.txt").write_bytes(heading + play)
    (large := tmp_path / "large.txt").write_bytes(heading + play * copies)
    (_lines, _seconds, baseline), (lines, seconds, peak) = settled(small), settled(large)
    print(
        f"\n{large.stat().st_size / 1e6:.1f} MB, {lines - 2} rounds: {seconds:.0f} s, {peak:.0f} MB at most,"
        f" {peak / baseline:.1f} times that for 500 rounds"
    )
    assert lines - 2 == 500 * copies
    assert peak <= 300


@pytest.mark.parametrize(
    ("encoding", "first", "last", "damage"),
    [
        ("utf-8", "", "", b""),
        *((encoding, "", "“", b"") for encoding in ("utf-8", "utf-8-sig", "cp1252", "utf-16")),
        ("utf-8", "“", "", b"\x81"),
        ("utf-8", "🂡", "", b""),
        ("utf-8", "🂡", "", b"\x81"),
        ("utf-8-sig", "“", "🂡", b""),
    ],
)
def test_a_file_of_comments_at_the_limit_is_decoded_within_300_mb(tmp_path, encoding, first, last, damage):
    comments = ("#" * 999 + "\n") * ((MAX_MEGABYTES * 1000 - 1) // (2 if encoding == "utf-16" else 1))
    content = f"game blackjack\nlimits 10 500 # {first}\n{comments}# {last}".encode(encoding) + damage
    (path := tmp_path / "comments.txt").write_bytes(content)
    _lines, _seconds, peak = settled(path, status=int(bool(damage)))
    print(f"\n{encoding} {first!r} {last!r} {damage!r}: {peak:.0f} MB at most")
    assert peak <= 300
