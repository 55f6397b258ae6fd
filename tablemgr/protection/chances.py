"""A finding's chance of being luck: how small it must be, and how it is said."""

from tablemgr.i18n import _, labelled
from tablemgr.regions import number_text

WORTH_A_LOOK = 0.01
"""The chance of luck below which something is a finding."""
RAREST = 1e-6
"""The tests' far tails are approximations, so nothing rarer is claimed."""


def chance_text(chance: float) -> str:
    """Such as `about 1 in 4,000`. One figure is all that the estimate deserves."""
    if chance < RAREST:
        return _("less than 1 in {number}").format(number=number_text(1 / RAREST))
    return _("about 1 in {number}").format(number=number_text(float(f"{1 / chance:.1g}")))


def luck_text(chance: float) -> str:
    return labelled(_("Chance that it is luck"), chance_text(chance))
