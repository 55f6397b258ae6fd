"""Showing the camera a whole pack, to see how it does."""

from PySide6.QtCore import Qt
from PySide6.QtWidgets import QGridLayout, QWidget

from tablemgr import cards
from tablemgr.cards import PACK, RANKS
from tablemgr.i18n import _
from tablemgr.readers.camera import words
from tablemgr.readers.camera.pack_check import PackCheck
from tablemgr.readers.camera.protocol import CameraMessage, CameraStatus, CardShown, LivePicture
from tablemgr_ui.camera.live_view import LiveView
from tablemgr_ui.camera.reader import CameraReader
from tablemgr_ui.kit import Button, Dialog, Label, Stat, column, restyle, row
from tablemgr_ui.system.sounds import speaker
from tablemgr_ui.system.theme import theme


class PackCheckDialog(Dialog):
    def __init__(self, over: QWidget, camera: CameraReader) -> None:
        view, grid = LiveView(camera.options.spot), QGridLayout()
        cells = {card: Label() for card in PACK}
        for index, cell in enumerate(cells.values()):
            cell.setAlignment(Qt.AlignmentFlag.AlignCenter)
            cell.setMinimumHeight(theme.px(34))
            grid.addWidget(cell, *divmod(index, len(RANKS)))
            grid.setColumnStretch(index % len(RANKS), 1)
        how = _(
            "Show each card of one pack once, in any order, as you would in dealing. Check that each is "
            "named rightly. Do not show a declined card again."
        )
        latest, shown, read, declined = (
            Stat(title) for title in (_("Last card"), _("Cards shown"), _("Cards read"), _("Cards declined"))
        )
        verdict = Label(kind="strong", wrap=True)
        side = column(Label(how, wrap=True), row(latest, shown, read, declined), verdict, None, gap=16)
        top = row(view, side, gap=20, stretch={view: 1, side: 1})
        super().__init__(over, _("Check a pack"), top, grid, width=1120, tall=True)
        self.body.setStretch(0, 1)
        self.view, self.cells, self.verdict = view, cells, verdict
        self.latest, self.shown, self.read, self.declined = latest, shown, read, declined
        self.done_button = Button(_("That was the last card"), self._judge)
        self.buttons.insertWidget(0, self.done_button)
        self.buttons.insertWidget(0, Button(_("Start again"), self._start))
        self._camera = camera
        camera.previewed.connect(self._take)
        self.closed.connect(camera.take_back)
        self._take(CameraStatus(camera.link.trouble))
        self._start()
        camera.lend("pack_check")

    def _start(self) -> None:
        self.check = PackCheck()
        self.latest.set("")
        self._show_counts()

    def _take(self, message: CameraMessage) -> None:
        match message:
            case LivePicture():
                self.view.show_picture(message.jpeg)
            case CameraStatus(trouble):
                self.notice.say(words.trouble_text(trouble), "warning")
                if trouble not in words.WITH_A_PICTURE:
                    self.view.show_message("")
            case CardShown(card, _jpeg, "pack_check"):
                self.check.add(card)
                self.latest.set(cards.label(card) if card else _("Not read"), "plain" if card else "warning")
                speaker.play("people" if card and self.check.read[card] == 1 else "warning")
                self._show_counts()

    def _show_counts(self) -> None:
        check = self.check
        self.shown.set(f"{check.shown} / {len(PACK)}")
        self.read.set(str(check.read.total()))
        self.declined.set(str(check.declined))
        for card, cell in self.cells.items():
            times = check.read[card]
            cell.setText(cards.label(card) + (f" ×{times}" if times > 1 else " ✓" * times))
            restyle(cell, "kind", "strong" if times else "muted")
            cell.set_tone("take" if times > 1 else "pay" if times else "plain")
        self.verdict.setText("")
        if check.shown >= len(PACK):
            self._judge()

    def _judge(self) -> None:
        tone, text = self.check.verdict()
        self.verdict.setText(text)
        self.verdict.set_tone(tone)
