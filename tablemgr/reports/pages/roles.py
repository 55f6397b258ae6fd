"""Who has which role."""

from tablemgr.i18n import _
from tablemgr.reports.document import Coded, Column, Document, Listing
from tablemgr.reports.kinds import title_of
from tablemgr.reports.pages.common import document, one_person_notice, review_signatures
from tablemgr.store.books import Books
from tablemgr.store.text import words


def roles_report(books: Books) -> Document:
    seniority = list(words.ROLES)
    people = sorted(books.staff(), key=lambda person: -seniority.index(person.role))
    licences = books.licences()
    columns = [Column("name", _("Name")), Column("role", _("Role"))]
    columns += [Column("licence", _("Licence number"))] if licences else []

    def table(key: str, title: str, active: bool) -> Listing:
        chosen = (person for person in people if person.active == active)
        rows = [(one.name, Coded(one.role, _(words.ROLES[one.role])), licences.get(one.id)) for one in chosen]
        return Listing(key, title, tuple(columns), [row[: len(columns)] for row in rows])

    blocks = [
        *one_person_notice(books.house().one_person),
        table("staff", _("Staff who can sign in"), True),
        table("former_staff", _("Deactivated"), False),
        review_signatures(),
    ]
    return document(books, "roles", title_of("roles"), _("As they stand now"), blocks)
