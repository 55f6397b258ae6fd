"""Keeps the edited rules as the house's own preset, and passes presets between stations as files."""

from collections.abc import Callable
from pathlib import Path

from msgspec.structs import replace
from PySide6.QtCore import Signal
from PySide6.QtWidgets import QWidget

from tablemgr import games, own_presets
from tablemgr.games.settings import OWN_RULES
from tablemgr.games.state import Terms
from tablemgr.i18n import _, ngettext
from tablemgr.own_presets import KeptPresets, OwnPreset
from tablemgr.store.checks import LONGEST_NAME
from tablemgr_ui.kit import Button, Choice, Dialog, Label, TextField, Tick, files, row


class OwnPresetsDialog(Dialog):
    removed = Signal()

    def __init__(
        self, over: QWidget, kept: KeptPresets, terms: Terms, use: Callable[[Path, str], object]
    ) -> None:
        """`use` is given a preset that has just been kept, and the news of it."""
        self._kept, self._terms, self._use = kept, terms, use
        self.name = TextField(placeholder=_("A name, such as High limit"), longest=LONGEST_NAME)
        self.name.setAccessibleName(_("The preset's name"))
        self.keep_button = Button(_("Keep as a preset"), self.accept, "primary")
        self.checked = Tick(_("We have checked the points marked “assumed”: drop the marks"))
        self.presets = Choice[Path]({})
        self.presets.setAccessibleName(_("Kept at this station"))
        self.export_button = Button(_("Save to a file…"), self._ask_where)
        self.remove_button = Button(_("Remove"), self._ask_to_remove, "danger")
        self.import_button = Button(_("Open a preset file…"), self._ask_which)
        self._none = Label(_("None yet."), "muted")
        super().__init__(
            over,
            _("The house's own presets"),
            Label(_("The rules now in the editor, without the limits"), "strong", wrap=True),
            row(self.name, self.keep_button, stretch={self.name: 1}),
            self.checked,
            8,
            Label(_("Kept at this station"), "strong"),
            row(self._none, self.presets, self.export_button, self.remove_button, stretch={self.presets: 1}),
            width=760,
        )
        self.buttons.insertWidget(0, self.import_button)
        self.checked.setVisible(bool(games.game(terms.game).preset(terms.preset).assumed))
        self._list()
        self.notice.say("\n".join(kept.faults), "warning")

    def _list(self) -> None:
        self.presets.set_options({path: preset.title for path, preset in self._kept.by_file.items()})
        self._none.setVisible(not self._kept.by_file)
        for widget in (self.presets, self.export_button, self.remove_button):
            widget.setVisible(bool(self._kept.by_file))

    def submit(self) -> None:
        self.stay()
        terms = replace(self._terms, preset=OWN_RULES) if self.checked.isChecked() else self._terms
        self._keep(OwnPreset.of(self.name.required(), terms))

    def _keep(self, preset: OwnPreset) -> None:
        news = _("“{name}” is kept as a preset. Save, to use it at this table.").format(name=preset.title)
        game = games.game(preset.game)
        if missing := len(game.settings) - len(preset.settings):
            text = ngettext(
                "Its file leaves out {count} setting, which is taken from “{rules}”.",
                "Its file leaves out {count} settings, which are taken from “{rules}”.",
                missing,
            )
            news += " " + text.format(count=missing, rules=_(game.preset(preset.rules).title))

        def keep() -> None:
            path = self._kept.keep(preset)
            self.finish()
            self._use(path, news)

        namesake = self._kept.namesake(preset)
        if namesake is None or self._kept.by_file[namesake] == preset:
            keep()
        else:
            question = _("Replace the preset “{name}”?").format(name=self._kept.by_file[namesake].title)
            self._confirm(question, _("Replace"), keep)

    def _confirm(self, question: str, answer: str, action: Callable[[], object]) -> None:
        text = Label(_("Tables that use it keep their rules."), wrap=True)
        dialog = Dialog(self, question, text, accept=answer, on_accept=action)
        dialog.open()
        dialog.cancel_button.setFocus()  # so that Enter alone loses nothing

    def _ask_to_remove(self) -> None:
        path = self.presets.value()

        def remove() -> None:
            self._kept.remove(path)
            self._list()
            self.removed.emit()

        question = _("Remove the preset “{name}”?").format(name=self._kept.by_file[path].title)
        self._confirm(question, _("Remove"), remove)

    def _ask_where(self) -> None:
        name = self._kept.by_file[self.presets.value()].file_name
        files.ask_to_save(self, _("Save the preset to a file"), _("Presets"), name, self.export_to)

    def export_to(self, path: Path) -> None:
        with self.notice.catching():
            own_presets.write(self._kept.by_file[self.presets.value()], path)
            text = _("Saved as {path}. At the other station, choose “Open a preset file”.")
            self.notice.say(text.format(path=path), "pay")

    def _ask_which(self) -> None:
        files.ask_to_open(self, _("Open a preset file"), _("Presets"), own_presets.SUFFIX, self.import_from)

    def import_from(self, path: Path) -> None:
        with self.notice.catching():
            self._keep(own_presets.read(path))
