"""A round to step through, from the books or from a notation file."""

from collections.abc import Iterator, Mapping, Sequence
from datetime import datetime
from functools import cache

from msgspec.structs import replace

from tablemgr import games
from tablemgr.cards import Card
from tablemgr.errors import Refusal
from tablemgr.games.base import Round
from tablemgr.games.commands import Script, Spot
from tablemgr.games.state import Wager
from tablemgr.games.view import FeltView, Names, Tone
from tablemgr.games.words import command_text, kind_name, mispay_text, ruling_text
from tablemgr.i18n import _
from tablemgr.money import Cents, show
from tablemgr.notation import WrittenRound, after_play
from tablemgr.play.events import (
    Flagged,
    Mended,
    Opened,
    Played,
    Redone,
    RoundEvent,
    Settled,
    Undone,
    Unsettled,
)
from tablemgr.play.keyed_round import KeyedRound, Step, Visit
from tablemgr.play.pay_marks import with_marks
from tablemgr.play.payouts import Move, all_due, payouts_at
from tablemgr.play.who_pays import Parties
from tablemgr.play.words import MOST_DESCRIBED, flag_text, sources_text, step_text
from tablemgr.records import Record
from tablemgr.store import casebook, events
from tablemgr.store.books import Books
from tablemgr.store.casebook import RoundHistory
from tablemgr.store.entries import Entry
from tablemgr.store.rows import Movement
from tablemgr.store.text import words


class Frame(Record, frozen=True):
    """One line of the timeline, and the table just after it."""

    text: str
    step: Step
    at: datetime | None = None
    who: str = ""
    tone: Tone = "plain"
    undone: bool = False
    """It was keyed, and later taken back."""
    discarded: Script = ()
    """Cards that had passed a reader, and were here said to count for nothing."""

    @property
    def label(self) -> str:
        return _("{what} (undone)").format(what=self.text) if self.undone else self.text


class WagerLine(Record, frozen=True):
    """One wager, explained."""

    wager: Wager
    place: str
    who: str
    kind: str
    cards: tuple[Card, ...]
    sentence: str
    mispaid: Cents = 0
    bank: str = ""
    """The name of the player who was the bank. Empty where the house was."""

    @property
    def due(self) -> str:
        """`Pay 20`, or among players `Dora pays Enzo 20`. Empty until the wager is decided."""
        if self.wager.net is None:
            return ""
        move = Move("settle", self.wager.net)
        return Parties(self.who, self.bank).sentence("due", move) if self.bank else move.text

    @property
    def paid(self) -> Cents:
        """What the wager really got: what was due, and any recorded mispay."""
        return (self.wager.net or 0) + self.mispaid


class Replay(Record, frozen=True):
    frames: tuple[Frame, ...]
    original: KeyedRound
    standing: KeyedRound
    """The original, unless a ruling has corrected it."""
    names: Names
    history: RoundHistory | None = None
    """None for a round that comes from a notation file."""

    @property
    def corrected(self) -> bool:
        return self.standing is not self.original

    def felt(self, index: int) -> FeltView:
        """The felt at a frame. Where today's rules refuse a stored entry, it stays as it was before."""
        step = self.frames[index].step
        state = next(filter(None, map(_state, step.back())))
        payouts = payouts_at(Visit.direct(step))
        is_last = step.script == self.original.script and _state(step) is not None
        if is_last and self.original.as_stored() is not self.original:
            payouts = all_due(self.original.result_so_far.wagers)
        felt = with_marks(self.original.game.view(state, self.names), payouts)
        return replace(felt, boxes=tuple(replace(box, invitation="") for box in felt.boxes))

    def lines(self, keyed: KeyedRound | None = None) -> list[WagerLine]:
        mispaid = self.history.mispaid() if self.history and keyed is None else {}
        return explained(keyed or self.standing, self.names, mispaid)

    def who(self, bettor: str) -> str:
        """A bettor's place and name, such as `Box 4 · Carla`."""
        assert self.history is not None
        game, (box, position) = self.original.game, self.history.places().get(bettor, (0, 0))
        name = game.bettor_name(self.names, bettor, box, position)
        return f"{game.spot_name(Spot(box))} · {name}" if position else name

    def disagreement(self) -> str:
        return disagreement(self.standing)


