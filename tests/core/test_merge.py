import pytest

from rolecall.merge import merge
from tests.core.games.roles.helpers import role, sheet

CHEF, SPY = role("Chef"), role("Spy")


@pytest.mark.parametrize(
    ("end", "now", "merged"),
    [
        ([role(), CHEF], [SPY], [SPY]),
        ([role(lost=1), CHEF], [role(), CHEF], [role(lost=1), CHEF]),
        ([role(lost=1), CHEF], [role(lost=2), CHEF], [role(lost=3), CHEF]),
        ([role(lost=1), CHEF], [SPY, CHEF, role(dice=5)], [SPY, CHEF, role(dice=5, lost=1)]),
        ([role(lost=1), CHEF], [CHEF], [CHEF]),
        ([role(), SPY], [role(note="Old"), CHEF], [role(note="Old"), SPY]),
        ([role(tools="lost"), CHEF], [role(tools="substitute"), CHEF], [role(tools="lost"), CHEF]),
    ],
    ids=["sheet only", "fight only", "sum", "reordered", "removed", "swapped in the fight", "fight wins"],
)
def test_a_fights_changes_are_laid_over_edits_made_meanwhile(end, now, merged):
    assert merge(sheet(role(), CHEF), sheet(*end), sheet(*now)) == sheet(*merged)
