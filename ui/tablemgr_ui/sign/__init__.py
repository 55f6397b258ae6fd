"""The sign for the players, on a second screen. Nothing here is imported until a station turns it on."""
