"""A shift that is keyed beside a camera on trial."""

import io
from datetime import UTC, datetime

from PIL import Image

from tablemgr.cards import read_card
from tablemgr.play.keypad import Keypad
from tablemgr.play.remedies import REMEDY_EXTRAS
from tablemgr.play.requests import LIVE_EXTRAS
from tablemgr.review import camera_trial
from tablemgr.store.card_pictures import PictureStore
from tablemgr.store.trial_log import TrialRecorder
from tests.play.keying import keys_of


def jpeg(colour="white"):
    Image.new("RGB", (64, 48), colour).save(content := io.BytesIO(), "JPEG")
    return content.getvalue()


class Trial:
    def __init__(self, pit, shift):
        self.pit, self.shift, self.working = pit, shift, True
        self.keypad = Keypad(shift.table, extras=(*LIVE_EXTRAS, *REMEDY_EXTRAS))
        self.recorder = TrialRecorder(pit.path, shift.id, shift.table)

    def key(self, text):
        for key in keys_of(text):
            assert self.keypad.press(key).sound != "refused", (key, self.keypad.screen().refusal)
            self.recorder.follow_keys(self.working)
        return self

    def show(self, cards):
        """`!` is a card that the camera declines."""
        for word in cards.split():
            now = datetime.now(UTC)
            picture = PictureStore(self.pit.path).keep(jpeg(), now)
            self.recorder.saw(None if word == "!" else read_card(word), picture, now)
        return self

    def findings(self):
        return dict(camera_trial.tally_at(self.pit.path, self.shift.table_id).findings)

    def faults(self):
        return [
            (each.finding, each.round, each.keyed, each.sighting and each.sighting.card)
            for each in camera_trial.compare(self.pit.books)
            if each.finding in camera_trial.FAULTS
        ]
