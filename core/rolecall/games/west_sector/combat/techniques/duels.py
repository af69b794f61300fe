"""A duel between a character and a foe, which Momentum decides."""

from itertools import product

from rolecall.errors import RuleError
from rolecall.games.west_sector.checks import Check, Verdict, opposed_check
from rolecall.games.west_sector.combat import conditions, harm, interruptions, technique_facts
from rolecall.games.west_sector.combat.actions import STYLES, DeclareDuel, Exchange
from rolecall.games.west_sector.combat.state import Context, Duel, Fighter, State, always_tests
from rolecall.games.west_sector.proficiency import handicap
from rolecall.games.west_sector.sheet import figure
from rolecall.structs import replace

DECISIVE = 2  # the Momentum, either way, that ends a duel
BEATS = {"Press": "Feint", "Feint": "Guard", "Guard": "Press"}
SWINGS: dict[str, int] = {"critical": 2, "pass": 1, "fail": -1, "fumble": -2}


class DuelCheck(Check, frozen=True):
    """A test in which both a natural 1 and a natural 20 count."""

    def verdict(self, face: int) -> Verdict:
        return "fumble" if face == 20 else super().verdict(face)


def duellists(state: State, who: int) -> tuple[Fighter, Fighter]:
    """Returns the character and the foe of the duel that someone is in. Raises RuleError if there is none."""
    one = state.combatants[who]
    if not one.status.duel:
        raise RuleError(f"{one.name} is not in a duel.")
    other = state.combatants[one.status.duel.opponent]
    return (one, other) if always_tests(one, other) else (other, one)


def momentum(who: Fighter) -> int:
    """Returns the Momentum of their duel, which is always counted for the character."""
    return who.status.duel.momentum if who.status.duel else 0


def forbidden(state: State, action: DeclareDuel) -> str:
    """Returns why these two can't duel, or ""."""
    one, other = pair = state.combatants[action.who], state.combatants[action.target]
    if not (always_tests(one, other) or always_tests(other, one)) or one.side == other.side:
        return "A duel is between one character and one foe."
    for each in pair:
        if each.left or not each.sheet.hp:
            return f"{each.name} is out of the fight."
        if each.status.duel:
            return f"{each.name} is already in a duel."
    apart = state.scene.distances and one.status.spot != other.status.spot
    return f"A duel needs Close, and {one.name} and {other.name} are apart." if apart else ""


def challengers(state: State, who: Fighter) -> list[Fighter]:
    """Returns everyone with whom a duel could be declared now."""
    return [each for each in state.lineup() if not forbidden(state, DeclareDuel(who.id, each.id))]


def declare(context: Context, action: DeclareDuel) -> None:
    context.report(technique_facts.DuelBegan(action.who, action.target))
    interruptions.lose_aim(context, action.who)
    interruptions.lose_aim(context, action.target)
    _set_momentum(context, action.who, action.target, 0)


def exchange_check(character: Fighter, foe: Fighter, exchange: Exchange) -> Check:
    """Returns the character's test, with the edge that the two styles give if both are known."""
    sheet, style, foe_style = character.sheet, exchange.style, exchange.foe_style
    code = "DEX" if figure(sheet, "DEX").value > figure(sheet, "STR").value else "STR"
    check = opposed_check(sheet, code, foe.sheet, exchange.terms, as_foe=True)
    handicaps = [handicap(sheet, each.entry) for each in sheet.weapons if not each.entry.ranged]
    if handicaps and all(handicaps):
        check = check.hindered(handicaps[0])
    if BEATS.get(style) == foe_style:
        check = check.helped(f"{style} beats {foe_style}")
    elif BEATS.get(foe_style) == style:
        check = check.hindered(f"{foe_style} beats {style}")
    return DuelCheck(check.attribute, check.score, check.parts, check.advantages, check.disadvantages, 1)


def swing_odds(character: Fighter, foe: Fighter, exchange: Exchange) -> dict[int, float]:
    """Returns the chance of each change in Momentum. A style that is not given is any of the three."""
    pairs = list(product(*([each] if each else STYLES for each in (exchange.style, exchange.foe_style))))
    chances = dict.fromkeys(SWINGS.values(), 0.0)
    for style, foe_style in pairs:
        check = exchange_check(character, foe, replace(exchange, style=style, foe_style=foe_style))
        for verdict, chance in check.odds().items():
            chances[SWINGS[verdict]] += chance / len(pairs)
    return chances


def win_chance(character: Fighter, foe: Fighter) -> float:
    """Returns the chance that the character wins a duel from here, with styles picked at random."""
    odds = swing_odds(character, foe, Exchange(who=character.id))
    up, down = odds[1], odds[-1]
    # From Momentum +1 or -1 a duel is won at once, or goes to 0, or swings right across.
    across = 1 - odds[2] * odds[-2]
    ahead = ((up + odds[2]) / across, (down + odds[-2] * up) / across)  # a constant, and a share of `level`
    behind = (odds[2] * ahead[0], up + odds[2] * ahead[1])
    level = (odds[2] + up * ahead[0] + down * behind[0]) / (1 - up * ahead[1] - down * behind[1])
    constant, share = {1: ahead, 0: (0.0, 1.0), -1: behind}[momentum(character)]
    return constant + share * level


def resolve(context: Context, exchange: Exchange) -> None:
    """Plays one exchange: the styles, the character's test, and the end of the duel if that decides it."""
    character, foe = duellists(context.state, exchange.who)
    context.report(technique_facts.Exchanged(exchange.who, character.id + foe.id - exchange.who))
    context.narrate(exchange.who, exchange.narration)
    exchange = replace(
        exchange,
        style=exchange.style or STYLES[context.roll("style", "d3", character.id) - 1],
        foe_style=exchange.foe_style or STYLES[context.roll("style", "d3", foe.id) - 1],
    )
    context.report(technique_facts.StylesShown(character.id, foe.id, exchange.style, exchange.foe_style))
    check = exchange_check(character, foe, exchange)
    verdict, _ = conditions.make_test(context, "duel", check, character.id, foe.id)
    before = momentum(character)
    after = max(-DECISIVE, min(before + SWINGS[context.outcome("duel", character.id, verdict)], DECISIVE))
    context.report(technique_facts.MomentumMoved(character.id, foe.id, before, after))
    if abs(after) < DECISIVE:
        _set_momentum(context, character.id, foe.id, after)
        return
    winner, loser = (character, foe) if after > 0 else (foe, character)
    context.report(technique_facts.DuelWon(winner.id, loser.id))
    interruptions.end_duel(context, winner.id, report=False)
    harm.drop(context, loser.id)


def _set_momentum(context: Context, one: int, other: int, value: int) -> None:
    for who, opponent in ((one, other), (other, one)):
        context.set_status(who, replace(context[who].status, duel=Duel(opponent, value)))
