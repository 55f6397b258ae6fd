import pytest

from tablemgr.games import commands as c
from tablemgr.pit.access import NotAllowed
from tablemgr.reports.requests import Evidence
from tablemgr.store.events import ReaderSetup
from tablemgr.store.text.exceptions import exception_text
from tests.pit.helpers import OPENER, WIN, deal, table_id

TAUGHT, RETAUGHT = (ReaderSetup("serial", "COM3", None, 52, digest) for digest in "ab")
SERIAL = "A serial reader: barcode or RFID. Port: COM3. Taught codes: 52"


def test_each_change_of_reader_is_listed_once_and_only_a_supervisor_chooses_one(crew):
    pit, table = crew.pit, table_id(crew.pit)
    crew.be(crew.dealer)
    pit.reader.note(table, ReaderSetup())
    with pytest.raises(NotAllowed):
        pit.reader.note(table, TAUGHT)
    pit.reader.note(table, TAUGHT, found=True)
    crew.be(crew.supervisor)
    for setup in (TAUGHT, ReaderSetup(), ReaderSetup(), RETAUGHT):
        pit.reader.note(table, setup)
    listed = [row for row in pit.books.exceptions() if row.kind == "reader"]
    assert [(exception_text(row, pit.books), row.keyed_by, row.waiting) for row in listed] == [
        (f"BJ 1. {SERIAL}. Found in use, not chosen by the person signed in", crew.dealer.id, False),
        ("BJ 1. None: cards are keyed", crew.supervisor.id, False),
        (f"BJ 1. {SERIAL}. The codes have changed", crew.supervisor.id, False),
    ]


def test_the_evidence_gives_the_set_up_that_read_the_round(pit, clock):
    shift = pit.open_shift(table_id(pit), OPENER)
    pit.reader.note(shift.table_id, TAUGHT)
    deal(shift, WIN, {1: 20_00})
    deal(shift, "K")
    shift.table.play(c.Deal("5h", origins=(c.Origin("serial"),)))
    clock.advance(minutes=1)
    pit.reader.note(shift.table_id, RETAUGHT)
    keyed, read = (
        [each.text for each in Evidence(shift.id, n).document(pit.books).blocks if "reader" in _key(each)]
        for n in (1, 2)
    )
    assert keyed == []
    assert read[0].endswith(f"with Marta signed in. {SERIAL}.")


def _key(block):
    return getattr(block, "key", "")
