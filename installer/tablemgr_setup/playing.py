"""What every installed tablemgr must do with seeded records: pay a keyed round, show it, and report it."""

import json
import time

from .screen import WindowDriver, wait_for
from .shell import say
from .trial import Trial, expect

PIN = "9081"
# 20 on box 1, then an ace and a ten against the dealer's nine.
ROUND = ("KP_1", "KP_2", "KP_0", "KP_Enter", "KP_Enter", "KP_1", "KP_9", "KP_0", "KP_Enter")
_MORE_THAN_THE_SCREENS = 12


def check_round(trial: Trial, window: WindowDriver) -> None:
    window.press(*PIN, "Return", *ROUND)
    exported = trial.folder / "shift.txt"

    def is_paid() -> bool:
        exported.write_text(trial.ask("export"), encoding="utf-8")
        rounds = json.loads(trial.ask("settle", exported, "--json"))["rounds"]
        return [played["house"] for played in rounds if played["complete"]] == ["-30.00"]

    wait_for("a blackjack on 20 to be recorded as paying 30", is_paid)
    say("A round keyed on the keypad is recorded and paid.")


def check_screens(window: WindowDriver) -> None:
    """Opens every screen: each is imported only then, and Reports makes its preview in a spawned process."""
    spawned: set[str] = set()
    for _turn in range(_MORE_THAN_THE_SCREENS):
        window.press("ctrl+Tab")
        until = time.monotonic() + window.screen_time
        while time.monotonic() < until:
            spawned |= window.jobs()
            time.sleep(0.02)
        # The process that reads for the Pit screen stays for as long as the window does.
        wait_for("slow work to end", lambda: len(window.jobs()) <= 1)
    expect(bool(spawned - window.jobs()), "no screen started and finished a process for its slow work")
    say("The screens open, and their spawned processes finish.")


def check_pdf(trial: Trial) -> None:
    trial.ask("report", "--output", "shift.pdf")
    pdf = (trial.folder / "shift.pdf").read_bytes()
    expect(pdf.startswith(b"%PDF") and b"DejaVuSans" in pdf, "the report is not a PDF with its font")
    say("The shift report is a PDF.")


def check_log(trial: Trial) -> None:
    log = (trial.folder / "logs/tablemgr.log").read_text(encoding="utf-8")
    expect(" ERROR " not in log, f"the window logged errors:\n{log}")
