"""Paying a blackjack, the most insurance, side bets and their caps, and handling chips."""

from functools import partial

from msgspec.structs import replace

from tablemgr import money
from tablemgr.games import commands as c
from tablemgr.games.blackjack.rules import Rules, SideBetRules
from tablemgr.games.commands import DEALER, Spot
from tablemgr.games.side_bets import BONUS
from tablemgr.games.state import Wager
from tablemgr.games.words import kind_name
from tablemgr.i18n import _
from tablemgr.money import Cents, Cut, show
from tablemgr.training.blackjack import explanations, round_questions
from tablemgr.training.blackjack.masked_view import BARE_CLOTH, masked
from tablemgr.training.blackjack.player_requests import put_down
from tablemgr.training.blackjack.situations import BLACKJACK, NoSuchSituation, Situation, own_name
from tablemgr.training.session.forms import Amount, Tray
from tablemgr.training.session.question import Question

STAKES = ("fives", "odd", "large", "small-change")
_BONUSES = ("payout", "with-blackjack")
_CAPS = ("over-the-cap", "new-minimum")
STACKS = ("one-colour", "two-colours", "mixed")
PAYOUTS = ("amount", "blackjack")
_MOST_CHIPS = 20


def awkward_stake(situation: Situation, kind: str) -> Cents:
    room, unit = situation.room, situation.room.unit
    small = max(room.terms.minimum * 10, unit * 100)
    step, low, high, too_easy = {
        "fives": (unit * 5, 0, small * 2, unit * 10),
        "odd": (unit, 0, small, unit * 2),
        "large": (unit, small, small * 10, unit * 5),
        "small-change": (situation.rules.smallest_chip, 0, small, unit),
    }[kind]
    stakes = [room.stake(situation.random, step, low, high) for _try in range(12)]
    return next((stake for stake in stakes if stake % too_easy), stakes[0])


def _won_blackjack(situation: Situation, stake: Cents, bonus: Cents = 0) -> tuple[Wager, ...]:
    box = situation.one_bet(stake)
    if bonus:
        situation.do(c.SideBet(box, 1, bonus))
    situation.deal({box: situation.random.sample(BLACKJACK, 2), DEALER.box: situation.plain_up_card()})
    return situation.state.result().wagers


def blackjack(situation: Situation, kind: str) -> list[Question]:
    won = _won_blackjack(situation, awkward_stake(situation, kind))
    return [round_questions.payment(situation.state, won, _("What does this blackjack pay?"), own_name)]


def insurance(situation: Situation, kind: str) -> list[Question]:
    box = situation.one_bet(max(awkward_stake(situation, kind), situation.room.least_insurable))
    situation.deal({box: (10, situation.random.randint(5, 10)), DEALER.box: (1,)})
    return [round_questions.most_insurance(situation.state, box, 1, own_name)]


def side_bet_kinds(rules: Rules) -> tuple[str, ...]:
    """The Bonus's kinds of item, each other side bet by its name, and the caps."""
    paying = [kind for side in rules.offered for kind in (_BONUSES if side.kind is BONUS else (side.name,))]
    return (*paying, *_CAPS) if paying else ()


def side_bets(situation: Situation, kind: str) -> list[Question]:
    if kind in _CAPS:
        return [_cap(situation, kind)]
    return (
        _bonus(situation, kind) if kind in _BONUSES else _side_bet(situation, situation.rules.side_bet(kind))
    )


def _side_bet(situation: Situation, side: SideBetRules) -> list[Question]:
    """The trainee must see whether it wins, and at which price."""
    box = situation.one_bet()
    situation.do(situation.side_bet(box, side=side))
    win = situation.any_win(side) if situation.random.random() < 0.75 else None
    situation.deal(situation.plans_for(side, box, win))
    if side.kind.cards == "dealer":
        situation.play_out()
    others = [wager for wager in situation.state.result().wagers if wager.kind != side.name]
    done = [wager for wager in others if wager.net is not None]
    return [replace(asked, story=()) for asked in round_questions.settlement(situation.state, own_name, done)]


def _bonus(situation: Situation, kind: str) -> list[Question]:
    stake = situation.room.usual_stake(situation.random)
    main, side = _won_blackjack(situation, stake, situation.side_stake(situation.rules.side_bet(BONUS.name)))
    if kind == "payout":
        return [round_questions.payment(situation.state, [side], _("What does this Bonus pay?"), own_name)]
    text = _("What is paid in all, for the blackjack and the Bonus?")
    return [round_questions.payment(situation.state, [main, side], text, own_name)]


