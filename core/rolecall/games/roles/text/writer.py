"""Writes a Roles sheet as the fields that its parser reads back."""

from rolecall.gamekit.ability_field import abilities_field
from rolecall.gamekit.condition_field import conditions_field
from rolecall.gamekit.parsing.parser import TypedField
from rolecall.gamekit.parsing.tokens import EntryIndex, Phrase, quote
from rolecall.games.roles.content import RoleEntry
from rolecall.games.roles.sheet import Role, Sheet

PARTYS = "party vehicle"
GROWN = "grown in play"
LAST_DIE = "last die kept"


def fields(sheet: Sheet, catalogue: EntryIndex[RoleEntry]) -> list[TypedField]:
    """Returns the sheet's fields. A role is marked combat or non-combat only where `catalogue` differs."""
    tools = tuple(
        f"{quote(tool.name)} ({tool.dice:+} to {quote(tool.role)}{'' if tool.in_use else ', not in use'})"
        for tool in sheet.bonus_tools
    )
    damage = f"{sheet.vehicle_damage} damage" if sheet.vehicle_damage else ""
    return [
        TypedField("Roles", tuple(_role(role, catalogue) for role in sheet.roles)),
        TypedField("Bonus tools", tools),
        abilities_field(sheet.abilities),
        conditions_field(sheet.conditions),
        TypedField(
            "Vehicle",
            str(Phrase(sheet.vehicle, details=(damage, PARTYS if sheet.party_vehicle else "")))
            if sheet.vehicle
            else "",
        ),
        TypedField("Advancement", GROWN if sheet.grown else ""),
    ]


def _role(role: Role, catalogue: EntryIndex[RoleEntry]) -> str:
    usual = (catalogue.get(role.name) or RoleEntry(name="")).combat
    details = (
        str(role.dice),
        f"{role.lost} lost" if role.lost else "",
        {"held": "", "lost": "tools lost", "substitute": "substitute tools"}[role.tools],
        LAST_DIE if role.last_die else "",
        "tools required" if role.tools_required else "",
        "" if role.entry.combat == usual else "combat" if role.entry.combat else "non-combat",
    )
    return str(Phrase(role.name, 1, details, role.note))
