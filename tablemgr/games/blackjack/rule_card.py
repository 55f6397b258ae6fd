"""The rules in force, as sentences for the table's rule card."""

from collections.abc import Collection, Iterator

from tablemgr.games.base import RulePoint
from tablemgr.games.blackjack.rules import INSURANCE_PAYS, Rules, SideBetRules
from tablemgr.games.state import Terms
from tablemgr.i18n import _, ngettext
from tablemgr.money import show

# A sentence, and the setting that it states; True for a point that is assumed whatever the settings.
_Points = Iterator[tuple[str, str | bool]]


def rule_points(terms: Terms, rules: Rules, assumed: Collection[str]) -> tuple[RulePoint, ...]:
    sections = {
        _("Bets"): _bets(terms, rules),
        **{_(side.kind.title): _own_section(terms, side) for side in rules.offered if side.kind.open_to},
        _("Side bets"): _side_bets(terms, [side for side in rules.offered if not side.kind.open_to]),
        _("Play"): _play(rules),
        _("Doubling"): _doubling(rules),
        _("Splitting"): _splitting(rules),
        _("Settling"): _settling(rules),
    }
    return tuple(
        RulePoint(section, text, basis is True or basis in assumed)
        for section, points in sections.items()
        for text, basis in points
    )


def _bets(terms: Terms, rules: Rules) -> _Points:
    yield _("Every bet, back bets included, is at least {minimum}.").format(minimum=show(terms.minimum)), True
    if rules.maximum_applies_to == "box":
        text = _("A box's bets together are at most {maximum}, before doubles and splits.")
    else:
        text = _("Each bet is at most {maximum}, before doubles and splits.")
    yield text.format(maximum=show(terms.maximum)), "maximum_applies_to"
    text = ngettext(
        "A box takes {count} bettor.",
        "A box takes up to {count} bettors. The first holds it and makes its decisions.",
        rules.bettors_per_box,
    )
    yield text.format(count=rules.bettors_per_box), "bettors_per_box"
    if rules.tip_bets:
        text = _(
            "A bettor may add a bet for the dealer, with no minimum and outside the maximum. It rides on the"
            " box's first hand and follows no double or split. If it wins, stake and winnings go to the tips."
        )
        yield text, "tip_bets"
        yield (
            _("A bet for the dealer follows a surrender or its bettor's even money, and wins no prize."),
            True,
        )
    yield _("No bet is placed, changed or withdrawn after the first card."), False


def pays_on(side: SideBetRules) -> str:
    prices = ", ".join(f"{win.lower()} {price}" for win, price in side.price_list()).capitalize()
    return _(side.kind.rule_card[0]).format(ratio=prices if side.prices[1:] else side.prices[0])


def _own_section(terms: Terms, side: SideBetRules) -> _Points:
    kind = side.kind
    yield pays_on(side), kind.pays.name
    yield _("The {bet} is at most {cap}.").format(bet=_(kind.title), cap=show(side.cap(terms))), kind.cap.name
    if side.holder_only:
        text = _("Only the box's holder may bet it, with no minimum.")
    else:
        text = _("Each bettor on a box may bet it up to that cap, with no minimum.")
    yield text, kind.open_to.name if kind.open_to else True
    yield from ((_(text), True) for text in kind.rule_card[1:])


def _side_bets(terms: Terms, sides: list[SideBetRules]) -> _Points:
    """The side bets that have no rules of their own on who may bet them, with what they share said once."""
    if not sides:
        return
    for side in sides:
        text = _("{bet}, up to {cap}. {rule}")
        yield (
            text.format(bet=_(side.kind.title), cap=show(side.cap(terms)), rule=pays_on(side)),
            side.kind.pays.name,
        )
        yield from ((_(point), True) for point in side.kind.rule_card[1:])
    if any(side.prices[1:] for side in sides):
        yield _("Only the best winning hand is paid."), False
    yield _("A side bet needs the same bettor's main bet, and stands whatever becomes of it."), False
    yield _("A side bet has no minimum."), False
    if any(side.kind.cards == "dealer" for side in sides):
        yield _("Once anyone bets on the dealer's result, the dealer always completes the hand."), False


def _play(rules: Rules) -> _Points:
    text = ngettext("The shoe holds {count} pack.", "The shoe holds {count} packs.", rules.decks)
    yield text.format(count=rules.decks), "decks"
    if rules.shuffler == "continuous":
        yield _("The cards go back into a continuous shuffler after each round."), "shuffler"
    yield from _hole_card(rules)
    if rules.dealer_hits_soft_17:
        yield _("The dealer draws to 17, and draws on soft 17."), "dealer_hits_soft_17"
    else:
        yield _("The dealer draws to 17, and stands on soft 17."), "dealer_hits_soft_17"
    if rules.even_money == "none":
        text = _("Against an ace, insurance of up to half the bet pays {ratio}. There is no even money.")
    else:
        text = _(
            "Against an ace, insurance of up to half the bet pays {ratio}. A blackjack may take even money."
        )
    yield text.format(ratio=INSURANCE_PAYS), "even_money"
    if rules.even_money_against(10):
        yield (
            _("Against a ten-value card too, even money may be taken, straight after the deal."),
            "even_money",
        )
    yield from _surrender(rules)


