"""Someone who learns with no house. They have a file of their own, until a member of staff claims it."""

from pathlib import Path

from msgspec.structs import replace

from tablemgr.journal import errors
from tablemgr.training.progress.store import ProgressStore
from tablemgr.training.session.classroom import Classroom, usual_terms
from tablemgr.training.session.learner import Learner
from tablemgr.training.session.sitting import Sitting

_STAFF = "learner"


class LoneLearner(Learner):
    def __init__(self, records: Path) -> None:
        """`records` is where a house's records would be. They need not exist, and are not made."""
        store = ProgressStore(records.with_name(f"{records.stem}.learner.db"))
        super().__init__(Classroom(usual_terms()), store, _STAFF)

    def audition(self, paper: int) -> Sitting:
        sitting = super().audition(paper)
        sitting.has_result_sheet = False  # it needs a house, a name and an examiner
        return sitting

    def hand_over(self, to: Learner) -> None:
        """Makes every sitting that person's. If cut short, it can be repeated and nothing is doubled."""
        attempts = self.attempts()
        if self.error:
            raise self.error
        to.store.keep(*(replace(attempt, staff=to.staff) for attempt in attempts), room=self.room)
        try:
            self.store.path.unlink(missing_ok=True)
        except OSError as error:
            raise errors.from_system(error, self.store.path) from error
