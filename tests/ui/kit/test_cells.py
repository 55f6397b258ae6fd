from PySide6.QtCore import Qt
from PySide6.QtGui import QFontMetrics

from tablemgr_ui.kit import ListColumn, TableView
from tablemgr_ui.kit.cells import shortened


def test_a_figure_is_never_cut_in_the_middle(qapp):
    text, metrics = "Anna +35\xa0€   Bruno −1.500\xa0€", QFontMetrics(qapp.font())
    shown = {shortened(text, metrics, width) for width in range(metrics.horizontalAdvance(text) + 5)}
    figures = {word for each in shown for word in each.split(" ") if word.startswith(("+", "−"))}
    assert figures == {"+35\xa0€", "−1.500\xa0€"}
    assert "Anna +35\xa0€   Bruno …" in shown


def test_a_wrapped_row_has_room_for_its_last_line(qtbot):
    text = "The result was 40 from the bettor, but it was settled as 40 to the bettor"
    view = TableView("Entries", [ListColumn("Entry", str)])
    qtbot.addWidget(view)
    view.setWordWrap(True)
    view.horizontalHeader().setStretchLastSection(False)
    view.records.set_rows([text])
    for width in range(100, 300, 7):
        view.setColumnWidth(0, width)
        needed = view.fontMetrics().boundingRect(0, 0, width - 22, 0, Qt.TextFlag.TextWordWrap, text)
        assert view.sizeHintForRow(0) >= needed.height()
