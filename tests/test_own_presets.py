import json

import pytest
from click.testing import CliRunner

from tablemgr import own_presets
from tablemgr.cli import odds
from tablemgr.errors import Unreadable
from tablemgr.own_presets import KeptPresets, OwnPreset
from tests.pit.helpers import terms

FILE = 'title = "Privé"\ngame = "blackjack"\nrules = "macau"\n[settings]\ndecks = "8"\n'


def test_a_preset_comes_back_from_its_file_whole(tmp_path):
    rules = terms(decks="8", **{"21+3_pays": "5:1/10:1/30:1/40:1/100:1"})
    preset = OwnPreset.of('贵宾 "A" \\ <b>🂡', rules)
    own_presets.write(preset, tmp_path / preset.file_name)
    assert own_presets.read(tmp_path / preset.file_name) == preset
    assert preset.terms(10_00, 500_00) == rules


@pytest.mark.parametrize("encoding", ["utf-8-sig", "utf-16", "cp1252"])
def test_a_file_edited_by_hand_is_read(tmp_path, encoding):
    text = FILE.replace('"8"', "8\nSurrender = false\nsmallest_chip = 2.5").replace("\n", "\r\n")
    (tmp_path / "a.toml").write_bytes(text.encode(encoding))
    preset = own_presets.read(tmp_path / "a.toml")
    assert (preset.title, preset.settings) == (
        "Privé",
        {"decks": "8", "surrender": "false", "smallest_chip": "2.50"},
    )
    assert preset.terms(10_00, 500_00).settings["shuffler"] == "continuous"


@pytest.mark.parametrize(
    ("text", "cause"),
    [
        ("", 'It has no line like title = "…"'),
        (FILE.replace('"8"', '"9"'), "decks is a whole number from 1 to 8, not “9”"),
        (FILE + 'bonus_pays = "lots"', "bonus_pays: “lots” is not a ratio"),
        (FILE + "smallest_chip = 1.000", "smallest_chip: “1.000” is ambiguous"),
        (FILE + "blackjack_pays = 3:2\n", "Line 6 is not like"),
        (FILE + 'decks = "6"', "Line 6 is not like"),
        (FILE + 'DECKS = "6"', "“decks” is set twice"),
        (FILE + 'jokers = "2"', "has no setting called “jokers”"),
        (FILE.replace("macau", "reno"), "There are no rules called “reno”"),
        (FILE.replace("blackjack", "poker"), "There is no game called “poker”"),
        (FILE.replace("[settings]\n", ""), "It has no settings"),
        ("boxes = 5\n" + FILE, "“boxes” does not belong outside"),
        ("#" * 200_000, "too large"),
        ("\0\1\2", "not plain text"),
    ],
    ids=lambda text: ascii(text[-20:]),
)
def test_a_bad_file_is_refused_with_its_cause(tmp_path, text, cause):
    (tmp_path / "a.toml").write_text(text, encoding="utf-8")
    with pytest.raises(Unreadable, match=r"^a\.toml cannot be used as a preset") as refusal:
        own_presets.read(tmp_path / "a.toml")
    assert cause in str(refusal.value)


def test_a_station_keeps_one_preset_for_each_title_and_survives_a_bad_file():
    kept = KeptPresets()
    for title, decks in (("VIP", "1"), ("VIP!", "2"), ("vip", "4"), ("../..", "8")):
        assert kept.keep(OwnPreset.of(title, terms(decks=decks))).parent == kept.folder
    (kept.folder / "torn.toml").write_text("title =")
    again = KeptPresets()
    decks = {preset.title: preset.settings["decks"] for preset in again.by_file.values()}
    assert decks == {"vip": "4", "VIP!": "2", "../..": "8"}
    assert [fault.split()[0] for fault in again.faults] == ["torn.toml"]


def test_the_odds_are_worked_out_from_a_file(tmp_path):
    (tmp_path / "a.toml").write_text(FILE, encoding="utf-8")
    arguments = ["--rules", str(tmp_path / "a.toml"), "--set", "max_hands=1", "--json"]
    settings = json.loads(CliRunner().invoke(odds.command, arguments).output)["settings"]
    assert (settings["decks"], settings["max_hands"], settings["shuffler"]) == ("8", "1", "continuous")
