import msgspec
import pytest
from hypothesis import given, settings
from hypothesis import strategies as st

from rolecall.dice.notation import parse
from rolecall.dice.sources import GivenDice, RandomDice
from rolecall.errors import RuleError
from rolecall.games.encounter_critical import creation, downtime, figures
from rolecall.games.encounter_critical.content import (
    NOT_SKILLS,
    SCORES,
    AttackProfile,
    Item,
    Mutation,
    TraitEffect,
)
from rolecall.games.encounter_critical.figures import figure, rests_on_stand_in
from rolecall.games.encounter_critical.sheet import Gear, Mutated, Sheet
from rolecall.model import Character
from rolecall.packs.entries import find
from rolecall.structs import replace
from tests.core.games.encounter_critical.helpers import GAME, PACK, ROLLS, RULES, hero, scores, thug, value

generated = st.integers(0, 10**6).map(lambda seed: GAME.generate(RULES, RandomDice(seed)))


def every_figure(sheet):
    return {name: figure(sheet, name) for name in (*NOT_SKILLS, *(skill.name for skill in PACK.skills))}


def test_nine_scores_are_3d6_in_order():
    sheet = creation.roll_scores(Sheet(), PACK, GivenDice([1, 2, 3] + [3] * 21 + [6, 6, 5]))
    assert [each.name for each in sheet.scores] == [
        "ADA",
        "DEX",
        "ESP",
        "INT",
        "LEA",
        "LUC",
        "MAG",
        "ROB",
        "STR",
    ]
    assert scores(sheet) == [6, *[9] * 7, 17]


def test_a_wooky_alters_final_scores_and_keeps_the_rolled_ones():
    sheet = hero(["Wooky"])
    assert scores(sheet) == [8, 9, 6, 10, 9, 12, 10, 9, 12]
    assert tuple(each.rolled for each in sheet.scores) == ROLLS


def test_a_half_human_shrinks_one_bonus_and_one_penalty():
    sheet = hero(["Human", "Wooky"])
    assert creation.missing_race(sheet) == ["a bonus to shrink", "a penalty to shrink"]
    chosen = creation.set_half_human(sheet, "STR", "INT")
    assert scores(chosen) == [8, 9, 6, 11, 9, 12, 10, 9, 11]
    assert scores(replace(chosen, races=chosen.races[1:])) == scores(hero(["Wooky"]))
    with pytest.raises(RuleError, match="no INT bonus"):
        creation.set_half_human(sheet, "INT", "LEA")


def test_a_half_human_skips_the_half_that_the_race_lacks():
    giant = replace(find(PACK.races, "Wooky"), effects=(TraitEffect("STR", 2),))
    sheet = creation.set_races(hero(), [find(PACK.races, "Human"), giant])
    assert not creation.missing_race(creation.set_half_human(sheet, "STR", ""))


def test_a_score_is_at_least_one_and_a_charts_end_rows_serve_beyond_it():
    assert value(hero(["Sage"], rolls=[3] * 9), "STR") == 1
    melee = [value(hero().with_override("STR", score), "Melee Attack") for score in (1, 3, 25, 99)]
    assert melee[0] == melee[1] < melee[2] == melee[3]


def test_a_further_race_awaits_approval_again_when_it_changes():
    sheet = hero(["Mantopi"])
    assert GAME.notices(sheet, "pc", RULES) == ["Mantopus: awaiting approval by the JM."]
    sheet = replace(sheet, approved=True)
    assert not creation.set_races(sheet, [*sheet.races, find(PACK.races, "Elf")]).awaiting_approval
    assert creation.set_races(sheet, [find(PACK.races, "Hutt")]).awaiting_approval


def test_a_hybrid_adds_both_races_and_forms_lie_over_them():
    cyaborg, evolved, cave = PACK.forms
    sheet = creation.set_forms(hero(["Wooky", "Dwarf"]), [evolved, cave])
    assert (sheet.forms, value(sheet, "STR")) == ((cave,), 9 + 3 + 2 + 2)
    with pytest.raises(RuleError, match="not both"):
        creation.set_forms(sheet, [cyaborg])
    assert not creation.set_races(creation.set_forms(hero(), [cyaborg]), sheet.races).forms