def disagreement(keyed: KeyedRound) -> str:
    """How today's rules differ from the settlement on record. Empty if they do not."""
    if keyed.result is None:
        return ""
    try:
        state = keyed.as_stored().state
    except Refusal as refusal:
        return _("Today's rules would refuse this round: {cause}").format(cause=refusal)
    if not state.complete:
        return _("By today's rules this round would still be waiting for {what}").format(
            what=state.waiting_for()
        )
    shown, today = (
        {w.key: (w.stake, w.net) for w in result.wagers} for result in (keyed.result, state.result())
    )
    for key in shown | today:
        if shown.get(key) != today.get(key):
            then, now = (
                keyed.game.amount(nets.get(key, (0, 0))[1] or 0, signed=True) for nets in (shown, today)
            )
            text = _("{place}, {kind}: settled at {then}, and today's rules would give {now}")
            return text.format(
                place=keyed.game.spot_name(Spot(*key[:2])), kind=kind_name(key[3]), then=then, now=now
            )
    return ""


def explained(keyed: KeyedRound, names: Names, mispaid: Mapping[casebook.WagerKey, Cents]) -> list[WagerLine]:
    game, result = keyed.game, keyed.result_so_far
    held = {Spot(hand.box, hand.hand): hand.cards for hand in result.hands}
    latest = None if game.house_banked else next(filter(None, map(_state, keyed.step.back())))
    bank = game.bank_name(latest, names) if latest else ""
    return [
        WagerLine(
            wager,
            game.spot_name(wager.spot, several=Spot(wager.box, 2) in held and wager.kind == "main"),
            game.bettor_name(names, wager.bettor, wager.box, wager.position),
            kind_name(wager.kind),
            held.get(wager.spot, ()),
            _("Not decided yet.") if wager.net is None else game.explain(wager, result, keyed.opening.terms),
            mispaid.get(wager.key, 0),
            bank,
        )
        for wager in result.wagers
    ]


def _state(step: Step) -> Round | None:
    try:
        return step.state
    except Refusal:
        return None


def _step_frame(step: Step, names: Names) -> Frame:
    commands = step.event.commands if isinstance(step.event, Played) else ()
    try:
        text = step_text(step, names)
    except Refusal:
        wording = games.game(step.opening.terms.game).wording
        text = "; ".join(command_text(command, wording=wording) for command in commands)
    return Frame(text, step)


def _opening_frame(step: Step) -> Frame:
    return Frame(
        _("The round opens, with the bets that stayed") if step.opening.bets else _("The round opens"), step
    )


# From a file


def of_written(written: WrittenRound, number: int) -> Replay:
    def keyed_round_of(version: WrittenRound) -> KeyedRound:
        result = version.state.result() if version.state.complete else None
        return KeyedRound.of(number, version.opening, version.script, result)

    standing = keyed_round_of(written)
    original = keyed_round_of(written.original) if written.original else standing
    first, *steps = reversed(list(original.step.back()))
    frames = [_opening_frame(first), *(_step_frame(step, str) for step in steps)]
    if written.original:
        frames.append(Frame(_("The round as corrected"), standing.step, tone="warning"))
    frames += [Frame(after_play.text(remark), standing.step, tone="warning") for remark in written.remarks]
    return Replay(tuple(frames), original, standing, str)


# From the books


def of_round(books: Books, shift_id: str, number: int) -> Replay:
    with books.snapshot():
        history = casebook.history(books, shift_id, number)
        return of_history(books, history, cache(books.bettor_name), books.staff_names())


def of_history(books: Books, history: RoundHistory, names: Names, staff: Mapping[str, str]) -> Replay:
    """The round, with these names for its bettors and for the staff."""
    with books.snapshot():
        replay = Replay((), history.keyed, history.standing, names, history)
        frames = _keyed_frames(history.key_entries, names, staff)
        for later in sorted(_later_frames(books, replay, staff), key=lambda frame: frame.at or datetime.min):
            # Entries keep their own order. What was said about them goes in by its time.
            index = len(frames)
            while index > 1 and (at := frames[index - 1].at) and later.at and at > later.at:
                index -= 1
            is_correction = later.step is not history.keyed.step
            frames.insert(index, later if is_correction else replace(later, step=frames[index - 1].step))
    return replace(replay, frames=tuple(frames))


