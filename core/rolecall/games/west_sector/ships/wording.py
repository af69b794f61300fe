"""A space battle in words."""

from rolecall.fight.facts import Fact
from rolecall.fight.wording import Line, heading, name, names
from rolecall.games.west_sector.combat.state import Fighter, State
from rolecall.games.west_sector.combat.wording import WestSectorWording
from rolecall.games.west_sector.ships import crew, facts
from rolecall.games.west_sector.ships.crew_actions import ORDERED
from rolecall.games.west_sector.ships.description import shield_words
from rolecall.games.west_sector.ships.harm import SHIELD_DIE, SHIP_DIE
from rolecall.games.west_sector.ships.sheet import Ship
from rolecall.model import Chip
from rolecall.structs import replace

_TRIES = {
    "Order": "gives {} an order",
    "Boost": "boosts {}",
    "Repair": "repairs {}",
    "Evade": "throws {} into evasive turns",
    "Line up": "lines {} up for a shot",
    "Flee": "tries to get {} away",
}
_GAINS = {
    "Order": "has Advantage on their next test this round",
    "Boost": "fires with Advantage this turn",
    "Evade": "defends with Advantage until its next turn",
    "Line up": "has Advantage on its next shot",
    "Flee": "pulls ahead: one more pass in a row, and it is away",
}


class ShipWording(WestSectorWording):
    def beside_health(self, combatant: Fighter) -> str:
        ship = combatant.sheet.ship
        return shield_words(ship) if ship else super().beside_health(combatant)

    def chips(self, state: State, combatant: Fighter) -> list[Chip]:
        status, ship = crew.space(combatant), combatant.sheet.ship
        if ship and not crew.is_flying(combatant):
            return [Chip("Wrecked" if ship.is_crewed else "Defeated", bad=True)]
        if ship:  # it has no HP, and would be taken for defeated
            standing = replace(combatant, sheet=replace(combatant.sheet, hp=1))
            return _ship_chips(state, combatant, ship) + super().chips(state, standing)
        chips = super().chips(state, combatant)
        if not status.aboard:
            return chips
        boosted = [Chip("Boosted", "Fires with Advantage this turn.")] if status.boosted else []
        marks = (replace(each, text=ORDERED) if each.text.startswith(ORDERED) else each for each in chips)
        return [Chip(status.post), *boosted, *marks]

    def line(self, state: State, fact: Fact) -> Line:
        return _ship_line(fact) or super().line(state, fact)


def _ship_chips(state: State, who: Fighter, ship: Ship) -> list[Chip]:
    status = crew.space(who)
    unpiloted = ship.is_crewed and who.status.space and not who.left and not crew.pilot(state, who.id)
    marks = (
        (
            not ship.ship_die,
            Chip("Drifting", "It can only Repair. A hit puts all aboard Out of Action.", True),
        ),
        (unpiloted, Chip("No Pilot", "Every attack hits, and it acts after the foes.", True)),
        (status.evading, Chip("Evading", "Defends with Advantage until its next turn.")),
        (status.lined_up, Chip("Lined up", "Its next shot has Advantage.")),
        (status.fleeing, Chip("Fleeing", "One more pass in a row leaves the fight.")),
        (status.repaired, Chip("Repaired", "It has had its one repair of this fight.")),
    )
    return [chip for held, chip in marks if held]


def _ship_line(fact: Fact) -> Line | None:
    match fact:
        case facts.Boarded(who, ship, post):
            return Line(f"{name(who)} is aboard {name(ship)} as {post}.", title=f"Make {name(who)} {post}")
        case facts.SatOut(group, in_space):
            why = "aboard no ship" if in_space else "a fight on foot"
            return Line(f"Taking no part ({why}): {names(group)}.")
        case facts.Worked(who, target, title, shield):
            return heading(
                f"{name(who)} " + _TRIES[title].format(name(target) + ("'s shield" if shield else ""))
            )
        case facts.Fired(who, target):
            return heading(f"{name(who)} fires at {name(target)}")
        case facts.Unpiloted(who):
            return Line(f"{name(who)} has no Pilot to defend it.", "aside")
        case facts.Struck(who, hits):
            taken = "a hit" if hits == 1 else f"{hits} hits"
            return Line(f"{name(who)} takes {taken}.", "harm", brief=f"{taken.capitalize()}.")
        case facts.DieRose(who, die, shield):
            return Line(f"{name(who)}'s {SHIELD_DIE if shield else SHIP_DIE} rises to d{die}.", "good")
        case facts.Gained(who, title):
            return Line(f"{name(who)} {_GAINS[title]}.", "good")
        case facts.Escaped(who):
            return Line(f"{name(who)} gets away.", "good")
        case facts.Disabled(who, drifts):
            return Line(f"{name(who)} {'drifts, and can only Repair' if drifts else 'is defeated'}.", "down")
        case facts.Wrecked(who):
            return Line(f"{name(who)} is wrecked.", "down")
    return None
