"""The command line. Each command is the `command` of the module of its name, imported only when run."""

import gc
import pkgutil
import sys
from importlib import import_module
from pathlib import Path

import click

from tablemgr.cli._failures import blaming_damage, reporting_full_disk
from tablemgr.cli._options import FILE, reader_option, server_option
from tablemgr.cli._speed import import_soup_without_extras
from tablemgr.errors import TablemgrError
from tablemgr.i18n import _
from tablemgr.journal.address import Address


class _Commands(click.Group):
    def list_commands(self, ctx: click.Context) -> list[str]:
        modules = (module.name for module in pkgutil.iter_modules(__path__))
        return sorted(name.replace("_", "-") for name in modules if not name.startswith("_"))

    def get_command(self, ctx: click.Context, cmd_name: str) -> click.Command | None:
        if cmd_name not in self.list_commands(ctx):
            return None
        command: click.Command = import_module(f"{__name__}.{cmd_name.replace('-', '_')}").command
        return command

    def invoke(self, ctx: click.Context) -> object:
        try:
            with blaming_damage(ctx):
                return super().invoke(ctx)
        except TablemgrError as error:
            click.echo(str(error), err=True)
            ctx.exit(1)


@click.group(
    cls=_Commands,
    invoke_without_command=True,
    help=_("Runs a card table. With no command, opens the window."),
)
@click.option("--database", type=FILE, help=_("The station's records."))
@server_option
@reader_option
@click.version_option(package_name="tablemgr")
@click.pass_context
def tablemgr(ctx: click.Context, database: Path | None, server: Address | None, reader: str) -> None:
    if ctx.invoked_subcommand is None:
        open_window(ctx, database, server, reader)


def open_window(
    ctx: click.Context, database: Path | None, server: Address | None = None, reader: str = ""
) -> None:
    from tablemgr_ui.system.import_hook import import_qt_unhooked
    from tablemgr_ui.system.libraries import require_window

    require_window()
    gc.disable()  # start-up makes only what it keeps; `run` then takes over collecting garbage
    import_qt_unhooked()
    import_soup_without_extras()
    from tablemgr_ui.app import run

    ctx.exit(run(database, server, reader))


def main() -> None:
    if getattr(sys, "frozen", False):
        import multiprocessing

        multiprocessing.freeze_support()
    # Output is UTF-8 wherever it is sent, so that an export with any name in it reads back.
    for stream in (sys.stdout, sys.stderr):
        if hasattr(stream, "reconfigure"):
            stream.reconfigure(encoding="utf-8", errors="backslashreplace")
    with reporting_full_disk():
        # On Windows click would expand every argument, and so change a password or a name with $$ or * in it.
        tablemgr(prog_name="tablemgr", windows_expand_args=False)
