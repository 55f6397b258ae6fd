"""Choosing notation files."""

from collections.abc import Callable
from pathlib import Path

from PySide6.QtWidgets import QFileDialog, QWidget

from tablemgr.i18n import _
from tablemgr_ui.system.theme import theme


def _ask(over: QWidget, title: str, chosen: Callable[[Path], object]) -> QFileDialog:
    dialog = QFileDialog(
        over, title, str(Path.home()), _("Round notation") + " (*.txt);;" + _("All files") + " (*)"
    )
    dialog.resize(theme.px(860), theme.px(540))
    dialog.fileSelected.connect(lambda name: chosen(Path(name)))
    dialog.finished.connect(dialog.deleteLater)
    return dialog


def ask_to_open(over: QWidget, chosen: Callable[[Path], object]) -> None:
    dialog = _ask(over, _("Open a notation file"), chosen)
    dialog.setFileMode(QFileDialog.FileMode.ExistingFile)
    dialog.open()


def ask_to_save(over: QWidget, name: str, chosen: Callable[[Path], object]) -> None:
    dialog = _ask(over, _("Export the round"), chosen)
    dialog.setAcceptMode(QFileDialog.AcceptMode.AcceptSave)
    dialog.setDefaultSuffix("txt")
    dialog.selectFile(name)
    dialog.open()
