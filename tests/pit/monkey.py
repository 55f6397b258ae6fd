"""Seeded keying at random on a real pit: keys, touches, menus, remedies, names and rulings."""

from contextlib import suppress
from random import Random

from tablemgr import games
from tablemgr.errors import Refusal, Unreadable
from tablemgr.games.dialogue import NameBettor
from tablemgr.games.prompt import DIGITS, DOT, ENTER, ESCAPE, MENU, PLUS, REDO, SLASH, STAR, UNDO
from tablemgr.pit.gateway import Pit
from tablemgr.pit.rulings import Ruling
from tablemgr.play import remedies, requests
from tablemgr.play.keypad import ANYWAY
from tablemgr.reports.figures.score import running_score
from tablemgr.review.export import round_in_notation, shift_in_notation
from tablemgr.store import casebook
from tablemgr_ui.table.people import PeopleRequest, ShiftKeypad, write_for
from tests.notation.helpers import read_rounds
from tests.pit.helpers import PIN
from tests.play.keying import keys_of

GAMES = ("blackjack", "vingt-et-un", "french")
_ANY_KEY = [*DIGITS, *"AKQJHS", ENTER, PLUS, SLASH, STAR, DOT, UNDO, UNDO, UNDO, REDO, ESCAPE]
_NAMES = ("Anna", "Anna", "Anna (2)", "dealer", "except", 'Q "x" #1', "Player 2", "Guest", "“Zoë”")
_SETTINGS = {
    "decks": "1 1 6",
    "boxes": "3 7",
    "bettors_per_box": "1 3",
    "hole_card": "none peek",
    "blackjack_pays": "3:2 6:5",
    "natural_pays": "2 3",
}
_SHOE_KEYS = (".3=", ".31", ".35", ".30", ".4+")


def any_terms(game, random):
    game = games.game(game)
    changes = {
        name: random.choice(values.split()) for name, values in _SETTINGS.items() if name in game.defaults
    }
    return game.terms(random.choice((1_00, 2_00, 5_00)), random.choice((9_00, 500_00)), changes)


