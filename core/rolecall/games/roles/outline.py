"""The outline of a Roles sheet."""

from rolecall.gamekit.abilities import abilities_group
from rolecall.gamekit.conditions import conditions_group
from rolecall.gamekit.outline.groups import Group, Outline
from rolecall.gamekit.outline.parts import AddBlank, Amount, Cell, Flag, FreeText, Glance, Items, Remark
from rolecall.games.roles.content import RoleEntry
from rolecall.games.roles.sheet import MAX_RATING, TOOLS, BonusTool, Role, Sheet, with_roles
from rolecall.text import clauses, counted, signed, unused_name


def _role_state(sheet: Sheet, role: Role) -> str:
    dice = counted(role.dice, "die", "dice")
    return clauses(
        f"{role.dice - role.lost} of {dice}" if role.lost else dice,
        {"lost": "tools lost", "substitute": "substitute tools"}.get(role.tools),
        role.last_die and "last die kept",
        role.tools_required and "tools required",
        role.note,
    )


def _some_roles(title: str, digits: int, places: slice) -> Glance[Sheet]:
    def words(sheet: Sheet) -> str:
        return ", ".join(
            f"{role.name} {role.dice if role.left == role.dice else f'{role.left}/{role.dice}'}"
            for role in sheet.roles[places]
        )

    return Glance(title, digits, words, titled=False)


def _new_role(sheet: Sheet) -> Role:
    return Role(RoleEntry(name=unused_name("New role", (role.name for role in sheet.roles))), 1)


def _vehicle_line(sheet: Sheet) -> tuple[str, str] | None:
    damage = f"{sheet.vehicle_damage} damage" if sheet.vehicle_damage else "undamaged"
    return (sheet.vehicle, clauses(damage, sheet.party_vehicle and "the party's")) if sheet.vehicle else None


ROLES = Items[Sheet, Role](
    "Roles",
    "roles",
    keyword="Role",
    write=with_roles,
    state=_role_state,
    cells=(
        Cell("Dice", "dice", 46, kind=int, bold=True, low=1, high=MAX_RATING),
        Cell("Lost", "lost", 46, kind=int, high=lambda role: role.dice),
        Cell("Combat", "entry.combat", 58, kind=bool),
    ),
    adding=(AddBlank("Add a role", _new_role),),
    empty="No roles yet.",
    glances=(
        _some_roles("First role", 20, slice(1)),
        _some_roles("Second", 18, slice(1, 2)),
        _some_roles("Others", 24, slice(2, None)),
    ),
)
ROLE_TOOLS = Items[Sheet, Role](
    "Tools",
    "roles",
    write=with_roles,
    is_second_view=True,
    title=lambda each: each.entry.tools or f"The tools of {each.name}",
    details=lambda _, each: (),
    cells=(
        Cell("Role", "name", 104, fixed=True),
        Cell("Tools", "entry.tools", placeholder="Its tools"),
        Cell("State", "tools", 92, choices=lambda _: TOOLS, in_play=True),
        Cell("Required", "tools_required", 60, kind=bool),
        Cell("Note", "note", 76, placeholder="…"),
    ),
    in_play=True,
)
BONUS_TOOLS = Items[Sheet, BonusTool](
    "Bonus tools",
    "bonus_tools",
    keyword="Tool",
    state=lambda _, tool: clauses(f"+{tool.dice} to {tool.role}", not tool.in_use and "not in use"),
    cells=(
        Cell("Tool", "name"),
        Cell("For", "role", 150, choices=lambda sheet: {role.name: role.name for role in sheet.roles}),
        Cell("Dice", "dice", 52, kind=int, words=lambda _, tool: signed(tool.dice), low=1, high=MAX_RATING),
        Cell("In use", "in_use", 54, kind=bool, in_play=True),
    ),
    adding=(
        AddBlank(
            "Add a bonus tool",
            lambda sheet: BonusTool("Special tool", sheet.roles[0].name),
            lambda sheet: sheet.roles,
        ),
    ),
    empty="A special tool adds dice to a role while it is in use.",
    in_play=True,
)
VEHICLE = FreeText[Sheet](
    "Vehicle",
    "vehicle",
    keyword="Vehicle",
    line=_vehicle_line,
    placeholder="None. Name one to track its damage",
)
PARTY_VEHICLE = Flag[Sheet](
    "The party's", "party_vehicle", meaning="Its damage counts for whoever flies it", line=lambda _: None
)
VEHICLE_DAMAGE = Amount[Sheet](
    "Vehicle damage", "vehicle_damage", when=lambda sheet: sheet.vehicle, line=lambda _: None, in_play=True
)
GROWN = Remark[Sheet]("Grown in play", "grown", words=lambda sheet: "yes" if sheet.grown else "")

OUTLINE = Outline[Sheet](
    Group("Roles", [ROLES], 5),
    Group("Tools", [ROLE_TOOLS], 3),
    Group("Bonus tools", [BONUS_TOOLS], 2),
    abilities_group(4),
    Group("Vehicle", [VEHICLE, PARTY_VEHICLE, VEHICLE_DAMAGE], 1),
    conditions_group(0, " dice"),
    Group("Advancement", [GROWN]),
)
