"""Short records of play, with `;` between statements and `,` between settings."""

from tablemgr import notation
from tablemgr.protection.observing import Observer


def record(play, settings=""):
    heading = "".join(f"set {setting}\n" for setting in settings.split(",") if setting)
    return f"game blackjack\nlimits 10 500\n{heading}round\n" + play.replace(";", "\n")


def observed(play, settings=""):
    observer, rounds = Observer(), list(notation.rounds(record(play, settings), keep_states=True))
    assert all(written.state.complete for written in rounds), rounds[-1].state.waiting_for()
    seen = [observer.observe(each.opening, each.script, after_gap=each.after_gap) for each in rounds]
    # `assess` uses the reader's states, where a shift's rounds are played again.
    kept = Observer()
    assert seen == [kept.observe(r.opening, r.script, r.states, after_gap=r.after_gap) for r in rounds]
    return seen
