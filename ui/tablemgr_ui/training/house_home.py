"""The path in a house, with the offer of any progress that was made before the house was set up."""

from functools import partial

from PySide6.QtWidgets import QWidget

from tablemgr.i18n import _
from tablemgr.training.session import wording
from tablemgr.training.session.lone import LoneLearner
from tablemgr_ui.kit import Button, Dialog, Label, row
from tablemgr_ui.shell.session import Session
from tablemgr_ui.training.home import HomePage
from tablemgr_ui.training.page import school_of


class HouseHomePage(HomePage):
    has_charts = True

    def __init__(self, session: Session) -> None:
        super().__init__(partial(school_of, session))
        self.session = session
        self.offer, self.offer_text = QWidget(self), Label(kind="strong", wrap=True)
        self.claim_button = Button(_("That was me"), self._ask_to_claim)
        self.offer.setLayout(row(self.offer_text, self.claim_button, stretch={self.offer_text: 1}))
        self.rows.insertWidget(0, self.offer)

    def refresh(self) -> None:
        super().refresh()
        lone = LoneLearner(self.session.pit.path)
        theirs = lone.path() if lone.store.path.exists() else None
        if theirs and any(theirs.is_done(step) and not self.progress.is_done(step) for step in theirs.steps):
            text = _("Someone did {share} of the course on this computer before the house was set up.")
            self.offer_text.setText(text.format(share=wording.share(theirs.share)))
            self.offer.show()
        else:
            self.offer.hide()

    def _ask_to_claim(self) -> None:
        def claim() -> None:
            LoneLearner(self.session.pit.path).hand_over(school_of(self.session))
            self.refresh()

        text = _("That progress will belong to {name} from now on. Nobody else can then take it.")
        about = Label(text.format(name=self.session.pit.access.require().name), wrap=True)
        Dialog(self, _("Is it your progress?"), about, accept=_("Make it mine"), on_accept=claim).open()
