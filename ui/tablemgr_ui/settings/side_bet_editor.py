"""The side bets in the rule editor: a tick for each, and the prices and cap of those that are on."""

from collections.abc import Collection, Mapping, Sequence
from functools import partial

from PySide6.QtCore import QTimer, Signal
from PySide6.QtWidgets import QGridLayout, QWidget

from tablemgr import money
from tablemgr.games.side_bet_kind import SideBetKind
from tablemgr.i18n import _
from tablemgr.money import Cents
from tablemgr.odds import wording
from tablemgr_ui.kit import Form, Label, NumberField, TextField, Tick, column, order_tabs, row, scrolled
from tablemgr_ui.settings.setting_field import SettingField

_TICKS_IN_A_ROW = 4
_FIELDS_IN_A_ROW = 4


class PriceField(TextField):
    """A ratio. A bare 25 is 25:1, since the keypad has no colon."""

    def ratio(self) -> str:
        text = self.text().strip()
        return f"{text}:1" if text.isdigit() else text

    def check(self) -> None:
        self.read(lambda _text: money.read_ratio(self.ratio()))


class SideBetPanel(QWidget):
    edited = Signal()

    def __init__(self, kind: SideBetKind, settings: Mapping[str, str], assumed: Collection[str]) -> None:
        super().__init__()
        self.kind, title, brief = kind, _(kind.title), len(kind.wins) == 1
        form = Form(2 if brief else _FIELDS_IN_A_ROW)
        stated = settings[kind.pays.name]
        self.prices: list[PriceField] = []
        for win, price in zip(
            kind.wins, (kind.usual_prices if stated == "none" else stated).split("/"), strict=True
        ):
            caption = _(win.title) if win.title else _("Pays")
            self.prices.append(field := form.add(caption, PriceField(price, longest=9)))
            field.setAccessibleName(f"{title}, {caption}" if win.title else kind.pays.title)
            field.textChanged.connect(self.edited)
        self.cap = NumberField(int(settings[kind.cap.name]), least=kind.cap.least, most=kind.cap.most)
        self.cap.textChanged.connect(self.edited)
        self.cap_amount, capped = Label(kind="strong"), QWidget()
        capped.setLayout(row(self.cap, self.cap_amount))
        form.add(_("Cap, times the minimum"), capped)
        self.cap.setAccessibleName(kind.cap.title)
        self.open_to: SettingField | None = None
        self._open_to_form = Form(2)
        if kind.open_to:
            self.open_to = SettingField(kind.open_to, settings[kind.open_to.name])
            badge = Label(_("assumed"), "badge") if kind.open_to.name in assumed else None
            self._open_to_form.add(kind.open_to.title, self.open_to, span=2, badge=badge)
            self.open_to.edited.connect(self.edited)
        self.edge = Label(kind="muted", wrap=True)
        marks = {kind.pays.name: _("prices assumed"), kind.cap.name: _("cap assumed")}
        badges = [Label(text, "badge") for name, text in marks.items() if name in assumed]
        head, fields = Label(title, "heading"), column(form, self._open_to_form, None, gap=8)
        if brief:
            about = column(head, row(*badges, None, gap=6), self.edge, None, gap=4)
            self.setLayout(row(about, fields, stretch={about: 1, fields: 1}))
        else:
            self.setLayout(column(row(head, *badges, self.edge, stretch={self.edge: 1}), fields, gap=4))

    def settings(self) -> dict[str, str]:
        kind = self.kind
        stated = {
            kind.pays.name: "/".join(field.ratio() for field in self.prices),
            kind.cap.name: self.cap.text(),
        }
        return stated | ({kind.open_to.name: self.open_to.text()} if kind.open_to and self.open_to else {})

    def check(self) -> None:
        for field in self.prices:
            field.check()
        self.cap.value()

    def follow(self, minimum: Cents | None, idle: Collection[str]) -> None:
        times = self.cap.so_far()
        self.cap_amount.setText(f"= {money.show(times * minimum)}" if times and minimum else "")
        self._open_to_form.setVisible(self.kind.open_to is not None and self.kind.open_to.name not in idle)

    def show_edge(self, edge: float | None) -> None:
        favours = edge is not None and edge < 0
        self.edge.set_tone("warning" if favours else "plain")
        if edge is None:
            self.edge.setText("")
        elif favours:
            self.edge.setText(
                "⚠ " + _("These prices favour the player by {edge}").format(edge=wording.percent(-edge))
            )
        else:
            self.edge.setText(_("House edge: {edge}").format(edge=wording.percent(edge)))


class SideBetEditor(QWidget):
    """A bet's panel is made when it is first ticked, and keeps what was typed if it is unticked."""

    edited = Signal()

    def __init__(
        self, kinds: Sequence[SideBetKind], settings: Mapping[str, str], assumed: Collection[str]
    ) -> None:
        super().__init__()
        self._kinds, self._stated, self._assumed = kinds, settings, assumed
        self.ticks: dict[str, Tick] = {}
        self.panels: dict[str, SideBetPanel] = {}
        self._none = Label(
            _("Tick a side bet to offer it. It starts at the usual prices."), "muted", wrap=True
        )
        self._list = column(self._none, None, gap=18, margin=4)
        self._area, grid = scrolled(self._list), QGridLayout()
        grid.setSpacing(0)
        self.setLayout(column(grid, self._area, stretch={self._area: 1}))
        for index, kind in enumerate(kinds):
            self.ticks[kind.name] = tick = Tick(_(kind.title), settings[kind.pays.name] != "none")
            grid.addWidget(tick, *divmod(index, _TICKS_IN_A_ROW))
            grid.setColumnStretch(index % _TICKS_IN_A_ROW, 1)
            tick.toggled.connect(partial(self._toggled, kind))
            if tick.isChecked():
                self._add_panel(kind)
        self._none.setVisible(not self.offered)

    @property
    def offered(self) -> list[SideBetPanel]:
        return [self.panels[name] for name, tick in self.ticks.items() if tick.isChecked()]

    def _add_panel(self, kind: SideBetKind) -> None:
        earlier = sum(other.name in self.panels for other in self._kinds[: self._kinds.index(kind)])
        self.panels[kind.name] = panel = SideBetPanel(kind, self._stated, self._assumed)
        panel.edited.connect(self.edited)
        self._list.insertWidget(earlier, panel)

    def _toggled(self, kind: SideBetKind, on: bool) -> None:
        if kind.name not in self.panels:
            self._add_panel(kind)
            order_tabs(self.window())
        panel = self.panels[kind.name]
        panel.setVisible(on)
        self._none.setVisible(not self.offered)
        if on:
            QTimer.singleShot(50, panel, lambda: self._area.ensureWidgetVisible(panel, 0, 4))  # once laid out
        self.edited.emit()

    def settings(self) -> dict[str, str]:
        stated = {
            setting.name: self._stated[setting.name] for kind in self._kinds for setting in kind.settings
        }
        stated |= {kind.pays.name: "none" for kind in self._kinds}
        for panel in self.offered:
            stated |= panel.settings()
        return stated

    def show_edges(self, edges: Mapping[str, float]) -> None:
        for name, panel in self.panels.items():
            panel.show_edge(edges.get(name))
