"""The manual's examples run, and its links lead somewhere."""

import re
from pathlib import Path

import pytest

from tablemgr import api
from tablemgr.money import exact, read_signed_amount

ROOT = Path(__file__).parents[1]
PAGES = [ROOT / "README.md", *sorted((ROOT / "docs").glob("*.md"))]


def examples(language):
    return [
        pytest.param(block, id=f"{page.stem}-{number}")
        for page in PAGES
        for number, block in enumerate(
            re.findall(rf"```{language}\n(.*?)```", page.read_text("utf-8"), re.DOTALL)
        )
    ]


@pytest.mark.parametrize("record", examples("notation"))
def test_a_record_comes_to_its_stated_nets(record):
    stated = re.findall(r"^# net (.+) (\S+)$", record, re.MULTILINE)
    nets = [net for each in api.settle(record.encode())["rounds"] for net in each["net"].items()]
    assert nets
    assert sorted(nets) == sorted((name, exact(read_signed_amount(net))) for name, net in stated)


@pytest.mark.parametrize("program", examples("python"))
def test_a_program_holds_its_own_assertions(program):
    assert "assert" in program
    exec(program, {})


@pytest.mark.parametrize("page", PAGES, ids=lambda page: page.stem)
def test_links_lead_somewhere(page):
    targets = re.findall(r"\]\((?!https?:)([^)#]+)", page.read_text("utf-8"))
    assert [target for target in targets if not (page.parent / target).exists()] == []
