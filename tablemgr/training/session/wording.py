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
    texts = {"keying": _("{time} an entry"), "settle": _("{time} a wager"), "spotting": _("{time} a round")}
    return texts.get(skill.name, _("{time} an answer")).format(time=seconds(skill.seconds))


def short_title(skill: Skill) -> str:
    """For a column's head."""
    titles = {
        "blackjack": _("Blackjack"),
        "insurance": _("Insurance"),
        "bonus": _("Bonus"),
        "stacks": _("Chips"),
        "tray": _("Tray"),
        "allowed": _("Allowed"),
        "dealer": _("Draw"),
        "settle": _("Settling"),
        "keying": _("Keying"),
    }
    return titles.get(skill.name, _(skill.title))
