"""The sample house's class of trainees."""

from tablemgr.demo.house import HOUSE, SampleHouse
from tablemgr.games.state import Terms
from tablemgr.training.progress.sample import add_class


def enrol(casino: SampleHouse, terms: Terms) -> None:
    """Adds the trainees' results up to this afternoon, and leaves the clock where it was."""
    now = casino.now
    casino.go_to(casino.today, 17)
    until, casino.now = casino.now, now
    trainees = [person.id for person in reversed(casino.staff("trainee"))]
    add_class(casino.pit.path, trainees, terms, HOUSE.chips, until)
