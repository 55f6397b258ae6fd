import json

import pytest
from click.testing import CliRunner

from tablemgr import notation
from tablemgr.cli import tablemgr
from tablemgr.notation import text
from tests.notation.helpers import read_rounds

HEADING = "game blackjack\nlimits 10 500\n"
CLEAN = (
    HEADING
    + 'round\nbet 1 Zoë 12.50\nbet 3 "Carla ""La"" #1" 15 # a note\ncards Ah 6 9 Kd 5\ndouble\ncards 9 8\n'
)


def settle(data, *options):
    return CliRunner().invoke(tablemgr, ["settle", "-", *options], input=data)


def test_json_has_each_net_and_wager():
    (round_,) = json.loads(settle(CLEAN, "--json").stdout)["rounds"]
    assert round_["net"] == {"Zoë": "19.00", 'Carla "La" #1': "30.00"}
    assert (round_["complete"], round_["house"]) == (True, "-49.00")
    wanted = {"box": 3, "hand": 1, "kind": "main", "stake": "30.00", "net": "30.00"}
    assert wanted.items() <= round_["wagers"][1].items()


def test_text_gives_hands_results_and_reasons():
    output = settle(CLEAN.replace("round", "currency chf\nround"))
    assert "Box 3: 6 5 9 (20)" in output.stdout
    assert "20 beats the dealer's 17: CHF30 pays CHF30." in output.stdout


def test_a_last_round_may_stop_early():
    outcome = settle(CLEAN.removesuffix("cards 9 8\n"), "--json")
    (round_,) = json.loads(outcome.stdout)["rounds"]
    assert (outcome.exit_code, round_["complete"], round_["net"]) == (0, False, {"Zoë": "19.00"})
    assert round_["waiting_for"] == "a card for box 3"


@pytest.mark.parametrize(
    "saved",
    [
        CLEAN.encode("utf-8-sig"),
        CLEAN.encode("cp1252"),
        CLEAN.replace("\n", "\r\n").encode("utf-16"),
        b"\xfe\xff" + CLEAN.encode("utf-16-be"),
        CLEAN.replace("\n", "\r").encode(),
        CLEAN.replace("\n", " \t\n\n").replace("bet 1 ", "BET\t1\xa0").encode(),
        CLEAN.replace("ë", "e\u0308").encode(),
        CLEAN.replace("Zoë", "“Zoë”").encode("cp1252"),
        CLEAN.replace("12.50", "12,5").replace("Ah 6 9 Kd", "a♥\ufe0f\ncards 6 9 k♦").encode(),
        CLEAN.replace("game blackjack", "Format 1\nGAME Blackjack\nRules Saint-Vincent").encode() + b"\x1a",
    ],
    ids=range(10),
)
def test_a_file_as_people_save_it_reads_as_the_clean_one(saved):
    assert settle(saved, "--json").stdout == settle(CLEAN, "--json").stdout


@pytest.mark.parametrize(
    ("data", "message"),
    [
        ("", "line 1: The game must be named"),
        ("game poker", "line 1: There is no game called “poker”"),
        ("game blackjack\nround", "line 2: The table's limits must be given"),
        ("format 2\n" + HEADING, "line 1: This is format 2"),
        (HEADING + "rules venice", "line 3: There are no rules called"),
        (HEADING + "set decks 9", "line 3: decks is a whole number from 1 to 8"),
        (HEADING + "set colour red", "line 3: There is no setting called"),
        (HEADING + "limits 50 10", "line 3: The maximum, €10, is below the minimum, €50"),
        (HEADING + "bet 1 Anna 10", "line 3: Play begins with"),
        (HEADING + "round\nbet 1 Anna 1.000", "line 4: “1.000” is ambiguous"),
        (HEADING + "round\nbet 1 Anna 100000000001", "line 4: An amount is at most"),
        (HEADING + "\x1b[1mround", "line 3: “<U+001B>[1mround” is not a statement"),
        (HEADING + "round\nbet 1 An\x1bna 10", "line 4: The name “An<U+001B>na” holds a control"),
        (HEADING + "round\nbet 1 Anna", "line 4: “bet” needs an amount"),
        (HEADING + "round\nbet 1 Carla Rey 10", "line 4: “Rey” is not an amount"),
        (HEADING + 'round\nbet 1 "Anna 10', "line 4: A quote is not closed"),
        (HEADING + 'round\nbet 1 "" 10', "line 4: A name cannot be empty"),
        (HEADING + "round\nbet 1 Anna 10\ncards 1", "line 5: “1” is not a card"),
        (HEADING + "round\nbet 1 Anna 10\nhit", "line 5: “hit” is not a statement"),
        (HEADING + "round\nbet 1 Anna 10\ncards 9 9 9\nstand now", "line 6: “now” does not belong"),
        (HEADING + "round\nwaive minimum", "line 4: “waive” must be followed"),
        (HEADING + "round\nwaive minimun\nbet 1 Anna 10", "line 5: This statement does not break"),
        (CLEAN + "round\nround", "line 10: “round” must wait"),
        (HEADING.encode("utf-16-le"), "line 1: This is not plain text"),
        (HEADING.encode() + b"\x81", "line 3: The text is damaged"),
    ],
)
def test_an_error_names_its_line_and_prints_nothing_else(data, message):
    outcome = settle(data, "--json")
    assert (outcome.exit_code, outcome.stdout) == (1, "")
    assert outcome.stderr.startswith(message)