def test_each_mutation_rolls_for_its_chart_and_repeats_are_rolled_again():
    sheet, dice = hero(expanded=True), GivenDice([3, 1, 4, 1, 1, 2, 100])
    for _ in range(3):
        sheet = creation.roll_mutation(sheet, PACK, dice)
    assert [each.origin for each in sheet.mutations] == [
        "core 01 (d6: 3)",
        "expanded 01 (d6: 4)",
        "core 100 (d6: 1)",
    ]
    with pytest.raises(RuleError, match="grant"):
        creation.roll_mutation(sheet, PACK, dice)
    sheet, result = downtime.mutate_in_play(replace(sheet, expanded=False), PACK, GivenDice([4]))
    assert result.verdict.startswith("Spare Heart (HP +3)")
    assert not GAME.notices(sheet, "pc", RULES)


def test_a_chart_with_nothing_new_is_refused():
    with pytest.raises(RuleError, match="no mutation left"):
        creation.roll_mutation(
            hero(mutations=["Death Prone"]), replace(PACK, mutations=PACK.mutations[:1]), GivenDice()
        )


def test_additions_come_before_multiplications_which_round_down():
    assert value(hero(), "Saving Throw") == 40
    assert value(hero(mutations=["Death Prone", "Mirror-Ball Hide"]), "Saving Throw") == 22


def test_a_mutation_can_grant_an_attack_or_a_new_skill():
    sheet = hero(mutations=["Tusks"])
    assert [each.name for each in figures.attacks(sheet)] == ["Tusks", "Unarmed"]
    sheet = replace(sheet, mutations=(Mutated(Mutation(name="Lungs", effects=(TraitEffect("Yodel", 30),))),))
    assert GAME.summary(sheet)["skills"]["Yodel"] == 30


@pytest.mark.parametrize(("maxima", "most"), [([10], 10), ([10, 7], 8)])
def test_starting_hp_is_the_maximum_or_the_mean_rounded_down(maxima, most):
    classes = [replace(entry, hit_die=die) for entry, die in zip(PACK.classes, maxima, strict=False)]
    assert value(creation.set_classes(hero(classes=()), classes), "HP") == most


def test_a_dual_class_takes_the_better_of_two_bonuses():
    both, warrior, pioneer = (hero(classes=c) for c in (["Pioneer", "Warrior"], ["Warrior"], ["Pioneer"]))
    for name in ("Missile Attack", "Missile Damage", "Melee Damage", "Sneak", "Initiative"):
        assert value(both, name) == max(value(warrior, name), value(pioneer, name))


def test_xp_is_split_evenly_unless_told_otherwise():
    sheet, _ = downtime.award_xp(hero(classes=["Warrior", "Doxy"]), 101)
    sheet, _ = downtime.award_xp(sheet, 7, to="Doxy")
    assert [each.xp for each in sheet.classes] == [51, 57]


@pytest.mark.parametrize(("classes", "gain"), [(["Warrior"], 5), (["Warrior", "Doxy"], 3)])
def test_a_level_takes_xp_and_a_deed_and_adds_a_hit_die_and_skills(classes, gain):
    sheet = hero(classes=classes)
    first, *rest = sheet.classes
    for lacking in (replace(first, xp=999, deed=True), replace(first, xp=1000)):
        with pytest.raises(RuleError, match="level 2 takes"):
            downtime.level_up(replace(sheet, classes=(lacking, *rest)), "Warrior", GivenDice([5]))
    ready = replace(sheet, classes=(replace(first, xp=950, deed=True), *rest), portrait=True)
    raised, _ = downtime.level_up(ready, "Warrior", GivenDice([5]))
    assert value(raised, "HP") - value(sheet, "HP") == gain
    assert value(raised, "Melee Attack") - value(sheet, "Melee Attack") == 4
    assert (raised.classes[0].level, raised.classes[0].deed) == (2, False)


