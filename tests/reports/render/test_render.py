import io
import sys
from datetime import UTC, date, datetime, timedelta
from decimal import Decimal
from itertools import pairwise

import pytest
from pypdf import PdfReader

from tablemgr.errors import TablemgrError
from tablemgr.reports.document import (
    Coded,
    Column,
    Document,
    Figure,
    Headlines,
    Letterhead,
    Listing,
    Paragraph,
    Signatures,
)
from tablemgr.reports.render import file_name, render, save
from tablemgr.reports.render.pdf.strips import PageFrame, TextMark, lay_out
from tablemgr.reports.render.pdf.typesetting import measure
from tests.reports.reading import AWKWARD_NAMES, as_json, csv_rows, pdf_pages, workbook

MADE = datetime(2026, 7, 1, 22, 30, tzinfo=UTC)
COLUMNS = (Column("name", "Name"), Column("at", "Time", "time"), Column("result", "Result", "result"))


def document(*blocks, language="en", sample=False, currency="EUR", region=""):
    head = Letterhead("Casinò <i>", "Europe/Rome", language, currency, sample, region)
    return Document("test", "Title", "Subtitle", head, MADE, blocks, name="shift BJ/1", seal="AB12-CD34")


def players(names, at=MADE):
    return Listing("players", "Players", COLUMNS, [(name, at, -1234_50) for name in names])


def test_names_stay_text_in_every_form():
    report = document(players(AWKWARD_NAMES))
    (page,) = pdf_pages(report)
    assert [name for name in AWKWARD_NAMES if name not in page] == []
    cells = [row[0] for row in workbook(report)["Players"].iter_rows(min_row=2)]
    assert [(cell.value, cell.data_type) for cell in cells] == [(name, "s") for name in AWKWARD_NAMES]
    assert [row[0] for row in csv_rows(report)[-6:]] == ["<b>R&D", "'=1+1", *AWKWARD_NAMES[2:]]
    assert tuple(row["name"] for row in as_json(report)["players"]) == AWKWARD_NAMES


def test_lines_to_sign_never_begin_a_page():
    signed = Signatures((("Dealer", ""),))
    last_pages = [pdf_pages(document(*[Paragraph("Agreed")] * count, signed))[1:] for count in range(40, 48)]
    assert [] in last_pages and last_pages[-1]
    assert all("Agreed Dealer" in page for pages in last_pages for page in pages)


def test_a_log_keeps_its_text_near_its_time():
    columns = (Column("time", "Time", "time"), Column("entry", "Entry"), Column("by", "By"))
    log = Listing("log", "", columns, [(MADE, "Box 1 stands", "Dina")])
    time, entry, by = lay_out(log, PageFrame(500, 700, "UTC"))[-1].marks
    assert entry.x - time.x < 50 and by.x > 450


def test_a_character_that_no_font_has_is_spelt_out():
    assert "Ann [U+0905]" in pdf_pages(document(players(["Ann अ"])))[0]


def test_an_accent_typed_apart_prints_as_one_letter():
    assert "Zoé" in pdf_pages(document(players(["Zoe\u0301"])))[0]


def test_spreadsheets_hold_real_numbers_and_dates():
    figures = (
        Figure("hold_percent", "Hold", Decimal("12.5"), "percent"),
        Figure("seconds", "Length", 5400, "duration"),
        Figure("day", "Day", date(2026, 7, 1), "date"),
        Figure("drop", "Drop", None),
        Figure("open", "Status", Coded(False, "Closed"), "text"),
    )
    report = document(Headlines("summary", figures), players(["Ann"]))
    book = workbook(report)
    assert [cell.value for cell in book["Players"][2]] == ["Ann", datetime(2026, 7, 2, 0, 30), -1234.5]
    values = [row[1].value for row in book["Summary"].iter_rows()][-5:]
    assert values == [0.125, timedelta(minutes=90), datetime(2026, 7, 1), None, "Closed"]
    assert csv_rows(report)[-1] == ["Ann", "2026-07-02 00:30:00", "-1234.50"]
    found = as_json(report)
    assert list(found["summary"].values()) == [12.5, 5400, "2026-07-01", None, False]
    assert found["players"] == [{"name": "Ann", "at": "2026-07-02T00:30:00+02:00", "result": "-1234.50"}]


def test_numbers_follow_the_house_language():
    report = document(players(["Ann"]), language="it")
    assert "−1.234,50" in pdf_pages(report)[0]
    assert csv_rows(report, ";")[-1][2] == "-1234,50"


def test_the_repeated_hour_names_its_zone():
    first = datetime(2026, 10, 25, 0, 30, tzinfo=UTC)
    rows = [("Ann", first + timedelta(hours=hours), 0) for hours in range(3)]
    report = document(Listing("players", "Players", COLUMNS, rows))
    assert "02:30 CEST 0.00 Ann 02:30 CET 0.00 Ann 03:30 0.00" in pdf_pages(report)[0]
    assert [row[1][11:] for row in csv_rows(report)[-3:]] == ["02:30:00+02:00", "02:30:00+01:00", "03:30:00"]


