"""What the GM adds when a fight ends: recovery rolls, experience, loot, and foes who are kept as NPCs."""

from collections.abc import Callable, Iterator
from functools import partial
from typing import Any

from msgspec import Struct
from sqlalchemy import Connection

from rolecall.dice.sources import Dice, GivenDice
from rolecall.errors import RuleError
from rolecall.fight.actions import Action, Finish, Several
from rolecall.fight.engine import KILLED
from rolecall.fight.record import FightRecord, decide_step
from rolecall.fight.state import AnyCombatant, AnyState
from rolecall.fight.steps import Step
from rolecall.fight.throws import RollRequest, StepDice, Throw
from rolecall.gamekit.fight_hooks import hooks_of
from rolecall.gamekit.game import AnyGame
from rolecall.library import characters, party
from rolecall.library.fight_results import Consequence
from rolecall.library.fights import FightRow
from rolecall.model import Character, Counter
from rolecall.packs.entries import Entry
from rolecall.structs import replace
from rolecall.text import fold


class Loot(Struct, frozen=True):
    """`count` of an item, for the roster character whose id is `taker`."""

    item: Entry
    taker: str
    count: int = 1


class Rewards(Struct, frozen=True):
    """Each of the `earners` (character ids) gets `xp` and `money`. The `kept` (combatant ids) become NPCs."""

    earners: tuple[str, ...] = ()
    xp: int = 0
    money: int = 0
    loot: tuple[Loot, ...] = ()
    kept: tuple[int, ...] = ()


NO_REWARDS = Rewards()


class _NamedThrows(StepDice):
    """Dice that put the roller's name in each label, so that a prompt for real dice says who rolls."""

    def __init__(self, dice: Dice, state: AnyState) -> None:
        super().__init__(dice)
        self._combatants = state.combatants

    def throw(self, request: RollRequest) -> Throw:
        who = self._combatants.get(request.key.who)
        return super().throw(replace(request, label=f"{who.name}, {request.label}") if who else request)


def recoveries(game: AnyGame, record: FightRecord) -> dict[int, Action]:
    """Returns the recovery roll of each combatant who owes one, by id."""
    owed = ((each.id, hooks_of(game).recovery(each)) for each in record.state.lineup())
    return {who: action for who, action in owed if action}


def plan_recovery(game: AnyGame, record: FightRecord, dice: Dice) -> Step:
    """Decides every recovery roll that is owed as one step, without taking it."""
    everyone = Several(tuple(recoveries(game, record).values()))
    return decide_step(record.combat, record.state, everyone, _NamedThrows(dice, record.state), paused=True)


def plan_finish(record: FightRecord, finish: Finish, recovery: Step | None) -> Step:
    """Decides a fight's last step. It carries `recovery`, so that the two are stored and undone together."""
    state = record.after(recovery) if recovery else record.state
    step = decide_step(record.combat, state, finish, StepDice(GivenDice()))
    return replace(step, earlier=(recovery,) if recovery else ())


def with_rewards(
    connection: Connection, game: AnyGame, found: list[Consequence], rewards: Rewards
) -> list[Consequence]:
    """Returns the fight's consequences with the experience, money and loot added. It writes nothing."""
    by_id = {each.before.id: each for each in found}
    ids = list(dict.fromkeys([*rewards.earners, *(each.taker for each in rewards.loot)]))
    for stored in characters.load(connection, ids):
        so_far = by_id.get(stored.id, Consequence(stored, stored, []))
        if game.id in stored.sheets:
            after, lines = _rewarded(so_far.after, game, rewards)
            by_id[stored.id] = replace(so_far, after=after, changes=[*so_far.changes, *lines])
    return [each for each in by_id.values() if each.changes]


def kept_as_npc(game: AnyGame, fight: FightRow, foe: AnyCombatant) -> Character:
    """Returns a new NPC who has the foe's sheet as the fight left it."""
    return Character(
        campaign_id=fight.campaign_id,
        name=foe.name,
        kind="npc",
        state="dead" if fold(foe.fate) == fold(KILLED) else "active",
        portrait_id=foe.portrait_id,
        notes=f"{fight.name}: {foe.fate or 'Fought here'}",
        sheets={game.id: hooks_of(game).kept_foe(foe.sheet)},
    )


def _rewarded(old: Character, game: AnyGame, rewards: Rewards) -> tuple[Character, list[str]]:
    """Returns the character with their share, and a line for each change and each reward that was refused."""
    new, refusals = old, []
    for what, give in _shares(old, game, rewards):
        try:
            new = give(new)
        except RuleError as refusal:
            refusals.append(f"Does not get {what}. {refusal}")
    lines = game.changes(old.sheets[game.id], new.sheets[game.id])
    if new.counters != old.counters:
        lines.append(f"{party.currency(game)}: {party.money(old, game):,} → {party.money(new, game):,}")
    return new, lines + refusals


def _shares(
    character: Character, game: AnyGame, rewards: Rewards
) -> Iterator[tuple[str, Callable[[Character], Character]]]:
    """Yields the name of each reward that is due to the character, and a function that gives it."""

    def on_sheet(change: Callable[[Any], Any], old: Character) -> Character:
        return old.with_sheet(game.id, change(old.sheets[game.id]))

    def with_loot(loot: Loot, sheet: Any) -> Any:
        for _ in range(loot.count):
            sheet = hooks_of(game).with_loot(sheet, loot.item)
        return sheet

    if character.id in rewards.earners and character.state != "dead":
        if rewards.xp:
            yield "the experience", partial(on_sheet, lambda sheet: game.party.award_xp(sheet, rewards.xp))
        if rewards.money:
            yield "the money", partial(_paid, game, rewards.money)
    for loot in rewards.loot:
        if loot.taker == character.id:
            yield loot.item.name, partial(on_sheet, partial(with_loot, loot))


def _paid(game: AnyGame, amount: int, old: Character) -> Character:
    total = party.money(old, game) + amount
    if game.party.currency:
        return old.with_sheet(game.id, game.party.with_purse(old.sheets[game.id], total))
    purse = next((each for each in old.counters if fold(each.name) == fold(party.CREDITS)), None)
    if purse is None:
        return replace(old, counters=(*old.counters, Counter(party.CREDITS, total)))
    if 0 < purse.most < total:
        raise RuleError(f"Their {purse.name} counter stops at {purse.most:,}.")
    counters = (replace(each, value=total) if each is purse else each for each in old.counters)
    return replace(old, counters=tuple(counters))
