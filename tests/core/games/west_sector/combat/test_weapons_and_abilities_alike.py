"""Rules that hold for an ability as for a weapon, and for an NPC with attributes as for a foe."""

import pytest

from rolecall.dice.sources import RandomDice
from rolecall.exchange.posts.mentions import mentions, plain
from rolecall.fight.actions import EndTurn, Join, PlayTurns
from rolecall.fight.groups import copies_of
from rolecall.fight.pending import PendingStep, called_rolls
from rolecall.fight.record import decide_step
from rolecall.fight.short_log import paragraphs
from rolecall.fight.throws import ThrowKey
from rolecall.gamekit.abilities import Ability, AbilityEntry
from rolecall.gamekit.actions import Afflict
from rolecall.games.west_sector.combat import attacks
from rolecall.games.west_sector.combat.actions import Attack, DeclareDuel, TakeCover, TakeForm
from rolecall.games.west_sector.content import WeaponEntry
from rolecall.packs.rules import Rules
from rolecall.structs import replace
from tests.core.games.west_sector.helpers import (
    CLAW,
    FAIL,
    GAME,
    PASS,
    PISTOL,
    ability,
    adept,
    duel,
    effect,
    fight,
    foes,
    hero,
    monster,
    party,
)

GRENADE = AbilityEntry(name="Grenade", targets="spot", reach="Nearby", test="DEX", damage="d10")
SLAM = AbilityEntry(name="Slam", test="STR", damage="d6")


def having(sheet, entry):
    return replace(sheet, abilities=(Ability(entry),))


def player(name="Ann", **fields):
    return replace(party(name, hero(**fields)), is_player=True)


@pytest.mark.parametrize(("dex", "hit"), [(17, 0.2), (8, 0.65)])
def test_a_player_defends_against_an_npc_who_has_attributes(dex, hit):
    table = fight(player(DEX=dex), foes(sheet=hero(DEX=3)), rolls=(FAIL, PASS))
    shot = Attack(who=2, target=1, weapon=PISTOL)
    assert 1 - attacks.hit_odds(table.state, shot)[2] == pytest.approx(hit)
    step = table.do(shot, 20, 3, 8)
    assert (step.keyed_throws[0].key, table["Ann"].sheet.hp) == (ThrowKey(1, "defence", 2), 8)


def test_a_player_makes_the_test_for_an_ability_whichever_of_them_uses_it():
    table = fight(
        player(abilities=(Ability(GRENADE),)), foes(sheet=adept("Choke")), rolls=(PASS, PASS), gap=1
    )
    for action, name in (
        (ability(table, "Grenade", 2), "attack"),
        (ability(table, "Choke", 1, who=2), "defence"),
    ):
        key = table.do_at_random(action, 1).keyed_throws[0].key
        assert (key.who, key.name) == (1, name)


def test_a_player_can_duel_an_npc_who_has_attributes():
    table = fight(player(), foes(sheet=hero()), rolls=(PASS, PASS))
    assert not table.combat.forbidden(table.state, DeclareDuel(2, 1))


def test_a_grenade_at_a_foe_in_cover_has_disadvantage():
    table = duel(having(hero(DEX=12), GRENADE), gap=1)
    table.do(TakeCover(2, True))
    assert table.combat.ability_chance(table.state, ability(table, "Grenade", 2), 2) == pytest.approx(0.3025)


def test_only_the_foe_in_cover_reads_the_second_die():
    table = fight(party(sheet=having(hero(), GRENADE)), foes(count=2), rolls=(PASS,), gap=1)
    table.do(TakeCover(3, True))
    table.do(ability(table, "Grenade", 2), PASS, FAIL, 5)
    assert [table[name].sheet.hp for name in ("Orc 1", "Orc 2")] == [15, 20]


