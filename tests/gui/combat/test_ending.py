"""The page that ends a fight."""

import pytest

from rolecall.fight.actions import Finish
from rolecall.gamekit import purses
from rolecall.gamekit.actions import Hurt
from rolecall.library import campaigns, characters, roster
from rolecall.library.fighting import fight_rewards
from rolecall.library.fighting.fight_rewards import Rewards
from rolecall.library.fighting.open_fight import OpenFight
from rolecall.library.party import party_money
from rolecall.library.party.party_holdings import PARTY
from rolecall.model import Counter
from rolecall.structs import replace
from tests.gui.combat.sample_fights import ENCOUNTER_CRITICAL, ROLES, WEST_SECTOR, fell, ids, start
from tests.gui.interact import CTRL, Key, choose, click, control, dialog, edit_cell, message, press, write


def ending_of(fight):
    press(fight, Key.Key_E, CTRL)
    return dialog(fight)


def everyone(app, campaign_id):
    rows = roster.rows(app.library, campaign_id)
    return {each.id: each for each in characters.get_many(app.library, [row.id for row in rows])}


def add_item(ending, name):
    click(ending, "Add an item")
    write(control(dialog(ending), "Search, or name your own"), name)


@pytest.mark.parametrize(
    ("sample", "foe", "hero"),
    [
        (ROLES, "Toll Collector 2", "Odalys Quill"),
        (WEST_SECTOR, "Deacon's Hand 2", "Juno Okafor"),
        (ENCOUNTER_CRITICAL, "Vault Warden 2", "Thundra Vex"),
    ],
)
def test_money_loot_and_a_kept_foe_are_one_step_to_undo(app, sample, foe, hero):
    fight = start(app, sample)
    game, campaign, (who,) = fight.fight.game, fight.fight.row.campaign_id, ids(fight, foe)
    whole = fight.controller.state.combatants[who].sheet
    fight.controller.perform(Hurt(who, "1", False))
    wounded = fight.controller.state.combatants[who].sheet
    before, purse = everyone(app, campaign), purses.money(app.stored(hero), game)
    ending = ending_of(fight)
    write(ending.rewards.money, "25", enter=False)
    add_item(ending, "Brass key")
    click(ending, f"Keep {foe}")
    shown = ending.changes.toPlainText()
    assert all(words in shown for words in ("Gains Brass key", f"→ {purse + 25}", "Joins as an NPC"))
    assert everyone(app, campaign) == before
    click(ending, "End the fight")
    assert purses.money(app.stored(hero), game) == purse + 25
    assert "Brass key" in [each.name for each in game.party.possessions(app.stored(hero).sheets[game.id])]
    assert (app.stored(foe).kind, app.stored(foe).sheets[game.id]) == ("npc", wounded)
    assert wounded != whole
    app.library.undo()
    assert (everyone(app, campaign), fight.controller.running) == (before, True)


def test_recovery_takes_real_dice_and_is_stored_only_with_the_end(app):
    fight = start(app, WEST_SECTOR)
    fell(fight, "Juno", "Dov", "Deacon")
    fight.controller.who_rolls = "players"
    steps, ending = fight.fight.record.position, ending_of(fight)
    write(ending.rewards.xp, "1", enter=False)
    earned = {name: app.stored(name).sheets["west-sector"].xp for name in ("Juno Okafor", "Dov Halloran")}
    click(ending, "Roll recovery")
    click(ending, "End the fight")
    assert "Finish the recovery roll" in message(ending)
    for _ in range(3):  # Juno cracks bones and wakes with 3 HP, and Dov dies
        write(ending.roller.field, "6" if "Dov" in ending.roller.question.text() else "3")
    assert "Juno Okafor wakes with 3 HP." in ending.recovered.text()
    assert OpenFight(app.library, fight.fight.row).record.position == steps
    click(ending, "End the fight")
    juno, dov = (app.stored(name).sheets["west-sector"] for name in earned)
    assert (juno.hp, juno.cracked_bones, juno.xp) == (3, True, earned["Juno Okafor"] + 1)
    assert (app.stored("Dov Halloran").state, dov.xp) == ("dead", earned["Dov Halloran"])
    reopened = OpenFight(app.library, fight.fight.row)
    assert (reopened.row.verdict, reopened.record.state.combatants[1].sheet.hp) == ("Victory for Party", 3)
    app.library.undo()
    assert (app.stored("Dov Halloran").state, fight.fight.record.position) == ("active", steps)


@pytest.mark.parametrize("losers", [("Juno",), ("Juno", "Dov", "Ilse", "Fenn", "Ratchet")])
def test_recovery_can_be_rolled_after_a_fight_that_was_broken_off_or_lost(app, losers):
    fight = start(app, WEST_SECTOR)
    fell(fight, *losers)
    app.script(*[1, 2] * len(losers))
    ending = ending_of(fight)
    click(ending, "Roll recovery")
    click(ending, "End the fight")
    assert app.stored("Juno Okafor").sheets["west-sector"].hp == 2


