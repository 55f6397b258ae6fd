"""How a camera on trial compares with the keypad, and how much that shows."""

from collections.abc import Iterator, Sequence
from datetime import date
from decimal import ROUND_CEILING, ROUND_FLOOR, Decimal

from tablemgr import cards
from tablemgr.cards import Card
from tablemgr.errors import Refusal
from tablemgr.i18n import N_, _, labelled
from tablemgr.regions import number_text
from tablemgr.reports import file_names
from tablemgr.reports.days import check_order
from tablemgr.reports.document import (
    Block,
    Coded,
    Column,
    Document,
    Figure,
    FigureLines,
    Heading,
    Headlines,
    Listing,
    Paragraph,
    Picture,
    Pictures,
    Row,
)
from tablemgr.reports.kinds import title_of
from tablemgr.reports.pages.common import days_text, document, notice, review_signatures
from tablemgr.reports.values import time_text, written
from tablemgr.review import camera_trial
from tablemgr.review.camera_trial import CONFIDENCE, FAULTS, ComparedCard, TrialFinding, TrialTally
from tablemgr.store import card_pictures
from tablemgr.store.books import Books

_MOST_PICTURES = 500
_FINDINGS: dict[TrialFinding, str] = {
    "agreed": N_("Read as it was keyed"),
    "different": N_("Read as another card"),
    "declined": N_("Declined, so a dealer would have keyed it"),
    "missed": N_("Keyed, but not seen"),
    "extra": N_("Read, but not keyed"),
    "false_alarm": N_("Declined, with no card keyed for it"),
    "face_down": N_("Face down, so not compared"),
    "unwatched": N_("Keyed with no camera at work, so not compared"),
}


def trial_report(books: Books, first: date | None, last: date | None) -> Document:
    if books.on_server:
        raise Refusal(_("A camera's trial is kept at its own station: make this report there"))
    check_order(first, last)
    compared = camera_trial.compare(books, first, last)
    tally = TrialTally.of(compared)
    shifts = list({each.shift.id: each.shift for each in compared}.values())
    if not shifts and not (first or last):
        raise Refusal(_("No round has yet been finished with a camera on trial at this station"))
    if not shifts:
        raise Refusal(_("No round was finished with a camera on trial at this station on those days"))
    faults = [each for each in compared if each.finding in FAULTS]
    blocks = [
        _headlines(tally),
        notice("limits", limits_text(tally)),
        FigureLines(
            "findings",
            tuple(Figure(key, _(title), tally.findings[key], "number") for key, title in _FINDINGS.items()),
            _("Every card"),
        ),
        *_cautions(compared),
        _listing(faults),
        *_pictures(books, faults),
        review_signatures(),
    ]
    days = [shift.day for shift in shifts]
    tables = ", ".join(dict.fromkeys(shift.table_name for shift in shifts))
    subtitle = f"{tables} · {days_text(min(days), max(days))}"
    title, sealed = title_of("camera"), [shift.id for shift in shifts]
    name = file_names.of_days(title, min(days), max(days))
    return document(books, "camera_trial", title, subtitle, blocks, name=name, shifts=sealed)


def _percent(share: float | Decimal, rounding: str) -> Decimal:
    """Rounded against the camera, so that one fault in many cards never reads as 100%."""
    return (Decimal(share) * 100).quantize(Decimal("0.01"), rounding)


def _share(count: int, tally: TrialTally, rounding: str) -> Decimal | None:
    return _percent(Decimal(count) / tally.compared, rounding) if tally.compared else None


def _fault_limit(tally: TrialTally) -> float:
    return camera_trial.highest_rate(tally.faults, tally.compared + tally.findings["extra"])


def _headlines(tally: TrialTally) -> Headlines:
    agreed = _share(tally.findings["agreed"], tally, ROUND_FLOOR)
    declined = _share(tally.findings["declined"], tally, ROUND_CEILING)
    limit = _percent(_fault_limit(tally), ROUND_CEILING)
    return Headlines(
        "summary",
        (
            Figure("compared", _("Cards compared"), tally.compared, "number"),
            Figure("agreed_percent", _("Agreement"), agreed, "percent"),
            Figure("declined_percent", _("Declined by the camera"), declined, "percent"),
            Figure("disagreements", _("Disagreements"), tally.faults, "number"),
            Figure("highest_rate_percent", _("Error rate could be up to"), limit, "percent"),
        ),
    )


