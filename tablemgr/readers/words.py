"""A reader's state in words."""

from tablemgr.games.view import Tone
from tablemgr.i18n import N_, _
from tablemgr.readers.messages import Condition, ReaderState

_CONDITIONS: dict[Condition, tuple[str, Tone]] = {
    "connecting": (N_("Reader: connecting…"), "plain"),
    "ready": (N_("✓ Reader ready"), "pay"),
    "silent": (N_("⚠ Reader silent"), "warning"),
    "unplugged": (N_("⚠ Reader not connected"), "warning"),
    "rubbish": (N_("⚠ Reader not understood"), "warning"),
}


def sentences(*texts: str) -> str:
    return ". ".join(filter(None, texts))


def state_title(state: ReaderState) -> str:
    return state.title or _(_CONDITIONS[state.condition][0])


def state_text(state: ReaderState) -> str:
    return f"{state_title(state)}\n{state.cause}".strip()


def state_line(state: ReaderState) -> str:
    return sentences(state_title(state), state.cause)


def state_tone(state: ReaderState) -> Tone:
    return _CONDITIONS[state.condition][1]
