"""Brings the reader's cards to the open shift, whichever screen is on show and whoever is signed in."""

from collections.abc import Callable
from functools import partial

from msgspec.structs import replace
from PySide6.QtCore import QObject, QTimer
from PySide6.QtWidgets import QApplication

from tablemgr.errors import TablemgrError
from tablemgr.i18n import _
from tablemgr.pit.access import Permission
from tablemgr.pit.shift import Shift
from tablemgr.play.keypad import Keypad
from tablemgr.play.screen import Response
from tablemgr.play.words import discarded_text
from tablemgr.readers.held import HeldCard, HeldCards, as_script, held_text
from tablemgr.readers.messages import CardMessage, ReaderMessage, ReaderState
from tablemgr.readers.settings import held_path
from tablemgr.readers.way_in import WayIn
from tablemgr.readers.words import sentences, state_title, state_tone
from tablemgr_ui.kit import Dialog
from tablemgr_ui.readers.link import ReaderLink
from tablemgr_ui.readers.tray import ReaderTray, announce
from tablemgr_ui.shell.session import Session
from tablemgr_ui.system.sounds import speaker
from tablemgr_ui.table.console import Console

SILENT_AFTER = 3
"""Cards keyed in a row. An idle reader sends nothing either, so no clock can tell that it has failed."""


