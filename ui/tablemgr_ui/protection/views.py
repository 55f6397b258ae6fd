"""The screen's views: each is a list beside the details of the one chosen in it."""

from collections.abc import Callable, Sequence
from typing import Generic, TypeVar

from PySide6.QtCore import Signal
from PySide6.QtWidgets import QStackedWidget, QWidget

from tablemgr import money
from tablemgr.games.view import Tone
from tablemgr.i18n import _, labelled, ngettext
from tablemgr.protection.chances import chance_text
from tablemgr.protection.dealing import words as dealing_words
from tablemgr.protection.dealing.findings import DealerRecord
from tablemgr.protection.survey import words
from tablemgr.protection.survey.results import Concern, ConcernKind, Survey, Surveyed
from tablemgr.regions import number_text
from tablemgr.store import checks
from tablemgr.store.text.timeline import joined
from tablemgr_ui.kit import Card, EmptyState, Label, TextField, column, row
from tablemgr_ui.protection.details import ConcernDetails, DealerDetails, DetailCard, PersonDetails
from tablemgr_ui.protection.lists import SummaryList, SummaryRow

T = TypeVar("T")
_TONES: dict[ConcernKind, Tone] = {
    "pair": "take",
    "counting": "warning",
    "dealer": "warning",
    "poor-play": "active",
}


class SurveyView(QWidget, Generic[T]):
    opened = Signal(object)
    """An `Exhibit`."""
    survey: Survey

    def __init__(self, name: str, summary: Callable[[T], SummaryRow], *cards: DetailCard) -> None:
        super().__init__()
        self.list, self.note = SummaryList(name, summary), Label(kind="small", wrap=True)
        self.side, self.details = Card("", self.list, self.note), QStackedWidget()
        self.side.body.setContentsMargins(self.side.body.contentsMargins() / 2)
        for card in cards:
            self.details.addWidget(card)
            card.opened.connect(self.opened)
        self.empty, self._both = EmptyState(""), QWidget()
        self._both.setLayout(row(self.side, self.details, stretch={self.side: 3, self.details: 8}))
        self.setLayout(column(self.empty, self._both))
        self.setFocusProxy(self.list)
        self.list.chosen.connect(self._show)
        self.list.opened.connect(self._to_evidence)

    def show_survey(self, survey: Survey) -> None:
        self.survey = survey
        rows, (title, text) = self._rows(), self._why_empty()
        self.empty.title.setText(title)
        self.empty.text.setText(text)
        self.empty.setVisible(not rows)
        self._both.setVisible(bool(rows))
        self.note.setText(self._note())
        self._fill(rows)

    def _fill(self, rows: Sequence[T]) -> None:
        self.list.show_rows(rows)

    def _to_evidence(self) -> None:
        if isinstance(card := self.details.currentWidget(), DetailCard):
            card.evidence.setFocus()

    def _rows(self) -> Sequence[T]:
        raise NotImplementedError

    def _show(self, chosen: T) -> None:
        raise NotImplementedError

    def _why_empty(self) -> tuple[str, str]:
        return words.no_findings(self.survey)

    def _note(self) -> str:
        return words.caution()


def _of_concern(concern: Concern) -> SummaryRow:
    luck = labelled(_("By luck"), chance_text(concern.chance))
    return SummaryRow(concern.id, concern.who, concern.title, _TONES[concern.kind], luck)


class FindingsView(SurveyView[Concern]):
    def __init__(self) -> None:
        self.person, self.concern = PersonDetails(), ConcernDetails()
        super().__init__(_("Findings"), _of_concern, self.person, self.concern)

    def _rows(self) -> Sequence[Concern]:
        return self.survey.concerns

    def _show(self, chosen: Concern) -> None:
        if chosen.dealer:
            self.concern.show_concern(chosen)
        else:
            person = next(each for each in self.survey.people if each.id == chosen.person)
            self.person.show_person(self.survey, person, "counting" if chosen.kind == "counting" else "play")
        self.details.setCurrentWidget(self.concern if chosen.dealer else self.person)


