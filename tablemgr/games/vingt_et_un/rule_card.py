"""The rules in force, as sentences for the table's rule card."""

from tablemgr.games.base import RulePoint
from tablemgr.games.state import Terms
from tablemgr.games.vingt_et_un.rules import FRENCH, natural_pays
from tablemgr.i18n import N_, _

# A sentence, and whether it is assumed.
_Points = tuple[tuple[str, bool], ...]

_TABLE: _Points = (
    (N_("Two to ten people play, with one pack."), True),
    (N_("The dealer is the bank. Stakes are counters."), False),
    (N_("The pack is dealt out, then the cards that the pone, on the dealer's right, has gathered."), False),
    (N_("A new dealer starts with a full pack. If the dealer leaves, the deal passes to the left."), True),
)
_PLAY: _Points = (
    (N_("Everyone gets a card face down, from the dealer's left. Then each player stakes."), False),
    (N_("The dealer may double all the stakes, and deals a second card face down."), False),
    (N_("An ace counts 1 or 11, and a court card 10. An ace with a ten-card is a natural."), False),
    (N_("Each in turn draws or stands; 21 ends a hand."), False),
    (N_("Two cards of the same rank may be split, up to four hands, with the same stake on each."), False),
    (N_("Split aces draw freely. An ace and a ten-card after a split are an ordinary 21."), False),
    (N_("If any hand still stands, the dealer draws freely or stands, and never splits."), False),
)
_SETTLING: _Points = (
    (N_("The dealer's natural ends the round, and takes {pays} stakes from all but another natural."), False),
    (N_("Otherwise a natural receives {pays} stakes."), False),
    (N_("An overdrawn hand pays one stake at once."), False),
    (N_("The dealer's 21 takes two stakes from every standing hand. Otherwise a 21 receives two."), False),
    (N_("Other hands receive one stake if higher than the dealer's, or if the dealer overdraws."), False),
    (N_("A lower or equal hand pays one stake."), False),
)
_PASSING: _Points = (
    (N_("A player's natural takes the deal, except in a dealer's first round or against a natural."), False),
    (N_("Of several naturals, the nearest to the dealer's left takes it."), True),
)
_FRENCH_DEAL: _Points = (
    (N_("One dealer deals eight rounds, whoever has a natural. Then the deal passes to the left."), False),
    (N_("From round 2, stakes come before cards."), False),
    (N_("The dealer may double in the first three rounds only. Rounds 4, 5, 6 and 8 pay even money."), True),
)
_FRENCH_ROUNDS: tuple[_Points, ...] = (
    _PLAY + _SETTLING,
    (
        (
            N_("As round 1, but with an imaginary ten, one card each and no splits. An ace is a natural."),
            False,
        ),
        (N_("The dealer holds an imaginary ten too."), True),
    ),
    (
        (N_("Each player gets two cards, and draws or stands without looking. Nobody splits."), False),
        (N_("All is settled at the show. A natural counts only if nothing was drawn to it."), False),
        (N_("The dealer plays blind too."), True),
    ),
    ((N_("Each player calls sympathy, for one colour, or antipathy, and gets two cards."), False),),
    ((N_("Each calls the colour of most of their three cards."), False),),
    (
        (N_("One card is turned for the dealer and one for the company. A pair is the dealer's."), False),
        (N_("Otherwise cards are turned until one matches either in rank, and that side wins."), False),
    ),
    (
        (N_("Everyone gets two cards, the dealer last. An ace is 1, and a court card 10."), False),
        (N_("Between the dealer and each player, the lower pays the higher a stake for each pip."), False),
        (N_("Equal totals pay nothing."), True),
    ),
    (
        (N_("The dealer turns up to 13 cards, calling ace to king."), False),
        (N_("At the first match the dealer takes the pool. With none, the dealer pays every stake."), False),
        (N_("The cards come from a full, shuffled pack."), True),
    ),
)


def rule_points(terms: Terms, *, french: bool) -> tuple[RulePoint, ...]:
    sections = {_("The table"): _TABLE}
    if french:
        sections[_("The deal")] = _FRENCH_DEAL
        for number, (variation, points) in enumerate(zip(FRENCH, _FRENCH_ROUNDS, strict=True), 1):
            sections[f"{number}. {_(variation.title)}"] = points
    else:
        sections |= {_("Play"): _PLAY, _("Settling"): _SETTLING, _("The deal"): _PASSING}
    return tuple(
        RulePoint(section, _(text).format(pays=natural_pays(terms)), assumed)
        for section, points in sections.items()
        for text, assumed in points
    )
