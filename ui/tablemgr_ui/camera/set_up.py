"""Setting the camera up: which camera, the spot, the pack's letters, and advice on the picture."""

from PySide6.QtWidgets import QFileDialog, QWidget

from tablemgr.i18n import _
from tablemgr.readers.camera import words
from tablemgr.readers.camera.options import CameraOptions, devices
from tablemgr.readers.camera.protocol import CameraMessage, CameraStatus, LivePicture
from tablemgr_ui.camera.live_view import SpotEditor
from tablemgr_ui.camera.reader import CameraReader
from tablemgr_ui.kit import Button, Choice, Dialog, Form, Label, column, row
from tablemgr_ui.kit.files import file_dialog


class SetUpDialog(Dialog):
    def __init__(self, over: QWidget, camera: CameraReader) -> None:
        chosen, form = camera.options, Form()
        view = SpotEditor(chosen.spot)
        device = form.add(_("Camera"), Choice[str]({}))
        pack = form.add(
            _("The pack's letters"),
            Choice({each: _(name) for each, name in words.PACKS.items()}, chosen.pack),
        )
        reading, advice = Label(kind="figure"), Label(kind="strong", wrap=True)
        how = _(
            "Put the frame round the spot where cards are shown, about twice as wide as a card is long. Drag "
            "it or its corners; or use the arrow keys, with Shift for its size."
        )
        video_button = Button(_("Use a video file…"), self._ask_video, "quiet")
        left = column(view, Label(how, "muted", wrap=True), stretch={view: 1})
        right = column(form, 10, reading, advice, None, video_button)
        both = row(left, right, gap=20, stretch={left: 2, right: 1})
        super().__init__(over, _("Set up the camera"), both, accept=_("Save"), width=1120, tall=True)
        self.view, self.device, self.pack, self.reading, self.advice = view, device, pack, reading, advice
        self._camera = camera
        self._list_devices(chosen.device)
        for changed in (view.edited, device.activated, pack.activated):
            changed.connect(self._try)
        camera.previewed.connect(self._show)
        self.closed.connect(camera.take_back)
        self._show(CameraStatus(camera.link.trouble))
        self._try()

    def _list_devices(self, chosen: str) -> None:
        self.device.set_options(devices(chosen), chosen)

    def _ask_video(self) -> None:
        dialog = file_dialog(
            self, _("A video to stand in for the camera"), lambda path: self.use_video(str(path))
        )
        dialog.setFileMode(QFileDialog.FileMode.ExistingFile)
        dialog.open()

    def use_video(self, path: str) -> None:
        self._list_devices(path)
        self._try()

    @property
    def chosen(self) -> CameraOptions:
        return CameraOptions(self.device.value(), self.pack.value(), self.view.spot)

    def _try(self) -> None:
        self._camera.lend("set_up", self.chosen)

    def submit(self) -> None:
        self._camera.choose(self.chosen)

    def _show(self, message: CameraMessage) -> None:
        if isinstance(message, LivePicture):
            self.view.show_picture(message.jpeg)
            self.reading.setText(words.reading(message))
            text, tone = words.advice(message, self._camera.link.trouble)
            self.advice.setText(text)
            self.advice.set_tone(tone)
        elif isinstance(message, CameraStatus) and message.trouble not in words.WITH_A_PICTURE:
            self.view.show_message(words.trouble_text(message.trouble))
            self.reading.setText("")
            self.advice.setText("")
