"""Lists West Sector's choices, on foot and in space."""

from collections.abc import Iterator

from rolecall.fight.actions import Action
from rolecall.gamekit.choices.acts import SheetAct, ability_acts
from rolecall.gamekit.choices.choice import AnyChoice, ChoiceOption, Selection
from rolecall.gamekit.choices.practice import OWN
from rolecall.gamekit.choices.rules import ChoiceRules
from rolecall.gamekit.conditions import helpless
from rolecall.games.west_sector.combat import legality
from rolecall.games.west_sector.combat.actions import STYLES, DeclareDuel, EndDuel, TakeCover, TakeForm
from rolecall.games.west_sector.combat.choices import helping, on_sheet, sabers, shooting
from rolecall.games.west_sector.combat.choices.base import adjustments
from rolecall.games.west_sector.combat.rules import WestSectorCombat
from rolecall.games.west_sector.combat.state import Fighter, Scene, State, Status
from rolecall.games.west_sector.combat.techniques import aim, duels, forms
from rolecall.games.west_sector.proficiency import lightsaber
from rolecall.games.west_sector.sheet import Sheet
from rolecall.games.west_sector.ships import choices as in_space
from rolecall.games.west_sector.ships import crew
from rolecall.text import listed

_MOST_CHALLENGERS = 5  # in a combatant's menu


class WestSectorChoices(ChoiceRules[Sheet, Status, Scene, WestSectorCombat]):
    can_overrule = True

    def attacks(self, state: State, who: Fighter) -> list[AnyChoice]:
        moment = self.combat, state, who
        if who.status.space or who.sheet.ship:
            return [*in_space.at_post(*moment)]
        weapons = self.combat.weapons_of(who.sheet)
        found: list[AnyChoice] = [shooting.AttackChoice(*moment, each) for each in (*weapons, None)]
        found[-1].applies = who.sheet.is_character or not weapons
        if feature := legality.extra_attack_feature(who):
            found.append(shooting.ExtraAttackChoice(*moment, feature))
        for each in found if who.status.duel else ():
            each.applies = False
        # Outside a fight, anyone with a lightsaber may be writing a post for a duel.
        if who.status.duel or (not state.round and len(state.combatants) == 1 and lightsaber(who.sheet)):
            found += [sabers.ExchangeChoice(*moment, style) for style in STYLES]
        return found

    def plain_foe(self, sheet: Sheet, strength: int) -> Sheet:
        return sheet if sheet.ship else on_sheet.plain_foe(strength or sheet.level)

    def can_be_played(self, sheet: Sheet) -> bool:
        return sheet.ship is None and sheet.max_hp > 0

    def sheet_options(self, sheet: Sheet, picked: Selection) -> Iterator[ChoiceOption]:
        return on_sheet.options(sheet)

    def practice(self, name: str, sheet: Sheet, picked: Selection) -> State:
        return on_sheet.placed(super().practice(name, sheet, picked), picked)

    def abilities_on_sheet(self, state: State, picked: Selection) -> list[SheetAct]:
        terms = adjustments(picked)
        return ability_acts(
            self.combat, state, Selection(values={"help": -terms.modifier, "edge": terms.edge})
        )

    def sheet_acts(self, state: State, picked: Selection) -> Iterator[SheetAct]:
        who = state.combatants[OWN]
        reloads = (
            shooting.ReloadChoice(self.combat, state, who, e) for e in who.sheet.weapons if e.entry.ammo
        )
        yield from on_sheet.attack_acts((*self.attacks(state, who), *reloads), picked)
        yield from on_sheet.other_acts(self.combat, state, picked)

    def practice_scene(self) -> Scene:
        return Scene(distances=False)

    def others(self, state: State, who: Fighter) -> list[AnyChoice]:
        if who.sheet.ship:
            return []
        moment = self.combat, state, who
        aid = helping.AidChoice(*moment, "aid", "Give first aid")
        recover = helping.RecoverChoice(*moment, "recover", "Safe again")
        aid.applies = recover.applies = bool(recover.targets())
        test = helping.AttemptChoice(*moment, "test", "Test an attribute")
        test.can_be_posted = who.sheet.is_character
        costly = (each for each in who.sheet.effects if legality.can_shake_off(who, each.name))
        shakes = (helping.ShakeOffChoice(*moment, each) for each in costly)
        return [*shakes, aid, *([] if who.status.space else self._on_foot(state, who)), test, recover]

    def _on_foot(self, state: State, who: Fighter) -> Iterator[AnyChoice]:
        moment, weapons = (self.combat, state, who), self.combat.weapons_of(who.sheet)
        yield from (shooting.ReloadChoice(*moment, each) for each in weapons if each.entry.ammo)
        yield from (shooting.AimChoice(*moment, each) for each in weapons if not aim.unsuited(who, each.name))
        if len(known := forms.available(who)) > 1:
            yield from (sabers.FormChoice(*moment, each) for each in known)
        if who.status.duel:
            yield sabers.EndDuelChoice(*moment, "end duel", "End the duel")
        elif any(lightsaber(who.sheet) or lightsaber(each.sheet) for each in duels.challengers(state, who)):
            yield sabers.DeclareDuelChoice(*moment, "declare duel", "Declare a duel")
        close = helping.CloseInChoice(*moment, "close", "Close in")
        close.applies = all(legality.distance(state, who, each) for each in close.targets())
        yield close
        yield helping.FallBackChoice(*moment, "away", "Fall back")

    def between_turns(self, state: State) -> list[AnyChoice]:
        fallen = [each for each in state.lineup() if each.sheet.out_of_action and not each.left]
        return [
            helping.RecoverChoice(self.combat, state, each, "recover", "Safe again") for each in fallen[:1]
        ]

    def situation(self, state: State, actor: Fighter | None) -> str:
        if crew.is_space_battle(state):
            return (
                in_space.station(state, actor) if actor else "" if state.round else in_space.briefing(state)
            )
        if actor is None:
            return ""
        if unable := helpless(actor.sheet.effects):
            return f"{listed(unable)}: no Move or Action"
        act = "Action used" if actor.status.acted else "● Action"
        if held := listed(legality.cannot_move(actor)):
            return f"{held}: no Move   {act}"
        move = "Move used" if actor.status.moved else "● Move"
        return f"{move}   {act}" if state.scene.distances else act

    def turn_can_go_on(self, state: State) -> bool:
        return not crew.is_space_battle(state)

    def gm_actions(self, state: State, who: Fighter) -> dict[str, Action]:
        if crew.is_space_battle(state):
            return in_space.free_posts(state, who)
        found: dict[str, Action] = {
            "Leave cover" if who.status.cover else "Take cover": TakeCover(who.id, not who.status.cover)
        }
        for form in forms.available(who)[1:] if forms.is_free(who) and who.sheet.hp else ():
            found[f"Take the {form.name} form"] = TakeForm(who=who.id, form=form.name)
        if who.status.duel:
            found["End the duel"] = EndDuel(who.id)
        for each in duels.challengers(state, who)[:_MOST_CHALLENGERS]:
            found[f"Duel with {each.name}"] = DeclareDuel(who.id, each.id)
        return found
