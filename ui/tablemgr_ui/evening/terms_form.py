"""The game and stakes that the company agrees on."""

from tablemgr import games
from tablemgr.games.state import Terms
from tablemgr.games.vingt_et_un.rules import COUNTER
from tablemgr.i18n import _
from tablemgr.training.round_practice import GAMES
from tablemgr_ui.kit import Choice, Form, NumberField


def usual_terms() -> Terms:
    game = games.game(GAMES[0])
    return game.terms(*game.usual_limits)


class EveningTermsForm(Form):
    def __init__(self, terms: Terms) -> None:
        super().__init__(2)
        self.game = self.add(
            _("Game"), Choice({name: _(games.game(name).title) for name in GAMES}, terms.game)
        )
        natural = games.game(terms.game).setting("natural_pays")
        pays = {value: _(title) for value, title in natural.choices.items()}
        self.natural = self.add(_(natural.title), Choice(pays, terms.settings[natural.name]))
        least, most = games.game(terms.game).wording.limits
        self.minimum = self.add(_(least), NumberField(terms.minimum // COUNTER, least=1))
        self.maximum = self.add(_(most), NumberField(terms.maximum // COUNTER, least=1))

    def terms(self) -> Terms:
        limits = self.minimum.value() * COUNTER, self.maximum.value() * COUNTER
        return games.game(self.game.value()).terms(*limits, {"natural_pays": self.natural.value()})
