from datetime import UTC, datetime, time, timedelta

import pytest
from msgspec.structs import replace

from tablemgr.errors import Refusal
from tablemgr.pit.access import NeedsApproval
from tablemgr.pit.gateway import Pit
from tablemgr.reports import lookup
from tablemgr.review.export import shift_in_notation
from tablemgr.review.verification import verify
from tablemgr.store import books_only, ratings
from tablemgr.store.text.exceptions import exception_text
from tablemgr.store.text.timeline import timeline
from tests.pit.helpers import OPENER, PIN, WIN, chips_for, deal, table_id


def open_books_only(pit, game="roulette"):
    return pit.open_shift(pit.set_books_only(table_id(pit), game).id, OPENER)


def close_on(shift, amount):
    shift.float.count_closer(chips_for(amount))
    return shift.close()


def exceptions(pit, shift):
    return [exception_text(row, pit.books) for row in pit.books.exceptions(shift.id)]


@pytest.fixture
def wheel(pit):
    return open_books_only(pit)


@pytest.fixture
def anna(pit):
    return pit.players.add("Anna").id


def test_it_has_no_expected_float_and_so_no_variance_exception_or_fill_warning(pit, wheel):
    wheel.float.buy_in(3000_00)
    assert (wheel.float.expected(), wheel.float.fill_due()) == (None, False)
    close_on(wheel, 500_00)
    assert pit.books.account(wheel.id).variance is None
    assert exceptions(pit, wheel) == []
    assert [each.detail for each in timeline(pit.books, wheel.id) if each.title == "Closer"] == [""]


def test_whatever_needs_rounds_or_rules_is_refused(pit, wheel):
    for action in (
        lambda: deal(wheel, WIN, {1: 10_00}),
        lambda: wheel.not_keyed(1),
        wheel.call_supervisor,
        lambda: shift_in_notation(pit.books, wheel.id),
        lambda: lookup.table(pit.books, None),
    ):
        with pytest.raises(Refusal, match="books only"):
            action()
    close_on(wheel, 500_00)
    with pytest.raises(Refusal, match="no win by wagers"):
        pit.closed_shifts.amend(wheel.id, "game", 5_00, "A guess")
    assert pit.books.last_round(wheel.id) == 0


def test_an_opener_keyed_late_is_taken_as_counted_and_a_missing_one_is_an_exception(pit):
    first = pit.open_shift(pit.set_books_only(table_id(pit), "baccarat").id)
    close_on(first, 500_00)
    assert exceptions(pit, first) == [
        "The shift was closed with no opener counted, so it has no over or short"
    ]
    second = pit.open_shift(table_id(pit))
    second.float.buy_in(200_00)
    second.float.count_opener(chips_for(500_00))
    assert pit.books.account(second.id).opener == 500_00


@pytest.mark.parametrize(("drop", "flagged"), [(9000_00, False), (400_00, True)])
def test_a_drop_is_an_exception_only_below_the_buy_ins_that_were_keyed(pit, wheel, drop, flagged):
    wheel.float.buy_in(500_00)
    close_on(wheel, 500_00)
    pit.closed_shifts.count_drop(wheel.id, drop)
    assert bool(exceptions(pit, wheel)) is flagged


def test_a_table_changes_between_shifts_and_its_float_carries_on(pit, shift):
    deal(shift, WIN, {1: 20_00})
    with pytest.raises(Refusal, match="has a shift open"):
        pit.set_books_only(shift.table_id, "blackjack")
    close_on(shift, 3530_00)
    assert not pit.books.uses_books_only
    pit.set_books_only(shift.table_id, "blackjack")
    unkeyed = pit.open_shift(shift.table_id, continuing=True)
    assert (unkeyed.books_only, pit.books.account(unkeyed.id).opener) == (True, 3530_00)
    close_on(unkeyed, 3000_00)
    pit.set_books_only(shift.table_id, "")
    keyed = pit.open_shift(shift.table_id, continuing=True)
    deal(keyed, "A 9 K s", {2: 20_00})
    assert keyed.float.expected() == 2970_00
    assert verify(pit.books).finding is None


def test_a_dealer_cannot_escape_the_expected_float_alone(crew):
    crew.be(crew.manager)
    table = crew.pit.add_table("BJ 2", crew.shift.table.terms)
    crew.be(crew.dealer)
    with pytest.raises(NeedsApproval):
        crew.pit.set_books_only(table.id, "blackjack")
    with crew.signed_by(crew.supervisor):
        crew.pit.set_books_only(table.id, "blackjack")
    listed = crew.pit.books.exceptions()[-1]
    assert exception_text(listed, crew.pit.books) == "BJ 2 is now books only: Blackjack"


