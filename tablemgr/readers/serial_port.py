"""A reader on a serial port or a serial server. Its thread waits on the port, and reopens a failed one."""

import errno
import logging
import socket
import threading
from collections import deque
from collections.abc import Iterable
from contextlib import suppress
from time import monotonic
from urllib.parse import urlsplit

import serial

# By name, since PyInstaller cannot see the handler that `serial_for_url` would import.
from serial.urlhandler import protocol_socket

from tablemgr.errors import Unreadable
from tablemgr.i18n import _
from tablemgr.readers.codes import garbled
from tablemgr.readers.framing import Framing
from tablemgr.readers.messages import ReaderMessage, ReaderState, Tell

RETRY_AFTER = 0.5
UNFINISHED_AFTER = 2.0
"""Seconds after which half a message is given up."""
_WAKES_EVERY = 0.1
_MOST_RUBBISH = 60  # messages a second, so that a flood cannot keep the window busy
_log = logging.getLogger(__name__)


def checked_port(port: str) -> str:
    port = port.strip()
    if not port:
        raise Unreadable(_("No port has been chosen for the reader"))
    try:
        parts = urlsplit(port)
        if "://" not in port or (port.startswith("socket://") and parts.hostname and parts.port):
            return port
    except ValueError:
        pass
    text = _("{port} is not a port. Write one such as COM3, /dev/ttyUSB0 or socket://HOST:4001")
    raise Unreadable(text.format(port=port))


class SerialReader:
    places_cards = True

    def __init__(self, port: str, baud: int, framing: Framing, tell: Tell) -> None:
        self._name, self._baud, self._framing, self._tell = checked_port(port), baud, framing, tell
        self._closed = threading.Event()
        self._last: ReaderMessage | None = None
        self._rubbish_at: deque[float] = deque(maxlen=_MOST_RUBBISH)
        self._thread = threading.Thread(target=self._run, name="card reader", daemon=True)
        self._thread.start()

    def close(self) -> None:
        """Waits a moment for the port to be free, but not for a server that does not answer."""
        self._closed.set()
        self._thread.join(2 * _WAKES_EVERY)

    def _run(self) -> None:
        while not self._closed.is_set():
            try:
                with self._open() as port:
                    self._framing.pending = b""
                    self._pass_on([ReaderState("ready")])
                    self._listen(port)
            except Exception as error:  # pyserial lets each system's own errors through
                if (state := ReaderState("unplugged", self._cause(error))) != self._last:
                    _log.warning("The card reader at %s failed: %s", self._name, error)
                    self._pass_on([state])
            self._closed.wait(RETRY_AFTER)

    def _open(self) -> serial.Serial | protocol_socket.Serial:
        if "://" not in self._name:
            return serial.Serial(self._name, self._baud, timeout=_WAKES_EVERY, exclusive=True)
        port = protocol_socket.Serial(self._name, timeout=_WAKES_EVERY)
        _notice_cut_cable(port.fileno())
        return port

    def _listen(self, port: serial.Serial | protocol_socket.Serial) -> None:
        heard = monotonic()
        while not self._closed.is_set():
            if data := port.read(port.in_waiting or 1):
                heard = monotonic()
                self._pass_on(self._framing.feed(data, heard))
            elif self._framing.pending and monotonic() - heard > UNFINISHED_AFTER:
                self._framing.pending = b""
                self._pass_on([garbled()])

    def _pass_on(self, messages: Iterable[ReaderMessage]) -> None:
        for message in messages:
            if isinstance(message, ReaderState) and message.condition == "rubbish":
                if len(self._rubbish_at) == _MOST_RUBBISH and monotonic() - self._rubbish_at[0] < 1:
                    continue
                self._rubbish_at.append(monotonic())
            self._last = message
            self._tell(message)

    def _cause(self, error: Exception) -> str:
        number = getattr(error, "errno", None)
        if number == errno.EACCES:
            text = _("This user may not open {port}. On Linux, add them to the group dialout.")
        # Windows denies access to a port that is in use, which pyserial gives only as text.
        elif number in (errno.EBUSY, errno.EAGAIN) or "PermissionError(" in str(error):
            text = _("Another program is using {port}. Key the cards until it lets go.")
        else:
            text = _("Nothing answers at {port}. Key the cards: the reader reconnects by itself.")
        return text.format(port=self._name)


def _notice_cut_cable(descriptor: int) -> None:
    """Turns on keep-alives. Without them, a server that loses power looks like one with nothing to say."""
    with socket.fromfd(descriptor, socket.AF_INET, socket.SOCK_STREAM) as same:
        same.setblocking(False)
        same.setsockopt(socket.SOL_SOCKET, socket.SO_KEEPALIVE, 1)
        for name, value in (("TCP_KEEPIDLE", 5), ("TCP_KEEPINTVL", 2), ("TCP_KEEPCNT", 3)):
            with suppress(AttributeError, OSError):  # a system that lacks one keeps its own timing
                same.setsockopt(socket.IPPROTO_TCP, getattr(socket, name), value)
