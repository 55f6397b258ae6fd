"""Errors whose message is written for the user."""


class TablemgrError(Exception):
    """Its text names the cause, in the user's language, and can be shown as it is."""


class Unreadable(TablemgrError):
    """Text that does not say anything: a misspelt card, an ambiguous amount."""


class Refusal(TablemgrError):
    """Something understood but not allowed. Nothing has changed.

    `rule` is a stable name for the rule broken. Where the dealer may already have let the thing happen,
    the refusal is `waivable`: the same command passes if it names that rule in its `waive`.
    """

    def __init__(self, message: str, rule: str = "", *, waivable: bool = False) -> None:
        super().__init__(message)
        self.rule = rule
        self.waivable = waivable
