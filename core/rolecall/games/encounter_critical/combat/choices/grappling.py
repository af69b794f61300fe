"""A grapple's three moments: starting one, the opposed roll, and the choice that the table then offers."""

from collections.abc import Iterator

from rolecall.fight.actions import Action
from rolecall.gamekit.choices.choice import ChoiceOption, Outlook, Selection
from rolecall.games.encounter_critical.combat import actions, odds
from rolecall.games.encounter_critical.combat.choices.base import (
    WITH_ATTACK,
    EncounterChoice,
    blow_outlook,
    modifier_option,
)
from rolecall.games.encounter_critical.combat.feats import CHOICES, TableChoice
from rolecall.games.encounter_critical.combat.odds import GrappleOdds
from rolecall.games.encounter_critical.combat.rules import EncounterCriticalCombat
from rolecall.games.encounter_critical.combat.state import (
    Fighter,
    State,
    grappling,
    in_hand,
    next_feat,
)
from rolecall.games.encounter_critical.content import UNARMED, AttackProfile
from rolecall.games.encounter_critical.figures import attack_named, damage_text, figure
from rolecall.structs import replace
from rolecall.text import percent


def _feats(fighter: Fighter) -> str:
    chances = next_feat(fighter)
    strength = figure(fighter.sheet, "STR").value
    return f"{fighter.name}: Lesser {chances.lesser}%, Great {chances.great}%, STR {strength}."


def _outlook(rows: GrappleOdds, working: str = "") -> Outlook:
    """Returns who comes out on top, with the table's rows in words."""
    ours, theirs = rows.great + rows.wins, rows.foe_great + rows.foe_wins
    named = {
        "No grapple": rows.no_grapple,
        "Great Feat": rows.great,
        "Lesser against a failure": rows.wins,
        "lower of two Lesser": rows.lower,
        "equal Lesser": rows.even,
        "the foe's lower": rows.foe_lower,
        "the foe's Lesser against a failure": rows.foe_wins,
        "the foe's Great Feat": rows.foe_great,
        "both fail": rows.both_fail,
        "both Great": rows.both_great,
    }
    words = ", ".join(f"{name} {percent(chance)}" for name, chance in named.items() if chance)
    shares = (
        ("Wins", ours, "good"),
        ("Neither", max(0.0, 1 - ours - theirs), "faint"),
        ("Loses", theirs, "harm"),
    )
    return Outlook(shares, working, f"{words}.")


class GrabChoice(EncounterChoice):
    verb, aims, picks = "Try to grab", "foe", "one"

    def __init__(
        self, combat: EncounterCriticalCombat, state: State, who: Fighter, means: AttackProfile
    ) -> None:
        title = "Start a grapple" if means.name == UNARMED.name else f"Grapple with {means.name}"
        super().__init__(combat, state, who, f"grapple:{means.name}", title)
        self.means = means

    def _modifiers(self, picked: Selection) -> list[int]:
        return [picked.number(f"{each} modifier") for each in ("attack", "feat", "foe")]

    def actions(self, picked: Selection) -> list[Action]:
        attack, feat, foe = self._modifiers(picked)
        grab = actions.StartGrapple(
            self.who.id, picked.target, self.means.name, attack, feat, foe_modifier=foe
        )
        return [replace(grab, manoeuvre=picked.text("manoeuvre"))]

    def options(self, picked: Selection) -> Iterator[ChoiceOption]:
        yield modifier_option("attack modifier", "Modifier to the attack", "Attack ±")
        yield modifier_option("feat modifier", "Modifier to the Feat", "Feat ±")
        yield modifier_option("foe modifier", "Modifier to the foe's Feat", "Foe's Feat ±")
        yield ChoiceOption(
            "manoeuvre", "Manoeuvre", "", caption="Declare a manoeuvre, in case of a Great Feat"
        )

    def outlook(self, picked: Selection) -> Outlook:
        foe = self.state.combatants[picked.target]
        rows = odds.grab_odds(self.who, self.means, foe, self.combat.criticals, *self._modifiers(picked))
        return _outlook(rows, _feats(foe))


