"""The evidence on one round: its cases, cards, wagers, timeline and rules."""

from collections.abc import Callable, Iterator, Mapping
from functools import cache
from typing import NamedTuple

from tablemgr import cards
from tablemgr.games.commands import DEALER, Spot
from tablemgr.i18n import _
from tablemgr.play.keyed_round import KeyedRound
from tablemgr.regions import day_text
from tablemgr.reports import file_names
from tablemgr.reports.document import (
    Block,
    Coded,
    Column,
    Document,
    Facts,
    Figure,
    Hands,
    Heading,
    Kind,
    Listing,
    PageBreak,
    Paragraph,
    Picture,
    Pictures,
    Signatures,
)
from tablemgr.reports.pages.common import document, notice, signer_columns
from tablemgr.reports.pages.rule_card import rule_points
from tablemgr.reports.values import time_text
from tablemgr.review import players_copy, round_pictures
from tablemgr.review import words as case_words
from tablemgr.review.replay import Replay, movement_text, of_history
from tablemgr.store import casebook
from tablemgr.store.books import Books
from tablemgr.store.casebook import RoundHistory
from tablemgr.store.rows import Case
from tablemgr.store.text import words


class _Copy(NamedTuple):
    """What one copy of the evidence may say."""

    own: frozenset[str]
    """The bettors whom it is for. Empty in the house's copy, which has everything."""
    staff: Mapping[str, str]
    signers: Mapping[str, str]
    note: Callable[[str], str]

    def has(self, bettor: str) -> bool:
        return not self.own or bettor in self.own


def _copy(books: Books, history: RoundHistory, bettor: str) -> _Copy:
    if not bettor:
        return _Copy(frozenset(), books.staff_names(), books.signing_names(), books.note)
    roles = books.roles_at(history.key_entries[-1].at)
    staff = {each.id: _(words.ROLES[roles.get(each.id, each.role)]) for each in books.staff()}
    without_names = players_copy.name_remover(books, history, bettor)
    own = players_copy.own_bettors(books, history, bettor)
    return _Copy(own, staff, {}, lambda note: without_names(books.note(note)))


def evidence(books: Books, shift_id: str, number: int, bettor: str = "") -> Document:
    """The house's copy or, with a bettor, that player's."""
    history = casebook.history(books, shift_id, number)
    copy = _copy(books, history, bettor)
    sealed = list({shift_id, *(movement.shift for movement in history.movements)})
    if copy.own:
        history = players_copy.own_history(history, copy.own)
    names = cache(lambda each: books.bettor_name(each) if copy.has(each) else None)
    shift, ruled = history.shift, [case for case in history.cases if case.ruling]
    signers = (
        (_("Player"), ""),
        (_("Dealer"), copy.signers.get(history.dealer, "")),
        (_("Supervisor"), copy.signers.get(case_words.approver_of(ruled[-1]), "") if ruled else ""),
    )
    cases = [case for case in history.cases if not case.bettor or copy.has(case.bettor)]
    left_out = _(
        "Player’s copy: {who}. It leaves out other people’s names and the staff’s notes, which are in the"
        " house’s copy."
    )
    with cards.in_words():
        replay = of_history(books, history, names, copy.staff)
        blocks = [
            *([Paragraph(left_out.format(who=replay.who(bettor)), key="players_copy")] if copy.own else []),
            _facts(copy, replay, history),
            *(block for case in cases for block in _case(books, copy, replay, history, case)),
            *_settlement(copy, replay, replay.original, "wagers", _("The round as recorded")),
            *(
                _settlement(copy, replay, replay.standing, "corrected", _("The round as corrected"))
                if replay.corrected
                else ()
            ),
            *_payments(copy, replay, history),
            Signatures(signers),
            _timeline(books, replay),
            *_reader(books, copy, replay, history),
            *_pictures(books, replay),
        ]
    blocks += _rules(replay.original)
    subtitle = _("{table}, shift {shift}, round {number} · {day}").format(
        table=shift.table_name, shift=shift.number, number=number, day=day_text(shift.day, "full")
    )
    in_play = replay.original.result is None
    return document(
        books,
        "evidence",
        _("Evidence on a round"),
        subtitle,
        blocks,
        name=f"{file_names.of_round(shift, number)} {replay.who(bettor) if copy.own else ''}",
        stamp=_("In play") if in_play else _("Corrected") if replay.corrected else "",
        shifts=sealed,
    )


