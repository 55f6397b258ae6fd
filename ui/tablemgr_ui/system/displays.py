"""The computer's screens."""

from PySide6.QtGui import QGuiApplication, QScreen
from PySide6.QtWidgets import QWidget


def other_screens(window: QWidget) -> list[QScreen]:
    """The screens on which a sign would not cover the window. A mirrored screen is not one."""
    own = window.screen().geometry()
    return [screen for screen in QGuiApplication.screens() if not screen.geometry().intersects(own)]
