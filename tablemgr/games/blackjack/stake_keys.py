"""What the keys mean while bets are placed: a bet line, and quick stakes."""

from msgspec.structs import replace

from tablemgr.errors import Refusal
from tablemgr.games import commands as c
from tablemgr.games import dialogue as d
from tablemgr.games.away import away_label, away_name, expected_at
from tablemgr.games.blackjack import betting, wager_choice
from tablemgr.games.blackjack.layout import Layout, Place
from tablemgr.games.blackjack.usual_stakes import usual_stakes
from tablemgr.games.blackjack.words import place_name
from tablemgr.games.dialogue import Asking, Context, Dialogue
from tablemgr.games.prompt import DIGITS, ENTER, PLUS, SLASH, Prompt, PromptKey
from tablemgr.games.state import AwayBettor, StandingBet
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
    line = _Line(state, place_of(key, prompt), context)
    command = yield from _ask_amount(line)
    return command if isinstance(command, d.Request) else line.placed(command)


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
    return bet.amount if kind == "main" else bet.beside.get(kind, 0)


class _Line:
    """The wager that a line is about. The plus moves it to the next bettor, and the star to another kind."""

    def __init__(self, state: Layout, place: Place, context: Context) -> None:
        self._state, self._context = state, context
        self.box, self.position = place[0], place[1] or 1
        betting.check_place(state.rules, self.box, self.position)
        self._chosen = ""
        """The newcomer, if the dealer has said who it is."""
        self.kind = "main"

    @property
    def stake(self) -> Cents:
        return stake_at(self._state, (self.box, self.position), self.kind)

    def step(self, key: str) -> Asking[None]:
        """Follows one of the prompt's actions."""
        rules = self._state.rules
        if key == PLUS:
            self.position, self._chosen = self.position + 1, ""
            betting.check_place(rules, self.box, self.position)
            return
        kind = next(to for button, to in wager_choice.buttons(rules, self.kind).items() if button.key == key)
        self.kind = kind or (yield from wager_choice.ask_kind(rules, self.kind, self._where()))

    def _where(self) -> str:
        names = self._context.names
        if who := self._returning():
            return _("Box {box} · {who}").format(box=self.box, who=away_name(who, names))
        return place_name(self._state, self.box, self.position, names)

    def prompt(self) -> Prompt:
        where, main = self._where(), self.kind == "main"
        return Prompt(
            _("{place}: bet").format(place=where) if main else labelled(where, kind_name(self.kind)),
            actions=(
                PromptKey(PLUS, _("Next bettor"), PLUS),
                *wager_choice.buttons(self._state.rules, self.kind),
            ),
            about=(self.box, self.position),
        )

    def command(self, amount: Cents) -> c.Bet | c.SideBet:
        if self.kind != "main":
            return c.SideBet(self.box, self.position, amount, self.kind)
        who = self._state.bets.get((self.box, self.position)) or self._returning()
        return c.Bet(self.box, self.position, who.bettor if who else self._context.new_bettor(), amount)

    def _returning(self) -> AwayBettor | None:
        """If the place is empty, the person without a bet who is taking it."""
        if (self.box, self.position) in self._state.bets:
            return None
        away = self._context.away()
        if self._chosen:
            return next((who for who in away if who.bettor == self._chosen), None)
        who = expected_at(away, self.box, self.position)
        # Ahead of the holder, the bet is likelier to be the holder's than a newcomer's: `placed` says so.
        return None if who and not who.places and self._holder_behind() else who

    def _holder_behind(self) -> StandingBet | None:
        holder = next(iter(self._state.bets_on(self.box)), None)
        return holder if holder and holder.position > self.position else None

    def ask_name(self) -> Asking[d.Request | None]:
        """Asks the screen for the bettor's name, or in an empty place asks who is taking it."""
        away, names = self._context.away(), self._context.names
        if not away or (self.box, self.position) in self._state.bets:
            bet = betting.bet_at(self._state, self.box, self.position)
            return d.Request(d.NameBettor(bet.bettor, self.box, self.position))
        options = [(away_label(who, names), who.bettor) for who in away]
        options.append((_("Someone new"), self._context.new_bettor()))
        self._chosen = yield from d.choose_from(_("Box {box}: who bets?").format(box=self.box), options)
        return None

    def placed(self, command: c.Bet | c.SideBet) -> d.Play:
        """The bet, with a warning if it is a newcomer's who may not be the person meant."""
        if self.kind != "main" or self.stake or self._chosen:
            return d.play(command)
        names = self._context.names
        if who := self._returning():
            text = _("{name} now bets on box {box}. If it is someone else, key − and then {keys} /.")
            name, position = away_name(who, names), self.position
        elif holder := self._holder_behind():
            text = _(
                "A new bettor now holds box {box}, ahead of {name}."
                " If you meant {name}, key − and then {keys}."
            )
            name, position = bettor_name(names, holder.bettor, holder.position), holder.position
        elif any(not who.places for who in self._context.away()):
            text = _("If box {box} is one of those waiting to bet, key − and then {keys} /.")
            name, position = "", self.position
        else:
            return d.play(command)
        keys = "\N{NO-BREAK SPACE}".join((str(self.box), *PLUS * (position - 1)))
        return d.Play((command,), text.format(box=self.box, name=name, keys=keys))


def bet_line(state: Layout, place: Place, context: Context) -> Asking[c.Bet | c.SideBet | d.Request]:
    return _ask_amount(_Line(state, place, context))


def _ask_amount(line: _Line) -> Asking[c.Bet | c.SideBet | d.Request]:
    while True:
        prompt, now = line.prompt(), line.stake
        prompt = replace(
            prompt,
            hint=_("Now {amount}; 0 removes it").format(amount=show(now)) if now else _("Amount, then Enter"),
            actions=(d.enter_button(_("Set")), *prompt.actions, PromptKey(SLASH, _("Name"), SLASH)),
        )
        typed, key = yield from d.ask_digits(prompt, [button.key for button in prompt.actions])
        if key == ENTER:
            return line.command(d.amount_of(typed))
        if typed:
            raise Refusal(_("End the amount with Enter"), "key")
        if key != SLASH:
            yield from line.step(key)
        elif request := (yield from line.ask_name()):
            return request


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
        prompt = line.prompt()
        key = yield replace(prompt, hint=hint.format(amount=show(line.stake)), tone="warning", pad=tuple(pad))
        if any(button.key == key for button in prompt.actions):
            yield from line.step(key)
        elif any(button.key == key for button in pad):
            return line.placed(line.command((0, *usual)[int(key)]))
        else:
            raise _still_quick()


def _still_quick() -> Refusal:
    return Refusal(_("Quick stakes are on: a box, then one digit. − goes back."), "key")
