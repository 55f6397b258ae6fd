import json
import sys
from pathlib import Path

import click

from tablemgr import notation
from tablemgr.i18n import _
from tablemgr.notation import settlement, text


@click.command("settle", help=_("Settles the rounds of a notation file. FILE may be - for standard input."))
@click.argument("file", type=click.Path(path_type=Path, allow_dash=True, readable=False))
@click.option("--json", "as_json", is_flag=True, help=_("Print JSON."))
def command(file: Path, as_json: bool) -> None:
    rounds = notation.rounds(text.load_stream(sys.stdin.buffer) if str(file) == "-" else notation.load(file))
    # Nothing is printed until the whole file has been read, so that an error leaves standard output empty.
    if as_json:
        parts = [json.dumps(settlement.as_json(written), ensure_ascii=False) for written in rounds]
        click.echo('{"rounds": [\n' + ",\n".join(parts) + "\n]}")
    else:
        parts = [settlement.as_text(written, number) for number, written in enumerate(rounds, 1)]
        click.echo("\n".join(parts) or _("The file has no round.") + "\n", nl=False)
