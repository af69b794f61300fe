"""Plays a fight by a game file's rules. A file with none for fights still rolls from its sheets this way."""

from collections import Counter
from collections.abc import Callable
from functools import partial
from typing import Any, get_args

from rolecall.errors import RolecallError, RuleError
from rolecall.fight.actions import Action
from rolecall.fight.engine import KILLED
from rolecall.fight.events import Changed
from rolecall.forecast.tactics import AnyTactics
from rolecall.gamekit.abilities import restored
from rolecall.gamekit.actions import Afflict, Hurt, UseAbility
from rolecall.gamekit.combat import GameCombat
from rolecall.gamekit.legality import why_helpless
from rolecall.games.from_file.combat import facts
from rolecall.games.from_file.combat.attacks import Blow, weapons_of
from rolecall.games.from_file.combat.changer import Changer, roll_test
from rolecall.games.from_file.combat.harm import Harming, flee
from rolecall.games.from_file.combat.order import place_latecomer, set_order
from rolecall.games.from_file.combat.state import (
    ApplyOwed,
    Attack,
    Context,
    Fighter,
    FileAction,
    Flee,
    OptionValues,
    RollTest,
    Scene,
    State,
    Status,
    TakeAction,
)
from rolecall.games.from_file.combat.wording import FileWording, state_chips
from rolecall.games.from_file.content import Content, Thing
from rolecall.games.from_file.rules.belongings import without_gear
from rolecall.games.from_file.rules.costs import read_cost
from rolecall.games.from_file.rules.instructions import ROLL
from rolecall.games.from_file.rules.rolls import MODIFIER, ReadyTest
from rolecall.games.from_file.rules.rulebook import FightRules, GameAction, Rulebook
from rolecall.games.from_file.sheet import Sheet
from rolecall.model import Chip
from rolecall.structs import replace
from rolecall.text import fold


