"""The felt, prompt and keys around any keypad: the live table's, the sample's or a trainer's."""

from collections.abc import Callable
from typing import Protocol

from PySide6.QtCore import QRect, Qt, Signal
from PySide6.QtGui import QKeyEvent, QResizeEvent, QShowEvent
from PySide6.QtWidgets import QSizePolicy, QWidget

from tablemgr.errors import TablemgrError
from tablemgr.games.prompt import REDO, STAR, Prompt, PromptKey
from tablemgr.games.read_back import Phrase
from tablemgr.games.view import Tone
from tablemgr.i18n import _
from tablemgr.play.read_back import on_screen
from tablemgr.play.screen import Response, Screen
from tablemgr_ui.felt import GREEN, Board, Cloth
from tablemgr_ui.system.keymap import table_key
from tablemgr_ui.system.sounds import speaker
from tablemgr_ui.system.speech import voice
from tablemgr_ui.system.theme import theme
from tablemgr_ui.table.controls import KeyRow, PromptBar
from tablemgr_ui.table.help import show_keys
from tablemgr_ui.table.menu import Menu


class Keys(Protocol):
    def press(self, key: str) -> Response: ...

    def screen(self) -> Screen: ...


def _sound(response: Response) -> None:
    if any(phrase.topic == "alarm" for phrase in response.read_back):
        speaker.alarm()
    else:
        speaker.play(response.sound)
    if response.sound == "refused":
        speaker.hush()
    voice.read_back(response.read_back)


def _is_star_free(prompt: Prompt) -> bool:
    """Whether `*` would only be refused, as there is nothing to redo. It then turns the pay list's page."""
    return any(button.key == REDO and not button.enabled for button in prompt.actions) and all(
        button.key != STAR for button in (*prompt.pad, *prompt.actions, *prompt.choices)
    )


