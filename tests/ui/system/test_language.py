import pytest
from PySide6.QtCore import QCoreApplication
from PySide6.QtPrintSupport import QPrintDialog, QPrinter
from PySide6.QtWidgets import QAbstractButton, QLabel, QWidget

from tablemgr import i18n
from tablemgr_ui.kit import AmountField
from tablemgr_ui.kit.files import file_dialog
from tablemgr_ui.settings.house import ChipsField
from tablemgr_ui.system import language


@pytest.fixture(autouse=True)
def english_afterwards():
    yield
    language.use("en")


def test_qts_dialogs_follow_a_language_that_the_process_started_in():
    i18n.use(language="it")  # as TABLEMGR_LANGUAGE does, before there is a window
    for code, word in (("it", "&Apri"), ("fr", "&Ouvrir"), ("en", "&Open"), ("it", "&Apri")):
        language.use(code)
        assert QCoreApplication.translate("QFileDialog", "&Open") == word


def words_of_qts_dialogs(code):
    language.use(code)
    over, printer = QWidget(), QPrinter()
    file_dialog(over, "", print)
    language.complete_translation(QPrintDialog(printer, over))
    return {each.text() for kind in (QLabel, QAbstractButton) for each in over.findChildren(kind)}


def test_no_english_is_left_in_the_file_and_print_dialogs():
    assert words_of_qts_dialogs("it") & words_of_qts_dialogs("en") <= {"", "..."}


@pytest.mark.parametrize(("code", "half"), [("en", "0.50"), ("it", "0,50"), ("fr", "0,50")])
def test_fields_write_the_local_decimal_sign_and_read_it_back(code, half):
    language.use(code)
    amount, chips = AmountField(50), ChipsField()
    chips.set_value((50, 1000_00))
    assert (amount.text(), amount.value()) == (half, 50)
    assert (chips.text(), chips.value()) == (f"{half}  1000", (50, 1000_00))
