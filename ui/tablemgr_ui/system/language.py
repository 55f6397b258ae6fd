"""Choosing a language, and putting Qt's own words (the print and file dialogs) into it too."""

from functools import cache

from PySide6.QtCore import QCoreApplication, QLibraryInfo, QLocale, QTranslator
from PySide6.QtWidgets import QAbstractButton, QLabel, QWidget

from tablemgr import i18n
from tablemgr.i18n import LANGUAGES, N_, _
from tablemgr_ui.kit import Choice

_MISSED_BY_QT = (N_("Pages"), N_("Page &Set:"), N_("Off"), N_("Long side binding"), N_("Short side binding"))


def of_this_computer() -> str:
    preferred = (name.partition("-")[0] for name in QLocale.system().uiLanguages())
    return i18n.asked_for() or next((language for language in preferred if language in LANGUAGES), "en")


@cache
def _qt_translator() -> QTranslator:
    return QTranslator()


def _translate_qt(language: str) -> None:
    """Goes by what Qt has loaded: our own text may have been in the language since the process began."""
    translator = _qt_translator()
    if language != (translator.language().partition("_")[0] or "en"):
        QCoreApplication.removeTranslator(translator)
        translator.load(f"qtbase_{language}", QLibraryInfo.path(QLibraryInfo.LibraryPath.TranslationsPath))
        QCoreApplication.installTranslator(translator)


def use(language: str) -> None:
    """Switches our text and Qt's to the language. Widgets that exist already must be built again."""
    i18n.use(language=language)
    QLocale.setDefault(QLocale(i18n.display().locale))
    _translate_qt(language)


def complete_translation(print_dialog: QWidget) -> None:
    """Translates the words that Qt's own catalogues lack."""
    labels: list[QLabel | QAbstractButton] = [
        *print_dialog.findChildren(QLabel),
        *print_dialog.findChildren(QAbstractButton),
    ]
    for label in labels:
        if label.text() in _MISSED_BY_QT:
            label.setText(_(label.text()))


def personal_choice(language: str = "") -> Choice[str]:
    return Choice({"": _("The house's language"), **LANGUAGES}, language)