def test_a_portrait_earns_50_xp_once_while_it_is_there():
    character = Character(
        campaign_id="", name="A", portrait_id="p", sheets={GAME.id: hero(classes=["Doxy", "Biker"])}
    )
    character = GAME.reconcile(None, GAME.reconcile(None, character))
    sheet = character.sheets[GAME.id]
    assert [figures.xp(sheet, each).value for each in sheet.classes] == [50, 0]
    assert GAME.summary(GAME.reconcile(None, replace(character, portrait_id=None)).sheets[GAME.id])["xp"] == 0


def test_a_nights_rest_heals_d6_up_to_the_maximum():
    assert [downtime.rest(hero(damage=5), GivenDice([face]))[0].damage for face in (2, 6)] == [3, 0]


def test_gear_is_bought_worn_one_suit_at_a_time_and_sold_back():
    start = creation.roll_credits(hero(), GivenDice([2, 2, 2, 1]))
    sheet = creation.buy(
        creation.buy(start, find(PACK.items, "Studded Leathers")), find(PACK.items, "Chain Mail")
    )
    assert (sheet.credits, value(sheet, "Saving Throw") - value(start, "Saving Throw")) == (5, 15)
    with pytest.raises(RuleError, match="costs 25"):
        creation.buy(sheet, find(PACK.items, "Cutlass"))
    assert creation.missing_gear(creation.roll_credits(sheet, GivenDice([1] * 4))) == [
        "25 Gold Credits (sell something back)"
    ]
    sheet = creation.sell(sheet, "Chain Mail")
    assert sheet.gear[0].in_use
    assert creation.sell(sheet, "Studded Leathers") == start


def test_an_override_is_final_feeds_the_charts_and_is_no_stand_in():
    sheet = hero().with_override("DEX", 18).with_override("Sneak", 3)
    assert (value(sheet, "Missile Damage"), figure(sheet, "Sneak").parts[-1].operation) == (8, "set")
    assert [rests_on_stand_in(sheet, name) for name in ("Sneak", "STR", "Argue")] == [False, False, True]
    assert not rests_on_stand_in(hero(["Wooky"]), "STR")
    assert sheet.with_override("DEX", None).with_override("Sneak", None) == hero()


def test_great_feat_stays_below_lesser_feat_even_by_hand():
    assert value(thug(Great_Feat=90), "Great Feat") == 39
    assert [value(thug(), name) for name in ("Lesser Feat", "Great Feat", "STR")] == [40, 10, 10]


def test_other_names_are_understood():
    names = [PACK.figure_name(typed) for typed in ("robot friend", "Intelligence", "str", "Yodel")]
    assert names == ["Machine Friend", "INT", "STR", "Yodel"]
    assert [find(PACK.classes, name).name for name in ("Psi-Knight", "Mad Scientist")] == [
        "Psi Witch",
        "Scientist",
    ]


def test_the_pack_is_complete():
    assert (len(PACK.races), sum(race.needs_approval for race in PACK.races), len(PACK.classes)) == (21, 9, 9)
    for chart in ("core", "expanded"):
        entries = [each for each in PACK.mutations if each.chart == chart]
        assert len(entries) >= 30
        assert [face for each in entries for face in range(each.low, each.high + 1)] == list(range(1, 101))
    assert [chart.name for chart in PACK.charts] == list(SCORES)
    for chart in PACK.charts:
        for column in chart.columns:
            values = [chart.look_up(score, column) for score in range(1, 26)]
            assert values == sorted(values)
    known = {skill.name for skill in PACK.skills}
    assert set(figures.skills(hero())) == known
    traits = (*PACK.races, *PACK.forms, *PACK.mutations, *PACK.items)
    assert {effect.target for each in traits for effect in each.effects} <= known | NOT_SKILLS
    assert {bonus.skill for each in PACK.classes for bonus in each.skills} <= known | NOT_SKILLS
    assert all(parse(each.attack.dice) for each in traits if each.attack)
    assert [each.name for each in (*traits, *PACK.classes, *PACK.charts) if not each.stand_in] == [
        "Human",
        "Wooky",
    ]
    for _, sheet in GAME.bestiary(RULES):
        assert set(sheet.overrides) <= known | NOT_SKILLS
        assert GAME.summary(sheet)["scores"].keys() <= {"STR"}


def test_a_change_is_reported_in_a_line():
    assert GAME.changes(hero(), hero(damage=3)) == ["HP: 10/10 → 7/10"]
    assert not any(section.lines for section in GAME.describe(Sheet()))


