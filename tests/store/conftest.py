from tests.pit.conftest import clock, crew, pit, shift

__all__ = ["clock", "crew", "pit", "shift"]
