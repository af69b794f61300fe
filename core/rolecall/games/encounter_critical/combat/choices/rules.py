"""Lists Encounter Critical's choices."""

from collections.abc import Iterator

from rolecall.fight.actions import Action
from rolecall.gamekit.choices.acts import SheetAct, ability_acts
from rolecall.gamekit.choices.choice import AnyChoice, ChoiceOption, Selection
from rolecall.gamekit.choices.practice import ENDLESS, OWN
from rolecall.gamekit.choices.rules import ChoiceRules
from rolecall.games.encounter_critical.combat import actions
from rolecall.games.encounter_critical.combat.choices import on_sheet, rounds
from rolecall.games.encounter_critical.combat.choices.grappling import (
    GrabChoice,
    LetGoChoice,
    OpposeChoice,
    ReleaseChoice,
    TableResultChoice,
)
from rolecall.games.encounter_critical.combat.rules import EncounterCriticalCombat
from rolecall.games.encounter_critical.combat.state import (
    Fighter,
    Scene,
    State,
    Status,
    grappling,
    immobilized,
    in_hand,
)
from rolecall.games.encounter_critical.content import HP, SAVE, UNARMED
from rolecall.games.encounter_critical.sheet import Sheet


class EncounterCriticalChoices(ChoiceRules[Sheet, Status, Scene, EncounterCriticalCombat]):
    def attacks(self, state: State, who: Fighter) -> list[AnyChoice]:
        moment = self.combat, state, who
        if not (foe := grappling(state, who)):
            held = sorted(in_hand(who), key=lambda each: each.name == UNARMED.name)
            return [rounds.RoundChoice(*moment, each) for each in held]
        release = ReleaseChoice(*moment, "release", "Release the hold")
        release.applies = immobilized(foe)
        return [OpposeChoice(*moment), release, LetGoChoice(*moment, "leave", "Let go and step away")]

    def plain_foe(self, sheet: Sheet, strength: int) -> Sheet:
        """Returns a foe who never saves, so that damage shows in full."""
        return Sheet(kind="foe", overrides={HP: ENDLESS, SAVE: 0})

    def sheet_options(self, sheet: Sheet, picked: Selection) -> Iterator[ChoiceOption]:
        return on_sheet.options(sheet)

    def abilities_on_sheet(self, state: State, picked: Selection) -> list[SheetAct]:
        return ability_acts(self.combat, state, Selection(values={"help": picked.number("modifier")}))

    def sheet_acts(self, state: State, picked: Selection) -> Iterator[SheetAct]:
        yield from on_sheet.round_acts(self.attacks(state, state.combatants[OWN]), picked)
        yield from on_sheet.other_acts(self.combat, state, picked)

    def others(self, state: State, who: Fighter) -> list[AnyChoice]:
        moment = self.combat, state, who
        check = rounds.CheckChoice(*moment, "try", "Check a skill")
        check.can_be_posted = not who.status.grip
        any_time = check, rounds.SaveChoice(*moment, "save", "Save early")
        if who.status.grip:
            return [*any_time]
        return [
            *(GrabChoice(*moment, each) for each in (UNARMED, *(e for e in in_hand(who) if e.grapples))),
            # Outside a fight, anyone may be writing a post for a grapple that is under way.
            *([OpposeChoice(*moment)] if len(state.combatants) == 1 else []),
            *(rounds.PickUpChoice(*moment, each) for each in who.status.dropped),
            rounds.RoundChoice(*moment, None),
            *any_time,
        ]

    def owed(self, state: State, who: Fighter) -> list[AnyChoice]:
        offered = who.status.grip.choices if who.status.grip else ()
        return [TableResultChoice(self.combat, state, who, each) for each in offered]

    def on_offer(self, state: State) -> list[AnyChoice]:
        return sorted(super().on_offer(state), key=lambda each: each.key == "hold")

    def gm_actions(self, state: State, who: Fighter) -> dict[str, Action]:
        found: dict[str, Action] = {
            f"Give back the {weapon}": actions.RecoverWeapon(who.id, weapon, free=True)
            for weapon in who.status.dropped
        }
        if (foe := grappling(state, who)) and immobilized(who):
            found["Release the hold on them"] = actions.Release(foe.id)
        elif foe:
            found["End the grapple"] = actions.LeaveGrapple(who.id, agreed=True)
        return found

    def fight_actions(self) -> dict[str, Action]:
        return {"Roll initiative again": actions.RollInitiative()}
