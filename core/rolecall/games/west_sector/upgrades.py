"""Brings West Sector's stored data up from older formats."""

from collections.abc import Iterable

import msgspec

from rolecall.gamekit.upgrade import Json, Upgrade, objects_at
from rolecall.games.west_sector.content import LIGHTSABER, Content, PowerEntry, usual_kind
from rolecall.games.west_sector.force import FORCE_DIE, effects_of
from rolecall.packs.entries import find
from rolecall.packs.shipped import shipped_content


class FromFormat1(Upgrade):
    """A sheet gains its kind, and each status effect a copy of its pack entry.

    Weapons and classes gain their kinds and proficiencies. A character is proficient with what they hold, and
    is Force-sensitive if they are an Adept or hold a lightsaber.
    """

    def sheet(self, sheet: Json) -> None:
        sheet.setdefault("kind", "character" if sheet.get("scores") else "foe")
        super().sheet(sheet)
        held = [entry.get("kind") for entry in objects_at(sheet, "weapons", "entry")]
        chosen = next(iter(objects_at(sheet, "character_class")), {})
        sheet.setdefault("untrained", [kind for kind in chosen.get("untrained", ()) if kind not in held])
        sensitive = bool(chosen.get("sensitive")) or LIGHTSABER in held
        sheet.setdefault("sensitive", sensitive and sheet["kind"] == "character")

    def sheet_fields(self, fields: Json) -> None:
        for effect in objects_at(fields, "effects"):
            entry = _shipped().condition(str(effect.get("name")))
            effect.setdefault("entry", msgspec.to_builtins(entry))
        _drop_null_effects(objects_at(fields, "weapons", "entry"))
        _add_training(objects_at(fields, "weapons", "entry"), objects_at(fields, "character_class"))

    def pack_content(self, content: Json) -> None:
        _drop_null_effects([*objects_at(content, "weapons"), *objects_at(content, "foes", "attacks")])
        _add_training(objects_at(content, "weapons"), objects_at(content, "classes"))


class FromFormat2(Upgrade):
    """A power that was used in a fight gains its cost and effects, so that its step can be decided again."""

    def step(self, step: Json) -> None:
        keys = (each.get("key") for each in objects_at(step, "throws"))
        if not any(isinstance(key, list) and "usage" in key for key in keys):
            return
        for ability in (
            *objects_at(step, "action", "ability"),
            *objects_at(step, "action", "actions", "ability"),
        ):
            if ability.get("test") == "WIS":
                usual = find(_shipped().powers, str(ability.get("name"))) or PowerEntry(name="")
                ability |= {
                    "cost": FORCE_DIE,
                    "effects": list(effects_of(usual)),
                    "weaker_only": usual.weaker_only,
                }


def _shipped() -> Content:
    return shipped_content("west-sector", Content)


def _add_training(weapons: Iterable[Json], classes: Iterable[Json]) -> None:
    """Copies the new fields from the shipped entries of the same names."""
    shipped = _shipped()
    for weapon in weapons:
        if kind := usual_kind(shipped, str(weapon.get("name"))):
            weapon.setdefault("kind", kind)
    for chosen in classes:
        usual = find(shipped.classes, str(chosen.get("name")))
        if usual and usual.untrained:
            chosen.setdefault("untrained", list(usual.untrained))
        if usual and usual.sensitive:
            chosen.setdefault("sensitive", True)


def _drop_null_effects(weapons: Iterable[Json]) -> None:
    for weapon in weapons:
        if weapon.get("inflicts", "") is None:
            del weapon["inflicts"]
