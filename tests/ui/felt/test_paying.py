"""Seeded tables with mends, undos and voids: what is painted, against an independent count of the chips."""

from collections import Counter
from random import Random

import pytest
from msgspec.structs import replace

from tablemgr import games, i18n
from tablemgr.computer.blackjack import Croupier, Players
from tablemgr.errors import Refusal
from tablemgr.games import commands as c
from tablemgr.games.dialogue import Mend
from tablemgr.games.prompt import ENTER
from tablemgr.play.keypad import Keypad
from tablemgr.play.table import Table
from tablemgr.training.round_practice import RoundPractice
from tablemgr_ui.felt import Board
from tablemgr_ui.felt.shapes import LEAST_LEGIBLE
from tablemgr_ui.system.theme import DARK, LIGHT, theme
from tests.play.keying import Keyer
from tests.play.referee import chips_moved
from tests.ui.felt.reading import amount_of, assert_legible, chips_after, due_on_the_felt, read_list, written

SIZES = {1.0: (1346, 525), 1.3: (1346, 503)}
"""The board in a 1366×768 window, by the text's scale."""
LOOKS = [("en", DARK, 1.0), ("fr", LIGHT, 1.3), ("it", DARK, 1.3)]
MOVING = "correction", "due"


@pytest.fixture
def board(qtbot):
    board = Board()
    qtbot.addWidget(board)
    board.show()
    return board


def dress(board, language, palette, scale):
    i18n.use(language=language, currency="EUR")
    theme.apply(palette, scale)
    board.resize(*SIZES[scale])


def frames(board):
    return board.felt.geometry(), [plate.area for plate in board.felt.outlines]


def assert_painted_truly(board, screen, least):
    """Every win stands with its reason and chips, and the lines add up to their heading and to the felt."""
    board.show_views(screen.felt, screen.pays, screen.last_entry)
    assert_legible(board.pay_panel, least)
    assert_legible(board.felt, LEAST_LEGIBLE)
    painted, lines = read_list(board.pay_panel), screen.pays.by_wager
    assert set(painted) == {line.stage for line in lines}
    for stage, section in painted.items():
        sums = [sum(amount for amount in section.amounts if amount * sign > 0) for sign in (1, -1)]
        assert section.totals == [amount for amount in sums if amount]
        own = [line for line in lines if line.stage == stage]
        assert sum(sums) == sum(line.amount for line in own)
        wins, paid = Counter(), Counter()
        for line in (line for line in own if line.amount > 0):
            wins[line.box] += line.amount
        figures = 0
        for group in section.groups:
            for action in (one for one in group if (amount_of(one.text) or 0) > 0):
                box = int(group[0].text.split()[-1])
                paid[box] += amount_of(action.text)
                figures += 1
                assert not screen.pays.chips or chips_after(group, action) == amount_of(action.text)
                said = " ".join(one.text for one in group).split()
                reasons = (line.reason.split() for line in own if line.box == box)
                assert any(reason[-1] in said for reason in reasons)
        assert paid == wins
        assert figures >= len({(line.box, line.position, line.kind) for line in own if line.amount > 0})


def due_in(screen):
    amounts = [line.amount for line in screen.pays.by_wager if line.stage in MOVING]
    return sum(one for one in amounts if one > 0), -sum(one for one in amounts if one < 0)


class ObedientDealer:
    """Moves the chips of each line once, when the list first asks for them, and knows no rule."""

    def __init__(self):
        self.moved, self.asked = Counter(), {}

    def copy(self):
        other = ObedientDealer()
        other.moved, other.asked = self.moved.copy(), dict(self.asked)
        return other

    def read(self, pays):
        now = {}
        for line in pays.by_wager:
            now.setdefault((line.box, line.hand, line.position, line.kind), []).append(line)
        for key, lines in now.items():
            asks = [(line.stage, line.action) for line in lines]
            if lines[0].stage in MOVING and asks != self.asked.get(key):
                self.moved[key] += sum(line.amount for line in lines)
            if lines[0].stage == "done":
                assert self.moved[key] == lines[0].amount, "shown as done, but never due"
            if lines[0].stage != "waiting":
                self.asked[key] = asks
        self.asked = {key: asks for key, asks in self.asked.items() if key in now}


