"""Every figure of every report, each computed once from the books. The expected float is the pit's own."""
