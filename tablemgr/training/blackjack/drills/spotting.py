"""Spot the error: a round as a dealer settled it, with one planted error or none."""

from msgspec.structs import replace

from tablemgr.games import commands as c
from tablemgr.games.commands import DEALER, Spot
from tablemgr.games.prompt import PLUS
from tablemgr.games.side_bets import BONUS
from tablemgr.games.state import Wager
from tablemgr.games.words import pay_or_take, spot_name
from tablemgr.i18n import _
from tablemgr.money import Cents
from tablemgr.training.blackjack import explanations, round_questions
from tablemgr.training.blackjack.drills.hands import charlie
from tablemgr.training.blackjack.masked_view import masked, whole_table
from tablemgr.training.blackjack.situations import (
    BLACKJACK,
    NoSuchSituation,
    Situation,
    Values,
    find_hand,
    own_name,
)
from tablemgr.training.session.classroom import Classroom
from tablemgr.training.session.forms import Pick
from tablemgr.training.session.question import Question

CLEAN = "clean"
NO_ERROR, DEALERS_HAND = "0", PLUS
_ERRORS = (
    "blackjack",
    "insurance",
    "close-win",
    "false-bust",
    "missed-22",
    "stood-on-16",
    "side-bet",
    "charlie",
    "dealer-22",
)


def errors(room: Classroom) -> tuple[str, ...]:
    insurable = room.terms.maximum >= room.least_insurable
    possible = {
        "side-bet": bool(room.rules.offered),
        "insurance": insurable,
        "charlie": bool(room.rules.charlie),
        "dealer-22": room.rules.dealer_22 == "push",
    }
    return tuple(error for error in _ERRORS if possible.get(error, True))


def spot(situation: Situation, kind: str) -> list[Question]:
    # A clean round holds the same traps as the others, so that nothing but the error tells them apart.
    trap = situation.random.choice(errors(situation.room)) if kind == CLEAN else kind
    boxes = situation.boxes(4)
    box = boxes[0]
    _play(situation, trap, boxes, stops_short=kind == "stood-on-16")
    state = situation.state
    due = round_questions.settling_order(state.result().wagers)
    paid = [wager if kind == CLEAN or wager.box != box else _mispaid(situation, kind, wager) for wager in due]
    wrong = [(right, made) for right, made in zip(due, paid, strict=True) if right != made]
    lines: tuple[str, ...]
    if kind == CLEAN:
        answer, lit, lines = NO_ERROR, None, (_("Every hand was played, paid and taken as the rules say."),)
    elif kind == "stood-on-16":
        answer, lit = DEALERS_HAND, DEALER
        lines = (
            _("The dealer stood on 16."),
            *explanations.total(state.dealer),
            explanations.dealers_rule(situation.rules),
        )
    elif wrong:
        right, made = wrong[0]
        text = _("The dealer's call was {made}. It should be {right}.")
        said = text.format(made=pay_or_take(made.net or 0), right=pay_or_take(right.net or 0))
        answer, lit, lines = str(box), Spot(box), (said, *round_questions.why_paid(state, right))
    else:
        raise NoSuchSituation
    options = (
        (NO_ERROR, _("No error")),
        *((str(number), spot_name(Spot(number))) for number in sorted(boxes)),
        (DEALERS_HAND, _("Dealer's hand")),
    )
    felt = masked(state, own_name, settled=paid)
    owed = [right for right, _made in wrong]
    shown = masked(state, own_name, lit, settled=paid, due=owed, totals=True, counted=True)
    return [
        Question(
            _("Did the dealer make an error, and where?"),
            Pick(options),
            answer,
            lines,
            replace(felt, boxes=tuple(replace(b, tap=str(b.number) if b.hands else "") for b in felt.boxes)),
            state,
            story=(_("This is what the dealer paid and took."),),
            revealed=whole_table(shown),
            waits_for_enter=True,
        )
    ]


def _play(situation: Situation, trap: str, boxes: list[int], *, stops_short: bool) -> None:
    random, box = situation.random, boxes[0]

    def hand(totals: tuple[int, ...], cards: int) -> Values:
        return find_hand(random, lambda total, soft, held: total in totals and cards <= len(held) <= 5)

    def dealers(total: int, cards: int = 2) -> Values:
        """Never from a card against which a short payment on a blackjack could be even money."""
        barred = (1, 10) if situation.rules.even_money_against(10) else (1,)
        return find_hand(
            random,
            lambda now, soft, held: now == total and len(held) >= cards and held[0] not in barred,
            situation.rules.dealer_draws,
        )

    situation.crowd([box], side=0)
    situation.crowd(boxes[1:], behind=0.15, side=0.15)
    side = situation.any_side_bet() if trap == "side-bet" else None
    if side:
        situation.do(situation.side_bet(box, side=side))
    if trap == "insurance" and (bet := situation.state.bets[box, 1]).amount < situation.room.least_insurable:
        situation.do(c.Bet(box, 1, bet.bettor, situation.room.least_insurable))
    beaten = random.randint(18, 20)
    own: Values
    if side and side.kind is not BONUS:
        plans = situation.plans_for(side, box, situation.any_win(side))
        own, theirs = plans[box], plans[DEALER.box]
    elif trap in ("blackjack", "side-bet"):
        own, theirs = random.sample(BLACKJACK, 2), dealers(beaten)
    elif trap == "charlie":
        own, theirs = charlie(situation), dealers(beaten)
    elif trap == "dealer-22":
        own, theirs = hand((18, 19, 20), 2), dealers(22)
    elif trap == "insurance":
        own, theirs = [*hand((18, 19, 20), 2)], BLACKJACK
    elif trap == "stood-on-16":
        own, theirs = [*hand((17, 18, 19), 2)], dealers(16, 4)
    else:
        totals = {"close-win": (beaten + 1,), "false-bust": (21,), "missed-22": (22,)}[trap]
        own, theirs = [*hand(totals, 3 if trap == "close-win" else 4)], dealers(beaten)
    situation.deal({box: own, DEALER.box: theirs})
    if trap == "insurance":
        situation.do(c.Insure(box, 1))
    situation.play_boxes()
    situation.play_dealer(planned_only=stops_short)
    if stops_short:
        if situation.state.dealer.total != 16:  # after a Charlie, the dealer may have had nothing to draw for
            raise NoSuchSituation
        situation.do(c.CloseHand(DEALER))
    # A surrender leaves no trace on a settled felt, so it would look like an error.
    if "surrender" in situation.state.result().features:
        raise NoSuchSituation


def _mispaid(situation: Situation, error: str, wager: Wager) -> Wager:
    net: Cents = wager.net or 0
    first, unit = wager.position == 1, situation.room.unit
    match error, wager.kind:
        case "blackjack", "main" if first:
            slips = (wager.stake, net + unit, net - unit, net + 5 * unit, net - 5 * unit)
            net = situation.random.choice([slip for slip in slips if slip > 0 and slip != net])
        case "insurance", "insurance":
            net = situation.random.choice(
                (wager.stake, situation.rules.payout(situation.rules.blackjack_pays, wager.stake))
            )
        case "close-win", "main":
            net = 0
        case "false-bust" | "charlie", "main":
            net = -wager.stake
        case "side-bet", _ if wager.side_win:
            prices = situation.rules.side_bet(wager.kind).prices
            # Taken as a loser, or paid at another of its prices.
            others = sorted({situation.rules.payout(price, wager.stake) for price in prices} - {net})
            net = situation.random.choice([-wager.stake, *others]) if others else -wager.stake
        case "missed-22" | "dealer-22", "main":
            net = wager.stake
    return replace(wager, net=net)