def seat_everyone(table, random, share):
    rules = table.state.rules
    for box in range(1, rules.boxes + 1):
        for position in range(1, rules.bettors_per_box + 1):
            if (box, position) != (1, 1) and random.random() > share:
                break
            stake = random.choice([10_00, 12_50, 25_00, 37_50, 85_00])
            table.play(c.Bet(box, position, f"{box}-{position}", stake))
            table.play(c.SideBet(box, position, random.choice([2_50, 5_00, 20_00])))


def slip(table, random):
    """Mends any card, or now and then voids the round."""
    script = table.shown.script
    index = random.choice([at for at, command in enumerate(script) if isinstance(command, c.Deal)])
    if random.random() < 0.15:
        table.intervene(c.Void())
    else:
        table.mend(Mend(index, 1, (replace(script[index], card=random.choice("AX2469")),)))


def play_round(keyer, croupier, random):
    """Yields after each entry, and says whether it was an undo."""
    table = keyer.table
    number = table.number
    table.play(c.Start())
    while True:
        while table.number == number:
            table.play(*(replace(one, waive=("shoe",)) for one in croupier.next_commands(table.state)))
            yield False
            chance = random.random()
            try:
                if chance < 0.03 and table.shown.number == number:
                    slip(table, random)
                    yield False
                if chance < 0.01 and table.shown.number == number:
                    table.undo()
                    yield True
            except Refusal:
                pass
        if random.random() < 0.5:
            return
        try:
            slip(table, random)
        except Refusal:
            return
        yield False


@pytest.mark.parametrize("seed", range(8))
def test_a_dealer_who_only_follows_the_screen_pays_every_bettor_rightly(board, seed):
    random = Random(seed)
    boxes, bettors, share, least = [(9, 5, 1, 9), (7, 3, 1, 9), (7, 3, 0.4, 10), (9, 5, 0.7, 9)][seed % 4]
    dress(board, *LOOKS[seed % 3])
    keyer = Keyer(
        boxes=str(boxes),
        bettors_per_box=str(bettors),
        max_hands=random.choice("24"),
        decks="8",
        maximum_applies_to="bettor",
        **random.choice([{}, {}, {"hole_card": "peek", "surrender": "true"}]),
    )
    table = keyer.table
    croupier = Croupier(random, 8, Players(random, lapses=0.2))
    # Aces, eights and tens make blackjacks, splits and insurance common.
    croupier.shoe.draw = lambda: random.choice("AAA88XXXX2569")
    assert_painted_truly(board, keyer.screen, least)
    places = frames(board)
    assert len(places[1]) == boxes
    seat_everyone(table, random, share)
    for _round in range(2):
        dealers, checked = {}, None
        for undone in play_round(keyer, croupier, random):
            screen, step = keyer.screen, table.shown.step
            if not undone:
                dealers[step] = dealers.get(step.before, ObedientDealer()).copy()
                dealers[step].read(screen.pays)
            if screen.pays != checked:
                assert_painted_truly(board, screen, least)
                checked = screen.pays
                assert due_on_the_felt(board.felt) == due_in(screen)
            board.show_views(screen.felt, screen.pays)
            assert frames(board) == places
        nets = Counter()
        for (box, _hand, position, _kind), amount in dealers[table.shown.step].moved.items():
            nets[f"{box}-{position}"] += amount
        right = {} if table.shown.result.void else chips_moved(table.shown.state)[0]
        assert nets == Counter(right)
        assert Keypad(keyer.resumed()).screen().pays == keyer.screen.pays
        table.play(c.Bet(1, 1, "1-1", 99_00 - _round * 100))
        assert_painted_truly(board, keyer.screen, least)
        assert (due_on_the_felt(board.felt), frames(board)) == ((0, 0), places)
        assert keyer.screen.pays.by_wager == checked.by_wager


