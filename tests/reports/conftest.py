from tests.pit.conftest import clock, pit

__all__ = ["clock", "pit"]
