"""A Roles sheet: roles, their tools, dice lost, and the pools that follow from them."""

from typing import Annotated, Literal

from msgspec import Struct

from rolecall.dice.rolling import Result, Roll, roll_pool
from rolecall.dice.sources import Dice
from rolecall.dice.tree import DiceTerm
from rolecall.errors import RuleError
from rolecall.figures import Figure
from rolecall.gamekit.abilities import Ability
from rolecall.gamekit.conditions import Condition, modified
from rolecall.games.roles.content import Content, RoleEntry
from rolecall.merge.fields import Gauge, Listed, ListItem, NameIn, Text
from rolecall.packs.entries import HeldEntry
from rolecall.structs import replace
from rolecall.text import fold

MAX_RATING = 20

Tools = Literal["held", "lost", "substitute"]
TOOLS: dict[Tools, str] = {"held": "Held", "lost": "Lost", "substitute": "Substitute"}


class Role(HeldEntry, frozen=True):
    entry: RoleEntry
    dice: int
    lost: Gauge = 0
    tools: Tools = "held"
    tools_required: bool = False
    note: Text = ""
    worn_at: int = 0  # the rating at which it wore out, kept while the loss of required tools hides that
    last_die: bool = False  # a change of tools would have left it no die, so it keeps one until its next loss

    @property
    def rating(self) -> Figure:
        """The role's dice, given the state of its tools."""
        full, half = Figure.of(self.name, self.dice), (self.dice + 1) // 2
        if self.tools == "substitute":
            return full.set_to("half, on substitute tools", half)
        if self.tools == "held":
            return full
        if self.tools_required:
            return full.set_to("its required tools are lost", 0)
        return full.set_to("half, without tools", half)

    @property
    def left(self) -> int:
        if self.tools == "held":
            return max(0, self.dice - self.lost)
        rating = self.rating.value
        return max(int(self.last_die and rating > 0), rating - self.lost)

    @property
    def worn_out(self) -> bool:
        """Whether lost dice have brought it to zero. A role that only lacks its tools is not worn out."""
        return not self.last_die and self.lost >= (self.rating.value or self.worn_at or self.dice)


class BonusTool(ListItem, frozen=True):
    name: str
    role: Annotated[str, NameIn("roles")]
    dice: int = 1
    in_use: bool = True


class Sheet(Struct, frozen=True):
    roles: Annotated[tuple[Role, ...], Listed(unique_names=True)] = ()
    bonus_tools: Annotated[tuple[BonusTool, ...], Listed(carried=True)] = ()
    vehicle: str = ""
    vehicle_damage: Gauge = 0
    abilities: tuple[Ability, ...] = ()
    party_vehicle: bool = False  # the vehicle is the party's, and this sheet keeps its damage
    grown: bool = False  # by advancement, so that the allotment no longer applies
    conditions: Annotated[tuple[Condition, ...], Listed(whole=True)] = ()

    def role(self, name: str) -> Role:
        for role in self.roles:
            if role.name == name:
                return role
        raise RuleError(f"This sheet has no role called {name}.")

    def with_role(self, name: str, role: Role) -> "Sheet":
        return replace(self, roles=tuple(role if old.name == name else old for old in self.roles))

    @property
    def usable(self) -> list[Role]:
        return [role for role in self.roles if role.left]


def pool(sheet: Sheet, role: Role, in_vehicle: bool = False) -> Figure:
    """Returns the dice that a role rolls. Bonus dice never bring back a role that has none left."""
    figure = role.rating.plus("dice lost", -min(role.lost, role.rating.value))
    if not figure.value:
        if not role.left:
            return figure
        figure = figure.set_to("its last die is kept", 1)
    for tool in sheet.bonus_tools:
        if tool.in_use and tool.role == role.name:
            figure = figure.plus(tool.name, tool.dice)
    if in_vehicle:
        figure = figure.plus(f"damage to {sheet.vehicle}", -sheet.vehicle_damage)
    figure = figure.at_least("never below one die", 1)
    return (
        modified(figure, sheet.conditions).at_least("never below one die", 1) if sheet.conditions else figure
    )


