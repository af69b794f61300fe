"""A ship's sheet, on paper."""

from rolecall.games.west_sector.game import WestSectorGame
from rolecall.games.west_sector.sheet import Sheet
from rolecall.games.west_sector.ships.actions import CrewAction
from rolecall.games.west_sector.ships.sheet import POSTS, Ship
from rolecall.games.west_sector.usage_dice import USAGE_DICE
from rolecall.text import signed
from rolecall_gui.games.west_sector import paper as person
from rolecall_gui.paper.blocks import Block, beside, entry, section, stack, table, text
from rolecall_gui.paper.boxes import Score, scores, stand_in_note, starred, ticks
from rolecall_gui.widgets.text import tr

_MOST_EMPTY_SEATS = 6


def paper(sheet: Sheet) -> Block:
    """Lays out any West Sector sheet."""
    if (ship := sheet.ship) is None:
        return person.paper(sheet)
    design = ship.entry
    ship_die = section(tr("Ship die"), _steps(design.ship_die, ship.ship_die), aside=tr("Repaired in dock"))
    shield = section(tr("Shield die"), _steps(design.shield_die, ship.shield_die), aside=tr("Rolled first"))
    return stack(
        scores(_figures(ship), 22),
        beside((ship_die, 1), (shield if design.shield_die else stack(), 1)),
        section(tr("Type"), entry(starred(design.name, design.stand_in), design.text)),
        *((_crew(ship), _actions()) if ship.is_crewed else ()),
        stand_in_note(design.stand_in or ship.is_crewed),
        gap=12,
    )


def _figures(ship: Ship) -> list[Score]:
    design = ship.entry
    figures = {
        tr("Ship die"): f"d{design.ship_die}",
        tr("Shield die"): f"d{design.shield_die}" if design.shield_die else "–",
        tr("DEX modifier"): signed(design.dex_modifier),
    }
    if ship.is_crewed:
        figures |= {tr("Gunner seats"): str(design.seats), tr("Occupants"): str(design.occupants)}
    else:
        figures |= {tr("Hit Dice"): str(design.hd), tr("Attacks"): str(design.attacks)}
    return [Score(title, starred(value, design.stand_in)) for title, value in figures.items()]


def _steps(full: int, now: int) -> Block:
    dice = [die for die in USAGE_DICE if 0 < die <= full]
    return ticks(len(dice), sum(die > now for die in dice), 22, [f"d{die}" for die in dice])


def _crew(ship: Ship) -> Block:
    """Returns the crew, with an empty line for each post that is still to be filled."""
    rows = []
    for post in POSTS:
        names = ship.holders(post)
        is_wanted = post == "Pilot" or (post != "Passenger" and ship.entry.occupants > 1)
        vacant = min(ship.places(post) - len(names), _MOST_EMPTY_SEATS) if is_wanted else 0
        rows += [[entry(tr(post)), text(name)] for name in (*names, *[""] * vacant)]
    owner = tr("Owned by {}").format(ship.owner or tr("the party"))
    return section(tr("Crew"), table(((tr("Post"), 1), (tr("Name"), 4)), rows), aside=owner)


def _actions() -> Block:
    columns = (tr("Action"), 1.4), (tr("Who"), 1.6), (tr("Test"), 0.8), (tr("On a pass"), 7)
    posts = {kind.title: kind.post or tr("Anyone") for kind in CrewAction.__subclasses__()}
    rows = [
        [
            entry(starred(each.name, each.stand_in)),
            text(posts[each.name]),
            text(each.attribute),
            text(each.text),
        ]
        for each in WestSectorGame().shipped.ship_actions
    ]
    return section(tr("In a space battle"), table(columns, rows))
