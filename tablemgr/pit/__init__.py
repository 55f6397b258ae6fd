"""Every write to the records, and who may make it. `gateway.Pit` is the way in."""
