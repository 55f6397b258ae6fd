"""`tablemgr settle`."""

import gzip
import json
from collections.abc import Iterable, Iterator
from pathlib import Path
from tempfile import SpooledTemporaryFile

import click

from tablemgr.cli._notation_file import file_argument, rounds_in
from tablemgr.cli._options import json_option
from tablemgr.errors import TablemgrError
from tablemgr.i18n import _
from tablemgr.notation import WrittenRound, settlement

_HELD_IN_MEMORY = 20_000_000
_PRINTED_AT_ONCE = 1_000_000


@click.command("settle", help=_("Settles the rounds of a notation file. FILE may be - for standard input."))
@file_argument
@json_option
def command(file: Path, as_json: bool) -> None:
    rounds = rounds_in(file, _("Settling"))
    # Nothing is printed until the whole file has been read, so that an error leaves standard output empty.
    # The results are many times the file's size, so they wait compressed.
    with SpooledTemporaryFile(_HELD_IN_MEMORY) as held:
        try:
            with gzip.open(held, "wt", compresslevel=1, encoding="utf-8", newline="") as results:
                results.writelines(_json_parts(rounds) if as_json else _text_parts(rounds))
            held.seek(0)
        except OSError as error:
            message = _("The results cannot be held in the temporary folder: {cause}")
            raise TablemgrError(message.format(cause=error.strerror or error)) from error
        with gzip.open(held, "rt", encoding="utf-8", newline="") as results:
            while lines := results.readlines(_PRINTED_AT_ONCE):
                click.echo("".join(lines), nl=False)


def _json_parts(rounds: Iterable[WrittenRound]) -> Iterator[str]:
    yield '{"rounds": [\n'
    for index, written in enumerate(rounds):
        yield (",\n" if index else "") + json.dumps(settlement.as_json(written), ensure_ascii=False)
    yield "\n]}\n"


def _text_parts(rounds: Iterable[WrittenRound]) -> Iterator[str]:
    number = 0
    for number, written in enumerate(rounds, 1):
        yield ("\n" if number > 1 else "") + settlement.as_text(written, number)
    if not number:
        yield _("The file has no round.") + "\n"
