"""The choice of what is spoken, and a test of the voice."""

from concurrent.futures import Future

from msgspec.structs import replace
from PySide6.QtCore import QTimer

from tablemgr.games.read_back import spoken_amount
from tablemgr.i18n import _
from tablemgr_ui.kit import Button, Card, Label, NoticeBar, Tick, row
from tablemgr_ui.system import speech
from tablemgr_ui.system.sounds import speaker
from tablemgr_ui.system.station import Station

_POLL = 50  # milliseconds


class SpeechCard(Card):
    def __init__(self, station: Station) -> None:
        speaks = Tick(_("Speak each bet and each hand's total"))
        cards, payouts = Tick(_("Also each card")), Tick(_("Also each payout"))
        test_button, notice = Button(_("Test the voice"), self._test), NoticeBar()
        about = _("For an earpiece. Compare what you hear with your own call, and a wrong key shows at once.")
        super().__init__(
            _("Spoken read-back"),
            Label(about, wrap=True),
            speaks,
            row(cards, payouts, None, test_button, gap=24),
            notice,
        )
        self.speaks, self.cards, self.payouts = speaks, cards, payouts
        self.test_button, self.notice, self._station = test_button, notice, station
        for tick in (speaks, cards, payouts):
            tick.clicked.connect(self._prefer)

    def refresh(self) -> None:
        chosen = self._station.preferences
        self.speaks.setChecked(chosen.speech)
        for tick, wanted in ((self.cards, chosen.speak_cards), (self.payouts, chosen.speak_payouts)):
            tick.setChecked(wanted)
            tick.setEnabled(chosen.speech)
        if chosen.speech and not speech.has_program():
            self.notice.say(_what_to_install(), "warning")
        else:
            self.notice.clear()

    def _prefer(self) -> None:
        with self.notice.catching():
            self._station.prefer(
                replace(
                    self._station.preferences,
                    speech=self.speaks.isChecked(),
                    speak_cards=self.cards.isChecked(),
                    speak_payouts=self.payouts.isChecked(),
                )
            )

    def _test(self) -> None:
        words = f"3, {spoken_amount(12_50)}"
        speaker.open()
        self._report(speech.voice.say(words), words)

    def _report(self, made: Future[bool], words: str) -> None:
        if not made.done() or speaker.opening:
            QTimer.singleShot(_POLL, self, lambda: self._report(made, words))
        elif not made.result():
            self.notice.say(_what_to_install(), "warning")
        elif not speaker.has_device:
            self.notice.say(_("No sound device was found. Plug in the earpiece, and test again."), "warning")
        else:
            self.notice.say(_("You should hear: {words}").format(words=words), "pay")


def _what_to_install() -> str:
    if speech.PROGRAM != "espeak-ng":
        return _("This computer has no voice for this language. Add one in the system's speech settings.")
    text = _(
        "This computer has no voice. Install {program}; on Debian or Ubuntu: sudo apt-get install {program}"
    )
    return text.format(program=speech.PROGRAM)
