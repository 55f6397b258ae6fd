"""Game protection over some gaming days: the findings, the players, the dealers and the pairs."""

from collections.abc import Iterator
from decimal import Decimal

from tablemgr.i18n import _, labelled
from tablemgr.protection import counting_words, habits, skill_words
from tablemgr.protection.chances import luck_text
from tablemgr.protection.survey import words
from tablemgr.protection.survey.results import Concern, Survey, Surveyed
from tablemgr.reports import file_names
from tablemgr.reports.document import (
    Block,
    Coded,
    Column,
    Document,
    Facts,
    Figure,
    Heading,
    Listing,
    PaperOnly,
    Paragraph,
    Row,
)
from tablemgr.reports.kinds import title_of
from tablemgr.reports.pages.common import days_text, document, review_signatures
from tablemgr.reports.pages.dealers import dealer_blocks, pair_blocks
from tablemgr.reports.pages.findings import chance_cell, chance_column, cut_short_note, round_columns
from tablemgr.store.books import Books

_PRINTED_PLAYERS = 60


def protection_report(books: Books, survey: Survey) -> Document:
    summary = (
        Figure("findings", _("Findings"), len(survey.concerns), "number"),
        Figure("rounds", _("Rounds"), survey.rounds, "number"),
        Figure("players", _("Players"), len(survey.people), "number"),
        Figure("dealers", _("Dealers"), len(survey.dealing.dealers), "number"),
    )
    cautions = words.caution(), words.blind_text(survey), words.shoes_text(survey)
    blocks: list[Block] = [
        Facts("summary", summary),
        Paragraph(" ".join(filter(None, cautions)), "note", "caution"),
        _findings(survey),
        *(_players(survey) if survey.people else ()),
        *(dealer_blocks(books, survey.dealing) if survey.rounds else ()),
        *pair_blocks(books, survey.dealing),
        review_signatures(),
    ]
    days = survey.first_day, survey.last_day
    title = title_of("protection")
    name = file_names.of_days(title, *days)
    return document(books, "protection", title, days_text(*days), blocks, name=name, days=days)


def _findings(survey: Survey) -> Listing:
    columns = (Column("who", _("Who")), Column("finding", _("Finding")), chance_column())
    rows = [(each.who, Coded(each.kind, each.title), chance_cell(each.chance)) for each in survey.concerns]
    title, text = words.no_findings(survey)
    return Listing("findings", _("Findings"), columns, rows, empty=text or title)


def _percent(share: float | None) -> Decimal | None:
    return None if share is None else round(Decimal(share), 2) + 0  # never -0.00


def _players(survey: Survey) -> Iterator[Block]:
    people = {person.id: person for person in survey.people}
    about = [each for each in survey.concerns if not each.dealer]
    yield Heading(_("Players"))
    for each in about:
        yield PaperOnly(tuple(_finding(each, people[each.person])))
    who = Column("player", _("Player"))
    evidence = [(each.who, *row) for each in about for row in _evidence(each).rows]
    yield Listing(
        "player_evidence", _("Players’ evidence"), (who, *_evidence_columns()), evidence, on_paper=False
    )
    for key, title, columns, rows in (
        ("habits", _("Costliest habits"), _habit_columns(), _habit_rows),
        ("bets_by_advantage", _("Bet against advantage"), _band_columns(), _band_rows),
    ):
        every = [(person.name, *row) for person in survey.people for row in rows(person)]
        yield Listing(key, title, (who, *columns), every, on_paper=False)
    yield from _everyone(survey)


def _finding(concern: Concern, person: Surveyed) -> Iterator[Block]:
    gain = counting_words.gain_text(person.play.counting) if concern.kind == "counting" else ""
    said = f"{labelled(concern.who, concern.title)}.", concern.text, gain, f"{luck_text(concern.chance)}."
    yield Paragraph(" ".join(filter(None, said)), "notice")
    if concern.kind == "counting":
        yield Listing("bets_by_advantage", _("Bet against advantage"), _band_columns(), _band_rows(person))
    else:
        yield Listing("habits", _("Costliest habits"), _habit_columns(), _habit_rows(person))
    yield _evidence(concern)


def _evidence_columns() -> tuple[Column, ...]:
    return (
        *round_columns(),
        Column("box", _("Box"), "number"),
        Column("what", _("What")),
        Column("amount", _("Amount"), "average"),
    )


def _evidence(concern: Concern) -> Listing:
    rows = [(shift.day, shift.table_name, shift.number, *rest) for shift, *rest in concern.exhibits]
    return Listing("player_evidence", _("Rounds to replay"), _evidence_columns(), rows)


def _habit_columns() -> tuple[Column, ...]:
    return (
        Column("habit", _("Habit")),
        Column("times", _("Times"), "number"),
        Column("cost", _("Cost"), "average"),
    )


def _habit_rows(person: Surveyed) -> list[Row]:
    return [
        (Coded(kind, habits.title(kind)), habit.times, round(habit.cost))
        for kind, habit in person.play.skill.costliest_habits()
    ]


def _band_columns() -> tuple[Column, ...]:
    return (
        Column("advantage", _("Player’s advantage"), "percent"),
        Column("rounds_dealt", _("Rounds dealt"), "number"),
        Column("rounds_played", _("Rounds played"), "number"),
        Column("average_bet", _("Average bet"), "average"),
    )


def _band_rows(person: Surveyed) -> list[Row]:
    return [
        (_percent(100 * advantage), band.dealt, band.played, band.average_bet if band.played else None)
        for advantage, band in person.play.counting.points()
    ]


def _everyone(survey: Survey) -> Iterator[Block]:
    columns = (
        Column("player", _("Player")),
        Column("rounds", _("Rounds"), "number"),
        Column("opening_stakes", _("Opening stakes"), "money"),
        Column("error_cost", _("Cost of errors"), "average"),
        Column("error_cost_percent", _("Share of stakes"), "percent"),
        Column("theoretical_win", _("Theoretical win"), "average"),
        Column("true_theoretical_win", _("With their play"), "average"),
        Column("verdict", _("Verdict")),
        Column("grade", _("Their play")),
        Column("counting", _("Counting")),
        Column("edge_percent", _("Their edge"), "percent"),
    )
    whole = Listing("players", _("Players"), columns, list(map(_player_row, survey.people)), on_paper=False)
    printed = Listing("players", "", columns, whole.rows[:_PRINTED_PLAYERS])
    yield whole
    keys = [column.key for column in columns[:8] if column.key != "opening_stakes"]
    yield PaperOnly((printed.part(_("Each player’s errors and worth"), *keys),))
    if len(whole.rows) > _PRINTED_PLAYERS:
        yield PaperOnly((cut_short_note(_PRINTED_PLAYERS, len(whole.rows)),))
    if survey.passing:
        yield Paragraph(words.passing_text(survey), "note", "unnamed")


def _player_row(person: Surveyed) -> Row:
    skill, counting = person.play.skill, person.play.counting
    verdict = "could-be-luck" if counting.follows_count and not person.counts else counting.verdict
    edge = None if counting.follows_count is None or counting.edge is None else 100 * counting.edge
    return (
        person.name,
        skill.rounds,
        skill.stakes,
        round(skill.cost - skill.excused),
        _percent(skill.poor_play_percent),
        round(skill.theoretical_win),
        round(skill.true_theoretical_win),
        Coded(
            "counting" if person.counts else verdict if person.may_count else skill.grade,
            words.in_brief(person),
        ),
        Coded(skill.grade, skill_words.grade_text(skill)),
        Coded(verdict, words.counting_title(person)),
        _percent(edge),
    )
