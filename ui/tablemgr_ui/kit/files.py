"""Choosing a file to open or to save."""

from collections.abc import Callable
from pathlib import Path

from PySide6.QtWidgets import QFileDialog, QWidget

from tablemgr.i18n import _
from tablemgr_ui.system.theme import theme


def file_dialog(
    over: QWidget, title: str, chosen: Callable[[Path], object], kinds: str = "", folder: Path | None = None
) -> QFileDialog:
    dialog = QFileDialog(over, title, str(folder or Path.home()), kinds)
    # Qt's own catalogues lack these two.
    dialog.setLabelText(QFileDialog.DialogLabel.LookIn, _("Look in:"))
    dialog.setLabelText(QFileDialog.DialogLabel.FileType, _("Files of type:"))
    dialog.setViewMode(QFileDialog.ViewMode.List)  # the details' columns do not grow with the text
    dialog.resize(theme.px(860), theme.px(540))
    dialog.fileSelected.connect(lambda name: chosen(Path(name)))
    dialog.finished.connect(dialog.deleteLater)
    return dialog


def _ask(over: QWidget, title: str, kind: str, suffix: str, chosen: Callable[[Path], object]) -> QFileDialog:
    return file_dialog(over, title, chosen, f"{kind} (*{suffix});;" + _("All files") + " (*)")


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
