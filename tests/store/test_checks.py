import pytest

from tablemgr.errors import Refusal
from tablemgr.store import checks


@pytest.mark.parametrize("check", [checks.name, checks.note, checks.folded])
def test_endless_accents_are_refused_without_being_normalised(check, monkeypatch):
    monkeypatch.delattr(checks.unicodedata, "normalize")
    try:
        with pytest.raises(Refusal, match="at most"):
            check("A" + "\u0301\u0316" * 100_000)
    finally:
        monkeypatch.undo()


def test_a_name_is_measured_with_its_accents_composed_and_its_spaces_closed_up():
    assert checks.name(" " * 1000 + "e\u0302\u0301" * 80) == "ế" * 80
