from functools import cache

import msgspec
import pytest
from hypothesis import given, settings
from hypothesis import strategies as st

from rolecall.dice.sources import GivenDice, RandomDice, pick
from rolecall.errors import RuleError
from rolecall.fight.actions import Begin, EndTurn, Entrant, Join, Leave, Return
from rolecall.fight.record import FightRecord, set_up
from rolecall.fight.steps import read_setup, read_step
from rolecall.gamekit.actions import Heal, Hurt, Lift
from rolecall.games.encounter_critical.checks import TOO_MANY, TriedSkill
from rolecall.games.encounter_critical.combat import actions as do
from rolecall.games.encounter_critical.combat import odds
from rolecall.games.encounter_critical.combat.actions import DISARM, REDIRECT, Combo, PostSave, RollRound
from rolecall.games.encounter_critical.combat.state import Scene, choosers, grappling, in_hand, is_active
from rolecall.games.encounter_critical.content import AttackProfile
from rolecall.games.encounter_critical.sheet import foe
from rolecall.structs import replace
from tests.core.fight.scripted import plan_override
from tests.core.games.encounter_critical.helpers import GAME, RULES, SWORD, Fight, hero, thug

SWING = RollRound(1, 2, "Sword")


def test_a_pioneers_bonus_counts_for_initiative_and_a_warriors_does_not():
    rolls = (10, 12, *[10] * 7)
    fight = Fight(hero(rolls=rolls), hero(classes=["Pioneer"], rolls=rolls), initiative=(5, 5))
    assert ([fight[who].status.initiative for who in (1, 2)], fight.state.order) == ([7, 10], (2, 1))


def test_tied_initiative_is_rolled_off_unmodified():
    assert Fight(thug(Initiative=3), thug(), initiative=(2, 5, 4, 4, 6, 7)).state.order == (2, 1)


def test_initiative_is_rolled_again_only_on_request_and_a_latecomer_rolls_alone():
    fight = Fight().do(EndTurn()).do(EndTurn())
    assert fight.turn == (2, 1)
    assert fight.do(do.RollInitiative(), 2, 9).state.order == (2, 1)
    assert fight.do(Join((Entrant("Cy", "Them", thug()),)), 9, 3, 4).state.order == (2, 3, 1)


def test_someone_not_engaged_still_posts_a_save_which_meets_only_the_first_damage():
    fight = Fight().do(RollRound(1), 30)
    assert fight.chips(1) == ["Save made"]
    assert fight.do(Hurt(1, "7")).hp == [17, 20]
    assert fight.do(Hurt(1, "7"), 31).hp == [10, 20]
    assert fight.do(Hurt(1, "d4", protected=False), 3).hp == [7, 20]


def test_a_save_rolled_before_ones_turn_is_that_rounds_post():
    fight = Fight().do(SWING, 60, 7, 90, 30)
    assert fight.hp == [20, 17]
    fight.do(RollRound(2, 1, "Sword"), 5, 4)
    assert (fight.hp, fight.turn, fight[1].status.save) == ([16, 17], (2, 1), None)


def test_a_save_can_be_posted_out_of_turn_once():
    fight = Fight().do(PostSave(2, modifier=10), 40)
    assert "already" in fight.why_not(PostSave(2))
    assert fight.do(SWING, 60, 8, 90).hp == [20, 16]


def test_damage_is_at_least_one_before_the_save():
    assert Fight(thug(Melee_Damage=-5), thug()).do(SWING, 9, 2, 90, 90).hp == [20, 19]
    assert Fight(thug(Melee_Damage=-5), thug()).do(SWING, 9, 2, 90, 20).hp == [20, 20]


def test_at_no_hp_a_combatant_is_down_until_healed():
    fight = Fight(thug(), thug(3)).do(RollRound(1, 2), 9, 3, 90, 90)
    assert (fight.chips(2), fight.combat.is_over(fight.state)) == (["Down"], True)
    assert (fight.do(Heal(2, "9")).hp, fight.turn) == ([20, 3], (1, 2))


def test_a_flagged_fumble_stands_until_the_jm_confirms_it():
    fight = Fight(thug(Melee_Attack=104), thug()).do(SWING, 99, 6, 50, 90)
    assert (fight.hp, fight.asked) == ([20, 14], ["1.attack.fumble"])
    assert (fight.rule({"1.attack.fumble": "yes"}).hp, fight.asked) == ([20, 20], [])
    assert fight.rule({"1.attack.fumble": "no"}).hp == [20, 14]


