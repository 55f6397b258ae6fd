"""The language, currency and region of all text. One catalogue serves screens, refusals and reports."""

import gettext
import os
from collections.abc import Iterator
from contextlib import contextmanager
from contextvars import ContextVar
from functools import cache
from typing import NamedTuple

import tablemgr_resources

LANGUAGES = {"en": "English", "it": "Italiano", "fr": "Français"}
"""Each in its own words, so that anyone can find theirs."""


class Display(NamedTuple):
    language: str = "en"
    currency: str = "EUR"
    region: str = ""
    """Whose way of writing numbers is used: one of `regions.REGIONS`, or empty for the language's."""

    @property
    def locale(self) -> str:
        """The Babel locale of the language. English is British: day first, and a 24-hour clock."""
        return "en_GB" if self.language == "en" else self.language

    def changed(self, language: str | None, currency: str | None, region: str | None) -> "Display":
        region = self.region if region is None else region
        return Display(language or self.language, currency or self.currency, region)


def asked_for() -> str | None:
    """The language that the environment names, for wherever no house or person has one."""
    language = os.environ.get("TABLEMGR_LANGUAGE")
    return language if language in LANGUAGES else None


_standing = Display(asked_for() or "en")
_passing: ContextVar[Display | None] = ContextVar("display", default=None)


def display() -> Display:
    return _passing.get() or _standing


def use(language: str | None = None, currency: str | None = None, region: str | None = None) -> None:
    """Sets the language, currency or region of the whole process."""
    global _standing
    _standing = _standing.changed(language, currency, region)


@contextmanager
def using(
    language: str | None = None, currency: str | None = None, region: str | None = None
) -> Iterator[None]:
    """Sets them for one piece of work, such as a report in the house's language."""
    token = _passing.set(display().changed(language, currency, region))
    try:
        yield
    finally:
        _passing.reset(token)


@cache
def _catalogue(language: str) -> gettext.NullTranslations:
    return gettext.translation("tablemgr", tablemgr_resources.path("locale"), [language], fallback=True)


def _(message: str) -> str:
    return _translated((_passing.get() or _standing).language, message)


@cache
def _translated(language: str, message: str) -> str:
    return _catalogue(language).gettext(message)


def ngettext(singular: str, plural: str, count: int) -> str:
    return _catalogue(display().language).ngettext(singular, plural, count)


def pgettext(context: str, message: str) -> str:
    return _catalogue(display().language).pgettext(context, message)


def labelled(label: str, text: str) -> str:
    """`label: text`, spaced as the language does it."""
    return _("{label}: {text}").format(label=label, text=text)


def N_(message: str) -> str:
    """Marks a constant for the catalogue. Pass it through `_` where it is shown."""
    return message
