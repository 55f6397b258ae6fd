"""Tries an installed tablemgr as its user would: in a folder of its own, with nothing on the path."""

import json
import shutil
import sys
from pathlib import Path

from . import sources
from .shell import output, say

CARD = "Kh"
"""What card.jpg and card.mp4 show. Both were drawn by `tests/readers/camera/drawing.py`."""
_ROUND = "game blackjack\nlimits 10 500\nround\nbet 1 Zoë 10\ncards A 9 K\n"


def expect(holds: bool, failure: str) -> None:
    if not holds:
        sys.exit(f"FAILED: {failure}")


class Trial:
    def __init__(self, program: Path, folder: Path) -> None:
        self.program = program
        self.folder = folder
        folder.mkdir()
        self.variables = {"PATH": str(folder), "HOME": str(folder), "TABLEMGR_HOME": str(folder)}

    def ask(self, *arguments: str | Path) -> str:
        return output(self.program, *arguments, cwd=self.folder, env=self.variables)

    def check_commands(self) -> None:
        expect(sources.VERSION in self.ask("--version"), "--version does not give the version")
        # Listing the commands imports every one of them.
        listed = self.ask("--help").partition("Commands:")[2]
        for module in sources.modules():
            package, _dot, name = module.rpartition(".")
            if package == "tablemgr.cli" and not name.startswith("_"):
                expect(f"\n  {name.replace('_', '-')} " in listed, f"--help does not list {name}")
        (self.folder / "round.txt").write_text(_ROUND, encoding="utf-8")
        net = json.loads(self.ask("settle", "round.txt", "--json"))["rounds"][0]["net"]
        expect(net == {"Zoë": "15.00"}, f"a blackjack on 10 was settled as {net}")
        shutil.copy(Path(__file__).with_name("card.jpg"), self.folder)
        read = json.loads(self.ask("camera", "read", "card.jpg", "--json"))["cards"]
        expect(read == {"card.jpg": CARD}, f"a picture of {CARD} was read as {read}")
        shutil.copy(Path(__file__).with_name("members.xlsx"), self.folder)
        rows = json.loads(self.ask("import", "players", "members.xlsx", "--dry-run", "--json"))["rows"]
        expect(rows == [{"name": "Zoë", "card": "007"}], f"a workbook of one player was read as {rows}")
        say("Every command loads, a round is settled, and a card's picture and a workbook are read.")
