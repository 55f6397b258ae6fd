"""The Protection screen, its alerts and its report."""

from tablemgr import i18n
from tablemgr.demo import building
from tablemgr.demo.favours import FRIEND
from tablemgr.demo.notable_players import COUNTER, POOR_PLAYER
from tablemgr.overview.alerts import discreet
from tablemgr.protection.survey.reading import days_up_to
from tablemgr.reports import lookup
from tablemgr.reports.render import render
from tablemgr.reports.requests import ProtectionReport
from tablemgr.store.books import Books
from tests.pit.helpers import terms
from tests.reports.reading import as_json
from tests.ui.driving import Key, click, fill, open_screen, press, sign_in, texts, top_dialog


def test_the_sample_has_a_favoured_friend_a_counter_and_a_poor_player(open_window, until, tmp_path):
    building.build(path := tmp_path / "sample.db", building.ROUNDS_FOR_FINDINGS)
    building.open_tonight(path)
    with Books.open(path) as books:
        report = ProtectionReport(*days_up_to(lookup.today(books))).document(books)
    found = [(each["who"], each["finding"]) for each in as_json(report)["findings"]]
    assert [each for each in found if each != ("Sofia Bionaz", "dealer")] == [
        (f"Sofia Bionaz and {FRIEND}", "pair"),
        (COUNTER, "counting"),
        (POOR_PLAYER, "poor-play"),
    ]
    assert render(report, "pdf").startswith(b"%PDF")

    window = open_window(path)
    sign_in(window, "Elena Ferrero", "1111")
    house = open_screen(window, "settings", "house")
    assert not house.protection_alerts.isChecked()
    house.protection_alerts.setChecked(True)
    click(house.save_button)
    pit = open_screen(window, "pit")
    until(lambda: pit.overview and any(each.kind == "protection" for each in pit.overview.waiting))
    (alert,) = (each for each in pit.overview.waiting if COUNTER in each.detail)
    assert (alert.table, alert.detail) == ("BJ-02", f"{COUNTER} · Betting follows the count")
    assert (discreet(alert).title, discreet(alert).detail) == ("For a supervisor", "")

    pit.strip.opened.emit(alert)
    review = window.content.pages.currentWidget()
    page = review.pages.currentWidget()
    until(lambda: page.survey)
    findings = page.pages.currentWidget()
    assert (len(findings.list.records.rows), findings.person.name.text()) == (len(found), COUNTER)
    assert "Favours the player ›" in texts(findings.person.counting.chart)
    for _row in found[2:]:
        press(window, Key.Key_Down)
    assert findings.person.skill.habits.current()[0].startswith("stands")
    lapse = findings.person.evidence.current()
    press(window, Key.Key_Return)
    press(window, Key.Key_Return)
    assert review.round.isVisible() and review.round.replay.original.number == lapse.round
    press(window, Key.Key_Escape)
    assert findings.isVisible() and findings.list.current().who == POOR_PLAYER

    players = open_screen(window, "review", "protection", "players")
    assert (players.person.name.text(), players.person.pages.name) == (COUNTER, "counting")
    fill(players.search, "zoe")
    assert players.person.name.text() == "Zoë Lambert"
    assert open_screen(window, "review", "protection", "dealers").dealer.name.text() == "Sofia Bionaz"
    assert FRIEND in open_screen(window, "review", "protection", "pairs").concern.name.text()
    page.period.set_value(-1)
    fill(top_dialog(window).last.field, "1/1/2001")
    click(top_dialog(window).accept_button)
    assert "before it starts" in top_dialog(window).notice.text()
    i18n.use("en", "EUR", "US")
    fill(top_dialog(window).first.field, "2001-03-04")
    fill(top_dialog(window).last.field, "   2001-04-13")
    click(top_dialog(window).accept_button)
    assert page.period.currentText() == "2001-03-04 – 2001-04-13"


def test_a_newcomer_is_not_offered_it_and_a_live_table_shows_nothing(window):
    review = open_screen(window, "review")
    assert not review.pages.buttons["protection"].isVisible()
    assert not open_screen(window, "settings", "house").protection_alerts.isVisible()
    window.pit.add_table("BJ 2", terms())
    window.session.move_to(window.pit.books.tables()[1].id)  # the first is still dealt here
    page = open_screen(window, "review", "protection")
    assert page.message.title.text() == "Protection is never shown at a table in play"
    assert not page.report_button.isVisible() and page.survey is None
