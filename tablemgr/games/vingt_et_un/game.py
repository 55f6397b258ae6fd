"""Vingt-et-un as a `Game`."""

from tablemgr.games.base import Game, RulePoint
from tablemgr.games.commands import AnyCommand, Script
from tablemgr.games.dialogue import Context, Dialogue, MenuItem
from tablemgr.games.shoe import Shoe
from tablemgr.games.state import Opening, Result, Terms, Wager
from tablemgr.games.view import BoxCache, FeltView, Names
from tablemgr.games.vingt_et_un import checks, keys, reasons, rule_card, view, words
from tablemgr.games.vingt_et_un.round import VingtEtUnRound
from tablemgr.games.vingt_et_un.rules import SETTINGS
from tablemgr.i18n import N_, _
from tablemgr.money import Cents, figure


class VingtEtUn(Game[VingtEtUnRound]):
    name = "vingt-et-un"
    title = N_("Vingt-et-un")
    settings = SETTINGS
    default_preset = "traditional"
    house_banked = False
    new_shoe = N_("New pack"), N_("New pack?"), N_("Yes, the pack was shuffled")
    wording = words.WORDING
    key_help = keys.HELP
    french = False

    def check_limits(self, minimum: Cents, maximum: Cents) -> None:
        checks.require_whole(minimum, "limits")
        checks.require_whole(maximum, "limits")
        super().check_limits(minimum, maximum)

    def check_terms(self, terms: Terms) -> None:
        """The one setting has nothing to contradict."""

    def first_opening(self, terms: Terms) -> Opening:
        return Opening(terms, Shoe(1))

    def open(self, opening: Opening) -> VingtEtUnRound:
        return VingtEtUnRound.open(opening, french=self.french)

    def bettor_name(self, names: Names, bettor: str, box: int, position: int) -> str:
        return words.player_name(names, bettor, box)

    def view(
        self,
        state: VingtEtUnRound,
        names: Names,
        settled: VingtEtUnRound | None = None,
        cache: BoxCache | None = None,
    ) -> FeltView:
        return view.view(state, names, settled)

    def facts(self, state: VingtEtUnRound) -> tuple[str, ...]:
        terms = state.opening.terms
        return _(self.title), f"{figure(terms.minimum)} – {words.counters(terms.maximum)}"

    def describe(self, command: AnyCommand, before: VingtEtUnRound, names: Names) -> str:
        return words.describe(command, before, names)

    def reason(self, wager: Wager, result: Result, terms: Terms) -> str:
        return reasons.reason(wager, result, terms)

    def explain(self, wager: Wager, result: Result, terms: Terms) -> str:
        return reasons.explain(wager, result, terms)

    def rule_points(self, terms: Terms) -> tuple[RulePoint, ...]:
        return rule_card.rule_points(terms, french=self.french)

    def keys(self, state: VingtEtUnRound, context: Context) -> Dialogue:
        return keys.keys(state, context)

    def menu(self, state: VingtEtUnRound, context: Context) -> tuple[MenuItem, ...]:
        return keys.menu(state, context)

    def mends(self, state: VingtEtUnRound, script: Script, context: Context) -> tuple[MenuItem, ...]:
        return keys.mends(state, script, context)

    def card_detail(self, state: VingtEtUnRound) -> tuple[bool, bool]:
        return keys.card_detail(state)

    def may_be_face_down(self, state: VingtEtUnRound) -> bool:
        return state.turn is not None and checks.may_be_face_down(state, state.turn)


GAME = VingtEtUn()
