"""How numbers and CSV files are written in a house's region, and days in its language."""

import re
from datetime import date
from decimal import Decimal
from functools import cache
from typing import NamedTuple

from tablemgr.i18n import Display, _, display

REGIONS = {
    "AT": "de_AT",
    "AU": "en_AU",
    "BE": "fr_BE",
    "BR": "pt_BR",
    "CA": "en_CA",
    "CH": "de_CH",
    "CZ": "cs",
    "DE": "de",
    "ES": "es",
    "FR": "fr",
    "GB": "en_GB",
    "IE": "en_IE",
    "IN": "en_IN",
    "IT": "it",
    "JP": "en",  # the same figures, with a yen sign that the PDFs' font has
    "KR": "ko",
    "MX": "es_MX",
    "NL": "nl",
    "PH": "en_PH",
    "PL": "pl",
    "PT": "pt_PT",
    "SG": "en_SG",
    "SI": "sl",
    "US": "en",
    "VN": "vi",
    "ZA": "en_ZA",
}
"""Each country's code, which is what a house stores, and its Babel locale."""


class NumberStyle(NamedTuple):
    point: str
    group: str
    digits: str
    """The pattern of a whole number: `#,##0`."""
    price: str
    """Where the number, `#`, stands beside the currency's sign."""
    whole_currency: bool
    """The currency has no minor unit, as the yen has none."""

    @property
    def cell_divider(self) -> str:
        """What a spreadsheet expects in CSV. Swiss ones want `;` although they have a decimal point."""
        return ";" if self.point == "," or self.group in "'’" else ","


def number_style() -> NumberStyle:
    """That of the house's region, or else of the language."""
    return _style(display())


def _locale(shown: Display) -> str:
    return REGIONS.get(shown.region, shown.locale)


@cache
def _style(shown: Display) -> NumberStyle:
    from babel import Locale, numbers

    locale = Locale.parse(_locale(shown))
    pattern = locale.currency_formats["standard"].pattern.partition(";")[0]
    sign = numbers.get_currency_symbol(shown.currency, locale)
    return NumberStyle(
        numbers.get_decimal_symbol(locale),
        numbers.get_group_symbol(locale),
        locale.decimal_formats[None].pattern.partition(".")[0],
        re.sub("[#,0.]+", "#", pattern).replace("¤", sign),
        not numbers.get_currency_precision(shown.currency),
    )


def number_text(number: Decimal | float, places: int = 0) -> str:
    """`1,234.50` in the local style, with that many decimals."""
    from babel.numbers import format_decimal

    style = number_style()
    # Asked for the Swiss style itself, Babel takes a pair of its apostrophes for quotes and drops them.
    english = format_decimal(number, f"{style.digits}.{'0' * places}".rstrip("."), "en")
    return english.translate({ord(","): style.group, ord("."): style.point})


def region_name(region: str) -> str:
    """A region's name in the current language. The empty one follows the language."""
    from babel import Locale

    if not region:
        return _("Same as the language")
    return str(Locale.parse(display().locale).territories.get(region, region))


def is_day_first() -> bool:
    """Whether the house's region writes the day before the month, as tablemgr reads `03/04/2026`."""
    return _date_pattern(_locale(display())).startswith("d")


@cache
def _date_pattern(locale: str) -> str:
    from babel import Locale

    return str(Locale.parse(locale).date_formats["short"].pattern)


def day_in_figures(day: date) -> str:
    """Year first wherever `03/04/2026` would be taken for the fourth of March."""
    return f"{day:%d/%m/%Y}" if is_day_first() else day.isoformat()


def day_text(day: date, form: str = "medium") -> str:
    """`form` is one of Babel's lengths, or a pattern such as `d MMM`."""
    from babel import dates

    return dates.format_date(day, form, display().locale)
