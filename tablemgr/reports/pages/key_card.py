"""The one-page card of keys that lies beside the keypad."""

from datetime import UTC, datetime

from tablemgr.games.prompt import KeyHelp
from tablemgr.i18n import _
from tablemgr.play.key_help import in_two_columns
from tablemgr.reports.document import Column, Document, KeyList, Letterhead, Paragraph, SideBySide
from tablemgr.reports.kinds import title_of


def key_card(letterhead: Letterhead, own: KeyHelp = ()) -> Document:
    columns = Column("key", _("Key")), Column("meaning", _("Meaning"))
    sides = tuple(
        tuple(
            KeyList(
                f"keys_{side}_{number}", _(title), columns, [(_(key), _(meaning)) for key, meaning in keys]
            )
            for number, (title, keys) in enumerate(sections, 1)
        )
        for side, sections in zip(("left", "right"), in_two_columns(own), strict=True)
    )
    listen = _(
        "Listen as you key. An accepted key, a refused one, the next hand and a settled round each have "
        "their own sound. If one is not what you expected, look at the screen before the next key."
    )
    blocks = SideBySide(sides), Paragraph(listen, "notice")
    return Document("key_card", title_of("keys"), "", letterhead, datetime.now(UTC), blocks)
