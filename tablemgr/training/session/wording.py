"""Times, counts and shares, as the school writes them."""

from tablemgr.i18n import _
from tablemgr.regions import number_text
from tablemgr.training.progress.skills import Skill


def seconds(count: float) -> str:
    figure = number_text(count, 1 if isinstance(count, float) else 0)
    return _("{count} s").format(count=figure)


def minutes(count: float) -> str:
    """That many seconds, as `9 min 42 s`."""
    whole, rest = divmod(int(count), 60)
    parts = (
        _("{minutes} min").format(minutes=whole) if whole else "",
        seconds(rest) if rest or not whole else "",
    )
    return " ".join(filter(None, parts))


def percent(share: int) -> str:
    return _("{share}%").format(share=share)


def share(part: float) -> str:
    """A part of 1 as a percentage, rounded down so that only the whole is 100%."""
    return percent(int(100 * part))


def out_of(number: int, count: int) -> str:
    return _("{number} of {count}").format(number=number, count=count)


def to_pass(mark: int) -> str:
    return _("To pass, you need {mark}.").format(mark=percent(mark))


def standard(skill: Skill) -> str:
    return _(skill.standard).format(time=seconds(skill.seconds))