def _facts(copy: _Copy, replay: Replay, history: RoundHistory) -> Block:
    game, terms = replay.original.game, replay.original.opening.terms
    limits = _("{minimum} to {maximum}").format(
        minimum=game.amount(terms.minimum), maximum=game.amount(terms.maximum)
    )
    return Facts(
        "round",
        (
            Figure("game", _("Game"), Coded(game.name, _(game.title)), "text"),
            Figure("limits", _("Limits"), limits, "text"),
            *([] if copy.own else [Figure("dealer", _("Dealt by"), copy.staff.get(history.dealer), "text")]),
            Figure("started", _("First card"), history.started_at, "moment"),
        ),
    )


def _case(books: Books, copy: _Copy, replay: Replay, history: RoundHistory, case: Case) -> Iterator[Block]:
    names, zone, key = copy.staff, books.house().zone, f"case_{case.number}"
    yield Facts(
        key,
        (
            Figure("claimant", _("Raised by"), replay.who(case.bettor) if case.bettor else None, "text"),
            Figure("opened", _("Opened"), case.at, "moment"),
            Figure("status", _("Status"), Coded(case.status, _(words.CASE_STATUSES[case.status])), "text"),
            Figure("surveillance", _("Surveillance reference"), copy.note(case.footage) or None, "text"),
        ),
        _("Case {number}").format(number=case.number),
    )
    yield Paragraph(_("Claim: {text}").format(text=copy.note(case.note)), key=f"{key}_claim")
    for index, note in enumerate(case_words.case_notes(books, history, case), 1):
        text = _("Note by {name}, {time}: {text}")
        when = time_text(note.at, zone, dated=True)
        yield Paragraph(text.format(name=note.who, time=when, text=note.text), key=f"{key}_note_{index}")
    if case.ruled_at:
        text = _("Ruling. {ruling}.\nReason: {reason}\nRuled by {name}, {time}.").format(
            ruling=case_words.outcome(case),
            reason=copy.note(case.ruling_note),
            name=names.get(case_words.approver_of(case), ""),
            time=time_text(case.ruled_at, zone, dated=True),
        )
        yield notice(f"{key}_ruling", text)


def _settlement(copy: _Copy, replay: Replay, keyed: KeyedRound, key: str, title: str) -> Iterator[Block]:
    game, hands = keyed.game, [hand for hand in keyed.result_so_far.hands if hand.cards]
    split = {hand.box for hand in hands if hand.hand > 1}
    yield Hands(
        title,
        [
            (
                game.spot_name(Spot(hand.box, hand.hand), several=hand.box in split),
                hand.cards,
                _("Total {total}").format(total=hand.total) if hand.total else "",
            )
            for hand in sorted(hands, key=lambda hand: hand.box == DEALER.box)
        ],
    )
    if any(cards.rank(card) == cards.TEN_VALUE for hand in hands for card in hand.cards):
        yield Paragraph(_("A ten may stand for a jack, queen or king: only its value was keyed."), "note")
    stake, net = _kinds(game.house_banked)
    columns = (
        Column("place", _("Hand")),
        Column("bettor", _("Bettor")),
        Column("kind", _("Wager")),
        Column("stake", _("Stake"), stake),
        Column("due", _("Due"), net),
        Column("explanation", _("Why")),
    )
    rows = [
        (line.place, line.who, line.kind, line.wager.stake, line.wager.net, _capitalised(line.sentence))
        for line in replay.lines(keyed)
        if copy.has(line.wager.bettor) or copy.has(keyed.result_so_far.bank)
    ]
    yield Listing(key, "", columns, rows)


