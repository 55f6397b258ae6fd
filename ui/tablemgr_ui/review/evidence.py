"""The evidence on a round, in the house's copy or in one for a player."""

from pathlib import Path

from PySide6.QtWidgets import QWidget

from tablemgr.i18n import _
from tablemgr.reports.requests import Evidence
from tablemgr.review.players_copy import usual_reader
from tablemgr.review.replay import Replay
from tablemgr_ui.kit import Choice
from tablemgr_ui.reports.preview import ReportPreview, show_report


def show_evidence(over: QWidget, database: Path, replay: Replay, box: int) -> ReportPreview:
    history = replay.history
    assert history is not None
    places = history.places()
    copies = {"": _("The house’s copy, with every name")}
    for bettor in sorted(places, key=places.__getitem__):
        copies[bettor] = _("Player’s copy: {who}").format(who=replay.who(bettor))
    copy = Choice(copies, usual_reader(history, box))
    copy.setAccessibleName(_("Whose copy"))

    def request() -> Evidence:
        return Evidence(history.shift.id, history.keyed.number, copy.value())

    preview = show_report(over, database, request(), chooser=copy)
    copy.currentIndexChanged.connect(lambda: preview.show_request(database, request()))
    return preview
