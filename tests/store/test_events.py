"""Every list of events is whole. The entries come from the house that tests/formats/make.py makes."""

import re
from collections import Counter
from typing import get_args

import pytest

from tablemgr.games import game
from tablemgr.journal import chain
from tablemgr.overview import unsent
from tablemgr.pit.gateway import Pit
from tablemgr.play.events import AnyRoundEvent, RoundEvent
from tablemgr.server import corrections
from tablemgr.store import events, membership, projection
from tablemgr.store.entries import cite, read
from tablemgr.store.text import exceptions, timeline, words
from tests.formats import make, stored
from tests.postgres import STATION

GROUPS = (events.ShiftEvent, events.FloatEvent, events.DeskEvent, events.PeopleEvent, events.HouseEvent)
WORDING = game("blackjack").wording


class Forgotten(events.PitEvent, frozen=True, tag="test.forgotten"):
    pass


def subclasses(base):
    return {each for child in base.__subclasses__() for each in {child, *subclasses(child)}}


# Each dispatch, with the events that reach it.
DISPATCHES = {
    "exception kind": (events.AnyEvent, lambda books, entry: events.exception_kind(entry.event)),
    "exception text": (events.AnyEvent, lambda books, entry: exceptions._event_text(entry.event, books)),
    "timeline": (
        events.AnyEvent,
        lambda books, entry: timeline._of_entry(entry, {cite(entry): None}, books),
    ),
    "set aside": (
        events.TableEvent | events.DeskEvent,
        lambda books, entry: unsent._text_and_amount(entry.event, WORDING),
    ),
    "offline": (
        events.HouseEvent | events.PeopleEvent,
        lambda books, entry: membership._offline_refusal(entry.event),
    ),
    "server's rows": (
        events.PeopleEvent,
        lambda books, entry: corrections.change_row(None, entry.event, {}),
    ),
}


@pytest.fixture(scope="module")
def books(tmp_path_factory, postgres, set_up_database):
    server = postgres.address(postgres.new_database(set_up_database), STATION)
    with Pit.open(make.whole_house(tmp_path_factory.mktemp("house"), server)) as pit:
        yield pit.books


@pytest.fixture(scope="module")
def entries(books):
    return [read(entry, books.database.path) for entry in chain.everything(books.database)]


def test_every_event_is_in_exactly_one_group():
    defined = (subclasses(events.PitEvent) | subclasses(RoundEvent)) - {events.Revised, Forgotten}
    grouped = Counter(kind for group in (AnyRoundEvent, *GROUPS) for kind in get_args(group))
    assert grouped == Counter(defined) == Counter(get_args(events.AnyEvent))


def test_the_house_has_every_kind_of_entry_and_command(books):
    text = " ".join(entry.payload for entry in chain.everything(books.database))
    found = set(re.findall(r'"(?:type|do)":"([^"]+)"', text))
    assert stored.tags() - found == set(), "add them to tests/formats/make.py"


def test_only_the_tables_and_the_desks_events_belong_to_a_shift(entries):
    in_a_shift = {type(entry.event) for entry in entries if entry.shift}
    assert in_a_shift <= set(get_args(events.TableEvent | events.DeskEvent))


@pytest.mark.parametrize("name", DISPATCHES)
def test_a_dispatch_handles_every_event_that_reaches_it_and_no_unknown_one(name, books, entries):
    group, dispatch = DISPATCHES[name]
    reaching = [entry for entry in entries if isinstance(entry.event, group)]
    assert {type(entry.event) for entry in reaching} == set(get_args(group))
    for entry in reaching:
        dispatch(books, entry)
    with pytest.raises((AssertionError, KeyError), match="Forgotten"):
        dispatch(books, reaching[0]._replace(event=Forgotten()))


@pytest.mark.parametrize("group", ["", "ShiftEvent", "FloatEvent", "DeskEvent", "HouseEvent"])
def test_the_projection_refuses_an_event_that_it_has_no_case_for(books, monkeypatch, group):
    if group:
        monkeypatch.setattr(events, group, getattr(events, group) | Forgotten)
    with pytest.raises(AssertionError, match="Forgotten"):
        projection.apply(books.database, next(chain.everything(books.database)), Forgotten())


def test_every_kind_of_exception_has_a_title(entries):
    kinds = {events.exception_kind(entry.event) for entry in entries} - {""}
    assert kinds | set(events.LISTED_ONLY) <= words.EXCEPTION_KINDS.keys()
