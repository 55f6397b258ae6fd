import pytest

from tablemgr.pit.access import NotAllowed
from tablemgr.store.text.exceptions import exception_text
from tests.pit.helpers import table_id, terms


def test_only_a_manager_makes_the_camera_live_and_it_is_on_the_record(crew):
    pit, table = crew.pit, table_id(crew.pit)
    for person in (crew.dealer, crew.supervisor):
        crew.be(person)
        with pytest.raises(NotAllowed):
            pit.camera.make_live(table, 3000, 1)
    assert not pit.camera.is_live(table)
    crew.be(crew.manager)
    for _twice in range(2):
        pit.camera.make_live(table, 3000, 1)
    assert pit.camera.is_live(table)
    assert not pit.camera.is_live(pit.add_table("BJ 2", terms()).id)
    pit.camera.put_on_trial(table)
    assert not pit.camera.is_live(table)
    listed = [row for row in pit.books.exceptions() if row.kind == "camera"]
    assert [(exception_text(row, pit.books), row.keyed_by, row.waiting) for row in listed] == [
        ("The camera at BJ 1 went live. Cards compared: 3000; disagreements: 1", crew.manager.id, False),
        ("The camera at BJ 1 went back on trial", crew.manager.id, False),
    ]