class LiveTable(QObject):
    def __init__(self, session: Session, link: ReaderLink) -> None:
        super().__init__(link)
        self._session, self._link = session, link
        self._shift: Shift | None = None
        self._console: Console | None = None
        self.way_in: WayIn | None = None
        self._condition, self._told_away = link.state.condition, False
        self._doubt = ""
        """Why a card may have been lost since the dealer's last key."""
        self._placing = False
        """The response in hand is a card's."""
        self._later = QTimer(self, singleShot=True)
        self._later.timeout.connect(self._catch_up)
        link.offered.connect(self._offer)
        link.told.connect(self._hear_event)
        link.changed.connect(self._follow_state)
        session.changed.connect(self._follow_shift)
        app = QApplication.instance()
        assert isinstance(app, QApplication)
        app.focusChanged.connect(self._look_later)

    def serve(self, console: Console, keypad: Keypad) -> None:
        """Puts the way in between the open shift's console and its keypad."""
        self._follow_shift()
        shift = self._session.shift
        assert shift is not None
        if self.way_in is None or self.way_in.keypad is not keypad:
            held = self.way_in.held if self.way_in else HeldCards(held_path(self._session.pit.path, shift.id))
            self._shift, self.way_in = shift, WayIn(keypad, held)
            shift.held_cards = lambda: as_script(self._waiting())
        if console is not self._console:
            self._console = console
            self.tray = ReaderTray(console, self._link, self._waiting)
            console.shown.connect(self._look_later)
            console.answered.connect(self._follow_keys)
        console.keys = self.way_in
        self._look_later()

    def _waiting(self) -> tuple[HeldCard, ...]:
        return self.way_in.waiting if self.way_in else ()

    def _follow_shift(self) -> None:
        if not self.way_in or not self._shift or self._shift is self._session.shift:
            return
        left, shift, self.way_in, self._told_away = self.way_in, self._shift, None, False
        if not (waiting := left.waiting):
            return
        if shift.row.closed_at:
            text = _("The shift closed with cards held. {discarded}")
            self._link.warned.emit(text.format(discarded=discarded_text(as_script(waiting))))
            left.held.cards = ()
            left.held.save()
        else:
            text = _("Cards are still held for the table that this station was dealing: {cards}")
            self._link.warned.emit(text.format(cards=held_text(waiting)))

    @property
    def _attended(self) -> bool:
        """Whether the felt is in front of a dealer, who would see a card land."""
        console = self._console
        return (
            self.way_in is not None
            and console is not None
            and console.isVisible()
            and self._session.pit.access.may(Permission.DEAL)
            and not Dialog.all_open(console)
        )

    # Cards

    def _offer(self, message: CardMessage) -> None:
        if self.way_in is None:
            speaker.play("refused")
            text = _("No shift is open here, so {card} was not recorded")
            if self._session.books_only:
                text = _("This table is books only, so {card} was not recorded")
            self._link.warned.emit(text.format(card=held_text((HeldCard.of(message),))))
            self._told_away = True
        else:
            self._respond(partial(self.way_in.offer, message, attended=self._attended))

    def _respond(self, act: Callable[[], Response | None]) -> None:
        assert self._console is not None
        self._placing = True
        try:
            if response := act():
                # The next good card must not wipe out the warning, since it may be in the lost one's place.
                self._console.respond(replace(response, warning=sentences(self._doubt, response.warning)))
        except TablemgrError as error:
            self._console.fail(error)
        finally:
            self._placing = False

    def _look_later(self) -> None:
        """A dialog may be about to open, so where the dealer is can be told only once this event is over."""
        if self.way_in and (self.way_in.held.cards or self.way_in.held.trouble or self._told_away):
            self._later.start()

    def _catch_up(self) -> None:
        """Places what came while the dealer was away, or else says over any screen that it is held."""
        if self.way_in is None or self._link.closed:
            return
        waiting, attended = self.way_in.waiting, self._attended
        if attended:
            self._respond(partial(_return_to_felt, self.way_in) if self._told_away else self.way_in.place)
        away = _("Held for the table: {cards}").format(cards=held_text(waiting)) if waiting else ""
        away, trouble = "" if attended else away, self.way_in.held.trouble
        if away or trouble or self._told_away:
            self._link.warned.emit(f"{away}\n{trouble}".strip())
        self._told_away, self.way_in.held.trouble = bool(away), ""

    # The reader's state

    def _follow_keys(self) -> None:
        if not self._placing:
            self._doubt = ""
        reader = self._link.reader
        if self.way_in and self.way_in.keyed_in_a_row >= SILENT_AFTER:
            self.way_in.keyed_in_a_row = 0
            if reader and reader.places_cards and self._link.state.condition == "ready":
                cause = _("It sent nothing for the last {count} cards. Check it, and go on keying.")
                self._link.show_state(ReaderState("silent", cause.format(count=SILENT_AFTER)))

    def _hear_event(self, message: ReaderMessage) -> None:
        """Each bad reading may have been a card, so each is announced, as is news such as the cut card."""
        if isinstance(message, ReaderState) and message.is_event and not self._link.borrower():
            if message.condition == "rubbish":
                self._doubt = _("A reading was lost: check the screen against the table")
            self._announce(message)

    def _follow_state(self) -> None:
        state, before = self._link.state, self._condition
        self._condition = state.condition
        if state.condition == before or state.is_event:
            return
        if self.way_in:
            self.way_in.keyed_in_a_row = 0
        if before == "unplugged" and state.condition == "ready" and self._link.round_in_play:
            # A break may be over in half a second, and its warning with it.
            self._doubt = _("The reader was cut off: check the screen against the table")
        if state_tone(state) == "warning":
            self._announce(state)
        elif state.condition == "ready" and before != "connecting" and self._attended:
            assert self._console is not None
            self._console.refresh(warning=self._doubt, news=state_title(state))

    def _announce(self, state: ReaderState) -> None:
        reader = self._link.reader
        if self.way_in and self._console and reader and reader.places_cards:
            announce(self._console, state)


def _return_to_felt(way_in: WayIn) -> Response | None:
    """Places the held cards whose place is certain, and asks the dealer for the rest."""
    response = way_in.place()
    if not (way_in.has_room and any(each.unattended for each in way_in.waiting)):
        return response
    text = _("Cards came while you were away: key them in turn, with each Enter and decision")
    return replace(response or Response("warning"), sound="warning", warning=text)
