import itertools

import pytest
from msgspec.structs import asdict

from rolecall.errors import RuleError
from rolecall.fight.actions import Amend, EndTurn, Leave
from rolecall.fight.posts import Plan
from rolecall.gamekit.actions import Hurt
from rolecall.gamekit.conditions import Condition, ConditionEntry
from rolecall.games.encounter_critical.checks import TriedSkill
from rolecall.games.encounter_critical.combat import odds
from rolecall.games.encounter_critical.combat.actions import (
    REDIRECT,
    Choose,
    Declare,
    LeaveGrapple,
    Oppose,
    PostSave,
    Release,
    RollAbilities,
    RollRound,
    StartGrapple,
)
from rolecall.games.encounter_critical.combat.feats import Feat, feat_chances
from rolecall.games.encounter_critical.content import UNARMED, AttackProfile
from rolecall.games.encounter_critical.sheet import foe
from rolecall.structs import replace
from tests.core.games.encounter_critical.helpers import GAME, RULES, Fight, offers, thug

GREAT, LOW, LESSER, FAILED = 5, 20, 35, 80
WINS = {"immobilize", "attack"}
BREAKS = {"break", "escape"}


def locked(*sheets, **options):
    """Round 2 of a grapple that Ann began, with nobody hurt or ahead."""
    return Fight(*sheets, **options).do(StartGrapple(1, 2), 50, LOW, LOW, 1)


def pinned():
    """Round 3, with Bob immobilized and no STR bonus."""
    return locked().do(Oppose(1), GREAT, GREAT).do(Choose(1, "immobilize"))


@pytest.mark.parametrize("faces", [(61, GREAT), (60, 41)])
def test_a_grapple_takes_both_the_attack_and_the_feat(faces):
    fight = Fight().do(StartGrapple(1, 2), *faces)
    assert (fight[1].status.grip, fight.hp, fight.turn) == (None, [20, 20], (1, 2))


@pytest.mark.parametrize(
    ("feat", "left", "offered"), [(30, 19, {"attack"}), (31, 17, {"attack"}), (41, 17, WINS)]
)
def test_a_grab_deals_unarmed_damage_saved_by_the_feat_and_the_table_is_read_at_once(feat, left, offered):
    fight = Fight().do(StartGrapple(1, 2), 60, LOW, feat, 3)
    assert (fight.hp, fight.offered(1)) == ([20, left], offered)


def test_a_lasso_grabs_with_a_missile_attack_and_a_sword_does_not_grab():
    fight = Fight(thug(20, AttackProfile("Lasso", "d2", "missile", grapples=True), Missile_Attack=90), thug())
    assert "lasso" in fight.why_not(StartGrapple(1, 2, "Sword"))
    fight.do(StartGrapple(1, 2, "Lasso"), 90, LOW, LOW, 1)
    assert (fight.chips(1), fight.chips(2)) == (["Holds Bob"], ["Held by Ann"])


@pytest.mark.parametrize(
    ("ann", "bob", "free", "with_bob_immobilized"),
    [
        (FAILED, FAILED, ({"leave"}, {"leave"}), ({"leave"}, set())),
        (FAILED, LESSER, (set(), WINS), (set(), BREAKS)),
        (FAILED, GREAT, (set(), WINS | {"hit"}), (set(), BREAKS)),
        (LESSER, FAILED, (WINS, set()), ({"attack"}, set())),
        (LOW, LESSER, ({"attack"}, set()), ({"attack"}, set())),
        (LESSER, LESSER, (set(), set()), (set(), set())),
        (LESSER, LOW, (set(), {"attack"}), (set(), set())),
        (LESSER, GREAT, (set(), {"hit"}), (set(), BREAKS)),
        (GREAT, FAILED, (WINS | {"hit"}, set()), ({"attack", "hit"}, set())),
        (GREAT, LESSER, ({"hit"}, set()), ({"hit"}, set())),
        (GREAT, GREAT, (WINS | {"hit"}, WINS | {"hit"}), ({"attack", "hit"}, BREAKS)),
    ],
)
def test_each_pairing_of_feats_offers_what_the_table_allows(ann, bob, free, with_bob_immobilized):
    for fight, expected in ((locked(), free), (pinned(), with_bob_immobilized)):
        began = fight.state.round
        fight.do(Oppose(1), ann, bob)
        assert (fight.offered(1), fight.offered(2)) == expected
        assert [fight[who].status.grip.edge for who in (1, 2)] == [ann < bob == FAILED, bob < ann == FAILED]
        assert fight.turn == (began + (not any(expected)), 1)


