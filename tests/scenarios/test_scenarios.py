"""Scenarios in the notation. `# net NAME AMOUNT` and `# refused at line N` say what must come of each."""

import re
from pathlib import Path

import pytest

from tablemgr import notation
from tablemgr.money import read_signed_amount
from tests.notation.helpers import read_rounds

FILES = sorted(Path(__file__).parent.glob("*/*.txt"))
LEGAL = [file for file in FILES if "# refused at line" not in file.read_text(encoding="utf-8")]


def name(file):
    return f"{file.parent.name}/{file.stem}"


@pytest.mark.parametrize("file", LEGAL, ids=name)
def test_each_round_comes_to_its_stated_nets(file):
    text = file.read_text(encoding="utf-8")
    stated = [
        {who: read_signed_amount(net) for who, net in re.findall(r"^# net (.+) (\S+)$", part, re.MULTILINE)}
        for part in re.split(r"^round\b", text, flags=re.MULTILINE)[1:]
    ]
    rounds = read_rounds(text)
    assert [written.state.result().nets() for written in rounds] == stated
    assert all(written.state.complete for written in rounds)


@pytest.mark.parametrize("file", LEGAL, ids=name)
def test_an_export_reads_back_the_same(file):
    rounds = read_rounds(notation.load(file))
    exported = notation.export(rounds, str, people=str)
    again = read_rounds(exported)
    assert [each.state.result() for each in again] == [each.state.result() for each in rounds]
    assert notation.export(again, str, people=str) == exported


@pytest.mark.parametrize("file", [file for file in FILES if file not in LEGAL], ids=name)
def test_refused_at_its_stated_line(file):
    text = file.read_text(encoding="utf-8")
    with pytest.raises(notation.NotationError) as error:
        read_rounds(text)
    assert error.value.line == int(re.search(r"# refused at line (\d+)", text)[1])
