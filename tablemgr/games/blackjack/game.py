"""Blackjack as a `Game`."""

from collections.abc import Mapping

from tablemgr.games.base import Game, RulePoint
from tablemgr.games.blackjack import keys, read_back, reasons, rule_card, settlement, view, words
from tablemgr.games.blackjack.key_help import key_help
from tablemgr.games.blackjack.round import BlackjackRound
from tablemgr.games.blackjack.rules import SETTINGS, rules_of
from tablemgr.games.blackjack.setting_groups import GROUPS, RARE, idle_settings
from tablemgr.games.commands import DEALER
from tablemgr.games.prompt import KeyHelp
from tablemgr.games.shoe import Shoe
from tablemgr.games.sign import Sign
from tablemgr.games.state import Opening, Result, Terms, Wager
from tablemgr.i18n import N_, _
from tablemgr.money import Cents, show


class Blackjack(Game[BlackjackRound]):
    name = "blackjack"
    title = N_("Blackjack")
    settings = SETTINGS
    setting_groups = GROUPS
    rare_settings = RARE
    default_preset = "saint-vincent"
    house_banked = True

    idle_settings = staticmethod(idle_settings)
    view = staticmethod(view.view)
    describe = staticmethod(words.describe)
    read_back = staticmethod(read_back.read_back)
    menu = staticmethod(keys.menu)
    mends = staticmethod(keys.mends)
    card_detail = staticmethod(keys.card_detail)
    keys = staticmethod(keys.keys)
    as_stored = staticmethod(settlement.as_first_released)
    open = staticmethod(BlackjackRound.open)

    def first_opening(self, terms: Terms) -> Opening:
        return Opening(terms, Shoe(rules_of(terms.settings).decks))

    def payable(self, state: BlackjackRound) -> list[Wager]:
        """Nothing is paid during the deal, and a blackjack is paid in its turn."""
        if state.phase in ("betting", "dealing"):
            return []
        decided = super().payable(state)
        if state.phase == "complete":
            return decided
        reached = state.unacknowledged or state.turn
        return [
            wager
            for wager in decided
            if wager.reason != "blackjack"
            or (reached is not None and (reached == DEALER or wager.spot <= reached))
        ]

    def key_help(self, settings: Mapping[str, str]) -> KeyHelp:
        return key_help(rules_of(settings))

    def shuffle_words(self, state: BlackjackRound) -> tuple[str, str, str]:
        if state.rules.shuffler != "continuous":
            return super().shuffle_words(state)
        return _("New cards"), _("New cards in the shuffler?"), _("Yes, the cards were changed")

    def facts(self, state: BlackjackRound) -> tuple[str, ...]:
        terms = state.opening.terms
        facts = [f"{show(terms.minimum)} – {show(terms.maximum)}"]
        by_cap: dict[Cents, list[str]] = {}
        for side in state.rules.offered:
            by_cap.setdefault(side.cap(terms), []).append(_(side.kind.title))
        # The commonest cap is given once, after any that differ from it.
        *others, usual = sorted(by_cap.items(), key=lambda each: len(each[1])) or [(0, [])]
        facts += [_("{bet} up to {cap}").format(bet=", ".join(bets), cap=show(cap)) for cap, bets in others]
        if len(usual[1]) > 1:
            text = _("Other side bets up to {cap}") if others else _("Side bets up to {cap}")
            facts.append(text.format(cap=show(usual[0])))
        elif usual[1]:
            facts.append(_("{bet} up to {cap}").format(bet=usual[1][0], cap=show(usual[0])))
        if state.rules.shuffler == "continuous":
            return *facts, _("Continuous shuffler")
        return *facts, _("Shoe {number}").format(number=state.shoe.number)

    def reason(self, wager: Wager, result: Result, terms: Terms) -> str:
        return reasons.reason(wager, result, rules_of(terms.settings))

    def explain(self, wager: Wager, result: Result, terms: Terms) -> str:
        return reasons.explain(wager, result, rules_of(terms.settings))

    def rule_points(self, terms: Terms) -> tuple[RulePoint, ...]:
        return rule_card.rule_points(terms, rules_of(terms.settings), self.preset(terms.preset).assumed)

    def sign(self, terms: Terms) -> Sign:
        from tablemgr.games.blackjack.sign import full_sign

        return full_sign(super().sign(terms), terms)


GAME = Blackjack()