@pytest.mark.parametrize(("face", "feat"), [(52, Feat("lesser", 38)), (22, Feat("great", 8))])
def test_str_comes_off_the_winners_next_feat_roll(face, feat):
    assert feat_chances(thug(STR=14), edge=True).read(face) == feat


def test_the_str_bonus_lasts_one_roll_and_neither_saves_nor_flags_see_it():
    fight = locked(thug(STR=14), thug()).do(Oppose(1), LESSER, FAILED).do(Choose(1, "immobilize"))
    assert "Next Feat −14" in fight.chips(1)
    fight.do(Oppose(1), 42, 30)
    assert (fight.offered(1), fight[1].status.save.made, fight[1].status.grip.edge) == (
        {"attack"},
        False,
        False,
    )
    fight.record.position -= 1
    assert fight.do(Oppose(1), 15, 30).asked == []


def test_a_confirmed_fumble_fails_the_feat_and_its_save():
    fight = locked(thug(Lesser_Feat=120, Saving_Throw=120), thug()).do(Oppose(1), 99, LESSER)
    assert fight.offered(2) == {"attack"}
    fight.rule({"1.feat.fumble": "yes"})
    assert (fight.offered(2), fight[1].status.save.made) == (WINS, False)


def test_the_opposed_roll_uses_both_turns_and_a_choice_holds_up_play():
    fight = locked(thug(), thug(), thug()).do(RollRound(3), 50)
    assert "opposed roll" in fight.why_not(RollRound(1, 3))
    fight.do(Oppose(1), LESSER, LOW)
    for action in (EndTurn(), Oppose(1), Declare(1, "Slam")):
        with pytest.raises(RuleError, match="Bob must first choose"):
            fight.do(action)
    assert "does not offer" in fight.why_not(Choose(2, "immobilize"))
    assert (fight.do(Choose(2, "attack"), 60, 3).hp, fight.turn) == ([17, 20, 20], (2, 3))
    assert "already in a grapple" in fight.why_not(StartGrapple(3, 1))


def test_a_great_feat_hits_with_no_attack_roll():
    assert locked().do(Oppose(1), GREAT, LOW).do(Choose(1, "hit", "Sword"), 8).hp == [20, 16]


def test_a_manoeuvre_must_be_declared_for_that_roll():
    fight = locked().do(Declare(1, "Suplex")).do(Oppose(1), LESSER, LESSER)
    assert "manoeuvre" not in fight.do(Oppose(1), GREAT, LESSER).offered(1)
    fight = locked().do(Declare(1, "Suplex")).do(Oppose(1), GREAT, LESSER)
    assert "Make the manoeuvre: Suplex" in [each.name for each in offers(fight.combat, fight.state)]
    fight.do(Choose(1, "manoeuvre", damage="2d6", ends_grapple=True), 3, 4)
    assert (fight.hp, fight[2].status.grip, fight.turn) == ([20, 13], None, (3, 1))


def test_someone_immobilized_makes_only_feat_rolls_until_released():
    fight, sneak = pinned(), RollAbilities(2, (TriedSkill("Sneak"),))
    for action in (sneak, LeaveGrapple(2, agreed=True), Declare(2, "Throw")):
        assert "immobilized" in fight.why_not(action)
    assert not fight.why_not(replace(sneak, allowed=True))
    assert not fight.why_not(LeaveGrapple(1))
    assert "holding on" in fight.do(Release(1)).why_not(LeaveGrapple(2))
    assert fight.do(LeaveGrapple(2, agreed=True)).chips(1) == []


@pytest.mark.parametrize(("choice", "chips"), [("break", ["Held by Ann", "Next Feat −10"]), ("escape", [])])
def test_whoever_breaks_the_hold_may_grapple_on_or_get_clear(choice, chips):
    assert pinned().do(Oppose(1), FAILED, LESSER).do(Choose(2, choice)).chips(2) == chips


@pytest.mark.parametrize(
    "action", [Leave(2), Hurt(2, "99", protected=False), Amend(2, replace(thug(), damage=20))]
)
def test_a_grapple_ends_with_its_choice_when_a_grappler_falls_or_leaves(action):
    fight = locked(thug(), thug(), thug()).do(RollRound(3), 50).do(Oppose(1), LESSER, FAILED).do(action)
    assert (fight[1].status.grip, fight[2].status.grip, fight.turn) == (None, None, (2, 3))


