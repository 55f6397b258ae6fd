"""Brings the reader's cards to a sitting at the school."""

from tablemgr.readers.messages import ReaderMessage, ReaderState
from tablemgr.training.session.reading import SchoolWayIn, takes_no_card
from tablemgr_ui.kit import Dialog, NoticeBar
from tablemgr_ui.readers.link import ReaderLink
from tablemgr_ui.readers.tray import ReaderTray, announce
from tablemgr_ui.system.sounds import speaker
from tablemgr_ui.training.sitting_console import SittingConsole


def offer_at_school(
    console: SittingConsole | None, notice: NoticeBar, link: ReaderLink, message: ReaderMessage
) -> None:
    """The sitting shows nothing of the reader until its first card, or a reading that went wrong."""
    if isinstance(message, ReaderState):
        if console and message.cause and link.reader and link.reader.places_cards:
            announce(console, message)
        return
    if console is None or Dialog.all_open(console):
        speaker.play("refused")
        notice.say(takes_no_card().warning, "warning")
        return
    if not isinstance(way_in := console.keys, SchoolWayIn):
        console.keys = way_in = SchoolWayIn(console.sitting)
        ReaderTray(console, link, lambda: way_in.waiting)
    console.respond(way_in.offer(message))