def _cap(situation: Situation, kind: str) -> Question:
    room, rules, terms = situation.room, situation.rules, situation.room.terms
    if kind == "new-minimum":
        minimum = room.stake(situation.random, room.unit * 5, terms.minimum + 1, terms.minimum * 10)
        terms = replace(terms, minimum=minimum)
        situation = Situation(replace(room, terms=terms), situation.random)
    box, side = situation.one_bet(), situation.any_side_bet()
    bet = kind_name(side.name)
    cap = side.cap(terms)
    most = cap - cap % rules.smallest_chip
    lines = [
        _("The {bet} is capped at {times} × the table minimum: {times} × {minimum} = {cap}.").format(
            bet=bet, times=side.times_minimum, minimum=show(terms.minimum), cap=show(cap)
        )
    ]
    if most != cap:
        lines.append(_("In whole chips, that is {amount}.").format(amount=show(most)))
    if kind == "new-minimum":
        offered = answer = most
        if side.kind is BONUS:
            text = _("The minimum is now {amount}. What is the maximum Bonus?")
        else:
            text = _("The minimum is now {amount}. What is the maximum on the {bet}?")
        text = text.format(amount=show(terms.minimum), bet=bet)
    else:
        offered = max(most + situation.random.randint(-3, 12) * room.unit, rules.smallest_chip)
        answer = max(offered - most, 0)
        text = _("These chips are put on the {bet}. How much goes back?").format(bet=bet)
        within = _("{amount} is within the cap, so nothing goes back.").format(amount=show(offered))
        lines.append(f"{show(offered)} − {show(most)} = {show(answer)}" if answer else within)
    about = c.SideBet(box, 1, offered, side.name)
    chips, felt = (
        put_down(situation.state, about, own_name),
        partial(masked, situation.state, own_name, Spot(box)),
    )
    asked = felt() if kind == "new-minimum" else felt(offered=chips)
    revealed = felt(offered=chips, counted=True)
    return Question(text, Amount(), answer, tuple(lines), asked, situation.state, about, revealed=revealed)


def stacks(situation: Situation, kind: str) -> list[Question]:
    random, room = situation.random, situation.room
    chips = [chip for chip in room.tray if chip <= room.terms.maximum] or list(room.tray[:1])
    colours = min({"one-colour": 1, "two-colours": 2}.get(kind, random.randint(3, 4)), len(chips))
    most = _MOST_CHIPS // colours
    cut: Cut = tuple(
        (chip, random.randint(6 if colours == 1 else 1, most))
        for chip in sorted(random.sample(chips, colours), reverse=True)
    )
    lines = (_("Count the piles of five, then the odd chips. Start with the highest colour."),)
    return [
        Question(
            _("How much is on the cloth?"),
            Amount(),
            sum(chip * count for chip, count in cut),
            (*lines, *explanations.stacks(cut)),
            BARE_CLOTH,
            situation.state,
            story=(_("A player's chips, set out in piles of five."),),
            stacks=cut,
        )
    ]


def tray(situation: Situation, kind: str) -> list[Question]:
    (wager,) = _won_blackjack(situation, awkward_stake(situation, situation.random.choice(STAKES)))
    amount, chips = wager.net or 0, situation.room.tray
    if kind == "blackjack" and _is_handful(money.cut(amount, chips)):
        text, about = _("Pay this blackjack from the tray"), wager
        paid = round_questions.payment(situation.state, [wager], text, own_name)
        assert paid.revealed is not None
        lines, felt, revealed = paid.working, replace(paid.felt, centre=()), replace(paid.revealed, centre=())
    else:
        if not _is_handful(money.cut(amount, chips)):
            # The house's chips cannot make that payment, so ask for one that they can.
            amount = sum(situation.random.choices(chips, k=6))
        text, lines, about = _("Pay {amount} from the tray").format(amount=show(amount)), (), None
        felt = revealed = BARE_CLOTH
    if not (cut := money.cut(amount, chips)):
        raise NoSuchSituation
    return [
        Question(
            text,
            Tray(chips),
            amount,
            (*lines, explanations.from_tray(amount, chips)),
            felt,
            situation.state,
            about,
            (explanations.tray_keys(),),
            revealed,
            right_stacks=cut,
        )
    ]


def _is_handful(cut: Cut | None) -> bool:
    return bool(cut) and sum(count for _chip, count in cut or ()) <= _MOST_CHIPS
