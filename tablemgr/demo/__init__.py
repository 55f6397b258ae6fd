"""The sample pit: a made-up house, with believable play made by the real engine."""
