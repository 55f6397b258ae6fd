"""The class in the window: setting work, reviewing misses, and fitting the longer languages."""

from datetime import date

from msgspec.structs import replace
from PySide6.QtWidgets import QApplication

from tablemgr import i18n
from tablemgr.training.progress.skills import DRILLS, SKILLS
from tablemgr.training.progress.standing import Answer
from tablemgr_ui.felt.canvas import Area
from tablemgr_ui.system.theme import theme
from tablemgr_ui.training.class_page import ClassPage
from tablemgr_ui.training.page import school_of
from tablemgr_ui.training.progress import Progress
from tablemgr_ui.training.text_shapes import bar
from tests.training.trainee import sit
from tests.ui.driving import click, fill, keypad, open_screen, texts, top_dialog


def cut_columns(table):
    header = table.horizontalHeader()
    wanted = (max(header.sectionSizeHint(at), table.sizeHintForColumn(at)) for at in range(header.count()))
    return [at for at, width in enumerate(wanted) if header.sectionSize(at) < width]


def test_an_instructor_sets_work_and_a_paper_and_goes_through_a_trainees_misses(window):
    noemi, school = window.pit.staff.add("Noemi", "trainee", "4444"), school_of(window.session)
    sit(drill := school.drill(SKILLS["dealer"]), wrong=lambda step: step.item and step.done < 0.1)
    perfect = tuple(Answer(skill.name, "", 0, True, 900, False) for skill in DRILLS) * 20
    hers = replace(drill.attempt, staff=noemi.id)
    school.store.keep(
        replace(hers, id="drill"), replace(hers, id="audition", mode="audition", answers=perfect)
    )
    page = open_screen(window, "training", "class")
    click(page.assign_button)
    (dialog := top_dialog(window)).whom.set_value(noemi.id)
    for text, why in (("tomorrow", "is not a date"), ("01/01/2020", "has passed"), ("31/01/2999", "")):
        fill(dialog.due.field, text)
        dialog.accept()
        assert why in dialog.notice.text() and bool(why) == (top_dialog(window) is dialog)
    (first,) = school.store.assignments()
    assert (first.step, first.staff, first.due) == ("aim", noemi.id, date(2999, 1, 31))
    click(page.date_button)
    fill(top_dialog(window).due.field, "")
    keypad(window, "e")
    ((_noemi, assigned),) = page.work.people.records.rows
    assert (assigned.status[0], assigned.assignment.set_at) == ("To do", first.set_at)
    click(page.withdraw_button)
    keypad(window, "e")
    assert not page.work.assignments.records.rows
    click(page.paper_button)
    fill(top_dialog(window).paper, "42")
    keypad(window, "e")
    assert "The whole class: paper 42" in page.settings.text()

    page.views.open("trainees")
    page.members.selectRow(1)
    click(page.misses_button)
    keypad(window, "e")
    training = window.content.pages.currentWidget()
    assert any(text.startswith("The answer given") for text in texts(training.sitting_console.instructor))
    keypad(window, "e")
    assert window.session.server.in_sitting
    keypad(window, "-")
    assert page.isVisible() and not window.session.server.in_sitting
    school.store.set_pass_mark(75, window.pit.access.user)
    window.session.server.training_arrived.emit()
    assert "Pass mark 75%" in page.settings.text()

    for language in ("it", "fr"):
        with i18n.using(language, "EUR", ""):
            other = ClassPage(window.session)
            other.setFixedSize(theme.px(1030), 600)  # as crowded as 1366 pixels are in the largest text
            other.refresh()
            other.show()
            for view, table in (("trainees", other.members), ("drills", other.drills.scores)):
                other.views.open(view)
                QApplication.processEvents()
                assert not cut_columns(table)
            for width in range(1040, 1400, 15):  # somewhere here the drills' names begin to fit
                other.setFixedWidth(theme.px(width))
                QApplication.processEvents()
                assert not cut_columns(other.drills.scores)
            other.close()
            progress = Progress(window.session, noemi.id)
            progress.setFixedSize(theme.px(985), 600)  # in its dialog
            progress.refresh()
            progress.show()
            QApplication.processEvents()
            assert not cut_columns(progress.skills)
            progress.close()


def test_an_empty_bar_has_nothing_filled():
    fills = [
        [plate.area.w for plate in bar(Area(0, 0, 200, 8), share, "#000") if plate.fill] for share in (0, 0.5)
    ]
    assert fills == [[], [100]]
