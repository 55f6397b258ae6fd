"""A trial's pictures, among the steps of a round."""

from tablemgr.reports.document import Pictures
from tablemgr.reports.requests import Evidence
from tablemgr.review.replay import of_round
from tablemgr.review.round_pictures import pictured_cards
from tests.review.trialling import Trial, jpeg


def pictured(pit, shift, number):
    """Each picture's title, and the last command at its step."""
    replay = of_round(pit.books, shift.id, number)
    frames = [(each.title, replay.frames[each.frame]) for each in pictured_cards(pit.books, replay)]
    assert not any(frame.undone for _title, frame in frames)
    return [(title, frame.step.event.commands[0].card) for title, frame in frames]


def test_each_stands_at_the_step_that_keyed_its_card_though_the_keyer_lags_and_undoes(pit, shift):
    trial = Trial(pit, shift).key("1 20=")
    for _round in range(12):
        trial.show("Kh 7c 9d Js").key("= 0 7 9 = 0")
    trial.show("Qs ! 6d 3c 8h").key("= 0 5 - 9 9 = 8").show("Kh 7c 9d Js").key("= 0 7 9 = 0")
    assert pictured(pit, shift, 13) == [
        ("On trial, read as Q♠", "X"),
        ("On trial, declined, and keyed as 9", "9"),
        ("On trial, read as 6♦ but keyed as 9", "9"),
        ("On trial, read as 3♣ but not keyed", "9"),
        ("On trial, read as 8♥", "8"),
    ]
    document = Evidence(shift.id, 13).document(pit.books)
    (block,) = (block for block in document.blocks if isinstance(block, Pictures))
    assert [each.jpeg for each in block.pictures] == [jpeg()] * 5
    assert "the keypad is the record" in repr(document)


def test_a_round_in_play_shows_none(pit, shift):
    Trial(pit, shift).key("1 20=").show("Kh 7c 9d").key("= 0 7")
    assert pictured(pit, shift, 1) == []
