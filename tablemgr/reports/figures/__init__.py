"""The reports' figures, each computed once from the books. The float's totals are `store.accounts`."""
