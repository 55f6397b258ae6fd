"""A written round's results, for people and for programs."""

from collections.abc import Iterator

from tablemgr import games, i18n
from tablemgr.games.commands import Spot
from tablemgr.games.state import TIP_BET, Wager
from tablemgr.games.words import card_list, kind_name, remedy_text
from tablemgr.i18n import _, labelled
from tablemgr.money import exact
from tablemgr.notation import after_play
from tablemgr.notation.reader import WrittenRound


def as_json(written: WrittenRound) -> dict[str, object]:
    state, terms = written.state, written.opening.terms
    game, result = games.game(terms.game), state.result()

    def wager(own: Wager) -> dict[str, object]:
        keys = {"box": own.box, "hand": own.hand, "bettor": own.bettor, "kind": own.kind}
        if own.net is None:
            return {**keys, "stake": exact(own.stake)}
        with i18n.using(currency=written.currency):
            why = {"reason": own.reason, "explanation": game.explain(own, result, terms)}
        return {**keys, "stake": exact(own.stake), "net": exact(own.net), **why}

    keys: dict[str, object] = {
        "complete": state.complete,
        "net": {name: exact(net) for name, net in result.nets().items()},
    }
    if game.house_banked:
        keys["house"] = exact(result.bank_net)
        if TIP_BET in result.features:
            keys["tips"] = exact(result.tips)
    else:
        keys |= {"dealer": result.bank, "next_dealer": result.next_bank or None}
    keys["wagers"] = [wager(own) for own in result.wagers if own.net is not None]
    if not state.complete:
        keys["waiting_for"] = state.waiting_for()
        keys["undecided"] = [wager(own) for own in result.wagers if own.net is None]
    keys["hands"] = [
        {"box": hand.box, "hand": hand.hand, "cards": list(hand.cards), "total": hand.total}
        for hand in result.hands
        if hand.cards
    ]
    if causes := [command.cause for command in written.script if command.cause]:
        keys["irregularities"] = causes
    if written.original:
        keys["original"] = as_json(written.original)
    if written.remarks:
        keys["aftermath"] = [after_play.as_json(remark) for remark in written.remarks]
        keys["net_adjusted"] = {
            name: exact(net) for name, net in after_play.adjusted(result, written.remarks).items()
        }
    return keys


def as_text(written: WrittenRound, number: int) -> str:
    with i18n.using(currency=written.currency):
        return "".join(f"{line}\n" for line in _lines(written, number))


def _lines(written: WrittenRound, number: int) -> Iterator[str]:
    state, terms = written.state, written.opening.terms
    game, result = games.game(terms.game), state.result()
    if written.original:
        yield from _lines(written.original, number)
    yield (_("Round {number}, as corrected") if written.original else _("Round {number}")).format(
        number=number
    )
    for command in written.script:
        if command.cause:
            yield f"  {remedy_text(command, game.wording)}"
    for hand in result.hands:
        spot = Spot(hand.box, hand.hand)
        wagers = [wager for wager in result.wagers if wager.spot == spot]
        if hand.cards or wagers:
            several = any(other.box == hand.box and other.hand > 1 for other in result.hands)
            total = f" ({hand.total})" if hand.total else ""
            yield (
                "  " + labelled(game.spot_name(spot, several=several), card_list(hand.cards) + total).rstrip()
            )
        for wager in wagers:
            stake = f" {game.amount(wager.stake)}" if wager.stake else ""
            what = f"{wager.bettor}, {kind_name(wager.kind)}{stake}"
            if wager.net is None:
                yield "    " + labelled(what, _("undecided"))
            else:
                net = game.amount(wager.net, signed=True)
                yield "    " + labelled(what, f"{net}. {game.explain(wager, result, terms)}")
    nets = [*result.nets().items(), *([(_("House"), result.bank_net)] if game.house_banked else [])]
    if nets:
        listed = ", ".join(f"{name} {game.amount(net, signed=True)}" for name, net in nets)
        yield "  " + _("Net: {results}").format(results=listed)
    if result.tips:
        yield "  " + labelled(_("Tips"), game.amount(result.tips))
    yield from (f"  {after_play.text(remark)}" for remark in written.remarks)
    if not state.complete:
        yield "  " + _("Not complete: waiting for {what}.").format(what=state.waiting_for())
    elif result.next_bank:
        yield "  " + _("{name} deals next.").format(name=result.next_bank)
