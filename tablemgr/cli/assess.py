"""`tablemgr assess`: what each player's decisions and bets in a notation file show."""

import json
from pathlib import Path

import click

from tablemgr.cli._notation_file import file_argument, rounds_in
from tablemgr.cli._options import json_option
from tablemgr.cli._speed import import_soup_without_extras, quickly
from tablemgr.i18n import _


@click.command(help=_("Assesses each player in a notation file. FILE may be - for standard input."))
@file_argument
@json_option
@quickly()
def command(file: Path, as_json: bool) -> None:
    from tablemgr.protection import assessment  # loads NumPy, which `--help` has no need of

    import_soup_without_extras()
    found = assessment.assess(rounds_in(file, _("Assessing"), keep_states=True))
    data = json.dumps(assessment.as_json(found), ensure_ascii=False, indent=2) if as_json else None
    click.echo(data or assessment.as_text(found))
