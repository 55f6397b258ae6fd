"""Keying speed: a whole round, with its bet changes, and sometimes a slip to put right."""

from contextlib import suppress

from tablemgr import cards
from tablemgr.errors import Refusal
from tablemgr.games import commands as c
from tablemgr.training.blackjack.keying import Keying, KeyingSlip
from tablemgr.training.blackjack.situations import NoSuchSituation, Situation

ROUNDS = ("bet-changes", "undo", "mend")


def keying(situation: Situation, kind: str) -> list[Keying]:
    *boxes, spare = situation.boxes(4)
    situation.crowd(boxes or [spare], behind=0.25)
    start, placed = situation.state, len(situation.script)
    if kind == "bet-changes":
        _change_bets(situation, boxes or [spare], spare)
    situation.deal({})
    dealt = len(situation.script) - placed
    if situation.state.phase == "insurance":
        with suppress(Refusal):
            situation.do(c.Insure(*situation.random.choice(list(situation.state.bets))))
    situation.play_out()
    script = situation.script[placed:]
    if kind == "bet-changes":
        return [Keying(situation.room, start, script)]
    # The slip is in the deal, where a wrong card changes nothing about the keys that follow it.
    index = situation.random.randint(1, dealt - (1 if kind == "undo" else 2))
    right = script[index]
    assert isinstance(right, c.Deal)
    # No other card in the deal looks like the wrong one, so there is no doubt which to mend.
    seen = {cards.value(command.card) for command in script[:dealt] if isinstance(command, c.Deal)}
    wrong = situation.card(situation.random.choice([value for value in range(2, 10) if value not in seen]))
    if kind == "mend" and cards.value(right.card) in (1, 10):
        raise NoSuchSituation
    slip = KeyingSlip(index, wrong, index + 1 if kind == "undo" else dealt)
    return [Keying(situation.room, start, script, slip)]


def _change_bets(situation: Situation, boxes: list[int], spare: int) -> None:
    first, last = situation.state.bets[boxes[0], 1], situation.state.bets_on(boxes[-1])[-1]
    stake = situation.room.usual_stake(situation.random)
    changes: list[c.AnyCommand] = [situation.newcomer(spare, situation.room.usual_stake(situation.random))]
    if stake != first.amount:
        changes.append(c.Bet(first.box, 1, first.bettor, stake))
    if last is not first and situation.random.random() < 0.5:
        changes.append(c.Bet(last.box, last.position, last.bettor, 0))
    elif not last.side_bets:
        changes.append(situation.side_bet(last.box, last.position))
    for change in changes:
        with suppress(Refusal):
            situation.do(change)
