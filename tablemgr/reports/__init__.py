"""Reports. `figures` computes, `pages` arranges the figures as a `Document`, and `render` only renders it."""
