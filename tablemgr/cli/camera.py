"""`tablemgr camera`."""

import json

import click

from tablemgr import home
from tablemgr.cli._options import json_option
from tablemgr.i18n import _
from tablemgr.readers.camera.packs import Pack


@click.group("camera", help=_("Reads cards as the table's camera does."))
def command() -> None:
    pass


@command.command(
    "read", help=_("Reads the one card in each picture. It gives none if it is unsure, or sees several.")
)
@click.argument("files", nargs=-1, required=True, metavar="FILE...")
@click.option(
    "--pack",
    type=click.Choice([pack.value for pack in Pack], case_sensitive=False),
    default=Pack.english.value,
    show_default=True,
    help=_("The letters on the court cards: J Q K, V D R or B D K."),
)
@json_option
def read(files: tuple[str, ...], pack: str, as_json: bool) -> None:
    import cv2

    from tablemgr.readers.camera.pictures import read_picture
    from tablemgr.readers.camera.recognition import Recogniser

    cv2.utils.logging.setLogLevel(cv2.utils.logging.LOG_LEVEL_SILENT)  # a bad file gets our own message
    recogniser = Recogniser(Pack(pack))
    # Nothing is printed until every file has been read, so that an error leaves standard output empty.
    cards = {file: recogniser.read(read_picture(home.typed_path(file))) for file in files}
    if as_json:
        click.echo(json.dumps({"cards": cards}, ensure_ascii=False))
    else:
        click.echo("\n".join(f"{file}: {card or _('not read')}" for file, card in cards.items()))
