from tests.pit.conftest import clock, pit, shift

__all__ = ["clock", "pit", "shift"]