class FileCombat(GameCombat[Sheet, Status, Scene, FileAction]):
    sheet_type = Sheet
    status_type = Status
    scene_type = Scene
    action_types = get_args(FileAction)
    modifier_unit = "points"
    content: Content

    def __init__(
        self, book: Rulebook, content: Content, new_tactics: Callable[[], AnyTactics] | None
    ) -> None:
        super().__init__(content, new_tactics)
        self.book, self.layout, self.fight = book, book.layout, book.fight
        self.wording, self.harming = FileWording(book), Harming(book, content)
        self.protection = "Armour takes its share" if book.fight and book.fight.armour else ""
        self._waits_for_blows = bool(book.fight and book.fight.attack.only_highest)

    def relabelled(self, fields: dict[str, Any]) -> dict[str, Any]:
        return self.book.renames.followed(fields)

    def changer(self, context: Context, who: int) -> Changer:
        return Changer(self.book, self.content, context, who)

    def take(self, context: Context, who: int, action: GameAction) -> None:
        """Makes the changes of a rest or an action."""
        self.changer(context, who).run(action.do, action.label)
        sheet = context[who].sheet
        context.set_sheet(who, replace(sheet, abilities=restored(sheet.abilities, *action.restores)))

    def after_test(
        self, context: Context, who: int, name: str, chosen: OptionValues, has_passed: bool, natural: int
    ) -> None:
        """Makes the changes that the file puts after a test."""
        if (rule := self.book.find_test(name)[0]).after:
            test = self.book.ready_test(context[who].sheet, name, chosen)
            total = natural + test.added.value
            values = {each.offer.key: each.value(chosen) for each in rule.options}
            values |= {
                "passes": int(has_passed),
                "natural": natural,
                ROLL: total,
                "margin": test.margin(total),
            }
            Changer(self.book, self.content, context, who, values=values).run(rule.after, test.title)

    def blow(self, sheet: Sheet, target: Sheet, weapon: Thing, chosen: OptionValues) -> Blow:
        assert self.fight
        return Blow(self.book, self.fight, sheet, target, weapon, chosen)

    def also_in_blast(self, state: State, who: Fighter, target: Fighter, weapon: Thing) -> tuple[int, ...]:
        """Returns whom else a blast at the target catches, where nobody says.

        A party stands together, as do copies of a foe.
        """
        return tuple(
            each.id
            for each in state.lineup()
            if each.side == target.side and each.id != target.id and self.is_active(each)
            if each.stem == target.stem or each.sheet.kind == target.sheet.kind == "character"
            if self.blow(who.sheet, each.sheet, weapon, {}).is_blast
        )

    def weapon(self, sheet: Sheet, name: str) -> Thing | None:
        for each in weapons_of(self.book, sheet):
            if each.name == name:
                return each
        return None

    def can_fight(self, combatant: Fighter) -> bool:
        known = combatant.sheet.known_for_now
        return (
            known[self.layout] if self.layout in known else self.layout.felled_by(combatant.sheet)
        ) is None

    def can_be_helped(self, combatant: Fighter) -> bool:
        return not (combatant.left or self.layout.is_dead(combatant.sheet))

    def losers(self, state: State) -> list[Fighter]:
        return [each for each in super().losers(state) if not self.layout.is_dead(each.sheet)]

    def forbidden(self, state: State, action: Action) -> str:
        if not isinstance(action, FileAction):
            return super().forbidden(state, action)
        if isinstance(action, RollTest | ApplyOwed):
            return ""
        who = state.combatants[action.who]
        if not self.is_active(who):
            return f"{who.name} is out of the fight."
        if reason := why_helpless(who):
            return reason
        if (acting := self.current(state)) is None or acting.id != who.id:
            return self.why_no_turn(state) if acting is None else f"It is not {who.name}'s turn."
        if isinstance(action, TakeAction):
            known = self.book.actions.get(action.label)
            return known.reason(who.name, who.sheet) if known else f"This game has no {action.label}."
        return self._attack_forbidden(state, who, action) if isinstance(action, Attack) else ""

    def _attack_forbidden(self, state: State, who: Fighter, action: Attack) -> str:
        if not self.fight or (weapon := self.weapon(who.sheet, action.weapon)) is None:
            return f"{who.name} has no {action.weapon} to attack with."
        for target in map(state.combatants.__getitem__, (action.target, *action.others)):
            if target.side == who.side or not self.is_active(target):
                return f"{target.name} is not a standing foe of {who.name}."
            blow = self.blow(who.sheet, target.sheet, weapon, action.options)
            if reason := blow.reason:
                return reason
            if action.others and not blow.is_blast:
                return f"{weapon.name} can't catch {target.name} along with others."
        return ""

    def act(self, context: Context, action: FileAction) -> None:
        who, before = action.who, context[action.who].sheet
        match action:
            case Attack():
                self._attack(context, action)
            case ApplyOwed():
                context.report(facts.Acted(who, "sees what the fight has left"))
                self.changer(context, who).apply_owed()
            case RollTest():
                test = self.book.ready_test(before, action.test, action.options)
                context.report(facts.Acted(who, f"rolls: {test.title}"))
                context.narrate(who, action.narration)
                self.after_test(context, who, action.test, action.options, *roll_test(context, who, test))
            case TakeAction():
                context.report(facts.Acted(who, f"acts: {action.label}"))
                context.narrate(who, action.narration)
                if known := self.book.actions.get(action.label):
                    self.take(context, who, known)
            case Flee():
                context.report(facts.Acted(who, "tries to flee"))
                context.narrate(who, action.narration)
                if self.fight and self.changer(context, who).holds(self.fight.flee, "Fleeing"):
                    flee(context, who)
        self.harming.follow_up(context, who, before)
        if not isinstance(action, RollTest | ApplyOwed):
            self.end_turn(context, who)

    def _attack(self, context: Context, action: Attack) -> None:
        who, targets = action.who, (action.target, *action.others)
        if not self.fight or (weapon := self.weapon(context[who].sheet, action.weapon)) is None:
            raise RuleError(f"{context[who].name} has no {action.weapon} to attack with.")
        context.report(facts.Attacked(who, targets, weapon.name))
        context.narrate(who, action.narration)
        for target in targets:
            if not action.others or self.is_active(context[target]):  # one fall may put the rest to flight
                self._strike(context, self.fight, who, target, weapon, action.options)

    def _strike(
        self, context: Context, fight: FightRules, who: int, target: int, weapon: Thing, chosen: OptionValues
    ) -> None:
        blow = Blow(self.book, fight, context[who].sheet, context[target].sheet, weapon, chosen)
        is_hit, natural = True, 0
        if (test := blow.test) and blow.is_defended:
            is_missed, natural = roll_test(context, target, test, "defence", who)
            is_hit = not is_missed
        elif test:
            is_hit, natural = roll_test(context, who, test, "attack", target)
        blow.note_test(test, is_hit, natural)
        if is_hit:
            rolled = context.roll("damage", str(blow.damage), who, target, f"{weapon.name} damage")
            self._deal(
                context, who, target, self.harming.through_armour(context, target, rolled, blow.is_piercing)
            )
        else:
            context.report(facts.Missed(who, target))
        if fight.attack.after:
            before = context[target].sheet
            changer = Changer(self.book, self.content, context, who, target, weapon, blow.scope.values)
            changer.run(fight.attack.after, weapon.name)
            self.harming.follow_up(context, target, before)

    def _deal(self, context: Context, who: int, target: int, damage: int) -> None:
        status = context[target].status
        if self._waits_for_blows and (status.blow is not None or self._side_goes_on(context, who)):
            highest = max(damage, status.blow or 0)
            context.set_status(target, replace(status, blow=highest, struck_by=context[who].side))
            if self._side_goes_on(context, who):
                context.report(facts.BlowWaits(target, highest))
        else:
            self.harming.wound(context, target, damage)

    def _side_goes_on(self, context: Context, who: int) -> bool:
        """Whether the next turn of this round, after that of `who`, is a friend's."""
        following = next((each for each in self.waiting(context.state) if each.id != who), None)
        return following is not None and following.side == context[who].side

    def _land_blows(self, context: Context, unless_by: str | None = None) -> None:
        for who in context.state.order:
            if (status := context[who].status).blow is not None and status.struck_by != unless_by:
                context.set_status(who, replace(status, blow=None, struck_by=""))
                if not context[who].left:
                    self.harming.wound(context, who, status.blow)

    def on_turn_end(self, context: Context, who: int) -> None:
        super().on_turn_end(context, who)
        if self._waits_for_blows and not self._side_goes_on(context, who):
            self._land_blows(context)

    def advance(self, context: Context) -> Fighter | None:
        """First lands any blow that waits for a friend who can no longer strike next."""
        if self._waits_for_blows and any(
            each.status.blow is not None for each in context.state.combatants.values()
        ):
            self._land_blows(context, next((each.side for each in self.waiting(context.state)), None))
        return super().advance(context)

    def on_round(self, context: Context) -> None:
        fight = self.fight
        if fight and fight.rolls_for_order and (fight.each_round or context.state.round == 1):
            set_order(fight, context, partial(self.changer, context))

    def on_join(self, context: Context, who: int) -> None:
        if self.fight and self.fight.rolls_for_order and context.state.round:
            place_latecomer(self.fight, context, self.changer(context, who))

    def on_amend(self, context: Context, who: int, before: Sheet) -> None:
        self.harming.report_fall_or_return(context, who, before)

    def on_finish(self, context: Context, aftermath: Any) -> None:
        for each in context.state.lineup():
            if self.layout.is_dead(each.sheet):
                context.emit(Changed(each.id, {"fate": KILLED}))
        super().on_finish(context, aftermath)

    # What the shared actions need.

    def health_share(self, sheet: Sheet) -> float:
        gauge = self.layout.health_of(sheet)
        return max(0, gauge.value(sheet)) / max(1, gauge.most(sheet)) if gauge else 1.0

    def states_of(self, sheet: Sheet) -> list[Chip]:
        return state_chips(self.layout, sheet)

    def hurt(self, context: Context, action: Hurt) -> None:
        rolled = context.roll("damage", action.amount, 0, action.who, "Damage")
        self.harming.wound(
            context,
            action.who,
            self.harming.through_armour(context, action.who, rolled, not action.protected),
        )

    def heal(self, context: Context, who: int, amount: str) -> None:
        self.harming.heal(
            context, who, context.amount("healing", who, context.roll("healing", amount, who, 0, "healing"))
        )

    def afflict(self, context: Context, action: Afflict, by: int = 0) -> None:
        before = context[action.who].sheet
        super().afflict(context, action, by)
        self.harming.follow_up(context, action.who, before)

    def lift(self, context: Context, who: int, name: str) -> None:
        before = context[who].sheet
        super().lift(context, who, name)
        self.harming.follow_up(context, who, before)

    def ability_hits(self, context: Context, action: UseAbility, targets: list[int]) -> dict[int, int]:
        def passes(who: int, modifier: int) -> bool:
            before, name = context[who].sheet, action.ability.test
            has_passed, natural = roll_test(context, who, self._ready(context[who], name, modifier))
            self.after_test(context, who, name, {MODIFIER: modifier}, has_passed, natural)
            self.harming.follow_up(context, who, before)
            return has_passed

        if self.book.find_test(action.ability.test)[0].resists and action.ability.is_hostile:
            return {who: 1 for who in targets if not passes(who, -action.modifier)}
        return dict.fromkeys(targets if passes(action.who, action.modifier) else (), 1)

    def ability_chance(self, state: State, action: UseAbility, target: int) -> float:
        name = action.ability.test
        try:
            if self.book.find_test(name)[0].resists and action.ability.is_hostile:
                return 1 - self.test_chance(state, state.combatants[target], name, -action.modifier)
            return self.test_chance(state, state.combatants[action.who], name, action.modifier)
        except RolecallError:  # the game has no such test, as using the ability will say
            return 0.0

    def ability_damage(
        self, context: Context, action: UseAbility, target: int, rolled: int, times: int
    ) -> None:
        damage = self.harming.through_armour(context, target, rolled * times, action.ability.piercing)
        self.harming.wound(context, target, damage)

    def tests_for(self, combatant: Fighter) -> list[str]:
        return [test.title_for(subject) for test, subject in self.book.tests_of(combatant.sheet)]

    def test_action(self, combatant: Fighter, name: str, modifier: int) -> Action:
        return RollTest(combatant.id, name, {MODIFIER: modifier})

    def test_chance(self, state: State, combatant: Fighter, name: str, modifier: int) -> float:
        return self._ready(combatant, name, modifier).chance

    def _ready(self, who: Fighter, name: str, modifier: int) -> ReadyTest:
        return self.book.ready_test(who.sheet, name, {MODIFIER: modifier})

    def cost_unpaid(self, user: Fighter, cost: str) -> str:
        try:
            label, change = read_cost(self.layout, cost)
        except RuleError as error:
            return str(error)
        left = self.layout.value(user.sheet, label)
        return f"{user.name} has only {left} {label}." if left + min(change, 0) < 0 else ""

    def pay_cost(self, context: Context, who: int, cost: str) -> None:
        (label, change), before = read_cost(self.layout, cost), context[who].sheet
        self.changer(context, who).add(label, change)
        self.harming.follow_up(context, who, before)

    def supplies(self, sheet: Sheet) -> dict[str, int | None]:
        """Returns the count of whatever is used up, and no limit for other gear and for picks."""
        counts = Counter[str]()
        for each in (each for each in sheet.gear if each.entry.used_up and not each.is_broken):
            counts[fold(each.name)] += each.count
        lasting = [each.name for each in sheet.gear if not (each.entry.used_up or each.is_broken)]
        lasting += [each.name for each in (*sheet.picks, *sheet.choices)]
        return {**counts, **dict.fromkeys(map(fold, lasting))}

    def with_supply_used(self, sheet: Sheet, name: str) -> Sheet:
        used = (each for each in sheet.gear if each.entry.used_up and fold(each.name) == fold(name))
        return without_gear(sheet, line) if (line := next(used, None)) else sheet
