"""The printed layouts of a West Sector sheet. A ship's are here, and it passes on any other."""

from rolecall.games.west_sector.content import Content
from rolecall.games.west_sector.sheet import Sheet
from rolecall.games.west_sector.ships.actions import CrewAction
from rolecall.games.west_sector.ships.outline import CREW
from rolecall.games.west_sector.ships.sheet import POSTS, Ship
from rolecall.packs.rules import Rules
from rolecall.text import signed
from rolecall_gui.games.west_sector import paper as person
from rolecall_gui.paper import drawing
from rolecall_gui.paper.blocks import Block, beside, entry, grid, section, stack, table, text
from rolecall_gui.paper.boxes import HEALTH_HEIGHT, ScoreBox, for_each_copy, health, scores
from rolecall_gui.paper.items import PrintedItem, full_list, packed_list
from rolecall_gui.paper.layout import PaperLayout, stand_in_names
from rolecall_gui.paper.outline import printed_items
from rolecall_gui.widgets.text import tr

_MOST_EMPTY_SEATS = 6


def _full(sheet: Sheet, rules: Rules[Content]) -> Block:
    if (ship := sheet.ship) is None:
        return person.full(sheet, rules)
    return stack(
        beside(
            (health(_ship_die(ship), _tracks(ship, 20)), 1), (scores(_figures(ship), 16, HEALTH_HEIGHT), 1)
        ),
        section(tr("Type"), entry(ship.entry.name, ship.entry.text)),
        full_list(tr("Conditions"), person.conditions(sheet)),
        *((_crew(ship), _actions(rules.content)) if ship.is_crewed else ()),
        gap=12,
    )


def _brief(sheet: Sheet, rules: Rules[Content], copies: int) -> Block:
    if (ship := sheet.ship) is None:
        return person.brief(sheet, rules, copies)
    top = health(_ship_die(ship), for_each_copy(copies, _tracks(ship, 13)), 20), scores(_figures(ship), 11)
    return stack(
        grid(top, 215, row_gap=4),
        packed_list(tr("Type"), [PrintedItem(ship.entry.name, (ship.entry.text,))]),
        packed_list(tr("Crew"), printed_items(CREW, sheet)),
        packed_list(tr("Conditions"), person.conditions(sheet)),
        gap=4,
    )


def _stand_ins(sheet: Sheet, rules: Rules[Content]) -> list[str]:
    if (ship := sheet.ship) is None:
        return person.stand_ins(sheet, rules)
    return stand_in_names([ship.entry, *(rules.content.ship_actions if ship.is_crewed else ())])


def _ship_die(ship: Ship) -> ScoreBox:
    return ScoreBox(tr("Ship die"), f"d{ship.entry.ship_die}")


def _tracks(ship: Ship, size: float) -> Block:
    """Returns the steps of the ship die, and of any shield die."""
    dice = (
        (tr("Ship: repaired in dock"), ship.entry.ship_die, ship.ship_die),
        (tr("Shield: rolled first"), ship.entry.shield_die, ship.shield_die),
    )
    tracks = (
        stack(text(title.upper(), drawing.LABEL), person.usage_track(full, now, size))
        for title, full, now in dice
        if full
    )
    return stack(*tracks, gap=2)


def _figures(ship: Ship) -> list[ScoreBox]:
    design = ship.entry
    figures = {
        tr("Shield die"): f"d{design.shield_die}" if design.shield_die else "–",
        tr("DEX modifier"): signed(design.dex_modifier),
    }
    if ship.is_crewed:
        figures |= {tr("Gunner seats"): str(design.seats), tr("Occupants"): str(design.occupants)}
    else:
        figures |= {tr("Hit Dice"): str(design.hd), tr("Attacks"): str(design.attacks)}
    return [ScoreBox(title, value) for title, value in figures.items()]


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


def _actions(content: Content) -> Block:
    columns = (tr("Action"), 1.4), (tr("Who"), 1.6), (tr("Test"), 0.8), (tr("On a pass"), 7)
    posts = {kind.title: kind.post or tr("Anyone") for kind in CrewAction.__subclasses__()}
    rows = [
        [
            entry(each.name),
            text(posts.get(each.name, "")),
            text(each.attribute),
            text(each.text),
        ]
        for each in content.ship_actions
    ]
    return section(tr("In a space battle"), table(columns, rows))


paper = PaperLayout(_full, _brief, person.blank, _stand_ins, person.credit)
