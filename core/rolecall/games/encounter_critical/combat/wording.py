"""An Encounter Critical fight in words."""

from typing import cast

from rolecall.dice.rolling import Die, Roll
from rolecall.fight.facts import Fact
from rolecall.fight.throws import RollRequest, Throw
from rolecall.fight.wording import GM_ONLY, Line, heading, name, names
from rolecall.figures import Figure
from rolecall.gamekit.facts import GameWording
from rolecall.games.encounter_critical.checks import TOO_MANY, explained_damage, modifier_note, read_check
from rolecall.games.encounter_critical.combat import facts
from rolecall.games.encounter_critical.combat.chips import chips
from rolecall.games.encounter_critical.combat.feats import GRADES
from rolecall.games.encounter_critical.combat.rolls import FeatTest, SkillTest
from rolecall.games.encounter_critical.combat.state import Fighter, Scene, State, Status
from rolecall.games.encounter_critical.content import INITIATIVE, UNARMED, AttackProfile
from rolecall.games.encounter_critical.sheet import Sheet
from rolecall.model import Chip
from rolecall.structs import replace
from rolecall.text import listed, signed

_RESULTS = {"made": "Success", "missed": "Failure"}
_ATTACK_CALLS = {"made": "Hit", "missed": "Miss", "critical": "Critical", "fumble": "Fumble"}
_AMOUNTS = {"damage": "Damage before the save", "direct damage": "Damage", "healing": "HP healed"}
_MATCHED = {
    "failed": "Both Feats fail, so neither may attack.",
    "lesser": "Two Lesser Feats cancel.",
    "great": "Two Great Feats: the JM rules.",
}


class EncounterCriticalWording(GameWording[Sheet, Status, Scene]):
    """Puts the game's facts and rolls into words.

    A damage roll is `about` its wielder's sheet and the attack, and initiative is about its bonus.
    """

    def scene(self, scene: Scene) -> str:
        return "Percentile combat"

    def chips(self, state: State, combatant: Fighter) -> list[Chip]:
        return chips(state, combatant)

    def roll_label(self, request: RollRequest) -> str:
        who = name(request.key.who)
        match request.about:
            case SkillTest(ability):
                return f"{who}, {ability.skill}"
            case FeatTest():
                return f"{who}, Feat roll"
            case (Sheet(), AttackProfile() as attack):
                return f"{who}, {attack.name} damage"
        return _AMOUNTS.get(request.key.name) or f"{who}, {request.key.name}"

    def roll_hint(self, request: RollRequest) -> str:
        return (
            f"d100 at or under {request.about.chance.value}" if isinstance(request.about, SkillTest) else ""
        )

    def verdicts(self, request: RollRequest) -> dict[str, str]:
        """Returns the words for a skill test. A Feat roll has none, since the table needs its face."""
        if not isinstance(request.about, SkillTest):
            return {}
        return _ATTACK_CALLS if request.key.name == "attack" else _RESULTS

    def roll_line(self, request: RollRequest, throw: Throw) -> Line | None:
        rolled, who = request.as_roll(throw), name(request.key.who)
        match request.about:
            case SkillTest(ability, chance, criticals):
                rolled = read_check(ability, chance, rolled.total, criticals).roll
            case FeatTest() as test:
                rolled = _feat_roll(test, rolled.total)
            case (Sheet() as sheet, AttackProfile() as attack):
                rolled = explained_damage(sheet, attack, rolled)
            case int(bonus):
                total = Figure.of("d10", rolled.total - bonus).plus(INITIATIVE, bonus)
                rolled = replace(rolled, working=f"d10{signed(bonus)}" if bonus else "", parts=total.parts)
            case _ if request.key.name == "roll-off":
                return Line("", "aside", rolls=(replace(rolled, label=self.roll_label(request), working=""),))
            case _:
                return Line("", rolls=(rolled,)) if request.sizes else None
        return Line("", public=self.roll_label(request), rolls=(replace(rolled, label=who),))

    def ruling(self, result: str, target: int, about: object) -> tuple[str, dict[str, str]]:
        if result in _AMOUNTS:
            return _AMOUNTS[result], {}
        if isinstance(about, facts.Flagged):
            return f"{name(target)}, {about.skill}: {about.result}", {"no": "Waved off", "yes": "Confirmed"}
        return f"{name(target)}, {about}", GRADES if result == "feat" else _RESULTS

    def question(self, result: str, target: int, about: object) -> str:
        flagged = cast(facts.Flagged, about)
        return f"{name(target)}, {flagged.skill} shows {flagged.face:02}. Is it a {flagged.result}?"

    def line(self, state: State, fact: Fact) -> Line:
        return _action_line(fact) or _result_line(fact) or _grapple_line(fact) or super().line(state, fact)


