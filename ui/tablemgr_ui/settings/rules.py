"""This table's game, rules and limits, and its rule card."""

from collections.abc import Callable
from contextlib import suppress
from pathlib import Path

from PySide6.QtWidgets import QWidget

from tablemgr.errors import TablemgrError
from tablemgr.games.commands import Spot
from tablemgr.games.state import Terms
from tablemgr.i18n import _
from tablemgr.pit.access import Permission
from tablemgr.pit.shift import checked_terms
from tablemgr.store.house import unpayable
from tablemgr.store.text.timeline import joined
from tablemgr.store.text.words import terms_changes
from tablemgr_ui.kit import (
    Button,
    Card,
    Dialog,
    Label,
    NoticeBar,
    Tick,
    clear,
    column,
    order_tabs,
    row,
    withdraw,
)
from tablemgr_ui.settings.edge import EdgeLine
from tablemgr_ui.settings.preset_choice import PresetChoice, origin
from tablemgr_ui.settings.rule_editor import RuleEditor
from tablemgr_ui.shell.session import Session


def save_terms(session: Session, over: QWidget, terms: Terms, done: Callable[[], object]) -> None:
    """Saves the table's terms. If the minimum rises during a shift, it first asks who keeps the old one."""
    shift, what = session.shift, joined(session.table.name, "; ".join(terms_changes(session.terms, terms)))
    if shift is None:
        session.write(
            over,
            lambda: session.pit.change_table(session.table.id, terms=terms),
            lambda _row: done(),
            what=what,
        )
        return
    ticks, game = {}, shift.table.game
    if terms.minimum > shift.table.terms.minimum:
        for box, position, bettor in shift.table.seated():
            who = game.bettor_name(shift.name_of, bettor, box, position)
            ticks[bettor] = Tick(f"{game.spot_name(Spot(box))} · {who}")

    def save(over: QWidget) -> None:
        keep = tuple(bettor for bettor, tick in ticks.items() if tick.isChecked())
        kept = ", ".join(ticks[bettor].text() for bettor in keep)
        told = joined(what, kept and _("The old minimum stays for {bettors}").format(bettors=kept))
        session.write(over, lambda: shift.set_terms(terms, keep), lambda _none: done(), what=told)

    if not ticks:
        save(over)
        return
    title = _("Who keeps the minimum of {amount}?").format(amount=game.amount(shift.table.terms.minimum))
    dialog: Dialog = Dialog(
        over, title, column(*ticks.values(), gap=0), accept=_("Save"), on_accept=lambda: save(dialog)
    )
    dialog.open()


class RulesPage(QWidget):
    editor: RuleEditor

    def __init__(self, session: Session) -> None:
        super().__init__()
        self._session = session
        self._shown: Terms | None = None
        self.preset, self.note = PresetChoice(), Label(kind="muted", wrap=True)
        self.preset.activated.connect(self._start_from_preset)
        self.own_button = Button(_("Own presets…"), self._manage_presets)
        head = row(self.preset, self.note, self.own_button, gap=16, stretch={self.note: 1})
        self._holder, self.notice, self.edge = column(), NoticeBar(), EdgeLine()
        self.edge.side_edges_changed.connect(lambda: self.editor.side_bets.show_edges(self.edge.side_edges))
        self.card_button = Button(_("Rule card"), self._show_card)
        self.revert_button = Button(_("Discard changes"), lambda: self._edit(session.terms))
        self.save_button = Button(_("Save"), self._save, "primary")
        foot = row(self.edge, self.card_button, self.revert_button, self.save_button, stretch={self.edge: 1})
        card = Card("", head, self._holder)
        card.body.setStretch(1, 1)
        self.unused = NoticeBar()
        self.setLayout(column(self.unused, card, self.notice, foot, stretch={card: 1}))
        if session.pit.access.reads_only:
            withdraw(self, self.save_button)

    def refresh(self) -> None:
        text = _("This table is books only. These rules and limits apply only to a shift keyed card by card.")
        self.unused.say(text if self._session.books_only else "", "warning")
        self.own_button.setVisible(self._session.pit.access.may(Permission.SUPERVISE))
        if self._session.terms != self._shown:
            self._shown = self._session.terms
            self._edit(self._shown)

    def _edit(self, terms: Terms) -> None:
        before: RuleEditor | None = getattr(self, "editor", None)
        self.editor = RuleEditor(terms, before.group if before else 0)
        focused = before is not None and before.isAncestorOf(self.window().focusWidget() or self)
        clear(self._holder)
        self._holder.addWidget(self.editor)
        self.editor.edited.connect(self._edited)
        self.preset.show_terms(terms)
        self.note.setText(origin(terms))
        self.setFocusProxy(self.editor)
        order_tabs(self)
        if focused:
            self.editor.setFocus()
        self._edited()
        self.editor.side_bets.show_edges(self.edge.side_edges)

    def _edited(self) -> None:
        self.notice.clear()
        self.edge.follow(self._session.terms, self.editor.so_far)

    def _start_from_preset(self) -> None:
        chosen, now = self.preset.value(), self._session.terms
        with suppress(TablemgrError):
            now = self.editor.so_far()
        with self.notice.catching():
            try:
                self._edit(self.preset.terms(now, self._session.terms))
            except TablemgrError:
                self.preset.show_terms(now)
                raise
            self.preset.set_value(chosen)

    def _manage_presets(self) -> None:
        from tablemgr_ui.settings.own_presets import OwnPresetsDialog

        with self.notice.catching():
            terms = self.editor.terms()
            dialog = OwnPresetsDialog(self, self.preset.kept, terms, self._use_own_preset)
            dialog.removed.connect(lambda: self.preset.show_terms(terms))
            dialog.open()

    def _use_own_preset(self, path: Path, news: str) -> None:
        self.preset.list_presets()
        self.preset.set_value(path)
        self._start_from_preset()
        if not self.notice.text():
            self.notice.say(news, "pay")

    def _save(self) -> None:
        with self.notice.catching():
            terms = self.editor.terms()
            save_terms(self._session, self, terms, lambda: self._saved(terms))

    def _saved(self, terms: Terms) -> None:
        if warning := unpayable(terms, self._session.pit.house):
            self.notice.say(_("Saved. {warning}").format(warning=warning), "warning")
        else:
            self.notice.say(_("Saved. These rules apply from the next round."), "pay")

    def _show_card(self) -> None:
        from tablemgr.reports.requests import RuleCard
        from tablemgr_ui.reports.preview import show_report

        with self.notice.catching():
            session, terms = self._session, self.editor.terms()
            draft = terms != checked_terms(session.terms)
            show_report(self, session.pit.path, RuleCard(terms, session.table.name, draft))
