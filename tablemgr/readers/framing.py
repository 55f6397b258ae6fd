"""Cuts a reader's bytes into messages, however they are split on the way."""

import re
from collections.abc import Iterator
from functools import reduce
from operator import xor
from typing import Protocol

from tablemgr import cards
from tablemgr.cards import Card
from tablemgr.i18n import _
from tablemgr.readers.codes import LONGEST_CODE, CodeReader, garbled
from tablemgr.readers.messages import CardDeclined, CardRead, ReaderMessage, ReaderState

_ANGEL_EYE_SUITS = dict(enumerate("dcsh", 1))


class Framing(Protocol):
    pending: bytes
    """The start of a message whose end has not come."""

    def feed(self, data: bytes, now: float) -> Iterator[ReaderMessage]: ...


class CodeLines:
    """One code a line. Many RFID readers put theirs between STX and ETX, so ETX ends a line too."""

    _END = re.compile(rb"[\r\n\x03]")

    def __init__(self, codes: CodeReader) -> None:
        self._codes, self.pending = codes, b""

    def feed(self, data: bytes, now: float) -> Iterator[ReaderMessage]:
        *lines, rest = self._END.split(self.pending + data)
        for line in lines:
            code = line.decode("utf-8-sig", "replace").strip("\x00\x02 \t")
            if code and (message := self._codes.read(code, now)):
                yield message
        # Enough of an endless line is kept for its end to be refused too.
        self.pending = rest[: 4 * LONGEST_CODE + 1]
        if self.pending != rest:
            yield garbled()


class AngelEyeFrames:
    """`05 seq type payload 03` and the XOR of `seq` through `03` in hex. It is untried on hardware."""

    BAUD = 4800
    _FRAME = re.compile(rb"\x05([^\x05][^\x05][^\x03\x05]{0,32}\x03)([^\x05]{2})")
    _LONGEST = 38

    def __init__(self) -> None:
        self.pending = self._last = b""

    def feed(self, data: bytes, now: float) -> Iterator[ReaderMessage]:
        self.pending += data
        while found := self._FRAME.search(self.pending):
            stray, self.pending = self.pending[: found.start()], self.pending[found.end() :]
            body, checksum = found.groups()
            intact = checksum == b"%02X" % reduce(xor, body)
            # A frame may come three times, and a spoilt repeat is no loss.
            if stray.strip(b"\r\n") or not (intact or body[:1] == self._last[:1]):
                yield garbled()
            if intact and body != self._last:
                self._last = body
                yield self._message(body[1:2], body[2:-1])
        self.pending = self.pending.lstrip(b"\r\n")
        if len(self.pending) > self._LONGEST:
            self.pending = self.pending[-self._LONGEST :]
            yield garbled()

    def _message(self, kind: bytes, payload: bytes) -> ReaderMessage:
        if kind in (b"D", b"d"):
            code = payload[-1] if payload else 0
            suit, rank = _ANGEL_EYE_SUITS.get(code >> 4 & 7), code & 15
            if suit and 1 <= rank <= len(cards.RANKS):
                return CardRead(Card(cards.RANKS[rank - 1] + suit), "serial")
            return CardDeclined()
        if kind == b"E":
            return ReaderState(
                "rubbish", _("The shoe reports an error. If a card went by, key it."), is_event=True
            )
        if kind == b"C":
            return ReaderState("ready", _("The cut card is out"), is_event=True)
        return ReaderState("ready")
