import io
from datetime import date

import pytest
from pypdf import PdfReader

from tablemgr.errors import Refusal
from tablemgr.reports.render import render
from tablemgr.reports.requests import CameraTrialReport
from tablemgr.store.card_pictures import PictureStore
from tests.pit.helpers import OPENER, table_id
from tests.reports.reading import as_json, csv_rows, pdf_pages, workbook
from tests.review.trialling import Trial


@pytest.fixture
def trial(pit):
    trial = Trial(pit, pit.open_shift(table_id(pit), OPENER)).key("1 20=")
    for shown in ("Kh 7c 6d Js", "Kh ! Js", "Kh 7c 7c 9d Js", *["Qd 7s 9s 10c"] * 2):
        trial.show(shown).key("= 0 7 9 = 0")
    return trial


def test_the_figures_and_each_disagreement_with_its_picture(trial):
    document = CameraTrialReport().document(trial.pit.books)
    found = as_json(document)
    assert found["summary"] == {
        "compared": 20,
        "agreed_percent": 85,
        "declined_percent": 5,
        "disagreements": 3,
        "highest_rate_percent": 32.93,
    }
    assert [(row["round"], row["finding"], row["read"]) for row in found["disagreements"]] == [
        (1, "different", "6d"),
        (2, "missed", None),
        (3, "extra", "7c"),
    ]
    assert "do not rule out one wrong, missed or extra card in every 4." in found["notes"]["limits"]
    assert found["notes"]["tens_unchecked"].endswith(": 10.")
    assert "1 · Camera: 6♦ Keypad: 9" in pdf_pages(document)[0]
    assert PdfReader(io.BytesIO(render(document, "pdf"))).pages[0].images
    assert ["Keyed, but not seen", "1"] in csv_rows(document)
    assert "Disagreements" in workbook(document).sheetnames


def test_a_damaged_picture_does_not_stop_the_report(trial):
    for file in PictureStore(trial.pit.path).folder.rglob("*.jpg"):
        file.write_bytes(b"\xff\xd8 rubbish \xff\xd9")
    assert "The picture is damaged." in pdf_pages(CameraTrialReport().document(trial.pit.books))[0]


def test_days_without_a_trial_are_refused(trial):
    with pytest.raises(Refusal, match="No round was finished with a camera"):
        CameraTrialReport(date(2026, 3, 15)).document(trial.pit.books)


def test_with_no_days_chosen_the_refusal_speaks_of_none(pit):
    with pytest.raises(Refusal, match=r"on trial at this station$"):
        CameraTrialReport().document(pit.books)


def test_a_trial_that_compared_no_card_does_not_blame_the_camera(pit):
    trial = Trial(pit, pit.open_shift(table_id(pit), OPENER))
    trial.working = False
    trial.key("1 20= = 0 7 9 = 0")
    found = as_json(CameraTrialReport().document(pit.books))
    assert found["notes"]["limits"].startswith("No card has been compared yet")
