"""Seeded tables with mends, undos and voids: what is painted, against an independent count of the chips."""

import re
from collections import Counter
from random import Random

import pytest
from msgspec.structs import replace
from PySide6.QtCore import Qt

from tablemgr import games, i18n
from tablemgr.computer.blackjack import Croupier, Players
from tablemgr.errors import Refusal
from tablemgr.games import commands as c
from tablemgr.games.dialogue import Mend
from tablemgr.games.prompt import ENTER
from tablemgr.games.view import TO_MOVE
from tablemgr.i18n import _
from tablemgr.money import figure
from tablemgr.play.keypad import Keypad
from tablemgr.play.table import Table
from tablemgr.training.round_practice import RoundPractice
from tablemgr_ui.felt import Board
from tablemgr_ui.felt.shapes import LEAST_LEGIBLE
from tablemgr_ui.system.theme import DARK, LIGHT, SMALL_TEXT, theme
from tablemgr_ui.table.console import Console
from tests.play.keying import Keyer
from tests.play.referee import chips_moved
from tests.play.test_side_bets import three
from tests.ui.driving import tap, texts
from tests.ui.felt.reading import (
    CONDITIONS,
    FIGURE,
    actions_in,
    amount_of,
    assert_legible,
    cents,
    chips_after,
    due_on_the_felt,
    read_list,
    read_pages,
    written,
)

SIZES = {1.0: (1346, 525), 1.3: (1346, 503)}
"""The board in a 1366×768 window, by the text's scale."""
LOOKS = [("en", DARK, 1.0), ("fr", LIGHT, 1.3), ("it", DARK, 1.3)]
MOVING = "correction", "due"
RUN_ON = re.compile(r"(21\+3|>21)[\d+−]")
"""A side bet's sign that runs into a figure."""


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


def sums_of(amounts):
    sums = (sum(amount for amount in amounts if amount * sign > 0) for sign in (1, -1))
    return [amount for amount in sums if amount]


def assert_painted_truly(board, screen):
    """Every win stands with its reason and chips, and the lines add up to their heading on every page."""
    board.show_views(screen.felt, screen.pays, screen.last_entry)
    assert_legible(board.felt, LEAST_LEGIBLE)
    pages, lines = read_pages(board.pay_panel, theme.px(SMALL_TEXT)), screen.pays.by_wager
    assert {stage for page in pages for stage in page} == {line.stage for line in lines}
    for stage in {line.stage for line in lines}:
        own = [line for line in lines if line.stage == stage]
        whole, parts = (
            sums_of([line.amount for line in own]),
            [page[stage] for page in pages if stage in page],
        )
        assert sums_of([amount for part in parts for amount in part.amounts]) == whole
        for part in parts:
            assert part.totals == sums_of(part.amounts)
            assert len(parts) == 1 or list(map(cents, re.findall(FIGURE, part.notes))) == list(
                map(abs, whole)
            )
        assert_every_win_stands(own, [group for part in parts for group in part.groups], screen.pays.chips)
    return pages


def assert_every_win_stands(lines, groups, chips):
    wins, paid, figures = Counter(), Counter(), 0
    for line in (line for line in lines if line.amount > 0):
        wins[line.box] += line.amount
    for group in groups:
        for action in (one for one in actions_in(group) if amount_of(one.text) > 0):
            box = int(group[0].text.split()[-1])
            paid[box] += amount_of(action.text)
            figures += 1
            assert not chips or chips_after(group, action) == amount_of(action.text)
            said = " ".join(one.text for one in group).split()
            assert any(line.reason.split()[-1] in said for line in lines if line.box == box)
    assert paid == wins
    assert figures >= len({(line.box, line.position, line.kind) for line in lines if line.amount > 0})
    painted = " ".join(one.text for group in groups for one in group)
    conditions = Counter(" ".join(pair) for line in lines for pair in line.if_moved)
    assert all(painted.count(words) >= count for words, count in conditions.items())


def due_in(screen):
    amounts = [line.amount for line in screen.pays.by_wager if line.stage in MOVING]
    return sum(one for one in amounts if one > 0), -sum(one for one in amounts if one < 0)


