from rolecall.exchange import upgrades


def step(name, roll):
    action = {"type": "UseAbility", "who": 1, "ability": {"name": name, "test": "WIS"}}
    return {"events": [], "action": action, "throws": [{"key": [1, roll], "sides": 6}]}


def test_a_power_in_an_old_step_gains_its_cost_and_another_ability_does_not():
    corrected = step("Sermon", "test") | {"earlier": [step("Push", "usage")]}
    upgrades.fight_step(corrected, 2, "west-sector")
    power = corrected["earlier"][0]["action"]["ability"]
    assert (power["cost"], power["effects"]) == ("Force die", ["push"])
    assert "cost" not in corrected["action"]["ability"]
