"""A document as a file. Each format's library is imported only when that format is asked for."""

import os
import re
from contextlib import suppress
from pathlib import Path
from typing import Literal, TypeAlias
from uuid import uuid4

from tablemgr import i18n
from tablemgr.errors import TablemgrError, Unreadable
from tablemgr.i18n import _
from tablemgr.journal.errors import from_system
from tablemgr.money import quoted
from tablemgr.reports import file_names
from tablemgr.reports.document import Document

Paper: TypeAlias = Literal["a4", "letter"]
PAPERS: tuple[Paper, ...] = ("a4", "letter")
FORMS = ("pdf", "csv", "xlsx", "json")


def render(document: Document, form: str = "pdf", paper: Paper = "a4") -> bytes:
    with i18n.using(*document.letterhead.display):
        if form == "pdf":
            from tablemgr.reports.render.pdf import to_pdf

            return to_pdf(document, paper)
        if form == "xlsx":
            from tablemgr.reports.render.workbook import to_xlsx

            return to_xlsx(document, paper)
        from tablemgr.reports.render.plain import to_csv, to_json

        return {"csv": to_csv, "json": to_json}[form](document)


def form_of(path: Path) -> str:
    form = path.suffix.lower().removeprefix(".")
    if form not in FORMS:
        raise Unreadable(
            _("{name} does not say which form to write: end it with one of {forms}").format(
                name=quoted(path.name), forms=", ".join(f".{each}" for each in FORMS)
            )
        )
    return form


def file_name(document: Document, form: str) -> str:
    return file_names.allowed(document.name or document.title, form)


def save(document: Document, path: Path, paper: Paper = "a4") -> None:
    """Writes the form that the extension names. A failure leaves whatever was at `path` as it was."""
    write_file(render(document, form_of(path), paper), path)


def write_file(content: bytes, path: Path) -> None:
    draft = path.with_name(f".{uuid4().hex}.part")
    try:
        with draft.open("xb") as file:
            file.write(content)
            file.flush()
            os.fsync(file.fileno())
        draft.replace(path)
    except PermissionError as error:
        # On Windows the usual cause is the last report, still open in a viewer or a spreadsheet.
        raise from_system(error, path) from error
    except OSError as error:
        raise TablemgrError(
            _("The report could not be saved as {path}: {cause}").format(path=path, cause=error.strerror)
        ) from error
    finally:
        with suppress(OSError):
            draft.unlink()