def test_a_critical_grenade_doubles_the_higher_of_a_vulnerable_foes_two_rolls():
    table = duel(having(hero(), GRENADE), monster(hp=30, effects=(effect("Vulnerable"),)), gap=1)
    table.do(ability(table, "Grenade", 2), 1, 2, 10)
    assert table["Orc"].sheet.hp == 10


@pytest.mark.parametrize(("hd", "problem"), [(1, ""), (9, "type a number")])
def test_a_grenade_can_be_called_as_a_hit_only_where_every_target_needs_the_same(hd, problem):
    table = fight(
        party(sheet=having(hero(), GRENADE)), foes(), foes("Boss", monster(hd)), rolls=(PASS,), gap=1
    )
    action = ability(table, "Grenade", 2)
    pending = PendingStep(
        lambda dice, paused: decide_step(table.combat, table.state, action, dice, None, paused),
        RandomDice(0),
        called_rolls("everyone", ()),
    )
    reading = pending.read("h 5")
    assert (reading.is_complete, problem in reading.problem) == (not problem, True)


def test_a_bounty_hunter_defends_against_an_ability_with_their_bonus():
    table = duel(hero("Bounty Hunter"), having(monster(), SLAM), rolls=(FAIL,))
    table.do(ability(table, "Slam", 1, who=2), 10)
    assert table["Ann"].sheet.hp == 14


def test_the_extra_attack_deals_the_armed_die_alone_and_spends_no_ammunition():
    table = duel(hero("Bounty Hunter", ("Heavy blaster rifle",)))
    table.do(Attack(who=1, target=2, weapon="Heavy blaster rifle", feature="Armour systems"), PASS, 4, 20)
    assert (table["Orc"].sheet.hp, table["Ann"].sheet.weapons[0].ammo) == (16, 8)


@pytest.mark.parametrize(("face", "lasts"), [(7, True), (8, False)])
def test_whoever_caused_a_foes_effect_tests_to_keep_it_up_with_powerful_foes(face, lasts):
    snare = AbilityEntry(name="Snare", condition="Stuck", until="INT")
    table = duel(having(hero(), snare), monster(hd=3))
    table.do(ability(table, "Snare", 2), face)
    assert bool(table["Orc"].sheet.effects) is lasts


def test_with_nobody_to_test_the_gm_is_asked_whether_a_foes_effect_ends():
    table = duel()
    table.do(Afflict(2, "Stuck", until="STR"))
    (asked,) = (each for each in table.do(EndTurn()).outcomes if each.ask)
    assert asked.ask == "Orc has no attributes to test. Does Stuck end?"


def test_numbers_go_to_the_rows_that_were_showing():
    table = fight(party(sheet=hero(hp=14)), foes(sheet=monster(hd=3), count=3), rolls=(FAIL,))
    pending = PendingStep(
        lambda dice, paused: decide_step(table.combat, table.state, PlayTurns((2, 3, 4)), dice, None, paused),
        RandomDice(0),
        called_rolls("everyone", ()),
    )
    reading = pending.read("19 2 3")
    assert ([each.key.name for each, _ in reading.calls], [each.dice for each in reading.missing]) == (
        ["defence"] * 3,
        ["2d4"],
    )
    assert pending.read("19 2 3 2").is_unfinished
    assert table.record.after(pending.roll_the_rest(pending.read("19 2 3 2 3"))).combatants[1].sheet.hp == 9


def test_a_blast_is_logged_as_a_list_with_each_defence():
    stomp = AbilityEntry(name="Stomp", targets="foes", test="DEX", damage="3")
    table = fight(party(), party("Bo"), foes(sheet=having(monster(), stomp)), rolls=(FAIL, FAIL))
    blast = paragraphs(table.do(ability(table, "Stomp", who=3), 15, 4), table.state)[0]
    items = {
        name: (each.rolls["defence"][0].total, each.sentences[0][0]) for name, each in blast.items.items()
    }
    assert items == {"Ann": (15, "3 damage: HP 14 → 11."), "Bo": (4, "No effect.")}


