"""Status effects: what they do, when they end, and their place in a turn."""

from msgspec.structs import replace

from rolecall.errors import RuleError
from rolecall.games.west_sector import harm
from rolecall.games.west_sector.checks import PLAIN, own_check
from rolecall.games.west_sector.content import EffectName, WeaponEntry
from rolecall.games.west_sector.sheet import Effect, Sheet, inflicted, tidy
from rolecall.games.west_sector.table import Turn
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


def afflict(play: Turn, who: int, effect: Effect, own_turn: bool) -> None:
    fighter = play[who]
    if effect.name == "Ongoing Damage" and fighter.sheet.scores and not effect.test:
        raise RuleError("Ongoing Damage needs the test that will stop it.")
    sheet = tidy(replace(fighter.sheet, effects=(*fighter.sheet.effects, effect)))
    play.set_sheet(who, sheet)
    if own_turn:
        play.set_status(who, fresh=(*fighter.status.fresh, effect.name))
    kept = next(each for each in sheet.effects if each.name == effect.name)
    play.say(f"{fighter.name}: {effect.name}, {ending(kept, sheet, own_turn)}.", "harm")


def lift(play: Turn, who: int, name: str) -> None:
    sheet = play[who].sheet
    play.set_sheet(who, replace(sheet, effects=tuple(each for each in sheet.effects if each.name != name)))
    play.say(f"{name} ends for {play[who].name}.", "good")


def shake_off(play: Turn, who: int, name: str) -> None:
    fighter = play[who]
    effect = next((each for each in fighter.sheet.effects if each.name == name and each.test), None)
    if effect is None:
        raise RuleError(f"{fighter.name} has no {name} that a test would end.")
    rolled, verdict = own_check(fighter.sheet, effect.test).roll(
        play.dice, f"{fighter.name} against {name}", PLAIN
    )
    play.say("", "plain", rolled)
    if play.outcome(f"shake {who} {name} {play.state.round}", f"Ending {name}", verdict, PLAIN) == "pass":
        lift(play, who, name)


def open_turn(play: Turn, who: int) -> None:
    """Ongoing Damage comes first, and then every test against an effect that costs no Action."""
    if not (fighter := play[who]).sheet.effects:
        return
    if fighter.sheet.has("Ongoing Damage"):
        play.say(f"Ongoing Damage opens {fighter.name}'s turn.")
        loss = play.amount(f"ongoing {who} {play.state.round}", "Ongoing Damage", fighter.sheet.level)
        play.set_sheet(who, harm.wound(play, fighter.name, fighter.sheet, loss, armour=False))
    if play[who].sheet.hp and fighter.sheet.scores:
        for effect in fighter.sheet.effects:
            if effect.test and not effect.costs_action:
                shake_off(play, who, effect.name)


def close_turn(play: Turn, who: int) -> None:
    fighter = play[who]
    if not (fighter.sheet.effects or fighter.status.fresh):
        return
    for effect in fighter.sheet.effects:
        if effect.turns == 1 and effect.name not in fighter.status.fresh:
            lift(play, who, effect.name)
    sheet = play[who].sheet
    counted_down = tuple(
        replace(each, turns=each.turns - 1) if each.turns and each.name not in fighter.status.fresh else each
        for each in sheet.effects
    )
    play.set_sheet(who, replace(sheet, effects=counted_down))
    if fighter.status.fresh:
        play.set_status(who, fresh=())
