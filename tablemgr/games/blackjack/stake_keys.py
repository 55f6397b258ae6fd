"""What the keys mean while bets are placed: a bet line, and quick stakes."""

from msgspec.structs import replace

from tablemgr.errors import Refusal
from tablemgr.games import commands as c
from tablemgr.games import dialogue as d
from tablemgr.games.blackjack import betting
from tablemgr.games.blackjack.layout import Layout, Place
from tablemgr.games.blackjack.usual_stakes import usual_stakes
from tablemgr.games.blackjack.words import place_name
from tablemgr.games.dialogue import Asking, Context, Dialogue
from tablemgr.games.prompt import DIGITS, ENTER, PLUS, SLASH, STAR, Prompt, PromptKey
from tablemgr.games.taps import tapped_bettor
from tablemgr.games.words import bettor_name, kind_name
from tablemgr.i18n import _, labelled
from tablemgr.money import Cents, figure, show


def placing_bets(state: Layout, context: Context) -> Dialogue:
    quick = (PromptKey(SLASH, _("Quick stakes"), SLASH),) if state.bets else ()
    prompt = Prompt(
        _("Bets, or Enter to deal") if state.bets else _("Place the bets"),
        hint=_("Box, amount, Enter"),
        pad=d.DIGIT_PAD,
        actions=(d.enter_button(_("Deal")), *quick),
    )
    key = yield prompt
    if key == ENTER:
        return d.play(c.Start())
    if key == SLASH:
        return (yield from _quick_stakes(state, context))
    line = yield from bet_line(state, place_of(key, prompt), context)
    return line if isinstance(line, d.Request) else _placed(state, line, context)


def place_of(key: str, prompt: Prompt) -> Place:
    """The box and position that a key or a touch names. Position 0 is yet to be chosen."""
    if place := tapped_bettor(key):
        return place
    if key not in DIGITS:
        raise d.unexpected(prompt)
    return int(key), 0


def stake_at(state: Layout, place: Place, kind: str) -> Cents:
    if (bet := state.bets.get(place)) is None:
        return 0
    return bet.amount if kind == "main" else bet.side_bets.get(kind, 0)


class _Line:
    """The wager that a line is about. The plus moves it to the next bettor, and the star to a side bet."""

    def __init__(self, state: Layout, place: Place, context: Context) -> None:
        self._state, self._context = state, context
        self.box, self.position = place[0], place[1] or 1
        betting.check_place(state.rules, self.box, self.position)
        # Where no side bet is offered, the first is there for its refusal.
        self._kinds = ["main", *(side.name for side in state.rules.offered or state.rules.side_bets[:1])]

    @property
    def kind(self) -> str:
        return self._kinds[0]

    @property
    def stake(self) -> Cents:
        return stake_at(self._state, (self.box, self.position), self.kind)

    def step(self, key: str) -> None:
        if key == PLUS:
            self.position += 1
            betting.check_place(self._state.rules, self.box, self.position)
        else:
            self._kinds = [*self._kinds[1:], self.kind]

    def prompt(self) -> Prompt:
        where = place_name(self._state, self.box, self.position, self._context.names)
        main = self.kind == "main"
        return Prompt(
            _("{place}: bet").format(place=where) if main else labelled(where, kind_name(self.kind)),
            actions=(
                PromptKey(PLUS, _("Next bettor"), PLUS),
                PromptKey(STAR, kind_name(self._kinds[1]), STAR),
            ),
            about=(self.box, self.position),
        )

    def command(self, amount: Cents) -> c.Bet | c.SideBet:
        if self.kind != "main":
            return c.SideBet(self.box, self.position, amount, self.kind)
        bet = self._state.bets.get((self.box, self.position))
        return c.Bet(self.box, self.position, bet.bettor if bet else self._context.new_bettor(), amount)


def bet_line(state: Layout, place: Place, context: Context) -> Asking[c.Bet | c.SideBet | d.Request]:
    line = _Line(state, place, context)
    while True:
        prompt, now = line.prompt(), line.stake
        prompt = replace(
            prompt,
            hint=_("Now {amount}; 0 removes it").format(amount=show(now)) if now else _("Amount, then Enter"),
            actions=(d.enter_button(_("Set")), *prompt.actions, PromptKey(SLASH, _("Name"), SLASH)),
        )
        typed, key = yield from d.ask_digits(prompt, (ENTER, PLUS, STAR, SLASH))
        if key == ENTER:
            return line.command(d.amount_of(typed))
        if typed:
            raise Refusal(_("End the amount with Enter"), "key")
        if key == SLASH:
            bet = betting.bet_at(state, line.box, line.position)
            return d.Request(d.NameBettor(bet.bettor, line.box, line.position))
        line.step(key)


def _placed(state: Layout, command: c.Bet | c.SideBet, context: Context) -> d.Play:
    """The bet, with a warning if it puts a newcomer ahead of the box's holder, who may have been meant."""
    holder = next(iter(state.bets_on(command.box)), None)
    if isinstance(command, c.SideBet) or holder is None or holder.position <= command.position:
        return d.play(command)
    warning = _(
        "A new bettor now holds box {box}, ahead of {name}. If you meant {name}, key − and then {keys}."
    )
    name = bettor_name(context.names, holder.bettor, holder.position)
    keys = " ".join((str(command.box), *PLUS * (holder.position - 1)))
    return d.Play((command,), warning.format(box=command.box, name=name, keys=keys))


def _quick_stakes(state: Layout, context: Context) -> Dialogue:
    prompt = Prompt(
        _("Quick stakes: a box, or Enter to deal"),
        hint=_("A box, then one digit"),
        tone="warning",
        pad=d.DIGIT_PAD,
        actions=(d.enter_button(_("Deal")), PromptKey(SLASH, _("Any amount"), SLASH)),
        repeats=True,
    )
    key = yield prompt
    if key == ENTER:
        return d.play(c.Start())
    if key == SLASH:
        return d.Request(None)
    if key == "0":
        raise _still_quick()
    line = _Line(state, place_of(key, prompt), context)
    while True:
        usual = usual_stakes(state, line.kind, context.chips)
        pad = [
            PromptKey(digit, figure(amount), digit, style="digit")
            for digit, amount in zip(DIGITS, usual, strict=False)
        ]
        if line.kind != "main":
            pad.append(PromptKey("0", _("Remove"), "0", bool(line.stake), "digit"))
        hint = _("Now {amount}; one digit sets it") if line.stake else _("One digit sets it")
        key = yield replace(
            line.prompt(), hint=hint.format(amount=show(line.stake)), tone="warning", pad=tuple(pad)
        )
        if key in (PLUS, STAR):
            line.step(key)
        elif any(button.key == key for button in pad):
            return _placed(state, line.command((0, *usual)[int(key)]), context)
        else:
            raise _still_quick()


def _still_quick() -> Refusal:
    return Refusal(_("Quick stakes are on: a box, then one digit. − goes back."), "key")
