"""Damage and healing, who falls, and who loses their nerve."""

from rolecall.dice.tree import Node
from rolecall.errors import RuleError
from rolecall.fight.events import Changed
from rolecall.fight.facts import BackInFight
from rolecall.fight.state import FLED
from rolecall.games.from_file.combat import facts
from rolecall.games.from_file.combat.attacks import armour_of
from rolecall.games.from_file.combat.changer import Changer
from rolecall.games.from_file.combat.state import Context, Fighter
from rolecall.games.from_file.content import Content
from rolecall.games.from_file.rules.calculations import Scope
from rolecall.games.from_file.rules.fields import NumberField
from rolecall.games.from_file.rules.rulebook import MoraleRules, Rulebook
from rolecall.games.from_file.sheet import Sheet
from rolecall.structs import replace


class Harming:
    """Deals damage by a file's rules, and sees to what follows."""

    def __init__(self, book: Rulebook, content: Content) -> None:
        self._book, self._content, self._layout, self._fight = book, content, book.layout, book.fight

    def gauge(self, sheet: Sheet) -> NumberField:
        if (found := self._layout.health_of(sheet)) is None:
            raise RuleError("This game has no health to lose or regain.")
        return found

    def through_armour(self, context: Context, who: int, rolled: int, is_piercing: bool) -> int:
        """Returns the damage that gets through, or what the GM rules in its place."""
        armour = 0 if is_piercing else armour_of(self._fight, context[who].sheet)
        stopped = armour if isinstance(armour, int) else context.roll("armour", armour, who, 0, "armour")
        return context.amount("damage", who, rolled - stopped, stopped)

    def wound(self, context: Context, who: int, damage: int) -> None:
        sheet = context[who].sheet
        gauge = self.gauge(sheet)
        before = gauge.value(sheet)
        after = max(gauge.low, before - damage)
        if after != before:
            context.set_sheet(
                who, sheet.with_lost(gauge.label, sheet.lost.get(gauge.label, 0) + before - after)
            )
        context.report(facts.Wounded(who, damage, gauge.label, before, after))
        if damage and self._fight and self._fight.after_damage:
            values: dict[str, Node] = {
                "damage": damage,
                "excess": max(0, damage - max(0, before)),
                "before": before,
            }
            Changer(self._book, self._content, context, who, values=values).run(
                self._fight.after_damage, "Damage"
            )
        self.follow_up(context, who, sheet)

    def heal(self, context: Context, who: int, amount: int) -> None:
        sheet = context[who].sheet
        gauge = self.gauge(sheet)
        context.set_sheet(who, healed := gauge.with_value(sheet, gauge.left(sheet) + amount))
        context.report(facts.Healed(who, gauge.label, gauge.value(sheet), gauge.value(healed)))
        self.follow_up(context, who, sheet)

    def follow_up(self, context: Context, who: int, before: Sheet) -> None:
        """Reports a fall or a return since their sheet was as `before`, and checks their side's morale."""
        fighter = context[who]
        if fighter.sheet is before:
            return
        is_down = self.report_fall_or_return(context, who, before)
        if self._fight and self._fight.morale and fighter.sheet.kind == "foe" and context.state.round:
            self._check_morale(context, self._fight.morale, fighter, has_fallen=is_down)

    def report_fall_or_return(self, context: Context, who: int, before: Sheet) -> bool:
        """Reports either one since their sheet was as `before`, and returns whether they are now down."""
        was, now = self._layout.felled_by(before), self._layout.felled_by(context[who].sheet)
        if now is not was:
            context.report(facts.Fell(who, now.label) if now else BackInFight(who))
        return now is not None

    def _check_morale(self, context: Context, morale: MoraleRules, hurt: Fighter, has_fallen: bool) -> None:
        felled_by = self._layout.felled_by
        side = [each for each in context.state.combatants.values() if each.side == hurt.side]
        leaders = [each for each in side if morale.leader.on(each.sheet)] if morale.leader else []
        values: dict[str, Node] = {
            "group": len(side),
            "down": len([each for each in side if felled_by(each.sheet)]),
            "leader down": int(any(felled_by(each.sheet) for each in leaders)),
        }
        shaken = []
        for each in side if has_fallen else (hurt,):
            if each.sheet.kind == "foe" and not each.left and not felled_by(each.sheet):
                scope, past = Scope(each.sheet, each.sheet, values=values), each.status.morale_checks
                if due := [
                    at for at, check in enumerate(morale.checks) if at not in past and check.number(scope)
                ]:
                    context.set_status(each.id, replace(each.status, morale_checks=(*past, *due)))
                    shaken.append(each.id)
        leader = next((each.id for each in leaders if morale.leader_rolls and each.id in shaken), 0)
        for roller, group in {leader: shaken}.items() if leader else ((who, [who]) for who in shaken):
            if Changer(self._book, self._content, context, roller, values=values).holds(
                morale.flees, "Morale"
            ):
                flee(context, *group)


def flee(context: Context, *group: int) -> None:
    """Takes those who run away out of the fight."""
    context.report(facts.LostNerve(group))
    for who in group:
        context.emit(Changed(who, {"left": True, "fate": FLED}))
