"""Checks, saves and damage in a fight. The JM may override each result."""

from rolecall.fight.facts import BackInFight
from rolecall.gamekit.conditions import ConditionEntry
from rolecall.gamekit.sheet_conditions import add_condition, end_turns
from rolecall.games.encounter_critical.checks import LEAST_DAMAGE, TriedSkill, chance_of, damage_dice, flag_of
from rolecall.games.encounter_critical.combat import facts
from rolecall.games.encounter_critical.combat.actions import Combo
from rolecall.games.encounter_critical.combat.rolls import SkillTest
from rolecall.games.encounter_critical.combat.state import Context, Save, in_hand, is_active
from rolecall.games.encounter_critical.content import HP, SAVE, AttackProfile
from rolecall.games.encounter_critical.figures import figure, hp
from rolecall.structs import replace
from rolecall.text import one_line


class Resolver:
    """Rolls and applies the parts of one action."""

    def __init__(self, context: Context, criticals: str) -> None:
        self.context = context
        self.criticals = criticals

    def check(self, who: int, name: str, ability: TriedSkill) -> tuple[int, bool]:
        """Rolls a percentile check. Returns the face, and whether it succeeds."""
        context = self.context
        key = who, ability, context[who].sheet.conditions
        test = context.cached(
            key, lambda: SkillTest(ability, chance_of(context[who].sheet, ability), self.criticals)
        )
        verdict, face = context.test(name, test, who)
        if verdict in ("critical", "fumble"):  # as the player called it
            context.report(facts.Flagged(who, verdict, ability.skill, 0, True))
        fumbled = self.fumbled(who, name, ability.skill, face, test.chance.value)
        return face, self.succeeds(who, name, ability.skill, verdict in ("made", "critical") and not fumbled)

    def succeeds(self, who: int, name: str, skill: str, rolled: bool) -> bool:
        return self.context.outcome(name, who, "made" if rolled else "missed", skill) == "made"

    def fumbled(self, who: int, name: str, skill: str, face: int, chance: int) -> bool:
        """Puts a possible critical or fumble to the JM. Until they answer, the roll stands as a plain one."""
        if not (face and (flag := flag_of(face, chance, self.criticals))):
            return False
        flagged = facts.Flagged(who, flag, skill, face, True)
        if self.criticals == "ask":
            flagged.confirmed = self.context.ask(f"{name}.{flag}", who, flagged)
        self.context.report(flagged)
        return bool(flagged.confirmed) and flag == "fumble"

    def typed_amount(self, name: str, target: int, text: str) -> int:
        """Returns a number that the JM typed, or the total of dice that they typed."""
        return self.context.amount(name, target, self.context.roll(name, text, 0, target))

    def attack(
        self, who: int, target: int, attack: AttackProfile, modifier: int | None, combo: Combo | None
    ) -> tuple[int | None, bool]:
        """Returns the damage (None on a miss) and whether the combo worked. With no `modifier` it hits."""
        context, status = self.context, self.context[who].status
        if not attack.natural and status.wielding != attack.name:
            context.set_status(who, replace(status, wielding=attack.name))
        hit = modifier is None or self.check(who, "attack", TriedSkill(attack.skill, modifier))[1]
        combined = combo is not None and self.check(who, "combo", combo.ability)[1]
        if not hit:
            context.report(facts.Missed(who, target))
            return None, False
        damage = self.damage(who, target, attack)
        if combo and not combined:
            context.report(facts.CombinationFailed(who, combo.skill, with_save=False))
        return damage, combined

    def damage(self, who: int, target: int, attack: AttackProfile) -> int:
        """Returns the damage of one hit, before the target's save."""
        context, sheet = self.context, self.context[who].sheet
        dice = context.cached((who, attack), lambda: damage_dice(sheet, attack))
        rolled = max(LEAST_DAMAGE, context.roll("damage", dice, who, target, (sheet, attack)))
        return context.amount("damage", target, rolled)

    def land(self, who: int, target: int, damage: int | None, combo: Combo | None) -> None:
        """Deals what `attack` rolled. `combo` is one that succeeded."""
        if damage is not None:
            self.hurt(target, damage, by=who)
        if combo and is_active(self.context[target]):
            if combo.kind == "disarm":
                self._disarm(target)
            else:
                self.add_effect(target, combo.effect)

    def _disarm(self, who: int) -> None:
        status = self.context[who].status
        weapons = [each.name for each in in_hand(self.context[who]) if not each.natural]
        weapon = status.wielding if status.wielding in weapons else next(iter(weapons), "")
        if weapon:
            self.context.set_status(who, replace(status, dropped=(*status.dropped, weapon)))
        self.context.report(facts.Disarmed(who, weapon))

    def add_effect(self, who: int, effect: str) -> None:
        add_condition(self.context, who, ConditionEntry(name=one_line(effect)), 0)

    def set_save(self, who: int, save: Save | None) -> None:
        self.context.set_status(who, replace(self.context[who].status, save=save))

    def post_save(self, who: int, modifier: int = 0, combo: Combo | None = None) -> None:
        """Rolls the round's save, unless damage or an early post has already called for it."""
        context = self.context
        if save := context[who].status.save:
            context.report(facts.SaveAlreadyRolled(who, save.face))
        else:
            save = Save(*self.check(who, "save", TriedSkill(SAVE, modifier)))
        if combo:
            save = replace(save, combined=True)
            if not (self.check(who, "save combo", combo.ability)[1] and save.made):
                context.report(facts.CombinationFailed(who, combo.skill, with_save=True))
            elif combo.kind == "redirect":
                save = replace(save, redirects=True, seduced=combo.target)
                context.report(facts.Seduced(who, combo.target or 0))
            else:
                self.add_effect(who if combo.target is None else combo.target, combo.effect)
        self.set_save(who, save)

    def hurt(self, who: int, damage: int, by: int | None = None, modifier: int = 0) -> None:
        """Deals damage that meets the posted save if that is unspent, and a fresh one if not.

        A grappler's Feat roll answers every blow from the other grappler.
        """
        if not damage:
            self.wound(who, 0)
            return
        context, save = self.context, self.context[who].status.save
        if not save or (save.spent and save.grappler != by):
            # A first roll stands as the round's post, so that nobody rolls twice for one blow.
            save = Save(*self.check(who, "save", TriedSkill(SAVE, modifier)))
        if not ((posted := context[who].status.save) and posted.spent):
            self.set_save(who, replace(save, spent=True))
        seduced = by if save.seduced is None else save.seduced
        if save.redirects and seduced is not None and is_active(context[seduced]):
            context.report(facts.Redirected(who, seduced))
            self.wound(seduced, damage)
        else:
            self.wound(who, damage // 2 if save.made else damage, save)

    def wound(self, who: int, damage: int, save: Save | None = None) -> None:
        """Takes HP away. `save` has already been allowed for, and is only reported."""
        sheet = self.context[who].sheet
        most = self.context.cached((who, HP), lambda: figure(sheet, HP).value)
        before = max(0, most - sheet.damage)
        after = max(0, before - damage)
        self.context.set_sheet(who, replace(sheet, damage=most - after))
        saved, face = (save.made, save.face) if save else (None, 0)
        self.context.report(facts.Wounded(who, damage, before, saved, face))
        if before and not after:
            self.fall(who)

    def heal(self, who: int, amount: int) -> None:
        sheet = self.context[who].sheet
        before, most = hp(sheet), figure(sheet, HP).value
        after = min(most, before + amount)
        self.context.set_sheet(who, replace(sheet, damage=most - after))
        self.context.report(facts.Healed(who, before, after))
        if after and not before:
            self.context.report(BackInFight(who))

    def fall(self, who: int) -> None:
        self.context.report(facts.Fell(who))
        self.end_grapple(who)

    def end_grapple(self, who: int) -> None:
        if not (grip := self.context[who].status.grip):
            return
        pair = (self.context[who], self.context[grip.foe])
        self.context.report(facts.GrappleEnded((who, grip.foe)))
        if any(each.status.grip and each.status.grip.choices for each in pair):
            # The opposed roll used both turns, though nobody is left to choose.
            end_turns(self.context, who, grip.foe)
        for each in pair:
            self.context.set_status(each.id, replace(self.context[each.id].status, grip=None))
