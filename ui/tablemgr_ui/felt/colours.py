"""The colours on the cloth, which is dark under either palette."""

from tablemgr_ui.system.theme import DARK

tone = DARK.ink
WHITE = DARK.text
SOFT = "#c5d6cd"
GOLD = DARK.accent_fill
ON_GOLD = DARK.on_accent
MOTTO = "#e2d29a"
BOX = "#4a000000"
EDGE = "#50ffffff"
PILL = "#b0000000"
SELECTED = "#60000000"
