"""The table screen: the felt, the prompt and the keys."""
