"""What opens a drill: how it works, and the choice of its level."""

from tablemgr.games import dialogue as d
from tablemgr.games.prompt import ENTER, Prompt, PromptKey
from tablemgr.i18n import _
from tablemgr.play.screen import Sound
from tablemgr.training.blackjack.masked_view import BARE_CLOTH
from tablemgr.training.progress.levels import Level
from tablemgr.training.progress.skills import Skill
from tablemgr.training.session import wording
from tablemgr.training.session.tasks import Advice, TaskView, Verdict, screen_of

_KEYS = {str(level.value): level for level in Level}


def time_allowed(skill: Skill, level: Level) -> str:
    if not level:
        return _("There is no clock. Take all the time that you need.")
    text = _("The time allowed is {time}.") if level is Level.STANDARD else _("This level allows {time}.")
    return text.format(time=wording.standard(level.of(skill)))


class LevelChoice:
    entries, wants_undo = 1, False

    def __init__(self, skill: Skill, level: Level) -> None:
        self.skill, self.level = skill, level
        self.verdict: Verdict | None = None

    def press(self, key: str) -> Sound:
        if key in _KEYS:
            self.level = _KEYS[key]
        elif key == ENTER:
            self.verdict = Verdict(True, "", self.view())
        else:
            raise d.unexpected(self.view().screen.prompt)
        return "accepted"

    def view(self) -> TaskView:
        prompt = Prompt(
            _("Press Enter when you are ready"),
            hint=_("0 to 3 choose another level"),
            pad=tuple(PromptKey(key, level.title, key) for key, level in _KEYS.items()),
            actions=(d.enter_button(_("Start")),),
        )
        heading = f"{_(self.skill.title)} · {self.level.title}"
        advice = Advice(heading, (_(self.skill.brief), time_allowed(self.skill, self.level)))
        return TaskView(screen_of(BARE_CLOTH, prompt), advice, next_key=str(self.level.value))
