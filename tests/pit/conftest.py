import pytest

from tests.pit.helpers import OPENER, PIN, Clock, new_pit, table_id


@pytest.fixture
def clock():
    return Clock()


@pytest.fixture
def pit(tmp_path, clock):
    with new_pit(tmp_path / "records.db", clock) as pit:
        yield pit


@pytest.fixture
def shift(pit):
    return pit.open_shift(table_id(pit), OPENER)


@pytest.fixture
def crew(tmp_path, clock):
    """A house with one of each role, where nobody signs alone. The dealer is signed in at an open shift."""

    class Crew:
        def be(self, person):
            self.pit.access.sign_in(person.id, PIN)

        def signed_by(self, person):
            return self.pit.access.approved_by(person.id, PIN)

    with new_pit(tmp_path / "crew.db", clock, one_person=False) as pit:
        crew = Crew()
        crew.pit, crew.manager = pit, pit.access.user
        crew.supervisor = pit.staff.add("Sergio", "supervisor", PIN)
        crew.dealer = pit.staff.add("Dina", "dealer", PIN)
        crew.trainee = pit.staff.add("Tom", "trainee", PIN)
        crew.be(crew.dealer)
        with crew.signed_by(crew.supervisor):
            crew.shift = pit.open_shift(table_id(pit), OPENER)
        yield crew
