"""A ship's groups in the outline of a West Sector sheet."""

from collections.abc import Callable

from rolecall.gamekit.outline.groups import Group
from rolecall.gamekit.outline.parts import AddBlank, Cell, EntryPick, FreeText, Glance, Items, Remark, Setting
from rolecall.gamekit.references import Reference
from rolecall.games.west_sector.sheet import Sheet
from rolecall.games.west_sector.ships import shipyard
from rolecall.games.west_sector.ships.description import KEYWORD, die_words
from rolecall.games.west_sector.ships.sheet import POSTS, CrewMember, Ship
from rolecall.games.west_sector.ships.shipyard import ship_of, with_ship
from rolecall.games.west_sector.usage_dice import usage_die_choices
from rolecall.structs import with_fields
from rolecall.text import signed


def _is_ship(sheet: Sheet) -> bool:
    return sheet.ship is not None


def _is_crewed(sheet: Sheet) -> bool:
    return ship_of(sheet).is_crewed


def _die(label: str, field: str) -> Setting[Sheet]:
    def full(sheet: Sheet) -> int:
        size: int = getattr(ship_of(sheet).entry, field)
        return size

    return Setting(
        label,
        f"ship.{field}",
        write=lambda sheet, die: with_ship(sheet, with_fields(ship_of(sheet), {field: die})),
        line=lambda sheet: (label, die_words(getattr(ship_of(sheet), field), full(sheet))),
        choices=lambda sheet: usage_die_choices("Gone" if full(sheet) else "None", full(sheet)),
    )


def _figure(label: str, words: Callable[[Ship], object]) -> Remark[Sheet]:
    return Remark(label, words=lambda sheet: str(words(ship_of(sheet))))


def _in_order(sheet: Sheet) -> list[CrewMember]:
    return sorted(ship_of(sheet).crew, key=lambda each: POSTS.index(each.post))


def _summary(sheet: Sheet) -> str:
    posts = (f"{each.post} {each.name}" for each in _in_order(sheet) if each.post != "Passenger")
    return " · ".join([ship_of(sheet).entry.name, *posts])


def retyped(member: CrewMember, name: str) -> CrewMember:
    """Gives the post to whoever has this name. The library links them when the ship is stored."""
    return member if name == member.name else member.held_by(Reference(name))


def _new_member(sheet: Sheet) -> CrewMember:
    ship = ship_of(sheet)
    return CrewMember(f"Crew {len(ship.crew) + 1}", shipyard.vacant_post(ship))


TYPE = EntryPick[Sheet](
    "Type",
    "ship.entry",
    table="ships",
    keyword="Ship",
    write=shipyard.with_entry,
    glances=(Glance("Ship", 0, _summary, titled=False),),
)
SHIP_DIE, SHIELD_DIE = _die("Ship die", "ship_die"), _die("Shield die", "shield_die")
OWNER = FreeText[Sheet](
    "Owner",
    "ship.owner",
    also=("ship.owner_id",),
    when=_is_crewed,
    write=lambda sheet, name: with_ship(sheet, ship_of(sheet).with_owner(Reference(name))),
    line=lambda sheet: ("Owner", ship_of(sheet).owner or "The party"),
    placeholder="The party",
)
CREW = Items[Sheet, CrewMember](
    "Crew",
    "ship.crew",
    keyword="Crew",
    write=shipyard.with_crew,
    state=lambda _, each: each.post,
    cells=(
        Cell("Name in the roster", "name", write=retyped, bold=True),
        Cell("Post", "post", 130, choices=lambda _: {post: post for post in POSTS}),
    ),
    adding=(AddBlank("Add to the crew", _new_member),),
    empty="Nobody is aboard.",
)
_FIGURES = (
    _figure("DEX modifier", lambda ship: signed(ship.entry.dex_modifier)),
    _figure("Gunner seats", lambda ship: ship.entry.seats if ship.is_crewed else ""),
    _figure("Occupants", lambda ship: ship.entry.occupants if ship.is_crewed else ""),
    _figure("HD", lambda ship: "" if ship.is_crewed else ship.entry.hd),
    _figure("Attacks", lambda ship: "" if ship.is_crewed else ship.entry.attacks),
)
_KIND = Items[Sheet, Reference](
    "Kind", keyword="Kind", is_second_view=True, read=lambda _: [Reference(KEYWORD)]
)

GROUPS = (
    Group("Ship", [_KIND, TYPE, SHIP_DIE, SHIELD_DIE, *_FIGURES, OWNER], 9, _is_ship),
    Group("Crew", [CREW], 8, lambda sheet: sheet.ship and (sheet.ship.is_crewed or sheet.ship.crew)),
)
