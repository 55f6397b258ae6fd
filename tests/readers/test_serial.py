"""Codes and frames, split, repeated and corrupt, and the ports that they come through."""

import json
import os
from functools import reduce
from operator import xor
from queue import Queue
from random import Random

import pytest
from serial import SerialException

from tablemgr import home
from tablemgr.cards import PACK
from tablemgr.errors import Refusal, Unreadable
from tablemgr.readers import codes, serial_port
from tablemgr.readers.codes import CodeReader, PackLesson
from tablemgr.readers.framing import AngelEyeFrames, CodeLines
from tablemgr.readers.serial_port import SerialReader, checked_port
from tablemgr.readers.wedge import WedgeKeys
from tests.readers.wires import SerialServer, Terminal

EIGHT = bytes.fromhex("05 31 44 81 B8 03 34 46")
needs_terminal = pytest.mark.skipif(not hasattr(os, "openpty"), reason="no pseudo-terminals")


def short(message):
    return getattr(message, "card", None) or getattr(message, "condition", "?")


def lines(taught=(), linger=None):
    return CodeLines(CodeReader("serial", dict(taught), linger))


def frame(count, kind, payload=b""):
    body = b"%d%s%s\x03" % (count, kind, payload)
    return b"\x05" + body + b"%02X" % reduce(xor, body)


@pytest.mark.parametrize(
    ("framing", "data", "expected"),
    [
        (lines, b"As\r10h\nKd\r\nKd\r\n\r\n th \n7\n", "As 10h Kd Kd 10h 7"),
        (lines, b"\xef\xbb\xbfQ\xe2\x99\xa0\n\x022c\x03", "Qs 2c"),
        (lines, b"A\xffs\n1s\n?\nAsKd\n9c\n", "rubbish rubbish rubbish rubbish 9c"),
        (lines, b"\x9c\xf0\nK\nKd\n", "rubbish rubbish Kd"),
        (lambda: lines({"1012": "3s"}), b"1012\n2\n2h\n", "3s rubbish 2h"),
        (AngelEyeFrames, EIGHT * 3 + frame(2, b"D", b"\x81\xb8") * 3, "8s 8s"),
        (AngelEyeFrames, EIGHT[:-1] + b"0" + EIGHT + EIGHT[:-1] + b"0", "rubbish 8s"),
        (AngelEyeFrames, EIGHT[:4] + EIGHT + b"\r\n", "rubbish 8s"),
        (AngelEyeFrames, frame(1, b"d", b"\x81\x9d") + frame(2, b"D", b"\x81\xc1"), "Kd Ah"),
        (AngelEyeFrames, frame(1, b"D", b"\x81\x80") + frame(2, b"E") + frame(3, b"C"), "? rubbish ready"),
    ],
)
def test_messages_read_alike_however_they_are_split(framing, data, expected):
    for size in range(1, len(data) + 1):
        reader = framing()
        parts = (data[at : at + size] for at in range(0, len(data), size))
        assert " ".join(short(each) for part in parts for each in reader.feed(part, 0)) == expected


def test_no_single_spoilt_byte_makes_a_frame_another_card():
    for at in range(len(EIGHT)):
        for byte in set(range(256)) - {EIGHT[at]}:
            spoilt = EIGHT[:at] + bytes([byte]) + EIGHT[at + 1 :]
            found = [short(each) for each in AngelEyeFrames().feed(spoilt + frame(2, b"D", b"\x81\xa2"), 0)]
            assert (set(found[:-1]), found[-1]) == ({"rubbish"}, "2c")


@pytest.mark.parametrize("framing", [lines, AngelEyeFrames])
def test_endless_noise_is_told_and_not_kept(framing):
    reader = framing()
    noise = bytes(Random(1).choices(range(32, 256), k=4000))
    assert {short(each) for each in reader.feed(noise, 0)} == {"rubbish"}
    assert len(reader.pending) < 600


def test_a_lingering_code_is_one_card_and_the_same_code_later_is_another():
    reader = CodeReader("serial", {"a": "As", "b": "As"}, None)
    seen = [(0, "a"), (0.2, "b"), (0.4, "a"), (0.6, "b"), (0.8, "a"), (1.4, "a")]
    assert [at for at, code in seen if reader.read(code, at)] == [0, 0.2, 1.4]
    reader = CodeReader("serial", {}, 0.3)
    assert [at for at in (0, 0.2, 0.4, 0.8) if reader.read("As", at)] == [0, 0.8]


