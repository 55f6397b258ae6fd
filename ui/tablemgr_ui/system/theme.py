"""The palettes, the text scale and the one style sheet."""

import re
from dataclasses import asdict, dataclass
from string import Template

from PySide6.QtCore import QObject, Signal
from PySide6.QtGui import QColor, QFont, QPalette
from PySide6.QtWidgets import QApplication

import tablemgr_resources
from tablemgr_ui.system import fonts

TOUCH = 44
"""The least height and width of anything that is touched."""
SMALL_TEXT = 12


@dataclass(frozen=True, eq=False)  # drawings are looked up by palette at every key
class Palette:
    window: str
    panel: str
    raised: str
    control: str
    hover: str
    well: str
    """Inside a field."""
    idle: str
    """A key that cannot be pressed."""
    edge: str
    """A field's outline."""
    line: str
    text: str
    muted: str
    disabled: str
    accent: str
    """The accent as a colour of text."""
    accent_fill: str
    on_accent: str
    accent_wash: str
    pay: str
    pay_wash: str
    take: str
    take_wash: str
    push: str
    warning: str
    focus: str
    focus_on_accent: str
    """The ring on a gold button."""

    def ink(self, tone: str) -> str:
        """The colour of text in a view's tone, or in `muted`."""
        return str(getattr(self, {"plain": "text", "active": "accent"}.get(tone, tone)))

    def wash(self, tone: str) -> str:
        """The ground behind a message in that tone."""
        washes = {"pay": self.pay_wash, "take": self.take_wash, "plain": self.raised, "push": self.raised}
        return washes.get(tone, self.accent_wash)


DARK = Palette(
    window="#121519", panel="#1c2127", raised="#262d35", control="#333f4b", hover="#3f4d5b",
    well="#121519", idle="#1c2127",
    edge="#6b7883", line="#313a44", text="#f3f5f4", muted="#a9b4bb", disabled="#6b7680",
    accent="#f2c75c", accent_fill="#f2c75c", on_accent="#15120a", accent_wash="#2b291d",
    pay="#7fe3a5", pay_wash="#172e23", take="#ffa094", take_wash="#3a1f1e",
    push="#b5d3f2", warning="#ffb866", focus="#8cc8ff", focus_on_accent="#1769d6",
)  # fmt: skip
LIGHT = Palette(
    window="#eceeea", panel="#ffffff", raised="#f3f4f1", control="#d9dfdb", hover="#cad2cd",
    well="#ffffff", idle="#e7eae6",
    edge="#79847f", line="#d9ddd9", text="#171c1f", muted="#505b61", disabled="#939b9f",
    accent="#7a5600", accent_fill="#f2c75c", on_accent="#15120a", accent_wash="#fdf3d6",
    pay="#0c6a38", pay_wash="#e0f4e7", take="#ac2619", take_wash="#fde7e3",
    push="#24578a", warning="#8f4700", focus="#0b62c4", focus_on_accent="#0b62c4",
)  # fmt: skip
PALETTES = {"dark": DARK, "light": LIGHT}

