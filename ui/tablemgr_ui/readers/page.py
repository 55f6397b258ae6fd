"""Settings › Card reader: the kind, that kind's own settings, and a live test."""

from collections import deque

from msgspec.structs import replace
from PySide6.QtWidgets import QWidget

from tablemgr import cards
from tablemgr.i18n import _
from tablemgr.money import quoted
from tablemgr.readers.messages import CardRead, ReaderMessage, ReaderState
from tablemgr.readers.words import state_text, state_tone
from tablemgr.store.events import ReaderKind
from tablemgr.store.text.words import READER_KINDS
from tablemgr_ui.kit import Card, Choice, Form, Label, NoticeBar, column, order_tabs, row, scrolled
from tablemgr_ui.readers.kinds import KINDS, imported
from tablemgr_ui.shell.session import Session
from tablemgr_ui.system.sounds import speaker

_CARDS_LISTED = 26


class ReaderPage(QWidget):
    def __init__(self, session: Session) -> None:
        super().__init__()
        self._session, self._link = session, session.reader
        self.notice, form = NoticeBar(), Form()
        self.kind = form.add(
            _("This station reads cards with"),
            Choice[ReaderKind]({name: _(READER_KINDS[name]) for name in KINDS}),
        )
        self.panels: dict[ReaderKind, QWidget] = {}
        about = Label(_("The keypad always works beside a reader."), "small", wrap=True)
        self._settings = Card(_("Card reader"), form, about, None)
        self.test = LiveTest(session)
        both = row(self._settings, self.test, stretch={self._settings: 3, self.test: 2})
        self.setLayout(column(scrolled(column(self.notice, both, None))))
        self.setFocusProxy(self.kind)
        self.kind.activated.connect(self._choose)

    def refresh(self) -> None:
        kind = self._link.settings.kind
        self.kind.set_value(kind)
        if kind not in self.panels and KINDS[kind].panel:
            self.panels[kind] = imported(KINDS[kind].panel)(self._session)
            self._settings.body.insertWidget(self._settings.body.count() - 2, self.panels[kind])
            order_tabs(self)
        for name, panel in self.panels.items():
            panel.setVisible(name == kind)
        if refresh := getattr(self.panels.get(kind), "refresh", None):
            refresh()
        self.test.setVisible(self._link.in_use)
        self.test.refresh()

    def _choose(self) -> None:
        self.test.clear()
        with self.notice.catching():
            self._link.use(replace(self._link.settings, kind=self.kind.value()))
        self.refresh()


class LiveTest(Card):
    """The reader's state and its latest cards, which go no further while this is on show."""

    def __init__(self, session: Session) -> None:
        state, about = Label(kind="strong", wrap=True), Label(kind="muted", wrap=True)
        latest, earlier = Label(kind="figure", wrap=True), Label(wrap=True)
        super().__init__(_("Live test"), state, about, latest, earlier, None)
        self.state, self.about, self.latest, self.earlier = state, about, latest, earlier
        self._link = session.reader
        self._read: deque[str] = deque(maxlen=_CARDS_LISTED)
        self._link.changed.connect(self.refresh)
        self._link.borrow(self, self._take)

    def refresh(self) -> None:
        state = self._link.state
        untaught = _("The reader sent {code}, which has not been taught.").format(code=quoted(state.code))
        self.state.setText(untaught if state.code else state_text(state))
        self.state.set_tone(state_tone(state))
        self.about.setText(
            _("Show the reader a card. While this page is open, no card goes to the table.")
            if self._link.may_lend
            else _("A round is in play, so cards are held for the table. Test the reader between rounds.")
        )

    def clear(self) -> None:
        """Forgets the cards, which would otherwise pass for the next reader's."""
        self._read.clear()
        self.latest.setText("")
        self.earlier.setText("")

    def _take(self, message: ReaderMessage) -> None:
        if isinstance(message, ReaderState):
            return
        name = cards.label(message.card) if isinstance(message, CardRead) else "?"
        self.earlier.setText("  ".join(self._read))
        self._read.appendleft(name)
        self.latest.setText(name if isinstance(message, CardRead) else _("Not read"))
        # Not the table's own sound, so that nobody takes the card for dealt.
        speaker.play("people" if isinstance(message, CardRead) else "warning")
