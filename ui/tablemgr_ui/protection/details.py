"""What is shown of one finding, one player or one dealer."""

from collections.abc import Sequence

from PySide6.QtCore import Signal
from PySide6.QtWidgets import QWidget

from tablemgr import money
from tablemgr.games.view import Tone
from tablemgr.i18n import _, labelled
from tablemgr.odds.wording import percent
from tablemgr.protection import counting_words, habits, skill_words
from tablemgr.protection.chances import luck_text
from tablemgr.protection.dealing import words as dealing_words
from tablemgr.protection.dealing.findings import DealerComparison, DealerRecord
from tablemgr.protection.skill import Habit
from tablemgr.protection.survey import words
from tablemgr.protection.survey.results import Concern, Survey, Surveyed
from tablemgr.regions import number_text
from tablemgr.reports.values import UNDEFINED
from tablemgr_ui.kit import Button, Card, Label, ListColumn, Pages, Stat, TableView, column, row, scrolled
from tablemgr_ui.protection.chart import BetChart
from tablemgr_ui.protection.lists import ExhibitList
from tablemgr_ui.system.theme import theme


class DetailCard(Card):
    """A name over its figures, and a button for the round chosen in its evidence."""

    opened = Signal(object)
    """An `Exhibit`."""

    def __init__(self) -> None:
        super().__init__()
        self.name = Label(kind="title", wrap=True)
        self.replay_button = Button(_("Replay"), self._open, "primary")
        self.head = row(self.name, self.replay_button, stretch={self.name: 1})
        self.body.addLayout(self.head)

    @property
    def evidence(self) -> ExhibitList:
        raise NotImplementedError

    def follow(self, *lists: ExhibitList) -> None:
        for each in lists:
            each.opened.connect(self._open)
            each.chosen.connect(self.enable)
            each.records.modelReset.connect(self.enable)

    def enable(self) -> None:
        exhibit = self.evidence.current()
        self.replay_button.setEnabled(exhibit is not None and exhibit.round is not None)

    def _open(self) -> None:
        if (exhibit := self.evidence.current()) and exhibit.round is not None:
            self.opened.emit(exhibit)


class ConcernDetails(DetailCard):
    def __init__(self) -> None:
        super().__init__()
        self.title, self.text = Label(kind="heading", tone="warning", wrap=True), Label(wrap=True)
        self.luck, self._rounds = Label(kind="strong", wrap=True), ExhibitList(_("Amount"), _("What"))
        body = column(self.title, self.text, self.luck, self._rounds, stretch={self._rounds: 1})
        self.body.addWidget(scrolled(body), 1)
        self.follow(self._rounds)

    @property
    def evidence(self) -> ExhibitList:
        return self._rounds

    def show_concern(self, concern: Concern) -> None:
        self.name.setText(concern.who)
        self.title.setText(concern.title)
        self.text.setText(concern.text)
        self.luck.setText(luck_text(concern.chance))
        self._rounds.show_rows(concern.exhibits)


