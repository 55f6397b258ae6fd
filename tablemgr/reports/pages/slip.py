"""The slip that travels with a fill or a credit."""

from tablemgr.errors import Refusal
from tablemgr.i18n import _, pgettext
from tablemgr.reports.document import Block, Column, Document, Facts, Figure, Headlines, Listing, Signatures
from tablemgr.reports.figures.signing import dealer_and_supervisor
from tablemgr.reports.pages.common import document, notice, one_person_notice
from tablemgr.reports.values import time_text
from tablemgr.store import dealers
from tablemgr.store.books import Books


def slip(books: Books, movement_id: str) -> Document:
    movement = books.movement(movement_id)
    if movement.chips is None:
        raise Refusal(_("Only a fill or a credit has a slip"))
    shift, names, house = books.shift(movement.shift), books.staff_names(), books.house()
    fill = movement.kind == "fill"
    facts = (
        Figure("table", _("Table"), shift.table_name, "text"),
        Figure("shift", _("Shift"), shift.number, "number"),
        Figure("time", _("Time"), movement.at, "moment"),
        Figure("keyed_by", _("Keyed by"), names.get(movement.keyed_by), "text"),
    )
    top = (Figure("number", _("Slip"), movement.slip, "text"), Figure("amount", _("Amount"), movement.amount))
    chips = Listing(
        "chips",
        _("Chips"),
        (
            Column("denomination", _("Denomination"), "money"),
            Column("count", pgettext("number of chips", "Count"), "number"),
            Column("amount", _("Amount"), "money"),
        ),
        [
            (chip, count, chip * count)
            for chip, count in sorted(movement.chips.items(), reverse=True)
            if count
        ],
        (_("Total"), sum(movement.chips.values()), movement.amount),
    )
    blocks: list[Block] = [Facts("slip", facts), Headlines("slip", top)]
    if movement.voided_at:
        text = _("Voided on {time} by {name}, and signed by {signer}. Reason: {reason}").format(
            time=time_text(movement.voided_at, house.zone, dated=True),
            name=names[movement.voided_by],
            signer=names[movement.void_approver or movement.voided_by],
            reason=books.note(movement.void_note),
        )
        blocks.append(notice("void", text))
    dealer, supervisor = dealer_and_supervisor(
        books, movement.at, dealers.at_entry(books, movement), movement.keyed_by, movement.approver
    )
    alone = movement.approver == movement.keyed_by or movement.void_approver == movement.voided_by != ""
    signers = ((_("Cashier"), ""), (_("Runner"), ""), (_("Dealer"), dealer), (_("Supervisor"), supervisor))
    title = _("Fill slip") if fill else _("Credit slip")
    return document(
        books,
        movement.kind,
        title,
        _("Chips from the cage to the table") if fill else _("Chips from the table to the cage"),
        [*blocks, chips, *one_person_notice(alone), Signatures(signers)],
        name=f"{title} {movement.slip}",
        stamp=_("Void") if movement.voided_at else "",
        shifts=[shift.id],
    )
