"""The kinds of card reader. A kind's modules are imported only when it is chosen."""

from importlib import import_module
from typing import Any, NamedTuple, Protocol

from tablemgr.i18n import N_
from tablemgr.readers.settings import Kind


class Reader(Protocol):
    """A reader at work. It passes its messages to the `Tell` that it was given, from any thread."""

    @property
    def places_cards(self) -> bool:
        """False while its cards are only watched, as in a trial."""

    def close(self) -> None: ...


class ReaderKind(NamedTuple):
    title: str
    reader: str = ""
    """`module:callable`. It is given the `Session`, the `ReaderSettings` and a `Tell`; returns a `Reader`."""
    panel: str = ""
    """`module:callable`. It is given the `Session`, and returns the kind's part of the Settings page."""


_PANEL = "readers.panel:ScannerPanel"
KINDS: dict[Kind, ReaderKind] = {
    "none": ReaderKind(N_("None: cards are keyed")),
    "serial": ReaderKind(N_("A serial reader: barcode or RFID"), "readers.scanners:open_lines", _PANEL),
    "wedge": ReaderKind(N_("A scanner that acts as a keyboard"), "readers.scanners:WedgeScanner", _PANEL),
    "angel-eye": ReaderKind(N_("An Angel Eye shoe (untried)"), "readers.scanners:open_angel_eye", _PANEL),
    "camera": ReaderKind(
        N_("A camera beside the shoe"), "camera.reader:CameraReader", "camera.panel:CameraPanel"
    ),
}


def imported(name: str) -> Any:
    """What a `module:callable` in `tablemgr_ui` names."""
    module, attribute = name.split(":")
    return getattr(import_module(f"tablemgr_ui.{module}"), attribute)