def _feat_roll(test: FeatTest, face: int) -> Roll:
    chances, feat = test.chances, test.chances.read(face)
    total = Figure.of("d100", face).plus("STR", -chances.bonus)
    margin = abs((chances.great if feat.grade == "great" else chances.lesser) - feat.roll)
    working = (
        f"Feat {chances.lesser}%/{chances.great}%{modifier_note(test.modifier)}"
        + (f", STR {chances.bonus} off" if chances.bonus else "")
        + f": {feat.grade.capitalize()} by {margin}, save {'made' if face <= test.save else 'missed'}"
    )
    return Roll("Feat", (Die(100, face),), total.value, working, total.parts)


def _using(attack: str, bare: str) -> str:
    return bare if attack == UNARMED.name else f" with {attack}"


def _action_line(fact: Fact) -> Line | None:
    match fact:
        case facts.Attacked(who, target, attack):
            return heading(f"{name(who)} attacks {name(target)}", _using(attack, " unarmed"))
        case facts.NotEngaged(who):
            return heading(f"{name(who)} is not engaged")
        case facts.SavePosted(who, skill):
            return heading(f"{name(who)} posts a Saving Throw{f' with {skill}' if skill else ''}")
        case facts.Tried(who, skills):
            return heading(f"{name(who)} tries {listed(skills)}")
        case facts.WeaponRecovered(who, weapon):
            return heading(f"{name(who)} recovers the {weapon}")
        case facts.InitiativeBegan(again):
            return heading("Initiative is rolled again") if again else Line("Initiative.", "aside")
    return None


def _result_line(fact: Fact) -> Line | None:
    match fact:
        case facts.Missed():
            return Line("A miss.")
        case facts.SaveAlreadyRolled(_, face):
            return Line(f"This round's save was rolled earlier{f': {face:02}' if face else ''}.", "aside")
        case facts.CheckDecided(who, result):
            return Line(f"{name(who)} {'succeeds' if result == 'made' else 'fails'}.")
        case facts.TooManyRolls():
            return Line(TOO_MANY, "ruling", GM_ONLY)
        case facts.Flagged(who, flag, skill, _, True):
            return Line(f"{name(who)}, {skill}: a {flag}!", "harm" if flag == "fumble" else "good")
        case facts.Flagged(_, flag, _, face, None):
            return Line(f"The JM may call that {face:02} a {flag}.", "aside", GM_ONLY)
        case facts.Flagged(_, flag):
            return Line(f"The JM waves off the {flag}.", "ruling", GM_ONLY)
        case facts.CombinationFailed(_, skill, True):
            return Line(f"{skill} and the save did not both succeed, so there is no effect.")
        case facts.CombinationFailed(_, skill):
            return Line(f"{skill} fails, so the hit has no further effect.")
        case facts.Wounded(who, damage, before, saved, face):
            saving = "" if saved is None else " saves" if saved else " fails to save"
            subject = (
                f"{name(who)}{saving}{f' ({face:02})' if saving and face else ''}{' and' if saving else ''}"
            )
            if not damage:
                return Line(f"{subject} is unhurt.")
            taken = f"{subject} takes {damage}"
            change = f"HP {before} → {max(0, before - damage)}"
            halved = f" after a save{f' ({face:02})' if face else ''}" if saved else ""
            brief = f"{damage} damage{halved}: {change}."
            return Line(f"{taken}: {change}.", "harm", f"{taken}.", brief=brief)
        case facts.Healed(who, before, after):
            return Line(
                f"{name(who)} heals {after - before}: HP {before} → {after}.",
                "good",
                GM_ONLY,
                brief=f"HP {before} → {after}.",
            )
        case facts.Fell(who):
            return Line(f"{name(who)} is down.", "down", brief="Down.")
        case facts.Disarmed(who, ""):
            return Line(f"{name(who)} has no weapon to lose.")
        case facts.Disarmed(who, weapon):
            return Line(f"{name(who)} is disarmed, and drops the {weapon}.", "harm")
        case facts.Seduced(who, target):
            foe = name(target) if target else "whoever strikes"
            return Line(f"{name(who)} seduces {foe}, who will take the next blow this round instead.", "good")
        case facts.Redirected(who, target):
            return Line(f"{name(target)}, seduced, takes the blow in place of {name(who)}.", "good")
        case facts.OrderSet(order):
            return Line(f"The order of play: {names(order)}.", "aside")
    return None