def test_a_grab_that_fells_the_foe_leaves_no_grapple():
    fight = Fight(thug(), thug(1), thug()).do(StartGrapple(1, 2), 50, LOW, FAILED, 1)
    assert (fight[1].status.grip, fight.turn) == (None, (1, 3))


def test_the_odds_of_a_grapple_count_every_pair_of_faces():
    fight = locked()
    lower = sum(a < b for a, b in itertools.product(range(11, 41), repeat=2)) / 10_000
    expected = odds.GrappleOdds(0, 0.09, 0.18, lower, 0.003, 0.01, 0.36, lower, 0.18, 0.09)
    assert asdict(odds.oppose_odds(fight[1], fight[2], "ask")) == pytest.approx(asdict(expected))
    grab = odds.grab_odds(fight[1], UNARMED, fight[2], "always")
    assert (grab.no_grapple, sum(asdict(grab).values())) == pytest.approx((1 - 0.6 * 0.4, 1))


def test_the_grabbed_foes_feat_takes_a_modifier():
    fight = Fight().do(StartGrapple(1, 2, foe_modifier=20), 10, 30, 55, 1)
    assert "Two Lesser Feats cancel" in fight.said


def test_someone_immobilized_seduces_only_by_the_jms_word():
    fight = Fight().do(StartGrapple(1, 2), 10, 30, 90, 1).do(Choose(1, "immobilize"))
    assert "JM's word" in fight.why_not(PostSave(2, combo=REDIRECT))
    assert fight.why_not(PostSave(2, combo=REDIRECT, allowed=True)) == ""


def test_a_manoeuvre_entered_once_the_round_is_under_way_is_logged_as_a_ruling():
    fight = Fight(thug(), thug(), thug(), initiative=(5, 1, 10)).do(EndTurn())
    fight.do(StartGrapple(1, 2), 10, 30, 90, 1).do(Choose(1, "attack"), 99)
    assert "JM" not in fight.do(Declare(1, "Slam")).said
    assert "as declared at the start" in fight.do(EndTurn()).do(Declare(2, "Throw")).said


def test_a_foe_with_only_a_bow_can_grab():
    archer = foe(20, 60, 30, AttackProfile("Bow", "d6", "missile"))
    assert "grabs" in Fight(archer, thug()).do(StartGrapple(1, 2), 60, 30, 90, 1).said


def test_a_grappler_can_neither_roll_an_ordinary_round_nor_land_the_automatic_hit_with_a_missile():
    fight = locked(thug(20, AttackProfile("Bow", "d6", "missile")), thug())
    assert "is in a grapple" in fight.why_not(RollRound(1, 2, "Sword"))
    fight.do(Oppose(1), GREAT, FAILED)
    assert fight.why_not(Choose(1, "hit", "Bow")) == "That takes a melee attack."
    assert fight.why_not(Choose(1, "hit", "Sword")) == ""


@pytest.mark.parametrize(("feat", "left"), [(30, 18), (31, 14)])
def test_the_feat_roll_is_still_the_save_for_the_unarmed_attack_after_a_grab(feat, left):
    fight = Fight().do(StartGrapple(1, 2), 60, LOW, feat, 3)
    assert fight.do(Choose(1, "attack"), 60, 3).hp == [20, left]


def test_a_grappler_who_cannot_act_rolls_to_resist_and_can_do_nothing_with_a_win():
    fight = Fight().do(StartGrapple(1, 2), 10, 35, 35, 1)
    fight.do(
        Amend(
            1,
            replace(
                fight[1].sheet, conditions=(Condition("Out", 3, ConditionEntry(name="Out", cannot_act=True)),)
            ),
        )
    )
    fight.do(Oppose(1), 5, 90)
    assert (fight.offered(1), fight.hp[1], fight[1].status.grip.edge) == (set(), 19, False)


def test_a_posted_feat_roll_gives_its_chances_with_conditions_counted():
    hexed = replace(thug(), conditions=(Condition("Hexed", 0, ConditionEntry(name="Hexed", modifier=-5)),))
    posts = GAME.post_rules(GAME.combat(RULES))
    state = posts.alone("Ann", hexed)
    goals = {each.purpose: each.goal for each in posts.slots(state, state.combatants[1], Plan("struggle"))}
    assert goals["feat"] == "Lesser at or under 35, Great 5"