def test_the_campaign_can_always_or_never_count_fumbles():
    sheets = thug(Melee_Attack=104), thug()
    always, never = Fight(*sheets, criticals="always"), Fight(*sheets, criticals="never")
    assert (always.do(SWING, 99, 50).hp, always.asked) == ([20, 20], [])
    assert (never.do(SWING, 99, 6, 50, 90).hp, never.asked) == ([20, 14], [])


def test_the_jm_can_override_the_hit_the_damage_and_the_save():
    fight = Fight().do(SWING, 80, 50)
    assert fight.rule({"1.attack": "made"}, 4, 90).hp == [20, 16]
    assert fight.rule({"2.damage": 10, "2.save": "made"}).hp == [20, 15]
    assert "GM override" in fight.said


def test_melee_with_command_matter_disarms_until_the_weapon_is_recovered():
    action = replace(SWING, combo=DISARM)
    assert not Fight(thug(Command_Matter=50), thug()).do(action, 9, 51, 4, 50, 90)[2].status.dropped
    fight = Fight(thug(Command_Matter=50), thug()).do(action, 9, 50, 4, 50, 90)
    assert (fight.hp, fight.chips(2)) == ([20, 16], ["Dropped Sword"])
    with pytest.raises(RuleError, match="no Sword in hand"):
        fight.do(RollRound(2, 1, "Sword"))
    assert (fight.do(do.RecoverWeapon(2, "Sword")).turn, fight.chips(2)) == ((2, 1), [])


@pytest.mark.parametrize(
    ("save", "seduce", "left"), [(30, 50, [20, 12]), (30, 51, [16, 20]), (31, 50, [12, 20])]
)
def test_seduce_with_the_save_makes_the_foe_take_the_blow(save, seduce, left):
    fight = Fight(thug(Seduce=50), thug()).do(RollRound(1, save_combo=REDIRECT), save, seduce)
    assert fight.do(RollRound(2, 1, "Sword"), 9, 8, 90).hp == left


def test_the_seduced_foe_need_not_be_the_attacker_and_has_no_save():
    fight = Fight(thug(Seduce=50), thug(), thug()).do(PostSave(1, combo=replace(REDIRECT, target=3)), 9, 9)
    assert fight.do(Hurt(1, "8")).hp == [20, 20, 12]


def test_narration_does_nothing_and_a_typed_effect_lasts_until_ended():
    action = replace(
        SWING, combo=Combo("Argue", "Doubting"), alongside=(TriedSkill("Argue"),), narration="Die!"
    )
    fight = Fight(thug(Argue=50), thug()).do(action, 9, 9, 1, 50, 70, 90)
    assert (fight.hp, fight.chips(2), TOO_MANY in fight.said) == ([20, 19], ["Doubting"], True)
    assert fight.do(Lift(2, "Doubting")).chips(2) == []


def test_expected_damage_is_the_mean_of_what_the_engine_deals():
    fight = Fight(thug(Melee_Damage=-2), thug()).do(PostSave(1), 50)
    total = 0
    for face in range(1, 9):
        for save, share in ((30, 0.3), (31, 0.7)):
            after = fight.record.after(fight.record.plan(SWING, GivenDice([60, face, save])))
            total += 0.6 * share * after.combatants[2].sheet.damage / 8
    assert odds.expected_damage(fight[1], SWORD, fight[2], "ask") == pytest.approx(total)


def test_the_duel_on_the_rules_page_is_won_0_486062_of_the_time():
    girder = AttackProfile("Girder", "2d6")
    ours = odds.damage_odds(foe(10, 70, 56, SWORD, figures={"Melee Damage": 1}), SWORD, 0.30)
    theirs = odds.damage_odds(foe(16, 45, 30, girder), girder, 0.56)

    @cache
    def wins(a, b):
        """On our turn, and on theirs."""
        if a <= 0 or b <= 0:
            return (float(b <= 0),) * 2
        hit = 0.70 * sum(chance * wins(a, b - damage)[1] for damage, chance in ours.items())
        hurt = 0.45 * sum(chance * wins(a - damage, b)[0] for damage, chance in theirs.items())
        first = (hit + 0.30 * hurt) / (1 - 0.30 * 0.55)
        return first, hurt + 0.55 * first

    lead = sum((a + 2 > b) + (a + 2 == b) / 2 for a in range(10) for b in range(10)) / 100
    assert lead * wins(10, 16)[0] + (1 - lead) * wins(10, 16)[1] == pytest.approx(0.486062, abs=1e-6)