class ObedientDealer:
    """Knows no rule and takes nothing back on an undo. It moves what is due as often as it is asked."""

    def __init__(self):
        self.moved, self.last_read = Counter(), ()

    def read(self, pays, step):
        ends_hand = list(map(type, getattr(step.event, "commands", ()))) == [c.Acknowledge]
        if ends_hand and pays.by_wager == self.last_read:
            return
        self.last_read, now = pays.by_wager, {}
        for line in pays.by_wager:
            now.setdefault((line.box, line.hand, line.position, line.kind), []).append(line)
        for key, (first, *others) in now.items():
            moved = self.moved[key]
            if first.stage == "changed" and moved:
                condition = _(CONDITIONS[moved < 0])
                instead = dict(first.if_moved)[condition.format(amount=figure(abs(moved)))]
                self.moved[key] += sum(amount_of(text) or 0 for text in instead.split(", "))
            elif first.stage in MOVING or (first.stage in TO_MOVE and first.verb == "settle" and not moved):
                self.moved[key] += sum(line.amount for line in (first, *others))
            elif first.stage == "done":
                assert moved == first.amount, "shown as done, but never due"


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
    """Mends any card, or now and then voids the round. False if that is refused."""
    script = table.shown.script
    index = random.choice([at for at, command in enumerate(script) if isinstance(command, c.Deal)])
    try:
        if random.random() < 0.15:
            table.intervene(c.Void())
        else:
            table.mend(Mend(index, 1, (replace(script[index], card=random.choice("AX2469")),)))
    except Refusal:
        return False
    return True


def take_back(table, random):
    """Undoes a few entries of the round, and may redo them."""
    count = random.randint(1, 3)
    for _undo in range(count):
        table.undo()
        yield
    for _redo in range(count if random.random() < 0.3 else 0):
        table.redo()
        yield


def play_round(keyer, croupier, random):
    """Yields whenever the dealer looks at the list, which may not be until a wrong key has been undone."""
    table = keyer.table
    number = table.number
    table.play(c.Start())
    while True:
        if table.number == number:
            try:
                table.play(*(replace(one, waive=("shoe",)) for one in croupier.next_commands(table.state)))
            except Refusal:  # the croupier's hole card does not go with a mended up card
                continue
        elif random.random() < 0.4:
            return
        elif not slip(table, random):
            continue
        can_undo = (
            table.shown.number == number and sum(isinstance(one, c.Deal) for one in table.shown.script) > 3
        )
        undoes = can_undo and random.random() < (0.4 if table.number > number else 0.03)
        if not undoes or random.random() < 0.6:
            yield
        if undoes:
            yield from take_back(table, random)
        elif table.shown.number == number and random.random() < 0.03 and slip(table, random):
            yield


@pytest.mark.parametrize("seed", range(8))
def test_a_dealer_who_only_follows_the_screen_pays_every_bettor_rightly(board, seed):
    random = Random(seed)
    boxes, bettors, share = [(9, 5, 1), (7, 3, 1), (7, 3, 0.4), (9, 5, 0.7)][seed % 4]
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
    assert_painted_truly(board, keyer.screen)
    places = frames(board)
    assert len(places[1]) == boxes
    seat_everyone(table, random, share)
    for _round in range(2):
        dealer, checked = ObedientDealer(), None
        for _look in play_round(keyer, croupier, random):
            screen = keyer.screen
            dealer.read(screen.pays, table.shown.step)
            if screen.pays != checked:
                assert_painted_truly(board, screen)
                checked = screen.pays
                assert due_on_the_felt(board.felt) == due_in(screen)
            board.show_views(screen.felt, screen.pays)
            assert frames(board) == places
        nets = Counter()
        for (box, _hand, position, _kind), amount in dealer.moved.items():
            nets[f"{box}-{position}"] += amount
        right = {} if table.shown.result.void else chips_moved(table.shown.state)[0]
        assert nets == Counter(right)
        assert Keypad(keyer.resumed()).screen().pays == keyer.screen.pays
        table.play(c.Bet(1, 1, "1-1", 99_00 - _round * 100))
        assert_painted_truly(board, keyer.screen)
        assert (due_on_the_felt(board.felt), frames(board)) == ((0, 0), places)
        assert due_in(keyer.screen) == (0, 0)
        assert [line.action for line in keyer.screen.pays.by_wager] == [
            one.action for one in checked.by_wager
        ]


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
    for keys in (deal, rest, ".8+"):  # the void corrects 135 wagers at once
        assert_painted_truly(board, keyer.key(keys).screen)
        assert due_on_the_felt(board.felt) == due_in(keyer.screen)


