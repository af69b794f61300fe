"""Status effects: what they do, when they end, and their place in a turn."""

from msgspec.structs import replace

from rolecall.errors import RuleError
from rolecall.games.west_sector import harm
from rolecall.games.west_sector.checks import PLAIN, own_check
from rolecall.games.west_sector.combat.state import Context
from rolecall.games.west_sector.content import EffectName, WeaponEntry
from rolecall.games.west_sector.sheet import Effect, Sheet, inflicted, tidy
from rolecall.text import counted

EFFECTS: dict[EffectName, str] = {
    "Stuck": "Can't move",
    "Paralyzed": "Can't move or act, but still defends",
    "Weakened": "Tests at Disadvantage",
    "Stunned": "Can't move, and tests at Disadvantage",
    "Vulnerable": "Damage to them is rolled twice, and the higher counts",
    "Ongoing Damage": "Loses HP equal to their own level as each turn opens",
}


def ending(effect: Effect, sheet: Sheet, fresh: bool = False) -> str:
    """When it ends, in a few words."""
    if effect.test and sheet.scores:
        return f"until {effect.test} test" + (" (Action)" if effect.costs_action else "")
    if not effect.turns:
        return "until ended"
    return "through next turn" if fresh and effect.turns == 1 else f"for {counted(effect.turns, 'turn')}"


def on_a_hit(entry: WeaponEntry) -> str:
    """What a hit with it leaves, in a few words, or ""."""
    if (effect := inflicted(entry)) is None:
        return ""
    return f"{effect.name} until {effect.test} test" if effect.test else f"{effect.name} for 1 turn"


def afflict(context: Context, who: int, effect: Effect, own_turn: bool) -> None:
    fighter = context[who]
    if effect.name == "Ongoing Damage" and fighter.sheet.scores and not effect.test:
        raise RuleError("Ongoing Damage needs the test that will stop it.")
    sheet = tidy(replace(fighter.sheet, effects=(*fighter.sheet.effects, effect)))
    context.set_sheet(who, sheet)
    if own_turn:
        context.set_status(who, fresh=(*fighter.status.fresh, effect.name))
    kept = next(each for each in sheet.effects if each.name == effect.name)
    context.say(f"{fighter.name}: {effect.name}, {ending(kept, sheet, own_turn)}.", "harm")


def lift(context: Context, who: int, name: str) -> None:
    sheet = context[who].sheet
    context.set_sheet(who, replace(sheet, effects=tuple(each for each in sheet.effects if each.name != name)))
    context.say(f"{name} ends for {context[who].name}.", "good")


def shake_off(context: Context, who: int, name: str) -> None:
    fighter = context[who]
    effect = next((each for each in fighter.sheet.effects if each.name == name and each.test), None)
    if effect is None:
        raise RuleError(f"{fighter.name} has no {name} that a test would end.")
    rolled, verdict = own_check(fighter.sheet, effect.test).roll(
        context.dice, f"{fighter.name} against {name}", PLAIN
    )
    context.say("", "plain", rolled)
    if (
        context.outcome(f"shake {who} {name} {context.state.round}", f"Ending {name}", verdict, PLAIN)
        == "pass"
    ):
        lift(context, who, name)


def open_turn(context: Context, who: int) -> None:
    """Ongoing Damage comes first, and then every test against an effect that costs no Action."""
    if not (fighter := context[who]).sheet.effects:
        return
    if fighter.sheet.has("Ongoing Damage"):
        context.say(f"Ongoing Damage opens {fighter.name}'s turn.")
        loss = context.amount(f"ongoing {who} {context.state.round}", "Ongoing Damage", fighter.sheet.level)
        context.set_sheet(who, harm.wound(context, fighter.name, fighter.sheet, loss, armour=False))
    if context[who].sheet.hp and fighter.sheet.scores:
        for effect in fighter.sheet.effects:
            if effect.test and not effect.costs_action:
                shake_off(context, who, effect.name)


def close_turn(context: Context, who: int) -> None:
    fighter = context[who]
    if not (fighter.sheet.effects or fighter.status.fresh):
        return
    for effect in fighter.sheet.effects:
        if effect.turns == 1 and effect.name not in fighter.status.fresh:
            lift(context, who, effect.name)
    sheet = context[who].sheet
    counted_down = tuple(
        replace(each, turns=each.turns - 1) if each.turns and each.name not in fighter.status.fresh else each
        for each in sheet.effects
    )
    context.set_sheet(who, replace(sheet, effects=counted_down))
    if fighter.status.fresh:
        context.set_status(who, fresh=())
