"""Blackjack as a `Game`."""

from tablemgr.games.base import Game, RulePoint
from tablemgr.games.blackjack import keys, reasons, rule_card, view, words
from tablemgr.games.blackjack.round import BlackjackRound
from tablemgr.games.blackjack.rules import SETTINGS, rules_of
from tablemgr.games.commands import AnyCommand, Script
from tablemgr.games.dialogue import Context, Dialogue, MenuItem
from tablemgr.games.shoe import Shoe
from tablemgr.games.state import Opening, Result, Terms, Wager
from tablemgr.games.view import BoxCache, FeltView, Names
from tablemgr.i18n import N_, _
from tablemgr.money import show


class Blackjack(Game[BlackjackRound]):
    name = "blackjack"
    title = N_("Blackjack")
    settings = SETTINGS
    default_preset = "saint-vincent"
    house_banked = True

    def check_terms(self, terms: Terms) -> None:
        rules_of(terms.settings)

    def first_opening(self, terms: Terms) -> Opening:
        return Opening(terms, Shoe(rules_of(terms.settings).decks))

    def open(self, opening: Opening) -> BlackjackRound:
        return BlackjackRound.open(opening)

    def view(
        self,
        state: BlackjackRound,
        names: Names,
        settled: BlackjackRound | None = None,
        cache: BoxCache | None = None,
    ) -> FeltView:
        return view.view(state, names, settled, {} if cache is None else cache)

    def facts(self, state: BlackjackRound) -> tuple[str, ...]:
        terms = state.opening.terms
        up_to = _("{bet} to {cap}")
        return (
            f"{show(terms.minimum)} – {show(terms.maximum)}",
            *(
                up_to.format(bet=_(side.kind.title), cap=show(side.cap(terms)))
                for side in state.rules.offered
            ),
            _("Shoe {number}").format(number=state.shoe.number),
        )

    def describe(self, command: AnyCommand, before: BlackjackRound, names: Names) -> str:
        return words.describe(command, before, names)

    def reason(self, wager: Wager, result: Result, terms: Terms) -> str:
        return reasons.reason(wager, result, rules_of(terms.settings))

    def explain(self, wager: Wager, result: Result, terms: Terms) -> str:
        return reasons.explain(wager, result, rules_of(terms.settings))

    def rule_points(self, terms: Terms) -> tuple[RulePoint, ...]:
        return rule_card.rule_points(terms, rules_of(terms.settings), self.preset(terms.preset).assumed)

    def keys(self, state: BlackjackRound, context: Context) -> Dialogue:
        return keys.keys(state, context)

    def menu(self, state: BlackjackRound, context: Context) -> tuple[MenuItem, ...]:
        return keys.menu(state, context)

    def mends(self, state: BlackjackRound, script: Script, context: Context) -> tuple[MenuItem, ...]:
        return keys.mends(state, script, context)

    def card_detail(self, state: BlackjackRound) -> tuple[bool, bool]:
        return keys.card_detail(state)


GAME = Blackjack()
