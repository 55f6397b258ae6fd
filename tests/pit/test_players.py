from random import Random

import pytest

from tablemgr.errors import Refusal
from tablemgr.journal import chain
from tests.pit.helpers import WIN, deal


def stored_bytes(pit):
    return b"".join(file.read_bytes() for file in pit.path.parent.glob("records.db*"))


def test_completion_ignores_case_and_accents_and_takes_signs_literally(pit):
    for name, card in [("Antonín Dvořák", "1001"), ("Иван", ""), ("王芳", ""), ("100% <b>R&D", "")]:
        pit.players.add(name, card)
    for typed, found in [
        ("dvor", ["Antonín Dvořák"]),
        ("dv ANT", ["Antonín Dvořák"]),
        ("ив", ["Иван"]),
        ("王", ["王芳"]),
        ("100", ["100% <b>R&D", "Antonín Dvořák"]),
        ("100%", ["100% <b>R&D"]),
        ("_", []),
    ]:
        assert [player.name for player in pit.books.players(typed)] == found


def test_letters_typed_and_taken_back_find_what_a_fresh_search_does(pit):
    random, typed = Random(1), ""
    for turn in range(400):
        if turn % 10 == 0:
            pit.players.add(" ".join("".join(random.choices("ab", k=3)) for _word in range(2)))
        typed = typed[:-2] if random.random() < 0.35 else typed + random.choice("ab ")
        assert pit.players.find(typed, 4) == pit.books.players(typed, limit=4)
        assert pit.players.called(typed) == pit.books.players_called(typed)


def test_a_typed_name_finds_its_player_or_adds_one(pit):
    anna = pit.players.add("Anna", "77")
    assert pit.players.named(" anna ") == pit.players.named("77") == anna
    assert pit.players.named("78").card == "78"
    with pytest.raises(Refusal, match="belongs to Anna"):
        pit.players.add("Bea", "77")
    pit.players.add("Anna")
    with pytest.raises(Refusal, match="More than one"):
        pit.players.named("Anna")


def test_a_name_given_later_covers_earlier_wagers(pit, shift):
    deal(shift, WIN, {1: 10_00})
    assert shift.name_of("box1") is None
    anna = pit.players.add("Ana")
    shift.name_bettor("box1", anna.id)
    assert pit.books.players_of(shift.id) == {"box1": anna}
    pit.players.correct(anna.id, "Anna")
    assert shift.name_of("box1") == "Anna"
    shift.name_bettor("box1", "")
    assert (shift.name_of("box1"), pit.books.players_of(shift.id)) == (None, {})


def test_erasure_leaves_no_trace_of_the_name_and_the_books_intact(pit, shift):
    player = pit.players.add("Zebedee Quill", "55667788")
    shift.name_bettor("box1", player.id)
    deal(shift, WIN, {1: 10_00})
    note = pit.notes.add_note(shift.id, "Zebedee asked about the Bonus", round=1)
    account, seal = pit.books.account(shift.id), pit.books.seal()
    assert b"Zebedee" in stored_bytes(pit)
    pit.players.erase(player.id)
    pit.notes.correct_note(note, "")
    assert not any(trace in stored_bytes(pit) for trace in (b"ebedee", b"55667788"))
    assert pit.books.players_of(shift.id)["box1"].label.startswith("Erased player")
    assert (pit.books.account(shift.id), pit.books.players()) == (account, [])
    assert chain.first_break(pit.books.database) is None
    pit.books.check_seal(seal)
