"""The sample house's class of trainees."""

from tablemgr.demo.house import HOUSE, SampleHouse
from tablemgr.games.state import Terms
from tablemgr.training.progress.sample import add_class


def enrol(stage: SampleHouse, terms: Terms) -> None:
    """The clock is left where it was."""
    now = stage.now
    stage.go_to(stage.today, 17)
    until, stage.now = stage.now, now
    trainees = [person.id for person in reversed(stage.staff("trainee"))]
    add_class(stage.pit.path, trainees, terms, HOUSE.chips, until)
