import pytest

from tablemgr.readers.camera.recognition import Recogniser
from tablemgr.readers.camera.watcher import PATIENCE, Seen, Watcher
from tests.readers.camera.drawing import BACK, FRAMES_A_SECOND, Dealer, felt, lay, lay_hand, smeared

SIZE = 240, 180
EMPTY = felt(SIZE)
HAND = lay_hand(EMPTY, 120 - 300j, 50)


@pytest.fixture(scope="module")
def recogniser():
    return Recogniser()


@pytest.fixture
def watch(recogniser):
    """The card of each message that these runs of frames give after an empty spot, or "unread"."""

    def run(*runs, frames_a_second=FRAMES_A_SECOND):
        watcher = Watcher(recogniser)
        frames = [EMPTY, *(frame for frames in runs for frame in frames)]
        messages = [watcher.see(frame, number / frames_a_second) for number, frame in enumerate(frames)]
        return [message.card if isinstance(message, Seen) else "unread" for message in messages if message]

    return run


@pytest.fixture
def dealer():
    return Dealer(size=SIZE)


def lying(card, frames=4, at=120 + 90j, degrees=10, on=EMPTY):
    return [lay(on, card, at, 140, degrees)] * frames


def test_two_identical_cards_are_two(watch, dealer):
    assert watch(dealer.plain("8s"), dealer.held("8s"), dealer.turned_over("Qh")) == ["8s", "8s", "Qh"]


def test_a_lingering_card_is_one(watch):
    assert watch(lying("Kd", 60), [EMPTY] * 3) == ["Kd"]


@pytest.mark.parametrize("frames", [3, 150])
def test_a_card_hidden_by_a_hand_is_not_taken_again(watch, frames):
    assert watch(lying("5c"), [HAND] * frames, lying("5c"), [EMPTY] * 3, lying("5c")) == ["5c", "5c"]


def test_a_card_that_may_be_the_hidden_one_moved_is_declined(watch):
    assert watch(lying("5c"), [HAND] * 20, lying("5c", degrees=80)) == ["5c", "unread"]


def test_a_different_card_is_taken_though_a_hand_stayed_over_the_spot(watch):
    assert watch(lying("5c"), [HAND] * 20, lying("Jh")) == ["5c", "Jh"]


def test_a_card_that_comes_before_the_spot_is_empty_is_declined(watch):
    assert watch(lying("5c"), lying("Jh", 8), [EMPTY] * 3) == ["5c", "unread"]


def test_two_cards_at_once_are_both_declined(watch):
    both = lying("3d", at=180 + 90j, degrees=0, on=lying("Ac", at=60 + 90j, degrees=0)[0])
    assert watch(both, [EMPTY] * 5) == ["unread", "unread"]


def test_a_hurried_card_is_declined_once(watch, dealer):
    assert watch(dealer.hurried("As"), dealer.hurried("9d"), dealer.plain("2h")) == ["unread", "unread", "2h"]


def test_a_card_in_too_few_frames_is_declined(watch):
    assert watch(lying("7h", 2), [EMPTY] * 3) == ["unread"]


def test_an_unreadable_card_is_declined_while_it_lies_and_not_taken_after(watch):
    blurred = [smeared(lying("7h")[0], 30)] * int(PATIENCE * 3 + 2)
    assert watch(blurred, frames_a_second=3) == ["unread"]
    assert watch(blurred, lying("7h"), [EMPTY] * 3, frames_a_second=3) == ["unread"]


def test_hands_backs_and_changes_of_light_give_nothing(watch, dealer):
    assert watch(dealer.bare_hand(), dealer.bare_hand(), lying(BACK), [EMPTY // 2] * 3, [EMPTY] * 3) == []


def test_a_card_in_view_when_the_frames_stop_is_declined_with_its_picture(recogniser):
    watcher, frame = Watcher(recogniser), lying("7h")[0]
    assert [watcher.see(EMPTY, 0), watcher.see(frame, 0.1)] == [None, None]
    assert (watcher.finish().picture == frame).all()
    assert watcher.finish() is None


def test_a_card_s_picture_is_small_and_is_the_sharp_one(recogniser):
    sharp = lay(felt((640, 480)), "Qs", 320 + 240j, 360)
    watcher = Watcher(recogniser)
    frames = [felt((640, 480)), smeared(sharp, 60), sharp, sharp, sharp]
    *_, seen = [watcher.see(frame, number / 10) for number, frame in enumerate(frames)]
    assert seen.picture.shape == (240, 320, 3)
    assert recogniser.look(seen.picture).card == seen.card == "Qs"
