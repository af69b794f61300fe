"""A West Sector fight in words."""

from typing import cast

from rolecall.fight.facts import Fact
from rolecall.fight.throws import RollRequest, Throw
from rolecall.fight.wording import GM_ONLY, Line, heading, name
from rolecall.figures import Contribution
from rolecall.gamekit.facts import GameWording
from rolecall.games.west_sector.checks import PLAIN, Check
from rolecall.games.west_sector.combat import facts, harm, initiative
from rolecall.games.west_sector.combat.state import Band, Fighter, Scene, State, Status
from rolecall.games.west_sector.combat.techniques import technique_wording
from rolecall.games.west_sector.combat.usage import STEPS_DOWN
from rolecall.games.west_sector.description import ending
from rolecall.games.west_sector.sheet import Effect, Sheet, figure
from rolecall.games.west_sector.usage_dice import usage_die
from rolecall.model import Chip
from rolecall.structs import replace
from rolecall.text import percent, signed

BANDS: dict[Band, str] = {
    "before": "Before the foes",
    "allies": "Before the foes",
    "foes": "Foes",
    "after": "After the foes",
}
RECOVERY = {
    "1": "Knocked out",
    "2": "Dazed",
    "3": "Cracked bones",
    "4": "Disfigured",
    "5": "Maimed",
    "6": "Dead",
}
_VERDICTS = {
    "attack": {"pass": "Hit", "fail": "Miss", "critical": "Critical hit"},
    "defence": {"pass": "Avoided", "fail": "Hit", "critical": "Critical hit"},
    "duel": technique_wording.DUEL_VERDICTS,
    "initiative": {"pass": "Before", "fail": "After"},
}
_LABELS = {"recovery": "Out of Action table", "damage": "Damage", "healing": "Healing", "aid": "First aid"}
_SHAKE_OFF, _KEEP_UP, _END = "shake off ", "keep up ", "end "