def _grapple_line(fact: Fact) -> Line | None:
    match fact:
        case facts.GrappleTried(who, foe, attack):
            return heading(f"{name(who)} tries to grapple {name(foe)}{_using(attack, '')}")
        case facts.GrabDecided(who, foe, "grabbed"):
            return Line(f"{name(who)} grabs {name(foe)}.")
        case facts.GrabDecided(_, _, result):
            return Line(
                f"{'The attack misses' if result == 'missed' else 'The Feat fails'}, so there is no grapple."
            )
        case facts.Opposed(who, foe):
            return heading(f"{name(who)} grapples with {name(foe)}")
        case facts.FeatsMatched(grade):
            return Line(_MATCHED[grade])
        case facts.FeatWon(who, grade):
            return Line(f"{name(who)} wins with a {GRADES[grade]}.", "good")
        case facts.LowerRoll(who, may_attack):
            return Line(
                f"{name(who)} has the lower roll, {'and may attack' if may_attack else 'but is immobilized'}."
            )
        case facts.StrengthBonus(_, strength):
            return Line(f"STR {strength} comes off their next Feat roll.", "aside")
        case facts.Declared(who, ""):
            return heading(f"{name(who)} withdraws the manoeuvre")
        case facts.Declared(who, manoeuvre, part_of_grab):
            doing = f"{name(who)} declares a manoeuvre: {manoeuvre.rstrip('.')}"
            return Line(f"{doing}.") if part_of_grab else heading(doing)
        case facts.DeclaredLate():
            return Line("The JM takes it as declared at the start of the round.", "ruling", GM_ONLY)
        case facts.Chose(who, foe, choice, manoeuvre):
            return heading(_choice_words(name(who), name(foe), manoeuvre)[choice])
        case facts.Released(who, foe):
            return heading(f"{name(who)} releases the hold on {name(foe)}")
        case facts.LeftGrapple(who):
            return heading(f"{name(who)} leaves the grapple")
        case facts.GrappleEnded(pair):
            return Line(f"The grapple between {names(pair)} ends.")
    return None


def _choice_words(who: str, foe: str, manoeuvre: str) -> dict[str, str]:
    return {
        "hit": f"{who} lands an automatic hit on {foe}",
        "manoeuvre": f"{who} makes the manoeuvre on {foe}: {manoeuvre.rstrip('.')}",
        "immobilize": f"{who} immobilizes {foe}",
        "attack": f"{who} attacks {foe} unarmed",
        "break": f"{who} breaks {foe}'s hold",
        "escape": f"{who} breaks {foe}'s hold and gets clear",
        "leave": f"{who} leaves the grapple",
        "hold": f"{who} and {foe} grapple on",
    }
