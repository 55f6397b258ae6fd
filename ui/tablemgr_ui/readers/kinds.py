"""The kinds of card reader. A kind's modules are imported only when it is chosen."""

from importlib import import_module
from typing import Any, NamedTuple, Protocol

from tablemgr.store.events import ReaderKind


class Reader(Protocol):
    """A reader at work. It passes its messages to the `Tell` that it was given, from any thread."""

    @property
    def places_cards(self) -> bool:
        """False while its cards are only watched, as in a trial."""

    def close(self) -> None: ...


class ReaderParts(NamedTuple):
    reader: str = ""
    """`module:callable`. It is given the `Session`, the `ReaderSettings` and a `Tell`; returns a `Reader`."""
    panel: str = ""
    """`module:callable`. It is given the `Session`, and returns the kind's part of the Settings page."""


_PANEL = "readers.panel:ScannerPanel"
KINDS: dict[ReaderKind, ReaderParts] = {
    "none": ReaderParts(),
    "serial": ReaderParts("readers.scanners:open_lines", _PANEL),
    "wedge": ReaderParts("readers.scanners:WedgeScanner", _PANEL),
    "angel-eye": ReaderParts("readers.scanners:open_angel_eye", _PANEL),
    "camera": ReaderParts("camera.reader:CameraReader", "camera.panel:CameraPanel"),
}


def imported(name: str) -> Any:
    """What a `module:callable` in `tablemgr_ui` names."""
    module, attribute = name.split(":")
    return getattr(import_module(f"tablemgr_ui.{module}"), attribute)
