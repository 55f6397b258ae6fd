"""Reading reports back, as their users' programs would."""

import csv
import io
import json

import openpyxl
from pypdf import PdfReader

from tablemgr.reports.render import render

AWKWARD_NAMES = ("<b>R&D", "=1+1", "Dvořák", "Иван", "王芳", "bet <min")


def pdf_pages(document, paper="a4"):
    """Each page's text, with single spaces."""
    reader = PdfReader(io.BytesIO(render(document, "pdf", paper)))
    return [" ".join(page.extract_text().split()) for page in reader.pages]


def csv_rows(document, delimiter=","):
    text = render(document, "csv").decode("utf-8-sig")
    return list(csv.reader(io.StringIO(text), delimiter=delimiter))


def workbook(document):
    return openpyxl.load_workbook(io.BytesIO(render(document, "xlsx")))


def as_json(document):
    return json.loads(render(document, "json"))
