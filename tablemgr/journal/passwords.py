"""A server's password, in the system's key store. Asking it may take a while, so the window never does."""

from contextlib import suppress

from tablemgr.journal.address import Address

_SERVICE = "tablemgr"


def _account(address: Address) -> str:
    return address.url.partition("?")[0]


def keep(address: Address) -> bool:
    """Stores the password. False if this computer has no key store that will take it."""
    import keyring

    # Each system's store fails in ways of its own.
    with suppress(Exception):
        keyring.set_password(_SERVICE, _account(address), address.password)
        return keyring.get_password(_SERVICE, _account(address)) == address.password
    return False


def recall(address: Address) -> str:
    import keyring

    with suppress(Exception):
        return keyring.get_password(_SERVICE, _account(address)) or ""
    return ""
