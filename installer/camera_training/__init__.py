"""Draws synthetic scenes of cards, and trains the camera's networks on them."""
