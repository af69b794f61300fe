import pytest

from rolecall.library import characters
from rolecall.library.library import Library
from tests.core.library.swapping import TABLE, character_file, hero, take


@pytest.fixture
def player(library):
    characters.add(library, TABLE, [hero(notes="Born on Vesta.\nOwes Bo a drink.")])
    return library


@pytest.fixture
def gm(player, tmp_path):
    """A library that has been sent the player's character."""
    with Library(tmp_path / "gm.sqlite") as opened:
        take(opened, character_file(player))
        yield opened
