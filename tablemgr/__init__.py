"""tablemgr runs a casino's card tables. Only the names in `tablemgr.api` are public."""
