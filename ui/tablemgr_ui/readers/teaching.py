"""Teaches a reader's codes, by scanning a pack in order."""

from collections.abc import Callable

from PySide6.QtCore import Qt
from PySide6.QtWidgets import QWidget

from tablemgr import cards
from tablemgr.errors import Refusal
from tablemgr.i18n import _
from tablemgr.money import quoted
from tablemgr.readers import codes
from tablemgr.readers.codes import PackLesson
from tablemgr.readers.messages import CardDeclined, CardRead, ReaderMessage, ReaderState
from tablemgr.readers.words import state_text
from tablemgr_ui.kit import Button, Dialog, Label, row
from tablemgr_ui.readers.link import ReaderLink
from tablemgr_ui.system.sounds import speaker


class TeachDialog(Dialog):
    def __init__(self, over: QWidget, link: ReaderLink) -> None:
        about = _(
            "Scan the pack in order: ace to king of ♣, ♦, ♥ and then ♠. "
            "If every card has a code of its own, as with RFID, teach each pack in turn."
        )
        wanted, progress = Label(kind="figure", wrap=True), Label(kind="muted", wrap=True)
        for label in (wanted, progress):
            label.setAlignment(Qt.AlignmentFlag.AlignCenter)
        self.lesson = lesson = PackLesson()
        back = Button(_("Back one card"), lambda: self._step(lesson.back))
        skip = Button(_("Skip this card"), lambda: self._step(lesson.skip))
        super().__init__(
            over,
            _("Teach a pack"),
            Label(about, wrap=True),
            wanted,
            progress,
            row(None, back, skip, None),
            accept=_("Save"),
            width=600,
        )
        self.wanted, self.progress, self.back_button, self.skip_button = wanted, progress, back, skip
        self._link = link
        self._show()
        with self.notice.catching():
            codes.load()  # so that a spoilt file is told before a whole pack is scanned
        link.borrow(self, self._take)
        if not link.may_lend:
            self.notice.say(_("A round is in play: finish or void it first"))

    def take_focus(self) -> None:
        self.setFocus()  # a stray Enter must not press Back or Skip

    def _take(self, message: ReaderMessage) -> None:
        if isinstance(message, CardDeclined):
            return
        if not message.code:
            if isinstance(message, ReaderState):
                self._tell_state(message)
            return
        try:
            self.lesson.scan(message.code)
        except Refusal as refusal:
            speaker.play("refused")
            self.notice.say(str(refusal))
            return
        self._show()
        card = self.lesson.taught[message.code]
        before = message.card if isinstance(message, CardRead) else None
        if before not in (None, card):
            text = _("{code} meant {old} until now, and will mean {new}")
            values = {
                "code": quoted(message.code),
                "old": cards.label(before or card),
                "new": cards.label(card),
            }
            self.notice.say(text.format(**values), "warning")
        speaker.play("warning" if self.notice.text() else "accepted" if self.lesson.wanted else "settled")

    def _tell_state(self, state: ReaderState) -> None:
        """A card that is passed over would give each later code to the wrong card, so it must be heard."""
        if state.condition == "ready":
            self.notice.clear()
            return
        speaker.play("refused")
        again = _("That reading came garbled. Scan the same card again.")
        self.notice.say(again if state.is_event else state_text(state))

    def _step(self, move: Callable[[], None]) -> None:
        move()
        self._show()

    def _show(self) -> None:
        lesson = self.lesson
        self.notice.clear()
        self.wanted.setText(
            _("Scan {card}").format(card=cards.label(lesson.wanted))
            if lesson.wanted
            else _("The pack is finished")
        )
        last = [f"{cards.label(card)} = {quoted(code)}" for code, card in lesson.taught.items()][-1:]
        self.progress.setText("  ·  ".join([f"{len(lesson.taught)} / {len(cards.PACK)}", *last]))
        self.back_button.setEnabled(lesson.done > 0)
        self.skip_button.setEnabled(lesson.wanted is not None)
        self.accept_button.setEnabled(bool(lesson.taught))

    def submit(self) -> None:
        if (wanted := self.lesson.wanted) is None:
            self._save()
            return
        text = _(
            "{card} is still to be scanned. If you have no card left, one went by unread, "
            "and every code after it means the wrong card: cancel, and teach the pack again."
        )
        about = Label(text.format(card=cards.label(wanted)), wrap=True)
        Dialog(self, _("Save an unfinished pack?"), about, accept=_("Save"), on_accept=self._save).open()
        self.stay()

    def _save(self) -> None:
        codes.save(codes.load() | self.lesson.taught)
        self._link.reopen()
        self.finish()
