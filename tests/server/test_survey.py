from datetime import date

from tablemgr.games import commands as c
from tablemgr.protection.survey.reading import survey, survey_at
from tablemgr.server.exchange import sync
from tests.pit.helpers import WIN, deal, table_id
from tests.server.helpers import close

DAY = date(2026, 3, 14)


def test_a_desk_surveys_the_server_and_a_station_shares_its_kept_figures(first, server):
    shift = first.shift_at(table_id(first))
    shift.name_bettor("box1", first.players.add("Anna").id)
    shift.table.play(c.Shuffle())
    deal(shift, WIN)
    deal(shift, WIN)
    sync(first, server)
    assert [each.play.skill.rounds for each in survey_at(server, DAY, DAY, "").people] == [1]
    close(shift)
    sync(first, server)
    (anna,) = survey_at(server, DAY, DAY, "").people
    assert (anna.name, anna.play.skill.rounds) == ("Anna", 3)
    replayed = []
    assert survey(first.books, DAY, DAY, progress=lambda *each: replayed.append(each)).people == (anna,)
    assert not replayed