class PairsView(FindingsView):
    def _rows(self) -> Sequence[Concern]:
        return [each for each in self.survey.concerns if each.kind == "pair"]

    def _why_empty(self) -> tuple[str, str]:
        if not self.survey.rounds:
            return super()._why_empty()
        if not self.survey.dealing.pairs_looked_at:
            return _("Too few rounds: no dealer has dealt enough to any one player."), ""
        return _("No pair’s corrections or results are beyond luck."), self._note()

    def _note(self) -> str:
        text = _("The chance of luck allows for how many pairs were looked at: {count}.")
        return text.format(count=number_text(self.survey.dealing.pairs_looked_at))


def _of_person(person: Surveyed) -> SummaryRow:
    skill = person.play.skill
    tone = _TONES["counting"] if person.counts else _TONES["poor-play"] if person.plays_poorly else "plain"
    cost = labelled(_("Cost of errors"), money.show(max(round(skill.cost - skill.excused), 0)))
    figures = joined(words.rounds_text(skill.rounds), "" if skill.grade == "too-few" else cost)
    return SummaryRow(person.id, person.name, words.in_brief(person), tone, figures)


class PeopleView(SurveyView[Surveyed]):
    def __init__(self) -> None:
        self.person = PersonDetails()
        super().__init__(_("Players"), _of_person, self.person)
        self.search = TextField(placeholder=_("Name"))
        self.search.setAccessibleName(_("Name"))
        self.search.textChanged.connect(lambda: self._fill(self._rows()))
        self.search.returnPressed.connect(self.list.setFocus)
        self.side.body.insertWidget(0, self.search)
        self.list.empty = _("No player matches")

    def _rows(self) -> Sequence[Surveyed]:
        return self.survey.people

    def _fill(self, rows: Sequence[Surveyed]) -> None:
        typed = checks.folded(self.search.text()).split()
        self.list.show_rows([each for each in rows if all(w in checks.folded(each.name) for w in typed)])
        self.person.setVisible(self.list.current() is not None)

    def _show(self, chosen: Surveyed) -> None:
        found = "counting" if chosen.counts else "play" if chosen.plays_poorly else ""
        self.person.show_person(self.survey, chosen, found)

    def _note(self) -> str:
        return words.passing_text(self.survey)


class DealersView(SurveyView[DealerRecord]):
    def __init__(self) -> None:
        self.dealer = DealerDetails()
        super().__init__(_("Dealers"), self._summary, self.dealer)

    def _summary(self, dealer: DealerRecord) -> SummaryRow:
        shifts = ngettext("{count} shift", "{count} shifts", dealer.shifts).format(count=dealer.shifts)
        about, figures = (dealer.dealer, self._name(dealer)), joined(words.rounds_text(dealer.rounds), shifts)
        if found := self._concerns(dealer):
            return SummaryRow(*about, found[0].title, _TONES[found[0].kind], figures)
        compared = any(each.chance is not None for each in dealer.measures.values())
        verdict = (
            _("Nothing beyond luck") if compared else dealing_words.verdict_text(dealer.measures["mends"])
        )
        return SummaryRow(*about, verdict, "plain", figures)

    def _name(self, dealer: DealerRecord) -> str:
        return self.survey.staff.get(dealer.dealer, "")

    def _concerns(self, dealer: DealerRecord) -> list[Concern]:
        return [each for each in self.survey.concerns if each.dealer == dealer.dealer]

    def _rows(self) -> Sequence[DealerRecord]:
        dealers = self.survey.dealing.dealers
        return sorted(dealers, key=lambda each: (not self._concerns(each), checks.natural(self._name(each))))

    def _show(self, chosen: DealerRecord) -> None:
        self.dealer.show_dealer(self.survey, chosen, self._concerns(chosen))

    def _note(self) -> str:
        return _("“Usual” is what the other dealers would have had in their place.")
