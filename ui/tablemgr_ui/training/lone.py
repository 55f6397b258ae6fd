"""Learn to deal, from the first screen."""

from collections.abc import Callable
from functools import partial
from pathlib import Path

from msgspec.structs import replace
from PySide6.QtWidgets import QWidget

from tablemgr.i18n import _
from tablemgr.training.session.lone import LoneLearner
from tablemgr_ui.kit import Button, Pages
from tablemgr_ui.shell.window import Window
from tablemgr_ui.start.houseless import HouselessFrame
from tablemgr_ui.system.preferences import TEXT_SCALES
from tablemgr_ui.training.home import HomePage
from tablemgr_ui.training.page import SchoolScreen


def school_place(records: Path, leave: Callable[[], object]) -> QWidget:
    learner, pages = partial(LoneLearner, records), Pages()
    pages.add("school", _("Dealer school"), partial(HomePage, learner))
    school = SchoolScreen(pages, learner)
    text_size = Button(_("Text size"), partial(_next_text_size, school), "quiet")
    return HouselessFrame(_("Learn to deal"), school, leave, None, text_size, school.rules_button)


def _next_text_size(school: SchoolScreen) -> None:
    """Goes round the sizes, since there is no Settings screen without a house."""
    window = school.window()
    assert isinstance(window, Window)
    now = window.station.preferences
    scale = next((scale for scale in TEXT_SCALES if scale > now.text_scale), min(TEXT_SCALES))
    with school.notice.catching():
        window.station.prefer(replace(now, text_scale=scale))
    school.setFocus()