def test_foes_are_grouped_by_what_they_joined_as_and_not_by_a_number_in_the_name():
    table = fight(party(), foes("Model 7"), foes("Model 12"), foes("Orc", count=2), rolls=(PASS,))
    table.do(Join((foes("Model 7"), foes("Orc 2"))))
    groups = [
        [each.name for each in copies_of(table.state, table[name])]
        for name in ("Model 7", "Model 12", "Orc 1")
    ]
    assert groups == [["Model 7", "Model 7 #2"], ["Model 12"], ["Orc 1", "Orc 2", "Orc 3"]]
    names = {each.id: each.name for each in table.state.lineup()}
    assert [mentions(plain(text), names)[0].candidates for text in ("Model 7", "Model 7 #2")] == [{2}, {6}]


def test_a_natural_1_always_hits_with_an_ability_that_does_no_damage():
    table = duel(adept("Hold", WIS=5), monster(hd=9))
    assert table.combat.ability_chance(table.state, ability(table, "Hold", 2), 2) == pytest.approx(0.05)


def test_ataru_helps_a_blow_that_is_an_ability():
    table = duel(having(adept("Ataru"), SLAM))
    plain = table.combat.ability_chance(table.state, ability(table, "Slam", 2), 2)
    table.do(TakeForm(who=1, form="Ataru"))
    assert table.combat.ability_chance(table.state, ability(table, "Slam", 2), 2) > plain


def test_makashi_counters_a_blow_that_is_an_ability():
    table = duel(adept("Makashi"), having(monster(), SLAM), rolls=(FAIL,))
    table.do(TakeForm(who=1, form="Makashi"))
    table.do(ability(table, "Slam", 1, who=2), 2, 20)
    assert table.state.combatants[1].status.countered_in == 1


def test_an_ability_for_weaker_foes_passes_over_the_strong():
    cow = AbilityEntry(name="Cow", targets="foes", weaker_only=True, damage="3")
    table = fight(party(sheet=having(hero(), cow)), foes(sheet=monster(hd=9)), rolls=(PASS,))
    assert "reaches nobody" in table.combat.forbidden(table.state, ability(table, "Cow"))


def test_played_turns_know_of_a_free_ability_that_was_used_by_hand():
    zap = AbilityEntry(name="Zap", free=True, damage="3")
    table = fight(party(), foes(sheet=having(monster(), zap)), rolls=(FAIL,))
    table.do(ability(table, "Zap", 1, who=2))
    table.do_at_random(PlayTurns((2,)), 1)
    assert table.state.combatants[2].free_uses == "Zap\n"


def test_damage_that_is_not_yet_typed_takes_no_row_away():
    table = fight(party(sheet=hero(hp=2)), foes(sheet=monster(hd=3), count=3), rolls=(FAIL,))

    def decide(dice, paused):
        return decide_step(table.combat, table.state, PlayTurns((2, 3, 4)), dice, None, paused)

    reading = PendingStep(decide, RandomDice(0), called_rolls("everyone", ())).read("19 2 3")
    assert [request.key.name for request, _ in reading.calls] == ["defence"] * 3


def test_tactics_do_not_attack_with_a_weapon_that_is_a_spent_ability():
    spent = Ability(AbilityEntry(name="Breath", damage="6d6", uses=1), 1)
    dragon = monster(attacks=(CLAW, WeaponEntry(name="Breath", damage="6d6")), abilities=(spent,))
    state = duel(orc=dragon, rolls=(FAIL,)).state
    tactics = GAME.tactics(Rules(GAME.shipped))
    listed = GAME.choices(tactics.combat).on_offer(state)
    assert [each.key for each in listed if each.key.startswith("attack")] == ["attack:Claw"]
    assert [each.weapon for each in tactics.choose(state, state.combatants[2], RandomDice(0))] == ["Claw"]
