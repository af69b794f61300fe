"""Brings West Sector's stored data up from older formats."""

from collections.abc import Iterable

import msgspec

from rolecall.gamekit.upgrade import Json, Upgrade, objects_at
from rolecall.games.west_sector.content import Content
from rolecall.packs.shipped import shipped_content


class FromFormat1(Upgrade):
    """A sheet gains its kind, and each status effect a copy of its pack entry."""

    def sheet(self, sheet: Json) -> None:
        sheet.setdefault("kind", "character" if sheet.get("scores") else "foe")
        super().sheet(sheet)

    def sheet_fields(self, fields: Json) -> None:
        for effect in objects_at(fields, "effects"):
            entry = shipped_content("west-sector", Content).condition(str(effect.get("name")))
            effect.setdefault("entry", msgspec.to_builtins(entry))
        _drop_null_effects(objects_at(fields, "weapons", "entry"))

    def pack_content(self, content: Json) -> None:
        _drop_null_effects([*objects_at(content, "weapons"), *objects_at(content, "foes", "attacks")])


def _drop_null_effects(weapons: Iterable[Json]) -> None:
    for weapon in weapons:
        if weapon.get("inflicts", "") is None:
            del weapon["inflicts"]
