"""The way into the school from a recorded round."""

from PySide6.QtWidgets import QWidget

from tablemgr.play.keyed_round import KeyedRound
from tablemgr_ui.shell.main_view import MainView
from tablemgr_ui.shell.session import Session
from tablemgr_ui.training.page import school_of, training_page


def practise_round(session: Session, over: QWidget, keyed: KeyedRound) -> None:
    """Opens the round as an exercise, and comes back afterwards. One that makes none is refused first."""
    school = school_of(session)
    school.exercise(keyed)
    back_to = next(
        main_view.pages.name for main_view in over.window().findChildren(MainView) if main_view.isVisible()
    )
    session.screen_wanted.emit("training")
    training_page(over).sit(lambda: school.exercise(keyed), back_to)
