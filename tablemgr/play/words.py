"""Steps and exceptions in words."""

from tablemgr import games
from tablemgr.cards import FACE_DOWN, label
from tablemgr.games.commands import Origin, Script, Source, Spot, Start, cards_of
from tablemgr.games.flow import CONTRADICTION
from tablemgr.games.shoe import SHOE_RULE
from tablemgr.games.view import Names
from tablemgr.games.words import USUAL_WORDING, Wording, card_list, command_text, remedy_text
from tablemgr.i18n import N_, _, ngettext
from tablemgr.play.events import Flagged, Mended, Played
from tablemgr.play.keyed_round import Step
from tablemgr.play.mending import rereading

MOST_DESCRIBED = 2
"""Of one step's commands. The rest are only counted."""
_SOURCES: dict[Source, str] = {
    "keypad": N_("keyed"),
    "serial": N_("serial reader"),
    "wedge": N_("scanner"),
    "camera": N_("camera"),
}


def step_text(step: Step, names: Names) -> str:
    if step.before is None:
        return ""
    if not isinstance(step.event, Played):
        return _("The round is mended")
    game, state = games.game(step.opening.terms.game), step.before.state
    commands, texts = step.event.commands, []
    for index, command in enumerate(commands[:MOST_DESCRIBED]):
        texts.append(game.describe(command, state.apply(commands[0]) if index else state, names))
    if more := len(commands) - len(texts):
        texts.append(_("and {count} more").format(count=more))
    return "; ".join(texts)


def dropped_text(dropped: Script, wording: Wording) -> str:
    text = ngettext(
        "{count} later key no longer fits: {keys}", "{count} later keys no longer fit: {keys}", len(dropped)
    )
    return text.format(count=len(dropped), keys=_listed(dropped, wording))


def rereading_text(step: Step) -> str:
    """A warning if the mend just made may have left later Enters in the wrong places, or else empty."""
    if rereading(step) is None:
        return ""
    return _("This up card takes other Enters. If you keyed them for the real card, press . 5 7")


def moved_text(step: Step, names: Names) -> str:
    """How mending a settled round has moved each bettor's result. The first may have been paid already."""
    mended = (one.before for one in step.back() if isinstance(one.event, Mended) and one.before)
    if (old := next((one for one in mended if one.state.complete), None)) is None:
        return ""
    game = games.game(step.opening.terms.game)
    moves: dict[tuple[int, int, str], int] = {}
    for sign, result in ((1, step.result), (-1, old.result)):
        for wager in result.players_wagers:
            place = wager.box, wager.position, wager.bettor
            moves[place] = moves.get(place, 0) + sign * (wager.net or 0)
    listed = "; ".join(
        f"{game.spot_name(Spot(box))} · {game.bettor_name(names, bettor, box, position)} "
        + game.amount(move, signed=True)
        for (box, position, bettor), move in sorted(moves.items(), key=lambda each: (-each[0][0], each[0][1]))
        if move
    )
    return _("Against the result shown before: {moves}").format(moves=listed) if listed else ""


def discarded_text(script: Script) -> str:
    discarded = card_list(card for command in script for card, _origin in cards_of(command))
    return _("Discarded after reading: {cards}").format(cards=discarded)


def _source_text(origin: Origin) -> str:
    was_declined = origin.source == "keypad" and origin.id
    return _("not read, so keyed") if was_declined else _(_SOURCES[origin.source])


def sources_text(commands: Script) -> str:
    """Where the commands' face-up cards came from."""
    named = [each for command in commands for each in cards_of(command) if each[0] != FACE_DOWN]
    texts = [_source_text(origin) for _card, origin in named]
    if len(set(texts)) <= 1:
        return "".join(texts[:1])
    return "; ".join(f"{label(card)} {text}" for (card, _origin), text in zip(named, texts, strict=True))


def flag_text(flag: Flagged, wording: Wording = USUAL_WORDING) -> str:
    if flag.kind == "discard":
        return discarded_text(flag.before)
    before, after = _listed(flag.before, wording), _listed(flag.after, wording)
    if flag.kind == "reopened":
        return _("Undone after the round had settled: {what}").format(what=before or _("a mend"))
    if flag.kind == "mend":
        if before and after:
            return _("Mended: “{before}” became “{after}”").format(before=before, after=after)
        return _("Mended: {what}").format(what=after) if after else _("Taken out: {what}").format(what=before)
    if flag.after and flag.after[0].cause:
        return remedy_text(flag.after[0], wording)
    if any(command.waive for command in flag.after):
        if all(set(command.waive) == {SHOE_RULE} for command in flag.after):
            return _(wording.not_held).format(what=after)
        if CONTRADICTION in flag.after[0].waive:
            return _("Recorded though the show contradicts the play: {what}").format(what=after)
        if isinstance(flag.after[0], Start):
            return _("Recorded outside the limits: a bet carried over from the round before")
        if flag.kind == "override":
            return _("Recorded outside the limits: {what}").format(what=after)
        return _("Allowed against the rules: {what}").format(what=after)
    return after


def _listed(commands: Script, wording: Wording) -> str:
    texts = (command_text(command, wording=wording) for command in commands[:4])
    return "; ".join(texts) + ("…" if len(commands) > 4 else "")
