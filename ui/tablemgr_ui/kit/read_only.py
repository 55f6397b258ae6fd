"""Takes off a page whatever would change the records, for somebody who may only read them."""

from PySide6.QtWidgets import QCheckBox, QComboBox, QLineEdit, QWidget

from tablemgr_ui.kit.basics import Button
from tablemgr_ui.kit.tables import TableView


def withdraw(page: QWidget, *buttons: QWidget) -> None:
    """Removes the buttons for good: the page's own code may still show, enable or click them in vain."""
    holder = QWidget(page)
    holder.hide()
    holder.setEnabled(False)
    for button in buttons:
        button.setParent(holder)


def make_read_only(page: QWidget) -> None:
    """For a page on which every button, and Enter on a list, leads to a change."""
    withdraw(page, *page.findChildren(Button))
    for field in page.findChildren(QLineEdit):
        field.setReadOnly(True)
        for action in field.actions():
            field.removeAction(action)
    for control in (*page.findChildren(QComboBox), *page.findChildren(QCheckBox)):
        control.setEnabled(False)
    for view in page.findChildren(TableView):
        view.opens = False
