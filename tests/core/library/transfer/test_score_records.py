"""The record of how scores were rolled, on its way between a player and a GM."""

from rolecall.gamekit.score_rolls import ScoreRolls
from tests.core.library.swapping import character_file, edit_sheet, sheet_of, take


def record_rolls(library):
    scores = sheet_of(library).scores
    edit_sheet(
        library, score_rolls=ScoreRolls("4d6kh3").with_totals(scores, "real").with_totals(scores, "real")
    )


def test_the_record_reaches_the_gm_and_merges_with_their_edits(player, gm):
    assert sheet_of(gm).how_rolled == ""
    record_rolls(player)
    edit_sheet(gm, xp=1)
    take(gm, character_file(player))
    assert (sheet_of(gm).how_rolled, sheet_of(gm).xp) == ("4d6kh3, real dice, rolled again once", 1)


def test_a_merged_score_is_not_passed_off_as_the_roll(player, gm):
    record_rolls(player)
    edit_sheet(gm, scores=sheet_of(gm).scores | {"WIS": 19})
    take(gm, character_file(player))
    assert sheet_of(gm).how_rolled.endswith("; WIS: changed after creation")
