"""The read-back of a change at any table: the game's own phrases, with mends, cards and payouts."""

from collections.abc import Collection, Iterable, Iterator, Sequence
from itertools import islice

from msgspec.structs import replace

from tablemgr import games
from tablemgr.games import commands as c
from tablemgr.games.read_back import Phrase, Topic, card_phrase, spoken_amount, spoken_place, word_phrase
from tablemgr.games.view import Names
from tablemgr.games.words import kind_name
from tablemgr.i18n import _, pgettext
from tablemgr.play import people
from tablemgr.play.events import Played
from tablemgr.play.keyed_round import KeyedRound, Visit
from tablemgr.play.payouts import newly_due
from tablemgr.play.table import Table
from tablemgr.play.who_pays import Parties

_MOST_AFTER_A_MEND = 3


def undone() -> tuple[Phrase, ...]:
    return (word_phrase(pgettext("read-back", "undone")),)


def read_back(keyed: KeyedRound, names: Names, mended: c.Script = ()) -> tuple[Phrase, ...]:
    """The phrases for the round's latest step. If that is a mend, `mended` is what it put in."""
    step = keyed.step
    assert step.before is not None
    before, after = step.before.state, step.state
    if not isinstance(step.event, Played):
        changes = islice(keyed.game.read_back(mended, before, after, names), _MOST_AFTER_A_MEND)
        return word_phrase(pgettext("read-back", "mended")), *changes, *_payouts(keyed.visit)
    commands = step.event.commands
    basic = *_table_words(commands), *keyed.game.read_back(commands, before, after, names)
    # A card that ends a hand is read back in the total, which would otherwise come too late to be heard.
    dealt = [] if basic else [card_phrase(one.card) for one in commands if isinstance(one, c.Deal | c.DealTo)]
    if dealt and not any(isinstance(one, c.Deal | c.DealTo) for one in step.before.script):
        dealt[0] = replace(dealt[0], opens_round=True)
    return *basic, *dealt, *_payouts(keyed.visit)


def on_screen(standing: Phrase | None, phrases: Sequence[Phrase]) -> Phrase | None:
    """The phrase that stands on the screen after those. A total or a decision outlasts its round's cards.

    A stake does not, since beside the cards it would be read as the box's total.
    """
    if shown := [phrase for phrase in phrases if phrase.shown]:
        return shown[-1]
    if standing and phrases and (standing.is_stake or not standing.about or phrases[0].opens_round):
        return None
    return standing


def requested(what: object, table: Table) -> tuple[Phrase, ...]:
    """The phrases for an entry about a person or their chips, which the screen records and shows itself."""
    match what:
        case people.BuyIn():
            return (Phrase(f"{_('Buy-in')} {spoken_amount(what.amount)}"),)
        case people.Tip():
            return (Phrase(f"{_('Tip')} {spoken_amount(what.amount)}"),)
        case people.ColourUp():
            return (Phrase(f"{_('Colour up')} {spoken_amount(what.amount)}"),)
        case people.SitOut():
            words = pgettext("read-back", "sits out")
        case people.LeaveTable():
            words = pgettext("read-back", "leaves") + (f", {spoken_amount(what.chips)}" if what.chips else "")
        case people.TakeBack():
            return undone()
        case _:
            return ()
    places = (spoken_place(box, position) for box, position, who in table.seated() if who == what.bettor)
    return (Phrase(f"{', '.join(places)} {words}".strip()),)


def spoken(phrases: Iterable[Phrase], topics: Collection[Topic]) -> str:
    """What to say to someone who wants to hear those topics."""
    return ", ".join(phrase.spoken for phrase in phrases if phrase.topic in (*topics, "alarm"))


def _table_words(commands: c.Script) -> Iterator[Phrase]:
    for command in commands:
        if isinstance(command, c.Void):
            yield word_phrase(pgettext("read-back", "void"))
        elif isinstance(command, c.Shuffle):
            yield word_phrase(pgettext("read-back", "shuffled"))
        elif isinstance(command, c.Burn):
            yield word_phrase(pgettext("read-back", "burned"))


def _payouts(visit: Visit) -> Iterator[Phrase]:
    """Each payment that the key made due, and each correction, in the pay list's order."""
    game = games.game(visit.step.opening.terms.game)
    for payout in newly_due(visit):
        wager = payout.wager
        place = spoken_place(wager.box, wager.position)
        if wager.kind != "main":
            place = f"{place}, {kind_name(wager.kind)}"
        if payout.stage == "changed":
            yield Phrase(f"{place}, {_('See list')}", topic="payout")
            continue
        for move in payout.moves:
            if move.amount and not game.house_banked:
                # The comma parts the seat's number from the amount.
                seat, bank = f"{game.spot_name(c.Spot(wager.box))},", game.spot_name(c.DEALER)
                said = Parties(seat, bank, write=spoken_amount).sentence("due", move)
                yield Phrase(said.rstrip(","), topic="payout")
            elif move.amount > 0 or move.verb != "settle":
                yield Phrase(f"{place}, {move.worded(spoken_amount)}", topic="payout")