def test_a_file_past_the_limit_is_refused_unread(tmp_path):
    file = tmp_path / "huge.txt"
    with file.open("wb") as stream:
        stream.truncate(text.MAX_MEGABYTES * 1_000_000 + 1)
    outcome = CliRunner().invoke(tablemgr, ["settle", str(file)])
    assert (outcome.exit_code, outcome.stderr) == (1, "The file is too large: the limit is 50 MB\n")


def test_a_missing_file_is_named(tmp_path):
    outcome = CliRunner().invoke(tablemgr, ["settle", str(tmp_path / "absent.txt")])
    assert outcome.exit_code == 1
    assert "absent.txt cannot be read" in outcome.stderr


def test_an_export_tells_unnamed_and_same_named_bettors_apart():
    bets = "bet 1 a 10\nbet 1 b 20\nbet 2 c 30\nbet 2 d 40\nbet 2 e 50\n"
    rounds = read_rounds(f"{HEADING}round\n{bets}cards K K 9 K K\nstand\nstand\ncards 9")
    names = {"a": "Anna", "b": "Anna", "c": "Anna", "e": 'R&D\n"x" #2'}
    exported = notation.export(rounds, names.get, people={"a": "one", "b": "another", "c": "one"}.get)
    assert read_rounds(exported)[0].state.result().nets() == {
        "Anna": 40_00,
        "Anna (2)": 20_00,
        "Box 2 bettor 2": 40_00,
        'R&D "x" #2': 50_00,
    }


ACCENTS = "\u0301\u0316" * 100_000


@pytest.mark.parametrize("encoding", ["utf-8", "utf-16"])
@pytest.mark.parametrize(
    ("play", "error"),
    [
        (f"bet 1 A{ACCENTS} 10", "line 4: A line has at most 10,000 characters"),
        (f"# {ACCENTS}", "line 4: A line has at most 10,000 characters"),
        (f"bet 1 {'A' * 501} 10", "line 4: A name has at most 500 characters"),
        ("shuffle\n" * 20_000, "line 20003: There are at most 20,000 words from one round to the next"),
    ],
    ids=["accents", "comment", "name", "round"],
)
def test_what_is_too_long_is_refused_with_its_limit(play, error, encoding):
    outcome = settle(f"{HEADING}round\n{play}".encode(encoding))
    assert (outcome.exit_code, outcome.stdout, outcome.stderr) == (1, "", error + "\n")


def test_the_longest_name_and_line_settle():
    name = "é" * text.LONGEST_NAME
    line = f"bet 1 {name} 10 #".ljust(text.LONGEST_LINE, "x")
    (round_,) = json.loads(settle(f"{HEADING}round\r\n{line}\r\ncards A 6 K", "--json").stdout)["rounds"]
    assert round_["net"] == {name: "15.00"}


def test_results_held_on_disk_are_printed_whole_or_not_at_all(monkeypatch):
    record = HEADING + "round\nshuffle\nbet 1 Zoë 10\ncards K 9 Q\nstand\ncards K\n" * 300
    in_memory = settle(record).stdout
    monkeypatch.setattr("tablemgr.cli.settle._HELD_IN_MEMORY", 1)
    monkeypatch.setattr("tablemgr.cli.settle._PRINTED_AT_ONCE", 100)
    assert settle(record).stdout == in_memory
    assert in_memory.count("Net: Zoë +€10") == 300
    refused = settle(record + "stand")
    assert (refused.exit_code, refused.stdout) == (1, "")
