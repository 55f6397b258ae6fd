from datetime import date

import openpyxl
import pytest
import xlsxwriter

from tablemgr import i18n
from tablemgr.errors import Unreadable
from tablemgr.i18n import _
from tablemgr.importing import listing
from tablemgr.importing.headings import headings, role_called
from tablemgr.store.text.words import ROLES

PEOPLE = [("Zoë Dupré", "00123"), ("Mario Rossi", "40100")]
PLAIN = "Name,Card\nZoë Dupré,00123\nMario Rossi,40100\n"


@pytest.fixture
def read(tmp_path):
    def of(content, kind="players", sheet=""):
        path = tmp_path / "list"
        if isinstance(content, dict):
            book = openpyxl.Workbook()
            for title, rows in content.items():
                page = book.create_sheet(title)
                for row in rows:
                    page.append(row)
            book.save(path)
        else:
            path.write_bytes(content.encode() if isinstance(content, str) else content)
        return listing.read(path, kind, sheet)

    return of


def pairs(listed):
    assert listed.faults == []
    return [(person.name, person.card) for person in listed.people]


@pytest.mark.parametrize(
    "content",
    [
        *(PLAIN.replace(",", separator) for separator in (",", ";", "\t", "|", " ; ")),
        *(PLAIN.replace("\n", ending) for ending in ("\r\n", "\r", "\r\r\n", ",,\n\n,,,\n")),
        *(PLAIN.encode(encoding) for encoding in ("utf-8-sig", "utf-16", "cp1252")),
        "\ufeffsep=:\r\n" + PLAIN.replace(",", ":"),
        "Players\nCasino, March; all\nName:,Saint-Vincent\n\n" + PLAIN + "-----\nTotal: 2,\n",
        'Note;CARD NO. ; player name\n"a;b\nc";="00123";" Zoë\nDupré"\n;40100.0;Mario  Rossi',
        "N.;COGNOME;nome;Nº tessera;Carta d'identità\n1;Dupré;Zoë;'00123;X\n2;Rossi;Mario;40100\n",
        "Numéro de carte\tNOM\tPrenom\n00123\tDupré\tZoë\n40100\tRossi\tMario\n",
        "Player ID,LastName,first_name,Card (optional)\n7,Dupré,Zoë,00123\n8,Rossi,Mario,40100\n",
        "Cognome e nome,Nome,Codice cliente\nZoë Dupré,Zoë,00123\nMario Rossi,Mario,40100\n",
        "Nom du joueur,ID card,Carte de fidélité\nZoë Dupré,A1,00123\nMario Rossi,B2,40100\n",
        *(
            PLAIN.replace("Name,Card", row)
            for row in (
                "Name,ID",
                "Display name,Card",
                "Joueur,Numéro",
                "Cardholder,Loyalty #",
                "Titolare della tessera,Numero",
                "Patron,Account number",
                "Name / Nome / Nom,Card / Tessera / Carte",
            )
        ),
        "#,N.,Nome,Numero\n1,2,Zoë Dupré,00123\n2,1,Mario Rossi,40100\n",
        "ID,Name,Card\n77,Zoë Dupré,00123\n78,Mario Rossi,40100\n",
        PLAIN + "Totale giocatori: 2,\nPage 1 of 1\nImprimé le 30/12/2026 par Luc\n(2 rows affected)\n",
        PLAIN + PLAIN,
        PLAIN + "\ufeff" + PLAIN.replace("Name", '"Name"'),
        PLAIN + PLAIN.replace("Name,Card", "NAME , CARD"),
        {
            "Notes": [["Name"]],
            "List": [[None, "Title"], [], [None, "Name", "Card"], *([None, *p] for p in PEOPLE)],
        },
        {"Staff": [["Name", "Badge"], ["Dina", 1]], "Giocatori": [["Nome", "Tessera"], *PEOPLE]},
    ],
    ids=lambda content: ascii(content)[:40],
)
def test_a_list_reads_the_same_however_it_was_saved(read, content):
    assert pairs(read(content)) == PEOPLE


@pytest.mark.parametrize(
    ("content", "people"),
    [
        ('Giocatori\n\nGiocatore\nRossi, Mario\n"Neri; Luca"\n', [("Rossi, Mario", ""), ("Neri; Luca", "")]),
        ("Name;\nAnna;\n", [("Anna", "")]),
        ("No.,Name\n1,Anna\n2,Luca\n", [("Anna", ""), ("Luca", "")]),
        (
            "Name,Card\nJimmy Page,-\nPage,-\nLuca,N/A\nUgo,NULL\n",
            [(name, "") for name in ("Jimmy Page", "Page", "Luca", "Ugo")],
        ),
        ("Tessera\n007\n", [("", "007")]),
        ("Name,Card,Town\nAnna\n,007\n", [("Anna", ""), ("", "007")]),
        ('Name,Card\n=1+1,1\nTony "Ace" Bianchi,2\n', [("=1+1", "1"), ('Tony "Ace" Bianchi', "2")]),
        ("Prénom;Nom\nJean;Saint Jean\n", [("Jean Saint Jean", "")]),
        ({"A": [["Name", "Card"], ["=SUM(A1)", 1]]}, [("=SUM(A1)", "1")]),
    ],
)
def test_single_columns_short_rows_and_odd_names(read, content, people):
    assert pairs(read(content)) == people


