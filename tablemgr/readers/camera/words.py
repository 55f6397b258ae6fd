"""The camera's troubles, and set-up's advice, in words."""

from tablemgr import cards
from tablemgr.games.view import Tone
from tablemgr.i18n import N_, _
from tablemgr.readers.camera.packs import Pack
from tablemgr.readers.camera.protocol import LivePicture, Trouble
from tablemgr.readers.messages import Condition, ReaderState

PACKS = {
    Pack.english: N_("English: A J Q K"),
    Pack.french: N_("French: 1 V D R"),
    Pack.german: N_("German: A B D K"),
}
_TROUBLES: dict[Trouble, tuple[Condition, str, str]] = {
    "starting": ("connecting", N_("Camera starting…"), ""),
    "absent": ("unplugged", N_("⚠ No camera"), N_("It is unplugged, or another program is using it.")),
    "frozen": ("silent", N_("⚠ Camera frozen"), N_("It is being started again.")),
    "crashed": ("unplugged", N_("⚠ Camera stopped"), N_("It is being started again.")),
    "dark": ("silent", N_("⚠ Camera dark"), N_("It is covered, or the light is off.")),
    "slow": ("rubbish", N_("⚠ Camera slow"), N_("It may miss cards. Add light, or close other programs.")),
    "occupied": ("silent", N_("⚠ Clear the spot"), N_("The card under the camera is not counted.")),
    "no_video": ("unplugged", N_("⚠ No video"), N_("The file is missing, or is not a video.")),
    "video_ended": ("silent", N_("⚠ Video ended"), ""),
}
WITH_A_PICTURE: tuple[Trouble | None, ...] = (None, "dark", "slow", "occupied")
FLAWS = {
    "dark": N_("Too dark: add light."),
    "glare": N_("Glare: move the lamp or tilt the camera, so that the card does not shine."),
    "small": N_("The card is too small: bring the camera nearer."),
    "blurred": N_("Blurred: focus the camera on the spot, hold the card still, or add light."),
}


def reader_state(trouble: Trouble | None, is_live: bool, is_video: bool) -> ReaderState:
    if trouble:
        condition, title, cause = _TROUBLES[trouble]
        return ReaderState(condition, _(cause) if cause else "", title=_(title))
    if is_video:
        return ReaderState("ready", title=_("✓ Video live") if is_live else _("Video on trial"))
    return ReaderState("ready", title=_("✓ Camera live") if is_live else _("Camera on trial"))


def trouble_text(trouble: Trouble | None) -> str:
    return "\n".join(_(text) for text in _TROUBLES[trouble][1:] if text) if trouble else ""


def reading(picture: LivePicture) -> str:
    return cards.label(picture.card) if picture.card else _("Not read") if picture.has_card else _("No card")


def advice(picture: LivePicture, trouble: Trouble | None) -> tuple[str, Tone]:
    if trouble in ("dark", "slow"):
        return trouble_text(trouble), "warning"
    if picture.flaws:
        return "\n".join(_(FLAWS[flaw]) for flaw in picture.flaws), "warning"
    if picture.card:
        return _("The light and the focus are good."), "pay"
    if picture.has_card:
        return _("Show one whole card inside the frame, and check the pack's letters."), "warning"
    return _("Lay a card on the spot, to check the light and the focus."), "plain"