def test_a_lesson_goes_through_the_pack_and_refuses_a_code_twice():
    lesson = PackLesson()
    lesson.scan("x")
    with pytest.raises(Refusal, match="taught as A♣"):
        lesson.scan("x")
    lesson.scan("slip")
    lesson.back()
    lesson.skip()
    for card in PACK[2:]:
        lesson.scan(f"code {card}")
    assert (lesson.wanted, lesson.taught) == (None, {"x": "Ac"} | {f"code {c}": c for c in PACK[2:]})


def test_taught_codes_that_are_no_cards_are_refused():
    (home.settings_folder() / "reader-codes.json").write_text(json.dumps({"codes": {"1": "Zs"}}))
    with pytest.raises(Unreadable, match=r"reader-codes\.json.*“Zs” is not a card"):
        codes.load()


@pytest.mark.parametrize("port", ["", "loop://", "socket://", "socket://here", "socket://here:x"])
def test_what_is_not_a_port_is_refused(port):
    with pytest.raises(Unreadable, match="port"):
        checked_port(port)


@pytest.mark.parametrize("wire", [pytest.param(Terminal, marks=needs_terminal), SerialServer])
def test_a_port_is_read_and_reopened_by_itself(wire, tmp_path, monkeypatch):
    monkeypatch.setattr(serial_port, "RETRY_AFTER", 0.02)
    wire, told = wire(tmp_path), Queue()
    reader = SerialReader(wire.port, 9600, lines(), told.put)

    def heard(count):
        return " ".join(short(told.get(timeout=20)) for _each in range(count))

    try:
        assert heard(1) == "ready"
        wire.send(b"As\r\nAs\r\n\xff\n1")
        assert heard(3) == "As As rubbish"
        wire.send(b"0h\rK")
        assert heard(1) == "10h"
        wire.unplug()
        assert heard(1) == "unplugged"
        wire.plug()
        assert heard(1) == "ready"
        monkeypatch.setattr(serial_port, "UNFINISHED_AFTER", 0.05)
        wire.send(b"2d\nQ")
        assert heard(2) == "2d rubbish"
    finally:
        reader.close()
        wire.unplug()


def test_a_server_is_read_though_the_system_refuses_a_keep_alive_option(tmp_path, monkeypatch):
    monkeypatch.setattr("socket.TCP_KEEPCNT", 9999, raising=False)
    wire, told = SerialServer(tmp_path), Queue()
    reader = SerialReader(wire.port, 9600, lines(), told.put)
    state = short(told.get(timeout=20))
    reader.close()
    wire.unplug()
    assert state == "ready"


def test_a_port_that_windows_denies_is_said_to_be_in_use(monkeypatch):
    def denied(*_settings, **_options):
        raise SerialException("could not open port 'COM3': PermissionError(13, 'Accesso negato.', None, 5)")

    monkeypatch.setattr("serial.Serial", denied)
    told = Queue()
    reader = SerialReader("COM3", 9600, lines(), told.put)
    state = told.get(timeout=20)
    reader.close()
    assert "Another program is using COM3" in repr(state)


@needs_terminal
def test_a_flood_of_rubbish_is_thinned_and_the_card_after_it_comes(tmp_path, monkeypatch):
    monkeypatch.setattr(serial_port, "monotonic", lambda: 0.0)
    wire, told = Terminal(tmp_path), Queue()
    reader = SerialReader(wire.port, 9600, lines(), told.put)
    told.get(timeout=20)
    wire.send(b"".join(b"z%d\n" % number for number in range(500)) + b"As\n")
    before = list(iter(lambda: short(told.get(timeout=20)), "As"))
    reader.close()
    wire.unplug()
    assert before == ["rubbish"] * 60


@pytest.mark.parametrize(
    ("keys", "passed", "expected"),
    [
        ("5 |1010\r 7 \r", "57\r", "As"),
        ("|1010\r\r|2h\r\n", "", "As 2h"),
        ("|10\r10\r 5", "5", "rubbish"),  # a pedal's Enter in mid-scan
        ("|10|1010\r", "", "rubbish As"),
        ("| 25\r", "25\r", "rubbish"),  # the prefix struck by a person
    ],
)
def test_a_wedge_keeps_its_own_keys(keys, passed, expected):
    """A space is a second's pause."""
    told, now, others = [], 0.0, ""
    wedge = WedgeKeys("|", CodeReader("wedge", {"1010": "As"}, None), told.append)
    for key in keys:
        now += 1 if key == " " else 0.01
        others += "" if key == " " or wedge.takes(key, now) else key
    assert (others, " ".join(map(short, told))) == (passed, expected)
