"""Times and shares, as the school writes them."""

from babel import numbers

from tablemgr.i18n import _, display
from tablemgr.training.progress.skills import Skill


def seconds(count: float) -> str:
    figure = numbers.format_decimal(
        count, "0.0" if isinstance(count, float) else "0", locale=display().locale
    )
    return _("{count} s").format(count=figure)


def minutes(count: float) -> str:
    return "{}:{:02}".format(*divmod(int(count), 60))


def percent(share: int) -> str:
    return _("{share}%").format(share=share)


def standard(skill: Skill) -> str:
    return _(skill.standard).format(time=seconds(skill.seconds))
