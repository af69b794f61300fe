"""Checks, saves and damage in a fight, each passed by the JM."""

from msgspec.structs import replace

from rolecall.dice.rolling import Roll, roll
from rolecall.fight.events import TurnEnded
from rolecall.games.encounter_critical.checks import Ability, Flag, chance_of, passes, read_check, roll_damage
from rolecall.games.encounter_critical.combat.actions import NOT_POSTED, Combo, Posted
from rolecall.games.encounter_critical.combat.state import Context, Save, in_hand, is_active
from rolecall.games.encounter_critical.content import HP, SAVE, Attack
from rolecall.games.encounter_critical.figures import figure, hp
from rolecall.text import one_line

_RESULTS = {"made": "Success", "missed": "Failure"}


def announce(context: Context, doing: str, narration: str) -> None:
    """Names the step, and opens its part of the log."""
    context.label = doing
    context.say(f"{doing}.")
    context.narrate(narration)


def ruled_amount(context: Context, text: str, label: str) -> int:
    """A number or dice that the JM typed."""
    rolled = roll(text, context.dice, label)
    if rolled.dice:
        context.say("", "plain", rolled)
    return context.amount("amount", label, max(0, rolled.total))


class Resolver:
    """A `key` names a result within its step, and must be the same when the step is decided again.

    The step is the `actor`'s, so the log leaves their name off their rolls, and `posted` rolls are theirs.
    """

    def __init__(
        self, context: Context, criticals: str, actor: int | None = None, posted: Posted = NOT_POSTED
    ) -> None:
        self.context = context
        self.criticals = criticals
        self.actor = actor
        self.posted = posted

    def show(self, who: int, rolled: Roll) -> None:
        self.context.say(
            "", "plain", rolled if who == self.actor else replace(rolled, label=self.context[who].name)
        )

    def face(self, who: int, why: str, posted: int | None) -> int:
        return posted or self.context.dice.roll(1, 100, f"{self.context[who].name}, {why}")[0]

    def check(self, who: int, key: str, ability: Ability, posted: int | None = None) -> tuple[int, bool]:
        """The face, and whether the check succeeds."""
        context, face = self.context, self.face(who, ability.skill, posted)
        if context.quiet:
            chance = context.recall((who, ability), lambda: chance_of(context[who].sheet, ability).value)
            return face, passes(face, chance, self.criticals)
        key, label = f"{who}.{key}", f"{context[who].name}, {ability.skill}"
        check = read_check(context[who].sheet, ability, face, self.criticals)
        self.show(who, check.roll)
        fumbled = self.fumbled(key, label, check.face, check.flag)
        return check.face, self.succeeds(key, label, check.made and not fumbled)

    def succeeds(self, key: str, label: str, rolled: bool) -> bool:
        return self.context.outcome(key, label, "made" if rolled else "missed", _RESULTS) == "made"

    def fumbled(self, key: str, label: str, face: int, flag: Flag) -> bool:
        """Puts any flag to the JM. Until they answer, the roll stands as a plain one."""
        if not flag:
            return False
        confirmed: bool | None = True
        if self.criticals == "ask":
            question = f"{label} shows {face:02}. Is it a {flag}?"
            confirmed = self.context.ask(f"{key}.{flag}", f"{label}: {flag}", question)
        if confirmed:
            self.context.say(f"{label}: a {flag}!", "harm" if flag == "fumble" else "good")
        elif confirmed is None:
            self.context.say(f"The JM may call that {face:02} a {flag}.", "aside")
        else:
            self.context.say(f"The JM waves off the {flag}.", "ruling")
        return bool(confirmed) and flag == "fumble"

    def attack(
        self, who: int, attack: Attack, modifier: int | None, combo: Combo | None
    ) -> tuple[int | None, bool]:
        """Rolls for the damage (None on a miss) and the combined effect. With no `modifier` it can't miss."""
        if not attack.natural and self.context[who].status.wielding != attack.name:
            self.context.set_status(who, wielding=attack.name)
        hit = (
            modifier is None
            or self.check(who, "attack", Ability(attack.skill, modifier), self.posted.attack)[1]
        )
        combined = combo is not None and self.check(who, "combo", combo.ability)[1]
        if not hit:
            return None, False
        damage = self.damage(who, attack)
        if combo and not combined:
            self.context.say(f"{combo.skill} fails, so the hit has no further effect.", "aside")
        return damage, combined

    def damage(self, who: int, attack: Attack) -> int:
        fighter = self.context[who]
        if self.posted.damage is None:
            rolled = roll_damage(
                fighter.sheet, attack, self.context.dice, f"{fighter.name}, {attack.name} damage"
            )
        else:
            rolled = Roll("Damage, as posted", (), max(1, self.posted.damage))
        self.show(who, rolled)
        return self.context.amount("damage", "Damage before the save", rolled.total)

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
        fighter = self.context[who]
        weapons = [each.name for each in in_hand(fighter) if not each.natural]
        if not weapons:
            self.context.say(f"{fighter.name} has no weapon to lose.", "aside")
            return
        weapon = fighter.status.wielding if fighter.status.wielding in weapons else weapons[0]
        self.context.set_status(who, dropped=(*fighter.status.dropped, weapon))
        self.context.say(f"{fighter.name} is disarmed, and drops the {weapon}.", "harm")

    def add_effect(self, who: int, effect: str) -> None:
        fighter, effect = self.context[who], one_line(effect)
        if effect not in fighter.status.effects:
            self.context.set_status(who, effects=(*fighter.status.effects, effect))
        self.context.say(f"A lasting effect on {fighter.name}: {effect.rstrip('.')}.")

    def post_save(self, who: int, modifier: int = 0, combo: Combo | None = None) -> None:
        """Rolls the round's save, unless damage or an early post has already called for it."""
        context, name = self.context, self.context[who].name
        if save := context[who].status.save:
            context.say(f"This round's save was rolled earlier: {save.face:02}.", "aside")
        else:
            save = Save(*self.check(who, "save", Ability(SAVE, modifier), self.posted.save))
        if combo:
            save = replace(save, combined=True)
            if not (self.check(who, "save combo", combo.ability)[1] and save.made):
                context.say(
                    f"{combo.skill} and the save did not both succeed, so there is no effect.", "aside"
                )
            elif combo.kind == "redirect":
                save = replace(save, redirects=True, seduced=combo.target)
                foe = "whoever strikes" if combo.target is None else context[combo.target].name
                context.say(f"{name} seduces {foe}, who will take the next blow this round instead.", "good")
            else:
                self.add_effect(who if combo.target is None else combo.target, combo.effect)
        context.set_status(who, save=save)

    def hurt(
        self, who: int, damage: int, by: int | None = None, redirected: bool = False, modifier: int = 0
    ) -> None:
        """Damage that meets the posted save if that is unspent, and a fresh one if not."""
        if not damage:
            self.wound(who, 0)
            return
        context, name, save = self.context, self.context[who].name, self.context[who].status.save
        if not save or save.spent:
            # A first roll stands as the round's post, so that nobody rolls twice for one blow.
            save = Save(*self.check(who, "save", Ability(SAVE, modifier)))
        if not ((posted := context[who].status.save) and posted.spent):
            context.set_status(who, save=replace(save, spent=True))
        seduced = by if save.seduced is None else save.seduced
        if save.redirects and not redirected and seduced is not None and is_active(context[seduced]):
            context.say(f"{context[seduced].name}, seduced, takes the blow in place of {name}.", "good")
            self.hurt(seduced, damage, redirected=True)
        elif save.made:
            self.wound(who, damage // 2, f" saves ({save.face:02}) and")
        else:
            self.wound(who, damage, f" fails to save ({save.face:02}) and")

    def wound(self, who: int, damage: int, saving: str = "") -> None:
        fighter = self.context[who]
        if not damage:
            self.context.say(f"{fighter.name}{saving} is unhurt.")
            return
        most = self.context.recall((who, HP), lambda: figure(fighter.sheet, HP).value)
        before = max(0, most - fighter.sheet.damage)
        after = max(0, before - damage)
        self.context.set_sheet(who, replace(fighter.sheet, damage=most - after))
        self.context.say(f"{fighter.name}{saving} takes {damage}: HP {before} → {after}.", "harm")
        if before and not after:
            self.fall(who)

    def heal(self, who: int, amount: int) -> None:
        fighter = self.context[who]
        before, most = hp(fighter.sheet), figure(fighter.sheet, HP).value
        after = min(most, before + amount)
        self.context.set_sheet(who, replace(fighter.sheet, damage=most - after))
        self.context.say(f"{fighter.name} heals {after - before}: HP {before} → {after}.", "good")
        if after and not before:
            self.context.say(f"{fighter.name} is back in the fight.", "good")

    def fall(self, who: int) -> None:
        self.context.say(f"{self.context[who].name} is down.", "down")
        self.end_grapple(who)

    def end_grapple(self, who: int) -> None:
        if not (grip := self.context[who].status.grip):
            return
        pair = (self.context[who], self.context[grip.foe])
        self.context.say(f"The grapple between {pair[0].name} and {pair[1].name} ends.", "aside")
        if any(each.status.grip and each.status.grip.choices for each in pair):
            # The opposed roll used both turns, though nobody is left to choose.
            self.end_turns(who, grip.foe)
        for each in pair:
            self.context.set_status(each.id, grip=None)

    def end_turns(self, *whose: int) -> None:
        for who in whose:
            if who not in self.context.state.acted:
                self.context.emit(TurnEnded(who))
