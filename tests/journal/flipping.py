"""Damaged copies of a released store, and what the commands make of them."""

import lzma
import random
import sqlite3
from contextlib import closing
from pathlib import Path

from click.testing import CliRunner

from tablemgr.cli import tablemgr
from tests.formats import stored

FAULTS = {
    path.name.removesuffix(".db.xz"): lzma.decompress(path.read_bytes())
    for path in Path(__file__).with_name("faults").iterdir()
}
"""Stores with one flipped bit, each of which once gave a traceback or passed for sound."""
WHOLE = stored.unpack(stored.FOLDER / "0.1.0", stored.RECORDS)
_PAGE = 4096


def damaged(seed, whole=WHOLE):
    """The file cut short, or with one bit flipped: in its header, a page's header, or any byte in use."""
    chance, content = random.Random(seed), bytearray(whole)
    how = chance.choices(["cut", "header", "page", "used"], [1, 1, 3, 15])[0]
    place = chance.randrange(1, len(content))
    if how == "cut":
        return whole[: chance.choice([place, max(place - place % _PAGE, _PAGE), -(place % 200 + 1)])]
    if how == "header":
        place %= 100
    elif how == "page":
        place += chance.randrange(24) - place % _PAGE
    else:
        while not content[place]:
            place = chance.randrange(len(content))
    content[place] ^= 1 << chance.randrange(8)
    return bytes(content)


def sqlite_passes(path):
    try:
        with closing(sqlite3.connect(f"{path.as_uri()}?immutable=1", uri=True)) as connection:
            return connection.execute("PRAGMA integrity_check").fetchall() == [("ok",)]
    except (sqlite3.Error, UnicodeDecodeError):
        return False


def try_commands(content, folder):
    """Runs the commands on a file. Gives whether SQLite passes it, and whether verify does."""
    path = folder / "records.db"
    path.write_bytes(content)

    def passes(*arguments, database=path):
        arguments = [*map(str, arguments), "--database", str(database)]
        result = CliRunner().invoke(tablemgr, arguments, input="1234\n1234\n", catch_exceptions=False)
        assert result.exit_code == 0 or result.stderr.strip()
        return result.exit_code == 0

    whole, sound = sqlite_passes(path), passes("verify")
    assert whole or not sound
    assert passes("backup", "--output", folder / "backup.db") == sound
    assert whole or not (folder / "backup.db").exists()
    passes("restore", path, database=folder / "restored.db")
    passes("export", "--shift", 1)
    passes("export")
    passes("report", "--shift", 1, "--every-round", "--output", folder / "report.json")
    for kind in ("exceptions", "month", "rules", "roles"):
        passes("report", "--kind", kind, "--output", folder / "report.csv")
    assert path.read_bytes() == content
    passes("recover-pin")
    return whole, sound