class SkillPanel(QWidget):
    def __init__(self) -> None:
        super().__init__()
        self._survey: Survey | None = None
        self.rounds, self.cost = Stat(_("Rounds")), Stat(_("Cost of errors"))
        self.standard, self.true = Stat(_("Theoretical win")), Stat(_("With their play"))
        self.text = Label(wrap=True)
        self.habits = TableView[tuple[str, Habit]](
            _("Costliest habits"),
            [
                ListColumn(_("Habit"), lambda each: habits.title(each[0]), stretch=True),
                ListColumn(_("Times"), lambda each: str(each[1].times), figures=True),
                ListColumn(_("Cost"), lambda each: _estimate(each[1].cost), figures=True),
            ],
            _("No error worth naming."),
        )
        self.habits.setWordWrap(True)
        self.evidence = ExhibitList(_("Cost"), _("Hand"), _("Nothing to replay."))
        self.habits.chosen.connect(self._show_habit)
        self.habits.opened.connect(lambda: self.evidence.setFocus())
        stats = row(self.rounds, self.cost, self.standard, self.true, None, gap=28)
        lists = row(self.habits, self.evidence, gap=16, stretch={self.habits: 2, self.evidence: 3})
        self.setLayout(column(scrolled(column(stats, self.text, lists, stretch={lists: 1}))))

    def show_person(self, survey: Survey, person: Surveyed) -> None:
        self._survey, skill = survey, person.play.skill
        self.rounds.set(number_text(skill.rounds))
        self.cost.set(percent(skill.poor_play_percent / 100), "active" if person.plays_poorly else "plain")
        self.standard.set(_estimate(skill.theoretical_win))
        self.true.set(_estimate(skill.true_theoretical_win))
        luck = "" if person.poor_chance is None else f"{luck_text(person.poor_chance)}."
        said = f"{skill_words.grade_text(skill)}.", skill_words.cost_text(skill), luck
        gain = counting_words.gain_text(person.play.counting) if person.counts else ""
        self.text.setText(" ".join(filter(None, (*said, skill_words.excused_text(skill), gain))))
        if (costliest := skill.costliest_habits()) != self.habits.records.rows:
            self.evidence.show_rows(())
            self.habits.records.set_rows(costliest)
            self.habits.selectRow(0)

    def _show_habit(self, chosen: tuple[str, Habit]) -> None:
        assert self._survey is not None
        self.evidence.show_rows(words.lapses(self._survey, chosen[1]))


class CountingPanel(QWidget):
    def __init__(self) -> None:
        super().__init__()
        self.title, self.text = Label(kind="heading", wrap=True), Label(wrap=True)
        self.edge, self.flat = Stat(_("Their edge")), Stat(_("With flat bets"))
        self.luck = Label(kind="strong", wrap=True)
        self.chart, self.evidence = BetChart(), ExhibitList(_("Stake"))
        verdict = column(self.title, self.luck, None, gap=4)
        top = row(verdict, self.edge, self.flat, gap=28, stretch={verdict: 1})
        bets = column(Label(_("Largest bets"), "strong"), self.evidence, gap=0)
        sides = row(self.chart, bets, gap=16, stretch={self.chart: 5, bets: 4})
        self.setLayout(column(scrolled(column(top, sides, self.text, stretch={sides: 1}))))

    def show_person(self, survey: Survey, person: Surveyed) -> None:
        counting, chance = person.play.counting, person.counting_chance
        self.title.setText(words.counting_title(person))
        self.title.set_tone("warning" if person.counts else "plain")
        self.luck.setText("" if chance is None else luck_text(chance))
        for stat, edge in ((self.edge, counting.edge), (self.flat, counting.flat_edge)):
            if edge is None or counting.follows_count is None:
                stat.set(UNDEFINED)
            else:
                stat.set(("+" if edge > 0 else "") + percent(edge), "warning" if edge > 0 else "plain")
        self.text.setText(" ".join(words.counting_lines(survey, person)))
        self.chart.show_points(counting.points())
        self.evidence.show_rows(words.largest_bets(survey, person))


class PersonDetails(DetailCard):
    def __init__(self) -> None:
        super().__init__()
        self.skill, self.counting, self.pages = SkillPanel(), CountingPanel(), Pages()
        for name, title, panel in (
            ("play", _("Their play"), self.skill),
            ("counting", _("Counting"), self.counting),
        ):
            self.pages.addWidget(panel)
            self.pages.add(name, title, lambda panel=panel: panel)  # type: ignore[misc]
        self.head.insertLayout(1, self.pages.tabs)
        self.body.addWidget(self.pages, 1)
        self.pages.open("play")
        self.pages.currentChanged.connect(self.enable)
        self.follow(self.skill.evidence, self.counting.evidence)

    @property
    def evidence(self) -> ExhibitList:
        return (self.counting if self.pages.currentWidget() is self.counting else self.skill).evidence

    def show_person(self, survey: Survey, person: Surveyed, page: str = "") -> None:
        self.name.setText(person.name)
        self.skill.show_person(survey, person)
        self.counting.show_person(survey, person)
        if page:
            self.pages.turn_to(page)


