from rolecall.dice.sources import GivenDice
from rolecall.games.encounter_critical import downtime
from rolecall.structs import replace
from tests.core.games.encounter_critical.helpers import hero, value


def test_a_typed_sheet_gains_its_hit_die_and_its_classs_bonuses_with_a_level():
    rolled = hero()
    ready = replace(rolled, classes=(replace(rolled.classes[0], xp=99_999, deed=True),))
    typed = replace(ready, overrides={"HP": 6, "Melee Attack": 40})
    plain, raised = (downtime.level_up(each, "Warrior", GivenDice([4]))[0] for each in (ready, typed))
    gain = value(plain, "Melee Attack") - value(ready, "Melee Attack")
    assert (gain > 0, value(raised, "HP"), value(raised, "Melee Attack")) == (True, 10, 40 + gain)
