"""A player's average bet against the shoe's advantage."""

from collections.abc import Iterator, Sequence
from math import ceil

from tablemgr import money
from tablemgr.i18n import _, labelled
from tablemgr.odds.wording import percent
from tablemgr.protection.counting import BAND, Point
from tablemgr_ui.felt.canvas import Area, Canvas, Part, Shape
from tablemgr_ui.felt.shapes import Plate, width_of, words
from tablemgr_ui.system.theme import theme

_THIN = 5
"""A band with fewer rounds played says little, so its bar is hollow."""
_LEAST_BANDS = 3
"""On each side of 0."""


class BetChart(Canvas):
    opaque = False

    def __init__(self) -> None:
        super().__init__(_("Bet against advantage"))
        self.points: Sequence[Point] = ()
        self.setMinimumSize(theme.px(300), theme.px(200))

    def show_points(self, points: Sequence[Point]) -> None:
        self.points = [point for point in points if point.band.played]
        bets = (labelled(percent(at), money.show(band.average_bet)) for at, band in self.points)
        self.setAccessibleDescription("; ".join(bets))
        self.recompose()

    def compose(self) -> Sequence[Part]:
        palette, px = theme.palette, theme.px
        whole = Area(0, 0, self.width(), self.height())
        head = Area(px(14), px(8), whole.w - px(28), px(22))
        title = _("Average bet, by the player’s advantage")
        shapes: list[Shape] = [
            Plate(whole, px(10), palette.raised),
            words(head, title, px(14), palette.text, bold=True, least=0.7),
        ]
        if self.points:
            key = _("A hollow bar has fewer than {count} rounds.").format(count=_THIN)
            shapes.append(words(head._replace(y=head.bottom, h=px(16)), key, px(12), palette.muted))
            shapes += self._bars(Area(px(14), px(66), whole.w - px(28), whole.h - px(114)))
        else:
            text = _("No shoe of theirs could be followed.")
            shapes.append(words(whole, text, px(14), palette.muted, align="centre"))
        return [Part(shapes)]

    def _bars(self, plot: Area) -> Iterator[Shape]:
        palette, px = theme.palette, theme.px
        bands = {round(at / BAND - 0.5): band for at, band in self.points}
        low, high = min(*bands, -_LEAST_BANDS), max(*bands, _LEAST_BANDS - 1) + 1
        most, step = max(band.average_bet for band in bands.values()), plot.w / (high - low)

        figures = {at: money.figure(round(b.average_bet, -2) or b.average_bet) for at, b in bands.items()}
        widest = max(width_of(text, px(11)) for text in figures.values()) + px(3)
        # Where the bars are too narrow for their figures, only some have one, and the tallest always.
        every, tallest = ceil(widest / step), max(bands, key=lambda at: bands[at].average_bet)

        def across(band: int) -> int:
            return round(plot.x + (band - low) * step)

        yield Plate(Area(across(0), plot.y - px(16), 1, plot.h + px(20)), 0, palette.edge)
        yield Plate(Area(plot.x, plot.bottom, plot.w, 1), 0, palette.edge)
        for at, band in bands.items():
            height = max(round(plot.h * band.average_bet / most), 4)
            bar = Area(across(at) + 2, plot.bottom - height, round(step) - 3, height)
            ink = palette.warning if at >= 0 else palette.push
            yield Plate(bar, 2, ink) if band.played >= _THIN else Plate(bar, 2, edge=ink)
            if (at - tallest) % every == 0:
                label = Area(bar.x + (bar.w - widest) // 2, bar.y - px(16), widest, px(15))
                yield words(label, figures[at], px(11), palette.text, align="centre")
        for at in range(low + 1, high):
            if at % 2 == 0:
                label = Area(across(at) - px(24), plot.bottom + px(5), px(48), px(16))
                text = ("+" if at > 0 else "") + percent(at * BAND, 0)
                yield words(label, text, px(12), palette.muted, align="centre")
        foot = Area(plot.x, plot.bottom + px(24), plot.w // 2, px(18))
        yield words(foot, _("‹ Favours the house"), px(12), palette.push)
        yield words(
            foot._replace(x=foot.right), _("Favours the player ›"), px(12), palette.warning, align="right"
        )
