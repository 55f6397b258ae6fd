"""Reads the board from its painted shapes, as a dealer would."""

import re
from decimal import Decimal
from typing import NamedTuple

from tablemgr.games.taps import tapped_bettor
from tablemgr.games.view import STAGE_SIGNS, TO_MOVE
from tablemgr.i18n import _
from tablemgr_ui.felt import colours
from tablemgr_ui.felt.pieces import CardFace
from tablemgr_ui.felt.shapes import LEAST_LEGIBLE, Text

FIGURE = r"\d(?:[\d,.\u202f]*\d)?"
ACTIONS = {
    1: ("Pay {amount}", "Pay {amount} more", "Give back {amount}", "Paid {amount}"),
    -1: ("Take {amount}", "Take {amount} more", "Take back {amount}", "Took {amount}"),
}
CONDITIONS = "If you paid {amount}:", "If you took {amount}:"


def cents(figure):
    whole, _point, decimals = re.fullmatch(r"(.*?)(?:([.,])(\d\d))?", figure).groups("0")
    return int(Decimal(f"{re.sub(r'[^0-9]', '', whole)}.{decimals}") * 100)


def amount_of(text):
    """What an action moves to the bettor, or None for any other words."""
    if found := re.search(FIGURE, text):
        for sign, actions in ACTIONS.items():
            if text in (_(action).format(amount=found[0]) for action in actions):
                return sign * cents(found[0])
    return None


def written(part):
    return [shape for shape in part.shapes if isinstance(shape, Text) and shape.text]


class ReadSection(NamedTuple):
    totals: list
    """The heading's figures."""
    notes: str
    groups: list
    """Each group's painted words."""

    @property
    def amounts(self):
        return [amount_of(one.text) for group in self.groups for one in actions_in(group)]


def actions_in(group):
    """The words that move chips, apart from those that depend on what has moved already."""
    actions, conditional = [], False
    for one in group:
        conditional = (conditional and one.bold) or re.sub(FIGURE, "{amount}", one.text) in map(_, CONDITIONS)
        if amount_of(one.text) and not conditional:
            actions.append(one)
    return actions


def read_list(panel):
    """The sections of the page on show, by the sign of their headings."""
    stages, sections = {sign: stage for stage, sign in STAGE_SIGNS.items()}, {}
    for part in panel.parts[2:] if panel.pays.by_wager else ():
        first, *others = texts = written(part)
        if first.text[0] in stages or first.text.startswith(_("Last round")):
            totals = [amount_of(text) for one in others if one.bold for text in one.text.split(" · ")]
            notes = " ".join(one.text for one in others if not one.bold)
            stage = stages.get(first.text[0], "earlier" if first.text == _("Last round") else "changed")
            section = sections[stage] = ReadSection(list(filter(None, totals)), notes, [])
        elif not part.taps:
            section.groups.append(texts)
    return sections


def read_pages(panel, least):
    """Each page's sections. It turns the page only as far as the painted bar says that there are more."""
    pages = []
    while True:
        assert_legible(panel, LEAST_LEGIBLE)  # a long last entry shrinks
        assert all(one.size >= least for part in panel.parts[2:] for one in written(part))
        pages.append(read_list(panel))
        bar = [one.text for one in written(panel.parts[-1])] if panel.parts[-1].taps else []
        if not bar:
            return pages
        page, count = map(int, re.findall(r"\d+", bar[0]))
        assert page == len(pages)
        panel.turn_page()
        if page == count:
            return pages
        if TO_MOVE & set(read_list(panel)):
            assert bar[1] == _("More chips to move")


def chips_after(group, action):
    """What the chips painted with an action come to."""
    text = ""
    for one in group[group.index(action) + 1 :]:
        if not re.match(r"[\d+·]", one.text) or one.text.endswith("."):
            break
        text += one.text
    terms = (term.strip().rpartition("×") for term in text.split("·")[0].split("+") if term.strip())
    return sum(int(count or 1) * cents(chip) for count, _times, chip in terms)


def due_on_the_felt(felt):
    """The sums to pay and to take that stand in bold beside the bettors."""
    sums = {colours.tone("pay"): 0, colours.tone("take"): 0}
    for part in felt.parts:
        for one in written(part) if any(tapped_bettor(key) for _area, key in part.taps) else ():
            if (
                one.bold
                and one.ink in sums
                and one.text[0] not in "+−"
                and (found := re.search(FIGURE, one.text))
            ):
                sums[one.ink] += cents(found[0])
    return tuple(sums.values())


def _overlap(one, other):
    return one.x < other.right and other.x < one.right and one.y < other.bottom and other.y < one.bottom


def assert_legible(canvas, least):
    """Nothing is cut short, too small, off the edge, or under anything else."""
    shapes = canvas.shapes()
    words = [shape for shape in shapes if isinstance(shape, Text) and shape.text not in ("", "×2")]
    faint = [(one.text, one.size) for one in words if "…" in one.text or one.size < least]
    assert not faint, faint
    for x, y, w, h in (shape.area for shape in shapes):
        assert 0 <= x <= canvas.width() - w
        assert 0 <= y <= canvas.height() - h
    inked = sorted((one.area.inset(1, one.area.h // 4), one.text) for one in words if one.text != "?")
    cards = [shape.area for shape in shapes if isinstance(shape, CardFace)]
    for index, (area, text) in enumerate(inked):
        for other, under in inked[index + 1 :]:
            if other.x >= area.right:
                break
            assert not _overlap(area, other), (text, under)
        assert not any(_overlap(area, card) for card in cards), text
