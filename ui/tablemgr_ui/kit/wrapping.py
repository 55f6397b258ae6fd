"""Puts a control's words on two lines, for when a long language or large text leaves no room for one."""

from functools import lru_cache


@lru_cache(maxsize=512)
def on_two_lines(text: str) -> str:
    """The text broken at the space that makes its lines most alike. One word stays as it is."""
    spaces = [at for at, sign in enumerate(text) if sign == " "]
    if not spaces or "\n" in text:
        return text
    at = min(spaces, key=lambda at: abs(2 * at + 1 - len(text)))
    return f"{text[:at].rstrip()}\n{text[at:].lstrip()}"
