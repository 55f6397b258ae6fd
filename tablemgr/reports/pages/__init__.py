"""Each report as a `Document`. These modules word and arrange figures; they compute none."""
