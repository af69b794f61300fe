import pytest

from rolecall.dice.sources import GivenDice
from rolecall.games.encounter_critical import checks
from rolecall.games.encounter_critical.checks import TriedSkill
from rolecall.games.encounter_critical.combat import odds
from tests.core.games.encounter_critical.helpers import thug


@pytest.mark.parametrize(
    ("chance", "modifier", "face", "criticals", "verdict"),
    [
        (50, 0, 50, "ask", "Success by 0"),
        (50, 0, 51, "ask", "Failure by 1"),
        (50, 10, 57, "ask", "Success by 3"),
        (2, 0, 2, "ask", "Success by 0"),
        (3, 0, 2, "ask", "Success by 1, which the JM may call a critical"),
        (50, -48, 1, "ask", "Success by 1"),
        (3, 0, 2, "always", "Success by 1, and a critical"),
        (104, 0, 99, "ask", "Success by 5, unless the JM calls a fumble"),
        (104, 0, 99, "always", "A fumble"),
        (104, 0, 100, "never", "Success by 4"),
    ],
)
def test_a_check_shows_its_margin_and_any_flag(chance, modifier, face, criticals, verdict):
    check = checks.roll_check(thug(Sneak=chance), TriedSkill("Sneak", modifier), criticals, GivenDice([face]))
    assert checks.verdict_words(check, criticals) == verdict


@pytest.mark.parametrize("criticals", ["ask", "always", "never"])
@pytest.mark.parametrize("modifier", [-70, 0, 39, 70])
def test_the_chance_shown_is_the_share_of_faces_that_succeed(criticals, modifier):
    ability = TriedSkill("Melee Attack", modifier)
    made = sum(
        checks.roll_check(thug(), ability, criticals, GivenDice([face])).made for face in range(1, 101)
    )
    assert odds.check_chance(thug(), [ability], criticals) == made / 100
