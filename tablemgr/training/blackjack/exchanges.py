"""Buy-ins and colour-ups: what each computer player has in chips, and the changing of it."""

from collections import Counter
from collections.abc import Iterable
from random import Random

from msgspec.structs import replace

from tablemgr import money
from tablemgr.games.base import Round
from tablemgr.games.state import Wager
from tablemgr.games.view import Names
from tablemgr.i18n import _, display
from tablemgr.money import Cents, Cut, show
from tablemgr.store.banknotes import banknotes_of
from tablemgr.training.blackjack import explanations
from tablemgr.training.blackjack.chip_felt import ChipFelt, StakeView
from tablemgr.training.session.classroom import Classroom
from tablemgr.training.session.forms import Tray
from tablemgr.training.session.question import Question

_MOST_NOTES, _MOST_CHIPS = 9, 25


def _count(cut: Cut | None) -> int:
    return sum(count for _chip, count in cut or ())


class PlayersChips:
    def __init__(self, room: Classroom, random: Random, names: Names) -> None:
        self._room, self._random, self._names = room, random, names
        self.held: Counter[str] = Counter()

    def buy_in(self, bettor: str, needed: Cents, state: Round) -> Question | None:
        """A player who is short buys for a few rounds. A large sum comes from the cage, unasked."""
        if self.held[bettor] >= needed:
            return None
        wanted, printed = needed * self._random.randint(4, 8), banknotes_of(display().currency)
        large = next((note for note in printed if 2 * note <= wanted), printed[-1])
        odd = self._random.choice(printed[printed.index(large) :][:3])
        notes = (*[large] * min(max(wanted // large, 1), _MOST_NOTES - 1), odd)
        amount, who = sum(notes), self._names(bettor)
        if amount < needed or not 0 < _count(money.cut(amount, self._room.tray)) <= _MOST_CHIPS:
            self.held[bettor] += wanted
            return None
        self.held[bettor] += amount
        question = self._from_tray(
            _("{who} buys in. Give chips for these notes").format(who=who),
            amount,
            (_("The notes come to {amount}.").format(amount=show(amount)), explanations.addition(notes)),
            ChipFelt((), (), "", notes=notes),
            state,
            _("Cash is laid on the cloth, never handed over. Count it, and give the same in chips."),
        )
        small = [chip for chip in self._room.tray if chip <= needed]
        if not (cut := money.cut(amount, small)) or _count(cut) > _MOST_CHIPS:
            return question
        text = _("Any chips that make it are right. These suit this player's bets: {chips}.")
        working = (*question.working[:-1], text.format(chips=money.cut_text(amount, small)))
        return replace(question, working=working, right_stacks=cut)

    def settle(self, wagers: Iterable[Wager]) -> None:
        for wager in wagers:
            self.held[wager.bettor] += -wager.stake if wager.to_tips else wager.net or 0

    def colour_up(self, bettor: str, state: Round) -> Question | None:
        """A player leaves. None for one whose chips would be no fewer for changing."""
        amount, tray = self.held.pop(bettor, 0), self._room.tray
        small = money.cut(amount, [chip for chip in tray if chip <= amount][:-1])
        if not small or not _count(money.cut(amount, tray)) < _count(small) <= _MOST_CHIPS:
            return None
        chips = StakeView(who := self._names(bettor) or "", (amount,), lit=True, cut=small)
        question = self._from_tray(
            _("{who} is leaving. Colour up these chips").format(who=who),
            amount,
            (explanations.counted(amount), *explanations.stacks(small)),
            ChipFelt((), (), "", loose=chips),
            state,
            _("Count the player's chips, and give the same value in fewer, larger ones."),
        )
        counted = replace(question.felt, loose=replace(chips, counted=True))
        return replace(question, form=Tray(tray, _count(small)), revealed=counted)

    def _from_tray(
        self, text: str, amount: Cents, working: tuple[str, ...], felt: ChipFelt, state: Round, story: str
    ) -> Question:
        tray = self._room.tray
        return Question(
            text,
            Tray(tray),
            amount,
            (*working, explanations.from_tray(amount, tray)),
            felt,
            state,
            story=(story, explanations.tray_keys()),
            right_stacks=money.cut(amount, tray) or (),
        )