@given(generated, st.integers(1, 12))
def test_each_derived_number_equals_what_its_contributions_give(sheet, level):
    sheet = replace(sheet, classes=tuple(replace(each, level=level) for each in sheet.classes))
    for found in every_figure(sheet.with_override("LUC", level)).values():
        total = 0
        for part in found.parts:
            total = {"add": total + part.amount, "percent": total * part.amount // 100}.get(
                part.operation, part.amount
            )
        assert total == found.value


@settings(max_examples=50)
@given(generated)
def test_removing_a_race_mutation_or_item_removes_exactly_its_effect(sheet):
    def own_parts(sheet):
        return sorted(
            (name, part.label, part.amount, part.operation)
            for name, found in every_figure(sheet).items()
            for part in found.parts
            if part.label in labels
        )

    labels = {trait.name for trait in sheet.traits}
    before = own_parts(sheet)
    for field in ("races", "mutations", "gear"):
        for held in getattr(sheet, field):
            entry = getattr(held, "entry", held)
            without = replace(sheet, **{field: tuple(each for each in getattr(sheet, field) if each != held)})
            removed = [(each.target, entry.name, each.amount, each.operation) for each in entry.effects]
            assert sorted(own_parts(without) + removed) == before
            assert entry.attack not in figures.attacks(without)


@given(generated)
def test_generated_characters_are_legal_and_can_be_stored(sheet):
    assert not creation.missing_gear(sheet)
    assert not GAME.notices(replace(sheet, approved=True), "pc", RULES)
    assert sheet.credits + sum(each.entry.price for each in sheet.gear) == sheet.credits_roll.total
    assert GAME.tidy(sheet) == sheet == msgspec.json.decode(msgspec.json.encode(sheet), type=Sheet)


def test_generation_covers_every_option():
    dice = RandomDice(1)
    sheets = [GAME.generate(RULES, dice) for _ in range(400)]
    names = {each.name for sheet in sheets for each in (*sheet.races, *sheet.forms, *sheet.classes)}
    assert names == {each.name for each in (*PACK.races, *PACK.forms, *PACK.classes)}
    assert {len(sheet.mutations) for sheet in sheets} == {0, 1, 2, 3}
    assert any(
        s.shrunk_bonus and len(s.classes) == 2 and any(m.chart_roll > 3 for m in s.mutations) for s in sheets
    )


def test_a_second_class_taken_in_play_keeps_the_hp_earned_and_halves_later_rolls():
    (career,) = (sheet := hero()).classes
    veteran = replace(sheet, classes=(replace(career, level=3, hp_rolls=(10, 10), xp=99_999, deed=True),))
    dual = creation.set_classes(veteran, [career.entry, find(PACK.classes, "Warlock")])
    assert value(dual, "HP") == value(veteran, "HP") == 30
    assert value(downtime.level_up(dual, "Warrior", GivenDice([7]))[0], "HP") == 34


def test_each_attack_on_a_sheet_has_a_name_of_its_own():
    sheet, kick = hero(), AttackProfile("Kick", "d4")
    assert figures.with_attacks(sheet, (*figures.attacks(sheet), kick)).own_attacks == (kick,)
    with pytest.raises(RuleError, match="a name of its own"):
        figures.with_attacks(sheet, (*figures.attacks(sheet), kick, replace(kick, dice="d6")))


def test_a_score_keeps_its_dice_only_while_they_add_up_to_it():
    sheet = creation.with_rolled(Sheet(), PACK, {"DEX": 9, "STR": 12}, {"DEX": (2, 3, 4), "STR": (2, 3, 4)})
    assert {each.name: each.faces for each in sheet.scores} == {"DEX": (2, 3, 4), "STR": ()}


def test_gear_that_has_run_out_leaves_the_sheet():
    last, gone = Gear(Item(name="Rope"), 1), Gear(Item(name="Torch"), 0)
    assert figures.tidy(hero(gear=(last, gone))).gear == (last,)


def test_healing_out_of_a_fight_takes_off_damage():
    assert downtime.heal(replace(thug(), damage=2), "1", GivenDice())[0].damage == 1