_SHEET = """
QWidget { color: $text; }
#window, #page, QDialog { background: $window; }
QToolTip { background: $raised; color: $text; border: 1px solid $edge; padding: 6px; }
QLabel[kind="title"] { font-size: ${title}px; font-weight: bold; }
QLabel[kind="heading"] { font-size: ${heading}px; font-weight: bold; }
QLabel[kind="figure"] { font-size: ${figure}px; font-weight: bold; }
QLabel[kind="strong"] { font-weight: bold; }
QLabel[kind="muted"] { color: $muted; }
QLabel[kind="small"] { color: $muted; font-size: ${small}px; }
QLabel[kind="badge"] { color: $accent; background: $accent_wash; font-size: ${small}px;
    border-radius: 6px; padding: 1px 7px; }
QLabel[tone="pay"] { color: $pay; }
QLabel[tone="take"] { color: $take; }
QLabel[tone="push"] { color: $push; }
QLabel[tone="active"] { color: $accent; }
QLabel[tone="warning"] { color: $warning; }
#card { background: $panel; border-radius: 12px; }
#sheet { background: $panel; border-radius: 14px; border: 1px solid $line; }
#bar { background: $panel; }
#notice { background: $raised; border: 1px solid $edge; border-radius: 10px; }
#notice[tone="take"] { background: $take_wash; border-color: $take; }
#notice[tone="pay"] { background: $pay_wash; border-color: $pay; }
#notice[tone="warning"], #notice[tone="active"] { background: $accent_wash; border-color: $accent; }

QPushButton, QToolButton { background: $control; border: 2px solid transparent; border-radius: 8px;
    min-height: ${inner}px; padding: 0 16px; font-weight: bold; outline: none; }
QPushButton:hover, QPushButton:pressed, QToolButton:hover { background: $hover; }
QPushButton:checked, QPushButton[kind="primary"] { background: $accent_fill; color: $on_accent; }
QPushButton[kind="primary"]:pressed { background: $accent_wash; color: $accent; }
QPushButton[kind="danger"] { background: $take_wash; color: $take; }
QPushButton[kind="quiet"], QPushButton[kind="tab"] { background: transparent; color: $muted;
    font-weight: normal; padding: 0 14px; }
QPushButton[kind="quiet"]:hover, QPushButton[kind="tab"]:hover { background: $raised; color: $text; }
QPushButton[kind="tab"]:checked { background: $control; color: $text; }
QPushButton[listed="true"] { text-align: left; }
#bar QLabel[kind="body"], #bar QPushButton[kind="tab"],
#bar QPushButton[kind="quiet"] { font-size: ${bar}px; }
#bar QLabel[kind="small"], #bar QLabel[kind="badge"] { font-size: 12px; }
QPushButton[kind="key"] { padding: 0 4px; min-width: 32px; font-size: ${heading}px; }
QPushButton:disabled, QToolButton:disabled { background: $raised; color: $disabled; }
QPushButton[kind="quiet"]:disabled, QPushButton[kind="tab"]:disabled { background: transparent; }
QPushButton:focus, QToolButton:focus { border-color: $focus; }
QPushButton[kind="primary"]:focus { border: 3px solid $focus_on_accent; min-height: ${ringed}px;
    padding: 0 15px; }

QLineEdit, QComboBox, QAbstractSpinBox, QPlainTextEdit { background: $well; border: 1px solid $edge;
    border-radius: 8px; min-height: ${field}px; padding: 0 11px;
    selection-background-color: $accent_fill; selection-color: $on_accent; }
QPlainTextEdit { padding: 7px; }
QLineEdit { icon-size: 20px; }
QLineEdit[wrong="true"] { border-color: $take; }
QLineEdit:focus, QComboBox:focus, QAbstractSpinBox:focus, QPlainTextEdit:focus { border: 2px solid $focus;
    min-height: ${inner}px; padding-left: 10px; padding-right: 10px; }
QLineEdit:disabled, QComboBox:disabled { color: $disabled; border-color: $line; }
QLineEdit QToolButton, QLineEdit QToolButton:hover { background: transparent; border: none; padding: 0;
    min-height: 0; }
QComboBox { combobox-popup: 0; }
QComboBox::drop-down { border: none; width: 36px; }
QComboBox::down-arrow { image: url("$icons/chevron.svg"); width: 14px; height: 14px; }
QCheckBox, QRadioButton { min-height: ${inner}px; spacing: 10px; outline: none;
    border: 2px solid transparent; border-radius: 8px; padding: 0 3px; }
QCheckBox:focus, QRadioButton:focus { border-color: $focus; }
QCheckBox::indicator, QRadioButton::indicator { width: 22px; height: 22px; background: $well;
    border: 1px solid $edge; border-radius: 6px; }
QRadioButton::indicator { border-radius: 12px; }
QCheckBox::indicator:checked, QRadioButton::indicator:checked { background: $accent_fill;
    image: url("$icons/tick.svg"); }

QAbstractItemView { background: $panel; alternate-background-color: $raised; outline: none;
    border: 2px solid transparent; border-radius: 8px;
    selection-background-color: $control; selection-color: $text; }
QAbstractItemView:focus { border-color: $focus; }
QListView::item { min-height: ${touch}px; padding: 0 10px; }
QTableView::item { padding: 0 8px; border-bottom: 1px solid $line; }
QAbstractItemView::item:selected { background: $control; color: $text; }
QHeaderView { background: transparent; border: none; }
QHeaderView::section { background: $panel; color: $muted; font-size: ${small}px; border: none;
    border-bottom: 1px solid $edge; padding: 8px 9px; }
QFileDialog QToolButton { background: $edge; }
QFileDialog QToolButton:disabled { background: $raised; }
QDialogButtonBox { dialogbuttonbox-buttons-have-icons: 0; }
QPdfView { border: 2px solid transparent; }
QPdfView:focus { border-color: $focus; }
QScrollArea, #scrolled { background: transparent; border: none; }
QScrollBar { background: transparent; border: none; }
QScrollBar:vertical { width: 14px; }
QScrollBar:horizontal { height: 14px; }
QScrollBar::handle { background: $edge; border-radius: 4px; margin: 3px; }
QScrollBar::handle:vertical { min-height: 44px; }
QScrollBar::handle:horizontal { min-width: 44px; }
QScrollBar::add-line, QScrollBar::sub-line { width: 0; height: 0; }
QScrollBar::add-page, QScrollBar::sub-page { background: none; }
QProgressBar { background: transparent; border: 1px solid $edge; border-radius: 4px; max-height: 8px;
    color: transparent; }
QProgressBar::chunk { background: $accent; border-radius: 3px; }
QSlider { min-height: ${inner}px; border: 2px solid transparent; border-radius: 8px; }
QSlider:focus { border-color: $focus; }
QSlider::groove:horizontal { background: $control; height: 6px; border-radius: 3px; }
QSlider::handle:horizontal { background: $accent_fill; width: 24px; margin: -9px 0; border-radius: 12px; }
"""


