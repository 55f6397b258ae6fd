"""What the window shows while it brings an older release's records up to date."""

from collections.abc import Callable
from pathlib import Path

from PySide6.QtWidgets import QProgressBar

from tablemgr.i18n import _
from tablemgr.pit.upgrading import upgrade
from tablemgr_ui.background.jobs import Job
from tablemgr_ui.kit import EmptyState
from tablemgr_ui.system.errors import damage_advice
from tablemgr_ui.system.theme import theme


class UpgradePage(EmptyState):
    def __init__(self, records: Path, done: Callable[[], object], failed: Callable[[str], object]) -> None:
        self.progress = QProgressBar(minimum=0, maximum=0, textVisible=False)
        self.progress.setAccessibleName(_("Progress"))
        self.progress.setMinimumWidth(theme.px(360))
        text = _(
            "This happens once after an upgrade, and can take some minutes if the history is long. "
            "The table then carries on at the same card. Closing the window meanwhile loses nothing."
        )
        super().__init__(_("Bringing the records up to date"), text, self.progress)
        Job(
            self,
            upgrade,
            records,
            done=lambda error: failed(str(error)) if error else done(),
            failed=lambda _cause: failed(damage_advice(records)),
            progress=self._advance,
        )

    def _advance(self, done: int, total: int) -> None:
        self.progress.setRange(0, total)
        self.progress.setValue(done)