def test_the_card_of_a_member_of_staff_is_shown_but_left_out(read):
    listed = read("Name,Badge,Role\nAnna,007,Floor supervisor\nLuca,007,Senior dealer\n", "staff")
    assert pairs(listed) == [("Anna", "007"), ("Luca", "007")]
    assert [(each.role, each.licence) for each in listed.people] == [("supervisor", ""), ("dealer", "")]
    assert listed.ignored == ["Badge"]


def test_a_workbooks_numbers_and_formulas_read_as_they_are_shown(tmp_path):
    with xlsxwriter.Workbook(path := tmp_path / "list.xlsx") as book:
        page = book.add_worksheet()
        page.write_row(0, 0, ["Name", "Card"])
        for row, shown in enumerate(["000000", "General", "0.00", "#,##0", '"SV"-00\\ 000'], 1):
            page.write(row, 0, "Anna")
            page.write(row, 1, 1230.0 + row, book.add_format({"num_format": shown}))
        page.write_formula(6, 0, '=A2&" Neri"', value="Anna Neri")
    cards = ["001231", "1232", "1233", "1234", "SV-01 235"]
    assert pairs(listing.read(path, "players")) == [*(("Anna", card) for card in cards), ("Anna Neri", "")]


@pytest.mark.parametrize(
    ("content", "kind", "cause"),
    [
        ('Name,Card\n"A\nB",1\n\nC,1\n', "players", r"Line 5: The number 1 is also given to A B \(line 2\)"),
        ("Name,Card\nRossi, Mario,1\n", "players", "Line 2: It has more fields"),
        ("Name,Card,Town\n,,Aosta\n", "players", "Line 2: Give a name or a card"),
        ('Name,Card\nA,1\n"B,2\n', "players", "Line 3: A quotation mark"),
        ('Name,Card\n"A,1\nB,2\n"C",3\n', "players", "Line 2: A quotation mark"),
        ("Name;Card\nA;1,23457E+15\n", "players", "Line 2: A spreadsheet has rounded"),
        ("Name\n" + "x" * 81, "players", "Line 2: A name has at most 80"),
        ("Name,Card,Tessera\nA,1,2\n", "players", "Line 1: The columns “Card” and “Tessera”"),
        (
            {"A": [["Name", "Card"], ["A", 1234567890123450000]]},
            "players",
            "Row 2: A spreadsheet has rounded",
        ),
        ({"A": [["Name", "Card"], [], ["A", date(2026, 1, 2)]]}, "players", "Row 3: 2026-01-02 is a date"),
        ({"A": [["Name", "Card"], ["#N/A", 1]]}, "players", "Row 2: #N/A is a spreadsheet's error"),
        ("Name,Role\nA,Cook\n", "staff", "Line 2: There is no role called “Cook”. The roles are: Trainee"),
        ("Name,Role\nA,Dealer\na,Trainee\n", "staff", "Line 3: a is listed twice"),
        ("Name,Role\n,Dealer\n", "staff", "Line 2: A name is needed"),
        ("Anna,1\nMario,2\n", "players", "No headings were found"),
        ("", "staff", "No headings were found"),
        ("Name,Card\n", "players", "nobody under them"),
        (b"PK\x03\x04 cut short", "players", "damaged"),
        (b"\xd0\xcf\x11\xe0", "players", "old Excel file"),
    ],
    ids=lambda value: ascii(value)[:30],
)
def test_what_is_wrong_is_named_with_its_place(read, content, kind, cause):
    with pytest.raises(Unreadable, match=cause):
        listed = read(content, kind)
        listed.refuse(listed.faults)


def test_a_wrong_row_is_shown_whole_or_else_as_cut_short(read):
    name, licence = "Maria Antonietta Giuseppina Della Rovere", "123e4567-e89b-12d3-a456-426614174000"
    rows = f"Name,Role,Licence\n{name},dealer,1\n{name},manager,{licence}\nEva,dealer,{'9' * 90}\n"
    assert [(row.name, row.role, row.licence) for row, _cause in read(rows, "staff").faults] == [
        (name, "manager", licence),
        ("Eva", "dealer", "9" * 80 + "…"),
    ]


def test_it_says_what_it_left_out_and_reads_the_sheet_that_is_asked_for(read):
    book = {"May": [["Name", "Town"], ["Anna"], ["ANNA"]], "June": [["Name"], ["Luca"]]}
    assert read(book).remarks() == [
        "Sheet: May · Columns read: Name · Columns left out: Town · Sheets left out: June",
        "Repeated rows, left out: 3",
    ]
    assert pairs(read(book, sheet="June")) == [("Luca", "")]
    with pytest.raises(Unreadable, match="no sheet called “July”"):
        read(book, sheet="July")


@pytest.mark.parametrize("language", ["en", "it", "fr"])
def test_the_products_own_words_are_understood(language):
    with i18n.using(language):
        assert [role_called(_(word).upper()) for word in ROLES.values()] == list(ROLES)
        of_staff = headings([_("Name"), _("Role"), _("Licence number")], "staff")
        assert {each.field for each in of_staff} == {"name", "role", "licence"}
        assert [each.field for each in headings([_("Card number")], "players")] == ["card"]
