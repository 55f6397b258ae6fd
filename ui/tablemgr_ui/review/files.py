"""Choosing notation files."""

from collections.abc import Callable
from pathlib import Path

from PySide6.QtWidgets import QWidget

from tablemgr.i18n import _
from tablemgr_ui.kit import files


def ask_to_open(over: QWidget, chosen: Callable[[Path], object]) -> None:
    files.ask_to_open(over, _("Open a notation file"), _("Round notation"), ".txt", chosen)


def ask_to_save(over: QWidget, name: str, chosen: Callable[[Path], object]) -> None:
    files.ask_to_save(over, _("Export the round"), _("Round notation"), name, chosen)
