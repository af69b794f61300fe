"""Makes and edits ships, and keeps their figures within bounds."""

from rolecall.errors import RuleError
from rolecall.games.west_sector.sheet import MAX_LEVEL, Sheet
from rolecall.games.west_sector.ships import sheet as limits
from rolecall.games.west_sector.ships.sheet import POSTS, CrewMember, Post, Ship, ShipEntry
from rolecall.games.west_sector.usage_dice import usage_die
from rolecall.structs import replace
from rolecall.text import counted, fold, listed

SMALLEST_DIE = 4


def new_ship(entry: ShipEntry, owner: str = "", crew: tuple[CrewMember, ...] = ()) -> Sheet:
    """Returns the sheet of an undamaged ship."""
    return with_ship(Sheet(), Ship(entry, entry.ship_die, entry.shield_die, owner, crew))


def ship_of(sheet: Sheet) -> Ship:
    """Returns the ship on a sheet, and raises RuleError if it is not a ship's."""
    if sheet.ship is None:
        raise RuleError("That is not a ship.")
    return sheet.ship


def with_ship(sheet: Sheet, ship: Ship) -> Sheet:
    """Returns the sheet with this ship on it, and every figure within its bounds."""
    old = ship.entry
    entry = replace(
        old,
        ship_die=usage_die(max(old.ship_die, SMALLEST_DIE)),
        shield_die=usage_die(max(old.shield_die, 0)),
        dex_modifier=_within(old.dex_modifier, -limits.MAX_DEX_MODIFIER, limits.MAX_DEX_MODIFIER),
        seats=_within(old.seats, 0, limits.MAX_SEATS),
        occupants=_within(old.occupants, 1, limits.MAX_OCCUPANTS),
        hd=_within(old.hd, 0, MAX_LEVEL),
        attacks=_within(old.attacks, 1, limits.MAX_ATTACKS),
    )
    ship = replace(
        ship,
        entry=entry,
        ship_die=usage_die(_within(ship.ship_die, 0, entry.ship_die)),
        shield_die=usage_die(_within(ship.shield_die, 0, entry.shield_die)),
    )
    return replace(sheet, kind="ship", level=max(1, entry.hd), hp=0, ship=ship)


def with_entry(sheet: Sheet, entry: ShipEntry) -> Sheet:
    """Changes a ship's figures. A die that was at its full size is at its new full size."""
    ship = ship_of(sheet)
    ship_die = entry.ship_die if ship.ship_die == ship.entry.ship_die else ship.ship_die
    shield_die = entry.shield_die if ship.shield_die == ship.entry.shield_die else ship.shield_die
    return with_ship(sheet, replace(ship, entry=entry, ship_die=ship_die, shield_die=shield_die))


def with_crew(sheet: Sheet, crew: tuple[CrewMember, ...]) -> Sheet:
    """Changes a ship's crew. It refuses a change that breaks a limit which the old crew kept."""
    ship = ship_of(sheet)
    changed, old = replace(ship, crew=crew), crew_problems(ship)
    if len(new := crew_problems(changed)) > len(old):
        raise RuleError(next(each for each in new if each not in old))
    return with_ship(sheet, changed)


def crew_problems(ship: Ship) -> list[str]:
    """Returns a sentence for each limit that the crew breaks."""
    namesakes: dict[str, list[CrewMember]] = {}
    for each in ship.crew:
        namesakes.setdefault(fold(each.name), []).append(each)
    twice = [group[-1].name for group in namesakes.values() if _may_repeat(group)]
    problems = [f"{name} is listed twice, and can hold only one post." for name in twice]
    if "" in namesakes:
        problems.append("Everyone aboard needs a name.")
    for post in POSTS[:-1]:
        if len(holders := ship.holders(post)) > ship.places(post):
            problems.append(f"{post_limit(ship, post)}, not {listed(holders)}.")
    if len(ship.crew) > ship.entry.occupants:
        problems.append(f"This ship has room for {ship.entry.occupants}, and {len(ship.crew)} are aboard.")
    return problems


def _may_repeat(namesakes: list[CrewMember]) -> bool:
    """Returns whether two of those who share a name may be one person. Only their ids can tell them apart."""
    return len(namesakes) > max(1, len({each.character_id for each in namesakes if each.character_id}))


def post_limit(ship: Ship, post: Post) -> str:
    """Returns how many can hold a post, as the start of a sentence."""
    return f"This ship has room for {counted(ship.places(post), post)}"


def vacant_post(ship: Ship) -> Post:
    """Returns the post that a new member of the crew is most needed in."""
    wanted: tuple[Post, ...] = ("Pilot", "Gunner", "Operator", "Commander")
    return next((post for post in wanted if len(ship.holders(post)) < ship.places(post)), "Passenger")


def _within(value: int, low: int, high: int) -> int:
    return min(max(value, low), high)
