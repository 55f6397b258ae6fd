from tests.pit.conftest import clock, crew, pit, quick_pins, shift

__all__ = ["clock", "crew", "pit", "quick_pins", "shift"]
