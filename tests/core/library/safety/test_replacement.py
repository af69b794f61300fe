"""Work that is merged back after another copy has been written over an open library."""

import shutil

import pytest

from rolecall.library import characters
from rolecall.library.library import Library
from rolecall.library.party import party_actions
from rolecall.library.safety import backups, replacement
from tests.core.library.swapping import TABLE, character_file, edit, hero, sheet_of, take
from tests.games import GAMES


@pytest.mark.parametrize("awarded_by", ["player", "gm"])
def test_gains_that_a_file_carried_before_the_library_was_written_over_count_once(
    library, tmp_path, awarded_by
):
    player = library
    characters.add(player, TABLE, [hero()])
    xp = sheet_of(player).xp
    with Library(tmp_path / "gm.sqlite") as gm:
        take(gm, character_file(player))
        backups.take(gm.path, "automatic")
        with Library(shutil.copyfile(gm.path, tmp_path / "laptop.sqlite")) as laptop:
            edit(laptop, notes="From the laptop")
        sender, receiver = (player, gm) if awarded_by == "player" else (gm, player)
        for amount in (1, 2):
            party_actions.award_xp(sender, ["hero"], GAMES["west-sector"], amount)
        take(receiver, character_file(sender))
        shutil.copyfile(laptop.path, gm.path)
        gm.poll_changes()
        replacement.merge_back(gm, backups.with_lost_work(gm.path))
        edit(player, player="Sam")
        take(gm, character_file(player))
        assert (sheet_of(gm).xp, gm.has_questions()) == (xp + 3, False)
