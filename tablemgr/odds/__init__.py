"""Blackjack's odds under any rules. NumPy is imported by the first analysis, not by this package."""

from tablemgr.odds.cache import advice, is_remembered, remembered_odds
from tablemgr.odds.chart import Action, Chart, Play
from tablemgr.odds.edges import odds_for, odds_of
from tablemgr.odds.figures import Odds
from tablemgr.odds.luck import Expectation, expectation
