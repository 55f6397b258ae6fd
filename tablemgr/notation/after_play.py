"""Statements on what followed a round's play: mispays, later payments and rulings."""

from collections.abc import Iterable, Sequence
from typing import TypeAlias

from tablemgr import money
from tablemgr.errors import Refusal, Unreadable
from tablemgr.games.commands import Script
from tablemgr.games.state import Result
from tablemgr.games.words import mispay_text, ruling_text, rulings
from tablemgr.i18n import _, labelled
from tablemgr.money import Cents, quoted
from tablemgr.notation.dialect import Label, read_stake
from tablemgr.notation.text import Statement, name_word, tidy_name
from tablemgr.records import Record

_PAYMENTS = ("repayment", "recovery", "payment")
KEYWORDS = ("mispay", "ruling", *_PAYMENTS)


class WrittenMispay(Record, frozen=True):
    """What was due and what was paid over one bettor's wagers on a box, positive in their favour."""

    box: int
    bettor: str
    due: Cents
    paid: Cents

    @property
    def amount(self) -> Cents:
        return self.paid - self.due


class WrittenPayment(Record, frozen=True):
    kind: str
    bettor: str
    amount: Cents
    """In the bettor's favour."""


class WrittenRuling(Record, frozen=True):
    verdict: str
    fault: str = ""
    reason: str = ""


Remark: TypeAlias = WrittenMispay | WrittenPayment | WrittenRuling


class AfterPlay(Record, frozen=True):
    remarks: tuple[Remark, ...] = ()
    correction: Script = ()
    """The round as it was ruled to have gone."""


def due_on(result: Result, box: int, bettor: str) -> Cents:
    return sum(
        wager.net or 0 for wager in result.players_wagers if (wager.box, wager.bettor) == (box, bettor)
    )


def read(words: Statement, results: Sequence[Result]) -> Remark:
    """Reads a mispay, payment or ruling. `results` are the round's, before and after any correction."""
    if words.keyword == "ruling":
        verdict = words.word(_("a ruling")).lower()
        fault = "" if (verdict, "") in rulings() or not words else words.word("").lower()
        if (verdict, fault) not in rulings():
            known = ", ".join(" ".join(ruling).strip() for ruling in rulings())
            raise Unreadable(_("A ruling is one of {rulings}").format(rulings=known))
        return WrittenRuling(verdict, fault, words.word("") if words else "")
    box = words.number(_("a box's number")) if words.keyword == "mispay" else None
    name = words.name()
    if not any(w.bettor == name and box in (None, w.box) for result in results for w in result.wagers):
        raise Refusal(_("{name} has no such wager in this round").format(name=quoted(name)), "bet")
    if box is None:
        amount = read_stake(words)
        return WrittenPayment(words.keyword, name, -amount if words.keyword == "recovery" else amount)
    what = _("what was due, then what was paid")
    due, paid = money.read_signed_amount(words.word(what)), money.read_signed_amount(words.word(what))
    if due != (by_rules := due_on(results[-1], box, name)):
        message = _("{name} is due {due} on box {box}, not {stated}")
        raise Refusal(
            message.format(name=quoted(name), due=money.plain(by_rules), box=box, stated=money.plain(due)),
            "due",
        )
    return WrittenMispay(box, name, due, paid)


def statement(remark: Remark, label: Label) -> str:
    if isinstance(remark, WrittenMispay):
        return (
            f"mispay {remark.box} {label(remark.bettor)} {money.plain(remark.due)} {money.plain(remark.paid)}"
        )
    if isinstance(remark, WrittenPayment):
        return f"{remark.kind} {label(remark.bettor)} {money.plain(abs(remark.amount))}"
    reason = tidy_name(remark.reason)
    return " ".join(filter(None, ("ruling", remark.verdict, remark.fault, reason and name_word(reason))))


def text(remark: Remark) -> str:
    if isinstance(remark, WrittenRuling):
        ruling = _("Ruling. {ruling}").format(ruling=ruling_text(remark.verdict, remark.fault))
        return labelled(ruling, remark.reason) if remark.reason else ruling
    if isinstance(remark, WrittenMispay):
        return _("Mispay to {name}. {what}").format(
            name=remark.bettor, what=mispay_text(remark.box, remark.due, remark.paid)
        )
    wording = {
        "repayment": _("{amount} was repaid to {name}"),
        "recovery": _("{amount} was recovered from {name}"),
        "payment": _("{amount} was paid to {name} by management's decision"),
    }
    return wording[remark.kind].format(amount=money.show(abs(remark.amount)), name=remark.bettor)


def as_json(remark: Remark) -> dict[str, object]:
    if isinstance(remark, WrittenRuling):
        return {
            "kind": "ruling",
            "ruling": remark.verdict,
            "fault": remark.fault or None,
            "reason": remark.reason,
        }
    keys: dict[str, object] = {"bettor": remark.bettor, "amount": money.exact(remark.amount)}
    if isinstance(remark, WrittenPayment):
        return {"kind": remark.kind, **keys}
    amounts = {"due": money.exact(remark.due), "paid": money.exact(remark.paid)}
    return {"kind": "mispay", "box": remark.box, **keys, **amounts}


def adjusted(result: Result, remarks: Iterable[Remark]) -> dict[str, Cents]:
    """Each person's net, with the mispays and the later payments."""
    nets = result.nets()
    for remark in remarks:
        if not isinstance(remark, WrittenRuling):
            nets[remark.bettor] = nets.get(remark.bettor, 0) + remark.amount
    return nets