class WestSectorWording(GameWording[Sheet, Status, Scene]):
    def scene(self, scene: Scene) -> str:
        return "With distances" if scene.distances else "Without distances"

    def band(self, state: State, combatant: Fighter) -> str:
        return BANDS[combatant.status.band] if state.round else ""

    def beside_health(self, combatant: Fighter) -> str:
        return f"armour {combatant.sheet.armour_left}" if combatant.sheet.armour_left else ""

    def chips(self, state: State, combatant: Fighter) -> list[Chip]:
        sheet, chips = combatant.sheet, []
        if sheet.out_of_action:
            chips.append(
                Chip(
                    "Out of Action",
                    f"The recovery roll is fatal {percent(harm.death_chance(sheet))} of the time.",
                    bad=True,
                    gives_odds=True,
                )
            )
        elif not sheet.hp:
            return [Chip("Dead" if sheet.dead else "Defeated", bad=True)]
        if initiative.is_powerful(state, combatant):
            above = "Of higher level than anyone in the party."
            chips.append(Chip(f"★ Powerful, HD {sheet.level}", above, public="★ Powerful"))
        chips += technique_wording.chips(state, combatant)
        if combatant.status.cover:
            chips.append(Chip("In cover"))
        for effect in sheet.effects:
            ends = ending(effect, sheet, effect.name in combatant.status.fresh)
            chips.append(_effect_chip(effect, ends))
        if sheet.dazed:
            chips.append(Chip("Dazed", "Disadvantage on every test, for half an hour.", True))
        if sheet.cracked_bones:
            chips.append(
                Chip("Cracked bones", "Disadvantage on STR, DEX and CON until the mission ends.", True)
            )
        return chips

    def roll_label(self, request: RollRequest) -> str:
        kind, who = request.key.name, name(request.key.who)
        if kind.startswith(_SHAKE_OFF):
            return f"{who} against {kind.removeprefix(_SHAKE_OFF)}"
        if kind.startswith(_KEEP_UP):
            return f"{who} keeps up {kind.removeprefix(_KEEP_UP)} on {name(request.key.other)}"
        match kind:
            case "attack":
                is_second = request.key.repeat and cast(Check, request.about).needs_face
                return f"{who}, second die" if is_second else f"{who} attacks"
            case "defence":
                return f"{who} defends"
            case "initiative":
                return f"{who}, initiative"
            case "test":
                return f"{who}, {cast(Check, request.about).attribute} test"
            case "duel":
                return f"{who} duels"
            case "style":
                return f"Style of {who}"
            case "hp":
                return f"HP of {who}"
            case "usage":
                return _usage(request.about)[0]
        return _LABELS.get(kind, kind)

    def roll_hint(self, request: RollRequest) -> str:
        if request.key.name == "style":
            return "1 is Press, 2 Feint and 3 Guard"
        return request.about.words if isinstance(request.about, Check) else ""

    def verdicts(self, request: RollRequest) -> dict[str, str]:
        return _VERDICTS.get(request.key.name, PLAIN) if isinstance(request.about, Check) else {}

    def roll_line(self, request: RollRequest, throw: Throw) -> Line | None:
        label = self.roll_label(request)
        rolled = replace(request.as_roll(throw), label=label)
        if isinstance(request.about, Check) and request.about.needs_face:
            rolled = replace(rolled, working="Read against each target in turn")
        elif isinstance(request.about, Check):
            rolled = request.about.explained(rolled, request.verdicts)
        elif not request.sizes or request.key.name == "style":
            return None
        elif len(rolled.dice) == 1 and rolled.total == rolled.dice[0].face:
            rolled = replace(rolled, working="")
        match request.key.name:
            case "initiative":  # a short line each, since it comes every round
                brief = rolled.working.removeprefix(f"d20 {rolled.total}, ")
                return Line("", "aside", rolls=(replace(rolled, label=name(request.key.who), working=brief),))
            case "hp":
                return Line("", "aside", GM_ONLY, rolls=(replace(rolled, working=""),))
            case "usage":
                result = _usage(request.about)[1]["drops" if rolled.total <= STEPS_DOWN else "holds"]
                rolled = replace(rolled, working=f"{label} {result.lower()}")
            case "recovery" if earlier := cast(int, request.about):
                total = rolled.total + earlier
                working = f"d6 {rolled.total} + {earlier} (earlier falls this mission) = {total}"
                working += f", which counts as {harm.DEATH}" if total > harm.DEATH else ""
                parts = (Contribution("earlier falls", earlier),)
                rolled = replace(rolled, total=min(harm.DEATH, total), working=working, parts=parts)
        return Line("", rolls=(rolled,))

    def ruling(self, result: str, target: int, about: object) -> tuple[str, dict[str, str]]:
        if result.startswith(_SHAKE_OFF):
            return f"Ending {result.removeprefix(_SHAKE_OFF)}", PLAIN
        if result.startswith(_KEEP_UP):
            return f"Keeping up {result.removeprefix(_KEEP_UP)}", PLAIN
        if result.startswith(_END):
            return result.removeprefix(_END), {"yes": "Ends", "no": "Goes on"}
        match result:
            case "attack" | "defence" | "duel":
                return result.capitalize(), _VERDICTS[result]
            case "test":
                return f"{about} test", PLAIN
            case "aid":
                return _LABELS[result], PLAIN
            case "effect":
                return str(about), {"yes": "Takes hold", "no": "Waved off"}
            case "ongoing":
                return str(about), {}
            case "recovery":
                return "Recovery", RECOVERY
            case "usage":
                return _usage(about)
        return _LABELS.get(result, result), {}

    def question(self, result: str, target: int, about: object) -> str:
        return f"{name(target)} has no attributes to test. Does {result.removeprefix(_END)} end?"

    def line(self, state: State, fact: Fact) -> Line:
        return (
            _action_line(state, fact)
            or _result_line(state, fact)
            or technique_wording.line(fact)
            or super().line(state, fact)
        )


def _effect_chip(effect: Effect, ends: str) -> Chip:
    entry = effect.entry
    modifier = f" {signed(entry.modifier)}" if entry.modifier else ""
    helps = entry.advantage or entry.defends or entry.modifier > 0
    return Chip(f"{effect.name}{modifier} {ends}", entry.text and f"{entry.text}.", not helps)


def _usage(about: object) -> tuple[str, dict[str, str]]:
    """Returns the label of a usage roll, and the words for its two results."""
    feature, die = cast(tuple[str, int], about)
    drops = f"Drops to d{lower}" if (lower := usage_die(die - 1)) else "Runs out"
    return feature or "Ammunition", {"holds": f"Stays d{die}", "drops": drops}


def _way_moved(state: State, who: Fighter, spot: int) -> str:
    """Returns how a move looks to the players, who know no numbers for spots. Hidden foes don't count."""
    foes = [e for e in state.lineup() if e.side != who.side and e.sheet.hp and not (e.left or e.hidden)]
    before, after = (
        min((abs(e.status.spot - at) for e in foes), default=0) for at in (who.status.spot, spot)
    )
    return "closes in" if after < before else "falls back" if after > before else "moves"