def _moves(combat, state, dice):
    someone, now = pick(dice, state.lineup(), ""), combat.current(state)
    moves = [
        do.Choose(each.id, pick, damage="d6") for each in choosers(state) for pick in each.status.grip.choices
    ] * 3
    moves += [
        Hurt(someone.id, "d6"),
        Heal(someone.id, "d6"),
        PostSave(someone.id, 50, REDIRECT),
        EndTurn(),
    ]
    moves += [do.Declare(someone.id, "Slam"), do.Release(someone.id), do.LeaveGrapple(someone.id)]
    moves += [
        (Return if someone.left else Leave)(someone.id),
        do.RollAbilities(someone.id, (TriedSkill("Sneak"),)),
    ]
    if now:
        target, attack = pick(dice, combat.foes(state, now), "").id, pick(dice, in_hand(now), "").name
        moves += [do.Oppose(now.id), do.StartGrapple(now.id, target, modifier=40, feat_modifier=30)] * 4
        moves += [
            RollRound(now.id, target, attack, combo=combo) for combo in (None, replace(DISARM, modifier=50))
        ]
        moves += [do.RollInitiative(), *(do.RecoverWeapon(now.id, name) for name in now.status.dropped)]
    return [move for move in moves if not combat.forbidden(state, move) and (now or move != EndTurn())]


@settings(max_examples=40)
@given(st.integers(0, 10**6))
def test_a_random_fight_stays_sound_and_its_stored_steps_rebuild_it(seed):
    dice, combat = RandomDice(seed), GAME.combat(RULES)
    sheets = [GAME.generate(RULES, dice) for _ in "ab"] + [
        pick(dice, GAME.bestiary(RULES), "")[1] for _ in "ab"
    ]
    record = FightRecord(combat, set_up(combat, Scene(), tuple(map(Entrant, "ABCD", "XYXY", sheets)), dice))
    record.append(record.plan(Begin(), dice))
    for _ in range(40):
        record.append(record.plan(pick(dice, _moves(combat, record.state, dice), ""), dice))
        calls = record.last.outcomes
        assert len({call.key for call in calls}) == len(calls)
        if calls and dice.roll(1, 4, "") == (1,):
            before, call = record.state, pick(dice, calls, "")
            assert record.after(plan_override(record, {}, GivenDice())) == before
            record.append(
                plan_override(record, {call.key: pick(dice, list(call.choices) or [0, 50], "")}, dice)
            )
        for fighter in record.state.lineup():
            if other := grappling(record.state, fighter):
                assert is_active(fighter)
                assert grappling(record.state, other) == fighter
    setup = read_setup(combat, msgspec.json.encode(record.setup).decode())
    steps = [read_step(combat, msgspec.json.encode(step).decode()) for step in record.steps]
    assert FightRecord(combat, setup, tuple(steps)).state == record.state


@pytest.mark.parametrize(("face", "chance"), [(30, 0.6), (31, 0)])
def test_a_combined_save_counts_the_save_that_is_posted(face, chance):
    fight = Fight().do(PostSave(1), face)
    assert odds.posting_chance(fight[1], 0, [TriedSkill("Melee Attack")], "ask") == chance


def test_a_save_against_direct_damage_takes_a_modifier():
    assert Fight().do(Hurt(1, "8", modifier=20), 50).hp == [16, 20]


def test_an_ally_or_a_foe_who_is_down_cannot_be_attacked():
    fight = Fight(thug(), thug(), thug()).do(Hurt(3, "99", protected=False))
    assert fight.why_not(RollRound(1, 3)) == "Cy is not a standing foe of Ann."
    fight = Fight(thug(), thug(), thug()).do(EndTurn())
    assert fight.why_not(RollRound(2, 3)) == "Cy is not a standing foe of Bob."


def test_a_round_is_rolled_only_on_ones_own_turn():
    assert Fight().why_not(RollRound(2, 1)) == "It is not Bob's turn."


def test_a_missile_cannot_disarm():
    fight = Fight(thug(20, AttackProfile("Bow", "d6", "missile")), thug())
    assert fight.why_not(RollRound(1, 2, "Bow", combo=DISARM)) == "That takes a melee attack."


def test_a_save_that_is_spent_or_combined_takes_no_further_ability():
    again = PostSave(1, combo=Combo("Melee Attack", "Trips"))
    assert "already spent" in Fight().do(PostSave(1), 30).do(Hurt(1, "4")).why_not(again)
    assert "already combined" in Fight().do(again, 30, 30).why_not(again)


def test_a_weapon_is_recovered_out_of_turn_only_if_the_jm_makes_it_free():
    fight = Fight(thug(Command_Matter=50), thug()).do(replace(SWING, combo=DISARM), 9, 50, 4, 50, 90)
    fight.do(EndTurn())
    assert fight.why_not(do.RecoverWeapon(2, "Sword")) == "It is not Bob's turn."
    assert fight.why_not(do.RecoverWeapon(2, "Sword", free=True)) == ""
