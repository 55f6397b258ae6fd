"""A form for any game's limits and settings, in the groups that the game gives them."""

from collections.abc import Callable
from functools import partial

from PySide6.QtCore import Signal
from PySide6.QtWidgets import QScrollArea, QStackedWidget, QWidget

from tablemgr import games, money
from tablemgr.errors import Unreadable
from tablemgr.games.settings import SettingGroup
from tablemgr.games.side_bets import SIDE_BETS
from tablemgr.games.state import Terms
from tablemgr.i18n import _
from tablemgr_ui.kit import AmountField, Button, Label, column, row, scrolled
from tablemgr_ui.settings.setting_field import SettingField
from tablemgr_ui.settings.side_bet_editor import SideBetEditor, SideBetPanel


def _line(title: str, field: QWidget, mark: str = "", hint: str = "") -> QWidget:
    """A field between its name and its explanation. The shares keep all the lines' fields level."""
    line, name, about = QWidget(), Label(title, wrap=True), Label(hint, "small", wrap=True)
    caption = QWidget()
    caption.setLayout(row(name, *([Label(mark, "badge")] if mark else []), gap=6, stretch={name: 1}))
    for part in (caption, field, about):
        policy = part.sizePolicy()
        policy.setHorizontalPolicy(policy.Policy.Ignored)
        part.setSizePolicy(policy)
    line.setLayout(row(caption, field, about, gap=14, stretch={caption: 10, field: 10, about: 9}))
    return line


class RuleEditor(QWidget):
    edited = Signal()

    def __init__(self, terms: Terms, group: int = 0) -> None:
        super().__init__()
        self._game, self._preset = games.game(terms.game), terms.preset
        game, settings = self._game, terms.settings
        assumed = game.preset(terms.preset).assumed
        kinds = [kind for kind in SIDE_BETS.values() if kind.pays.name in settings]
        self.side_bets = SideBetEditor(kinds, settings, assumed)
        self.minimum, self.maximum = AmountField(terms.minimum), AmountField(terms.maximum)
        self.fields: dict[str, SettingField] = {}
        self._lines: dict[str, QWidget] = {}
        self._pages, self.group_buttons = QStackedWidget(), list[Button]()
        limits = []
        for title, limit in zip(game.wording.limits, (self.minimum, self.maximum), strict=True):
            limit.setAccessibleName(_(title))
            limit.textChanged.connect(self._follow_edit)
            limits.append(_line(_(title), limit))
        for index, each in enumerate(self._groups()):
            lines = [self._add_line(name, settings[name], name in assumed) for name in each.names]
            self._add_group(
                _(each.title), scrolled(column(*([] if index else limits), *lines, None, gap=8, margin=2))
            )
        if kinds:
            self._add_group(_("Side bets"), self.side_bets)
            self.side_bets.edited.connect(self._follow_edit)
        tabs = [column(*self.group_buttons, None, gap=4)] if len(self.group_buttons) > 1 else []
        self.setLayout(row(*tabs, self._pages, gap=22, stretch={self._pages: 1}))
        self.open_group(group if group < self._pages.count() else 0)
        self._show_what_applies()

    def _groups(self) -> list[SettingGroup]:
        first, *others = self._game.setting_groups or (SettingGroup(self._game.title, ()),)
        placed = {*self.side_bets.settings(), *(name for group in (first, *others) for name in group.names)}
        rest = (name for name in self._game.defaults if name not in placed)
        return [SettingGroup(first.title, (*first.names, *rest)), *others]

    def _add_line(self, name: str, value: str, assumed: bool) -> QWidget:
        setting, mark = self._game.setting(name), _("assumed") if assumed else ""
        hint = _(setting.help) if setting.help else ""
        self.fields[name] = field = SettingField(setting, value)
        field.field.setAccessibleDescription(". ".join(filter(None, (mark, hint))))
        field.edited.connect(self._follow_edit)
        self._lines[name] = _line(setting.title, field, mark, hint)
        return self._lines[name]

    def _add_group(self, title: str, page: QWidget) -> None:
        button = Button(title, partial(self.open_group, self._pages.addWidget(page)), "tab")
        button.setCheckable(True)
        button.setProperty("listed", True)
        self.group_buttons.append(button)

    @property
    def group(self) -> int:
        return self._pages.currentIndex()

    def open_group(self, index: int) -> None:
        self._pages.setCurrentIndex(index)
        for at, button in enumerate(self.group_buttons):
            button.setChecked(at == index)
        self.setFocusProxy(self.group_buttons[index] if index else self.minimum)

    def _follow_edit(self) -> None:
        self._show_what_applies()
        self.edited.emit()

    def _show_what_applies(self) -> None:
        idle = self._game.idle_settings(self._stated())
        for name, line in self._lines.items():
            line.setVisible(name not in idle)
        for panel in self.side_bets.offered:
            panel.follow(self.minimum.so_far(), idle)

    def _stated(self) -> dict[str, str]:
        return {name: field.text() for name, field in self.fields.items()} | self.side_bets.settings()

    def terms(self) -> Terms:
        """The terms entered. If they are wrong, it shows the field to blame and raises a user's error."""
        self._check(self.minimum, self.minimum.value)
        self._check(self.maximum, self.maximum.value)
        parts: list[SettingField | SideBetPanel] = [*self.fields.values(), *self.side_bets.offered]
        for part in parts:
            self._check(part, part.check)
        return self.so_far()

    def _check(self, part: QWidget, check: Callable[[], object]) -> None:
        try:
            check()
        except Unreadable:
            wrong = part.focusWidget() or part
            pages = map(self._pages.widget, range(self._pages.count()))
            self.open_group(next(at for at, page in enumerate(pages) if page and page.isAncestorOf(part)))
            wrong.setFocus()
            for area in self.findChildren(QScrollArea):
                area.ensureWidgetVisible(wrong)
            raise

    def so_far(self) -> Terms:
        """The terms entered so far. It raises a user's error too, but leaves the focus alone."""
        limits = money.read_amount(self.minimum.text()), money.read_amount(self.maximum.text())
        return self._game.terms(*limits, self._stated(), self._preset)