def test_only_the_ticked_earn_and_loot_goes_to_whom_it_is_given(app):
    fight = start(app, ENCOUNTER_CRITICAL)
    fell(fight, "Vault")
    game, names = fight.fight.game, ("Thundra Vex", "Professor Ook")
    before = [game.summary(app.stored(name).sheets[game.id])["xp"] for name in names]
    ending = ending_of(fight)
    write(ending.rewards.xp, "100", enter=False)
    click(ending, "Reward Professor Ook")
    add_item(ending, "Cherry Bomb")
    edit_cell(ending.rewards.loot, 0, "Count", "3")
    edit_cell(ending.rewards.loot, 0, "Goes to", "Professor")
    choose(control(ending, "Fate of Vault Warden 1"), "Killed")
    click(ending, "Keep Vault Warden 1")
    click(ending, "End the fight")
    thundra, ook = (app.stored(name).sheets[game.id] for name in names)
    assert [game.summary(each)["xp"] for each in (thundra, ook)] == [before[0] + 100, before[1]]
    assert [each.count for each in ook.gear if each.name == "Cherry Bomb"] == [3]
    assert app.stored("Vault Warden 1").state == "dead"


def test_a_reward_that_someone_cannot_take_is_said_so(app):
    fight = start(app, ROLES)
    full = (Counter("Credits", 9, 10),)
    characters.edit(app.library, [app.stored("Mumbo").id], "", lambda old: replace(old, counters=full))
    ending = ending_of(fight)
    write(ending.rewards.money, "5", enter=False)
    assert "Does not get the money. Their Credits counter stops at 10." in ending.changes.toPlainText()
    assert not ending.rewards.xp.isVisible()


@pytest.mark.parametrize("sample", [ROLES, WEST_SECTOR, ENCOUNTER_CRITICAL])
def test_spoils_go_to_the_purse_the_stash_and_the_ledger_in_one_step(app, sample):
    fight = start(app, sample)
    key, unit = fight.fight.row.campaign_id, purses.currency(fight.fight.game)
    before, told = campaigns.get(app.library, key), party_money.ledger(app.library, key)
    ending = ending_of(fight)
    write(ending.rewards.money, "25", enter=False)
    write(ending.rewards.purse, "300", enter=False)
    add_item(ending, "Brass key")
    edit_cell(ending.rewards.loot, 0, "Goes to", "The stash")
    click(ending, "End the fight")
    after = campaigns.get(app.library, key)
    assert (after.in_purse(unit) - before.in_purse(unit), after.stash[-1].name) == (300, "Brass key")
    latest = [(event.what, event.why) for _, event in party_money.ledger(app.library, key)[:3]]
    wanted = ("got Brass key", f"got 300 {unit}", f"got 25 {unit} each")
    assert latest == [(what, fight.fight.row.name) for what in wanted]
    app.library.undo()
    assert (campaigns.get(app.library, key), party_money.ledger(app.library, key)) == (before, told)


def test_a_foes_weapon_is_offered_first_and_the_preview_has_the_purse(app):
    fight = start(app, WEST_SECTOR)
    foe = next(each for each in fight.controller.state.combatants.values() if not each.character_id)
    ending = ending_of(fight)
    write(ending.rewards.purse, "300", enter=False)
    assert "The party's purse\nGot 300 Credits" in ending.changes.toPlainText()
    click(ending, "Add an item")
    offered = control(dialog(ending), "Add an item").entries
    assert (foe.sheet.weapons[0].name, f"From {foe.name}") in [(e.text, e.aside) for e in offered[:6]]


def test_a_kept_foe_gets_a_name_that_the_roster_lacks(app):
    fight = start(app, WEST_SECTOR)
    foe, namesake = "Deacon's Hand 2", app.stored("Marshal Teague")
    characters.edit(app.library, [namesake.id], "Rename", lambda old: replace(old, name=foe))
    ending = ending_of(fight)
    click(ending, f"Keep {foe}")
    click(ending, "End the fight")
    names = [each.name for each in everyone(app, namesake.campaign_id).values()]
    assert (names.count(foe), sum(each.startswith(foe) for each in names)) == (1, 2)


def test_a_kept_foe_has_its_own_name_though_its_template_is_in_the_roster(app):
    fight = start(app, WEST_SECTOR)
    (boss,) = ids(fight, "Deacon Rust")
    fell(fight, "Deacon")
    finish = fight_rewards.plan_finish(fight.fight.record, Finish(), None)
    assert app.stored("Deacon Rust").kind == "foe"
    assert [each.name for each in fight.fight.new_npcs(finish, Rewards(kept=(boss,)))] == ["Deacon Rust"]


def test_loot_is_offered_to_someone_who_is_standing_or_else_to_the_stash(app):
    fight = start(app, ENCOUNTER_CRITICAL)
    for each in [e for e in fight.controller.state.lineup() if e.id in fight.controller.players]:
        ending = ending_of(fight)
        add_item(ending, "Cherry Bomb")
        assert ending.rewards.loot.records[-1].taker in {
            e.character_id for e in fight.controller.state.lineup() if fight.controller.combat.is_active(e)
        }
        ending.reject()
        fell(fight, each.name)
    ending = ending_of(fight)
    add_item(ending, "Cherry Bomb")
    assert ending.rewards.loot.records[-1].taker == PARTY
