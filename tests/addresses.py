"""A server's address as one text. A child process can import this without the installer on its path."""

from urllib.parse import quote


def url_with_password(address):
    return f"{address.url}{'&' if '?' in address.url else '?'}password={quote(address.password, safe='')}"
