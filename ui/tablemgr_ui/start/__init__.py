"""The first start: a sample table, or one short form."""