class Console(QWidget):
    shown = Signal(object)
    """The Screen now on show."""
    answered = Signal(object)
    """The Response to a key."""
    failed = Signal(object)
    """The user's error, such as a failed save, that stopped a key."""

    def __init__(self, keys: Keys, cloth: Cloth = GREEN, board: Board | None = None) -> None:
        super().__init__()
        self.setAccessibleName(_("The table"))
        self.setFocusPolicy(Qt.FocusPolicy.StrongFocus)
        self.setSizePolicy(QSizePolicy.Policy.Expanding, QSizePolicy.Policy.Expanding)
        self.setMinimumSize(800, 360)
        self.board = board or Board(cloth)
        self.board.setParent(self)
        self.prompt_bar, self.key_row, self.menu = PromptBar(self), KeyRow(self), Menu(self)
        self._held_area = QRect()
        self._links: dict[str, Callable[[], object]] = {}
        self.add_link("F1", _("Keys"), lambda: show_keys(self, self.showing.key_help))
        for canvas in (self.board.felt, self.prompt_bar, self.key_row, self.menu):
            canvas.tapped.connect(self._tapped)
        theme.changed.connect(self._arrange)
        self.keys = keys
        self._read_back: Phrase | None = None
        self.refresh()

    def add_link(self, key: str, label: str, action: Callable[[], object]) -> None:
        """A function key, also shown for touch at the end of the prompt bar. It replaces any of that key."""
        link, links = PromptKey(key, label, key), self.prompt_bar.links
        renamed = tuple(link if each.key == key else each for each in links)
        self.prompt_bar.links = renamed if key in self._links else (link, *links)
        self._links[key] = action

    def press(self, key: str) -> None:
        """Saves, then shows. Painting waits for the event loop, so quick keys are never held up by it."""
        try:
            response = self.keys.press(key)
        except TablemgrError as error:
            self.fail(error)
            return
        except Exception:
            _sound(Response("refused"))
            raise
        self.respond(response)

    def respond(self, response: Response) -> None:
        """Sounds, reads back and shows a change, whether a key made it or a supervisor's approval."""
        _sound(response)
        # Beside a menu's question, an earlier total would pass for a part of it.
        standing = None if self.showing.prompt.choices else self._read_back
        self._read_back = on_screen(standing, response.read_back)
        self._show(warning=response.warning)
        self.answered.emit(response)

    def fail(self, error: TablemgrError) -> None:
        _sound(Response("refused"))
        self.refresh(failure=_("Not recorded. {cause}").format(cause=error))
        self.failed.emit(error)

    def refresh(self, *, failure: str = "", warning: str = "", news: str = "") -> None:
        """Shows the keypad's screen, with any message in the prompt bar until the next key."""
        self._read_back = None  # the table may have changed under it
        self._show(failure=failure, warning=warning, news=news)

    def _show(self, *, failure: str = "", warning: str = "", news: str = "") -> None:
        self.showing = screen = self.keys.screen()
        self.board.pay_panel.page_key = "∗" if _is_star_free(screen.prompt) else _("Page Down")
        self.board.show_views(screen.felt, screen.pays, screen.last_entry)
        trouble = failure or screen.refusal
        tone: Tone = "take" if trouble else "warning" if warning else "pay"
        self.prompt_bar.read_back = None if screen.prompt.choices else self._read_back
        # Beside another failure, Record anyway would seem to answer that one.
        offer = None if failure else screen.offer
        self.prompt_bar.show_prompt(screen.prompt, trouble or warning or news, tone, offer)
        self.key_row.show_keys(screen.prompt.pad, screen.prompt.actions)
        self._show_menu()
        self.shown.emit(screen)

    def _show_menu(self) -> None:
        if self.showing.prompt.choices or self.menu.choices:
            panel = self.board.pay_panel
            due = panel.due_area().translated(self.board.pos() + panel.pos())
            self.menu.show_choices(
                self.showing.prompt.choices, self.board.felt, self._menu_room(), due, self._held_area
            )

    def keep_menu_off(self, held_area: QRect) -> None:
        """Says where a reader's held cards are shown. The rectangle is empty when there are none."""
        self._held_area = held_area
        self._show_menu()

    def _menu_room(self) -> QRect:
        """Where a menu may go to keep clear of the cards."""
        return self.board.geometry()

    def _tapped(self, key: str) -> None:
        self.setFocus()
        if key in self._links:
            self._links[key]()
        else:
            self.press(key)

    def keyPressEvent(self, event: QKeyEvent) -> None:
        if event.isAutoRepeat():
            return
        key = table_key(event)
        turns = (
            _is_star_free(self.showing.prompt)
            if key == STAR
            else not key and event.key() == Qt.Key.Key_PageDown
        )
        if turns and len(self.board.pay_panel.pages) > 1:
            speaker.play("accepted")
            self.board.pay_panel.turn_page()
        elif key:
            self.press(key)
        elif (function := f"F{event.key() - Qt.Key.Key_F1 + 1}") in self._links:
            self._links[function]()
        else:
            event.ignore()

    def focusNextPrevChild(self, next: bool) -> bool:
        """A brushed Tab must not send the next cards nowhere. Ctrl+Tab leaves the table."""
        return True

    def showEvent(self, event: QShowEvent) -> None:
        self._show_menu()

    def resizeEvent(self, event: QResizeEvent) -> None:
        self._arrange()

    def _arrange(self) -> None:
        unit = round(max(min(self.width() / 1366, self.height() / 716), 0.85), 2)
        larger = theme.text_scale
        margin, bar, keys = round(10 * unit), round(54 * unit * larger), round(84 * unit * larger**0.25)
        wide, top = self.width() - 2 * margin, self.height() - margin - keys
        self.prompt_bar.unit = self.key_row.unit = unit * larger
        self.menu.unit = unit * larger**0.5
        self.key_row.setGeometry(margin, top, wide, keys)
        self.prompt_bar.setGeometry(margin, top - margin - bar, wide, bar)
        self.board.setGeometry(margin, margin, wide, top - bar - 3 * margin)
        self._show_menu()
