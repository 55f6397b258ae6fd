"""The far ends of a reader's wire: a real pseudo-terminal, and a socket on this computer."""

import os
import socket
from pathlib import Path


class Terminal:
    """Its port is a link, which keeps its name when it is plugged in again, as a USB device's does."""

    def __init__(self, folder):
        self.port, self._ends = str(folder / "ttyCARDS"), ()
        self.plug()

    def plug(self):
        self._ends = os.openpty()
        Path(self.port).symlink_to(os.ttyname(self._ends[1]))

    def send(self, data):
        os.write(self._ends[0], data)

    def unplug(self):
        if self._ends:
            Path(self.port).unlink()
        for end in self._ends:
            os.close(end)
        self._ends = ()


class SerialServer:
    def __init__(self, _folder):
        self._number = 0
        self.plug()
        self.port = f"socket://127.0.0.1:{self._number}"

    def plug(self):
        self._listener, self._client = socket.create_server(("127.0.0.1", self._number)), None
        self._number = self._listener.getsockname()[1]

    def send(self, data):
        self._client = self._client or self._listener.accept()[0]
        self._client.sendall(data)

    def hang_up(self):
        if self._client:
            self._client.close()
        self._client = None

    def unplug(self):
        self._listener.close()
        self.hang_up()
