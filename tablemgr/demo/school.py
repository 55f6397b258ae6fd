"""The sample house's class of trainees."""

from tablemgr.demo.house import HOUSE, SampleHouse
from tablemgr.games.state import Terms
from tablemgr.training.progress.sample import add_class, set_work


def enrol(casino: SampleHouse, terms: Terms) -> None:
    """Adds the trainees' results and assignments up to this afternoon, and leaves the clock where it was."""
    now = casino.now
    casino.go_to(casino.today, 17)
    until, casino.now = casino.now, now
    trainees = [person.id for person in reversed(casino.staff("trainee"))]
    add_class(casino.pit.path, trainees, terms, HOUSE.chips, until)
    set_work(casino.pit.path, trainees, casino.staff("supervisor")[0], until)
