"""The first start: the sample table, setting up a house, joining a server, or a place that needs no house."""

from collections.abc import Callable
from functools import partial
from pathlib import Path
from typing import Any

from PySide6.QtCore import Qt
from PySide6.QtGui import QIcon
from PySide6.QtWidgets import QWidget

import tablemgr_resources
from tablemgr.i18n import LANGUAGES, _, display
from tablemgr.journal.address import Address
from tablemgr.pit.gateway import Pit
from tablemgr_ui.kit import Button, Card, Label, Pages, column, row
from tablemgr_ui.start.form import SetUpForm
from tablemgr_ui.start.houseless import PLACES
from tablemgr_ui.start.sample import SamplePage
from tablemgr_ui.system.theme import theme


class FirstStart(Pages):
    def __init__(
        self,
        records: Path,
        pit: Callable[[], Pit],
        begin: Callable[[], object],
        choose_language: Callable[[str], object],
        release_file: Callable[[], Path],
        joined: Callable[[Address, str], object],
        reader_port: str = "",
    ) -> None:
        super().__init__()
        back = partial(self.open, "welcome")
        self.add("welcome", "", partial(Welcome, self.open, choose_language))
        for place in PLACES:
            self.add(place.name, "", partial(place.build, records, back))
        self.add("sample", "", partial(SamplePage, back, reader_port))
        self.add("form", "", partial(SetUpForm, pit, begin, back))
        self.add("join", "", partial(_join_page, release_file, joined, back))
        self.open("welcome")

    def join(self, address: Address) -> None:
        from tablemgr_ui.start.joining import JoinPage

        page = self.open("join")
        assert isinstance(page, JoinPage)
        page.form.show_address(address)
        page.form.accept_button.click()


def _join_page(*arguments: Any) -> QWidget:
    from tablemgr_ui.start.joining import JoinPage

    return JoinPage(*arguments)


class Welcome(QWidget):
    def __init__(self, open_page: Callable[[str], object], choose_language: Callable[[str], object]) -> None:
        super().__init__()
        self.sample_button = Button(_("Try a sample table"), partial(open_page, "sample"), "primary")
        self.set_up_button = Button(_("Set up a real table"), partial(open_page, "form"))
        self.join_button = Button(_("Join a server"), partial(open_page, "join"))
        self.place_buttons = {
            place.name: Button(_(place.button), partial(open_page, place.name)) for place in PLACES
        }
        mark = Label()
        icon = QIcon(str(tablemgr_resources.path("icons", "tablemgr.svg")))
        mark.setPixmap(icon.pixmap(theme.px(64)))
        heads = [
            mark,
            Label("tablemgr", "title"),
            Label(_("Key the cards, be told what to pay, print the shift."), "muted"),
        ]
        for label in heads:
            label.setAlignment(Qt.AlignmentFlag.AlignCenter)
        cards = row(None, gap=18)
        for title, text, button in (
            (
                _("Have a look first"),
                _("Deal a few rounds, with each key suggested. No sign-in, and nothing is kept."),
                self.sample_button,
            ),
            (
                _("Start your records"),
                _("One short form: the house, its chips, the table and its limits."),
                self.set_up_button,
            ),
            (
                _("Add a station to a pit"),
                _("For a house that already keeps its records on a server."),
                self.join_button,
            ),
        ):
            cards.addWidget(Card(title, Label(text, "muted", wrap=True), None, 6, button), 3)
        cards.addStretch(1)
        places = row(None, gap=18)
        for place in PLACES:
            about = Label(_(place.text), "muted", wrap=True)
            places.addWidget(
                Card("", row(self.place_buttons[place.name], about, gap=16, stretch={about: 1})), 9
            )
        places.addStretch(2)
        places.setStretch(0, 2)
        self.languages = {
            code: Button(name, partial(choose_language, code), "tab") for code, name in LANGUAGES.items()
        }
        for code, button in self.languages.items():
            button.setCheckable(True)
            button.setChecked(code == display().language)
        languages = row(None, *self.languages.values(), None)
        self.setLayout(column(None, *heads, 12, cards, 8, places, 12, languages, None, margin=20))
        self.setFocusProxy(self.sample_button)