class DealerDetails(DetailCard):
    def __init__(self) -> None:
        def tone(each: DealerComparison) -> Tone:
            return "warning" if each.is_finding else "plain"

        def measure(each: DealerComparison) -> str:
            return "⚠ " * each.is_finding + _(dealing_words.MEASURES[each.measure])

        def observed(each: DealerComparison) -> str:
            return UNDEFINED if each.measure == "pace" and not each.out_of else number_text(each.observed)

        def usual(each: DealerComparison) -> str:
            return UNDEFINED if each.usual is None else number_text(each.usual, int(each.measure != "pace"))

        super().__init__()
        self._survey: Survey | None = None
        self.to_players, self.to_house = Stat(_("Corrected to players")), Stat(_("Corrected to the house"))
        self.variance, self.text = Stat(_("Over or short")), Label(wrap=True)
        self.found = Label(kind="strong", tone="warning", wrap=True)
        self.text.setMinimumHeight(theme.px(40))  # so that the lists stay still
        self.measures = TableView[DealerComparison](
            _("Each dealer against the others"),
            [
                ListColumn(_("Measure"), measure, stretch=True, tone=tone),
                ListColumn(_("This dealer"), observed, figures=True),
                ListColumn(_("Usual"), usual, figures=True),
            ],
        )
        self.measures.setWordWrap(True)
        self._rounds = ExhibitList(_("Amount"), empty=_("Nothing to replay for this measure."))
        self.measures.chosen.connect(self._show_measure)
        self.measures.opened.connect(lambda: self._rounds.setFocus())
        stats = row(self.to_players, self.to_house, self.variance, None, gap=28)
        lists = row(self.measures, self._rounds, gap=16, stretch={self.measures: 5, self._rounds: 4})
        self.body.addWidget(scrolled(column(self.found, stats, lists, self.text, stretch={lists: 1})), 1)
        self.follow(self._rounds)

    @property
    def evidence(self) -> ExhibitList:
        return self._rounds

    def show_dealer(self, survey: Survey, dealer: DealerRecord, concerns: Sequence[Concern]) -> None:
        self._survey = survey
        pairs = [labelled(each.who, each.title) for each in concerns if each.kind == "pair"]
        self.found.setText("\n".join(pairs))
        self.found.setVisible(bool(pairs))
        self.name.setText(survey.staff.get(dealer.dealer, ""))
        self.to_players.set(money.show(dealer.to_players))
        self.to_house.set(money.show(dealer.to_house))
        self.variance.set(UNDEFINED if dealer.variance is None else money.show(dealer.variance, signed=True))
        measures, at = (
            [dealer.measures[each] for each in dealing_words.MEASURES],
            self.measures.currentIndex(),
        )
        if measures != self.measures.records.rows:
            self.measures.records.set_rows(measures)
            found = (index for index, each in enumerate(measures) if each.is_finding)
            self.measures.selectRow(next(found, max(at.row(), 0)))

    def _show_measure(self, compared: DealerComparison) -> None:
        assert self._survey is not None
        if compared.chance is None:
            self.text.setText(f"{dealing_words.verdict_text(compared)}.")
        else:
            luck = dealing_words.verdict_text(compared)
            if compared.is_finding:
                luck = luck_text(compared.chance)
            self.text.setText(f"{dealing_words.dealer_text(compared)} {luck}.")
        self._rounds.show_rows(words.cited(self._survey, compared.evidence))


def _estimate(cents: float) -> str:
    return money.show(money.estimate(round(cents)))
