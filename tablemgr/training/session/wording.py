"""Times and shares, as the school writes them."""

from tablemgr.i18n import _
from tablemgr.regions import number_text
from tablemgr.training.progress.skills import Skill


def seconds(count: float) -> str:
    figure = number_text(count, 1 if isinstance(count, float) else 0)
    return _("{count} s").format(count=figure)


def minutes(count: float) -> str:
    return "{}:{:02}".format(*divmod(int(count), 60))


def percent(share: int) -> str:
    return _("{share}%").format(share=share)


def standard(skill: Skill) -> str:
    return _(skill.standard).format(time=seconds(skill.seconds))
