"""The keys for seats and stakes."""

from msgspec.structs import replace

from tablemgr.errors import Refusal
from tablemgr.games import commands as c
from tablemgr.games import dialogue as d
from tablemgr.games.commands import DEALER, Script
from tablemgr.games.dialogue import Asking, Context, Dialogue
from tablemgr.games.prompt import DIGITS, ENTER, PLUS, SLASH, STAR, Prompt, PromptKey
from tablemgr.games.taps import tapped_bettor
from tablemgr.games.vingt_et_un.layout import SeatLayout
from tablemgr.games.vingt_et_un.rules import CALLS, SEATS, Variation
from tablemgr.games.vingt_et_un.show_keys import show_for_tap
from tablemgr.games.vingt_et_un.words import numbered, player_name, who
from tablemgr.i18n import _
from tablemgr.money import Cents, figure

_CALL_KEYS = (PLUS, SLASH)


def seating(table: SeatLayout, context: Context) -> Dialogue:
    ready = bool(table.seating.players)
    hint = _("A seat's number to join or leave") if ready else _("A seat's number, then / and the name")
    if ready and table.french and table.seating.dealt:
        hint = numbered(_("Next, round {number} of 8: {title}"), table.variation)
    prompt = Prompt(
        _("{name} deals: Enter").format(name=who(table, DEALER.box, context.names))
        if ready
        else _("Seat the players"),
        hint=hint,
        pad=d.DIGIT_PAD,
        actions=(d.enter_button(_("Deal")),),
    )
    key = yield prompt
    if key == ENTER:
        return d.play(c.Start())
    if place := tapped_bettor(key):
        seat = place[0]
    elif key in DIGITS:
        seat = DIGITS.index(key) + 1
    else:
        raise d.unexpected(prompt)
    return (yield from (_taken_seat if seat in table.seating.seats else _empty_seat)(table, seat, context))


def _empty_seat(_table: SeatLayout, seat: int, context: Context) -> Dialogue:
    prompt = Prompt(
        _("Seat {seat}: a new player").format(seat=seat),
        hint=_("/ seats them and asks for the name"),
        actions=(d.enter_button(_("Join")), PromptKey(SLASH, _("Name"), SLASH)),
        about=(seat, 1),
    )
    if (key := (yield prompt)) not in (ENTER, SLASH):
        raise d.unexpected(prompt)
    bettor = context.new_bettor()
    return d.Play((c.Join(bettor, seat),), then=d.NameBettor(bettor, seat, 1) if key == SLASH else None)


def _taken_seat(table: SeatLayout, seat: int, context: Context) -> Dialogue:
    bettor = table.seating.seats[seat]
    options: list[tuple[str, str, d.Action]] = [
        (SLASH, _("Name"), d.Request(d.NameBettor(bettor, seat, 1))),
        ("0", _("Leaves the table"), d.play(c.Leave(bettor))),
    ]
    if bettor != table.seating.dealer:
        options.append((STAR, _("Takes the deal"), d.play(c.PassDeal(bettor))))
    if len(table.seating.seats) < SEATS:
        options.append((PLUS, _("Moves along for a new player"), d.play(c.Join(context.new_bettor(), seat))))
    name = player_name(context.names, bettor, seat)
    asking = d.choose(_("Seat {seat} · {who}").format(seat=seat, who=name), options, _("− to go back"))
    return d.answer(asking, (yield replace(next(asking), about=(seat, 1))))


def usual_stake(table: SeatLayout, seat: int) -> Cents:
    """The player's last stake, brought within the limits."""
    terms, bettor = table.opening.terms, table.bettor(seat)
    last = next((bet.amount for bet in table.opening.bets if bet.bettor == bettor), 0)
    return min(max(last, terms.minimum_for(bettor)), terms.maximum)


def staking(table: SeatLayout, context: Context) -> Dialogue:
    """Asks for the next stake, in turn from the dealer's left. Touching a player takes theirs first."""
    seat = table.unstaked[0]
    prompt = _stake_prompt(table, seat, usual_stake(table, seat), context)
    if not table.variation.calls:
        prompt = replace(prompt, actions=(*prompt.actions, PromptKey(SLASH, _("All as before"), SLASH)))
    key = yield prompt
    if key == SLASH and not table.variation.calls:
        return d.play(*(c.Stake(table.bettor(one), usual_stake(table, one)) for one in table.unstaked))
    if showing := show_for_tap(table, key, context):
        return (yield from showing)
    if (place := tapped_bettor(key)) and place[0] in table.unstaked:
        seat, key = place[0], ""
    return d.play((yield from ask_stake(table, seat, usual_stake(table, seat), context, key)))


def _stake_prompt(table: SeatLayout, seat: int, usual: Cents, context: Context) -> Prompt:
    calls = call_buttons(table.variation)
    if calls:
        text, hint = _("{name}: stake and call"), _("The call alone stakes {amount}")
    else:
        text, hint = _("{name}: stake"), _("Enter alone stakes {amount}")
    return Prompt(
        text.format(name=who(table, seat, context.names)),
        hint=hint.format(amount=figure(usual)),
        pad=d.DIGIT_PAD,
        actions=(d.enter_button(_("Stake")), *calls),
        about=(seat, 1),
    )


def calls_by_key(variation: Variation) -> dict[str, str]:
    return dict(zip(_CALL_KEYS, variation.calls, strict=False))


def call_buttons(variation: Variation) -> tuple[PromptKey, ...]:
    return tuple(PromptKey(key, _(CALLS[call]), key) for key, call in calls_by_key(variation).items())


def ask_stake(table: SeatLayout, seat: int, usual: Cents, context: Context, key: str = "") -> Asking[c.Stake]:
    """Asks for whole counters, ended by Enter or by the call. `key` is the first, if already pressed."""
    prompt, typed = _stake_prompt(table, seat, usual, context), ""
    ends = calls_by_key(table.variation) or {ENTER: ""}
    key = key or (yield prompt)
    while key not in ends:
        if key == ENTER:
            first, second = (_(CALLS[call]) for call in table.variation.calls)
            message = _("The call is missing: + for {first}, / for {second}")
            raise Refusal(message.format(first=first, second=second), "call")
        if key not in DIGITS:
            raise d.unexpected(prompt)
        typed += key
        d.amount_of(typed)
        key = yield replace(prompt, line=typed)
    return c.Stake(table.bettor(seat), d.amount_of(typed) if typed else usual, ends[key])


def mend_stake(table: SeatLayout, script: Script, context: Context) -> Dialogue:
    entries = {
        table.box_of(one.bettor): index for index, one in enumerate(script) if isinstance(one, c.Stake)
    }
    if not entries:
        raise Refusal(_("Nobody has staked in this round"), "mend")
    options = [(DIGITS[seat - 1], who(table, seat, context.names), seat) for seat in sorted(entries)]
    if table.variation.drawing and not table.unstaked:
        label = _("The dealer did not double") if table.doubled else _("The dealer doubled")
        options.append((PLUS, label, DEALER.box))
    seat = yield from d.choose(_("Mend: whose stake?"), options)
    if seat != DEALER.box:
        return d.Mend(
            entries[seat], 1, ((yield from ask_stake(table, seat, table.stakes[seat].amount, context)),)
        )
    if table.doubled:
        return d.Mend(next(index for index, one in enumerate(script) if isinstance(one, c.Double)), 1, ())
    return d.Mend(max(entries.values()) + 1, 0, (c.Double(),))
