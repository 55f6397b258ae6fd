"""The Import button of the Players and Staff pages."""

from pathlib import Path
from typing import TYPE_CHECKING

from PySide6.QtWidgets import QWidget

from tablemgr.i18n import _
from tablemgr.pit.access import Permission
from tablemgr_ui.kit import Button, NoticeBar
from tablemgr_ui.shell.session import Session

if TYPE_CHECKING:
    from tablemgr.importing.headings import ListKind


class ImportButton(Button):
    """Shown only to a manager. The outcome is said in the page's `notice`."""

    def __init__(self, page: QWidget, session: Session, kind: "ListKind", notice: NoticeBar) -> None:
        super().__init__(_("Import"), self._choose)
        self._session, self._kind, self._notice = session, kind, notice
        self.setParent(page)
        self._follow_user()
        session.changed.connect(self._follow_user)

    def _follow_user(self) -> None:
        self.setVisible(self._session.pit.access.may(Permission.MANAGE))

    def _choose(self) -> None:
        from tablemgr_ui.kit.files import ask_to_open

        ask_to_open(self, _("Import"), _("Lists"), ".csv *.xlsx *.tsv *.txt", self.preview)

    def preview(self, path: Path) -> None:
        from tablemgr_ui.importing.dialog import ImportDialog

        if self._session.pit.access.may(Permission.MANAGE):  # the screen may have locked meanwhile
            ImportDialog(self, self._session, self._kind, path, self._notice).open()
