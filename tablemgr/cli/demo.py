"""`tablemgr demo`."""

import sys
from pathlib import Path

import click

from tablemgr.cli import open_window
from tablemgr.cli._options import FILE, reader_option
from tablemgr.demo import building, people
from tablemgr.i18n import _, asked_for


@click.command("demo", help=_("Opens a sample house with a few days of play, apart from any real records."))
@click.option("--database", type=FILE, help=_("Where to keep the sample."))
@click.option("--rounds", type=click.IntRange(1, 10_000_000), help=_("How many rounds of blackjack to deal."))
@click.option("--seed", type=int, help=_("The same seed deals the same cards."))
@click.option("--no-window", is_flag=True, help=_("Builds the sample without opening the window."))
@reader_option
@click.pass_context
def command(
    context: click.Context,
    database: Path | None,
    rounds: int | None,
    seed: int | None,
    no_window: bool,
    reader: str,
) -> None:
    path = database or context.find_root().params["database"] or building.default_database()
    if not building.holds_sample(path) or no_window or rounds or seed is not None:
        rounds = rounds or building.USUAL_ROUNDS
        label = _("Dealing the sample pit")
        with click.progressbar(length=rounds, label=label, file=sys.stderr, update_min_steps=10) as bar:
            building.build(path, rounds, seed or 0, lambda _done: bar.update(1))
        if not no_window:
            building.open_tonight(path, seed or 0)
    elif language := asked_for():
        building.set_language(path, language)
    click.echo(_("The sample pit is in {path}. Sign in as:").format(path=path))
    for line in people.sign_ins():
        click.echo(f"  {line}")
    if not no_window:
        open_window(context, path, reader=reader)
