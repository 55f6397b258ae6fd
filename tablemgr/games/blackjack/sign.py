"""Blackjack's prices and main rules, in the few words of a sign."""

from collections.abc import Iterator

from tablemgr.games.blackjack.rules import INSURANCE_PAYS, Rules, rules_of
from tablemgr.games.sign import Sign, SignLine, SignSection
from tablemgr.games.state import Terms
from tablemgr.i18n import _, ngettext
from tablemgr.money import Cents, show


def full_sign(limits: Sign, terms: Terms) -> Sign:
    """The sign of the limits, with the prices, the side bets and the rules added."""
    rules = rules_of(terms.settings)
    minimum, (caption, maximum) = limits.limits
    if rules.maximum_applies_to == "box" and rules.bettors_per_box > 1:
        caption = _("Maximum for a box")
    sections = (
        SignSection(_("The table pays"), tuple(_prices(rules))),
        *_side_bets(terms, rules),
        SignSection(_("Rules of the table"), tuple(map(SignLine, (*_dealing(rules), *_choices(rules))))),
    )
    return Sign(limits.title, (minimum, (caption, maximum)), sections)


def _prices(rules: Rules) -> Iterator[SignLine]:
    yield SignLine(_("Blackjack"), str(rules.blackjack_pays))
    yield SignLine(_("Insurance"), str(INSURANCE_PAYS))
    if rules.three_sevens:
        yield SignLine(_("Three 7s"), str(rules.three_sevens))
    if rules.charlie:
        yield SignLine(_("{count} cards without a bust").format(count=rules.charlie), "1:1")


def _side_bets(terms: Terms, rules: Rules) -> Iterator[SignSection]:
    """A section for each bet that has several prices. The others share one for each cap."""
    plain: dict[Cents, list[SignLine]] = {}
    for side in rules.offered:
        title = _(side.kind.title)
        if side.kind.on_blackjack:
            title = _("{bet} on a blackjack").format(bet=title)
        if side.holder_only and rules.bettors_per_box > 1:
            title = _("{bet}, box holder only").format(bet=title)
        if len(side.prices) == 1:
            plain.setdefault(side.cap(terms), []).append(SignLine(title, str(side.prices[0])))
        else:
            lines = tuple(SignLine(_(win.title), str(side.price(win))) for win in side.kind.wins)
            yield SignSection(title, lines, _up_to(side.cap(terms)))
    for cap, bets in plain.items():
        yield SignSection(ngettext("Side bet", "Side bets", len(bets)), tuple(bets), _up_to(cap))


def _up_to(cap: Cents) -> str:
    return _("up to {cap}").format(cap=show(cap))


def _dealing(rules: Rules) -> Iterator[str]:
    packs = ngettext("{count} pack", "{count} packs", rules.decks).format(count=rules.decks)
    yield _("{packs}, continuous shuffler").format(packs=packs) if rules.shuffler == "continuous" else packs
    yield _("Dealer draws on soft 17") if rules.dealer_hits_soft_17 else _("Dealer stands on 17")
    if rules.dealer_22 == "push":
        yield _("Dealer's 22 is a push")
    if rules.hole_card == "peek":
        yield _("Dealer checks for blackjack")
        return
    if rules.hole_card == "peek-ace":
        yield _("Dealer checks under an ace only")
    if rules.dealer_blackjack_takes == "original":
        yield _("Dealer's blackjack takes original bets only")
    else:
        yield _("Dealer's blackjack takes doubles and splits")


def _choices(rules: Rules) -> Iterator[str]:
    yield {
        "any": _("Double on any two cards"),
        "9-11": _("Double on 9, 10 or 11"),
        "10-11": _("Double on 10 or 11"),
    }[rules.double_on]
    if rules.double_for_less:
        yield _("You may double for less")
    if rules.max_hands == 1:
        yield _("No splitting")
    else:
        yield _("Split up to {count} hands").format(count=rules.max_hands)
        if not rules.double_after_split:
            yield _("No double after a split")
        yield _("Split aces may draw") if rules.hit_split_aces else _("One card to each split ace")
    if rules.surrender:
        any_card = rules.surrender_against == "any"
        yield _("Surrender for half the bet") if any_card else _("Surrender, but not against an ace")
    if rules.even_money != "ace":
        yield _("No even money") if rules.even_money == "none" else _("Even money against an ace or a ten")
