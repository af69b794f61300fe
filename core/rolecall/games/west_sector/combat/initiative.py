"""Initiative: each round, a DEX test puts each character before the foes or after them."""

from msgspec.structs import replace

from rolecall.fight.events import Ordered
from rolecall.games.west_sector.checks import own_check
from rolecall.games.west_sector.combat.state import Band, Context, Fighter, State

BANDS: dict[Band, str] = {
    "before": "Before the foes",
    "allies": "Before the foes",
    "foes": "Foes",
    "after": "After the foes",
}
_RANKS = {band: rank for rank, band in enumerate(BANDS)}
_SAID = {"pass": "before", "fail": "after"}


def party_side(state: State) -> str | None:
    """The side of the first character to join."""
    return next((each.side for each in state.combatants.values() if each.sheet.scores), None)


def roll_for(context: Context, ids: tuple[int, ...]) -> None:
    """Within a band the order stays as the players last left it."""
    rolled_any, party = False, party_side(context.state)
    for who in ids:
        fighter = context[who]
        band: Band = "after"
        if not fighter.sheet.scores:
            band = "allies" if fighter.side == party else "foes"
        elif fighter.sheet.hp and not fighter.left:
            if not rolled_any:
                context.say("Initiative: before the foes, or after them.", "aside")
                rolled_any = True
            band = "before" if _test(context, fighter) == "pass" else "after"
        if band != fighter.status.band:
            context.set_status(who, band=band)
    ranks = {who: _RANKS[each.status.band] for who, each in context.state.combatants.items()}
    context.emit(Ordered(tuple(sorted(context.state.order, key=ranks.__getitem__))))


def _test(context: Context, fighter: Fighter) -> str:
    check = context.recall((fighter.id, fighter.sheet.effects), lambda: own_check(fighter.sheet, "DEX"))
    if context.quiet:
        return check.throw(context.dice)
    rolled, verdict = check.roll(context.dice, f"{fighter.name}, initiative", _SAID)
    brief = rolled.working.removeprefix(f"d20 {rolled.total}, ")  # a line each, every round
    context.say("", "aside", replace(rolled, label=fighter.name, working=brief))
    return verdict


def follow_order(context: Context) -> None:
    """A character whom the GM has moved past the foes is in that band for the rest of the round."""
    lineup = context.state.lineup()
    foes = [place for place, each in enumerate(lineup) if each.status.band == "foes"]
    for place, each in enumerate(lineup):
        if foes and each.status.band != "foes" and not foes[0] < place < foes[-1]:
            band: Band = "before" if place < foes[0] else "after"
            if BANDS[each.status.band] != BANDS[band]:
                context.set_status(each.id, band=band)


def is_powerful(state: State, foe: Fighter) -> bool:
    """Of higher level than the party's strongest."""
    side = party_side(state)
    party = (each for each in state.combatants.values() if each.side == side and not each.left)
    levels = [each.sheet.level for each in party if each.sheet.scores]
    return bool(levels) and foe.side != side and foe.sheet.level > max(levels)
