"""The chapters that teach the game. Every hand in them is played, and every figure given, by the engine."""