@pytest.mark.parametrize("game", ["vingt-et-un", "french"])
def test_a_round_games_list_is_whole_and_no_seat_moves(board, game):
    dress(board, *LOOKS[1])
    practice = RoundPractice(game, "Marta", 10, seed=3)
    places, random = None, Random(1)
    while practice.table.number < 10:
        screen = practice.screen()
        board.show_views(screen.felt, screen.pays, screen.last_entry)
        assert_legible(board.felt, LEAST_LEGIBLE)
        painted = []
        for _page in board.pay_panel.pages:
            assert_legible(board.pay_panel, theme.px(SMALL_TEXT) * 3 // 4)
            painted += texts(board.pay_panel)
            board.pay_panel.turn_page()
        assert all(line.action in " ".join(painted) for line in screen.pays.by_wager)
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
        places.append([(x + w // 2, y + h // 2) for x, y, w, h in frames(board)[1]])
    assert len(keypad.table.seated()) == 6
    assert places == places[:1] * 6


def test_what_is_due_on_an_ordinary_table_is_larger_than_what_is_done(board):
    dress(board, *LOOKS[0])
    bets = "".join(f"{place}25=" for place in ("1", "1+", "2", "3", "4", "4+", "4++", "5", "6", "6+", "7"))
    keyer = Keyer().key(f"{bets} 1*5= 7*5= = 1970805 0 0905006 === 0= == +9= 9")
    assert_painted_truly(board, keyer.screen)
    due, done = (
        {one.size for group in section.groups for one in group if amount_of(one.text)}
        for section in read_list(board.pay_panel).values()
    )
    assert min(due) >= 15 > max(done)
    assert len(board.pay_panel.pages) == 1


@pytest.mark.parametrize("look", LOOKS, ids=lambda look: look[0])
def test_a_name_too_long_for_its_row_is_cut_short_and_not_left_out(board, look):
    dress(board, *look)
    keyer = three().key("1 25= 1*5= 2 25= 3 25= 4 25= = 83 9 9 9 7 82 9 9 9 = = = = 0")
    name = "Maria Antonietta De Santis Castelvecchio di Montefalcone"
    screen = Keypad(keyer.table, lambda _bettor: name).screen()
    board.show_views(screen.felt, screen.pays)
    groups = [group for section in read_list(board.pay_panel).values() for group in section.groups]
    assert len(groups) == 5
    assert all(any(one.text.startswith("Maria A") for one in group) for group in groups)
    assert max(len({one.area.y + one.area.h // 2 for one in group}) for group in groups) <= 3


def test_a_long_list_turns_by_star_page_down_or_touch_and_star_still_redoes(qtbot):
    keyer = Keyer(boxes="9", bettors_per_box="5", decks="8", maximum_applies_to="bettor")
    seat_everyone(keyer.table, Random(1), 1)
    console = Console(keyer.key(f"={'1' * 9}9{'0' * 9}").keypad)
    qtbot.addWidget(console)
    console.resize(1366, 716)
    console.show()
    panel, entries = console.board.pay_panel, len(keyer.events)
    count = len(panel.pages)
    assert count > 1
    qtbot.keyClick(console, "*")
    assert panel.page == 1
    qtbot.keyClick(console, Qt.Key.Key_PageDown)
    assert panel.page == 2 % count
    tap(panel, panel.parts[-1].taps[0][1])
    assert (panel.page, len(keyer.events)) == (3 % count, entries)
    qtbot.keyClick(console, Qt.Key.Key_Enter)
    qtbot.keyClick(console, "-")
    assert len(panel.pages) > 1
    qtbot.keyClick(console, "*")
    assert (panel.page, console.showing.last_entry[:6]) == (0, "Redone")


def test_a_blackjack_that_waits_is_not_dimmed_like_what_is_done(board):
    dress(board, *LOOKS[0])
    assert_painted_truly(board, Keyer().key("1 10= 1*5= 2 10= = 1 5 0 0 6 = 2").screen)
    for canvas in (board.felt, board.pay_panel):
        inks = {one.text.lstrip("◷✓★ "): one.ink for part in canvas.parts for one in written(part)}
        assert inks["Waits"] != inks["Paid 90"]


@pytest.mark.parametrize("look", LOOKS, ids=lambda look: look[0])
def test_three_side_bets_for_everyone_at_a_full_table_stay_legible(board, look):
    dress(board, *look)
    keyer = three()
    for box in range(1, 8):
        for position in range(3):
            keyer.key("".join(f"{box}{'+' * position}{bet}=" for bet in ("25", "*5", "**12.5", "***20")))
    for keys in ("", "= 83 013 54 12 93 001 71 73  82 021 53 032 63 002 71", "/ 3 = 0 = = = = 5 = = = 9 9"):
        assert_painted_truly(board, keyer.key(keys).screen)
        assert not [one.text for part in board.felt.parts for one in written(part) if RUN_ON.search(one.text)]
