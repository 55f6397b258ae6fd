"""The Protection screen, which is a page of Review."""
