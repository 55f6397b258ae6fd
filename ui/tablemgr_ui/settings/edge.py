"""Says what the rules being edited do to the house edge, without ever making the editor wait."""

from collections.abc import Callable

from PySide6.QtCore import QTimer, Signal

from tablemgr.errors import TablemgrError
from tablemgr.games.state import Terms
from tablemgr.i18n import _
from tablemgr.odds import remembered_odds, wording
from tablemgr_ui.background.jobs import Job
from tablemgr_ui.kit import Label

_PAUSE_IN_TYPING = 400  # milliseconds
_MOST_CHANGES = 3


def sentences(before: Terms, after: Terms) -> tuple[list[str], list[str]]:
    """Sentences on how the edge changes, and warnings of whatever favours the player."""
    if (odds := remembered_odds(after)) is None:
        return [], []
    earlier = remembered_odds(before)
    changes = wording.changes(earlier, odds) if earlier and earlier != odds else []
    if len(changes) > _MOST_CHANGES:
        changes = changes[:1]  # each side bet's edge stands beside its prices
    plain = _("The house edge is {edge} against basic strategy.").format(
        edge=wording.percent(odds.house_edge)
    )
    return changes or [plain], wording.warnings(odds)


def findings(before: Terms, after: Terms) -> tuple[list[str], list[str], dict[str, float]]:
    """The `sentences`, and the edge of each side bet that is offered."""
    odds = remembered_odds(after)
    edges = {kind: float(edge) for kind, edge in odds.side_bet_edges.items()} if odds else {}
    return *sentences(before, after), edges


class EdgeLine(Label):
    side_edges_changed = Signal()

    def __init__(self) -> None:
        super().__init__(wrap=True)
        self.side_edges: dict[str, float] = {}
        self._job: Job | None = None
        self._wanted: tuple[Terms, Terms] | None = None
        self._pause = QTimer(self, singleShot=True, interval=_PAUSE_IN_TYPING)
        self._pause.timeout.connect(self._work_out)

    def follow(self, saved: Terms, edited: Callable[[], Terms]) -> None:
        before = self._wanted
        try:
            self._wanted = saved, edited()
        except TablemgrError:
            self._wanted = None
        if before and self._wanted and [t.settings for t in before] == [t.settings for t in self._wanted]:
            return
        if self._job:
            self._job.cancel()
        self._show(([_("Working out the edge…")] if self._wanted else [], [], {}))
        self._pause.start()

    def _work_out(self) -> None:
        if self._wanted:
            self._job = Job(self, findings, *self._wanted, done=self._show, failed=self.setText)

    def _show(self, result: tuple[list[str], list[str], dict[str, float]]) -> None:
        changes, warnings, self.side_edges = result
        self.side_edges_changed.emit()
        self.setText(" ".join((*changes, *warnings)))
        self.set_tone("warning" if warnings else "plain")
