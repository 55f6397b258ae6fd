"""A notation file as a command's argument."""

import sys
from collections.abc import Iterator
from pathlib import Path

import click

from tablemgr import notation
from tablemgr.cli._options import progress_bar
from tablemgr.home import typed_path
from tablemgr.notation import WrittenRound, text

_LINES_FOR_A_BAR = 10_000

file_argument = click.argument("file", type=click.Path(path_type=Path, allow_dash=True, readable=False))


def rounds_in(file: Path, doing: str, *, keep_states: bool = False) -> Iterator[WrittenRound]:
    """The rounds of a file, or of standard input for `-`. A long one shows a progress bar, headed `doing`."""
    record = text.load_stream(sys.stdin.buffer) if str(file) == "-" else notation.load(typed_path(file))
    if text.line_count(record) < _LINES_FOR_A_BAR:
        yield from notation.rounds(record, keep_states=keep_states)
        return
    with progress_bar(doing) as progress:
        yield from notation.rounds(record, progress, keep_states=keep_states)
