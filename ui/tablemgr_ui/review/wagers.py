"""A round's wagers, each with its sentence, under its cases and anything still owed."""

from functools import partial

from PySide6.QtCore import Qt, Signal
from PySide6.QtWidgets import QFrame, QGridLayout

from tablemgr.games.words import tone_of
from tablemgr.i18n import _
from tablemgr.money import Cents
from tablemgr.review import words
from tablemgr.review.replay import Replay
from tablemgr_ui.kit import Button, Label, clear, column, row, scrolled


def _mispay_text(paid: Cents) -> str:
    if not paid:
        return _("Mispaid: nothing was paid or taken.")
    return _("Mispaid: {amount} was paid.") if paid > 0 else _("Mispaid: {amount} was taken.")


class WagerList(QFrame):
    make_good = Signal(str)
    """The bettor whose mispay is to be repaid or recovered."""

    def __init__(self) -> None:
        super().__init__()
        self.setObjectName("card")
        self.setAccessibleName(_("Wagers"))
        self._body = column(gap=6)
        self.setLayout(column(scrolled(self._body), margin=12))

    def show_round(self, replay: Replay, box: int, reads_only: bool = False) -> None:
        """Lists the round's wagers, with those of `box` first."""
        clear(self._body)
        if disagreement := replay.disagreement():
            self._body.addWidget(Label(disagreement, "strong", tone="warning", wrap=True))
        if history := replay.history:
            for case in history.cases:
                text = _("Case {number}: {what}").format(number=case.number, what=words.outcome(case))
                self._body.addWidget(Label(text, "strong", tone="warning", wrap=True))
            for bettor, amount in history.owed().items():
                button = Button(
                    _("Repay…") if amount > 0 else _("Recover…"), partial(self.make_good.emit, bettor)
                )
                owed = Label(words.owed_text(replay.who(bettor), amount), "strong", tone="take")
                self._body.addLayout(row(owed, *([] if reads_only else [button]), None))
        heading = _("Due on each wager, as corrected") if replay.corrected else _("Due on each wager")
        self._body.addWidget(Label(heading, "small"))
        self._body.addLayout(self._grid(replay, box))
        self._body.addStretch(1)

    def _grid(self, replay: Replay, box: int) -> QGridLayout:
        grid, game = QGridLayout(), replay.original.game
        grid.setHorizontalSpacing(16)
        grid.setVerticalSpacing(7)
        grid.setColumnStretch(0, 2)
        grid.setColumnStretch(2, 5)
        for index, line in enumerate(sorted(replay.lines(), key=lambda line: line.wager.box != box)):
            net, sentence = line.wager.net, line.sentence
            if line.mispaid:
                sentence += " " + _mispay_text(line.paid).format(amount=game.amount(abs(line.paid)))
            asked = line.wager.box == box
            place = line.place if line.bank and net is not None else f"{line.place} · {line.who}"
            cells = (
                Label(place, "strong", tone="active" if asked else "plain", wrap=True),
                Label(line.due, "strong", tone=tone_of(net or 0)),
                Label(sentence, tone="warning" if line.mispaid else "plain", wrap=True),
            )
            for side, cell in enumerate(cells):
                cell.setAlignment(Qt.AlignmentFlag.AlignTop)
                grid.addWidget(cell, index, side)
        return grid