class Monkey:
    """`shoe_keys` is the share of its moves that are a burn or a new pack."""

    def __init__(self, pit, game, seed, shoe_keys=0.01):
        self.pit, self.game, self.random, self.shoe_keys = pit, game, Random(seed), shoe_keys
        self.table_id = pit.add_table(f"{game} {seed}", any_terms(game, self.random)).id
        self.shift = pit.open_shift(self.table_id)
        self.sit_down(pit)

    def sit_down(self, pit):
        self.pit, self.shift = pit, pit.shift_at(self.table_id)
        if not self.shift.table.game.house_banked:
            self.shift.table.score = running_score(pit.books, self.shift.id)  # as the Table screen does
        self.keypad = ShiftKeypad(self.shift, pit.house, (*requests.LIVE_EXTRAS, *remedies.REMEDY_EXTRAS))

    def play(self, moves):
        for _move in range(moves):
            if self.random.random() < 0.02:
                with suppress(Refusal):
                    self.random.choice((self._name_somebody, self._change_terms, self._rule))()
            for key in self._keys(self.keypad.screen()):
                if request := self.keypad.press(key).request:
                    with suppress(Refusal, Unreadable):
                        self._serve(request)

    def _keys(self, screen):
        random, prompt, table = self.random, screen.prompt, self.shift.table
        chance = random.random()
        if chance < 0.05:
            return [random.choice(_ANY_KEY)]
        if chance < 0.08:
            return [random.choice(_taps(screen.felt) or [MENU])]
        if chance < 0.5 and self.keypad.can_waive:
            return [ANYWAY]
        if not self.keypad.line:
            if random.random() < self.shoe_keys:
                return keys_of(random.choice(_SHOE_KEYS))
            if chance < 0.14:
                return random.choice(([MENU], [MENU, PLUS], [MENU, "5"], [MENU, ENTER]))
            if table.between_rounds and (chance < 0.4 or len(table.seated()) < 2):
                stake = random.choice(("5", "6", "+5", "*2", "0")) if table.game.house_banked else ""
                return [random.choice("1234"), *stake, *([ENTER] if chance < 0.3 or stake else [])]
        offered = [each.key for each in prompt.choices or (*prompt.pad, *prompt.actions) if each.enabled]
        if ENTER in offered and random.random() < (0.7 if prompt.line or table.between_rounds else 0.35):
            return [ENTER]
        return [random.choice([key for key in offered if key not in (UNDO, MENU)] or [ESCAPE])]

    def _serve(self, request):
        shift = self.shift
        match request:
            case NameBettor():
                self._name(request.bettor)
            case requests.Approve() | remedies.Decide():
                self.keypad.perform(request.action)
            case requests.CallSupervisor():
                shift.call_supervisor()
            case requests.SkipRounds(rounds):
                shift.not_keyed(rounds)
            case _ if isinstance(request, PeopleRequest):
                write_for(shift, request)[0]()
            case remedies.PayByDecision(number, bettor, amount):
                shift.float.adjust("payment", amount, bettor, "Goodwill", number)
            case remedies.Mispaid(number, wager, paid, put_right):
                self.pit.cases.mispay(shift, number, wager.key, paid, put_right)
            case _:
                raise AssertionError(f"The monkey cannot serve {request}")

    def _name(self, bettor):
        self.shift.name_bettor(bettor, self.pit.players.named(self.random.choice(_NAMES)).id)

    def _name_somebody(self):
        if seated := self.shift.table.seated():
            self._name(self.random.choice(seated)[2])

    def _change_terms(self):
        keep = [bettor for _box, _position, bettor in self.shift.table.seated() if self.random.random() < 0.5]
        self.shift.set_terms(any_terms(self.game, self.random), keep)

    def _rule(self):
        if (keyed := self.shift.table.shown).result:
            history = casebook.history(self.pit.books, self.shift.id, keyed.number)
            rulings = Ruling("stands"), Ruling("void", "record"), Ruling("void", "payment")
            self.pit.cases.open_and_rule(
                history, "A claim", self.random.choice(rulings), 'A "reason"', self.shift
            )

    def table_as_seen(self):
        """What a restart must give back, once any half-keyed line or refused entry is dropped."""
        self.keypad.press(ESCAPE)
        if self.keypad.can_waive:
            self.sit_down(self.pit)
        table, screen = self.shift.table, self.keypad.screen()
        return table.number, table.state, screen.felt, screen.pays, screen.prompt

    def restart(self):
        """Closes the records and opens them again, which must give the same table."""
        before, manager = self.table_as_seen(), self.pit.access.user
        self.pit.close()
        pit = Pit.open(self.pit.path)
        pit.access.sign_in(manager.id, PIN)
        self.sit_down(pit)
        assert self.table_as_seen() == before

    def assert_export_settles(self):
        """The shift's export, and each round's own, must settle every wager as the records have it."""
        books, shift = self.pit.books, self.shift.id
        numbers = [
            each.number for each in books.keyed_rounds(shift) if each.state.started or each.state.complete
        ]
        recorded = [_outcome(casebook.history(books, shift, number).result) for number in numbers]
        assert _settled(shift_in_notation(books, shift)) == recorded
        assert [_settled(round_in_notation(books, shift, number))[0] for number in numbers] == recorded
        return len(recorded)


def _taps(felt):
    hands = [*felt.centre, *(hand for box in felt.boxes for hand in box.hands)]
    people = [each.tap for box in felt.boxes for each in (box, *box.bettors)]
    return [tap for tap in (*people, *(tap for hand in hands for tap in hand.taps)) if tap]


def _outcome(result):
    return [(w.box, w.hand, w.kind, w.stake, w.net, w.reason) for w in result.wagers], result.hands


def _settled(export):
    return [_outcome(written.state.result()) for written in read_rounds(export)]
