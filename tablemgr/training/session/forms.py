"""The ways in which a question is answered. Each can be keyed on a keypad alone, or touched."""

from collections import Counter
from collections.abc import Sequence
from typing import TypeAlias

from msgspec.structs import replace

from tablemgr.errors import Refusal
from tablemgr.games import dialogue as d
from tablemgr.games.dialogue import Asking
from tablemgr.games.prompt import DIGITS, ENTER, PLUS, SLASH, STAR, Prompt, PromptKey
from tablemgr.games.words import pay_or_take
from tablemgr.i18n import _
from tablemgr.money import Cents, Cut, figure, show
from tablemgr.records import Record

Reply: TypeAlias = int | str


class AnswerForm(Record, frozen=True):
    def ask(self, text: str) -> Asking[Reply]:
        raise NotImplementedError

    def words(self, reply: Reply) -> str:
        return str(reply)

    def stacks(self, line: Sequence[str]) -> Cut:
        """The chips that those keys have put on the cloth."""
        return ()

    def tray(self) -> tuple[tuple[str, Cents], ...]:
        return ()


class Total(AnswerForm, frozen=True):
    """`17`, or `7 / 17`."""

    def ask(self, text: str) -> Asking[Reply]:
        prompt = Prompt(
            text,
            hint=_("Call a soft total both ways: 7 / 17"),
            pad=d.DIGIT_PAD,
            actions=(d.enter_button(_("Call")), PromptKey(SLASH, _("Or"), SLASH)),
        )
        calls = [""]
        while True:
            key = yield replace(prompt, line=" / ".join(calls))
            if key in DIGITS and len(calls[-1]) < 2:
                calls[-1] += key
            elif key in (ENTER, SLASH) and not calls[-1]:
                raise Refusal(_("Key the total first"), "key")
            elif key == SLASH and len(calls) == 1:
                calls.append("")
            elif key == ENTER:
                return " / ".join(str(total) for total in sorted(map(int, calls)))
            else:
                raise d.unexpected(prompt)


class Amount(AnswerForm, frozen=True):
    def ask(self, text: str) -> Asking[Reply]:
        prompt = Prompt(text, hint=_("Amount, then Enter"), actions=(d.enter_button(_("Answer")),))
        typed, _key = yield from d.ask_digits(prompt)
        return d.amount_of(typed)

    def words(self, reply: Reply) -> str:
        return show(int(reply))


class Settle(AnswerForm, frozen=True):
    """Pay, take or push. The reply is what the bettor wins or loses: the stake, if no amount is keyed."""

    stake: Cents

    def ask(self, text: str) -> Asking[Reply]:
        prompt = Prompt(
            text,
            hint=_("Pay, take or push? For an amount other than the bet, key it first"),
            actions=(
                PromptKey(PLUS, _("Pay"), PLUS),
                PromptKey(SLASH, _("Take"), SLASH),
                PromptKey(STAR, _("Push"), STAR),
            ),
        )
        typed, key = yield from d.ask_digits(prompt, (PLUS, SLASH, STAR, ENTER))
        if key == ENTER and not typed:
            raise Refusal(_("Press + to pay, / to take or * for a push"), "key")
        if key == STAR:
            return 0
        amount = d.amount_of(typed) if typed else self.stake
        return -amount if key == SLASH else amount

    def words(self, reply: Reply) -> str:
        return pay_or_take(int(reply))


class Pick(AnswerForm, frozen=True):
    """One of several options. The reply is its key."""

    options: tuple[tuple[str, str], ...]
    """Key and label."""

    def ask(self, text: str) -> Asking[Reply]:
        prompt = Prompt(text, pad=tuple(PromptKey(key, label, key) for key, label in self.options))
        key = yield prompt
        if key not in dict(self.options):
            keys = ", ".join(key for key, _label in self.options)
            raise Refusal(_("Answer with one of these keys: {keys}").format(keys=keys), "key")
        return key

    def words(self, reply: Reply) -> str:
        return dict(self.options)[str(reply)]


class Tray(Amount, frozen=True):
    """Chips from the tray. The reply is their value, which the trainee must add up unaided."""

    chips: tuple[Cents, ...]
    fewer_than: int = 0
    """In a colour-up, how many chips are being changed."""

    def ask(self, text: str) -> Asking[Reply]:
        chips = dict(self.tray())
        prompt = Prompt(
            text,
            hint=_("A key for each chip, then Enter"),
            pad=tuple(PromptKey(key, figure(chip), key) for key, chip in chips.items()),
            actions=(d.enter_button(_("Pay")),),
        )
        taken: list[Cents] = []
        while (key := (yield prompt)) != ENTER or not taken:
            if key not in chips:
                raise d.unexpected(prompt)
            taken.append(chips[key])
        if 0 < self.fewer_than <= len(taken):
            raise Refusal(
                _("A colour-up gives fewer chips. Put some back with −, and take larger ones"), "key"
            )
        return sum(taken)

    def stacks(self, line: Sequence[str]) -> Cut:
        chips = dict(self.tray())
        return tuple(sorted(Counter(chips[key] for key in line if key in chips).items(), reverse=True))

    def tray(self) -> tuple[tuple[str, Cents], ...]:
        return tuple(zip(DIGITS, self.chips, strict=False))


YES, NO = "1", "2"


def yes_or_no(yes: str, no: str) -> Pick:
    return Pick(((YES, yes), (NO, no)))
