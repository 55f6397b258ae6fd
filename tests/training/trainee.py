"""A trainee who knows every answer, and the classrooms to try them in."""

from tablemgr import money
from tablemgr.games import game
from tablemgr.games.prompt import ENTER, PLUS, SLASH, STAR
from tablemgr.training.blackjack.chapters.mending import GuidedMend
from tablemgr.training.blackjack.drills.dealing import FirstCards
from tablemgr.training.blackjack.keying import Keying
from tablemgr.training.session import forms
from tablemgr.training.session.classroom import Classroom
from tablemgr.training.session.path import TOPICS
from tablemgr.training.session.question import Answering
from tests.odds.house_rules import EVERY_SIDE_BET


def room(minimum=10_00, maximum=500_00, chips=money.USUAL_CHIPS, suits=False, **changes):
    return Classroom(game("blackjack").terms(minimum, maximum, changes), chips, suits)


ROOMS = {
    "saint-vincent": room(),
    "american": room(
        25_00, 5000_00, (1_00, 2_50, 5_00, 25_00, 100_00, 500_00), decks="8", hole_card="peek",
        surrender="true", dealer_hits_soft_17="true", double_on="any", max_hands="4", resplit_aces="true",
        split_by="rank", blackjack_pays="6:5", rounding="down", bonus_for="holder", boxes="9",
        bettors_per_box="5", maximum_applies_to="bettor", smallest_chip="1",
    ),
    "smallest": room(
        5_00, 5_00, (5_00,), suits=True, decks="1", boxes="1", bettors_per_box="1", max_hands="1",
        bonus_pays="none", smallest_chip="5",
    ),
    "every rule": room(
        hole_card="peek-ace", dealer_blackjack_takes="original", surrender="true", decks="2",
        surrender_against="not-ace", shuffler="continuous", double_for_less="true", hit_split_aces="true",
        even_money="ace-or-ten", three_sevens="3:2", charlie="5", dealer_22="push", tip_bets="true",
        double_on="any", **EVERY_SIDE_BET,
    ),
    "yen": room(1000_00, 100000_00, (500_00, 1000_00, 5000_00), smallest_chip="100", decks="2"),
}  # fmt: skip


class Clock:
    now = 0.0

    def __call__(self):
        return self.now


def keys_to_reply(form, reply):
    match form:
        case forms.Total():
            return [*reply.replace(" ", ""), ENTER]
        case forms.Pick():
            return [reply]
        case forms.Tray():
            keys = {chip: key for key, chip in form.tray()}
            return [
                *(keys[chip] for chip, count in money.cut(reply, form.chips) for _ in range(count)),
                ENTER,
            ]
        case forms.Settle():
            amount = "" if abs(reply) in (0, form.stake) else money.plain(abs(reply))
            return [*amount, PLUS if reply > 0 else SLASH if reply else STAR]
    return [*money.plain(reply), ENTER]


def wrong_reply(question):
    match question.form:
        case forms.Total():
            return "3"
        case forms.Pick(options=options):
            return next(key for key, _label in options if key != question.answer)
        case forms.Tray(chips=chips):
            return question.answer + chips[0]
    return question.answer + 1_00


def next_keys(sitting, wrong=False):
    task = sitting.step.task
    if task.verdict is None and isinstance(task, GuidedMend):
        return [task.view().next_key]
    if task.verdict is None and isinstance(task, Answering):
        question = task.question
        return keys_to_reply(question.form, wrong_reply(question) if wrong else question.answer)
    return task.keys_wanted() if task.verdict is None and isinstance(task, Keying | FirstCards) else [ENTER]


def topic(name):
    return next(topic for topic in TOPICS if topic.name == name)


def follow_lesson(sitting):
    """Presses each key that it points out. Returns the kinds of command that it taught."""
    taught = set()
    for _key in range(1000):
        if not sitting.step:
            return taught
        taught.update(map(type, getattr(sitting.step.task, "script", ())))
        assert sitting.press(sitting.view().next_key or ENTER).sound != "refused"
    raise AssertionError(f"the lesson goes round in circles at {sitting.step.place}")


def sit(sitting, press=None, wrong=lambda step: False, before=lambda step: None):
    """Works through to the end. Returns every page that was shown."""
    pages = []
    while sitting.step:
        pages.append(sitting.view())
        before(sitting.step)
        for key in next_keys(sitting, wrong(sitting.step)):
            (press or sitting.press)(key)
            assert not sitting.screen().refusal
        assert len(pages) < 3000
    return [*pages, sitting.view()]
