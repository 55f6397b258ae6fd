"""Where a PostgreSQL server is. Its password is held apart, and never shown."""

import re
from dataclasses import dataclass, field, replace
from typing import Self
from urllib.parse import unquote, urlsplit

from tablemgr.errors import Unreadable
from tablemgr.i18n import _

_SECRETS = ("password", "sslpassword")
# Each of libpq's options is one of these words, begins like one, or has an underscore.
_NAME = r"(host|port|dbname|user|pass|options|service|ssl|gss|krb|keepalives|re[pq]|[a-z]+_)\w*"
_OPTION = re.compile(rf"(\?{_NAME}|&password|&sslpassword)=")
_ESCAPED = str.maketrans({" ": "%20", "=": "%3D"})


@dataclass(frozen=True)
class Address:
    url: str
    """As libpq reads it, options and all, but with no password."""
    password: str = field(default="", repr=False)
    key_password: str = field(default="", repr=False)
    """Of a client certificate's key."""

    @classmethod
    def read(cls, text: str, password: str = "") -> Self:
        # The text is never quoted back, since it may hold a password.
        unreadable = Unreadable(
            _("A server's address looks like postgresql://user@host:5432/database. Check this one.")
        )
        scheme, _slashes, rest = text.strip().partition("://")
        # A password may hold any sign, so it runs to the last @ that is not in an option.
        options_at = option.start() if (option := _OPTION.search(rest)) else len(rest)
        people, at, place = rest[:options_at].rpartition("@")
        if "/" in people.partition(":")[0]:
            people, at, place = "", "", rest[:options_at]
        user, _colon, given = people.partition(":")
        place, _mark, query = (place + rest[options_at:]).partition("?")
        options = [option.partition("=") for option in query.split("&") if option]
        secrets = {name: unquote(value) for name, _is, value in options if name in _SECRETS}
        kept = "&".join(
            name + sign + value.translate(_ESCAPED) for name, sign, value in options if name not in _SECRETS
        )
        if "/" not in place:
            kept = kept.replace("@", "%40")  # libpq takes all that precedes an @ for the user, up to a slash
        url = f"postgresql://{user}{at}{place}{'?' if kept else ''}{kept}"
        if scheme.lower() not in ("postgresql", "postgres") or not rest or any(map(str.isspace, url)):
            raise unreadable
        try:
            if "," not in place and urlsplit(url).port == 0:
                raise unreadable
        except ValueError:
            raise unreadable from None
        return cls(
            url, password or unquote(given) or secrets.get("password", ""), secrets.get("sslpassword", "")
        )

    def __str__(self) -> str:
        return self.url

    @property
    def place(self) -> str:
        """Host, port and database, for messages."""
        return self.url.partition("://")[2].partition("?")[0].rpartition("@")[2]

    def with_password(self, password: str) -> Self:
        return replace(self, password=password)
