"""Pages behind a row of tabs, each built when it is first opened."""

from collections.abc import Callable
from functools import partial

from PySide6.QtWidgets import QStackedWidget, QWidget

from tablemgr_ui.kit.basics import Button, order_tabs, row


class Pages(QStackedWidget):
    """A stack of pages. The caller lays out `tabs`. Opening a page calls its `refresh`, if it has one."""

    def __init__(self) -> None:
        super().__init__()
        self.tabs = row(gap=4)
        self.buttons: dict[str, Button] = {}
        self.built: dict[str, QWidget] = {}
        self.name = ""
        self._builders: dict[str, Callable[[], QWidget]] = {}

    def add(self, name: str, title: str, build: Callable[[], QWidget]) -> None:
        self._builders[name] = build
        self.buttons[name] = button = Button(title, partial(self.open, name), "tab")
        button.setCheckable(True)
        self.tabs.addWidget(button)

    def open(self, name: str) -> QWidget:
        page = self.turn_to(name)
        page.setFocus()
        return page

    def turn_to(self, name: str) -> QWidget:
        """Opens a page, but leaves the keyboard where it is."""
        try:
            if name not in self.built:
                self.built[name] = self._builders[name]()
                self.addWidget(self.built[name])
                order_tabs(self.built[name])
            self.name = name
        finally:
            for other, button in self.buttons.items():
                button.setChecked(other == self.name)
        page = self.built[name]
        self.setCurrentWidget(page)
        self.setFocusProxy(page)
        self.refresh()
        return page

    def refresh(self) -> None:
        if refresh := getattr(self.currentWidget(), "refresh", None):
            refresh()

    def turn(self, step: int) -> None:
        names = [name for name, button in self.buttons.items() if button.isEnabled()]
        at = names.index(self.name) if self.name in names else -1
        self.open(names[(at + step) % len(names)])