@pytest.mark.parametrize(
    ("typed", "title"), [(" ROULETTE ", "Roulette"), ("french", "french"), ("Dés", "Dés")]
)
def test_a_game_is_shown_as_the_house_named_it(typed, title):
    assert books_only.game_title(books_only.stored_game(typed)) == title


def test_ending_a_rating_or_changing_an_open_ones_bet_is_routine_and_a_mend_is_listed(
    pit, wheel, anna, clock
):
    rating = pit.ratings.begin(wheel.id, anna, 25_00)
    clock.advance(minutes=90, seconds=40)
    pit.ratings.change(rating.id, replace(rating.play, average_bet=40_00))
    rating = pit.ratings.end(rating.id)
    assert (rating.seconds, rating.average_bet, exceptions(pit, wheel)) == (5400, 40_00, [])
    pit.ratings.change(rating.id, replace(rating.play, player=pit.players.add("Bruno").id))
    pit.ratings.void(rating.id, "Another table")
    assert exceptions(pit, wheel) == [
        "Mended: Anna, 20:00 to 21:30, average bet €40 → Bruno, 20:00 to 21:30, average bet €40",
        "Void: Bruno, 20:00 to 21:30, average bet €40",
    ]
    assert (pit.books.waiting_count(), ratings.add_up(ratings.of_shift(pit.books, wheel.id))) == (
        0,
        (None, None),
    )


def test_a_rating_that_cannot_be_true_is_refused(pit, wheel, anna, clock):
    start = clock.now
    clock.advance(hours=1)

    def rate(first, last=None, bet=10_00):
        times = (None if each is None else start + timedelta(minutes=each) for each in (first, last))
        return pit.ratings.begin(wheel.id, anna, bet, *times)

    rate(10, 20)
    for details, cause in (
        ((-1,), "from 20:00 to 21:00"),
        ((30, 61), "from 20:00 to 21:00"),
        ((40, 30), "before the time in"),
        ((19, 30), "Anna is already rated"),
        ((5,), "Anna is already rated"),
        ((30, 40, 0), "amount must be"),
    ):
        with pytest.raises(Refusal, match=cause):
            rate(*details)
    rate(20, 50, 50_00)
    assert ratings.add_up(ratings.of_player(pit.books, anna)) == (2400, 40_00)


def test_the_close_ends_open_ratings_and_a_hand_over_begins_them_again(pit, wheel, anna, clock):
    pit.ratings.begin(wheel.id, anna, 25_00)
    pit.ratings.void(pit.ratings.begin(wheel.id, pit.players.add("Bruno").id, 5_00).id, "Not him")
    clock.advance(hours=2)
    close_on(wheel, 500_00)
    pit.open_shift(wheel.table_id, continuing=True)
    pit.close()
    with Pit.open(pit.path, clock) as again:
        following = again.shift_at(wheel.table_id)
        ended, carried = ratings.of_player(again.books, anna)
        assert (ended.seconds, ended.ended_by_close) == (7200, True)
        assert ratings.at_the_table(again.books, following.id) == [carried]
        assert (carried.time_in, carried.average_bet) == (clock.now, 25_00)


def test_after_the_close_only_a_supervisor_adds_or_mends_and_it_is_listed(pit, wheel, anna, clock):
    start, dealer = clock.now, pit.staff.add("Dina", "dealer", PIN)
    clock.advance(hours=1)
    close_on(wheel, 500_00)
    late = pit.ratings.begin(wheel.id, anna, 25_00, start)
    assert exceptions(pit, wheel) == ["Added after the close: Anna, from 20:00, average bet €25"]
    pit.access.sign_in(dealer.id, PIN)
    with pytest.raises(Refusal, match="supervisor"):
        pit.ratings.change(late.id, replace(late.play, average_bet=900_00))


def test_a_typed_time_falls_within_a_shift_that_runs_past_midnight(pit, wheel):
    now = datetime(2026, 3, 15, 1, 0, tzinfo=UTC)
    moments = [ratings.moment_in(pit.house, wheel.row, each, now) for each in (time(23, 30), time(0, 30))]
    assert moments == [datetime(2026, 3, 14, hour, 30, tzinfo=UTC) for hour in (22, 23)]