class Theme(QObject):
    """The palette and scale in use. Widgets that paint themselves repaint on `changed`."""

    changed = Signal()

    def __init__(self) -> None:
        super().__init__()
        self.palette = DARK
        self.scale = self.growth = self.text_scale = 1.0
        self._applied = False

    def px(self, pixels: float) -> int:
        """A length that grows with the text."""
        return round(pixels * self.scale)

    def space(self, pixels: float) -> int:
        """A gap. It grows with the window but not with the chosen text size, which needs the room."""
        return round(pixels * self.growth)

    def font(self, pixels: float, bold: bool = False) -> QFont:
        return fonts.font(self.px(pixels), bold)

    def apply(self, palette: Palette = DARK, scale: float = 1.0, growth: float = 1.0) -> None:
        self.text_scale, scale = scale, scale * growth
        if self._applied and (palette, scale, growth) == (self.palette, self.scale, self.growth):
            return
        app = QApplication.instance()
        assert isinstance(app, QApplication)
        if not self._applied:
            fonts.load()
            app.setStyle("Fusion")
        self.palette, self.scale, self.growth, self._applied = palette, scale, growth, True
        app.setPalette(self._qt_palette())
        app.setFont(self.font(14))  # widgets that exist take it up only with a new style sheet
        touch = max(TOUCH, self.px(TOUCH * 0.9))
        sheet = re.sub(r"(\d+)px", lambda length: f"{self.space(int(length[1]))}px", _SHEET)
        app.setStyleSheet(
            Template(sheet).substitute(
                asdict(palette),
                icons=tablemgr_resources.path("icons").as_posix(),
                title=self.px(24),
                figure=self.px(22),
                heading=self.px(17),
                small=self.px(SMALL_TEXT),
                bar=self.space(14 * self.text_scale**0.4),  # the top bar has no room for more
                touch=touch,
                field=touch - 2 * self.space(1),
                inner=touch - 2 * self.space(2),
                ringed=touch - 2 * self.space(3),
            )
        )
        # Again, since the first style sheet brings back the system's own fonts for lists and menus.
        app.setFont(self.font(14))
        self.changed.emit()

    def _qt_palette(self) -> QPalette:
        ours, role = self.palette, QPalette.ColorRole
        made = QPalette(QColor(ours.control), QColor(ours.window))
        for part, colour in {
            role.WindowText: ours.text,
            role.Text: ours.text,
            role.ButtonText: ours.text,
            role.Base: ours.panel,
            role.PlaceholderText: ours.muted,
            role.Highlight: ours.accent_fill,
            role.HighlightedText: ours.on_accent,
        }.items():
            made.setColor(part, QColor(colour))
        return made


theme = Theme()