def with_tools_changed(old: Role, new: Role) -> Role:
    """Returns `new`, marked so that a change of tools never takes the role's last die."""
    if (new.tools, new.tools_required) == (old.tools, old.tools_required):
        return replace(new, last_die=False) if new.lost > old.lost else new
    if old.worn_out:
        return replace(new, worn_at=0 if new.rating.value else old.rating.value or old.worn_at)
    return replace(new, worn_at=0, last_die=0 < new.rating.value <= new.lost < new.dice)


def roles_before_edit(old: tuple[Role, ...], new: tuple[Role, ...]) -> dict[str, Role]:
    """Returns each role as it was before an edit, by its new name. A renamed role is found by its place."""
    unclaimed = {role.name: role for role in old}
    former = {role.name: unclaimed.pop(role.name) for role in new if role.name in unclaimed}
    if len(old) == len(new):
        for was, role in zip(old, new, strict=True):
            if was.name in unclaimed and role.name not in former:
                former[role.name] = was
    return former


def with_roles(sheet: Sheet, roles: tuple[Role, ...]) -> Sheet:
    """Returns the sheet with an edited list of roles. Bonus tools follow a role that is renamed."""
    names = [fold(role.name) for role in roles]
    for role, name in zip(roles, names, strict=True):
        if not name:
            raise RuleError("A role needs a name.")
        if names.count(name) > 1:
            raise RuleError(f"{role.name} is already on this sheet.")
        if not 1 <= role.dice <= MAX_RATING:
            raise RuleError(f"A role has 1 to {MAX_RATING} dice.")
    former = roles_before_edit(sheet.roles, roles)
    renamed = {old.name: name for name, old in former.items()}
    tools = tuple(replace(tool, role=renamed.get(tool.role, tool.role)) for tool in sheet.bonus_tools)
    revised = tuple(with_tools_changed(former.get(role.name, role), role) for role in roles)
    return replace(sheet, roles=revised, bonus_tools=tools)


def heal(sheet: Sheet, dice: int | None = None) -> Sheet:
    """Gives back all lost dice, or so many of them, each to the role with the fewest left."""
    total = sum(role.lost for role in sheet.roles)
    for _ in range(total if dice is None else min(dice, total)):
        role = min((role for role in sheet.roles if role.lost), key=_need)
        sheet = sheet.with_role(role.name, replace(role, lost=role.lost - 1))
    return sheet


def _need(role: Role) -> tuple[bool, int]:
    # A role without its required tools shows no dice however many it gets back, so it waits.
    return not role.rating.value, role.left


def tidy(sheet: Sheet) -> Sheet:
    rated = (replace(role, dice=min(max(role.dice, 1), MAX_RATING)) for role in sheet.roles)
    roles = tuple(replace(role, lost=min(max(role.lost, 0), role.dice)) for role in rated)
    return replace(
        sheet,
        roles=tuple(
            replace(role, last_die=role.last_die and 0 < role.rating.value <= role.lost < role.dice)
            for role in roles
        ),
        vehicle_damage=max(0, sheet.vehicle_damage) if sheet.vehicle else 0,
        party_vehicle=sheet.party_vehicle and bool(sheet.vehicle),
    )


def with_situation(figure: Figure, dice: int) -> Figure:
    """Returns a pool with the dice that the GM adds or takes away for one roll."""
    return figure.plus("the situation", dice).at_least("never below one die", 1)


def pool_outside_fight(sheet: Sheet, role: Role | None, situation: int = 0) -> Figure:
    """Returns the dice for a challenge or a contest. Raises RuleError for a role that has none."""
    figure = pool(sheet, role) if role else modified(Figure.of("no fitting role", 1), sheet.conditions)
    if role and not figure.value:
        raise RuleError(f"{role.name} has no dice to roll: {figure.working}.")
    return with_situation(figure, situation)


def challenge(sheet: Sheet, role: Role | None, content: Content, dice: Dice) -> Result:
    """Rolls d4s and keeps the highest."""
    figure = pool_outside_fight(sheet, role)
    name = role.name if role else "No fitting role"
    thrown = roll_pool(DiceTerm(figure.value, 4, keep=1), dice, f"{name} challenge")
    best = max(die.face for die in thrown)
    verdict = content.result(best)
    return Result(
        f"{name} challenge", (Roll(name, thrown, best, f"Pool: {figure.working}", figure.parts),), verdict
    )
