"""French Vingt-et-un as a `Game`: each dealer deals the eight kinds of round in order."""

from tablemgr.games.vingt_et_un.game import VingtEtUn
from tablemgr.i18n import N_


class French(VingtEtUn):
    name = "french"
    title = N_("French Vingt-et-un")
    french = True


GAME = French()
