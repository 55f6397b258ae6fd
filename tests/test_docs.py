"""The manual's examples run, and its links lead somewhere."""

import re
from pathlib import Path

import pytest

from tablemgr import api
from tablemgr.money import exact, read_signed_amount
from tests.play.keying import Keyer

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


def test_the_dealers_first_round_pays_as_the_page_says():
    table = (ROOT / "docs/dealer.md").read_text("utf-8").split("| At the table | You key |")[1]
    keyer, stated = Keyer(), []
    for row in table.split("\n\n")[0].splitlines()[2:]:
        story, keys = row.strip("|").split("|")
        keyer.key(keys.replace("`", "").replace("Enter", "="))
        stated += re.findall(r"\*\*(.+?)\*\*", story)
        assert sorted(pay for _box, pay in keyer.pays) == sorted(stated)
    assert keyer.response.sound == "settled"


def anchors(page):
    headings = re.findall(r"^#+ (.+)$", page.read_text("utf-8"), re.MULTILINE)
    return {re.sub(r"[^\w -]", "", heading.lower()).replace(" ", "-") for heading in headings}


def leads_somewhere(page, link):
    path, _hash, anchor = link.partition("#")
    target = page.parent / path if path else page
    return target.exists() and (not anchor or anchor in anchors(target))


@pytest.mark.parametrize("page", PAGES, ids=lambda page: page.stem)
def test_links_lead_somewhere(page):
    links = re.findall(r"\]\((?!https?:)([^)]+)\)", page.read_text("utf-8"))
    assert [link for link in links if not leads_somewhere(page, link)] == []


def test_the_readme_lists_every_page():
    readme = PAGES[0].read_text("utf-8")
    assert [page.name for page in PAGES[1:] if f"(docs/{page.name})" not in readme] == []
