"""The sample's imported list: members who have a card, and have yet to play."""

from pathlib import Path
from tempfile import TemporaryDirectory

from tablemgr.demo.house import SampleHouse
from tablemgr.importing import listing, preview

_MEMBERS = """Cognome;Nome;N. tessera
Vuillermoz;Odette;007301
Yoccoz;Ubaldo;007302
Zublena;Wanda;007303
"""


def add_members(casino: SampleHouse) -> None:
    casino.sign_in("manager")
    with TemporaryDirectory() as folder:
        (path := Path(folder) / "members.csv").write_text(_MEMBERS, encoding="utf-8")
        casino.pit.imports.save(preview.compare(casino.pit.books, listing.read(path, "players")).changes)
