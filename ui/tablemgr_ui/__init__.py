"""The screens. No rule, money arithmetic or SQL lives here."""
