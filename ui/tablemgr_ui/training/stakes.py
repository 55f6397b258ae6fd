"""Stakes as stacks of the house's chips, each with its bettor and its result; and banknotes."""

from collections.abc import Iterator, Sequence
from typing import NamedTuple

from tablemgr import money
from tablemgr.money import Cents, Cut, show
from tablemgr.training.blackjack.chip_felt import StakeView
from tablemgr_ui.felt import colours
from tablemgr_ui.felt.canvas import Area, Shape
from tablemgr_ui.felt.pieces import BLACK, PAPER
from tablemgr_ui.felt.shapes import Plate, width_of, words
from tablemgr_ui.training import chips

_MOST_CHIPS = 60
_NOTE_PAPERS = ("#c9d3c5", "#ecc3bb", "#bcd0ea", "#f0d3a4", "#c3e0c0", "#ece5ac", "#d9c4e6")


def _cut(stake: StakeView, house: Sequence[Cents]) -> Cut:
    """The stake's chips. None at all if the house's cannot make it, or only by the rack."""
    cuts = [stake.cut] if stake.cut else [money.cut(amount, house) for amount in stake.amounts]
    whole = tuple(group for cut in cuts for group in cut or ())
    return whole if all(cuts) and sum(count for _chip, count in whole) <= _MOST_CHIPS else ()


def span_of(stakes: Sequence[StakeView], house: Sequence[Cents]) -> float:
    """How many chips wide the stakes are, side by side."""
    return sum(max(chips.span(_cut(stake, house)), 1.5) for stake in stakes)


class _Grid(NamedTuple):
    chip: int
    across: int
    cell: Area
    beside: int = 0
    """The width of the words, where they go to the left of the chips and not above and below."""


def draw_stakes(
    stakes: Sequence[StakeView], house: Sequence[Cents], within: Area, chip: int, text: int
) -> Iterator[Shape]:
    """The stakes in the grid that shows their chips largest, up to `chip` pixels across."""
    if not stakes:
        return
    cuts = [_cut(stake, house) for stake in stakes]
    span, tall = max(*map(chips.span, cuts), 1.4), max(map(chips.height, cuts))
    text = max(min(text, within.h // (3 * len(stakes))), text * 3 // 5)
    line = text * 3 // 2
    lines = line * (1 + any(stake.mark for stake in stakes)) + line // 3

    def grid(across: int, beside: int = 0) -> _Grid:
        w, h = within.w // across, within.h // -(-len(stakes) // across)
        above = 0 if beside else lines
        size = max(int(min(chip, (w - beside - text // 2) / span, (h - above) / tall)), 8)
        return _Grid(
            size, across, Area(0, 0, w, min(h, max(round(size * tall) + above, lines) + line // 2)), beside
        )

    grids = [
        grid(across) for across in range(1, len(stakes) + 1) if across == 1 or within.w // across >= 7 * text
    ]
    size, across, cell, beside = max(
        *grids, grid(1, min(within.w * 2 // 5, 7 * text)), key=lambda one: one.chip
    )
    top = within.y + max(within.h - cell.h * -(-len(stakes) // across), 0) // 2
    for index, (stake, cut) in enumerate(zip(stakes, cuts, strict=True)):
        row, column = divmod(index, across)
        place = cell._replace(x=within.x + column * cell.w, y=top + row * cell.h).inset(2, 0)
        if beside:
            head = Area(place.x, place.y + (place.h - line * (1 + bool(stake.mark))) // 2, beside, line)
            base, below = place.y + round(place.h + size * chips.height(cut)) // 2, head.bottom
        else:
            head = place._replace(h=line)
            base = head.bottom + round(size * tall) + line // 6
            below = base + line // 6
        middle, worth = place.x + (place.w + beside) // 2, show(sum(stake.amounts)) if stake.amounts else ""
        ink = colours.GOLD if stake.lit else colours.WHITE
        label = f"{stake.label} · {worth}"
        if not (stake.counted and cut) or width_of(label, text * 2 // 3, stake.lit) > head.w:
            label = stake.label
        yield from _label(label, head, text, ink, bold=stake.lit)
        if cut:
            yield from chips.draw_piles(cut, middle, base, size)
        elif worth:
            plaque = Area(middle - size * 7 // 10, base - size * 3 // 5, size * 7 // 5, size * 3 // 5)
            yield Plate(plaque, size // 8, PAPER, BLACK)
            yield words(plaque.inset(2, 0), worth, size * 0.34, BLACK, bold=True, align="centre", least=0.4)
        if stake.mark:
            yield from _mark(stake, head._replace(y=below), text)


def _label(label: str, line: Area, text: int, ink: str, *, bold: bool) -> Iterator[Shape]:
    """On one line if it nearly fits, and otherwise with the bettor above the kind of wager."""
    if " · " not in label or width_of(label, text * 2 // 3, bold) <= line.w:
        yield words(line, label, text, ink, bold=bold, align="centre", least=0.55)
        return
    size = text * 3 // 4
    for index, part in enumerate(label.split(" · ", 1)):
        half = line._replace(y=line.bottom - (2 - index) * (size + 1), h=size)
        yield words(half, part, size, ink, bold=bold, align="centre", least=0.6)


def _mark(stake: StakeView, line: Area, text: int) -> Iterator[Shape]:
    pill = line.inset(max((line.w - width_of(stake.mark, text, True) - text) // 2, 0), 0)
    yield Plate(pill, pill.h // 2, colours.PILL)
    ink = colours.tone(stake.tone)
    yield words(pill.inset(2, 0), stake.mark, text, ink, bold=True, align="centre", least=0.55)


def draw_notes(notes: Sequence[Cents], within: Area) -> Iterator[Shape]:
    """Banknotes laid out one by one, as they are for the camera."""
    across = min(len(notes), 2 if len(notes) == 4 else 3)
    rows = -(-len(notes) // across)
    w = min(within.w // across, within.h // rows * 2, within.w // 2)
    h = w // 2
    left, top = within.x + (within.w - across * w) // 2, within.y + (within.h - rows * h) // 2
    for index, note in enumerate(notes):
        row, column = divmod(index, across)
        paper = Area(left + column * w, top + row * h, w, h).inset(w // 30, w // 30)
        figure = str(note)
        ink = _NOTE_PAPERS[(3 * len(figure) + "125".find(figure[0]) - 11) % len(_NOTE_PAPERS)]
        yield Plate(paper, 3, ink)
        yield Plate(paper.inset(h // 14, h // 14), 3, "#30ffffff", "#70000000", max(h // 50, 1))
        yield words(paper.inset(h // 6, 0), show(note), h * 0.36, BLACK, bold=True, align="centre", least=0.4)