def _keyed_frames(entries: Sequence[Entry], names: Names, staff: Mapping[str, str]) -> list[Frame]:
    frames: list[Frame] = []
    made: dict[int, Step] = {}
    keyed: KeyedRound | None = None
    played = (entry.event.commands for entry in entries if isinstance(entry.event, Played))
    any_read = any(command.origins for commands in played for command in commands)
    for entry in entries:
        event, before = entry.event, keyed
        assert isinstance(event, RoundEvent)
        keyed = keyed.after(event) if keyed else KeyedRound.fold([event])
        match event:
            case Opened():
                frame = _opening_frame(keyed.step)
            case Played() | Mended():
                frame, made[len(frames)] = _step_frame(keyed.step, names), keyed.step
                own = event.commands[:MOST_DESCRIBED] if isinstance(event, Played) else ()
                if any_read and (sources := sources_text(own)):
                    frame = replace(frame, text=f"{frame.text} · {sources}")
            case Undone() if before:
                text = _("Undo: {what}").format(what=_step_frame(before.step, names).text)
                frame = Frame(text, keyed.step, tone="warning")
            case Redone():
                text = _("Redo: {what}").format(what=_step_frame(keyed.step, names).text)
                frame = Frame(text, keyed.step, tone="warning")
            case Settled():
                frame = Frame(_("Settled: the screen shows what is due"), keyed.step)
            case Unsettled():
                frame = Frame(_("The settlement is withdrawn"), keyed.step, tone="warning")
            case Flagged():
                text = flag_text(event, keyed.game.wording)
                if rule := _rule_waived(event, keyed.step):
                    text = _("{what} (the rule: {rule})").format(what=text, rule=rule)
                if frames and frames[-1].text == text:  # a void's flag says no more than its entry
                    frames[-1] = replace(frames[-1], tone="warning")
                    continue
                discarded = event.before if event.kind == "discard" else ()
                frame = Frame(text, keyed.step, tone="warning", discarded=discarded)
        frames.append(replace(frame, at=entry.at, who=staff.get(entry.keyed_by, "")))
    kept = set(keyed.step.back()) if keyed else set()
    return [
        replace(frame, undone=index in made and made[index] not in kept) for index, frame in enumerate(frames)
    ]


def _rule_waived(flag: Flagged, step: Step) -> str:
    """The refusal that a supervisor overrode."""
    waived = [command for command in flag.after[:1] if command.waive and isinstance(step.event, Played)]
    if waived and step.before and (state := _state(step.before)):
        try:
            state.apply(replace(waived[0], waive=()))
        except Refusal as refusal:
            return str(refusal) if refusal.rule in waived[0].waive else ""
    return ""


def _later_frames(books: Books, replay: Replay, staff: Mapping[str, str]) -> Iterator[Frame]:
    history = replay.history
    assert history is not None
    corrections, numbers = iter(history.corrections), {case.id: case.number for case in history.cases}

    def frame(
        text: str, at: datetime, keyed_by: str, approver: str, step: Step = history.keyed.step
    ) -> Frame:
        if approver not in ("", keyed_by):
            text = _("{what} (approved by {name})").format(what=text, name=staff.get(approver, ""))
        return Frame(text, step, at, staff.get(keyed_by, ""), "warning")

    for entry in history.activity:
        event = entry.event
        assert isinstance(event, events.PitEvent)
        corrects = isinstance(event, events.Ruled) and event.result
        step = next(corrections).step if corrects else history.keyed.step
        yield frame(_activity_text(books, event, numbers), entry.at, entry.keyed_by, event.approver, step)
    for movement in history.movements:
        yield frame(movement_text(replay, movement), movement.at, movement.keyed_by, movement.approver)
    for row in books.exceptions(history.shift.id):
        if row.round == history.keyed.number and isinstance(row.event, Flagged) and row.approved_at:
            text = _("Approved: {what}").format(what=_(words.EXCEPTION_KINDS[row.kind]))
            yield frame(text, row.approved_at, row.approver, "")
        if row.round == history.keyed.number and row.declined_at:
            text = _("Not approved: {what}").format(what=_(words.EXCEPTION_KINDS[row.kind]))
            yield frame(text, row.declined_at, row.declined_by, "")


def _activity_text(books: Books, event: events.PitEvent, numbers: Mapping[str, int]) -> str:
    match event:
        case events.CaseOpened():
            return _("Case {number} is opened").format(number=event.number)
        case events.CaseUpdated():
            status = _(words.CASE_STATUSES[event.status]) if event.status else ""
            what = status or (_("Surveillance reference") if event.footage else _("A note"))
            return _("Case {number}: {what}").format(number=numbers[event.target], what=what)
        case events.Ruled():
            text = _("Ruling on case {number}. {ruling}")
            return text.format(number=numbers[event.target], ruling=ruling_text(event.verdict, event.fault))
        case events.Noted():
            return _("Note: {note}").format(note=books.note(event.note))
    return _("The supervisor is called")


def withdrawn_text(who: str) -> str:
    return _("The mispay reported for {who} is withdrawn").format(who=who)


def movement_text(replay: Replay, movement: Movement) -> str:
    who = replay.who(movement.bettor)
    if movement.kind != "mispay":
        return after_play.text(after_play.WrittenPayment(movement.kind, who, movement.amount))
    if payment := movement.payment:
        if payment.due == payment.paid:
            return withdrawn_text(who)
        return _("Mispay. {what}").format(what=mispay_text(payment.box, payment.due, payment.paid))
    text = (
        _("Mispay. {who} got {amount} too much")
        if movement.amount > 0
        else _("Mispay. {who} was left {amount} short")
    )
    return text.format(who=who, amount=show(abs(movement.amount)))
