"""Initiative: each round, a DEX test puts each character before the foes or after them."""

from rolecall.fight.events import Ordered
from rolecall.games.west_sector.checks import own_check
from rolecall.games.west_sector.combat import conditions, facts
from rolecall.games.west_sector.combat.state import Band, Context, Fighter, State
from rolecall.structs import replace


def party_side(state: State) -> str | None:
    """Returns the side of the first character to join."""
    for each in state.combatants.values():
        if each.sheet.is_character:
            return each.side
    return None


def roll_for(context: Context, ids: tuple[int, ...]) -> None:
    """Rolls initiative for these combatants. Within a band the order stays as the players last left it."""
    rolled_any, party = False, party_side(context.state)
    for who in ids:
        fighter = context.state.combatants[who]
        band: Band = "after"
        if not fighter.sheet.is_character:
            band = "allies" if fighter.side == party else "foes"
        elif fighter.sheet.hp and not fighter.left:
            if not rolled_any:
                context.report(facts.InitiativeBegan())
                rolled_any = True
            check = context.cached((who, fighter.sheet.troubles), own_check, fighter.sheet, "DEX")
            verdict, _ = conditions.make_test(context, "initiative", check, who)
            band = "before" if verdict == "pass" else "after"
        if band != fighter.status.band:
            context.set_status(who, replace(fighter.status, band=band))
    context.emit(Ordered(by_band(context.state)))


def by_band(state: State) -> tuple[int, ...]:
    """Returns the order of play sorted by band, and otherwise as it is."""
    bands: dict[Band, list[int]] = {"before": [], "allies": [], "foes": [], "after": []}
    for who in state.order:
        bands[state.combatants[who].status.band].append(who)
    return (*bands["before"], *bands["allies"], *bands["foes"], *bands["after"])


def follow_order(context: Context) -> None:
    """Puts a character whom the GM has moved past the foes in that band, for this round."""
    lineup = context.state.lineup()
    foes = [place for place, each in enumerate(lineup) if each.status.band == "foes"]
    for place, each in enumerate(lineup):
        if foes and each.status.band != "foes" and not foes[0] < place < foes[-1]:
            band: Band = "before" if place < foes[0] else "after"
            if (each.status.band == "after") != (band == "after"):
                context.set_status(each.id, replace(each.status, band=band))


def is_powerful(state: State, foe: Fighter) -> bool:
    """Whether a foe is of higher level than the party's strongest member."""
    side = party_side(state)
    party = (each for each in state.combatants.values() if each.side == side and not each.left)
    levels = [each.sheet.level for each in party if each.sheet.is_character]
    return bool(levels) and foe.side != side and foe.sheet.level > max(levels)
