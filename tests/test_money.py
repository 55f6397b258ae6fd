import pytest
from hypothesis import given
from hypothesis import strategies as st

from tablemgr import i18n, money
from tablemgr.errors import Unreadable


@pytest.mark.parametrize(
    ("text", "cents"),
    [("12", 1200), ("12.5", 1250), ("12.50", 1250), ("12,50", 1250), (" 0,05 ", 5), ("007", 700)],
)
def test_amounts_read_the_same_in_any_locale(text, cents):
    assert money.read_amount(text) == cents


@pytest.mark.parametrize(
    ("text", "cause"),
    [
        ("1.000", "ambiguous"),
        ("12,500", "ambiguous"),
        ("0.125", "two decimals"),
        ("1,000.50", "not an amount"),
        ("-5", "not an amount"),
        ("1e3", "not an amount"),
        ("١٢", "not an amount"),
        ("", "not an amount"),
        ("100000000000.01", "at most 100,000,000,000"),
        pytest.param("9" * 100_000, "at most 100,000,000,000", id="endless"),
    ],
)
def test_a_doubtful_amount_is_refused_with_its_cause(text, cause):
    with pytest.raises(Unreadable, match=cause):
        money.read_amount(text)


@given(st.integers(-money.MAX_AMOUNT, money.MAX_AMOUNT))
def test_written_amounts_read_back(cents):
    assert (
        money.read_signed_amount(money.plain(cents)) == money.read_signed_amount(money.exact(cents)) == cents
    )


def test_amounts_are_shown_in_the_local_style():
    assert [money.show(2000), money.show(-123450), money.figure(500, signed=True)] == [
        "€20",
        "−€1,234.50",
        "+5",
    ]
    with i18n.using(language="it", currency="CHF"):
        assert money.show(1234550) == "12.345,50\xa0CHF"


def test_winnings_round_to_a_chip():
    three_to_two = money.read_ratio("3:2")
    assert [three_to_two.of(1250, 50, way) for way in ("up", "down")] == [1900, 1850]
    assert three_to_two.of(1000, 50, "up") == 1500


def test_chips_are_cut_highest_first_and_put_back_when_they_must_be():
    assert money.cut_text(9000, money.USUAL_CHIPS) == "3×25 + 10 + 5"
    assert money.cut_text(3000, (2500, 1000)) == "3×10"
    assert money.cut(1250, (500, 100)) is None


@pytest.mark.parametrize("currency", ["JPY", "KRW", "VND"])
def test_a_currency_without_a_minor_unit_has_no_decimals_unless_there_is_a_fraction(currency):
    with i18n.using(currency=currency):
        assert [money.figure(each, cents=True) for each in (5000_00, 5000_50)] == ["5,000", "5,000.50"]


def test_large_amounts_are_cut_exactly():
    chips = (25_000_00, 100_000_00, 10_000_000_00)
    assert money.cut_text(99_999_975_000_00, chips) == "9999×10,000,000 + 99×100,000 + 3×25,000"
