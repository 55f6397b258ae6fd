"""tablemgr's public Python interface. These names keep working in later releases; all else is internal."""

from typing import Any

from tablemgr import notation
from tablemgr.errors import TablemgrError
from tablemgr.notation import NotationError
from tablemgr.notation.settlement import as_json

__all__ = ["NotationError", "TablemgrError", "settle"]


def settle(record: str | bytes) -> dict[str, Any]:
    """What `tablemgr settle --json` prints, for a record in the round notation.

    Bytes are decoded as a file would be. Raises `NotationError`, which has the `line` and the `cause`.
    """
    return {"rounds": [as_json(written) for written in notation.rounds(record)]}
