import pytest

from tablemgr import games, i18n
from tablemgr.reports.requests import KeyCard
from tests.reports.reading import pdf_pages


@pytest.mark.parametrize("language", i18n.LANGUAGES)
@pytest.mark.parametrize("game", games.GAME_NAMES)
def test_every_games_keys_fit_on_one_page(game, language):
    with i18n.using(language=language):
        (page,) = pdf_pages(
            KeyCard(games.game(game).key_help(games.game(game).terms(1_00, 5_00).settings)).without_books()
        )
        assert i18n._("Calls the supervisor") in " ".join(page.split())
