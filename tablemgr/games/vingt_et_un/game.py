"""Vingt-et-un as a `Game`."""

from collections.abc import Mapping

from msgspec.structs import replace

from tablemgr.games.base import Game, RulePoint
from tablemgr.games.commands import DEALER
from tablemgr.games.prompt import KeyHelp
from tablemgr.games.shoe import Shoe
from tablemgr.games.sign import Sign, SignLine, SignSection
from tablemgr.games.state import Opening, Terms, Wager
from tablemgr.games.view import BoxCache, FeltView, Names
from tablemgr.games.vingt_et_un import checks, keys, read_back, reasons, rule_card, view, words
from tablemgr.games.vingt_et_un.round import VingtEtUnRound
from tablemgr.games.vingt_et_un.rules import COUNTER, SETTINGS, TWENTY_ONE_PAYS, natural_pays
from tablemgr.i18n import N_, _
from tablemgr.money import Cents, figure


class VingtEtUn(Game[VingtEtUnRound]):
    name = "vingt-et-un"
    title = N_("Vingt-et-un")
    settings = SETTINGS
    default_preset = "traditional"
    house_banked = False
    usual_limits = COUNTER, 5 * COUNTER
    wording = words.WORDING
    french = False

    describe = staticmethod(words.describe)
    read_back = staticmethod(read_back.read_back)
    reason = staticmethod(reasons.reason)
    explain = staticmethod(reasons.explain)
    menu = staticmethod(keys.menu)
    mends = staticmethod(keys.mends)
    card_detail = staticmethod(keys.card_detail)
    keys = staticmethod(keys.keys)

    def shuffle_words(self, state: VingtEtUnRound) -> tuple[str, str, str]:
        return _("New pack"), _("New pack?"), _("Yes, the pack was shuffled")

    def check_limits(self, minimum: Cents, maximum: Cents) -> None:
        checks.require_whole(minimum, "limits")
        checks.require_whole(maximum, "limits")
        super().check_limits(minimum, maximum)

    def first_opening(self, terms: Terms) -> Opening:
        return Opening(terms, Shoe(1))

    def opening_after_another_game(self, opening: Opening, terms: Terms) -> Opening:
        """The same people and dealer go on, from a full pack and the first round of a deal."""
        if not opening.seats:
            return self.first_opening(terms)
        return replace(opening, terms=terms, shoe=opening.shoe.shuffled(), dealt=0)

    def open(self, opening: Opening) -> VingtEtUnRound:
        return VingtEtUnRound.open(opening, french=self.french)

    def payable(self, state: VingtEtUnRound) -> list[Wager]:
        """With no drawing, the cards go round without a pause, and everyone pays at the end."""
        return super().payable(state) if state.complete or state.variation.drawing else []

    def bettor_name(self, names: Names, bettor: str, box: int, position: int) -> str:
        return words.player_name(names, bettor, box)

    def bank_name(self, state: VingtEtUnRound, names: Names) -> str:
        return words.who(state, DEALER.box, names) if state.seating.dealer else ""

    def with_names(self, refusal: str, state: VingtEtUnRound, names: Names) -> str:
        return words.with_names(refusal, state, names)

    def view(
        self,
        state: VingtEtUnRound,
        names: Names,
        settled: VingtEtUnRound | None = None,
        cache: BoxCache | None = None,
    ) -> FeltView:
        return view.view(state, names, settled)

    def key_help(self, settings: Mapping[str, str]) -> KeyHelp:
        return keys.HELP

    def facts(self, state: VingtEtUnRound) -> tuple[str, ...]:
        terms = state.opening.terms
        return _(self.title), f"{figure(terms.minimum)} – {words.counters(terms.maximum)}"

    def rule_points(self, terms: Terms) -> tuple[RulePoint, ...]:
        return rule_card.rule_points(terms, french=self.french)

    def sign(self, terms: Terms) -> Sign:
        lines = (
            SignLine(_("A natural pays"), f"{natural_pays(terms)}:1"),
            SignLine(_("21 pays"), f"{TWENTY_ONE_PAYS}:1"),
            SignLine(_("Equal totals pay the dealer")),
            SignLine(_("Stakes are in counters")),
        )
        title = _("In an ordinary round") if self.french else _("Rules of the table")
        return replace(super().sign(terms), sections=(SignSection(title, lines),))

    def may_be_face_down(self, state: VingtEtUnRound) -> bool:
        return state.turn is not None and checks.may_be_face_down(state, state.turn)


GAME = VingtEtUn()
