"""The bases of every immutable value, and of everything that the journal stores."""

import msgspec


class Record(msgspec.Struct, frozen=True, omit_defaults=True):
    """Defaults are left out when stored, so a stored field's name and default must never change."""


class Event(Record, frozen=True, tag_field="type"):
    """A journal entry's payload. Each subclass gives its stable type name as `tag`."""
