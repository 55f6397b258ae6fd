"""For the sample's supervisors to look into: a void with its reason, and play between two counts."""

from tablemgr import money
from tablemgr.demo.evening import SampleShift
from tablemgr.demo.house import HOUSE, PINS
from tablemgr.games.commands import Void
from tablemgr.i18n import _


def add_tonight(sample: SampleShift) -> None:
    shift, pit = sample.shift, sample.casino.pit
    pit.access.sign_in(shift.row.dealer, PINS["dealer"])
    sample.deal(1)
    with shift.voiding_because(_("Two cards were dealt out of turn.")):
        shift.table.intervene(Void())
    _count(sample, short=100_00)
    sample.deal(1)
    _count(sample)


def _count(sample: SampleShift, short: money.Cents = 0) -> None:
    expected = sample.casino.pit.books.account(sample.shift.id).expected or 0
    sample.shift.float.count_closer(dict(money.cut(expected - short, HOUSE.chips) or ()))
