"""Each report as a `Document`. These modules word and arrange `figures`, and only total what they list."""
