"""A relay on loopback between a station and the tests' own server, which can fail as a network does."""

import socket
import threading
from contextlib import suppress


class Network:
    def __init__(self, server_port):
        self._server_port, self._sockets = server_port, []
        self._listener = socket.create_server(("127.0.0.1", 0))
        self.port = self._listener.getsockname()[1]
        self.flowing = threading.Event()
        """While it is clear, nothing passes and nothing is refused."""
        self.flowing.set()
        self.cut_after_commit = False
        """The next commit of entries reaches the server, and its reply is lost."""
        threading.Thread(target=self._accept, daemon=True).start()

    def _accept(self):
        with suppress(OSError):
            while True:
                near = self._listener.accept()[0]
                try:
                    far = socket.create_connection(("127.0.0.1", self._server_port))
                except ConnectionRefusedError:  # the test has stopped the server for now
                    near.close()
                    continue
                self._sockets += [near, far]
                seen = set()
                for ends in ((near, far, True), (far, near, False)):
                    ends[1].setsockopt(socket.IPPROTO_TCP, socket.TCP_NODELAY, 1)
                    threading.Thread(target=self._relay, args=(*ends, seen), daemon=True).start()

    def _relay(self, source, target, upward, seen):
        with suppress(OSError):
            while data := source.recv(65536):
                self.flowing.wait()
                if upward and b"INSERT INTO entries" in data:
                    seen.add("entries")
                elif not upward and self.cut_after_commit and seen and b"COMMIT\0" in data:
                    self.cut_after_commit = False
                    break
                target.sendall(data)
        _hang_up(source, target)

    def close(self):
        self.flowing.set()
        _hang_up(self._listener, *self._sockets)
        for each in (self._listener, *self._sockets):
            each.close()


def _hang_up(*sockets):
    for each in sockets:
        with suppress(OSError):
            each.shutdown(socket.SHUT_RDWR)
