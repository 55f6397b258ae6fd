"""Each release's stored records, and the facts about them that no later release may change."""

import gzip
import re
import subprocess
from pathlib import Path
from typing import get_args

import msgspec

from tablemgr.games.commands import AnyCommand
from tablemgr.store.events import AnyEvent

FOLDER = Path(__file__).parent / "releases"
RECORDS, TRAINING, DUMP = "records.db", "records.training.db", "server.sql"


def pack(content, release, name):
    (release / f"{name}.gz").write_bytes(gzip.compress(content, mtime=0))


def unpack(release, name):
    return gzip.decompress((release / f"{name}.gz").read_bytes())


def load_dump(release, postgres, database):
    load = [postgres.program("psql"), "--no-psqlrc", "--single-transaction", "--set=ON_ERROR_STOP=1"]
    # A dump names settings that only its own version of PostgreSQL may know.
    dump = re.sub(rb"(?m)^(SET transaction_timeout|\\(un)?restrict) .*$", b"", unpack(release, DUMP))
    subprocess.run([*load, postgres.url(database)], input=dump, check=True, stdout=subprocess.DEVNULL)


def tags():
    """The stored name of every kind of event and command that there is today."""
    return {kind.__struct_config__.tag for kind in (*get_args(AnyEvent), *get_args(AnyCommand))}


def facts(books):
    figures = ("opener", "fills", "credits", "buy_ins", "tips", "game", "outside", "closer", "counted_drop")
    shifts = {}
    for shift in books.shifts():
        account = books.account(shift.id)
        shifts[shift.id] = {
            "table": shift.table_name,
            "account": {name: getattr(account, name) for name in figures},
            "rounds": [keyed.result.nets() for keyed in books.keyed_rounds(shift.id) if keyed.result],
            "players": sorted({player.name for player in books.players_of(shift.id).values()}),
        }
    return msgspec.to_builtins({"staff": books.staff_names(), "shifts": shifts})
