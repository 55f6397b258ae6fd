"""Learn to deal, from the first screen."""

from collections.abc import Callable
from functools import partial
from pathlib import Path

from PySide6.QtWidgets import QWidget

from tablemgr.i18n import _
from tablemgr.training.session.lone import LoneLearner
from tablemgr_ui.kit import Pages
from tablemgr_ui.start.houseless import HouselessFrame
from tablemgr_ui.training.home import HomePage
from tablemgr_ui.training.page import SchoolScreen


def school_place(records: Path, leave: Callable[[], object]) -> QWidget:
    learner, pages = partial(LoneLearner, records), Pages()
    pages.add("school", _("Dealer school"), partial(HomePage, learner))
    school = SchoolScreen(pages, learner)
    return HouselessFrame(_("Learn to deal"), school, leave, None, school.rules_button)