@pytest.mark.parametrize("look", LOOKS[:2])
@pytest.mark.parametrize(
    ("first", "second", "play", "dealer"),
    [("1", "0", "=", "5"), ("1", "0", "=", "0"), ("0", "0", "/0/0/9=8=3=2=", "5 6 0")],
    ids=["nine blackjacks", "insurance wins too", "thirty-six hands win"],
)
def test_the_fullest_table_keeps_every_win(board, look, first, second, play, dealer):
    dress(board, *look)
    keyer = Keyer(boxes="9", bettors_per_box="5", max_hands="4", decks="8", maximum_applies_to="bettor")
    seat_everyone(keyer.table, Random(1), 1)
    insuring = "".join(f"{box}{position}=" for box in range(1, 10) for position in range(1, 6))
    deal, rest = f"={first * 9}1{second * 9}", f"{insuring}={play * 9}{dealer}"
    for keys, least in ((deal, 10), (rest, 8), (".8+", 7)):  # the void corrects 135 wagers at once
        assert_painted_truly(board, keyer.key(keys).screen, least)
        assert due_on_the_felt(board.felt) == due_in(keyer.screen)


@pytest.mark.parametrize("game", ["vingt-et-un", "french"])
def test_a_round_games_list_is_whole_and_no_seat_moves(board, game):
    dress(board, *LOOKS[1])
    practice = RoundPractice(game, "Marta", 10, seed=3)
    places, random = None, Random(1)
    while practice.table.number < 10:
        screen = practice.screen()
        assert_painted_truly(board, screen, 10)
        places = places or frames(board)
        assert frames(board) == places
        if practice.table.shown.result and practice.table.between_rounds:
            shown = [line.amount for line in screen.pays.by_wager if line.stage != "correction"]
            assert sum(shown) == -practice.table.shown.result.bank_net
        offered = [button.key for button in (*screen.prompt.pad, *screen.prompt.actions) if button.enabled]
        practice.press(random.choice(offered or [ENTER]))


def test_a_newcomer_to_a_round_game_moves_no_seat(board):
    dress(board, *LOOKS[0])
    game = games.game("vingt-et-un")
    keypad, places = Keypad(Table.begin(game.first_opening(game.terms(1_00, 5_00)))), []
    for seat in "123456":
        keypad.press(seat)
        keypad.press(ENTER)
        board.show_views(keypad.screen().felt, keypad.screen().pays)
        places.append(frames(board))
    assert len(keypad.table.seated()) == 6
    assert places == places[:1] * 6


def test_what_is_due_on_an_ordinary_table_is_larger_than_what_is_done(board):
    dress(board, *LOOKS[0])
    bets = "".join(f"{place}25=" for place in ("1", "1+", "2", "3", "4", "4+", "4++", "5", "6", "6+", "7"))
    keyer = Keyer().key(f"{bets} 1*5= 7*5= = 1970805 0 0905006 === 0= == +9= 9")
    assert_painted_truly(board, keyer.screen, 11)
    due, done = (
        {one.size for group in section.groups for one in group if amount_of(one.text)}
        for section in read_list(board.pay_panel).values()
    )
    assert min(due) >= 15 > max(done)


def test_a_blackjack_that_waits_is_not_dimmed_like_what_is_done(board):
    dress(board, *LOOKS[0])
    assert_painted_truly(board, Keyer().key("1 10= 1*5= 2 10= = 1 5 0 0 6 = 2").screen, 11)
    for canvas in (board.felt, board.pay_panel):
        inks = {one.text.lstrip("◷✓★ "): one.ink for part in canvas.parts for one in written(part)}
        assert inks["Waits"] != inks["Paid 90"]