class OpposeChoice(EncounterChoice):
    """The opposed roll, after any manoeuvre that either grappler has newly declared."""

    verb, cost, is_usual = "Roll the Feats", "both grapplers' turns", True

    def __init__(self, combat: EncounterCriticalCombat, state: State, who: Fighter) -> None:
        super().__init__(combat, state, who, "struggle", "Keep grappling")
        self._foe = grappling(state, who)
        self._pair = {"Own": who, "Foe's": self._foe} if self._foe else {}
        self.about, self.applies = "\n".join(map(_feats, self._pair.values())), bool(self._foe)

    def actions(self, picked: Selection) -> list[Action]:
        declared = [
            actions.Declare(each.id, picked.text(f"{whose} manoeuvre"))
            for whose, each in self._pair.items()
            if each.status.grip
            and picked.values.get(f"{whose} manoeuvre") not in (None, each.status.grip.manoeuvre)
        ]
        return [
            *declared,
            actions.Oppose(self.who.id, picked.number("Own modifier"), picked.number("Foe's modifier")),
        ]

    def options(self, picked: Selection) -> Iterator[ChoiceOption]:
        for whose, each in self._pair.items():
            name = f"{whose} modifier"
            yield replace(modifier_option(name, name, f"{whose} Feat ±"), new_line=True)
            if (grip := each.status.grip) and not grip.immobilized:
                name = f"{whose} manoeuvre"
                yield ChoiceOption(name, name, grip.manoeuvre, caption=f"{each.name} declares a manoeuvre")

    def outlook(self, picked: Selection) -> Outlook:
        if not self._foe:
            return Outlook()
        modifiers = picked.number("Own modifier"), picked.number("Foe's modifier")
        return _outlook(odds.oppose_odds(self.who, self._foe, self.combat.criticals, *modifiers))


class LetGoChoice(EncounterChoice):
    cost, about = "", "Ends the grapple. Unless the foe is immobilized, both must agree."

    def actions(self, picked: Selection) -> list[Action]:
        return [actions.LeaveGrapple(self.who.id, agreed=picked.tick("agreed"))]

    def options(self, picked: Selection) -> Iterator[ChoiceOption]:
        yield ChoiceOption("agreed", "Both let go", True)


class ReleaseChoice(EncounterChoice):
    cost, about, can_be_posted = "", "Lets the foe move again. The grapple goes on.", False

    def actions(self, picked: Selection) -> list[Action]:
        return [actions.Release(self.who.id)]


class TableResultChoice(EncounterChoice):
    """One of the things that the grappling table allows after an opposed roll."""

    cost, about, is_usual = "", "The grappling table allows one of these.", True

    def __init__(
        self, combat: EncounterCriticalCombat, state: State, who: Fighter, result: TableChoice
    ) -> None:
        name = title = CHOICES[result]
        if result == "manoeuvre" and who.status.grip:
            name += f": {who.status.grip.manoeuvre}"
        super().__init__(
            combat, state, who, result if result == "hold" else f"{result}:{who.id}", name, title
        )
        self.result = result

    def _choose(self, picked: Selection) -> actions.Choose:
        terms = (
            picked.text("weapon") or UNARMED.name,
            picked.number("attack modifier"),
            WITH_ATTACK.read(picked),
        )
        return actions.Choose(self.who.id, self.result, *terms, picked.text("damage"), picked.tick("ends"))

    def actions(self, picked: Selection) -> list[Action]:
        return [self._choose(picked)]

    def options(self, picked: Selection) -> Iterator[ChoiceOption]:
        sheet = self.who.sheet
        if self.result == "hit":
            melee = (each for each in in_hand(self.who) if each.reach == "melee")
            weapons = {each.name: f"{each.name} {damage_text(sheet, each)}" for each in melee}
            yield ChoiceOption("weapon", "Hit with", next(iter(weapons), ""), weapons)
        if self.result == "attack":
            yield modifier_option("attack modifier", "Modifier to the attack", "Attack ±")
        if self.result in ("hit", "attack"):
            yield from WITH_ATTACK.options(sheet, picked)
        if self.result == "manoeuvre":
            yield ChoiceOption("damage", "Damage", "", caption="Damage, as the JM rules: a number or dice")
            yield ChoiceOption("ends", "It ends the grapple", False)

    def aside(self, picked: Selection) -> str:
        return self.who.name

    def outlook(self, picked: Selection) -> Outlook:
        chosen, foe = self._choose(picked), grappling(self.state, self.who)
        if not (foe and self.result in ("hit", "attack")):
            return Outlook()
        modifier = None if self.result == "hit" else chosen.modifier
        return blow_outlook(self, attack_named(self.who.sheet, chosen.attack), foe, modifier, chosen.combo)
