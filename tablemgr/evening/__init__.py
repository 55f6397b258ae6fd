"""An evening of the round games among friends, which needs no house."""
