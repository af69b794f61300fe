"""Each game's outline accounts for everything that its sheets store."""

import pytest
from msgspec import Struct, inspect

from rolecall.dice.sources import RandomDice
from rolecall.errors import RolecallError
from rolecall.gamekit.abilities import Ability, AbilityEntry
from rolecall.gamekit.conditions import Condition, ConditionEntry
from rolecall.gamekit.outline.changes import sheet_changes
from rolecall.gamekit.score_rolls import ScoreRolls
from rolecall.games.west_sector.content import EffectEntry
from rolecall.games.west_sector.sheet import new_effect
from rolecall.library import samples
from rolecall.library.transfer import exporting
from rolecall.packs.rules import Rules
from rolecall.structs import at_path, replace
from tests.games import BUILT_IN, GAMES

IDS = {"id", "edited", "character_id", "owner_id"}  # which nobody sees


def variants(kind, value):
    """Yields a path and a changed value, for each innermost field in turn."""
    while isinstance(kind, inspect.Metadata):
        kind = kind.type
    if isinstance(value, Struct):
        for field in (each for each in inspect.type_info(type(value)).fields if each.name not in IDS):
            for path, new in variants(field.type, getattr(value, field.name)):
                try:
                    yield (field.name, *path), replace(value, **{field.name: new})
                except ValueError:
                    continue
    elif isinstance(kind, inspect.LiteralType):
        yield (), next(each for each in kind.values if each != value)
    elif isinstance(value, tuple) and value:
        yield (), value[1:]
        yield from (
            (path, (new, *value[1:])) for path, new in variants(getattr(kind, "item_type", None), value[0])
        )
    elif isinstance(value, dict) and value:
        key = next(iter(value))
        yield from ((path, value | {key: new}) for path, new in variants(kind.value_type, value[key]))
    elif isinstance(value, bool | int | str):
        yield (), (not value if isinstance(value, bool) else value + (1 if isinstance(value, int) else "x"))


def sheets_of(library, game):
    rules = Rules(game.shipped)
    cast = (who for each in samples.install(library) for who in exporting.members(library, each))
    found = [who.sheets[game.id] for who in cast if game.id in who.sheets]
    found += [game.generate(rules, RandomDice(seed), 4) for seed in range(6)]
    extras = {
        "abilities": (Ability(AbilityEntry(name="Roar", uses=2)),),
        "effects": (new_effect(EffectEntry(name="Stuck")),),
        "conditions": (Condition("Dizzy", 2, ConditionEntry(name="Dizzy")),),
        "overrides": {"STR": 9},
        "score_rolls": ScoreRolls("3d6").with_totals({"STR": 9}, "app"),
    }
    found.append(
        replace(
            found[-1], **{key: each for key, each in extras.items() if key in found[-1].__struct_fields__}
        )
    )
    return found + [sheet for _, sheet in game.bestiary(rules)]


@pytest.mark.parametrize("game", BUILT_IN.values(), ids=BUILT_IN)
def test_every_field_belongs_to_a_part(game):
    named = {path.partition(".")[0] for part in game.outline.parts for path in (part.field, *part.also)}
    assert named - {""} == set(game.sheet_type.__struct_fields__)


@pytest.mark.parametrize("game", BUILT_IN.values(), ids=BUILT_IN)
def test_a_change_to_any_stored_field_is_in_the_outline_and_in_what_changed(library, game):
    def held(sheet):
        paths = (path for part in game.outline.parts for path in (part.field, *part.also) if path)
        return [at_path(sheet, path) for path in paths]

    seen, unreadable = set(), set()
    for sheet in sheets_of(library, game):
        for path, changed in variants(None, sheet):
            if path not in seen:
                try:
                    lines = sheet_changes(game.outline, sheet, changed)
                except (RolecallError, LookupError):
                    unreadable.add(path)
                    continue
                assert (held(changed) != held(sheet), bool(lines)) == (True, True), path
                seen.add(path)
    untried = set(game.sheet_type.__struct_fields__) - {path[0] for path in seen}
    assert (untried, unreadable - seen) == (set(), set())


def test_a_note_a_death_and_a_count_are_reported_in_words():
    game = GAMES["west-sector"]
    sheet = game.generate(Rules(game.shipped), RandomDice(1))
    rope = replace(sheet.gear[0], entry=replace(sheet.gear[0].entry, name="Rope", text=""), count=1)
    frayed = replace(rope, entry=replace(rope.entry, text="frayed"), count=2)
    assert game.changes(replace(sheet, gear=(rope,)), replace(sheet, gear=(frayed,), dead=True)) == [
        "Rope: ×1 → ×2",
        "Rope, text: nothing → frayed",
        "Gains Dead: yes",
    ]


def test_a_search_finds_a_feature():
    game = GAMES["west-sector"]
    sheet = game.generate(Rules(game.shipped), RandomDice(1))
    assert ("Feature", sheet.features[0].name) in {(each.label, each.name) for each in game.keywords(sheet)}


def test_a_translator_can_list_the_labels():
    assert {"Bonus tools", "Add a role", "In use", "No roles yet."} <= GAMES["roles"].outline.labels()


def test_a_west_sector_foe_shows_gear_and_features_only_if_it_has_some():
    game = GAMES["west-sector"]
    owner, (_, bare) = (
        game.generate(Rules(game.shipped), RandomDice(1)),
        game.bestiary(Rules(game.shipped))[0],
    )
    laden = replace(bare, gear=owner.gear, features=owner.features)
    assert {"Gear", "Features"} <= {each.title for each in game.describe(laden)}
    assert not {"Gear", "Features"} & {each.title for each in game.describe(bare)}
    assert ("Gear", owner.gear[0].name) in {(each.label, each.name) for each in game.keywords(laden)}
    assert f"Loses {owner.gear[0].name}" in game.changes(laden, bare)