def _hole_card(rules: Rules) -> _Points:
    takes_all = rules.dealer_blackjack_takes == "all"
    if rules.hole_card == "peek":
        yield _("The dealer has a hole card, and peeks under an ace or a ten-value card."), "hole_card"
    elif rules.hole_card == "peek-ace":
        yield _("The dealer has a hole card, and peeks under an ace only."), "hole_card"
        if takes_all:
            text = _(
                "With no peek under a ten-value card, the dealer's blackjack takes doubles and splits too."
            )
            yield text, "dealer_blackjack_takes"
    elif takes_all:
        yield _("There is no hole card: the dealer's blackjack takes doubles and splits too."), "hole_card"
    else:
        yield _("There is no hole card."), "hole_card"
    if not takes_all and rules.hole_card != "peek":
        text = _(
            "The dealer's blackjack takes original bets only: doubles and standing split hands are returned."
            " A bust has already lost."
        )
        yield text, "dealer_blackjack_takes"
    if rules.hole_card != "none":
        yield _("A blackjack that was missed at the peek takes opening stakes only."), True


def _surrender(rules: Rules) -> _Points:
    if not rules.surrender:
        yield _("There is no surrender."), "surrender"
        return
    yield _("A box may surrender as its first decision, for half of each bet on it."), "surrender"
    if not rules.may_surrender_against(1):
        yield _("There is no surrender against an ace."), "surrender_against"
    if rules.hole_card != "peek":
        yield _("A surrender is final, even if the dealer then makes a blackjack."), "surrender"


def _doubling(rules: Rules) -> _Points:
    if rules.double_on == "any":
        yield _("Any two cards but 21 may double, for one card."), "double_on"
    else:
        if rules.double_on == "9-11":
            yield _("Two cards of 9, 10 or 11 may double, for one card."), "double_on"
        else:
            yield _("Two cards of 10 or 11 may double, for one card."), "double_on"
        yield _("An ace counted as 1 for a double stays 1."), "double_on"
        yield _("An ace drawn to a double counts 11 if it fits."), True
    if rules.double_for_less:
        yield (
            _("A double may be for less: each bettor adds from one chip up to their stake."),
            "double_for_less",
        )
    if rules.max_hands > 1:
        text = (
            _("A split hand may double.") if rules.double_after_split else _("A split hand may not double.")
        )
        yield text, "double_after_split"
    yield _("Each back bettor follows or declines. Either way the hand gets one card."), True


def _splitting(rules: Rules) -> _Points:
    if rules.max_hands == 1:
        yield _("There is no splitting."), "max_hands"
        return
    if rules.split_by == "value":
        yield _("Two cards of one value may split: a king and a 10 are a pair."), "split_by"
    else:
        yield _("Two cards of one rank may split: a king and a 10 are not a pair."), "split_by"
    yield _("A box plays at most {count} hands.").format(count=rules.max_hands), "max_hands"
    if rules.hit_split_aces:
        text = _("Split aces may draw, but never double. 21 on a split hand is not a blackjack.")
    else:
        text = _("Split aces get one card each. 21 on a split hand is not a blackjack.")
    yield text, "hit_split_aces"
    if rules.resplit_aces and rules.max_hands > 2:
        yield _("Aces may be split again."), "resplit_aces"
    else:
        yield _("Aces may not be split again."), "resplit_aces"
    yield _("A back bettor who declines keeps one stake, on the first hand."), True


def _settling(rules: Rules) -> _Points:
    text = _(
        "A blackjack pays {ratio} and beats any other 21. Other wins pay even money. A bust loses at once."
    )
    yield text.format(ratio=rules.blackjack_pays), "blackjack_pays"
    if rules.three_sevens:
        text = _(
            "Three 7s on a box that was not split win {ratio} on each opening stake at once, and count 21."
        )
        yield text.format(ratio=rules.three_sevens), "three_sevens"
    if rules.charlie:
        text = _(
            "A hand of {count} cards without a bust ends, and wins even money whatever the dealer turns."
        )
        yield text.format(count=rules.charlie), "charlie"
    if rules.dealer_22 == "push":
        yield _("A dealer's 22 pushes every standing hand. A hand that has already won is paid."), "dealer_22"
    yield _("Equal totals push, and so do two blackjacks."), True
    if rules.rounding == "up":
        text = _("Stakes are in chips of {chip}. Odd winnings are rounded up to that chip.")
    else:
        text = _("Stakes are in chips of {chip}. Odd winnings are rounded down to that chip.")
    yield text.format(chip=show(rules.smallest_chip)), "rounding"
    yield _("Management decides whatever these rules do not cover."), False