@pytest.mark.parametrize(("paper", "width"), [("a4", 595), ("letter", 612)])
def test_every_page_has_its_number_heads_seal_and_sample_mark(paper, width):
    report = document(players([f"Player{number}." for number in range(120)]), sample=True)
    pages = pdf_pages(report, paper)
    assert len(pages) == 3
    for number, page in enumerate(pages, 1):
        for text in (f"Page {number} of 3", "Name Time Result", "AB12-CD34", "Sample house"):
            assert text in page
    assert all("".join(pages).count(f"Player{number}.") == 1 for number in range(120))
    assert round(PdfReader(io.BytesIO(render(report, "pdf", paper))).pages[0].mediabox.width) == width


@pytest.mark.parametrize("amounts", [1, 14])
def test_long_names_and_wide_tables_are_neither_clipped_nor_overlapped(amounts):
    names = ["W" * 200, "王芳" * 60, "Maria " * 30]
    columns = (Column("name", "Name"), *[Column("won", "Won", "money")] * amounts)
    table = Listing("players", "", columns, [(name, *[99_999_999_00] * amounts) for name in names])
    printed = ""
    for strip in lay_out(table, PageFrame(500, 700, "UTC")):
        spans = []
        for text in (mark for mark in strip.marks if isinstance(mark, TextMark)):
            width = measure(text.text, text.style)
            left = text.x - (width if text.align == "right" else 0)
            spans += [left, left + width]
            printed += text.text if text.align == "left" else ""
        assert all(one <= other for one, other in pairwise([0, *spans, 500.1]))
    assert printed.replace(" ", "") == "Name" + "".join(names).replace(" ", "")


def test_a_row_taller_than_a_page_goes_on_to_the_next():
    pages = pdf_pages(document(players(["word " * 1500])))
    assert len(pages) > 1
    assert sum(page.count("word") for page in pages) == 1500


def test_saving_replaces_a_file_whole_or_not_at_all(tmp_path, monkeypatch):
    path = tmp_path / "Shift.PDF"
    save(document(), path)
    saved = path.read_bytes()
    assert saved.startswith(b"%PDF")

    def full(descriptor):
        raise OSError(28, "No space left on device")

    monkeypatch.setattr("os.fsync", full)
    with pytest.raises(TablemgrError, match="No space left"):
        save(document(players(["Ann"])), path)
    assert (list(tmp_path.iterdir()), path.read_bytes()) == ([path], saved)


def test_an_unknown_extension_names_the_known_ones(tmp_path):
    with pytest.raises(TablemgrError, match=r"\.pdf, \.csv, \.xlsx, \.json"):
        save(document(), tmp_path / "shift.doc")


def test_a_suggested_file_name_has_no_separator():
    assert file_name(document(), "pdf") == "shift-bj-1.pdf"


@pytest.mark.parametrize(
    ("region", "printed", "cell"), [("CH", "1'234.50", "-1234.50"), ("DE", "1.234,50", "-1234,50")]
)
def test_an_english_report_has_its_regions_numbers(region, printed, cell):
    report = document(players(["Ann"]), region=region)
    assert printed in pdf_pages(report)[0].replace("’", "'")
    assert csv_rows(report, ";")[-1][::2] == ["Ann", cell]


def test_text_that_a_spreadsheet_would_change_is_marked_as_text():
    changed, safe = ["3:2", "25:1/12:1", "1-2", "007", "12E5"], ["6", "Box 3:2", "10 6"]
    cells = [row[0] for row in csv_rows(document(players(changed + safe)))[-8:]]
    assert cells == [f"'{text}" for text in changed] + safe


def test_yen_have_no_decimals_but_in_json():
    figures = Figure("win", "Win", 5000_00, "result"), Figure("mean", "Mean", 1234_56, "average")
    report = document(Headlines("figures", figures), currency="JPY")
    assert "+JP¥5,000 JP¥1,235 " in pdf_pages(report)[0]
    assert csv_rows(report)[-2:] == [["Win", "5000"], ["Mean", "1235"]]
    cells = [row[1] for row in workbook(report)["Summary"].iter_rows()][-2:]
    assert [(cell.value, cell.number_format) for cell in cells] == [
        (5000, "+#,##0;-#,##0;0"),
        (1235, "#,##0"),
    ]
    assert as_json(report)["figures"] == {"win": "5000.00", "mean": "1234.56"}


def test_a_sum_of_a_hundred_of_the_largest_amounts_is_exact_in_every_form():
    report = document(Headlines("figures", (Figure("win", "Win", 9_999_999_999_999_99),) * 5))
    assert pdf_pages(report)[0].count("€9,999,999,999,999.99") == 5
    assert csv_rows(report)[-1] == ["Win", "9999999999999.99"]
    assert str(list(workbook(report)["Summary"].values)[-1][1]) == "9999999999999.99"


@pytest.mark.skipif(sys.platform != "win32", reason="Only Windows refuses to replace a file that is open")
def test_saving_over_a_report_that_is_open_elsewhere_says_to_close_it(tmp_path):
    path = tmp_path / "shift.csv"
    path.write_bytes(b"The last one")
    with path.open("rb"), pytest.raises(TablemgrError, match="Close that program"):
        save(document(players(["Ann"])), path)
    assert [file.read_bytes() for file in tmp_path.iterdir()] == [b"The last one"]
