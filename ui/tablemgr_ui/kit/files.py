"""Choosing a file to open or to save."""

from collections.abc import Callable
from pathlib import Path

from PySide6.QtWidgets import QFileDialog, QWidget

from tablemgr.i18n import _
from tablemgr_ui.system.theme import theme


def _ask(over: QWidget, title: str, kind: str, suffix: str, chosen: Callable[[Path], object]) -> QFileDialog:
    dialog = QFileDialog(over, title, str(Path.home()), f"{kind} (*{suffix});;" + _("All files") + " (*)")
    dialog.resize(theme.px(860), theme.px(540))
    dialog.fileSelected.connect(lambda name: chosen(Path(name)))
    dialog.finished.connect(dialog.deleteLater)
    return dialog


def ask_to_open(over: QWidget, title: str, kind: str, suffix: str, chosen: Callable[[Path], object]) -> None:
    dialog = _ask(over, title, kind, suffix, chosen)
    dialog.setFileMode(QFileDialog.FileMode.ExistingFile)
    dialog.open()


def ask_to_save(over: QWidget, title: str, kind: str, name: str, chosen: Callable[[Path], object]) -> None:
    dialog = _ask(over, title, kind, Path(name).suffix, chosen)
    dialog.setAcceptMode(QFileDialog.AcceptMode.AcceptSave)
    dialog.setDefaultSuffix(Path(name).suffix)
    dialog.selectFile(name)
    dialog.open()
