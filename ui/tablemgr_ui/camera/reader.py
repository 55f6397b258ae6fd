"""The camera as a card reader. Live, its cards go to the table; on trial, only to the trial's log."""

from datetime import UTC, datetime

from PySide6.QtCore import QObject, QTimer, Signal

from tablemgr.i18n import _
from tablemgr.pit.access import Permission
from tablemgr.readers.camera import options, words
from tablemgr.readers.camera.link import CameraLink
from tablemgr.readers.camera.options import CameraOptions
from tablemgr.readers.camera.protocol import CameraRequest, CardShown, Purpose
from tablemgr.readers.camera.video_place import VideoPlace
from tablemgr.readers.messages import CardDeclined, CardRead, ReaderState, Tell
from tablemgr.readers.settings import ReaderSettings
from tablemgr.store.card_pictures import PictureStore
from tablemgr.store.trial_log import TrialRecorder
from tablemgr_ui.shell.session import Session

_POLL = 25  # milliseconds


class CameraReader(QObject):
    previewed = Signal(object)
    """Each `CameraMessage`, while a dialog has the camera."""

    def __init__(self, session: Session, _settings: ReaderSettings, tell: Tell) -> None:
        self.options = options.load()
        super().__init__(session)
        self._session, self._tell = session, tell
        self._place = VideoPlace(session.pit.path)
        self.link = CameraLink(CameraRequest(self.options), played=self._place.load(self.options.device))
        self.places_cards = False
        self._pictures = PictureStore(session.pit.path)
        self._trial: TrialRecorder | None = None
        self._is_saving = True
        self.timer = QTimer(self, interval=_POLL)
        self.timer.timeout.connect(self.poll)
        self.timer.start()
        session.changed.connect(self._follow_session)
        self._follow_session()

    @property
    def state(self) -> ReaderState:
        return words.reader_state(self.link.trouble, self.places_cards, self.options.is_video)

    def lend(self, purpose: Purpose, trying: CameraOptions | None = None) -> None:
        """Keeps the cards from the table until `take_back`."""
        self.link.ask(CameraRequest(trying or self.options, purpose))

    def take_back(self) -> None:
        self.link.ask(CameraRequest(self.options))
        self._place.save(self.options.device, self.link.played)
        self._tell(self.state)

    def choose(self, chosen: CameraOptions) -> None:
        self._session.pit.access.require(Permission.SUPERVISE)
        options.save(chosen)
        self.options = chosen
        self._session.reader.note_change()

    def close(self) -> None:
        self.timer.stop()
        self._session.changed.disconnect(self._follow_session)
        self.link.close()
        if not self._session.reader.round_in_play:
            self._place.save(self.options.device, 0)
        self.deleteLater()

    def _follow_session(self) -> None:
        pit, shift = self._session.pit, self._session.shift
        self.places_cards = pit.camera.is_live(self._session.table.id)
        if shift is None or self.places_cards:
            self._trial = None
        elif self._trial is None or self._trial.table is not shift.table:
            self._trial = TrialRecorder(pit.path, shift.id, shift.table)
        self._tell(self.state)  # its words follow the mode, and the language of whoever is signed in

    def poll(self) -> None:
        if self._trial:
            self._trial.follow_keys(working=self.link.trouble in (None, "slow"))
        for message in self.link.poll():
            if isinstance(message, CardShown) and message.purpose == "table":
                self._take(message)
            if self.link.request.purpose == "table":
                self._tell(self.state)
            else:
                self.previewed.emit(message)

    def _take(self, shown: CardShown) -> None:
        if is_video := self.options.is_video:
            self._place.save(self.options.device, self.link.played)
        picture, now = "", datetime.now(UTC)
        is_borrowed = self._session.reader.borrower() is not None
        if self._session.shift and not is_borrowed:
            picture = self._pictures.keep(shown.jpeg, now)
            is_logged = self._trial is None or self._trial.saw(shown.card, picture, now, is_video=is_video)
            self._warn_unless(bool(picture) and is_logged)
        if self.places_cards or is_borrowed:
            self._tell(CardRead(shown.card, "camera", picture) if shown.card else CardDeclined(picture))

    def _warn_unless(self, is_saving: bool) -> None:
        if is_saving != self._is_saving:
            self._is_saving = is_saving
            text = _(
                "The camera's pictures are not being saved: the disk is nearly full, or cannot be written."
            )
            self._session.reader.warned.emit("" if is_saving else text)
