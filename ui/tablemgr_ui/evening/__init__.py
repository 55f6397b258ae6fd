"""The screens of an evening of the round games among friends."""