def _capitalised(text: str) -> str:
    """A sentence may start with a card's name."""
    return text[:1].upper() + text[1:]


def _kinds(in_money: bool) -> tuple[Kind, Kind]:
    return ("money", "result") if in_money else ("counters", "counters")


def _payments(copy: _Copy, replay: Replay, history: RoundHistory) -> Iterator[Block]:
    names = copy.staff
    columns = (
        Column("time", _("Recorded"), "moment"),
        Column("text", _("What")),
        Column("amount", _("To the bettor"), "result"),
        *signer_columns(),
    )
    rows = [
        (
            each.at,
            movement_text(replay, each),
            each.amount,
            names.get(each.keyed_by),
            names.get(each.approver),
        )
        for each in history.movements
    ]
    yield Listing("payments", _("Mispays and later payments, as reported"), columns, rows)
    for index, (bettor, amount) in enumerate(history.owed().items(), 1):
        yield notice(f"owed_{index}", case_words.owed_text(replay.who(bettor), amount) + ".")
    if disagreement := replay.disagreement():
        yield notice("disagreement", disagreement)
    text = _(
        "This record shows what was keyed and what was due. It does not show what was paid: tablemgr does not"
        " see the chips. A mispay appears only if somebody reported it."
    )
    yield notice("due_not_seen", text)


def _timeline(books: Books, replay: Replay) -> Listing:
    house = books.house()
    first = next(house.local(frame.at).date() for frame in replay.frames if frame.at)
    rows = []
    for frame in replay.frames:
        assert frame.at is not None
        local = house.local(frame.at)
        day = "" if local.date() == first else f"{day_text(local.date())} "
        rows.append(
            (Coded(local.isoformat(), f"{day}{local:%H:%M:%S}"), _capitalised(frame.label), frame.who)
        )
    columns = (Column("time", _("Time")), Column("entry", _("Entry")), Column("keyed_by", _("Keyed by")))
    return Listing("timeline", _("Timeline, undone entries included"), columns, rows)


def _reader(books: Books, copy: _Copy, replay: Replay, history: RoundHistory) -> Iterator[Block]:
    """How the card reader was last set up, if it gave any of the round's cards."""
    sources = {origin.source for command in replay.original.script for origin in command.origins}
    last_key = books.round_entries(history.shift.id, replay.original.number)[-1].at
    if sources - {"keypad"} and (found := books.reader_at(history.shift.table_id, last_key)):
        entry, event = found
        text = _("The card reader, as recorded on {time} with {name} signed in. {setup}.").format(
            time=time_text(entry.at, books.house().zone, dated=True),
            name=copy.staff.get(entry.keyed_by, ""),
            setup=words.reader_text(event),
        )
        yield Paragraph(text, "note", key="reader")


def _pictures(books: Books, replay: Replay) -> Iterator[Block]:
    house, pictures = books.house(), []
    pictured = [each for each in round_pictures.pictured_cards(books, replay) if each.is_last]
    for each in pictured:
        frame = replay.frames[each.frame]
        time = f"{house.local(frame.at):%H:%M:%S} " if frame.at else ""
        pictures.append(Picture(each.title, time + frame.text, *each.find(books)))
    if pictures:
        yield Pictures(_("What the camera saw"), pictures)
        text = _("The pictures are kept outside the sealed record, so the seal does not vouch for them.")
        yield Paragraph(text, "note", key="pictures_unsealed")
    if any(each.is_trial for each in pictured):
        text = _(
            "The camera was on trial, so the keypad is the record. Each picture was matched to a keyed card "
            "afterwards, by their order."
        )
        yield Paragraph(text, "note", key="pictures_on_trial")


def _rules(keyed: KeyedRound) -> Iterator[Block]:
    yield PageBreak()
    yield Heading(_("The rules in force for this round"))
    yield from rule_points(keyed.opening.terms)
    if any(point.assumed for point in keyed.game.rule_points(keyed.opening.terms)):
        yield Paragraph(
            _("† The published rules leave this point open. This is how the table was set."), "note"
        )
