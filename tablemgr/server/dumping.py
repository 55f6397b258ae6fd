"""Backs the server up with PostgreSQL's own pg_dump."""

import os
import subprocess
from pathlib import Path

from tablemgr.errors import Refusal
from tablemgr.i18n import _
from tablemgr.journal import errors, files
from tablemgr.journal.postgres import Server


def dump(server: Server, target: Path) -> None:
    """Writes a dump that only its owner can read. It overwrites nothing, and leaves no part of one."""
    password = server.driver.info.password
    environment = os.environ | ({"PGPASSWORD": password} if password else {})
    command = ["pg_dump", "--format=custom", "--no-password", f"--dbname={server.address.url}"]
    with files.plain_errors(target):
        if target.exists():
            raise errors.Exists(target)
        target.parent.mkdir(parents=True, exist_ok=True)
        with files.draft_of(target) as draft:
            draft.touch(0o600)
            try:
                subprocess.run(
                    [*command, f"--file={draft}"],
                    env=environment,
                    check=True,
                    capture_output=True,
                    errors="replace",
                )
            except FileNotFoundError:
                message = _("PostgreSQL's pg_dump is not on this computer's path, so nothing was changed.")
                raise Refusal(message) from None
            except subprocess.CalledProcessError as error:
                message = _("The server could not be backed up, so nothing was changed. {cause}")
                raise Refusal(message.format(cause=error.stderr.strip())) from None