def _action_line(state: State, fact: Fact) -> Line | None:
    match fact:
        case facts.Attacked(who, target, weapon, feature, off_hand):
            means = ", ".join(filter(None, (weapon or feature or "unarmed", off_hand)))
            return heading(f"{name(who)} attacks {name(target)}", f" ({means})")
        case facts.Moved(who, spot, uses_action):
            doing = f"{name(who)} {_way_moved(state, state.combatants[who], spot)}"
            public, more = f"{doing}.", ", using the Action" if uses_action else ""
            return Line(f"{name(who)} moves to spot {spot + 1}{more}.", "action", public, doing)
        case facts.Placed(who, spot):
            return Line(
                f"The GM places {name(who)} at spot {spot + 1}.", "plain", GM_ONLY, f"Place {name(who)}"
            )
        case facts.TookCover(who, cover):
            return heading(f"{name(who)} {'takes' if cover else 'leaves'} cover")
        case facts.Reloaded(who, weapon, die):
            return heading(f"{name(who)} reloads: {weapon} is back to d{die}")
        case facts.Tested(who, target, attribute):
            return heading(f"{name(who)} tests {attribute}{f' against {name(target)}' if target else ''}")
        case facts.GaveAid(who, target):
            return heading(f"{name(who)} gives {name(target)} first aid")
        case facts.Struggled(who, effect):
            return heading(f"{name(who)} struggles against {effect}")
        case facts.SafeAgain(who):
            return heading(f"{name(who)} is safe again")
        case facts.InitiativeBegan():
            return Line("Initiative: before the foes, or after them.", "aside")
    return None


def _result_line(state: State, fact: Fact) -> Line | None:
    match fact:
        case facts.Untested():
            return Line("Neither has attributes, so there is no test.", "aside")
        case facts.Missed():
            return Line("A miss.")
        case facts.TestDecided(_, verdict):
            return Line(f"{PLAIN[verdict]}.", "good" if verdict == "pass" else "plain")
        case facts.Doubled(_, damage):
            return Line(
                f"The critical doubles it: {damage} × 2 = {damage * 2}.",
                "plain",
                "Critical!",
                brief="Critical!",
            )
        case facts.HighestKept(_, damage, rolls, twice, effects):
            reasons = ", ".join((["the weapon rolls twice"] if twice else []) + effects)
            return Line(f"{damage} is the highest of {rolls} rolls ({reasons}).", "aside")
        case facts.Wounded(who, damage, absorbed, before, after):
            taken = (
                f"{name(who)} takes {damage} damage{f', and armour absorbs {absorbed}' if absorbed else ''}"
            )
            change = f"{before} → {after}" if after != before else f"still {before}"
            brief = f"{damage} damage{f', {absorbed} to armour' if absorbed else ''}: HP {change}."
            return Line(f"{taken}: HP {change}.", "harm", f"{taken}.", brief=brief)
        case facts.Fell(who):
            sheet = state.combatants[who].sheet
            fallen = "dead" if sheet.dead else "Out of Action" if sheet.is_character else "defeated"
            return Line(f"{name(who)} is {fallen}.", "down", brief=f"{fallen[0].upper()}{fallen[1:]}.")
        case facts.Healed(who, before, after):
            healed = f"{name(who)} heals {after - before}"
            return Line(
                f"{healed}: HP {before} → {after}.",
                "good",
                f"{name(who)} is healed.",
                brief=f"HP {before} → {after}.",
            )
        case facts.CameRound(who, row):
            return _recovery_line(name(who), state.combatants[who].sheet, row)
        case facts.Woke(who, hp):
            return Line(f"{name(who)} wakes with {hp} HP.", "good", f"{name(who)} wakes.")
        case facts.Rested(who, armour_restored, was_dazed, unhealed):
            sentences = {
                "Armour is restored.": armour_restored,
                f"{name(who)} is no longer Dazed.": was_dazed,
                f"{name(who)} is already at full HP.": unhealed == "full",
                "Rest has already healed them today.": unhealed == "already",
            }
            return Line(" ".join(words for words, holds in sentences.items() if holds), public=GM_ONLY)
        case facts.UsageDieDropped(_, die, feature):
            return Line(f"{feature or 'Ammunition'} {f'drops to d{die}' if die else 'runs out'}.")
        case facts.FeatureUsed(_, left, uses):
            return Line(f"{left} of {uses} left today.", public=GM_ONLY)
        case facts.EffectApplied(who, effect, own_turn):
            sheet = state.combatants[who].sheet
            kept = next(each for each in sheet.effects if each.name == effect)
            title, lasts = f"{name(who)}: {effect}", ending(kept, sheet, own_turn)
            return Line(f"{title}, {lasts}.", "harm", title=title, brief=f"{effect}, {lasts}.")
        case facts.Drained(who, effect):
            return Line(f"{effect} opens {name(who)}'s turn.", "action")
    return None


def _recovery_line(who: str, sheet: Sheet, row: str) -> Line:
    return {
        "1": Line(f"{who} was only knocked out."),
        "2": Line(f"{who} is Dazed: Disadvantage on every test for half an hour.", "harm"),
        "3": Line(f"{who} has cracked bones: Disadvantage on STR, DEX and CON this mission.", "harm"),
        "4": Line(f"{who} is disfigured: CHA falls to {figure(sheet, 'CHA').value}.", "harm"),
        "5": Line(f"{who} is maimed, and loses a limb.", "harm"),
        "6": Line(f"{who} is dead.", "down"),
    }[row]