def limits_text(tally: TrialTally) -> str:
    """What error rate so many cards rule out and what they do not, after a warning if any were a video's."""
    if not tally.from_video:
        return _rate_text(tally)
    video = _("Cards that came from a video, and so show nothing about a camera at this table: {count}.")
    return f"{video.format(count=number_text(tally.from_video))} {_rate_text(tally)}"


def _rate_text(tally: TrialTally) -> str:
    if not (tally.compared or tally.faults):
        return _("No card has been compared yet, so this shows nothing about the camera.")
    limit = _fault_limit(tally)
    if limit > 0.5:
        return _("These cards do not show that the camera is right even half of the time.")
    text = _(
        "With {confidence} confidence, these cards rule out an error rate above {rate}. They do not rule out "
        "one wrong, missed or extra card in every {cards}."
    )
    return text.format(
        confidence=written(round(CONFIDENCE * 100), "percent", ""),
        rate=written(_percent(limit, ROUND_CEILING), "percent", ""),
        cards=number_text(int(1 / limit) + 1),
    )


def _cautions(compared: Sequence[ComparedCard]) -> Iterator[Block]:
    agreed = [each.keyed for each in compared if each.finding == "agreed" and each.keyed]
    yield Heading(_("What this does not show"))
    suits = _("Agreements in which no suit was keyed, so that the camera's suit was not checked: {count}.")
    tens = _("Agreements in which any ten, jack, queen or king would have passed: {count}.")
    for key, text, count in (
        ("suits_unchecked", suits, sum(not cards.suit(card) for card in agreed)),
        ("tens_unchecked", tens, sum(cards.rank(card) == cards.TEN_VALUE for card in agreed)),
    ):
        if count:
            yield Paragraph(text.format(count=number_text(count)), key=key, bullet="•")
    slip = _(
        "A disagreement may be the keyer's slip, or a card that the dealer did not show or showed twice. "
        "All are counted against the camera; the pictures tell them apart."
    )
    conditions = _(
        "The rate holds only for the pack, the light and the dealers of this trial, and takes errors to come "
        "one at a time. Rounds in play are left out."
    )
    yield Paragraph(slip, key="slips", bullet="•")
    yield Paragraph(conditions, key="conditions", bullet="•")


def _card(card: Card | None) -> Coded | None:
    if card is None:
        return None
    return Coded(card, cards.name(card) if card == cards.TEN_VALUE else cards.label(card))


def _listing(faults: Sequence[ComparedCard]) -> Listing:
    columns = (
        Column("number", "#", "number"),
        Column("shift", _("Shift"), "number"),
        Column("round", _("Round"), "number"),
        Column("finding", _("What")),
        Column("keyed", _("Keypad")),
        Column("read", _("Camera")),
        Column("seen", _("Time"), "moment"),
    )
    rows: list[Row] = [
        (
            number,
            each.shift.number,
            each.round,
            Coded(each.finding, _(_FINDINGS[each.finding])),
            _card(each.keyed),
            _card(each.sighting.card if each.sighting else None),
            each.sighting.at if each.sighting else None,
        )
        for number, each in enumerate(faults, 1)
    ]
    return Listing("disagreements", _("Disagreements"), columns, rows, empty=_("There were none."))


def _pictures(books: Books, faults: Sequence[ComparedCard]) -> Iterator[Block]:
    seen = [(number, each, each.sighting) for number, each in enumerate(faults, 1) if each.sighting]
    zone, pictures = books.house().zone, []
    for number, each, sighting in seen[-_MOST_PICTURES:]:
        read, keyed = (written(_card(card), "text", zone) for card in (sighting.card, each.keyed))
        title = f"{number} · {labelled(_('Camera'), read)}"
        caption = f"{labelled(_('Keypad'), keyed)}\n{time_text(sighting.at, zone, dated=True)}"
        pictures.append(Picture(title, caption, *card_pictures.find(books, sighting.picture)))
    yield Pictures(_("What the camera saw"), pictures)
    if len(seen) > _MOST_PICTURES:
        text = _("Only the last {count} pictures are shown. Choose fewer days to see the others.")
        yield Paragraph(text.format(count=_MOST_PICTURES), "note")
