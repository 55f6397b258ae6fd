"""The layout of a line chart."""

from itertools import count

from tablemgr import money
from tablemgr.reports.document import LineChart
from tablemgr.reports.render.pdf.blocks import NOTE
from tablemgr.reports.render.pdf.strips import (
    PageFrame,
    Strip,
    Stroke,
    TextMark,
    heading_strips,
    lay_out,
    rule,
    spaced,
    stacked,
)
from tablemgr.reports.render.pdf.typesetting import ACCENT, INK, measure

_HEIGHT = 104


def _step(span: int, most: int) -> int:
    """The smallest round step that covers a span in at most so many."""
    steps = (int(lead * 10**power) for power in count() for lead in (1, 2, 5))
    return next(step for step in steps if step * most >= span)


@lay_out.register
def _chart(block: LineChart, frame: PageFrame) -> list[Strip]:
    if len(block.points) < 2:
        return []
    xs, ys = zip(*block.points, strict=True)
    step = max(100, _step(max(0, *ys) - min(0, *ys), 5))
    low = min(0, *ys) // step * step
    high = max(-(-max(0, *ys) // step) * step, low + step)
    labels = {tick: money.figure(tick, signed=True) for tick in range(low, high + 1, step)}
    first, last = xs[0], max(xs[-1], xs[0] + 1)
    left = max(measure(label, NOTE) for label in labels.values()) + 6
    right = frame.width - measure(str(last), NOTE) / 2
    top, bottom = 6, _HEIGHT - 23

    def across(x: int) -> float:
        return float(left + (right - left) * (x - first) / (last - first))

    def down(y: int) -> float:
        return float(bottom - (bottom - top) * (y - low) / (high - low))

    strip = Strip(_HEIGHT)
    for tick, label in labels.items():
        grid_line = rule(right - left, down(tick), 0.25, x=left)
        strip.marks += [
            grid_line if tick else grid_line._replace(weight=0.6, colour=INK),
            TextMark(left - 6, down(tick) + 2.5, label, NOTE, "right"),
        ]
    every = _step(last - first, 12)
    for tick in range(-(-first // every) * every, last + 1, every):
        strip.marks += [
            Stroke(((across(tick), bottom), (across(tick), bottom + 3))),
            TextMark(across(tick), bottom + 11, str(tick), NOTE, "centre"),
        ]
    strip.marks += [
        TextMark((left + right) / 2, bottom + 21, block.x_label, NOTE, "centre"),
        Stroke([(across(x), down(y)) for x, y in block.points], 1.1, ACCENT),
    ]
    whole = stacked([*heading_strips(block.title, frame.width), strip])
    whole.may_move = block.may_move
    return spaced([whole])
